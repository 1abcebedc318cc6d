"""Runs a search on a small map of plain dicts. With no trace to keep, that is quick."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import Any

from clew.algorithms.user_code.answers import claim_of
from clew.algorithms.user_code.arguments import Names, arguments_for
from clew.algorithms.user_code.form import Form
from clew.algorithms.user_code.watcher import Patience, Watcher
from clew.caching import cached_property
from clew.errors import InputError
from clew.language import tr
from clew.search.algorithm import Claim
from clew.search.budget import Budget
from clew.search.least import least_ways
from clew.search.source_lines import calling_lines
from clew.search.states import Cost, State

CELL_READS = 6  # how many reads of a maze's cells go to one expansion


@dataclass(frozen=True, eq=False)
class PlainMap:
    exits: Mapping[State, Mapping[State, Cost]]
    start: State
    goal: State
    estimate: Callable[[State], Cost]
    rows: list[list[Cost]] = field(default_factory=list)  # for a grid, each cell's cost

    @classmethod
    def of_rows(cls, rows: list[list[Cost]], start: State, goal: State) -> "PlainMap":
        """A grid of 4 moves, with the Manhattan distance as its estimate."""
        costs = {
            (row, column): cost
            for row, line in enumerate(rows)
            for column, cost in enumerate(line)
            if cost < inf
        }
        exits = {cell: {to: costs[to] for to in beside(cell) if to in costs} for cell in costs}
        cheapest = min(costs.values())

        def estimate(cell: State) -> Cost:
            return cheapest * int(abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))

        return cls(exits, start, goal, estimate, rows)

    @cached_property
    def depths(self) -> dict[State, Cost]:
        """The fewest steps to each state that can be reached."""
        return least_ways(self.start, lambda state: ((to, 1) for to in self.exits[state]))[0]

    @cached_property
    def costs(self) -> dict[State, Cost]:
        """The least cost of each state that can be reached."""
        return least_ways(self.start, lambda state: self.exits[state].items())[0]

    def least(self, measure: str) -> Cost:
        """The "steps" or the "cost" of the best path, or infinity."""
        return (self.depths if measure == "steps" else self.costs).get(self.goal, inf)

    def has(self, value: Any) -> bool:
        try:
            return value in self.exits
        except TypeError:  # it cannot be hashed
            return False

    def is_legal(self, path: list[Any]) -> bool:
        """Whether a path leads from the start to the goal."""
        if not path or not all(map(self.has, path)):
            return False
        has_ends = (path[0], path[-1]) == (self.start, self.goal)
        return has_ends and all(to in self.exits[state] for state, to in pairwise(path))

    def size_of(self, path: list[State], measure: str) -> Cost:
        if measure == "steps":
            return len(path) - 1
        return sum(self.exits[state][to] for state, to in pairwise(path))


def beside(cell: State) -> tuple[State, ...]:
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


class Attempt(Watcher):
    """One run of a search on a plain map, and all that came of it."""

    def __init__(
        self,
        function: Callable[..., Any],
        form: Form,
        plain: PlainMap,
        patience: Patience,
        budget: Budget,
    ) -> None:
        super().__init__(function, (plain.start, plain.goal), patience, budget)
        self.form = form
        self.plain = plain
        self.reads: list[State] = []  # in order, without immediate repeats
        self.sites: set[frozenset[int]] | None = None  # if a set, it gets the lines that read
        self.asked = False  # whether the search has called `neighbors`, rightly or not
        self.estimated = False
        self.claim = Claim(None)
        self.error: BaseException | None = None

    def make(self) -> "Attempt":
        names = Names(self.form, self)
        arguments = arguments_for(self.form, self, names)
        try:
            given = self.run(arguments)
            if not self.watchdog.halted:
                self.claim = self.read_answer(given, names)
        except (Exception, SystemExit) as error:
            self.error = error
        self.budget.check()
        return self

    def read_answer(self, given: Any, names: Names) -> Claim:
        return claim_of(given, self.form, names)

    def graph(self) -> Mapping[State, Mapping[State, Cost]]:
        return self.plain.exits

    def rows(self) -> list[list[Cost]]:
        return self.plain.rows

    def neighbors(self, state: Any) -> dict[State, Cost]:
        self.asked = True
        state = self.checked(state)
        self.read_state(state)
        return dict(self.plain.exits[state])

    def estimate(self, state: Any) -> Cost:
        cost = self.plain.estimate(state if self.form.is_maze else self.checked(state))
        self.estimated = True
        return cost

    def checked(self, value: Any) -> State:
        state = tuple(value) if isinstance(value, list) else value
        if not self.plain.has(state):
            raise InputError(tr("The state {state} is not on the map.", state=repr(value)))
        return state

    def read_state(self, state: State, weight: float = 1) -> None:
        self.note_progress(state, weight)
        if not self.reads or self.reads[-1] != state:
            self.reads.append(state)
            if self.sites is not None:
                self.sites.add(calling_lines(self.file))

    def read_cell(self, cell: State) -> None:
        self.read_state(cell, 1 / CELL_READS)
