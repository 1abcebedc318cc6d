"""A caller's own function as an algorithm. Its calls to `neighbors` are all that is seen of it."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import inf
from time import process_time
from typing import Any, NamedTuple

from clew import limits
from clew.errors import InputError
from clew.search.algorithm import START, Algorithm, Flaw, Frontier, Outcome, Search
from clew.search.blame import current_line, failure, file_of
from clew.search.events import DISCOVER, EXPAND, GOAL, IMPROVE
from clew.search.rounding import cheaper
from clew.search.states import NOWHERE, Cost, State
from clew.search.traits import Trait
from clew.search.watchdog import Watchdog
from clew.wording import tidy

RETURNS, UNOFFERED = "returns", "unoffered"  # cues
MOST_SHOWN = 200  # lines of its source
SENTENCES = {
    EXPAND: "Your search takes {it}, and asks for its neighbours.",
    DISCOVER: "{it} is offered for the first time, from {parent} at cost {cost}.",
    IMPROVE: "{it} is offered more cheaply, from {parent} at cost {cost}.",
    UNOFFERED: "Your search turns to {it}, which nothing has led to.",
    RETURNS: "Your search takes {it}.",
    GOAL: "Your search gives a path that ends at {it}.",
    START: "The search begins at {it}.",
}


class Patience(NamedTuple):
    """When a search counts as endless. The first two grow with the states that it has taken."""

    repeats: float = 2000  # with no new state; few, since copies of a path soon fill the memory
    lines: float = inf  # run without asking for neighbours
    seconds: float = 2  # likewise


def algorithm_of(
    function: Callable[..., Any], catching: bool = False, patience: Patience | None = None
) -> Algorithm:
    """If it is `catching`, an exception in the function ends the search as "invalid"."""
    name = getattr(getattr(function, "func", function), "__name__", "search").strip("<>")
    guided = takes_estimate(function, name)
    return Algorithm(
        name,
        f"{name}()",
        partial(run_own, function, guided, catching, patience or Patience()),
        Frontier("unknown"),
        source_of(function),
        SENTENCES,
        needs=(Trait.BARE, Trait.KNOWN_GOALS, Trait.ONE_START, Trait.ONE_GOAL),
        takes=("heuristic", "weight") if guided else (),
        trusted=False,
    )


def takes_estimate(function: Callable[..., Any], name: str) -> bool:
    """A fourth parameter with a default, such as `visited=None`, may be the function's own."""
    try:
        signature = inspect.signature(function)
        fourth = [*signature.parameters.values()][3:4]
        guided = any(
            each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            and (each.default is each.empty or each.name in ("estimate", "heuristic", "h"))
            for each in fourth
        )
        signature.bind(*range(3 + guided))
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must take (start, goal, neighbors), and may take a fourth, estimate."
        ) from None
    return guided


def source_of(function: Callable[..., Any]) -> dict[str, str | None]:
    try:
        lines, first = inspect.getsourcelines(function)
    except (OSError, TypeError):
        return {}
    numbered = enumerate(lines[:MOST_SHOWN], first)
    return {f"{number:>2} {line.rstrip()}": f"line {number}" for number, line in numbered}


def run_own(
    function: Callable[..., Any], guided: bool, catching: bool, patience: Patience, search: Search
) -> Outcome:
    """The path is whatever the function gave."""
    watched = Watched(search, file_of(function), patience)
    given = [*search.starts, *search.goals, watched.lent(watched.neighbors)]
    given += [watched.lent(watched.estimate)] * guided

    def call() -> Any:
        path = function(*given)
        return [*islice(path, limits.STATES)] if isinstance(path, Iterator) else path

    try:
        path = watched.watchdog.run(call)
    except (Exception, SystemExit) as error:
        if not catching:
            raise
        flaw = Flaw(type(error).__name__, failure(error, watched.file))
        return Outcome("invalid", watched.expanded, flaw=flaw)
    if watched.watchdog.halted:
        return Outcome("stopped", watched.expanded, flaw=watched.watchdog.flaw)
    watched.arrive(path)
    return Outcome("found", watched.expanded, path)


