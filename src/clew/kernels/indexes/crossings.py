"""The table of best ways across a hierarchy's core."""

from typing import Any

import numpy as np

from clew import kernels
from clew.errors import Spent
from clew.kernels.layout import Array, Edges


def crossings(first: Array, links: Array, core: int, budget: Any) -> tuple[Array, Array]:
    """The core's nodes are the last, and its links lead only to each other."""
    lowest = len(first) - 1 - core
    own = links[first[lowest] :]
    edges = Edges(first[lowest:] - first[lowest], own["node"] - lowest, own["cost"].copy())
    typical = float(np.median(edges.costs)) if len(own) else 1
    finder = kernels.compiled.Sweep(kernels.compiled.Graph(None, edges, False), typical)
    across, before = np.empty((core, core)), np.empty((core, core), np.uint16)
    for node in range(core):
        status, across[node], before[node] = finder.flood([node], budget)
        if status == "stopped":
            raise Spent
        budget.tell("Joining the core", node + 1, core)
    return across, before
