"""The steps that a grid's rules and features allow, for the plain engine and for the kernels."""

import math
from collections.abc import Set
from dataclasses import dataclass, replace
from operator import lt, mod

import numpy as np

from clew import kernels
from clew.caching import cached_property
from clew.errors import InputError
from clew.kernels.layout import Array, Charge, Edges, Lattice, Offset, Way
from clew.language import tr
from clew.spaces.grid.features import Features
from clew.spaces.grid.rules import MoveRules, opposite
from clew.spaces.grid.spans import Spans
from clew.spaces.grid.terrain import Terrain
from clew.spaces.grid.topology import Cell, dot

OTHER_END: dict[Charge, Charge] = {"entered": "left", "left": "entered", "mean": "mean"}


@dataclass(frozen=True, eq=False)
class Movement:
    rules: MoveRules
    ways: tuple[Way, ...]
    spans: Spans
    gates: Array | None
    portals: dict[Cell, list[tuple[Cell, float]]]  # from a cell, to where and how long
    charge: Charge
    two_way: bool  # every step has a step back, at some cost
    turned: bool = False

    @classmethod
    def of(cls, shape: Cell, rules: MoveRules, features: Features) -> "Movement":
        rules.topology.check(shape, rules.wrap)
        features.check(rules.topology)
        spans = Spans.of(shape, rules, features)
        ways = tuple(
            Way(offset, spans.lengths[gate], gate, rules.gaps(offset), rules.line(offset))
            for gate, (offset, _) in enumerate(rules.moves)
        )
        portals: dict[Cell, list[tuple[Cell, float]]] = {}
        for one, other, length in rules.portals:
            for here, there in ((one, other), (other, one)):
                if min(here) < 0 or not all(map(lt, here, shape)):
                    raise InputError(tr("The portal at {cell} is off the map.", cell=here))
                if features.arrows is None or not features.arrows[here]:
                    portals.setdefault(here, []).append((there, length * features.unit))
        sloped = None if features.slope is None else spans.by_move(shape)
        gates, two_way = (
            features.gates(rules, shape, sloped),
            rules.two_way and not features.one_way,
        )
        forward = cls(rules, ways, spans, gates, portals, features.charge, two_way)
        return forward.turn() if features.turned else forward

    @cached_property
    def headings(self) -> list[str]:
        return [self.rules.topology.name_of(way.offset) for way in self.ways]

    def turn(self) -> "Movement":
        # A move that exists both ways keeps its place in the order.
        places = {way.offset: place for place, way in enumerate(self.ways)}
        ways = []
        for way in self.ways:
            back = opposite(way.offset)
            gaps, line = self.rules.gaps(back), self.rules.line(back)
            ways.append(way._replace(offset=back, gaps=gaps, line=line))
        ways.sort(key=lambda way: places.get(way.offset, len(places)))
        portals: dict[Cell, list[tuple[Cell, float]]] = {}
        for here, exits in self.portals.items():
            for there, length in exits:
                portals.setdefault(there, []).append((here, length))
        charge, turned = OTHER_END[self.charge], not self.turned
        return replace(self, ways=tuple(ways), portals=portals, charge=charge, turned=turned)

    def moves(
        self, terrain: Terrain, cell: Cell, avoided: Set[int]
    ) -> list[tuple[Cell, float, int]]:
        """Each open step: its end, its cost and its place in `ways`, or -1 through a portal.

        The `avoided` nodes count as walls.
        """
        wrap, gates, here = self.rules.wrap, self.gates, terrain.node(cell)
        topology = self.rules.topology

        def shifted(offset: Offset) -> Cell:
            to = topology.step(cell, offset)
            return tuple(map(mod, to, terrain.shape)) if wrap else to

        def beside(offset: Offset) -> int:
            if wrap or topology.stagger:
                return terrain.node(shifted(offset))
            return here + dot(offset, terrain.strides)

        def cost_unless_avoided(node: int) -> float:
            return math.inf if node in avoided else terrain.cost(node)

        cost_of = cost_unless_avoided if avoided else terrain.cost
        left, moves = cost_of(here), []
        for index, (offset, _, gate, gaps, line) in enumerate(self.ways):
            node = beside(offset)
            cost = cost_of(node)
            if cost == math.inf:
                continue
            gated = node if self.turned else here
            if gates is not None and not gates.item(gated, gate // 8) >> gate % 8 & 1:
                continue
            for one, other, needed in gaps:
                if (cost_of(beside(one)) < math.inf) + (cost_of(beside(other)) < math.inf) < needed:
                    break
            else:
                span = self.spans.at(gated, terrain.strides[0], gate)
                price = line.end_weight * self.charged(left, cost)
                for crossed, weight in line.crossed:
                    price += weight * cost_of(beside(crossed))
                moves.append((shifted(offset), price * span / line.total_weight, index))
        for to, length in self.portals.get(cell, ()):
            cost = cost_of(terrain.node(to))
            if cost < math.inf:
                moves.append((to, self.charged(left, cost) * length, -1))
        return moves

    def charged(self, left: float, entered: float) -> float:
        if self.charge == "entered":
            return entered
        return left if self.charge == "left" else (left + entered) / 2

    def lower(
        self, terrain: Terrain, twin: "kernels.compiled.Graph | None"
    ) -> "kernels.compiled.Graph":
        """The same steps for the kernels, which read the terrain in place."""
        motion = self.ways, self.rules.wrap, self.charge, self.gates, self.turned
        form = self.rules.topology.stagger, self.spans.table
        lattice, edges = Lattice(terrain.cells, terrain.prices, terrain.pad, *motion, *form), None
        if self.portals:
            jumps = [(here, *each) for here, exits in self.portals.items() for each in exits]
            sources, targets, lengths = map(np.array, zip(*jumps, strict=True))
            sources, targets = np.array([sources, targets]) @ terrain.strides + terrain.origin
            edges = Edges.of(terrain.cells.size, sources, targets, lengths)
        return kernels.compiled.Graph(lattice, edges, self.two_way, twin)
