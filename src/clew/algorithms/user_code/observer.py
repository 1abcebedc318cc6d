"""Turns what a search reads of a real space into the events of a trace."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from math import inf
from typing import Any

from clew.algorithms.user_code.attempt import CELL_READS, beside
from clew.algorithms.user_code.form import Form
from clew.algorithms.user_code.line_follower import LineFollower
from clew.algorithms.user_code.watcher import Patience, Watcher
from clew.caching import cached_property
from clew.search.algorithm import Claim, Search
from clew.search.events import DISCOVER, EXPAND, GOAL, IMPROVE, Kind
from clew.search.rounding import cheaper
from clew.search.source_lines import current_line, running_frames
from clew.search.states import NOWHERE, Cost, State
from clew.wording import tidy

RETURNS = "returns"  # the cue for a goal that the function gave without expanding it
UNOFFERED = "unoffered"  # the cue for a state that no state before it had led to
CALLS_FOR_AN_EVENT = 40  # the depth of stack that recording one may need
FRAMES_SEARCHED = 3  # for the cell whose neighbours are being read


class Observer(Watcher):
    """Serves one run its map and estimates, and reports the events that its reads imply.

    The function's own costs cannot be seen, so each state's cost is the least offered so far.
    """

    def __init__(
        self, function: Callable[..., Any], form: Form, search: Search, patience: Patience
    ) -> None:
        super().__init__(function, (search.starts[0], search.goals[0]), patience, search.budget)
        self.form = form
        self.search = search
        self.exits: dict[State, dict[State, Cost]] = {}  # of the states expanded
        self.last = NOWHERE  # the state that was expanded last
        self.looked_at: set[State] = set()  # the cells of a maze that were read since then
        self.expanded = 0
        self.follower = LineFollower(self.file)
        self.unreported: dict[State, Kind] = {}  # offers, until the code has dealt with them
        if search.report:
            self.watchdog.on_line = self.follower.hear
        self.offer(self.start, NOWHERE, 0)
        self.report_offers()

    def graph(self) -> Mapping[State, Mapping[State, Cost]]:
        return self.all_exits

    @cached_property
    def all_exits(self) -> dict[State, dict[State, Cost]]:
        exits = {}
        for state in self.whole_space.states():
            self.budget.check()
            exits[state] = self.exits_of(state)
        return exits

    @property
    def whole_space(self) -> Any:
        """The space, with any states that the query avoids."""
        space = self.search.space
        return getattr(space, "inner", space) if self.search.avoided else space

    def rows(self) -> list[list[Cost]]:
        costs = self.whole_space.board().grid.terrain.costs().tolist()
        for row, column in self.search.avoided:
            costs[row][column] = inf
        return [[tidy(cost) for cost in row] for row in costs]

    def neighbors(self, state: Any) -> dict[State, Cost]:
        return dict(self.exits[self.unwatched(self.take, state)])

    def estimate(self, state: Any) -> Cost:
        cost: Cost = self.unwatched(self.estimate_at, state)
        return cost

    def read_state(self, state: State) -> None:
        self.unwatched(self.take, state)

    def read_cell(self, cell: State) -> None:
        self.unwatched(self.look_at, cell)

    def unwatched(self, method: Callable[[Any], Any], value: Any) -> Any:
        self.watchdog.paused = True
        try:
            reserve_stack(CALLS_FOR_AN_EVENT)
            return method(value)
        finally:
            self.watchdog.paused = False

    def estimate_at(self, value: Any) -> Cost:
        space = self.search.space
        state = (space.place if self.form.is_maze else space.state)(value, "state")
        return tidy(self.search.estimate(state)) if self.search.estimate else 0

    def take(self, value: Any) -> State:
        state = self.search.space.state(value, "state")
        self.note_progress(state)
        if state != self.last:  # `neighbors(state)[other]` in a loop is all one expansion
            self.expand(state)
        return state

    def look_at(self, cell: State) -> None:
        """A maze is read beside the cell being expanded, which the code's variables hold."""
        self.note_progress(cell, 1 / CELL_READS)
        waiting = [
            near
            for near in beside(cell)
            if near in self.search.came_from and near not in self.exits
        ]
        if waiting:
            held = list(held_cells(self.file))
            is_same_turn = self.last in beside(cell) and self.last in held
            taken = [each for each in held if each in waiting and each != self.goal]
            if taken and not (is_same_turn and cell not in self.looked_at):
                self.expand(taken[0])
                self.looked_at.clear()
        self.looked_at.add(cell)

    def expand(self, state: State) -> None:
        search = self.search
        budget = search.budget
        self.report_offers()
        if self.expanded >= budget.due and budget.spent(self.expanded, len(search.came_from)):
            self.watchdog.halt()
        if state not in search.came_from:
            search.came_from[state] = NOWHERE
            search.cost_so_far[state] = 0
            self.report(DISCOVER, state, cue=UNOFFERED)
        self.last = state
        self.expanded += 1
        line = current_line(self.file) if search.report else 0
        self.report(EXPAND, state, cue=f"line {line}")
        if state not in self.exits:
            self.exits[state] = self.exits_of(state)
        for neighbor, step in self.exits[state].items():
            self.offer(neighbor, state, search.cost_so_far[state] + step)
        self.follower.begin_loop(line, list(self.unreported))

    def exits_of(self, state: State) -> dict[State, Cost]:
        exits: dict[State, Cost] = {}
        for neighbor, step in self.search.steps(state):
            exits[neighbor] = min(tidy(step), exits.get(neighbor, inf))
        return exits

    def offer(self, state: State, parent: State, cost: Cost) -> None:
        old = self.search.cost_so_far.get(state)
        if old is None or cheaper(cost, old):
            self.search.came_from[state] = parent
            self.search.cost_so_far[state] = cost
            self.unreported[state] = DISCOVER if old is None else IMPROVE

    def report_offers(self) -> None:
        offers, self.unreported = self.unreported, {}
        for state, kind in offers.items():
            line = self.follower.lines.get(state)
            self.report(kind, state, **({"cue": f"line {line}"} if line else {}))

    def report(self, kind: Kind, state: State, **details: Any) -> None:
        search = self.search
        if search.report:
            parent = search.came_from[state]
            search.report(kind, state, parent, search.cost_so_far[state], **details)

    def arrive(self, claim: Claim) -> None:
        """Report the goal if the answer reaches it, and count it as expanded, as others do."""
        goal = self.goal
        arrives = claim.number is not None
        if claim.path:
            last = claim.path[-1]
            arrives = type(last) is type(goal) and last == goal
        if arrives and goal in self.search.came_from:
            if goal not in self.exits:
                self.expanded += 1
                self.report(EXPAND, goal, cue=RETURNS)
            self.report(GOAL, goal, cue=f"line {self.follower.latest}")


def held_cells(file: str) -> Iterator[State]:
    """The cells that the running code's variables may stand for, the innermost first."""
    for frame, _ in zip(running_frames(file), range(FRAMES_SEARCHED), strict=False):
        values = list(frame.f_locals.values())
        for value in values[:]:
            if type(value).__module__ == frame.f_globals.get("__name__"):  # a node of its own
                values += getattr(value, "__dict__", {}).values()
        pairs = [value for value in values if type(value) in (tuple, list) and len(value) == 2]
        neighbouring = list(pairwise(values))
        for first, second in [*pairs, *neighbouring, *map(reversed, neighbouring)]:
            if type(first) is int and type(second) is int:
                yield first, second


def reserve_stack(calls: int) -> None:
    """Make a recursive search meet Python's limit here, and not halfway through an event."""
    if calls:
        reserve_stack(calls - 1)
