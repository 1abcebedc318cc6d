"""A network as a space: named nodes, joined by edges with costs."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set, Sized
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np

from clew import kernels, limits
from clew.errors import InputError, LimitError, did_you_mean
from clew.kernels.layout import Array, Edges
from clew.search.states import State, Step
from clew.search.traits import Trait
from clew.spaces.function.mistakes import hashable
from clew.spaces.metrics import Estimate, by_coordinates
from clew.spaces.space import Links, Prices, Space

MOST_DRAWN = 20_000  # of a bigger network, only what the search touched is drawn


class NetworkSpace(Space):
    def __init__(self, nodes: Sequence[State], edges: Edges, directed: bool) -> None:
        self.nodes, self.edges, self.directed, self.size = nodes, edges, directed, len(nodes)
        self.positions: dict[State, tuple[float, float]] = {}  # (x, y), for drawing; y points up

    @classmethod
    def joining(
        cls, nodes: Iterable[State], edges: Iterable[Any], directed: bool
    ) -> "NetworkSpace":
        """`nodes` come first, and then those that only the edges name."""
        numbers = {node: number for number, node in enumerate(nodes)}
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
    ) -> "NetworkSpace":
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

    @cached_property
    def numbers(self) -> dict[State, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def by_text(self) -> dict[str, State]:
        """Each node by how it prints. A string wins over a number that prints alike."""
        ranked = sorted(self.nodes, key=lambda node: isinstance(node, str))
        return {str(node): node for node in ranked}

    def surely_has(self, value: Any) -> bool:
        if type(nodes := self.nodes) is range:
            return type(value) is int and value in nodes
        node = self.numbers.get(value) if (kind := type(value)) is int or kind is str else None
        return node is not None and type(nodes[node]) is kind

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

    @cached_property
    def equal(self) -> bool:
        return bool((self.edges.costs == self.edges.costs[:1]).all())

    @property
    def traits(self) -> set[Trait]:
        always = {Trait.FINITE, Trait.NUMBERED, Trait.REVERSIBLE, Trait.BARE}
        return always | {*[Trait.EQUAL_STEPS] * self.equal}

    def prices(self) -> Prices:
        sample = self.edges.costs[:: len(self.edges.costs) // 1024 | 1]
        sample = np.sort(sample[sample > 0])
        return Prices(float(sample[len(sample) // 2]) if len(sample) else 1.0)

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        return None if name is None else by_coordinates(name, weight, self.positions)

    def closing(self, closed: Set[State]) -> Space:
        shut, (_, targets, costs) = np.zeros(self.size, bool), self.edges
        shut[self.nodes_of([*closed])] = True
        kept = ~(shut[targets] | shut[self.edges.sources])
        first = np.append(0, kept.cumsum())[self.edges.first].astype(np.int32)
        space = NetworkSpace(self.nodes, Edges(first, targets[kept], costs[kept]), self.directed)
        space.positions, space.name, space.avoided = self.positions, self.name, closed
        vars(space).update(
            {key: vars(self)[key] for key in vars(self).keys() & {"numbers", "names"}}
        )
        return space

    def turned(self) -> "NetworkSpace":
        return self.back if self.directed else self

    @cached_property
    def back(self) -> "NetworkSpace":
        back = NetworkSpace(self.nodes, self.edges.turned(), directed=True)
        back.positions = self.positions
        return back

    @cached_property
    def graph(self) -> "kernels.compiled.Graph":  # type: ignore[override]
        return kernels.compiled.Graph(None, self.edges, not self.directed)

    def links(self, touched: Sequence[State]) -> Links:
        nodes = self.nodes if self.size <= MOST_DRAWN else touched or self.nodes
        if len(nodes) > limits.DRAWN_NODES:
            raise LimitError(
                f"A drawing takes up to {limits.DRAWN_NODES:,} nodes, not {len(nodes):,}."
            )
        renumbered = np.full(self.size, -1)
        renumbered[self.nodes_of(nodes)] = np.arange(len(nodes))
        pairs = renumbered[np.column_stack([self.edges.sources, self.edges.targets])]
        drawn = (pairs >= 0).all(axis=1) & (self.directed | (pairs[:, 0] < pairs[:, 1]))
        costs, points = self.edges.costs[drawn].tolist(), [*map(self.positions.get, nodes)]
        return Links(nodes, pairs[drawn], costs, self.directed, points)

    def node(self, state: State) -> int:
        nodes = self.nodes
        return nodes.index(int(state)) if isinstance(nodes, range) else self.numbers[state]

    def state_of(self, node: int) -> State:
        return self.nodes[node]

    def states_of(self, nodes: Array) -> list[State]:
        states: list[State] = self.names.take(nodes).tolist()
        return states

    @cached_property
    def names(self) -> Array:
        if isinstance(nodes := self.nodes, range):
            return np.arange(nodes.start, nodes.stop)
        # To make an int afresh is quicker than to fetch one from anywhere in memory.
        small = all(type(node) is int and abs(node) < 2**63 for node in nodes)
        return np.fromiter(nodes, np.int64 if small else object, self.size)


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
