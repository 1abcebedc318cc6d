"""A grid as a space: its steps, its graph for the kernels, and its copies."""

import copy
import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, Self
from weakref import WeakSet

import numpy as np

from clew import kernels
from clew.caching import cached_property
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.search.budget import Budget
from clew.search.states import Step
from clew.search.traits import Trait
from clew.spaces.crs import Crs
from clew.spaces.grid import clearance, geometry, heuristics, summary
from clew.spaces.grid.board import Board
from clew.spaces.grid.cells import Cells
from clew.spaces.grid.cubes import CUBES
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.movement import Movement
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.square import SQUARE
from clew.spaces.grid.terrain import Ground, Terrain, Undo
from clew.spaces.grid.topology import Cell
from clew.spaces.grid.units import Unit
from clew.spaces.history import History
from clew.spaces.metrics import METRICS, Estimate
from clew.spaces.prices import Prices
from clew.spaces.transaction import EDITING

NOT_COPIED = "source", "views", "unit", "found", "known_traits"


class GridSpace(Cells):
    """Its edits are in `editing`, its marks in `marks`, and its units' views in `derived`."""

    graph: "kernels.compiled.Graph"
    back: "GridSpace | None"  # with every step turned round, once that has been wanted
    source: "GridSpace | None" = None  # the ground, where this is one unit's view of it
    views: "WeakSet[GridSpace] | None" = None
    found: tuple[int, dict[Any, list[Cell]]] = -1, {}  # a version, and the cells of some marks then

    def __init__(self, ground: Ground, rules: MoveRules) -> None:
        self.rules, self.topology, self.features = rules, rules.topology, ground.features
        self.starts, self.goals = ground.starts, ground.goals
        self.terrain = Terrain(ground, rules.reach)
        self.shape, self.size = self.terrain.shape, self.terrain.kinds.size
        if self.features.frame:
            self.form = "@X,Y"
        else:
            self.form = "LEVEL,ROW,COL" if len(self.shape) > 2 else "ROW,COL"
        self.movement = Movement.of(self.shape, rules, self.features)
        if callable(self.features.slope):  # which no file or pickle could hold
            self.features = replace(self.features, slope=self.movement.spans.by_move(self.shape))
        self.history = History()
        vars(self).update(self.readers_of(self.terrain))

    @classmethod
    def of(cls, ground: Ground, rules: Mapping[str, Any]) -> "GridSpace":
        """With the rules as a caller gives them."""
        return cls(ground, MoveRules.of(rules, CUBES if len(ground.shape) == 3 else SQUARE))

    def readers_of(self, terrain: Terrain, twin: "GridSpace | None" = None) -> dict[str, Any]:
        """The attributes that read a terrain in place. A `twin` shares its scratch memory."""
        attributes: dict[str, Any] = {"terrain": terrain, "back": None, "_plans": {}, "graph": None}
        if kernels.AVAILABLE:
            graph = self.movement.lower(terrain, twin.graph if twin else None)
            attributes |= {"graph": graph, "surely_has": graph.has, "nodes_of": graph.nodes_of}
        return attributes

    # Steps.

    @property
    def traits(self) -> Set[Trait]:
        cost_range = self.terrain.cost_range
        costs = cost_range.uniform, cost_range.whole
        if costs not in self.known_traits:
            self.known_traits[costs] = summary.traits_of(self, *costs)
        return self.known_traits[costs]

    @cached_property
    def known_traits(self) -> dict[tuple[bool, bool], Set[Trait]]:
        """By the only two things about them that an edit can change."""
        return {}

    def prices(self) -> Prices:
        return summary.prices_of(self)

    def steps(self, state: Cell) -> list[Step]:
        return [(to, cost) for to, cost, _ in self.moves(state)]

    def moves(self, state: Cell) -> list[tuple[Cell, float, int]]:
        return self.movement.moves(self.terrain, state, self.avoided_nodes)

    def neighbors(self, value: Any) -> list[Cell]:
        found = self.graph.neighbors(value) if kernels.AVAILABLE else None
        return super().neighbors(value) if found is None else found

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        if name is None or name in (*METRICS, "hex"):
            return heuristics.by_metric(self, name, weight)
        if self.features.heights is not None:
            return heuristics.by_height(self, weight)
        return super().estimate(name, weight)

    # Geometry.

    @property
    def headings(self) -> list[str]:
        return self.movement.headings

    def quarters(self, heading: str | None) -> list[list[float]]:
        return geometry.quarters(self, heading)

    def crossings(self, tails: Array, heads: Array) -> Array | None:
        return geometry.crossings(self, tails, heads)

    def floor(self) -> Array:
        return self.terrain.floor()

    def even_line_cost(self, start: Cell, end: Cell) -> float:
        return geometry.even_line_cost(self, start, end)

    def line_cost(self, start: Cell, end: Cell) -> float:
        return geometry.line_cost(self, start, end)

    def nearest(self, reached: Array, goals: Sequence[Cell], budget: Budget) -> list[Cell]:
        wrap, stretch = self.rules.wrap, self.features.stretch
        cells = clearance.closest(self.topology, reached, goals, wrap, stretch, budget)
        return [*map(tuple, cells.tolist())]

    def ways_out(self, cell: Cell, floor: Array) -> list[Cell]:
        """From a cell that is only too near a wall, no way leads through one."""
        ground = (self.source if self.source and self.is_wide else self).floor()
        if self.features.narrowed is not None:
            ground = ground | self.features.narrowed
        if ground[cell]:
            floor = clearance.first_reached(self.topology, cell, ground, floor, self.rules.wrap)
        return self.nearest(floor, [cell], Budget())

    # Coordinates and drawing.

    @property
    def crs(self) -> Crs | None:
        return self.features.frame.crs if self.features.frame else None

    def frame(self) -> Frame:
        if self.features.frame is None:
            raise InputError(
                "This grid has no coordinates of its own. Only a picture, a robot map, a raster "
                "or an array with a transform has them; give a cell as ROW,COL."
            )
        return self.features.frame

    def points_of(self, path: Any) -> list[tuple[float, float]] | None:
        if self.features.frame is None:
            return None
        return self.features.frame.points(np.asarray(path, np.int64).reshape(-1, 2))

    def line_of(self, path: Any) -> Array | None:
        points = self.points_of(path)
        return None if points is None else np.reshape(points, (-1, 2))

    def board(self) -> Board:
        return Board(self)

    def links(self, touched: Sequence[Cell]) -> None:
        return None

    # Units.

    @cached_property
    def unit(self) -> Unit:
        return Unit((1,) * len(self.shape), self.rules.wrap)

    @property
    def is_wide(self) -> bool:
        return self.source is not None and max(self.unit.sides) > 1

    def view(self, unit: Unit) -> "GridSpace":
        """The ground as a unit sees it, which follows every edit."""
        with EDITING:
            ground = self.source or self
            view = ground.variant(terrain=unit.terrain(ground.terrain), index=None)
            view.source, view.unit, view.history = ground, unit, ground.history
            if ground.views is None:
                ground.views = WeakSet()
            ground.views.add(view)
            return view

    def why_closed(self, cell: Cell) -> str:
        is_narrowed = self.features.narrowed is not None and self.features.narrowed[cell]
        is_cramped = self.source and self.is_wide and self.source.is_open(cell)
        if is_cramped and not is_narrowed and self.node(cell) not in self.avoided_nodes:
            size = max(self.unit.sides)
            return (
                f"The {{role}} {{cell}} is too near a wall or the edge, for a unit of size {size}."
            )
        return super().why_closed(cell)

    def surely_cells(self, values: list[Any]) -> bool:
        return kernels.AVAILABLE and -1 not in self.graph.nodes_of(values)

    def blocked_by(self, cells: list[Cell], starts: Sequence[Cell]) -> list[Cell]:
        return self.unit.over(self.shape, cells, starts) if self.is_wide else cells

    def avoiding(self, avoided: Set[Cell]) -> "GridSpace":
        view = object.__new__(GridSpace)
        vars(view).update(vars(self), back=None, avoided_nodes={*self.nodes_of([*avoided])})
        return view

    # Copies.

    def variant(self, **changes: Any) -> Self:
        """A grid with some attributes changed, which shares the rest. It is no unit's view."""
        other = object.__new__(type(self))
        vars(other).update(self.__getstate__(), **changes)
        twin = None if "terrain" in changes else self
        vars(other).update(other.readers_of(other.terrain, twin))
        return other

    def copy(self) -> "GridSpace":
        with EDITING:
            return self.variant(terrain=copy.deepcopy(self.terrain))

    def turned(self) -> "GridSpace":
        with EDITING:
            if self.back is None:
                self.back = self.variant(
                    movement=self.movement.turn(), starts=self.goals, goals=self.starts, index=None
                )
            return self.back

    def undone(self, edits: Iterable[Undo]) -> "GridSpace":
        if self.source:
            return self.source.undone(edits).view(self.unit)
        return self.variant(terrain=self.terrain.undone(edits), index=None)

    def with_walls(self, states: Set[Cell]) -> "GridSpace":
        walls = dict.fromkeys(self.nodes_of([*states]), ("", math.inf))
        return self.variant(terrain=self.terrain.repainted(walls), index=None)

    def __getstate__(self) -> dict[str, Any]:
        """A copy follows nothing, and nothing follows it."""
        state = super().__getstate__()
        return {name: state[name] for name in state if name not in NOT_COPIED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).update(self.readers_of(self.terrain))

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A unit's view takes its ground along, so that those pickled together stay together."""
        if self.source is None:
            return super().__reduce_ex__(protocol)
        return GridSpace.view, (self.source, self.unit), {"index": self.index}
