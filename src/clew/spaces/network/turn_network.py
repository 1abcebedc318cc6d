"""A network whose turns cost, and the space of arrivals that is searched in its place."""

from collections.abc import Sequence, Set
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array, Edges, Index
from clew.search.states import Layered, State, Step
from clew.search.traits import Trait
from clew.spaces.metrics import Estimate
from clew.spaces.network.geography import Geography
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.network.turns import Turns, line_graph_of
from clew.spaces.prices import Prices
from clew.spaces.space import Space
from clew.spaces.transaction import EDITING, Transaction

if TYPE_CHECKING:
    from clew.kernels.compiled import Graph

AT_REST = "start"  # the layer of a path that has not moved yet


@dataclass(frozen=True)
class ComingFrom:
    node: State

    def __str__(self) -> str:
        return f"← {self.node}"


class TurnNetwork(NetworkSpace):
    """Its own steps know nothing of turns. Every request is lowered to its `arrivals`."""

    _turns: Turns
    known_arrivals: "Arrivals | None" = None
    known_reverse: "TurnNetwork | None" = None

    @classmethod
    def of(cls, network: NetworkSpace, turns: Turns) -> "TurnNetwork":
        """It takes the network's place, and so shares its arrays."""
        turning = object.__new__(cls)
        vars(turning).update(vars(network.variant(network.edges)), _turns=turns)
        return turning

    @property
    def arrivals(self) -> "Arrivals":
        if self.known_arrivals is None:
            with EDITING:
                self.known_arrivals = Arrivals(self)
        return self.known_arrivals

    def variant(self, edges: Edges) -> NetworkSpace:
        other = super().variant(edges)
        vars(other).update(known_arrivals=None, known_reverse=None)
        return other

    def copy(self) -> NetworkSpace:
        with EDITING:
            other = super().copy()
            vars(other).update(known_arrivals=self.known_arrivals)
            return other

    def apart(self, turned: bool = False) -> NetworkSpace:
        other = cast(TurnNetwork, super().apart(turned))
        if other.known_arrivals:
            other.known_arrivals = other.known_arrivals.apart(other.geography)
        return other

    def forget_what_was_learnt(self, transaction: Transaction, edges: Edges) -> None:
        super().forget_what_was_learnt(transaction, edges)
        transaction.set(self, known_arrivals=None, known_reverse=None)

    def turned(self) -> NetworkSpace:
        """As the network now is: an edit makes the next call build another."""
        with EDITING:
            if self.known_reverse is None:
                edges = self.edges.turned() if self.directed else self.copy().edges
                reverse = TurnNetwork.of(self.variant(edges), self._turns.turned())
                reverse.starts, reverse.goals = self.goals, self.starts
                self.known_reverse = reverse
            return self.known_reverse


class Arrivals(Space):
    """Each node, once for each edge that leads to it. Later edits do not reach it."""

    def __init__(self, network: TurnNetwork) -> None:
        edges = network.edges._replace(costs=network.edges.costs.copy())
        self.network = self.inner = network.variant(edges)  # a query may hide some of `inner`
        self.turns = network._turns
        lines = line_graph_of(edges, self.turns)
        self.size = lines.size
        self.line_graph = NetworkSpace(range(self.size), lines, directed=True)
        # By node of the line graph, the network's node at which it lies, and the one before.
        self.places = np.concatenate([np.arange(edges.size), edges.targets])
        self.tails = np.concatenate([np.full(edges.size, -1), edges.sources])
        by_place = Edges.of(edges.size, self.places, np.arange(self.size), self.places)
        self.first, self.nodes_by_place = by_place.first, by_place.targets

    def apart(self, geography: Geography) -> "Arrivals":
        """For a copy of the network, which has its own positions, and is prepared by itself."""
        other = copy(self)
        other.network = other.inner = self.network.variant(self.network.edges)
        other.network.geography = geography
        other.line_graph = self.line_graph.copy()
        return other

    @property
    def traits(self) -> Set[Trait]:
        return {Trait.LAYERED, Trait.FINITE, Trait.NUMBERED}

    def steps(self, state: State) -> list[Step]:
        network, layer = self.network, ComingFrom(state.inner)
        steps = [(Layered(to, layer), cost) for to, cost in self.inner.steps(state.inner)]
        if state.layer == AT_REST:
            return steps
        passed = network.nodes_of([state.layer.node, state.inner])
        tolled = [
            (to, cost + self.turns.cost(passed[0], passed[1], network.node(to.inner)))
            for to, cost in steps
        ]
        return [step for step in tolled if step[1] < np.inf]

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        estimate = self.network.estimate(name, weight)
        return None if estimate is None else estimate.over_layers()._replace(compiled=None)

    # Layers.

    def entry(self, place: State) -> State:
        return Layered(place, AT_REST)

    def states_at(self, place: State) -> Sequence[State]:
        return [*map(self.state_of, self.nodes_at([self.network.node(place)]))]

    ends_at = states_at

    def may_end(self, state: State) -> bool:
        return True

    def nodes_at(self, places: Sequence[int]) -> list[int]:
        """The nodes of the line graph that lie at some of the network's."""
        first, nodes = self.first, []
        for place in places:
            nodes += self.nodes_by_place[first.item(place) : first.item(place + 1)].tolist()
        return nodes

    def best_endings(self, costs: Array) -> Array:
        """For each node of the network, the cheapest of those that lie at it."""
        in_order = costs[self.nodes_by_place]
        least = np.repeat(np.minimum.reduceat(in_order, self.first[:-1]), np.diff(self.first))
        best = np.flatnonzero(in_order == least)
        nodes: Array = self.nodes_by_place[best[best.searchsorted(self.first[:-1])]]
        return nodes

    # Nodes.

    @property
    def graph(self) -> "Graph":
        return self.line_graph.graph

    @property
    def index(self) -> Index | None:
        return self.line_graph.index

    @cached_property
    def plans_by_index(self) -> dict[bool, dict[Any, Any]]:
        return {False: {}, True: {}}

    @property
    def _plans(self) -> dict[Any, Any]:
        """Those from before `prepare` are not used after it."""
        return self.plans_by_index[self.index is not None]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "plans_by_index"}

    def prices(self) -> Prices:
        return self.network.prices()

    def node(self, state: State) -> int:
        network = self.network
        place = network.node(state.inner)
        if state.layer == AT_REST:
            return place
        slot = network.slot(network.node(state.layer.node), place)
        assert slot is not None
        return network.size + slot

    def nodes_of(self, states: Sequence[State]) -> list[int]:
        return [*map(self.node, states)]

    def state_of(self, node: int) -> State:
        names, tail = self.network.nodes, self.tails.item(node)
        layer = AT_REST if tail < 0 else ComingFrom(names[tail])
        return Layered(names[self.places.item(node)], layer)

    def states_of(self, nodes: Array) -> list[State]:
        return [*map(self.state_of, nodes.tolist())]
