"""`Network`: named nodes, joined by edges with costs."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.planning.result import read_only
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.network.networkx_edges import Weight, edges_of


class Network:
    """Nodes may be anything hashable. Build one with a `from_` method, or `clew.load`.

    >>> lines = Network.from_edges([("Bank", "Moorgate", 2), ("Bank", "Borough", 3)])
    >>> lines.neighbors("Bank")
    ['Moorgate', 'Borough']
    """

    nodes: Sequence[Any] = read_only("_space.nodes")
    directed: bool = read_only("_space.directed")
    note: str = read_only("_space.note")  # how its file was read

    def __init__(self, space: NetworkSpace) -> None:
        if not isinstance(space, NetworkSpace):
            raise InputError("Build a network with from_edges or from_networkx.")
        self._space = space

    @classmethod
    def from_edges(cls, edges: Iterable[Any], directed: bool = False) -> "Network":
        """Each edge is (a, b) or (a, b, cost). Of parallel edges, the cheapest counts."""
        if isinstance(edges, Mapping | str) or not isinstance(edges, Iterable):
            raise InputError("from_edges takes a list of edges, each (a, b) or (a, b, cost).")
        if hasattr(edges, "columns"):  # looping over a data frame gives the names of its columns
            raise InputError(
                "from_edges takes a list of edges, not a data frame. Give it the two ends and "
                "perhaps the cost, as in zip(frame['from'], frame['to'], frame['cost'])."
            )
        edges = edges.tolist() if isinstance(edges, np.ndarray) else edges
        return cls(NetworkSpace.joining((), edges, directed))

    @classmethod
    def from_networkx(cls, graph: Any, weight: Weight = "weight") -> "Network":
        """`weight` is an attribute of every edge, a function as in networkx, or None for steps."""
        if not hasattr(graph, "is_directed"):
            raise InputError(f"from_networkx takes a networkx graph, not {type(graph).__name__}.")
        network = cls(NetworkSpace.joining(graph, *edges_of(graph, weight)))
        for node, data in graph.nodes(data=True):
            with suppress(TypeError, ValueError):
                x, y = map(float, data.get("pos", (data.get("x"), data.get("y"))))
                if math.isfinite(x + y):
                    network.positions[node] = x, y
        return network

    def __repr__(self) -> str:
        return f"<Network of {len(self.nodes):,} nodes, {'un' * (not self.directed)}directed>"

    @property
    def positions(self) -> dict[Any, tuple[float, float]]:
        """Where nodes are drawn, as (x, y) with y pointing up."""
        return self._space.positions

    @positions.setter
    def positions(self, positions: Mapping[Any, tuple[float, float]]) -> None:
        fresh = dict(positions)
        self.positions.clear()  # in place, as plans and the turned network hold it
        self.positions.update(fresh)

    def neighbors(self, node: Any) -> list[Any]:
        """The nodes one edge away, in the order that their edges were given."""
        return self._space.neighbors(node)

    def reversed(self) -> "Network":
        """The network with every edge turned round."""
        return Network(self._space.turned())
