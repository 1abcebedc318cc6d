"""`crowd`: paths for many units at once, in which none collide."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal

import numpy as np

from clew.errors import InputError, Spent
from clew.kernels.layout import Array
from clew.planning.options import DEFAULTS
from clew.planning.request import Request, S, Searchable, as_space, states_in
from clew.search.budget import Budget, Signal
from clew.search.states import State
from clew.spaces.space import Space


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
    _fault: tuple[int, Sequence[int]] | None = None  # of a checked plan: its tick and units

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
    aims = {"improve": improve, "optimal": optimal, "seed": seed, "engine": engine}
    return plan_crowd(as_space(space), trips, Budget().set(None, timeout, stop), **aims)


def plan_crowd(space: Space, trips: Any, budget: Budget, **options: Any) -> Crowd[Any]:
    from clew.crowds.campaign import Aims, campaign, to_decide, undecided
    from clew.crowds.staging import stage

    aims, deciding = Aims.of(**options), to_decide(budget)
    starts, goals = checked_trips(space, trips)
    blank = Crowd(
        "found", starts, goals, "compiled" if aims.compiled else "python", space, space.version
    )
    if not starts:
        return replace(blank, lower_bound=0, optimal=True, _plan=np.zeros((1, 0), int))
    budget.tell("Measuring the trips", 0, 1)
    request = Request(space, starts, goals, None, (), DEFAULTS, deciding)
    try:
        arena, states_of = request.steadily(
            lambda on: stage(on.space, [*starts, *goals], aims.compiled, deciding)
        )
    except Spent:
        return replace(blank, status="stopped", reason=undecided(deciding).reason)
    status, reason, least, plan, optimal = campaign(arena, aims, budget, deciding)
    told = replace(blank, status=status, reason=reason, lower_bound=least, optimal=optimal)
    return told if plan is None else told.holding(plan, states_of)


def check_width(space: Space) -> None:
    if space.is_wide:
        raise InputError(
            "In a crowd each unit covers one cell. Those of a larger size would overlap."
        )


def checked_trips(space: Space, trips: Any) -> tuple[list[State], list[State]]:
    check_width(space)
    if hasattr(trips, "columns"):
        raise InputError("Give a data frame's trips as pairs, as in zip(frame.start, frame.goal).")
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
