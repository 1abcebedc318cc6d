"""A network's positions, as a mapping from each node that has one to its (x, y)."""

import math
from collections.abc import Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import InputError
from clew.search.states import State

if TYPE_CHECKING:
    from clew.spaces.network.network_space import NetworkSpace


class Positions(MutableMapping[State, tuple[float, float]]):
    def __init__(self, network: "NetworkSpace") -> None:
        self._network, self._geography = network, network.geography

    def __getitem__(self, state: State) -> tuple[float, float]:
        if (points := self._geography.points) is not None and self._network.has(state):
            x, y = points[self._network.node(state)].tolist()
            if not math.isnan(x):
                return x, y
        raise KeyError(state)

    def __setitem__(self, state: State, point: Any) -> None:
        node = self._network.node(self._network.state(state, "node"))
        self._geography.place([node], read_points([point], 1))

    def __delitem__(self, state: State) -> None:
        if state not in self:
            raise KeyError(state)
        self[state] = math.nan, math.nan

    def __iter__(self) -> Iterator[State]:
        return iter(self._network.states_of(self._geography.placed()))

    def __len__(self) -> int:
        return len(self._geography.placed())

    def __repr__(self) -> str:
        return repr(dict(self))

    def clear(self) -> None:
        self.replace({})

    def replace(self, given: Any) -> None:
        """With a mapping, which may name other nodes too, or an array with a row for each node."""
        network = self._network
        if isinstance(given, Mapping):
            states, points = [*filter(network.has, given)], np.full((network.size, 2), math.nan)
            points[network.nodes_of(states)] = read_points([*map(given.get, states)], len(states))
        else:
            points = read_points(given, network.size)
        self._geography.place(slice(None), points)


def read_points(given: Any, count: int) -> Any:
    try:
        points = np.array(given, np.float64)
        if points.shape == (count, 2) or count == points.size == 0:
            return points.reshape(count, 2)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError("A position is (x, y). Give a dict of them, or a row for each of the nodes.")
