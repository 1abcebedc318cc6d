"""`crowd`: paths for many units at once, in which none collide."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Generic, Literal

import numpy as np

from clew import kernels, limits
from clew.errors import InputError, LimitError, Spent
from clew.kernels.layout import FAR, Arena, Array
from clew.planning.options import DEFAULTS
from clew.planning.request import Request, S, Searchable, as_space, states_in
from clew.search.budget import Budget, Signal, amount
from clew.search.states import State
from clew.spaces.space import Space
from clew.wording import counted, listed


@dataclass(frozen=True, eq=False, repr=False)
class Crowd(Generic[S]):
    """What `crowd` found. It is true when it holds a plan."""

    status: Literal["found", "no_path", "stopped", "invalid"]
    starts: Sequence[S]
    goals: Sequence[S]
    engine: Literal["compiled", "python"]
    _space: Space
    _version: Any
    lower_bound: int | None = None  # the cost if no unit were ever in another's way
    optimal: bool = False
    reason: str = ""  # why there is no plan, or no proof that this one is the best
    _plan: Array = field(default_factory=lambda: np.zeros((0, 0), int))  # places in `_states`
    _states: Sequence[S] = ()
    _fault: tuple[int, Sequence[int]] | None = (
        None  # of a plan that was checked: its tick and units
    )

    @cached_property
    def paths(self) -> list[list[S]]:
        """For each unit, its state at each tick. They are all of one length."""
        return [[*map(self._states.__getitem__, path)] for path in self._plan.T.tolist()]

    @cached_property
    def arrivals(self) -> list[int]:
        """For each unit, the tick at which it last arrives."""
        from clew.crowds.stadium import arrivals

        return arrivals(self._plan).tolist() if len(self._plan) else []

    @property
    def cost(self) -> int | None:
        return sum(self.arrivals) if self else None

    @property
    def makespan(self) -> int | None:
        return len(self._plan) - 1 if self else None

    @property
    def space(self) -> Space:
        """The space as it was when it was searched."""
        return self._space.as_of(self._version)

    def holding(self, plan: Array, states_of: Callable[[Array], Sequence[S]]) -> "Crowd[S]":
        nodes, places = np.unique(plan, return_inverse=True)
        return replace(
            self, _plan=places.astype(np.int32).reshape(plan.shape), _states=states_of(nodes)
        )

    def as_dict(self) -> dict[str, Any]:
        """The fields that `--json` prints."""
        names = "status", "cost", "makespan", "lower_bound", "optimal", "engine"
        fields = {name: getattr(self, name) for name in names} | {"units": len(self.starts)}
        return fields | ({"reason": self.reason} if self.reason else {}) | {"paths": self.paths}

    def __bool__(self) -> bool:
        return len(self._plan) > 0 and self._fault is None

    def __repr__(self) -> str:
        plan = f", cost={self.cost}, makespan={self.makespan}" if self else ""
        return f"<Crowd {self.status}, units={len(self.starts)}{plan}> {self.reason}".strip()


def crowd(
    space: Searchable[S],
    trips: Iterable[Any],
    *,
    improve: float = 0,
    optimal: bool = False,
    seed: int = 0,
    timeout: float | None = None,
    stop: Signal | None = None,
    engine: Literal["python", "compiled"] | None = None,
) -> Crowd[S]:
    """Plan for units that each go from a start to a goal, by one step or a wait at each tick.

    No two share a state, swap places or cross on diagonals. The first plan comes quickly, and is
    the same for the same `seed`. `improve` is seconds to spend on making it cheaper, which Ctrl-C
    cuts short. `optimal` finds the least cost, for small groups.

    >>> import clew
    >>> siding = clew.Grid.from_text("...\\n#.#")
    >>> crowd(siding, [((0, 0), (0, 2)), ((0, 2), (0, 0))], optimal=True)
    <Crowd found, units=2, cost=7, makespan=4>
    """
    return plan_crowd(
        as_space(space), trips, Budget().set(None, timeout, stop), improve, optimal, seed, engine
    )


def plan_crowd(
    space: Space,
    trips: Any,
    budget: Budget,
    improve: float = 0,
    optimal: bool = False,
    seed: int = 0,
    engine: Any = None,
) -> Crowd[Any]:
    from clew.crowds import corridors, lazy, staging

    improve, compiled = amount(improve, "improve"), is_compiled(engine)
    if not isinstance(seed, Integral):
        raise InputError(f"seed is a whole number, not {seed!r}.")
    seed, starts, goals = int(seed) % 2**64, *read_trips(space, trips)
    blank = Crowd(
        "stopped", starts, goals, "compiled" if compiled else "python", space, space.version
    )
    if not starts:
        return replace(
            blank, status="found", lower_bound=0, optimal=True, _plan=np.zeros((1, 0), int)
        )
    deciding = to_decide(budget)
    try:
        budget.tell("Measuring the trips", 0, 1)
        request = Request(space, starts, goals, None, (), DEFAULTS, deciding)
        arena, states_of = request.steadily(
            lambda on: staging.stage(on.space, [*starts, *goals], compiled, deciding)
        )
    except Spent:
        return replace(blank, reason=undecided(deciding))
    if len(lost := np.flatnonzero((lengths := arena.lengths()) == FAR).tolist()):
        return replace(
            blank, status="no_path", reason=f"The goal is out of reach for {named(lost)}."
        )
    if lengths.max() > limits.CROWD_TRIP:
        raise LimitError(
            f"A trip in a crowd is up to {limits.CROWD_TRIP:,} steps, "
            f"and that of unit {lengths.argmax()} is longer."
        )
    blank = replace(blank, lower_bound=int(lengths.sum()))
    if stuck := corridors.out_of_order(arena):
        return replace(
            blank,
            status="no_path",
            reason=f"There is no room for {named(stuck)} to pass each other.",
        )
    budget.tell("Finding a plan", 0, 1)
    first_plan = kernels.compiled.first_plan if compiled else lazy.first_plan
    status, plan = first_plan(arena, seed, limits.CROWD_BYTES, deciding)
    if plan is None:
        reason = (
            undecided(deciding)
            if status == "stopped"
            else "The units cannot all get past each other."
        )
        return replace(blank, status="stopped" if status == "stopped" else "no_path", reason=reason)
    plan, verdict = bettered(arena, plan, budget, improve, optimal, seed, compiled)
    return replace(blank, **verdict).holding(plan, states_of)


def bettered(
    arena: Arena,
    plan: Array,
    budget: Budget,
    improve: float,
    optimal: bool,
    seed: int,
    compiled: bool,
) -> tuple[Array, dict[str, Any]]:
    from clew.crowds import conflicts, improving, stadium

    least, verdict = arena.lengths().sum(), dict[str, Any](status="found")
    if improve and stadium.cost_of(plan) > least:
        method = improving.improve_in_threads if compiled else improving.improve_plainly
        plan = method(arena, plan, seed, budget.within(improve))
    verdict["optimal"] = bool(stadium.cost_of(plan) == least)
    if optimal and not verdict["optimal"]:
        try:
            plan, verdict["optimal"] = conflicts.least_cost(arena, plan, to_decide(budget)), True
        except (Spent, KeyboardInterrupt):
            reason = "The search for the least cost was stopped, so a cheaper plan may exist."
            verdict |= {"status": "stopped", "reason": reason}
    return plan[: 1 + stadium.arrivals(plan).max()], verdict


def to_decide(budget: Budget) -> Budget:
    """The caller's own timeout or, with none, the stated one."""
    return budget if budget.deadline < np.inf else budget.within(limits.CROWD_SECONDS)


