"""The estimates that guide A* and greedy search, and whether each is a lower bound."""

import inspect
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Number
from typing import Any

from clew.errors import InputError, did_you_mean
from clew.kernels.layout import Guide
from clew.search.problem import Cost, State
from clew.solver.options import Options
from clew.solver.query import Query
from clew.spaces.grid import Grid
from clew.spaces.layers import place_of
from clew.spaces.moves import Cell, Move
from clew.spaces.network import Network
from clew.spaces.space import Space

# Each takes the distances along the axes.
METRICS: dict[str, Callable[..., float]] = {
    "manhattan": lambda *gaps: sum(gaps),
    "octile": lambda *gaps: max(gaps) + (math.sqrt(2) - 1) * (sum(gaps) - max(gaps)),
    "chebyshev": lambda *gaps: max(gaps),
    "euclidean": lambda *gaps: math.sqrt(sum(gap * gap for gap in gaps)),
    "squared": lambda *gaps: sum(gap * gap for gap in gaps),
}
NORMS = ("manhattan", "octile", "chebyshev", "euclidean")
MOST_MOUTHS = 16
HEURISTICS = (*METRICS, "height", "zero")


@dataclass(frozen=True)
class Estimate:
    function: Callable[[State], Cost] | None
    lower_bound: bool
    guide: Guide | None = None  # the same for the kernels, where they have it


NOTHING = Estimate(None, True, Guide())


def estimate_for(query: Query) -> Estimate:
    goals = list(dict.fromkeys(map(place_of, query.goals)))
    estimate = estimate_on(query.ground, goals, query.options)
    if query.space is query.ground or (function := estimate.function) is None:
        return estimate
    return replace(estimate, function=lambda state: function(place_of(state)))


def estimate_on(space: Space, goals: Sequence[State], options: Options) -> Estimate:
    given, weight = options.heuristic, 1 if options.weight is None else options.weight
    if callable(given):
        return Estimate(callers_own(given, goals, weight), False)
    if given is None:
        if isinstance(space, Grid) and options.algorithm == "theta" and goals:
            return on_grid(space, goals, "euclidean", 1, False)
        if isinstance(space, Grid) and goals:
            name, fit = best_metric(space.rules.moves)
            return on_grid(space, goals, name, weight * fit, weight <= 1)
        if options.algorithm == "greedy" or options.weight is not None:
            raise InputError("This search needs a heuristic: give a function of the state.")
        return NOTHING

    name = str(given).strip().lower()
    if name not in HEURISTICS:
        hint = did_you_mean(given, HEURISTICS) or f" Choose from {', '.join(HEURISTICS)}."
        raise InputError(f"There is no heuristic {given!r}.{hint}")
    if name == "zero":
        return NOTHING
    if not goals:
        raise InputError(f"{name} measures the way to a goal, so the goal cannot be a test.")
    if name == "height":
        return by_height(space, goals, weight)
    if isinstance(space, Grid):
        bound = weight <= 1 and name in NORMS and fit_of(name, space.rules.moves) == 1
        return on_grid(space, goals, name, weight, bound)
    return Estimate(by_coordinates(space, goals, name, weight), False)


def fit_of(name: str, moves: tuple[Move, ...]) -> float:
    """The factor, 1 at most, that keeps a metric from overrating any move."""
    metric = METRICS[name]
    return min(1, *(move.length / metric(abs(move.rows), abs(move.columns)) for move in moves))


@lru_cache(maxsize=64)
def best_metric(moves: tuple[Move, ...]) -> tuple[str, float]:
    """The tightest lower bound for these moves, as a metric and a factor."""
    name = max(
        NORMS, key=lambda name: fit_of(name, moves) * (METRICS[name](1, 0) + METRICS[name](2, 1))
    )
    return name, fit_of(name, moves)


def grid_guide(grid: Grid, name: str, factor: float) -> Guide:
    return Guide(
        name,
        factor * grid.terrain.cheapest * grid.features.unit,
        grid.terrain.cells.shape[1],
        grid.terrain.cells.size,
        grid.shape if grid.rules.wrap else (0, 0),
    )


