"""Dijkstra's algorithm, A* and greedy search: one loop, with three priorities."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeAlias

from clew.search.budget import Budget
from clew.search.events import DISCOVER, EXPAND, GOAL, IMPROVE, Report
from clew.search.problem import NOWHERE, Cost, Outcome, Problem, State, Tree, path_to
from clew.search.ties import cheaper, snap

# From the cost so far and the estimate of the rest, to a place in the queue. Lowest goes first.
Priority: TypeAlias = Callable[[Cost, Cost], Any]


def cheapest_first(cost: Cost, estimate: Cost) -> Cost:
    return snap(cost)


def best_total_first(cost: Cost, estimate: Cost) -> tuple[Cost, Cost]:
    return snap(cost + estimate), -snap(cost)  # of equal totals, the one further along


def closest_first(cost: Cost, estimate: Cost) -> Cost:
    return snap(estimate)


def best_first(
    problem: Problem,
    budget: Budget,
    report: Report | None,
    priority: Priority,
    tree: Tree,
    *,
    improve: bool = True,
) -> Outcome:
    steps, is_goal, estimate = problem.steps, problem.is_goal, problem.estimate
    came_from, cost_so_far = tree.came_from, tree.cost_so_far
    frontier: list[tuple[Any, int, Cost, State]] = []
    order = count()  # settles ties, so that states are never compared
    expanded = 0
    for start in problem.starts:
        came_from[start], cost_so_far[start] = NOWHERE, 0
        heappush(frontier, (priority(0, estimate(start) if estimate else 0), next(order), 0, start))
        if report:
            report(DISCOVER, start, NOWHERE, 0)

    while frontier:
        _, _, cost, state = heappop(frontier)
        if cost > cost_so_far[state]:
            continue  # a cheaper way to it turned up after this entry was made
        if expanded >= budget.due and budget.spent(expanded, len(came_from)):
            return Outcome("stopped", expanded)
        expanded += 1
        if report:
            report(EXPAND, state, came_from[state], cost)
        if is_goal(state):
            if report:
                report(GOAL, state, came_from[state], cost)
            return Outcome("found", expanded, path_to(state, came_from), cost)
        for neighbor, step in steps(state):
            new, old = cost + step, cost_so_far.get(neighbor)
            if old is None or (new < old and improve and cheaper(new, old)):
                came_from[neighbor], cost_so_far[neighbor] = state, new
                rank = priority(new, estimate(neighbor) if estimate else 0)
                heappush(frontier, (rank, next(order), new, neighbor))
                if report:
                    report(DISCOVER if old is None else IMPROVE, neighbor, state, new)
    return Outcome("no_path", expanded)


def dijkstra(problem: Problem, budget: Budget, report: Report | None = None) -> Outcome:
    """Take the cheapest state first. The path is cheapest, given no negative cost."""
    return best_first(problem, budget, report, cheapest_first, Tree())


def astar(problem: Problem, budget: Budget, report: Report | None = None) -> Outcome:
    """Add an estimate of the rest. The path is cheapest if the estimate is never too high."""
    # A bold estimate can reach the goal before a saving made further back has been passed on,
    # so the cost in the queue may be more than the path's.
    return best_first(problem, budget, report, best_total_first, Tree())._replace(cost=None)


def greedy(problem: Problem, budget: Budget, report: Report | None = None) -> Outcome:
    """Follow the estimate alone, and keep the first way found to each state."""
    # Of two steps between the same states, the first may not be the cheaper.
    outcome = best_first(problem, budget, report, closest_first, Tree(), improve=False)
    return outcome._replace(cost=None)