def undecided(budget: Budget) -> str:
    cause = "time" if budget.is_up() else f"its {limits.CROWD_BYTES // 10**6} MB"
    return f"The search ran out of {cause} before it found a plan, or showed that there is none."


def is_compiled(engine: Any) -> bool:
    if engine not in (None, "python", "compiled"):
        raise InputError(f"engine is 'python' or 'compiled', not {engine!r}.")
    if engine == "compiled" and not kernels.AVAILABLE:
        raise InputError("The compiled engine is not installed.")
    return kernels.AVAILABLE and engine != "python"


def named(units: Sequence[int]) -> str:
    more = [counted(len(units) - 5, "other")] * (len(units) > 6)
    return f"unit{'s' * (len(units) > 1)} {listed([*map(str, units[: 6 - len(more)]), *more])}"


def read_trips(space: Space, trips: Any) -> tuple[list[State], list[State]]:
    if isinstance(trips, str | Set) or not isinstance(trips, Iterable):
        raise InputError("trips is a list of (start, goal) pairs, one for each unit.")
    units: dict[str, dict[State, int]] = {"start": {}, "goal": {}}
    for unit, trip in enumerate(trips.items() if isinstance(trips, Mapping) else trips):
        if isinstance(trip, str | Mapping | Set) or not isinstance(trip, Sized) or len(trip) != 2:
            raise InputError(f"Unit {unit}: {trip!r} is not a (start, goal) pair.")
        for (role, known), given in zip(units.items(), trip, strict=True):  # type: ignore[call-overload]
            try:
                [state] = states_in(space, [given], role)
            except InputError as error:
                raise error.amended(f"Unit {unit}: ") from None
            if (other := known.setdefault(state, unit)) != unit:
                raise InputError(f"Units {other} and {unit} have the same {role}, {state!r}.")
    return [*units["start"]], [*units["goal"]]
