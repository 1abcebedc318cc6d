"""A network's nodes: how each is named and numbered."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from clew.caching import cached_property
from clew.errors import InputError, did_you_mean
from clew.kernels.layout import Array
from clew.search.states import State
from clew.spaces.checks import hashable, is_iterable
from clew.spaces.editable_map import EditableMap


class Nodes(EditableMap):
    """The base of `NetworkSpace`. Names that are a `range` need no table."""

    nodes: Sequence[State]
    size: int

    def states(self) -> Iterable[State]:
        return self.nodes

    @cached_property
    def numbers(self) -> dict[State, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def by_text(self) -> dict[str, State]:
        """Each node by how it prints. A string wins over a number that prints alike."""
        ranked = sorted(self.nodes, key=lambda node: isinstance(node, str))
        return {str(node): node for node in ranked}

    def surely_has(self, value: Any) -> bool:
        nodes, kind = self.nodes, type(value)
        if type(nodes) is range:
            return kind is int and value in nodes
        node = self.numbers.get(value) if kind is int or kind is str else None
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
            problem = f"The {role} {value!r} is not a node of this network.{hint}"
            raise InputError(problem, *self.doubts)
        return self.nodes[self.node(value)]

    def is_many(self, value: Any) -> bool:
        if isinstance(value, range):
            return not self.has(value)
        is_collection = is_iterable(value) and not isinstance(value, Hashable)
        return is_collection or super().is_many(value)

    def is_test(self, goal: Any) -> bool:
        if not callable(goal) or self.is_many(goal):
            return False
        return not (isinstance(goal, Hashable) and self.has(goal))

    def nodes_of(self, states: Sequence[State]) -> list[int]:
        nodes = self.nodes
        if isinstance(nodes, range):
            return [*map(nodes.index, map(int, states))]
        return [*map(self.numbers.__getitem__, states)]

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
        """The nodes as an array, from which a path is taken in one step."""
        nodes = self.nodes
        if isinstance(nodes, range):
            return np.arange(nodes.start, nodes.stop)
        # To make an int afresh is quicker than to fetch one from anywhere in memory.
        small = all(type(node) is int and abs(node) < 2**63 for node in nodes)
        return np.fromiter(nodes, np.int64 if small else object, self.size)