class Watched:
    """What one run is given. The costs that it reports are the least on offer so far."""

    def __init__(self, search: Search, file: str, patience: Patience) -> None:
        self.search, self.file, self.patience = search, file, patience
        self.watchdog = Watchdog(self.look, self.unwatched)
        self.exits: dict[State, dict[State, Cost]] = {}  # of the states taken
        self.last, self.expanded, self.repeats = NOWHERE, 0, 0
        self.idle_since = 0, process_time()
        self.offer(search.starts[0], NOWHERE, 0)

    def lent(self, work: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """A plain function with a plain name, for Python's own errors to speak of."""

        def function(state: Any) -> Any:
            return self.unwatched(work, state)

        function.__name__ = function.__qualname__ = work.__name__
        return function

    def unwatched(self, work: Callable[[Any], Any], state: Any) -> Any:
        self.watchdog.resting = True
        try:
            make_sure_of_room(40)
            return work(self.search.space.state(state, "state"))
        finally:
            self.watchdog.resting = False

    def estimate(self, state: State) -> Cost:
        return tidy(self.search.estimate(state)) if self.search.estimate else 0

    def neighbors(self, state: State) -> dict[State, Cost]:
        search, budget = self.search, self.search.budget
        self.repeats = self.repeats + 1 if state in self.exits else 0
        self.idle_since = self.watchdog.lines, process_time()
        allowed = budget.limit if budget.limit < inf else 2 * len(self.exits)
        if self.repeats > self.patience.repeats + allowed:
            self.give_up("repeats", f"came back to old states {self.repeats:,} times running")
        if state == self.last:  # as `neighbors(state)[other]` does, inside a loop over them
            return dict(self.exits[state])
        if self.expanded >= budget.due and budget.spent(self.expanded, len(search.came_from)):
            self.watchdog.halt()
        if state not in search.came_from:
            self.offer(state, NOWHERE, 0, cue=UNOFFERED)
        self.last, self.expanded = state, self.expanded + 1
        if search.report:
            self.tell(EXPAND, state, cue=f"line {current_line(self.file)}")
        if state not in self.exits:
            exits: dict[State, Cost] = {}
            for neighbor, step in search.steps(state):
                exits[neighbor] = min(tidy(step), exits.get(neighbor, inf))
            self.exits[state] = exits
        for neighbor, step in self.exits[state].items():
            self.offer(neighbor, state, search.cost_so_far[state] + step)
        return dict(self.exits[state])

    def offer(self, state: State, parent: State, cost: Cost, **details: Any) -> None:
        old = self.search.cost_so_far.get(state)
        if old is None or cheaper(cost, old):
            self.search.came_from[state], self.search.cost_so_far[state] = parent, cost
            self.tell(DISCOVER if old is None else IMPROVE, state, **details)

    def tell(self, kind: Any, state: State, **details: Any) -> None:
        if report := (search := self.search).report:
            report(kind, state, search.came_from[state], search.cost_so_far[state], **details)

    def arrive(self, path: Any) -> None:
        """Other searches count the goal as taken, so this one does too."""
        [goal] = self.search.goals
        last = path[-1] if isinstance(path, list | tuple | deque) and path else NOWHERE
        if type(last) is type(goal) and last == goal and goal in self.search.came_from:
            if goal not in self.exits:
                self.expanded += 1
                self.tell(EXPAND, goal, cue=RETURNS)
            self.tell(GOAL, goal)

    def look(self, lines: int) -> None:
        budget, (since_line, since_time) = self.search.budget, self.idle_since
        if budget.is_up():
            self.watchdog.halt()
        slow = budget.deadline == inf and process_time() - since_time > self.patience.seconds
        if slow or lines - since_line > self.patience.lines * (1 + len(self.exits) / 10):
            self.give_up("idle", "ran on and on without asking for neighbours")

    def give_up(self, kind: str, what: str) -> None:
        where = f" at line {line}" if (line := current_line(self.file)) else ""
        self.watchdog.halt(Flaw(kind, f"Your search {what}, so it was stopped{where}."))


def make_sure_of_room(calls: int) -> None:
    """A recursive search must meet Python's limit here, and not halfway through an event."""
    if calls:
        make_sure_of_room(calls - 1)
