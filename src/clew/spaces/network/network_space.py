"""A network as a space: named nodes, joined by edges with costs."""

import math
from collections.abc import Iterable, Sequence, Set
from typing import Any

import numpy as np

from clew import kernels, limits
from clew.caching import cached_property
from clew.errors import InputError, LimitError
from clew.kernels.layout import Array, Edges
from clew.search.states import State, Step
from clew.search.traits import Trait
from clew.spaces.crs import Crs
from clew.spaces.editable_map import MAP_TRAITS
from clew.spaces.history import History
from clew.spaces.links import Links
from clew.spaces.metrics import Estimate, by_coordinates
from clew.spaces.network.geography import Geography
from clew.spaces.network.joining import Joined, edge_price, read_list
from clew.spaces.network.nodes import Nodes
from clew.spaces.network.positions import Positions
from clew.spaces.prices import Prices
from clew.spaces.transaction import EDITING, Transaction

MOST_DRAWN = 20_000  # of a bigger network, only what the search touched is drawn
EQUAL_NETWORK_TRAITS = MAP_TRAITS | {Trait.EQUAL_STEPS}


class NetworkSpace(Nodes):
    """A closed edge keeps its place, at an infinite cost, so an edit is one write."""

    back: "NetworkSpace | None" = None  # with every edge turned round, once that has been wanted
    equal: bool | None = None  # whether all open edges cost the same, once that is known

    def __init__(self, nodes: Sequence[State], edges: Edges, directed: bool) -> None:
        self.nodes, self.edges, self.directed, self.size = nodes, edges, directed, len(nodes)
        self.geography, self.history = Geography(edges), History()

    @classmethod
    def joining(
        cls, nodes: Iterable[State], edges: Iterable[Any], directed: bool
    ) -> "NetworkSpace":
        return cls.of_joined(read_list(nodes, edges, directed), directed)

    @classmethod
    def of_joined(cls, joined: Joined, directed: bool) -> "NetworkSpace":
        """From a caller's checked edges, with a note if their costs were durations."""
        network = cls.of_arrays(joined.nodes, joined.pairs, joined.costs, directed)
        if joined.timed:
            network.note = "a network with costs in seconds"
        return network

    @classmethod
    def of_arrays(
        cls, nodes: Sequence[State], pairs: Array, costs: Array, directed: bool
    ) -> "NetworkSpace":
        """From checked arrays: pairs of node numbers, and their costs."""
        merged = kernels.compiled.merged if kernels.AVAILABLE else Edges.merged
        arrays = np.ascontiguousarray(pairs, np.int64), np.ascontiguousarray(costs, np.float64)
        return cls(nodes, merged(len(nodes), *arrays, not directed), bool(directed))

    def variant(self, edges: Edges) -> "NetworkSpace":
        """The same nodes, in the same places."""
        other = object.__new__(type(self))
        vars(other).update(self.__getstate__(), edges=edges, index=None, equal=None)
        return other

    def copy(self) -> "NetworkSpace":
        with EDITING:
            other = self.variant(self.edges._replace(costs=self.edges.costs.copy()))
            other.index = self.index
            return other

    def apart(self, turned: bool = False) -> "NetworkSpace":
        """A copy whose positions are its own too."""
        other = (self.turned() if turned else self).copy()
        other.geography = self.geography.copy(other.edges, turned)
        return other

    @property
    def positions(self) -> Positions:
        return Positions(self, self.geography)

    @property
    def crs(self) -> Crs | None:
        return self.geography.crs

    def steps(self, state: State) -> Iterable[Step]:
        return [step for step in self.edges_from(state) if step[1] < math.inf]

    def edges_from(self, state: State) -> list[Step]:
        first, targets, costs = self.edges
        node = self.node(state)
        out = slice(first.item(node), first.item(node + 1))
        return [*zip(self.states_of(targets[out]), costs[out].tolist(), strict=True)]

    def slot(self, tail: int, head: int) -> int | None:
        """An edge's place in the arrays."""
        first, targets, _ = self.edges
        found = np.flatnonzero(targets[first[tail] : first[tail + 1]] == head)
        return int(first[tail] + found[0]) if len(found) else None

    def edge(self, ends: Any) -> tuple[int, int]:
        """Check an edge that a caller names."""
        if type(ends) is not tuple or len(ends) != 2:
            raise InputError(
                f"An edge is named by its two ends, as in network[a, b], not {ends!r}."
            )
        tail, head = (self.node(self.state(end, "end")) for end in ends)
        if self.slot(tail, head) is None:
            hint = "" if self.slot(head, tail) is None else " There is one the other way."
            raise InputError(f"There is no edge from {ends[0]!r} to {ends[1]!r}.{hint}")
        return tail, head

    def edit(self, ends: Any, given: Any) -> None:
        (tail, head), cost = self.edge(ends), edge_price(ends, given)
        with EDITING:
            old = float(self.edges.costs[self.slot(tail, head)])
            if old == cost:
                return
            transaction = Transaction()
            self.set_cost(transaction, tail, head, cost)
            back = self.back if self.directed else self
            if back:
                back.set_cost(transaction, head, tail, cost)
            self.history.record(transaction, (tail, head, old))
            transaction.commit()

    def set_cost(self, transaction: Transaction, tail: int, head: int, cost: float) -> None:
        transaction.set_item(self.edges.costs, self.slot(tail, head), cost)
        self.forget_what_was_learnt(transaction, self.edges)

    def edit_all(self, costs: Array) -> None:
        """Take a checked cost for each slot."""
        with EDITING:
            transaction, edges = Transaction(), self.edges._replace(costs=costs)
            self.forget_what_was_learnt(transaction, edges)
            if self.back:
                self.back.forget_what_was_learnt(transaction, edges.turned())
            old = self.edges.costs
            self.history.record(transaction, old, old.nbytes)
            transaction.commit()

    def forget_what_was_learnt(self, transaction: Transaction, edges: Edges) -> None:
        """Have an edit end with these edges, and with nothing that rests on their old costs."""
        transaction.set(self, edges=edges, version=self.version + 1)
        transaction.set(self, index=None, _plans={}, equal=None)
        if self.back:  # which follows the edit, but its own reverse would not
            transaction.set(self.back, back=None)
        if self.index and self.index.shortcuts and self.first_hierarchy is None:
            transaction.set(self, first_hierarchy=self.index.shortcuts._replace(core_table=None))
        if "graph" in vars(self):  # which may have learnt what is out of reach
            graph = kernels.compiled.Graph(None, edges, not self.directed, self.graph)
            transaction.set(self, graph=graph)

    def undone(self, edits: Iterable[tuple[int, int, float] | Array]) -> "NetworkSpace":
        costs = self.edges.costs.copy()
        for edit in edits:
            if isinstance(edit, np.ndarray):
                costs[:] = edit
                continue
            tail, head, cost = edit
            costs[self.slot(tail, head)] = cost
            if not self.directed:
                costs[self.slot(head, tail)] = cost
        return self.variant(self.edges._replace(costs=costs))

    def with_walls(self, states: Set[State]) -> "NetworkSpace":
        walls, edges = np.zeros(self.size, bool), self.edges
        walls[self.nodes_of([*states])] = True
        costs = np.where(walls[edges.targets] | walls[edges.sources], math.inf, edges.costs)
        return self.variant(edges._replace(costs=costs))

    def has_equal_costs(self) -> bool:
        with EDITING:
            if self.equal is None:
                costs = self.edges.costs
                # The first few usually show that they differ.
                parts = (part[part < math.inf] for part in (costs[:64], costs))
                self.equal = all(not (part != part[:1]).any() for part in parts)
            return self.equal

    @property
    def traits(self) -> Set[Trait]:
        equal = self.has_equal_costs() if self.equal is None else self.equal
        return EQUAL_NETWORK_TRAITS if equal else MAP_TRAITS

    def prices(self) -> Prices:
        sample = self.edges.costs[:: len(self.edges.costs) // 1024 | 1]
        sample = np.sort(sample[(sample > 0) & (sample < math.inf)])
        return Prices(float(sample[len(sample) // 2]) if len(sample) else 1.0)

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        return None if name is None else by_coordinates(name, weight, self.positions)

    def turned(self) -> "NetworkSpace":
        if not self.directed:
            return self
        with EDITING:
            if self.back is None:
                back = self.variant(self.edges.turned())
                back.starts, back.goals = self.goals, self.starts
                self.back = back
            return self.back

    def points_of(self, path: Sequence[State]) -> list[tuple[float, float]] | None:
        if self.geography.points is None:
            return None
        points = self.geography.points[self.nodes_of(path)]
        return None if np.isnan(points).any() else [*map(tuple, points.tolist())]

    def line_of(self, path: Sequence[State]) -> Array | None:
        return self.geography.line(self.nodes_of(path))

    @cached_property
    def graph(self) -> "kernels.compiled.Graph":
        with EDITING:  # stored at once, since an edit renews only a graph that is there
            graph = kernels.compiled.Graph(None, self.edges, not self.directed)
            vars(self)["graph"] = graph
            return graph

    def board(self) -> None:
        return None

    def links(self, touched: Sequence[State]) -> Links:
        nodes = self.nodes if self.size <= MOST_DRAWN else touched or self.nodes
        if len(nodes) > limits.DRAWN_NODES:
            raise LimitError(
                f"A drawing takes up to {limits.DRAWN_NODES:,} nodes, not {len(nodes):,}."
            )
        numbers = self.nodes_of(nodes)
        places = np.full(self.size, -1)
        places[numbers] = np.arange(len(nodes))
        pairs = places[np.column_stack([self.edges.sources, self.edges.targets])]
        drawn = (pairs >= 0).all(axis=1) & (self.edges.costs < math.inf)
        if not self.directed:
            drawn &= pairs[:, 0] < pairs[:, 1]
        points, lines = self.geography.drawn(numbers, pairs[drawn])
        costs = self.edges.costs[drawn].tolist()
        return Links(nodes, pairs[drawn], costs, self.directed, points, lines)
