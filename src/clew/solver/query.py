"""A caller's question, checked and put in the form that the engines take."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from clew import limits
from clew.errors import InputError, LimitError
from clew.search.budget import Budget
from clew.search.problem import State
from clew.solver.options import Options
from clew.solver.result import Found, Method, Result
from clew.spaces.functions import Function, Table
from clew.spaces.grid import Grid
from clew.spaces.layers import place_of
from clew.spaces.moves import direction_name
from clew.spaces.space import Space

Done = TypeVar("Done")


@dataclass(frozen=True)
class Question:
    """What was asked, in the caller's terms."""

    space: Space
    starts: Sequence[State]
    goals: Sequence[State]  # empty where there is a test, or no goal at all
    test: Callable[[State], object] | None
    options: Options
    via: Sequence[State] = ()

    @classmethod
    def of(cls, given: Any, start: Any, goal: Any, options: Options) -> "Question":
        space = as_space(given)
        starts, via = ends(space, start, space.starts, "start"), stops(space, options.via)
        if space.is_test(goal):
            for name in ("backward", "all_goals", "nearest"):
                if getattr(options, name):
                    raise InputError(f"{name} needs to know the goals, so they cannot be a test.")
            return cls(space, starts, (), goal, options, via)
        if options.nearest and not isinstance(space, Grid):
            raise InputError("nearest measures straight lines, so it needs a grid.")
        check = space.cell if isinstance(space, Grid) and options.nearest else None
        goals = ends(space, goal, space.goals, "goal", check)
        if options.all_goals and len(goals) > limits.TOUR_GOALS:
            raise LimitError(
                f"all_goals finds the exact best order for up to {limits.TOUR_GOALS} goals, not "
                f"{len(goals)}. Choose an order, and give it as via."
            )
        return cls(space, starts, goals, None, options, via)

    @classmethod
    def everywhere(cls, given: Any, start: Any, options: Options) -> "Question":
        """With no goal. Searching backward, `start` is where all the routes end."""
        space = as_space(given)
        if options.all_goals or options.nearest:
            raise InputError("Distances have no goal, so all_goals and nearest do not apply.")
        via = stops(space, options.via)
        if options.backward:
            return cls(space, (), ends(space, start, space.goals, "goal"), None, options, via)
        return cls(space, ends(space, start, space.starts, "start"), (), None, options, via)

    def budget(self, full: Callable[[], bool] | None = None) -> Budget:
        """`full` is one more reason to stop."""
        limit, stop = self.options.limit, self.options.stop
        if limit is None and self.options.algorithm in ("brute-force", "relabel"):
            limit = limits.ENTRIES
        stopped = full
        if stop is not None:
            stopped = stop.is_set if full is None else lambda: full() or stop.is_set()
        endless = self.space.endless or self.options.all_goals
        return Budget(limit, self.options.seconds_left, stopped, endless=endless)

    def steadily(self, work: Callable[["Question"], Done]) -> Done:
        """Work of several phases needs one map. If another thread edits, it is done on a copy."""
        if not isinstance(grid := self.space, Grid):
            return work(self)
        moment = grid.moment
        try:
            done = work(self)
            if grid.is_at(moment):
                return done
        except Exception:
            if grid.is_at(moment):
                raise
        return work(replace(self, space=grid.copy_at(moment)))

    def query(self) -> "Query":
        ground, starts, goals, via = self.space, self.starts, self.goals, self.via
        options, test = self.options, self.test
        if options.backward:
            ground, starts, goals, via = ground.turned(), goals, starts, via[::-1]
        if isinstance(ground, Function):
            for start in starts:
                ground.look_at(start)
        if options.turn_cost is None and not via and not options.all_goals:
            return Query(ground, ground, starts, goals, test, options)

        from clew.spaces.errands import with_errands

        space = ground if options.turn_cost is None else with_turns(ground, options)
        if via:
            space = with_errands(space, via, in_order=True)
        if options.all_goals:
            space = with_errands(space, goals, in_order=False)
        return Query(
            space,
            ground,
            [space.entry(start) for start in starts],
            [state for goal in goals for state in space.ends_at(goal)],
            test and (lambda state: space.may_end(state) and test(place_of(state))),
            options,
        )

    def result(self, found: Found, method: Method) -> Result:
        """`found` has its path in the caller's states, from start to goal."""
        status, expanded, route, cost = found
        if isinstance(self.space, Grid):
            route = np.ascontiguousarray(route, np.int64).reshape(-1, 2)
            route.flags.writeable = False
        return Result(
            self.space, (status, expanded, route, cost), method, (self.starts, self.goals, self.via)
        )


@dataclass(frozen=True)
class Query:
    """What is to be searched."""

    space: Space
    ground: Space  # the same, without the layers that options add
    starts: Sequence[State]
    goals: Sequence[State]
    test: Callable[[State], object] | None
    options: Options


def with_turns(grid: Space, options: Options) -> Space:
    from clew.spaces.turning import Turning

    if not isinstance(grid, Grid):
        raise InputError("turn_cost needs a grid, whose steps have directions.")
    heading = options.heading and direction_name(options.heading)
    return Turning(grid, float(options.turn_cost or 0), heading)


def stops(space: Space, via: Any) -> list[State]:
    if via is None:
        return []
    if isinstance(via, set | frozenset) and space.is_many(via):
        raise InputError("via is passed in order, so it is a list. For any order, use all_goals.")
    return [untested(space, stop, "stop") for stop in (via if space.is_many(via) else [via])]


def untested(space: Space, value: Any, role: str) -> State:
    """A state. A function's states may be anything, so a test would pass for one never reached."""
    if space.is_test(value):
        raise InputError(f"A {role} here is a state, not a test. Only a lone goal may be a test.")
    return space.state(value, role)


def as_space(given: Any) -> Space:
    if isinstance(given, Space):
        return given
    if isinstance(given, Mapping):
        return Table.read(given)
    if callable(given):
        return Function(given)
    if hasattr(given, "is_directed"):
        advice = "Use clew.Network.from_networkx(graph)."
    elif isinstance(given, str) or hasattr(given, "__fspath__"):
        advice = "Use clew.load(path) for a file, or clew.Grid.from_text(text) for a drawing."
    else:
        advice = "For an array, use clew.Grid.from_walls, from_costs or from_heights."
    raise InputError(
        f"A {type(given).__name__} cannot be searched: give a Grid, a Network, a function or a "
        f"dict. {advice}"
    )


def ends(
    space: Space,
    given: Any,
    marks: Sequence[State],
    role: str,
    check: Callable[[Any, str], State] | None = None,
) -> list[State]:
    if given is None and not marks:
        option = "--from" if role == "start" else "--to"
        raise InputError(f"No {role} was given, and none is marked. {space.advice(role, option)}")
    return space.states(
        list(marks) if given is None else given, role, check or partial(untested, space)
    )
