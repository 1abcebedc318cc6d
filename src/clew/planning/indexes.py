"""Builds the index that suits a space."""

import math

import numpy as np

from clew import kernels
from clew.errors import Spent
from clew.kernels.layout import Array, Guide, Index
from clew.planning.choice import JUMPS_8, fastest_kernel, guide_of
from clew.search.budget import Budget
from clew.search.traits import Trait
from clew.spaces.space import Space

LANDMARKS = 8
MOST_LINKS = 16  # landmarks guide the search among the nodes that have more


def index_for(space: Space, budget: Budget) -> Index:
    compiled, graph = kernels.compiled, space.graph
    if space.traits >= {*JUMPS_8, Trait.EQUAL_CELLS}:
        return Index(None, compiled.Subgoals(graph, guide_of(space), None, budget).shortcuts)
    if graph.lattice is not None or graph.edges is None:
        return Index(landmarks(space, budget))
    shortcuts = compiled.contract(graph.edges, graph.two_way, MOST_LINKS, budget)
    return Index(landmarks(space, budget), shortcuts)


def landmarks(space: Space, budget: Budget) -> Guide:
    """The costs from and to a few far-flung nodes, each as far as can be from those before."""

    def costs_from(ground: Space, nodes: list[int]) -> Array:
        status, costs, _ = fastest_kernel(ground, len(nodes), 0).flood(nodes, budget)
        if status == "stopped":
            raise Spent
        return costs

    # The landmarks go in the region that most of a spread of open nodes reach.
    lattice = space.graph.lattice
    nodes = np.flatnonzero(lattice.floor()) if lattice else np.arange(space.size)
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
