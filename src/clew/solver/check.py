"""`check`: is someone else's path legal and complete, and how good is it?"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from clew.errors import InputError, LimitError
from clew.search.problem import Cost, State
from clew.search.theta import Corners
from clew.search.ties import cheaper
from clew.solver.options import Options, Signal
from clew.solver.plain import line_cost
from clew.solver.query import Question, as_space
from clew.solver.result import Result
from clew.solver.routes import answer


@dataclass(frozen=True)
class Check:
    """The verdict on a path. It is true when the path is legal and complete."""

    legal: bool
    complete: bool  # it runs from a start to a goal
    cost: Cost | None  # None unless it is legal
    best_cost: Cost | None  # by the space's own steps; None if there is no way, or no time
    bad_step: int | None = None  # the place in the path of the first state that cannot be entered
    reason: str = ""
    any_angle: bool = False

    @property
    def optimal(self) -> bool:
        """Never at any angle, where the least cost is not known."""
        if not self or self.cost is None or self.best_cost is None or self.any_angle:
            return False
        return not cheaper(self.best_cost, self.cost)

    def __bool__(self) -> bool:
        return self.legal and self.complete


def check(
    space: Any,
    path: Iterable[State] | Result,
    start: Any = None,
    goal: Any = None,
    *,
    any_angle: bool = False,
    timeout: float | None = None,
    stop: Signal | None = None,
) -> Check:
    """Walk a path step by step, and compare it with the best from the start to the goal.

    The ends default to the space's marks, and without marks to the path's own. With `any_angle`,
    which a path from `theta` brings with it, the states are corners joined by straight lines.

    >>> verdict = check({"a": {"b": 1, "c": 5}, "b": {"c": 1}}, ["a", "c"])
    >>> verdict.legal, verdict.cost, verdict.best_cost
    (True, 5, 2)
    """
    options, space = Options.of({"timeout": timeout, "stop": stop}), as_space(space)
    path = path.path if isinstance(path, Result) else path
    if not isinstance(path, Iterable) or not (given := list(path)):
        raise InputError("check needs a path: a list of one state or more.")
    any_angle = any_angle or isinstance(path, Corners)
    line, exits = line_cost(space) if any_angle else None, cache(space.exits)

    states: list[State] = []
    cost: Cost = 0
    bad_step, reason = None, ""
    for place, each in enumerate(given):
        try:
            states.append(space.state(each, "state"))
            if place:
                a, b = states[-2:]
                if (step := line(a, b) if line else exits(a).get(b)) is None:
                    raise InputError(
                        f"There is no {'clear line' if line else 'step'} from {a!r} to {b!r}."
                    )
                cost += step
        except InputError as error:
            bad_step, reason = place, str(error)
            break

    ends: list[list[State]] = []  # each as a list of one state, or of none if it is no state
    for each in (given[0], given[-1]):
        ends.append([])
        with suppress(InputError):
            ends[-1].append(space.state(each, "state"))
    start = ends[0] if start is None and not space.starts else start
    goal = ends[1] if goal is None and not space.goals else goal
    best, complete = None, False
    if not any(each is end and not end for each, end in zip((start, goal), ends, strict=True)):
        question = Question.of(space, start, goal, options)
        begins = any(each in question.starts for each in ends[0])
        arrives = any(map(question.test or question.goals.__contains__, ends[1]))
        complete = begins and arrives
        if not (complete or reason):
            fault = "end at the goal" if begins else "begin at the start"
            reason = f"The path does not {fault}, but at {states[-1 if begins else 0]!r}."
        with suppress(LimitError):  # an illegal path may end where an endless space never goes
            best = answer(question).cost
    legal = bad_step is None
    return Check(legal, complete, cost if legal else None, best, bad_step, reason, any_angle)
