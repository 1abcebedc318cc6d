"""A grid's cells: the parts that they are made of, and how each is named and numbered."""

import math
import reprlib
from collections.abc import Iterable, Sequence, Set
from operator import lt
from typing import Any

import numpy as np

from clew.caching import cached_property
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.language import tr, tr_later
from clew.spaces.checks import is_iterable
from clew.spaces.editable_map import EditableMap
from clew.spaces.grid.features import Features
from clew.spaces.grid.movement import Movement
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.terrain import Terrain
from clew.spaces.grid.topology import Cell, Topology


class Cells(EditableMap):
    """The base of `GridSpace`, and all that its board and its heuristics need to know of one."""

    noun = "cell"
    shape: Cell
    size: int  # of the terrain, with its padding
    terrain: Terrain
    rules: MoveRules
    topology: Topology
    features: Features
    movement: Movement
    avoided_nodes: Set[int] = frozenset()  # in the plain engine's view for one query

    @cached_property
    def ends(self) -> set[Cell]:
        return {*self.starts, *self.goals}

    def states(self) -> Iterable[Cell]:
        return map(tuple, np.argwhere(self.terrain.floor()).tolist())

    def is_open(self, cell: Cell) -> bool:
        """For a cell of the grid, or one just beyond its edge."""
        node = self.terrain.node(cell)
        return self.terrain.cost(node) < math.inf and node not in self.avoided_nodes

    # Checking what a caller gives.

    def place(self, value: Any, role: str) -> Cell:
        if self.surely_has(value):
            return value  # type: ignore[no-any-return]
        cell = self.topology.cell(value)
        if cell is None:
            form = ", ".join(self.topology.axes)
            problem = tr(
                "The {role} {value} is not a cell. Give ({axes}), as integers.",
                role=tr(role),
                value=reprlib.repr(value),
                axes=form,
            )
            raise InputError(problem, *self.doubts)
        if min(cell) < 0 or not all(map(lt, cell, self.shape)):
            size = "×".join(map(str, self.shape))
            problem = tr_later("The {role} {cell} is off the map, which is {size}, counted from 0.")
            raise InputError(tr(problem, role=tr(role), cell=cell, size=size))
        return cell

    def state(self, value: Any, role: str) -> Cell:
        cell = self.place(value, role)
        if not self.is_open(cell):
            raise InputError(tr(self.why_closed(cell), role=tr(role), cell=cell))
        return cell

    def why_closed(self, cell: Cell) -> str:
        """A message with places for a `role` and a `cell`."""
        if self.node(cell) in self.avoided_nodes:
            return "The {role} {cell} is among those to avoid."
        if self.features.narrowed is not None and self.features.narrowed[cell]:
            return "The {role} {cell} is within the radius of a wall."
        return tr_later("The {role} {cell} is on a wall.")

    def is_many(self, value: Any) -> bool:
        if type(value) is list and value and type(value[0]) is tuple:
            return True
        if isinstance(value, str) or not is_iterable(value):
            return False
        if isinstance(value, Sequence | np.ndarray) and len(value) and np.isscalar(value[0]):
            return False  # it is meant as one cell, even if it is none
        return not self.topology.cell(value)

    # Nodes.

    def node(self, state: Cell) -> int:
        return self.terrain.node(state)

    def nodes_of(self, states: Sequence[Cell]) -> list[int]:
        return [*map(self.terrain.node, states)]

    def state_of(self, node: int) -> Cell:
        terrain = self.terrain
        along = zip(terrain.strides, terrain.padded, strict=True)
        return tuple([node // stride % size - terrain.pad for stride, size in along])

    def states_of(self, nodes: Array) -> list[Cell]:
        axes = np.unravel_index(nodes, self.terrain.padded)
        return list(zip(*((axis - self.terrain.pad).tolist() for axis in axes), strict=True))

    def array_of(self, by_node: Array) -> Array:
        return by_node.reshape(self.terrain.padded)[self.terrain.inside]
