"""Measures of a set of pixels: its box, its edge, its pieces and the width of its strokes."""

from functools import cached_property
from typing import TypeAlias

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.patches import Patches

Box: TypeAlias = tuple[slice, slice]

SAMPLED_LINES = 256  # enough rows to judge a picture of any height by
SPECK = 3  # a stray pixel spreads over this many, once the picture is resized
FRINGE = 2  # and an edge this far to each side


def rim(layer: Array) -> Array:
    """The outermost pixels, in order round the edge."""
    return np.concatenate([layer[0], layer[1:, -1], layer[-1, -2::-1], layer[-2:0:-1, 0]])


def box_of(mask: Array) -> Box:
    """With no pixel set, it is the whole."""
    rows, columns = (np.flatnonzero(mask.any(axis) | ~mask.any()) for axis in (1, 0))
    return np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def sampled(layer: Array) -> Array:
    """Some of the rows. An odd stride sees both the rooms and the walls of a maze."""
    return layer[:: len(layer) // SAMPLED_LINES | 1]


def stroke_of(mask: Array) -> float:
    """How wide the set parts are: the median length of their runs, across and down."""
    ends = [np.diff(sampled(each), prepend=False, append=False) for each in (mask, mask.T)]
    runs = np.concatenate([np.diff(np.flatnonzero(each))[::2] for each in ends])
    return float(np.median(runs)) if len(runs) else 0


class Pieces:
    """The connected parts of a mask."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask

    @cached_property
    def numbered(self) -> tuple[Array, list[Box], Array]:
        """Each pixel's piece, from 1; each piece's box; and the longer side of that."""
        patches = Patches(self.mask, corners=True)
        sides = patches.boxes()
        boxes = [np.s_[top:bottom, left:right] for top, left, bottom, right in sides.tolist()]
        return patches.numbers, boxes, (sides[:, 2:] - sides[:, :2]).max(axis=1)

    def longer_than(self, length: float) -> Array:
        if length < 1:
            return self.mask
        pieces, _, lengths = self.numbered
        return self.mask if (lengths > length).all() else np.append(False, lengths > length)[pieces]