def on_grid(grid: Grid, goals: Sequence[Cell], name: str, factor: float, bound: bool) -> Estimate:
    guide, metric = grid_guide(grid, name, factor), METRICS[name]
    scale, (height, width) = guide.scale, guide.wrap

    def nearest(cell: Cell, targets: Sequence[Cell]) -> float:
        least = math.inf
        for row, column in targets:
            rows, columns = abs(row - cell[0]), abs(column - cell[1])
            if height:
                rows, columns = min(rows, height - rows), min(columns, width - columns)
            least = min(least, scale * metric(rows, columns))
        return least

    if not grid.rules.portals:
        return Estimate(lambda cell: nearest(cell, goals), bound, guide)
    # A way through portals walks to one, pays for it, and walks from one to the goal.
    mouths = [cell for portal in grid.rules.portals for cell in portal[:2]]
    beyond = scale * min(portal.length for portal in grid.rules.portals)
    beyond += min(nearest(mouth, goals) for mouth in mouths)
    if len(mouths) > MOST_MOUTHS:  # each takes time at every cell, and one is likely to be near
        guide = guide._replace(beyond_portals=beyond)
        return Estimate(lambda cell: min(nearest(cell, goals), beyond), bound, guide)
    return Estimate(
        lambda cell: min(nearest(cell, goals), nearest(cell, mouths) + beyond),
        bound,
        guide._replace(portals=tuple(map(grid.node, mouths)), beyond_portals=beyond),
    )


def by_height(space: Space, goals: Sequence[Cell], weight: float) -> Estimate:
    if not isinstance(space, Grid) or (heights := space.features.heights) is None:
        raise InputError("The height heuristic needs a height map.")
    sign = -1 if space.movement.turned else 1  # backward, the climb is from the end sought
    level = min(sign * heights.item(goal) for goal in goals)
    scale = weight * space.terrain.cheapest * space.features.unit
    bound = weight <= 1 and space.features.climb <= 1 and not space.rules.portals
    return Estimate(lambda cell: scale * max(0, level - sign * heights.item(cell)), bound)


def by_coordinates(
    space: Space, goals: Sequence[State], name: str, weight: float
) -> Callable[[State], Cost]:
    positions = space.positions if isinstance(space, Network) else {}

    def point(state: State) -> Any:
        found = positions.get(state, state)
        if not (isinstance(found, tuple) and found and all(isinstance(v, Number) for v in found)):
            raise InputError(
                f"{name} needs states that are coordinates, and {state!r} is not. Give a function."
            )
        return found

    targets, metric = [point(goal) for goal in goals], METRICS[name]
    return lambda state: (
        weight
        * min(
            metric(*(abs(a - b) for a, b in zip(point(state), target, strict=False)))
            for target in targets
        )
    )


def goal_parameter(function: Callable[..., Cost]) -> inspect.Parameter | None:
    """The one after the state, unless it has a value of its own, as `scale=2` has."""
    with suppress(ValueError):  # some built-in functions have no signature
        _, second, *_ = inspect.signature(function).parameters.values()
        if second.kind is second.POSITIONAL_ONLY:  # the default of dict.get is no goal
            return second if second.default is second.empty else None
        named = second.kind is second.KEYWORD_ONLY and second.name == "goal"
        if named or second.kind is second.POSITIONAL_OR_KEYWORD:
            return second if second.default is second.empty or second.default is None else None
    return None


def callers_own(
    function: Callable[..., Cost], goals: Sequence[State], weight: float
) -> Callable[[State], Cost]:
    """It may take the state, or the state and a goal."""
    second = goal_parameter(function)
    takes_goal = second is not None and bool(goals)
    name = second.name if second and second.kind is second.KEYWORD_ONLY else ""
    if second and second.default is second.empty and not goals:
        raise InputError("This heuristic takes a goal, so the goal cannot be a test.")

    def toward(state: State, goal: State) -> Cost:
        return function(state, **{name: goal}) if name else function(state, goal)

    def estimate(state: State) -> Cost:
        value: Any = min(toward(state, goal) for goal in goals) if takes_goal else function(state)
        if type(value) is not int:
            if not issubclass(type(value), Number) or value != value:
                raise InputError(
                    f"The heuristic gave {value!r} for {state!r}. It must give a number."
                )
            value = value.item() if hasattr(value, "dtype") else value  # a uint8 would overflow
        weighted: Cost = weight * value
        return weighted

    return estimate
