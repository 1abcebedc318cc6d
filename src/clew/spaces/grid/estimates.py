"""A grid's heuristics, and whether each is a lower bound."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import sub
from typing import TYPE_CHECKING

from clew.kernels.layout import Guide
from clew.spaces.grid.topology import Cell, Move
from clew.spaces.metrics import METRICS, Estimate

if TYPE_CHECKING:
    from clew.spaces.grid.grid_space import GridSpace

NORMS = "manhattan", "octile", "chebyshev", "euclidean"
MOST_MOUTHS = 16  # each portal's mouth takes time at every cell, and of many, one is likely near


@lru_cache(maxsize=64)
def fit_of(name: str, moves: tuple[Move, ...]) -> float:
    """The factor, 1 at most, that keeps a metric from overrating any move."""
    return min(1, *(length / METRICS[name](*map(abs, offset)) for offset, length in moves))


@lru_cache(maxsize=64)
def best_norm(moves: tuple[Move, ...]) -> str:
    """The tightest lower bound for these moves, judged on a straight way and a slanting one."""
    return max(NORMS, key=lambda name: fit_of(name, moves) * (1 + METRICS[name](2, 1)))


def by_metric(grid: "GridSpace", name: str | None, weight: float) -> Estimate:
    rules, shape = grid.rules, grid.shape
    bound = weight <= 1 and (name is None or (name in NORMS and fit_of(name, rules.moves) == 1))
    if name is None:
        name = best_norm(rules.moves)
        weight *= fit_of(name, rules.moves)
    metric, scale = METRICS[name], weight * grid.terrain.cheapest * grid.features.unit
    mouths = [cell for portal in rules.portals for cell in portal[:2]]
    toll = scale * min((portal.length for portal in rules.portals), default=0)
    guide = Guide(name, scale, tuple(map(grid.node, mouths)), toll, len(mouths) <= MOST_MOUTHS)

    def on_foot(cell: Cell, targets: Sequence[Cell]) -> float:
        least = math.inf
        for target in targets:
            gaps = [*map(abs, map(sub, cell, target))]
            if rules.wrap:
                gaps = [*map(min, gaps, map(sub, shape, gaps))]
            least = min(least, scale * metric(*gaps))
        return least

    def toward(goals: Sequence[Cell]) -> Callable[[Cell], float]:
        if not mouths:
            return lambda cell: on_foot(cell, goals)
        beyond = toll + min(on_foot(mouth, goals) for mouth in mouths)
        return lambda cell: min(
            on_foot(cell, goals), beyond + (on_foot(cell, mouths) if guide.seeks_portals else 0)
        )

    return Estimate(toward, bound, guide)


def by_height(grid: "GridSpace", weight: float) -> Estimate:
    heights = grid.features.heights
    assert heights is not None
    sign = -1 if grid.movement.turned else 1  # backward, the climb is from the end sought
    scale = weight * grid.terrain.cheapest * grid.features.unit

    def toward(goals: Sequence[Cell]) -> Callable[[Cell], float]:
        level = min(sign * heights.item(goal) for goal in goals)
        return lambda cell: scale * max(0, level - sign * heights.item(cell))

    short = grid.rules.portals or min(grid.rules.lengths) < 1  # a step may gain 1 for less
    return Estimate(toward, weight <= 1 and grid.features.climb <= 1 and not short)
