"""A multi-agent path finding instance, as both engines read it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array

UNREACHABLE = 65_535  # in a distance table: no path leads from the node to the goal


@dataclass(frozen=True, eq=False)
class Instance:
    """A graph whose steps each take one tick, and each agent's start, goal and distance table.

    Every array is C-contiguous. The kernels check them, and point into them, in instance.pxd.
    """

    first: Array  # int32, as in `Edges`; no edge is a loop, and no two are parallel
    targets: Array  # int32, by edge
    crossings: Array | None  # int32, by edge: a number that it shares with those it crosses, or -1
    starts: Array  # int32, by agent
    goals: Array  # int32, by agent
    distance_tables: Array  # uint16, by agent and node: the steps to the goal, or UNREACHABLE

    @property
    def node_count(self) -> int:
        return len(self.first) - 1

    @property
    def agents(self) -> range:
        return range(len(self.starts))

    def with_only(self, agents: Array) -> "Instance":
        """The same graph with some of the agents, numbered afresh."""
        return replace(
            self,
            starts=self.starts[agents],
            goals=self.goals[agents],
            distance_tables=self.distance_tables[agents],
        )

    def shortest_lengths(self) -> Array:
        """For each agent, the steps from its start to its goal with nobody in the way."""
        return self.distance_tables[np.arange(len(self.starts)), self.starts].astype(np.int64)

    def agents_by_length(self) -> Array:
        """The agents as int32, with the longest trip first."""
        return np.argsort(-self.shortest_lengths(), kind="stable").astype(np.int32)

    # The rest serves the plain engine, whose loops read a memoryview far faster than an array.

    @cached_property
    def distances(self) -> list[Sequence[int]]:
        """Each agent's distance table."""
        return [table.data for table in self.distance_tables]

    @cached_property
    def _graph(self) -> tuple[memoryview, memoryview]:
        return self.first.data, self.targets.data

    def neighbors(self, node: int) -> list[int]:
        first, targets = self._graph
        return targets[first[node] : first[node + 1]].tolist()

    def candidates(self, agent: int, node: int) -> list[int]:
        """Where an agent may be after a step or a wait, and still reach its goal."""
        distances = self.distances[agent]
        return [to for to in (*self.neighbors(node), node) if distances[to] != UNREACHABLE]

    def passage(self, tail: int, head: int) -> Hashable:
        """What a step goes through. Two steps that swap or cross have the same passage."""
        if self.crossings is not None:
            first, _ = self._graph
            crossing: int = self.crossings.item(first[tail] + self.neighbors(tail).index(head))
            if crossing >= 0:
                return crossing
        return (tail, head) if tail < head else (head, tail)
