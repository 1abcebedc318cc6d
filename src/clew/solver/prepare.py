"""`prepare`: an index that makes later searches of one space faster."""

import math
from typing import TypeVar

import numpy as np

from clew import kernels, limits
from clew.errors import InputError, LimitError, Spent
from clew.kernels.layout import Array, Guide
from clew.search.budget import Budget
from clew.solver.choice import can_jump, fastest_kernel
from clew.solver.options import Options, Signal
from clew.spaces.grid import Grid
from clew.spaces.network import Network

Prepared = TypeVar("Prepared", Grid, Network)
LANDMARKS = 8
MOST_LINKS = 16  # landmarks guide the search among the nodes that have more


def prepare(
    space: Prepared, *, timeout: float | None = None, stop: Signal | None = None
) -> Prepared:
    """Index a grid or a network for later calls of `solve`, and give it back.

    An edit drops the index. Without the compiled engine there is none to build. If `timeout` or
    `stop` ends it, it raises `LimitError`, and the space is as it was.
    """
    if not isinstance(space, Grid | Network):
        raise InputError("Only a Grid or a Network can be prepared.")
    size = math.prod(space.shape) if isinstance(space, Grid) else len(space.nodes)
    if size > limits.PREPARED_STATES:
        raise LimitError(
            f"prepare takes up to {limits.PREPARED_STATES:,} cells or nodes, not {size:,}. "
            "solve works without it."
        )
    Options.of({"timeout": timeout, "stop": stop})
    budget = Budget(None, timeout, stop.is_set if stop else None)
    derived = space.derived  # an edit in another thread replaces it, and so drops this index
    if kernels.AVAILABLE and "index" not in derived:
        derived["index"] = index_for(space, budget)
        derived.pop("one to one", None)
    return space


def index_for(space: Grid | Network, budget: Budget) -> "kernels.compiled.Finder | Guide":
    if isinstance(space, Grid):
        if can_jump(space) and space.rules.is_eight:
            return kernels.compiled.Subgoals(space.graph, space.terrain.cheapest, budget)
        return landmarks(space, budget)
    shortcuts = kernels.compiled.contract(space.edges, not space.directed, MOST_LINKS, budget)
    return kernels.compiled.Hierarchy(space.graph, shortcuts, landmarks(space, budget))


def landmarks(space: Grid | Network, budget: Budget) -> Guide:
    """The costs from and to a few far-flung nodes, each as far as can be from those before."""

    def costs_from(ground: Grid | Network, nodes: list[int]) -> Array:
        status, costs, _ = fastest_kernel(ground, len(nodes), 0).flood(nodes, budget)
        if status == "stopped":
            raise Spent
        return costs

    # The landmarks go in the region that most of a spread of open nodes reach.
    if isinstance(space, Grid):
        nodes = np.flatnonzero(np.pad(space.terrain.floor(), space.terrain.pad))
    else:
        nodes = np.arange(len(space.nodes))
    if not len(nodes):
        return Guide()
    tries = (costs_from(space, [node]) for node in nodes[:: len(nodes) // 5 + 1].tolist())
    nearest = max(tries, key=lambda costs: int(np.isfinite(costs).sum()))
    table = np.empty((space.graph.size, 2 * LANDMARKS))
    slack = 0.0
    for column in range(LANDMARKS):
        landmark = int(np.argmax(np.where(nearest < math.inf, nearest, -1)))
        away, back = costs_from(space, [landmark]), costs_from(space.turned(), [landmark])
        nearest = np.minimum(nearest, away) if column else away
        for place, costs in ((column, away), (LANDMARKS + column, -back)):
            known = np.isfinite(costs)
            table[:, place] = np.where(known, costs, math.nan)
            furthest = float(np.abs(costs[known]).max())
            if furthest > 2**53 or (costs[known] % 1).any():
                slack = max(slack, 4e-12 * furthest)
    return Guide(landmarks=table, slack=slack)
