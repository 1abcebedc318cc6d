"""A thread's own copy of a grid, on which some cells are walls for one query."""

import copy
import math
from typing import Any, NamedTuple

import numpy as np

from clew import kernels
from clew.kernels.layout import Array, Index
from clew.spaces.grid.editing import paint
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.history import History, Version
from clew.spaces.space import EDITING, Space


class Closure(NamedTuple):
    version: Version  # of the grid itself
    nodes: Array


class Understudy(GridSpace):
    """Its range of prices is left as it was, which keeps its plans, and is still a true bound."""

    def __init__(self, grid: GridSpace) -> None:
        vars(self).update(grid.__getstate__(), terrain=copy.deepcopy(grid.terrain), index=None)
        self.wire()
        self.grid, self.version = grid, Closure(grid.version, np.zeros(0, np.int32))
        self.hidden = self.terrain.cells.ravel()[:0]  # what the closed cells held

    def wire(self, twin: GridSpace | None = None) -> None:
        super().wire(twin)
        if kernels.AVAILABLE:
            self.graph.fleeting = True

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__() | {"index": None}
        return {key: value for key, value in state.items() if key not in ("grid", "hidden")}

    def __reduce__(self) -> tuple[Any, ...]:
        return copy.copy, (self.copy(),)

    def copy(self) -> GridSpace:
        (other := super().copy()).terrain.count()
        return other

    def turned(self) -> GridSpace:
        back = super().turned()
        if kernels.AVAILABLE:
            back.graph.fleeting = True
        return back

    def graphs(self) -> list["kernels.compiled.Graph"]:
        return [side.graph for side in (self, self.back) if side and kernels.AVAILABLE]

    def close(self, nodes: Array) -> None:
        """Open the last query's cells, catch up with the grid's edits, and close these."""
        (history, edits), opened = self.version
        self.terrain.cells.put(opened, self.hidden)
        for graph in self.graphs():
            graph.reopened(opened)
        grid, self.version = self.grid, Version(History(), 0)
        for node, _, _ in history.edits[edits:]:
            paint(self, node, grid.terrain.mark(node), grid.terrain.cost(node))
        # More walls only make ways longer, so the landmarks' bounds hold. Shortcuts would not.
        if (marks := grid.index and grid.index.landmarks) is not (self.index and self.index[0]):
            self.index, self.plans = marks and Index(marks), {}
        cells = self.terrain.cells
        self.hidden, self.version = cells.take(nodes), Closure(grid.version, nodes)
        cells.put(nodes, 0 if self.terrain.fine is None else math.inf)
        for graph in self.graphs():
            graph.closed(nodes)

    def as_of(self, version: Any) -> Space:
        if version is self.version:
            return self
        with EDITING:
            past: Any = self.grid.as_of(version.version)
            (past := Understudy(past)).close(version.nodes)
            return past  # type: ignore[no-any-return]

    def wall_at(self, cell: Any) -> str:
        avoided = self.node(cell) in self.version.nodes and self.grid.is_open(cell)
        return "among those to avoid" if avoided else super().wall_at(cell)
