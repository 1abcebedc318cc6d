"""Iterative-deepening A*: depth first, within a bound that rises each round (Korf, 1985)."""

from collections.abc import Iterator
from math import inf

from clew.search.algorithm import Algorithm, Frontier, Outcome, Search
from clew.search.events import BACK, EXPAND, GOAL
from clew.search.rounding import cheaper
from clew.search.states import NOWHERE, Cost, State, Step
from clew.search.traits import Trait


def ida(search: Search) -> Outcome:
    """On a function it holds only the path, so its memory is flat.

    A finite space is in memory already. There it also keeps each state's least cost, and enters
    none twice at that cost in one round, without which an open map would take for ever.
    """
    estimate, budget, report = search.estimate or (lambda state: 0), search.budget, search.report
    remembers, least = Trait.FINITE in search.space.traits, dict[State, tuple[Cost, int]]()
    bound, rounds, entries = min(map(estimate, search.starts)), 0, 0

    while bound < inf:
        path: dict[State, Cost] = {NOWHERE: 0}  # a stack of states, each with the cost so far
        untried: list[Iterator[Step]] = [((start, 0) for start in search.starts)]
        next_bound, rounds = inf, rounds + 1
        while path:
            here, cost_here = next(reversed(path.items()))
            for state, step in untried[-1]:
                cost = cost_here + step
                if state in path:
                    continue
                if remembers and state in least:
                    known, when = least[state]
                    if cheaper(known, cost) or (when == rounds and not cheaper(cost, known)):
                        continue
                if cheaper(bound, total := cost + estimate(state)):
                    next_bound = min(next_bound, total)
                    continue
                if entries >= budget.due and budget.spent(entries, len(path)):
                    return Outcome("stopped", entries)
                entries, path[state] = entries + 1, cost
                if remembers:
                    least[state] = cost, rounds
                if report:
                    cue = "enter" if here is not NOWHERE else "raise" if rounds > 1 else "round"
                    report(EXPAND, state, here, cost, cue=cue, bound=bound)
                if search.is_goal(state):
                    if report:
                        report(GOAL, state, here, cost)
                    return Outcome("found", entries, list(path)[1:])
                untried.append(iter(search.steps(state)))
                break
            else:
                path.popitem()
                untried.pop()
                if report and path:
                    report(BACK, here, next(reversed(path)), cost_here, bound=bound)
        bound = next_bound
    return Outcome("no_path", entries)


ALGORITHM = Algorithm(
    "ida",
    "IDA*",
    ida,
    Frontier("stack", shows="{cost} + {estimate} = {total}"),
    {
        "enter the start; its estimate is the bound": "round",
        "repeat:": None,
        "  enter a neighbour within the bound": EXPAND,
        "  if it is the goal: stop": GOAL,
        "  if none is left: back out": BACK,
        "  if out of the start: raise the bound": "raise",
    },
    {
        "round": "A round begins at {it}. No total of cost and estimate may pass {bound}.",
        "raise": "The bound rises to {bound}, the least total past it, and {it} is entered again.",
        EXPAND: "{it} is entered: its total, {cost} + {estimate} = {total}, is within {bound}.",
        BACK: "Nothing new from {it} is within {bound}, so the search backs out.",
    },
    takes=("heuristic", "weight"),
    exact_given=(Trait.LOWER_BOUND,),
    reenters="entries",
    forgets=True,
)
