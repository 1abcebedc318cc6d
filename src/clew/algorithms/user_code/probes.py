"""Tries a function in one form on a few tiny maps, and weighs what it does there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from math import inf
from typing import Any, NamedTuple

from clew.algorithms.user_code.answers import is_number, is_sequence, looked_up, means_no_path
from clew.algorithms.user_code.arguments import Names
from clew.algorithms.user_code.attempt import Attempt, PlainMap, beside
from clew.algorithms.user_code.form import Form
from clew.algorithms.user_code.inspection import Snapshot
from clew.algorithms.user_code.noting import Use, noting
from clew.algorithms.user_code.watcher import Patience
from clew.caching import cached_property
from clew.search.algorithm import Claim
from clew.search.budget import Budget
from clew.search.printed import captured
from clew.search.states import Cost, State

PATIENCE = Patience(repeats=100, lines=3000, seconds=inf)
DEAR = 40  # the cost of "~": more than any count of states, so a cost is known by its size
# Each map has one path, so any algorithm gives the same answer. Dead ends set that path apart
# from the states visited, and walls stand where a search that did not know them would go.
JOINED = ".##G S.#. #.~. ..#.", ".S.~. #.##. ..#G.", ".G #~ .S #."
CUT_OFF = "S.#.. .##.G"
LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"


class Level(IntEnum):
    """How far a search got with a map."""

    NOTHING = 0
    TOUCHED = 1  # it read the map, and raised as if that were of another form
    READ = 2
    MOVED = 3  # it went on from the start
    ANSWERED = 4
    RIGHT = 5


@cache
def probe_map(drawing: str, prices: tuple[Cost, Cost, Cost], named: bool) -> PlainMap:
    """`prices` are those of floor, of "~" and of a wall. A map that is `named` has no cells."""
    lines = drawing.split()
    floor, dear, wall = prices
    rows = [[{"~": dear, "#": wall}.get(mark, floor) for mark in line] for line in lines]
    start, goal = (divmod("".join(lines).index(mark), len(lines[0])) for mark in "SG")
    grid = PlainMap.of_rows(rows, start, goal)
    if not named:
        return grid
    names = dict(zip(grid.exits, LETTERS, strict=False)) | {start: "S", goal: "G"}
    exits = {
        names[cell]: {names[to]: cost for to, cost in steps.items()}
        for cell, steps in grid.exits.items()
    }
    estimates = {name: grid.estimate(cell) for cell, name in names.items()}
    return PlainMap(exits, "S", "G", estimates.__getitem__)


def prices_for(form: Form) -> tuple[Cost, Cost, Cost]:
    if not form.is_maze:
        return 1, DEAR if form.has_costs else 1, inf
    return form.price(1), form.price(DEAR), form.price(inf) if form.legend else 5 * DEAR


class Probe(Attempt):
    """An attempt that also notes how the search uses a maze's numbers."""

    uses: frozenset[tuple[Use, Cost]] = frozenset()  # each with the mark that was so used
    printed = ""
    gave_table = False

    def read_answer(self, given: Any, names: Names) -> Claim:
        """An answer that has only tables and flags is read as what those hold for the goal."""
        parts = list(given) if isinstance(given, tuple) else [given]
        has_only_tables = all(isinstance(part, Mapping | bool) for part in parts)
        kinds = [self.kind_of_table(part) for part in parts]
        if has_only_tables and any(kinds):
            self.gave_table = True
            ends = self.start, self.goal
            parts = [
                looked_up(part, ends, kind) if kind else part
                for part, kind in zip(parts, kinds, strict=True)
            ]
            given = tuple(parts) if isinstance(given, tuple) else parts[0]
        return super().read_answer(given, names)

    def kind_of_table(self, value: Any) -> str:
        """What a table gives: "path" if it holds parents, "cost" if numbers, or else nothing."""
        if not (isinstance(value, Mapping) and value and all(map(self.plain.has, value))):
            return ""
        if all(map(is_number, value.values())):
            return "cost"
        are_parents = all(self.plain.has(each) or means_no_path(each) for each in value.values())
        return "path" if are_parents else ""

    def shown(self, mark: Any) -> Any:
        def note(use: Use) -> None:
            self.uses |= {(use, mark)}

        return noting(mark, note) if is_number(mark) else mark

    @property
    def slots(self) -> list[Any]:
        """The parts of the answer, if that is a tuple of several things and not a path."""
        given = self.claim.given
        is_tuple = isinstance(given, tuple | list) and 2 <= len(given) <= 5
        if not is_tuple or all(map(self.is_place, given)):
            return []
        return list(given) if any(not self.is_place(part) for part in given[:2]) else []

    def is_place(self, value: Any) -> bool:
        """Whether a value looks like a state, though it may be a wall or off the map."""
        if isinstance(self.start, str):
            return isinstance(value, str) and len(value) == 1
        return isinstance(value, tuple | list) and len(value) == 2 and all(map(is_number, value))

    def states_in(self, value: Any) -> list[State]:
        """The states of a value that looks like a path, and else none."""
        if not (is_sequence(value) and hasattr(value, "__len__")):
            return []
        places = [each for each in value if self.is_place(each)]
        is_path = len(places) == sum(each is not None for each in value)
        return [each if isinstance(each, str) else tuple(each) for each in places if is_path]

    @cached_property
    def level(self) -> Level:
        parts = self.slots or [self.claim.given]
        least = self.plain.least("steps"), self.plain.least("cost")
        paths = [path for path in map(self.states_in, parts) if path]
        numbers = [part for part in parts if is_number(part) and not means_no_path(part)]
        if any(map(self.plain.is_legal, paths)) or any(each in least for each in numbers):
            return Level.RIGHT
        if self.slots and any(map(means_no_path, parts)):
            paths, numbers = [], []  # the rest are what it visited
        if any(len(path) > 1 for path in paths) or (numbers and self.has_moved):
            return Level.ANSWERED
        if self.has_moved:
            return Level.MOVED
        if self.seen and not self.has_misread:
            return Level.READ
        return Level.TOUCHED if any((self.seen, self.asked, self.estimated)) else Level.NOTHING

    @property
    def has_moved(self) -> bool:
        """Whether the search read what only going on from the start would lead it to."""
        beyond_ends = self.seen - {self.start, self.goal}
        if not self.form.is_maze:
            return bool(beyond_ends)
        return any(self.plain.depths.get(state, 0) >= 2 for state in beyond_ends)

    @property
    def has_misread(self) -> bool:
        """Whether the search raised as one does that expects another form."""
        if isinstance(self.error, KeyError):
            return not all(map(self.plain.has, self.error.args))
        return isinstance(self.error, TypeError | ValueError | AttributeError)

    @property
    def has_trespassed(self) -> bool:
        """Whether the search read what lies beyond the walls."""
        near = set(self.plain.depths)
        if self.form.is_maze:
            near.update(cell for state in self.plain.depths for cell in beside(state))
        return bool(self.seen - near - {self.goal})

    @property
    def found_none(self) -> bool:
        """Whether the search ended, and said that there is no path."""
        has_ended = not (self.error or self.watchdog.halted)
        return has_ended and any(map(means_no_path, self.slots or [self.claim.given]))


