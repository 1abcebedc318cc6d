"""Depth-first search with labels: the true distance to every state, the slow way."""

from collections.abc import Iterator

from clew import limits
from clew.errors import LimitError
from clew.search.algorithm import GOES_ON, Algorithm, Frontier, Outcome, Search
from clew.search.events import BACK, EXPAND, GOAL, IMPROVE
from clew.search.rounding import cheaper
from clew.search.states import NOWHERE, Cost, State, Step, path_to


def relabel(search: Search) -> Outcome:
    """Write the distance into each state, and enter it again whenever a shorter way turns up."""
    labels, came_from = search.cost_so_far, search.came_from
    budget, report = search.budget, search.report
    stack: list[tuple[State, Cost, Iterator[Step]]]
    stack = [(NOWHERE, 0, ((start, 0) for start in search.starts))]
    best, entries = NOWHERE, 0

    while stack:
        here, cost, untried = stack[-1]
        state, step = next(untried, (NOWHERE, 0))
        if state is NOWHERE:
            stack.pop()
            if report and stack:
                report(BACK, here, stack[-1][0], cost)
        elif state not in labels or cheaper(cost + step, labels[state]):
            if entries >= budget.due and budget.spent(entries, len(labels)):
                break
            entries += 1
            if report:
                if state in labels:
                    report(IMPROVE, state, here, cost + step)
                report(EXPAND, state, here, cost + step)
            labels[state], came_from[state] = cost + step, here
            if search.is_goal(state):
                if report:
                    report(GOAL, state, here, cost + step)
                if best is NOWHERE or cheaper(labels[state], labels[best]):
                    best = state
            stack.append((state, cost + step, iter(search.steps(state))))
    path = path_to(best, came_from)
    return Outcome("stopped" if stack else "found" if path else "no_path", entries, path)


def flood(search: Search) -> Outcome:
    if (outcome := relabel(search)).status == "stopped":
        raise LimitError(
            f"{ALGORITHM.label} stopped after {outcome.expanded:,} entries, before its labels were "
            "true. Raise the limit, or use Dijkstra."
        )
    return outcome


ALGORITHM = Algorithm(
    "relabel",
    "DFS with labels",
    relabel,
    Frontier("stack"),
    {
        "to enter a state:": None,
        "  write the distance into it": EXPAND,
        "  if it is the goal: note it, and go on": GOAL,
        "  enter each neighbour with no label,": None,
        "    or with a larger one than this way": IMPROVE,
        "  back out": BACK,
    },
    {EXPAND: "{it} is entered and labelled {cost}, the best way to it so far.", GOAL: GOES_ON},
    exact_given=(),
    flood=flood,
    limit=limits.ENTRIES,
    reenters="entries",
)
