"""`check_heuristic`: where an estimate is too high, or falls by more than a step costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic

from clew import algorithms, limits
from clew.errors import InputError, LimitError, Spent
from clew.planning.heuristics import estimate_for
from clew.planning.options import AnyHeuristic, Options, read_heuristic
from clew.planning.request import Request, S, Searchable, as_space, ask
from clew.search.budget import Signal
from clew.search.rounding import beyond
from clew.search.states import Cost
from clew.search.traits import Trait
from clew.spaces.metrics import ZERO
from clew.spaces.space import Space
from clew.verbs.distances import Distances
from clew.wording import counted, figure, printable

MOST_TOLD = 5


@dataclass(frozen=True, repr=False)
class HeuristicCheck(Generic[S]):
    """The verdict on an estimate. It is true when that is both admissible and consistent."""

    _space: Space
    _version: Any
    goals: list[S]
    estimates: dict[S, Cost]
    too_high: dict[S, Cost]  # each such state's true cost to the goal
    steep_steps: dict[tuple[S, S], Cost]  # those over which it falls by more than this, their cost

    @property
    def space(self) -> Space:
        """The space as it was when it was checked."""
        return self._space.as_of(self._version)

    @property
    def admissible(self) -> bool:
        return not self.too_high

    @property
    def consistent(self) -> bool:
        return not self.steep_steps and self.admissible

    def __bool__(self) -> bool:
        return self.consistent

    @property
    def verdict(self) -> str:
        if self:
            return "Admissible and consistent"
        high = f"Too high at {counted(len(self.too_high), self.space.noun)}"
        steep = f"inconsistent over {counted(len(self.steep_steps), 'step')}"
        if self.admissible:
            return f"Admissible, but {steep}"
        return high + f", and {steep}" * bool(self.steep_steps)

    def sentences(self) -> Iterator[str]:
        """On the first few faults of each kind."""
        for state, cost in [*self.too_high.items()][:MOST_TOLD]:
            guess = figure(self.estimates[state])
            yield f"At {state!r} the estimate is {guess}, but the way on costs only {figure(cost)}."
        for (a, b), cost in [*self.steep_steps.items()][:MOST_TOLD]:
            fall = f"from {figure(self.estimates[a])} to {figure(self.estimates[b])}"
            yield f"From {a!r} to {b!r} it falls {fall}, but the step costs only {figure(cost)}."

    def __repr__(self) -> str:
        return "\n".join(map(printable, [f"{self.verdict}.", *self.sentences()]))


def check_heuristic(
    space: Searchable[S],
    heuristic: AnyHeuristic,
    goal: Any = None,
    *,
    timeout: float | None = None,
    stop: Signal | None = None,
) -> HeuristicCheck[S]:
    """Hold an estimate against the true cost to the goal, at every state of a map or a dict.

    >>> check_heuristic({"a": {"b": 1}, "b": {"c": 1}}, {"a": 2, "b": 0, "c": 0}, "c")
    Admissible, but inconsistent over 1 step.
    From 'a' to 'b' it falls from 2 to 0, but the step costs only 1.
    """
    if heuristic is None:
        raise InputError("check_heuristic needs a heuristic: a name, a function or a table.")
    asked = {"backward": True, "timeout": timeout, "stop": stop}
    if Trait.REVERSIBLE not in (inner := as_space(space)).traits:
        raise InputError(f"check_heuristic needs {Trait.REVERSIBLE.value}.")
    request = ask(inner, goal, None, asked, toward=False)
    options = Options(heuristic=read_heuristic(heuristic))
    return request.steadily(lambda steady: checked(steady, options))


def checked(request: Request, options: Options) -> HeuristicCheck[Any]:
    space, budget, goals = request.space, request.budget, [*request.goals]
    if Trait.NUMBERED in space.traits and space.size > limits.STATES:
        raise LimitError(f"check_heuristic takes up to {limits.STATES:,} cells or nodes.")
    forward = Request(space, (), goals, None, (), options, budget)
    estimate = (estimate_for(forward, algorithms.record("astar")) or ZERO).toward(goals)
    if not (truth := Distances[Any](request)).complete:
        raise Spent
    estimates, steep = {}, {}
    for state in space.states():
        budget.check()
        estimates[state] = estimate(state) if estimate else 0
    for state, guess in estimates.items():
        budget.check()
        for neighbor, cost in space.exits(state).items():
            if beyond(guess, cost + estimates[neighbor]):
                steep[state, neighbor] = cost
    high = {state: cost for state, cost in truth.items() if beyond(estimates[state], cost)}
    nearest_first = dict(sorted(high.items(), key=lambda item: item[1]))
    return HeuristicCheck(space, space.version, goals, estimates, nearest_first, steep)
