"""Dijkstra's algorithm from both ends at once, until the two searches meet."""

from heapq import heappop, heappush
from itertools import count
from math import inf

from clew.search.algorithm import START, Algorithm, Outcome, Search
from clew.search.best_first import BY_COST
from clew.search.events import DISCOVER, EXPAND, GOAL, IMPROVE, Kind
from clew.search.rounding import cheaper, snap
from clew.search.states import NOWHERE, Cost, Layered, State, path_to
from clew.search.traits import Trait

SIDES = "start side", "goal side"


def bidirectional(search: Search) -> Outcome:
    """Each list holds the forward search's part, and then the backward one's."""
    steps = search.steps, search.space.turned().steps
    frontier: list[list[tuple[Cost, int, Cost, State]]] = [[], []]
    came_from: list[dict[State, State]] = [{}, {}]
    cost_so_far: list[dict[State, Cost]] = [{}, {}]
    budget, order, expanded = search.budget, count(), 0
    sides = SIDES[::-1] if search.options.backward else SIDES
    best, meeting = inf, NOWHERE

    def report(kind: Kind, side: int, state: State, **details: object) -> None:
        if search.report:
            parent = came_from[side][state]
            parent = parent if parent is NOWHERE else Layered(parent, sides[side])
            state, cost = Layered(state, sides[side]), cost_so_far[side][state]
            search.report(kind, state, parent, cost, **details)

    def offer(side: int, state: State, parent: State, cost: Cost) -> None:
        nonlocal best, meeting
        if (old := cost_so_far[side].get(state)) is None or cheaper(cost, old):
            came_from[side][state], cost_so_far[side][state] = parent, cost
            heappush(frontier[side], (snap(cost), next(order), cost, state))
            rest, details = cost_so_far[1 - side].get(state), {}
            if rest is not None and (meeting is NOWHERE or cheaper(cost + rest, best)):
                best, meeting = cost + rest, state
                details = {"cue": "meet", "best": best}
            report(DISCOVER if old is None else IMPROVE, side, state, **details)

    for side, ends in enumerate((search.starts, search.goals)):
        for state in ends:
            offer(side, state, NOWHERE, 0)
    while all(frontier):
        # A way that has not been seen costs at least as much as the two cheapest that wait.
        if meeting is not NOWHERE and not cheaper(frontier[0][0][2] + frontier[1][0][2], best):
            break
        side = int(frontier[1][0][:2] < frontier[0][0][:2])
        _, _, cost, state = heappop(frontier[side])
        if cost > cost_so_far[side][state]:
            continue  # a cheaper way to it turned up after this entry was made
        if expanded >= budget.due and budget.spent(expanded, sum(map(len, came_from))):
            return Outcome("stopped", expanded)
        expanded += 1
        report(EXPAND, side, state)
        for neighbor, step in steps[side](state):
            offer(side, neighbor, state, cost + step)
    if meeting is NOWHERE:
        return Outcome("no_path", expanded)
    report(GOAL, 0, meeting, best=best)
    there, back = (path_to(meeting, each) for each in came_from)
    return Outcome("found", expanded, there + back[-2::-1])


ALGORITHM = Algorithm(
    "bidirectional",
    "Bidirectional",
    bidirectional,
    BY_COST,
    {
        "put the start and the goal on the frontier": START,
        "while a cheaper meeting may remain:": None,
        "  take the least cost, from either end": EXPAND,
        "  for each neighbour:": None,
        "    if it is new from this end: add it": DISCOVER,
        "    if now cheaper: update it": IMPROVE,
        "    if both ends reach it: keep the best": "meet",
        "join the two halves": GOAL,
    },
    {
        START: "A search begins at {it}.",
        EXPAND: "{it} is taken next: at {cost}, nothing waiting at either end is cheaper.",
        "meet": "{it} has been reached from the other end too, which makes a way of cost {best}.",
        GOAL: "No cheaper meeting can remain, so the two halves are joined, at cost {best}.",
    },
    needs=(Trait.BARE, Trait.REVERSIBLE, Trait.KNOWN_GOALS),
    exact_given=(),
)
