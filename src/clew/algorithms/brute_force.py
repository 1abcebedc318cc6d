"""Brute force: every path that repeats no state."""

from collections.abc import Iterator

from clew import limits
from clew.search.algorithm import GOES_ON, Algorithm, Frontier, Outcome, Search
from clew.search.events import BACK, EXPAND, GOAL
from clew.search.rounding import cheaper
from clew.search.states import NOWHERE, Cost, State, Step


def brute_force(search: Search) -> Outcome:
    """Try them all, with no pruning, and keep the first cheapest. Stopped, it gives its best."""
    budget, report = search.budget, search.report
    path: dict[State, Cost] = {NOWHERE: 0}  # a stack of states, each with the cost so far
    untried: list[Iterator[Step]] = [((start, 0) for start in search.starts)]
    best_path: list[State] = []
    best_cost: Cost | None = None
    calls = 0

    while path:
        here, cost = next(reversed(path.items()))
        state, step = next((each for each in untried[-1] if each[0] not in path), (NOWHERE, 0))
        if state is NOWHERE:
            path.popitem()
            untried.pop()
            if report and path:
                report(BACK, here, next(reversed(path)), cost)
            continue
        calls += 1
        path[state] = cost = cost + step
        if report:
            report(EXPAND, state, here, cost)
        if calls >= budget.due and budget.spent(calls, len(path)):
            return Outcome("stopped", calls, best_path, best_cost)
        if search.is_goal(state):
            if report:
                report(GOAL, state, here, cost)
            if best_cost is None or cheaper(cost, best_cost):
                best_path, best_cost = list(path)[1:], cost
            untried.append(iter([]))  # a path ends at the goal
        else:
            untried.append(iter(search.steps(state)))
    return Outcome("found" if best_path else "no_path", calls, best_path, best_cost)


ALGORITHM = Algorithm(
    "brute-force",
    "Brute force",
    brute_force,
    Frontier("stack"),
    {
        "to try a state:": None,
        "  add it to the path": EXPAND,
        "  if it is the goal: keep the best path": GOAL,
        "  else try each neighbour off the path": None,
        "  take it off the path": BACK,
    },
    {EXPAND: "{it} is not on the path yet, so it is tried, at cost {cost}.", GOAL: GOES_ON},
    exact_given=(),
    limit=limits.ENTRIES,
    reenters="tries",
    forgets=True,
)
