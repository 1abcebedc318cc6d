"""A network of named nodes, joined by edges with costs."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set, Sized
from contextlib import suppress
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np

from clew import kernels, limits
from clew.errors import InputError, LimitError, did_you_mean
from clew.kernels.layout import Array, Edges
from clew.search.problem import State, Step
from clew.spaces.functions import hashable
from clew.spaces.graphs import Weight, edges_of
from clew.spaces.space import Finite


class Network(Finite):
    """Nodes may be anything hashable. Build one with a `from_` method, or `clew.load`.

    >>> lines = Network.from_edges([("Bank", "Moorgate", 2), ("Bank", "Borough", 3)])
    >>> lines.neighbors("Bank")
    ['Moorgate', 'Borough']
    """

    def __init__(self, nodes: Sequence[State], edges: Edges, directed: bool) -> None:
        super().__init__()
        self.nodes, self.edges, self.directed = nodes, edges, directed
        self.size = len(nodes)
        self.positions: dict[State, tuple[float, float]] = {}  # (x, y), for drawing; y points up

    @classmethod
    def from_edges(cls, edges: Iterable[Sequence[Any]], directed: bool = False) -> "Network":
        """Each edge is (a, b) or (a, b, cost). Of parallel edges, the cheapest counts."""
        if isinstance(edges, Mapping | str) or not isinstance(edges, Iterable):
            raise InputError("from_edges takes a list of edges, each (a, b) or (a, b, cost).")
        if hasattr(edges, "columns"):  # looping over a data frame gives the names of its columns
            raise InputError(
                "from_edges takes a list of edges, not a data frame. Give it the two ends and "
                "perhaps the cost, as in zip(frame['from'], frame['to'], frame['cost'])."
            )
        return cls.joining({}, edges.tolist() if isinstance(edges, np.ndarray) else edges, directed)

    @classmethod
    def from_networkx(cls, graph: Any, weight: Weight = "weight") -> "Network":
        """`weight` is an attribute of every edge, a function as in networkx, or None for steps."""
        if not hasattr(graph, "is_directed"):
            raise InputError(f"from_networkx takes a networkx graph, not {type(graph).__name__}.")
        numbers = {node: number for number, node in enumerate(graph)}
        network = cls.joining(numbers, *edges_of(graph, weight))
        for node, data in graph.nodes(data=True):
            with suppress(TypeError, ValueError):
                x, y = map(float, data.get("pos", (data.get("x"), data.get("y"))))
                if math.isfinite(x + y):
                    network.positions[node] = x, y
        return network

    @classmethod
    def joining(
        cls, numbers: dict[State, int], edges: Iterable[Sequence[Any]], directed: bool
    ) -> "Network":
        if isinstance(edges, Sized):
            limits.check_edges(len(edges))
        ends: list[int] = []
        costs: list[float] = []
        # These would unpack, but into letters, keys, or members in no order.
        unordered = (str, bytes, Mapping, *[Set] * bool(directed))
        for edge in edges:
            try:
                if type(edge) is not tuple and isinstance(edge, unordered):
                    raise TypeError
                a, b, cost = (*edge, 1) if len(edge) == 2 else edge[:]
                ends += numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers))
            except (TypeError, ValueError):
                raise InputError(f"The edge {edge!r} is not (a, b) or (a, b, cost).") from None
            costs.append(
                cost if type(cost) is float and 0 <= cost < 1e15 else read_cost(edge, cost)
            )
            if len(costs) > limits.EDGES:
                limits.check_edges(len(costs))
        pairs = np.array(ends, np.int64).reshape(-1, 2)
        return cls.of_arrays(list(numbers), pairs, np.array(costs, np.float64), directed)

    @classmethod
    def of_arrays(
        cls, nodes: Sequence[State], pairs: Array, costs: Array, directed: bool
    ) -> "Network":
        """From checked arrays: pairs of node numbers, and their costs."""
        pairs, costs = pairs[costs < math.inf], costs[costs < math.inf]
        if not directed:
            pairs, costs = np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2), np.repeat(costs, 2)
        # Parallel edges become the first of them, so that neighbours stay in the order given.
        keys = pairs[:, 0] * len(nodes) + pairs[:, 1]
        ranked = np.sort(keys)
        twins = np.flatnonzero(np.isin(keys, ranked[1:][ranked[1:] == ranked[:-1]]))
        _, first, group = np.unique(keys[twins], return_index=True, return_inverse=True)
        np.minimum.at(costs, twins[first][group], costs[twins])
        dropped = np.delete(twins, first)
        sources, targets, costs = (np.delete(each, dropped) for each in (*pairs.T, costs))
        return cls(nodes, Edges.of(len(nodes), sources, targets, costs), directed)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<Network of {len(self.nodes):,} nodes, {kind}>"

    def neighbors(self, node: State) -> list[State]:
        """The nodes one edge away, in the order that their edges were given."""
        return list(self.next_states(self.state(node, "node")))

    def reversed(self) -> "Network":
        """The network with every edge turned round."""
        return self.turned()

    @cached_property
    def numbers(self) -> dict[State, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def by_text(self) -> dict[str, State]:
        """Each node by how it prints. A string wins over a number that prints alike."""
        ranked = sorted(self.nodes, key=lambda node: isinstance(node, str))
        return {str(node): node for node in ranked}

    def has(self, value: Any) -> bool:
        if isinstance(self.nodes, range):
            return isinstance(value, int | np.integer) and int(value) in self.nodes
        return value in self.numbers

    def state(self, value: Any, role: str) -> State:
        if not self.has(hashable(value, f"The {role}")):
            if isinstance(self.nodes, range):
                hint = f" Its nodes are the numbers {self.nodes.start} to {self.nodes.stop - 1}."
            else:
                hint = did_you_mean(value, self.nodes[:200_000])
            raise InputError(f"The {role} {value!r} is not a node of this network.{hint}")
        return self.nodes[self.node(value)]

    def is_many(self, value: Any) -> bool:
        return isinstance(value, np.ndarray) or super().is_many(value)

    def is_test(self, goal: Any) -> bool:
        return callable(goal) and not (isinstance(goal, Hashable) and self.has(goal))

    def steps(self, state: State) -> Iterable[Step]:
        first, targets, costs = self.edges
        node = self.node(state)
        out = slice(first.item(node), first.item(node + 1))
        return zip(self.states_of(targets[out]), costs[out].tolist(), strict=True)

    def equal_steps(self) -> bool:
        return self.uniform

    @cached_property
    def uniform(self) -> bool:
        return bool((self.edges.costs == self.edges.costs[:1]).all())

    def typical_step(self) -> float:
        sample = self.edges.costs[:: len(self.edges.costs) // 1024 | 1]
        sample = np.sort(sample[sample > 0])
        return float(sample[len(sample) // 2]) if len(sample) else 1.0

    def turned(self) -> "Network":
        if self.directed and "turned" not in self.derived:
            self.derived["turned"] = Network(self.nodes, self.edges.turned(), directed=True)
            self.derived["turned"].positions = self.positions
        turned: Network = self.derived.get("turned", self)
        return turned

    def lower(self) -> "kernels.compiled.Graph":
        return kernels.compiled.Graph(None, self.edges, not self.directed)

    def node(self, state: State) -> int:
        return (
            self.nodes.index(int(state)) if isinstance(self.nodes, range) else self.numbers[state]
        )

    def state_of(self, node: int) -> State:
        return self.nodes[node]


def read_cost(edge: Any, cost: Any) -> float:
    if isinstance(cost, complex) or not isinstance(cost, Number) or cost != cost:
        raise InputError(f"The edge {edge!r} needs a number as its cost, not {cost!r}.")
    number: Any = cost.item() if isinstance(cost, np.generic) else cost
    if number < 0:
        raise InputError(f"The edge {edge!r} has a negative cost.")
    if limits.COST < number < math.inf or (isinstance(number, int) and number > 2**53):
        raise LimitError(
            f"The edge {edge!r} costs too much for a network's 64-bit floats. A dict of "
            "neighbours takes any Python number."
        )
    return float(number)
