"""Floods: the shortest-path tree from some sources to every state, from either engine."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from clew import kernels
from clew.caching import cached_property
from clew.errors import InputError, Spent
from clew.kernels.layout import Array
from clew.planning.engines import prepared, run
from clew.planning.kernel_table import Problem
from clew.planning.plan import FLOOD, SETTLE, plan_for
from clew.planning.request import Request
from clew.search.algorithm import Status
from clew.search.rounding import TOLERANCE
from clew.search.states import NOWHERE, Cost, State, place_of
from clew.search.traits import Trait
from clew.spaces.numbering import StatesOfNodes
from clew.spaces.protocols import Numbered, layers_of, numbered
from clew.spaces.space import Space

CHUNK = 65_536  # of nodes, whose states are made at one time


@dataclass
class PathTree:
    """The least cost of each state that was reached, and the state before it."""

    status: Status  # "stopped" where some states are missing
    costs: dict[State, Cost]
    came_from: dict[State, State]

    def cost(self, state: State) -> Cost:
        return self.costs.get(state, math.inf)

    def states(self) -> Iterator[State]:
        return iter(self.costs)

    @cached_property
    def count(self) -> int:
        return len(self.costs)

    def parent(self, state: State) -> State:
        return self.came_from[state]

    def at_nodes(self, space: Space, nodes: Array) -> Array:
        costs: Array = self.by_node(space)[nodes]
        return costs

    def by_node(self, space: Space) -> Array:
        costs = np.full(numbered(space).size, math.inf)
        costs[numbered(space).nodes_of([*self.costs])] = [*self.costs.values()]
        return costs

    def parents_by_node(self, space: Space) -> Array:
        """As int32, with -1 for a source and for a node that was not reached."""
        children = [state for state in self.costs if self.came_from[state] is not NOWHERE]
        nodes_of, parents = numbered(space).nodes_of, np.full(numbered(space).size, -1, np.int32)
        parents[nodes_of(children)] = nodes_of([self.came_from[state] for state in children])
        return parents


class ArrayTree(PathTree):
    """A kernel's, with an entry for every node."""

    def __init__(self, space: Numbered, status: Status, costs: Array, parents: Array) -> None:
        self.status, self.space, self.array, self.parents = status, space, costs, parents

    def cost(self, state: State) -> Cost:
        return float(self.array.item(self.space.node(state)))

    def states(self) -> Iterator[State]:
        for first in range(0, len(self.array), CHUNK):
            nodes = np.flatnonzero(self.array[first : first + CHUNK] < math.inf)
            yield from self.space.states_of(first + nodes)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.array < math.inf))

    def parent(self, state: State) -> State:
        node = self.parents.item(self.space.node(state))
        return NOWHERE if node < 0 else self.space.state_of(node)

    def by_node(self, space: Space) -> Array:
        return self.array

    def parents_by_node(self, space: Space) -> Array:
        return self.parents


class SparseTree(ArrayTree):
    """A kernel's, with entries only for the nodes that it reached, which are sorted."""

    def __init__(
        self, space: Numbered, status: Status, costs: Array, parents: Array, nodes: Array
    ) -> None:
        super().__init__(space, status, costs, parents)
        self.nodes = nodes

    def entry_of(self, state: State) -> int | None:
        node = self.space.node(state)
        entry = int(self.nodes.searchsorted(np.int32(node)))
        return entry if entry < len(self.nodes) and self.nodes.item(entry) == node else None

    def cost(self, state: State) -> Cost:
        entry = self.entry_of(state)
        return math.inf if entry is None else float(self.array.item(entry))

    def states(self) -> Iterator[State]:
        return iter(self.space.states_of(self.nodes))

    def parent(self, state: State) -> State:
        entry = self.entry_of(state)
        node = -1 if entry is None else self.parents.item(entry)
        return NOWHERE if node < 0 else self.space.state_of(node)

    def at_nodes(self, space: Space, nodes: Array) -> Array:
        entries = self.nodes.searchsorted(nodes).clip(max=len(self.nodes) - 1)
        return np.where(self.nodes[entries] == nodes, self.array[entries], math.inf)

    def by_node(self, space: Space) -> Array:
        costs = np.full(self.space.size, math.inf)
        costs[self.nodes] = self.array
        return costs

    def parents_by_node(self, space: Space) -> Array:
        parents = np.full(self.space.size, -1, np.int32)
        parents[self.nodes] = self.parents
        return parents