class Score(NamedTuple):
    """How well a form suits a function, by the weightiest sign first."""

    is_plausible: bool
    moves_within_walls: bool
    levels: int
    adds_only_costs: bool
    never_raises: bool
    never_misreads: bool


@dataclass
class Evidence:
    """What a function did in one form."""

    form: Form
    joined: list[Probe]  # on the maps that have a path
    cut_off: Probe

    @property
    def level(self) -> Level:
        return max(probe.level for probe in self.joined)

    @property
    def minds_walls(self) -> bool:
        probe = self.cut_off
        if not self.form.is_maze or not self.form.legend:
            return True
        if probe.found_none:
            return True
        # A search that adds an infinite cost up may be meant for mazes that have no walls.
        wall = self.form.legend[-1][1]
        has_added_wall = self.form.map == "costs" and ("added", wall) in probe.uses
        return probe.level < Level.ANSWERED and not (probe.has_trespassed or has_added_wall)

    @property
    def uses(self) -> set[Use]:
        return {use for probe in self.joined for use, _ in probe.uses}

    @property
    def is_plausible(self) -> bool:
        """False where the search treats a maze's numbers as something that they are not."""
        if self.uses == {"spelled"}:
            return False
        if self.form.map == "costs":
            return bool(self.form.legend) or "added" in self.uses
        if self.form.walled:  # which is no excuse for a search that goes wrong
            return self.level is Level.RIGHT
        return self.uses != {"added"} or self.minds_walls

    @property
    def has_misread(self) -> bool:
        return any(probe.has_misread for probe in self.joined)

    @property
    def score(self) -> Score:
        return Score(
            is_plausible=self.is_plausible,
            moves_within_walls=self.level >= Level.MOVED and self.minds_walls,
            levels=sum(probe.level for probe in self.joined),
            adds_only_costs=("added" in self.uses) == (self.form.map == "costs"),
            never_raises=not any(probe.error for probe in self.joined),
            never_misreads=not self.has_misread,
        )

    @property
    def is_always_right(self) -> bool:
        return all(probe.level is Level.RIGHT for probe in self.joined)

    @property
    def is_perfect(self) -> bool:
        return self.is_always_right and all(self.score)


class Prober:
    """Runs one function on tiny maps, and undoes what each run leaves behind."""

    def __init__(self, function: Callable[..., Any], budget: Budget) -> None:
        self.function = function
        self.budget = budget
        self.snapshot = Snapshot(function)
        self.patience = PATIENCE

    def run(self, form: Form, drawing: str) -> Probe:
        plain = probe_map(drawing, prices_for(form), form.states == "names")
        probe = Probe(self.function, form, plain, self.patience, self.budget)
        try:
            with captured() as printed:
                probe.make()
        finally:
            self.snapshot.restore()
        probe.printed = printed.text
        return probe

    def evidence(self, form: Form) -> Evidence:
        joined = [self.run(form, drawing) for drawing in JOINED]
        return Evidence(form, joined, self.run(form, CUT_OFF))

    def evidence_on_any_states(self, form: Form, needs_cells: bool) -> Evidence:
        """The evidence for a function or a graph, with the states that the search can handle."""
        on_cells = self.evidence(replace(form, states="cells"))
        if needs_cells and on_cells.level < Level.MOVED:
            return on_cells
        on_names = self.evidence(replace(form, states="names"))
        if needs_cells or (on_cells.level >= Level.MOVED and only_raises(on_names, on_cells)):
            return on_cells
        if (
            not form.is_function
            and on_names.level >= Level.READ
            and only_raises(on_cells, on_names)
        ):
            return on_names
        better = max(on_names, on_cells, key=lambda each: each.score)
        return replace(better, form=form)


def only_raises(worse: Evidence, better: Evidence) -> bool:
    """Whether a search cannot handle one kind of state, though it can another."""
    return all(probe.error for probe in worse.joined) and worse.score.levels < better.score.levels
