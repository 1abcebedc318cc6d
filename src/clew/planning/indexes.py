"""Builds the index that suits a space."""

import math

import numpy as np

from clew import kernels
from clew.errors import Spent
from clew.kernels.layout import Array, Index, Landmarks, aligned
from clew.planning.choice import JUMPS_8, fastest_kernel
from clew.search.budget import Budget
from clew.search.traits import Trait
from clew.spaces.space import Space

LANDMARKS = 8
FURTHEST = 2**30  # in a landmark's units, so that any difference fits in 32 bits


def index_for(space: Space, budget: Budget) -> Index:
    compiled, graph, shortcuts = kernels.compiled, space.graph, None
    if space.traits >= {*JUMPS_8, Trait.EQUAL_CELLS}:
        shortcuts = compiled.contract(compiled.Sight(graph).edges(budget), True, graph.size, budget)
    elif graph.lattice is None and (edges := graph.edges):
        shortcuts = compiled.contract(edges, graph.two_way, graph.size + len(edges.costs), budget)
    return Index(landmarks(space, budget), shortcuts)


def landmarks(space: Space, budget: Budget) -> Landmarks:
    """The costs from and to a few far-flung nodes, each as far as can be from those before."""

    def costs_from(ground: Space, nodes: list[int]) -> Array:
        status, costs, _ = fastest_kernel(ground, len(nodes), 0).flood(nodes, budget)
        if status == "stopped":
            raise Spent
        return costs

    # The landmarks go in the largest region that a spread of open nodes reach.
    graph = space.graph
    nodes = np.flatnonzero(graph.lattice.floor()) if graph.lattice else np.arange(space.size)
    nearest, most = np.zeros(0), 0
    for node in nodes[:: len(nodes) // 5 + 1].tolist():
        if 2 * most < len(nodes):
            costs = costs_from(space, [node])
            if (reached := int(np.isfinite(costs).sum())) > most:
                nearest, most = costs, reached
    alike = graph.two_way and (graph.lattice is None or Trait.EQUAL_CELLS in space.traits)
    table = np.zeros((2 * LANDMARKS, graph.size))
    for row in range(LANDMARKS if most else 0):
        landmark = int(np.argmax(np.where(nearest < math.inf, nearest, -1)))
        table[row] = away = costs_from(space, [landmark])
        table[LANDMARKS + row] = away if alike else costs_from(space.turned(), [landmark])
        budget.tell("Placing landmarks", row + 1, LANDMARKS)
        nearest = np.minimum(nearest, away) if row else away
    return in_units(table)


def in_units(costs: Array) -> Landmarks:
    """To cap a cost keeps the bounds true, so one that is infinite becomes the furthest."""
    furthest = float(costs.max(where=costs < math.inf, initial=1e-290))
    unit = 2.0 ** (math.frexp(furthest)[1] + 1) / FURTHEST
    exact = unit <= 1 and all((row == np.floor(row)).all() for row in costs)
    np.minimum(np.divide(costs, unit, out=costs), FURTHEST, out=costs)
    costs[LANDMARKS:] *= -1
    return Landmarks(aligned(costs.T), unit, 0 if exact else 2)