def flood(request: Request, is_whole: bool = False) -> PathTree:
    """Reach every state that the starts of a bare request lead to.

    Unless only a whole one is of use, a flood that may be stopped goes in order of cost.
    """
    budget = request.budget
    may_stop = min(budget.limit, budget.deadline) < math.inf or budget.stop is not None
    may_end_early = (may_stop and not is_whole) or request.options.bounded
    plan = plan_for(request, SETTLE if may_end_early or len(request.source_costs) else FLOOD)
    if plan.finder:
        seeded = seeded_flood(request) if len(request.source_costs) and not may_end_early else None
        tree: PathTree = seeded or compiled_flood(request, plan.finder)
    else:
        assert plan.algorithm.flood
        search = prepared(request, plan)
        outcome = run(plan.algorithm.flood, search, plan)
        tree = PathTree(outcome.status, search.cost_so_far, search.came_from)
    for need in plan.algorithm.exact_given or ():
        if need not in request.space.traits:  # a function's are known only now
            label = plan.algorithm.label
            raise InputError(f"For distances, {label} needs {need.value}. Use Dijkstra.")
    return tree


def with_room_for_rounding(request: Request) -> Request:
    """A sum from a source far below 0 is rounded by more than a `max_cost` near 0 allows for."""
    least = np.min(request.source_costs, initial=0) if request.options.bounded else 0
    if least == 0:
        return request
    budget = copy(request.budget)
    room = min(-float(least) * TOLERANCE, 0.5)  # which lets in no other whole number
    budget.max_cost = max(budget.max_cost, budget.max_cost + room)
    return replace(request, budget=budget)


def whole_flood(request: Request) -> PathTree:
    """As `flood`, for work that is of no use unless it is finished."""
    tree = flood(request, is_whole=True)
    if tree.status == "stopped":
        raise Spent
    return tree


def start_nodes(request: Request) -> Array:
    starts = request.starts
    if isinstance(starts, StatesOfNodes):
        return starts.nodes
    return np.array(numbered(request.space).nodes_of(starts), np.int32)


def seeded_flood(request: Request) -> ArrayTree | None:
    """From sources with costs of their own, if those and the steps suit waves of one width."""
    space, costs = numbered(request.space), np.asarray(request.source_costs, np.float64)
    problem = Problem(request.space, len(costs), 0)
    if not problem.has_like_steps:
        return None
    cheapest, dearest = problem.prices.cheapest_step, problem.prices.dearest_step
    least, most = costs.min(), costs.max()
    # Each wave takes memory, and a step must stand out from the rounding of any sum.
    if most - least > 4 * space.size * cheapest or max(most, -least) > 1e9 * cheapest:
        return None
    kernel = kernels.compiled.SeededDinitz(space.graph, cheapest, dearest)
    found = kernel.spread(start_nodes(request), costs, request.budget, request.avoided.nodes)
    return ArrayTree(space, "no_path", *found)


def compiled_flood(request: Request, finder: "kernels.compiled.Finder") -> ArrayTree:
    space = numbered(request.space)
    costs = np.array(request.source_costs, np.float64) if len(request.source_costs) else None
    query = start_nodes(request).tolist(), request.budget, request.avoided.nodes, costs
    if request.options.bounded:
        return SparseTree(space, *finder.settle(*query))
    return ArrayTree(space, *finder.flood(*query))


def by_place(tree: PathTree, searched: Space, ground: Space) -> PathTree:
    """A wrapper's tree as the caller's space sees it: each place at its best ending."""
    if Trait.LAYERED not in searched.traits:
        return tree
    may_end = layers_of(searched).may_end
    if Trait.NUMBERED in searched.traits:
        if Trait.LAYERED in ground.traits:  # the layers are the caller's own
            return tree
        costs = tree.by_node(searched)
        costs = costs[best_endings(searched, costs)]
        return ArrayTree(numbered(ground), tree.status, costs, np.zeros(0))
    dearest_first = sorted(filter(may_end, tree.states()), key=tree.cost, reverse=True)
    return PathTree(tree.status, {place_of(each): tree.cost(each) for each in dearest_first}, {})


def best_endings(searched: Any, costs: Array) -> Array:
    """For each node of the caller's space, the cheapest of a wrapper's in which a path may end."""
    nodes: Array = searched.best_endings(costs)
    return nodes


def flood_places(request: Request) -> PathTree:
    bare = request.lowered()
    return by_place(flood(bare), bare.space, request.space)


def whole_flood_places(request: Request) -> PathTree:
    bare = request.lowered()
    return by_place(whole_flood(bare), bare.space, request.space)
