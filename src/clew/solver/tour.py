"""The best order in which to visit every goal (Held and Karp, 1962)."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from clew import limits
from clew.errors import LimitError, Spent
from clew.kernels.layout import Array
from clew.search.budget import Budget
from clew.search.problem import State
from clew.solver.engines import may_compile, run
from clew.solver.labels import flood
from clew.solver.query import Query, Question
from clew.solver.result import Method, Result
from clew.spaces.grid import Grid
from clew.spaces.layers import place_of
from clew.spaces.space import Finite


def tour(question: Question, budget: Budget) -> Result:
    query = replace(question, options=replace(question.options, all_goals=False)).query()
    # With headings or stops, there are several ways to be at one goal.
    arrivals = [state for goal in question.goals for state in query.space.states_at(goal)]
    bits = np.array([1 << question.goals.index(place_of(state)) for state in arrivals])
    if len(arrivals) << len(question.goals) > limits.TOUR_ENTRIES:
        raise LimitError("That is too many goals for so many stops and headings. Leave some out.")
    compiled = may_compile(query) and isinstance(query.space, Finite)
    method, before = Method("held-karp", "compiled" if compiled else "python", True), budget.taken
    try:
        sources = [query.starts, *([state] for state in arrivals)]
        costs = np.array(
            [costs_to(replace(query, starts=each), arrivals, budget, before) for each in sources]
        )
        may_end = np.array([*map(query.space.may_end, arrivals)])
        order = best_order(costs[0], costs[1:], bits, may_end, budget)
        path: list[State] = []
        total = 0
        for starts, goals in pairwise([query.starts, *([arrivals[each]] for each in order)]):
            leg, cost = one_leg(replace(query, starts=starts, goals=goals), budget)
            path += map(place_of, leg[bool(path) :])
            total += cost  # type: ignore[assignment]
    except Spent:
        return question.result(("stopped", budget.taken - before, [], None), method)
    if not path:
        return question.result(("no_path", budget.taken - before, [], None), method)
    return question.result(("found", budget.taken - before, path, total), method)


def one_leg(query: Query, budget: Budget) -> tuple[Sequence[State], float]:
    (status, expanded, route, cost), _ = run(query, budget)
    budget.take(expanded)
    if status == "stopped":
        raise Spent
    path = Grid.path_of(route) if isinstance(route, np.ndarray) else route
    return path, math.inf if cost is None else cost


def costs_to(query: Query, arrivals: list[State], budget: Budget, before: int) -> list[float]:
    """A search for each arrival, until those have cost as much as flooding the space would."""
    costs: list[float] = []
    size = query.ground.size if isinstance(query.ground, Finite) else math.inf
    while budget.taken - before < size:
        costs.append(float(one_leg(replace(query, goals=[arrivals[len(costs)]]), budget)[1]))
        if len(costs) == len(arrivals):
            return costs
    labels = flood(replace(query, goals=()), budget)
    budget.take(labels.count())
    if labels.status == "stopped":
        raise Spent
    return [float(labels.cost(each)) for each in arrivals]


def best_order(
    first: Array, between: Array, bits: Array, may_end: Array, budget: Budget
) -> list[int]:
    """The arrivals to make, in order; none if the goals cannot all be visited."""
    full = int(np.bitwise_or.reduce(bits))
    # best[visited, arrival] is the least cost of visiting a set of goals, and ending so.
    best = np.full((full + 1, len(bits)), math.inf)
    best[bits, np.arange(len(bits))] = first
    sizes = np.bitwise_count(np.arange(full + 1))
    for size in range(1, full.bit_count()):
        sets = np.flatnonzero(sizes == size)
        for arrival, bit in enumerate(bits):
            budget.check()
            without = sets[sets & bit == 0]
            best[without | bit, arrival] = (best[without] + between[:, arrival]).min(axis=1)
    # Stops that are still owed after the last goal mean coming back to a goal.
    closing = best[full, :, None] + np.where(may_end, between, math.inf)
    if closing.min() == math.inf:
        return []
    last, end = divmod(int(closing.argmin()), len(bits))
    order, visited = [end, last], full ^ bits[last]
    while visited:
        order.append(int(np.argmin(best[visited] + between[:, order[-1]])))
        visited ^= bits[order[-1]]
    return order[::-1]
