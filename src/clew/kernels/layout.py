"""The arrays that kernels are given. Every array is C-contiguous."""

import math
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Charge: TypeAlias = Literal["entered", "left", "mean"]
# The offsets of two cells, and how many of them must be open.
Gap: TypeAlias = tuple[tuple[int, int], tuple[int, int], int]


class Lattice(NamedTuple):
    """A grid, with `pad` cells of wall all round so that no move needs a bounds check."""

    cells: Array  # float64 costs, or uint8 indices into `palette` where 0 is a wall
    palette: Array  # 256 float64 costs
    pad: int
    # Rows, columns, length, bit in `gates`, and the gaps that it passes through.
    moves: tuple[tuple[int, int, float, int, tuple[Gap, ...]], ...]
    wrap: bool
    charge: Charge  # which cell's cost a step pays
    gates: Array | None  # for each cell, uint8s with a bit set for each move that may leave it
    turned: bool  # moves run backwards, so their gates are those of the cell entered


class Edges(NamedTuple):
    """Node n's edges are those from `first[n]` up to `first[n + 1]`.

    Beside a lattice they are portals, and `costs` holds their lengths.
    """

    first: Array  # int32
    targets: Array  # int32
    costs: Array  # float64

    @classmethod
    def of(cls, size: int, sources: Array, targets: Array, costs: Array) -> "Edges":
        """Group edges by source, keeping their order."""
        # Sorting keys that hold their own places is several times faster than a stable argsort.
        order = np.sort(sources.astype(np.int64) << 32 | np.arange(len(sources))) & 0xFFFFFFFF
        first = np.zeros(size + 1, np.int32)
        np.cumsum(np.bincount(sources, minlength=size), out=first[1:])
        return cls(first, targets[order].astype(np.int32), costs[order].astype(np.float64))

    @property
    def size(self) -> int:
        return len(self.first) - 1

    @property
    def sources(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.first))

    def turned(self) -> "Edges":
        return Edges.of(self.size, self.targets, self.sources, self.costs)


class Layers(NamedTuple):
    """What a search must remember besides its place, from the innermost layer outward."""

    turns: Array | None = None  # float64: for each heading, the cost of turning to each move
    stops: Array = np.zeros(0, np.int32)  # nodes to pass in order
    goals: Array = np.zeros(0, np.int32)  # nodes to visit in any order


class Guide(NamedTuple):
    """An estimate of the cost from a node to the nearest goal."""

    metric: str = "zero"
    scale: float = 1.0
    stride: int = 1  # node % cells is row * stride + column
    cells: int = 1
    wrap: tuple[int, int] = (0, 0)  # rows and columns, where opposite edges join
    portals: tuple[int, ...] = ()
    # At least this remains after reaching a portal. With none listed, any node may be at one.
    beyond_portals: float = math.inf
    landmarks: Array | None = None  # float64; row[goal] - row[node] holds lower bounds
    slack: float = 0.0  # more than the rounding in any such difference


class Shortcuts(NamedTuple):
    """A contraction hierarchy. Nodes are numbered by rank, except in `parts`."""

    rank: Array  # int32, by node
    first: tuple[Array, Array]  # as in Edges: the links that lead up, and those that lead down
    links: tuple[Array, Array]  # LINK records
    parts: Array  # int32 pairs, by arc: the two arcs that it joins, or ~tail and head
    core: int  # how many nodes were too well connected to contract


LINK = np.dtype([("node", np.int32), ("arc", np.int32), ("cost", np.float64)])
