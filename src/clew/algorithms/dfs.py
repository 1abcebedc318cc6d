"""Depth-first search with a stack: any path."""

from clew.search.algorithm import Algorithm, Frontier, Outcome, Search
from clew.search.events import BACK, EXPAND, GOAL
from clew.search.states import NOWHERE, State


def dfs(search: Search) -> Outcome:
    """Step to the first unmarked neighbour; at a dead end, drop one state from the stack."""
    budget, report = search.budget, search.report
    stack = [NOWHERE]
    untried = [iter(search.starts)]  # for each state on the stack, the neighbours still to try
    marked: set[State] = set()

    while stack:
        state = next((each for each in untried[-1] if each not in marked), NOWHERE)
        if state is NOWHERE:
            dead_end = stack.pop()
            untried.pop()
            if report and stack:
                report(BACK, dead_end, stack[-1])
            continue
        if len(marked) >= budget.due and budget.spent(len(marked), len(marked)):
            return Outcome("stopped", len(marked))
        marked.add(state)
        if report:
            report(EXPAND, state, stack[-1])
        if search.is_goal(state):
            if report:
                report(GOAL, state, stack[-1])
            return Outcome("found", len(marked), [*stack[1:], state])
        stack.append(state)
        untried.append(iter(search.neighbors(state)))
    return Outcome("no_path", len(marked))


ALGORITHM = Algorithm(
    "dfs",
    "DFS",
    dfs,
    Frontier("stack"),
    {
        "while there is a stack:": None,
        "  if an unmarked neighbour is left:": None,
        "    step to it, and mark it": EXPAND,
        "    if it is the goal: stop": GOAL,
        "  else: drop the top of the stack": BACK,
    },
    {EXPAND: "{it} is the first unmarked neighbour, so it goes on the stack."},
    by_hand="Step to the first neighbour that has not been visited. At a dead end, go back "
    "one cell.",
)
