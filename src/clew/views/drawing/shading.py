"""The colours of ground and of marks, and of many cells that share one dot."""

from typing import Any

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.board import WALL_SHADE
from clew.traces.replay import FRONTIER, UNSEEN, VISITED
from clew.views.drawing import palette

PATH, START, GOAL = range(FRONTIER + 1, FRONTIER + 4)  # of two roles, the higher shows


def shade_colours() -> Array:
    """The colour of each shade of ground, in each role."""
    ground = np.linspace(palette.FLOOR, palette.HEAVY, 256)
    colours = np.empty((6, 256, 3))
    colours[UNSEEN] = ground
    colours[VISITED] = ground + (palette.VISITED - ground) * palette.VISITED_SHARE
    colours[FRONTIER:] = np.array([palette.FRONTIER, palette.PATH, palette.START, palette.GOAL])[
        :, None
    ]
    colours[:PATH, WALL_SHADE] = palette.WALL
    return colours.round().astype(np.uint8)


COLOURS = shade_colours()


def shrink(layer: Array, factor: int, combine: np.ufunc, kind: Any = None) -> Array:
    """Combine the cells of each square block."""
    for _ in range(2 if factor > 1 else 0):
        rows = layer[::factor].astype(kind or layer.dtype)
        for offset in range(1, min(factor, len(layer))):
            part = layer[offset::factor]
            combine(rows[: len(part)], part, out=rows[: len(part)])
        layer = rows.swapaxes(0, 1)
    return layer


def small_colours(shades: Array, roles: Array, factor: int) -> Array:
    """The colour of each block: the ground's mean, unless the search has marked the block."""
    if factor == 1:
        colours: Array = COLOURS[roles, shades]
        return colours
    stride = max(step for step in (1, 3, 5, 7, 9, 11) if factor % step == 0)  # odd, for mazes
    under = COLOURS[np.minimum(roles[::stride, ::stride], VISITED), shades[::stride, ::stride]]
    counts = shrink(np.ones(under.shape[:2], np.uint8), factor // stride, np.add, np.uint32)
    colours = (shrink(under, factor // stride, np.add, np.uint32) // counts[..., None]).astype(
        np.uint8
    )
    top = shrink(roles, factor, np.maximum)
    colours[top >= FRONTIER] = COLOURS[top[top >= FRONTIER], 0]
    return colours
