"""Whether one node of a fleet's floor leads to another, by its strong components."""

from typing import Any

import numpy as np

from clew.caching import cached_property
from clew.kernels.crowds.traffic import Roads


class Reachability:
    def __init__(self, roads: Roads) -> None:
        self.roads = roads

    @cached_property
    def graph(self) -> Any:
        from scipy.sparse import csr_array

        first, targets = self.roads.first, self.roads.targets
        return csr_array((np.ones(len(targets)), targets, first), (len(first) - 1,) * 2)

    @cached_property
    def components(self) -> Any:
        from scipy.sparse.csgraph import connected_components

        return connected_components(self.graph, connection="strong")[1]

    @cached_property
    def has_one_way_edges(self) -> bool:
        return bool((self.roads.opposites < 0).any())

    @cached_property
    def inner_edges(self) -> Any:
        """Whether each edge has a way back from its end, however long."""
        if not self.has_one_way_edges:
            return np.ones(len(self.roads.targets), bool)
        return self.components[self.roads.sources] == self.components[self.roads.targets]

    def traps_for(self, place: int) -> Any:
        """Of the nodes that a place leads to, a mask of those with no way back; False for none."""
        return self.has_one_way_edges and self.components != self.components[place]

    def has_only_traps(self, place: int) -> bool:
        """Whether there is no way back from any step out of a place."""
        return not self.inner_edges[self.roads.first[place] : self.roads.first[place + 1]].any()

    def leads(self, place: int, goal: int) -> bool:
        from scipy.sparse.csgraph import breadth_first_order

        if self.components[place] == self.components[goal]:
            return True
        return goal in breadth_first_order(self.graph, place, return_predecessors=False)
