"""The order of work on an arena: rule out the hopeless, find a plan, and then better it."""

from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal, NamedTuple

import numpy as np

from clew import kernels, limits
from clew.crowds import conflicts, corridors, improving, lazy
from clew.crowds.stadium import arrivals, cost_of
from clew.errors import InputError, LimitError, Spent
from clew.kernels.layout import FAR, Arena, Array
from clew.search.budget import Budget, amount
from clew.wording import counted, listed


@dataclass(frozen=True)
class Aims:
    improve: float
    optimal: bool
    seed: int
    compiled: bool

    @classmethod
    def of(
        cls, improve: Any = 0, optimal: Any = False, seed: Any = 0, engine: Any = None
    ) -> "Aims":
        if not isinstance(seed, Integral):
            raise InputError(f"seed is a whole number, not {seed!r}.")
        if engine not in (None, "python", "compiled"):
            raise InputError(f"engine is 'python' or 'compiled', not {engine!r}.")
        if engine == "compiled" and not kernels.AVAILABLE:
            raise InputError("The compiled engine is not installed.")
        compiled = kernels.AVAILABLE and engine != "python"
        return cls(amount(improve, "improve"), bool(optimal), int(seed) % 2**64, compiled)


class Ending(NamedTuple):
    status: Literal["found", "no_path", "stopped"]
    reason: str = ""
    lower_bound: int | None = None
    plan: Array | None = None
    optimal: bool = False


def campaign(arena: Arena, aims: Aims, budget: Budget, deciding: Budget) -> Ending:
    """`deciding` is the part of the budget that the first plan has."""
    if lost := np.flatnonzero((lengths := arena.lengths()) == FAR).tolist():
        return Ending("no_path", f"The goal is out of reach for {named(lost)}.")
    if lengths.max() > limits.CROWD_TRIP:
        raise LimitError(
            f"A trip in a crowd is up to {limits.CROWD_TRIP:,} steps, and that of unit "
            f"{lengths.argmax()} is longer."
        )
    least = int(lengths.sum())
    if stuck := corridors.out_of_order(arena):
        return Ending("no_path", f"There is no room for {named(stuck)} to pass each other.", least)

    budget.tell("Finding a plan", 0, 1)
    first_plan = kernels.compiled.first_plan if aims.compiled else lazy.first_plan
    for part in [*separate_parts(arena), None]:
        own = arena if part is None else arena.of(part)
        status, plan = first_plan(own, aims.seed, limits.CROWD_BYTES, deciding)
        if status == "stopped":
            return undecided(deciding)._replace(lower_bound=least)
        if plan is None:
            units = "the units" if part is None else named(part.tolist())
            return Ending("no_path", f"There is no way for {units} to get past each other.", least)
    assert plan is not None

    plans, is_proven = [plan], False
    with suppress(Spent, KeyboardInterrupt):
        if aims.improve and cost_of(plan) > least:
            method = improving.improve_in_threads if aims.compiled else improving.improve_plainly
            with suppress(Spent):
                method(arena, plans, aims.seed, budget.within(aims.improve))
        if aims.optimal and cost_of(plan := min(plans, key=cost_of)) > least:
            plans.append(conflicts.least_cost(arena, plan, to_decide(budget)))
            is_proven = True
    plan = min(plans, key=cost_of)
    plan, is_proven = plan[: 1 + arrivals(plan).max()], is_proven or cost_of(plan) == least
    if aims.optimal and not is_proven:
        reason = "The search for the least cost was stopped, so a cheaper plan may exist."
        return Ending("stopped", reason, least, plan)
    return Ending("found", "", least, plan, is_proven)


def separate_parts(arena: Arena) -> list[Array]:
    """Groups of units in different rooms, smallest first. If one has no plan, nor has the crowd,
    and that is far sooner shown without the others."""
    parts, left = [], np.arange(len(arena.starts))
    while len(left):
        together = arena.steps[left[0], arena.starts[left]] != FAR
        parts.append(left[together])
        left = left[~together]
    return sorted((each for each in parts if 1 < len(each) < len(arena.starts)), key=len)


def to_decide(budget: Budget) -> Budget:
    """The caller's own timeout or, with none, the stated one."""
    return budget if budget.deadline < np.inf else budget.within(limits.CROWD_SECONDS)


def undecided(budget: Budget) -> Ending:
    cause = "ran out of time" if budget.is_up() else f"filled its {limits.CROWD_BYTES // 10**6} MB"
    cause = "was stopped" if budget.stop and budget.stop.is_set() else cause
    told = f"The search {cause} before it found a plan, or showed that there is none."
    return Ending("stopped", told)


def named(units: list[int]) -> str:
    more = [counted(len(units) - 5, "other")] * (len(units) > 6)
    return f"unit{'s' * (len(units) > 1)} {listed([*map(str, units[: 6 - len(more)]), *more])}"
