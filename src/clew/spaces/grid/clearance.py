"""How close cells are to walls or to goals, in a straight line."""

from collections.abc import Sequence

import numpy as np

from clew.kernels.layout import Array
from clew.search.budget import Budget
from clew.spaces.grid.topology import Cell


def too_close(floor: Array, radius: float, wrap: bool) -> Array:
    """The open cells whose centres are within `radius` cells of a wall's centre."""
    from scipy.ndimage import distance_transform_edt

    if wrap and floor.all():
        return ~floor
    pads = [int(min(radius, size // 2)) + 1 if wrap else 1 for size in floor.shape]
    padded = np.pad(floor, [(pad, pad) for pad in pads], "wrap" if wrap else "constant")
    clearance = distance_transform_edt(padded)[tuple(slice(pad, -pad) for pad in pads)]
    close: Array = floor & (clearance <= radius * (1 + 1e-9))  # 0.15 / 0.05 is just under 3
    return close


def closest(reached: Array, goals: Sequence[Cell], wrap: bool, budget: Budget) -> Array:
    """The reached cells that are closest to a goal."""
    # A cell with every side reached has a neighbour that is closer, unless it is a goal.
    sides = [np.roll(reached, by, axis) for by in (-1, 1) for axis in range(reached.ndim)]
    inner = np.logical_and.reduce(sides)
    inner[tuple(np.transpose(goals))] = False
    cells = np.argwhere(reached & ~inner)
    squares = np.full(len(cells), np.iinfo(np.int64).max)
    for goal in goals:
        budget.check()
        gaps = np.abs(cells - goal)
        if wrap:
            gaps = np.minimum(gaps, reached.shape - gaps)
        squares = np.minimum(squares, np.square(gaps).sum(axis=1))
    least: Array = cells[squares == squares.min(initial=np.iinfo(np.int64).max)]
    return least
