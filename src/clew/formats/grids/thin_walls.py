"""Mazes whose walls lie between their cells, whether drawn in text or in a picture.

`level` says for each of the rows + 1 lines whether a wall runs along each column, and `upright`
says the same for the columns + 1 lines and each row.
"""

from collections.abc import Sequence

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.features import Features
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.square import FENCES
from clew.spaces.grid.terrain import WALL_AND_FLOOR, Ground
from clew.spaces.grid.topology import Cell


def thin_maze(
    level: Array,
    upright: Array,
    starts: Sequence[Cell],
    goals: Sequence[Cell],
    frame: Frame | None = None,
) -> Ground:
    sides = level[:-1], level[1:], upright[:, :-1], upright[:, 1:]
    fences = np.zeros(sides[0].shape, np.uint8)
    for side, bit in zip(sides, FENCES.values(), strict=True):
        fences |= side * np.uint8(bit)
    features = Features(fences=fences, frame=frame)
    return Ground(np.ones_like(fences), WALL_AND_FLOOR, features, tuple(starts), tuple(goals))


def openings(level: Array, upright: Array) -> list[Cell]:
    """The cell just inside each gap in the outer wall, in reading order."""
    last_row, last_column = len(upright) - 1, level.shape[1] - 1
    return sorted(
        [(0, column) for column in gaps(level[0])]
        + [(last_row, column) for column in gaps(level[-1])]
        + [(row, 0) for row in gaps(upright[:, 0])]
        + [(row, last_column) for row in gaps(upright[:, -1])]
    )


def gaps(wall: Array) -> list[int]:
    """The middle of each run that has no wall."""
    changes = np.flatnonzero(np.diff(wall, prepend=True, append=True))
    middles: list[int] = ((changes[::2] + changes[1::2] - 1) // 2).tolist()
    return middles
