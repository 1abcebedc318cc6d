"""The steps that a grid's rules and features allow, for the plain engine and for the kernels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clew import kernels
from clew.errors import InputError
from clew.kernels.layout import Array, Charge, Edges, Gap, Lattice
from clew.search.problem import Step
from clew.spaces.features import Features
from clew.spaces.moves import Cell, Rules
from clew.spaces.terrain import Terrain

OTHER_END: dict[Charge, Charge] = {"entered": "left", "left": "entered", "mean": "mean"}


class Way(NamedTuple):
    """A move in the map's units, with its bit in the gates."""

    rows: int
    columns: int
    length: float
    gate: int
    gaps: tuple[Gap, ...]


@dataclass(frozen=True, eq=False)
class Movement:
    shape: Cell
    rules: Rules
    ways: tuple[Way, ...]
    gates: Array | None
    portals: dict[Cell, list[tuple[Cell, float]]]  # from a cell, to where and how long
    charge: Charge
    two_way: bool  # every step has a step back, at some cost
    turned: bool = False

    @classmethod
    def of(cls, shape: Cell, rules: Rules, features: Features) -> "Movement":
        ways = tuple(
            Way(rows, columns, length * features.unit, gate, rules.gaps((rows, columns)))
            for gate, (rows, columns, length) in enumerate(rules.moves)
        )
        portals: dict[Cell, list[tuple[Cell, float]]] = {}
        for one, other, length in rules.portals:
            for here, there in ((one, other), (other, one)):
                if not (0 <= here[0] < shape[0] and 0 <= here[1] < shape[1]):
                    raise InputError(f"The portal at {here} is off the map.")
                if features.arrows is None or not features.arrows[here]:
                    portals.setdefault(here, []).append((there, length * features.unit))
        two_way = rules.two_way and not features.one_way
        forward = cls(shape, rules, ways, features.gates(rules), portals, features.charge, two_way)
        return forward.turn() if features.turned else forward

    @cached_property
    def plain(self) -> bool:
        """Whether only walls decide where a move may go."""
        return self.gates is None and not self.rules.wrap and not self.rules.portals

    def turn(self) -> "Movement":
        # A move that exists both ways keeps its place in the order.
        places = {(way.rows, way.columns): place for place, way in enumerate(self.ways)}
        ways = [
            Way(-rows, -columns, length, gate, self.rules.gaps((-rows, -columns)))
            for rows, columns, length, gate, _ in self.ways
        ]
        ways.sort(key=lambda way: places.get((way.rows, way.columns), len(places)))
        portals: dict[Cell, list[tuple[Cell, float]]] = {}
        for here, exits in self.portals.items():
            for there, length in exits:
                portals.setdefault(there, []).append((here, length))
        charge = OTHER_END[self.charge]
        return replace(
            self, ways=tuple(ways), portals=portals, charge=charge, turned=not self.turned
        )

    def steps(self, terrain: Terrain, cell: Cell) -> list[Step]:
        return [(to, cost) for to, cost, _ in self.moves(terrain, cell)]

    def moves(self, terrain: Terrain, cell: Cell) -> list[tuple[Cell, float, int]]:
        """Each open step: its end, its cost and its place in `ways`, or -1 through a portal."""
        (rows, columns), pad = self.shape, terrain.pad
        stride, (row, column) = columns + 2 * pad, cell

        def beside(down: int, right: int) -> tuple[Cell, float]:
            r, c = row + down, column + right
            if self.rules.wrap:
                r, c = r % rows, c % columns
            return (r, c), terrain.cost((r + pad) * stride + c + pad)

        here = beside(0, 0)[1]
        moves = []
        for index, (down, right, length, gate, gaps) in enumerate(self.ways):
            to, cost = beside(down, right)
            if cost == math.inf:
                continue
            if self.gates is not None:
                r, c = to if self.turned else cell
                if not self.gates.item(r + pad, c + pad, gate // 8) >> gate % 8 & 1:
                    continue
            for one, other, needed in gaps:
                if (beside(*one)[1] < math.inf) + (beside(*other)[1] < math.inf) < needed:
                    break
            else:
                moves.append((to, self.charged(here, cost) * length, index))
        for to, length in self.portals.get(cell, ()):
            if (cost := beside(to[0] - row, to[1] - column)[1]) < math.inf:
                moves.append((to, self.charged(here, cost) * length, -1))
        return moves

    def charged(self, left: float, entered: float) -> float:
        if self.charge == "entered":
            return entered
        return left if self.charge == "left" else (left + entered) / 2

    def lower(
        self, terrain: Terrain, twin: "kernels.compiled.Graph | None" = None
    ) -> "kernels.compiled.Graph":
        lattice = Lattice(
            terrain.cells,
            terrain.palette,
            terrain.pad,
            self.ways,
            self.rules.wrap,
            self.charge,
            self.gates,
            self.turned,
        )
        edges = None
        if self.portals:
            jumps = [(here, *each) for here, exits in self.portals.items() for each in exits]
            sources, targets, lengths = map(np.array, zip(*jumps, strict=True))
            to_node = np.array([terrain.cells.shape[1], 1])
            sources, targets = (sources + terrain.pad) @ to_node, (targets + terrain.pad) @ to_node
            edges = Edges.of(terrain.cells.size, sources, targets, lengths)
        return kernels.compiled.Graph(lattice, edges, self.two_way, twin)
