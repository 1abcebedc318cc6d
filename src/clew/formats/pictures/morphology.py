"""Measures of a binary mask: its bounding box, its connected components and its stroke width."""

from typing import TypeAlias

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.spaces.grid.patches import Patches

Box: TypeAlias = tuple[slice, slice]  # rows and columns

SAMPLED_ROWS = 256  # enough to judge a picture of any height by
SPECK = 3  # how many pixels a stray one spreads over, once a picture is resized
FRINGE = 2  # how many pixels an edge then blurs to each side


def border_pixels(image: Array) -> Array:
    """The outermost pixels, in order round the edge."""
    return np.concatenate([image[0], image[1:, -1], image[-1, -2::-1], image[-2:0:-1, 0]])


def whole_box(image: Array) -> Box:
    """The box of all the pixels."""
    return np.s_[0 : image.shape[0], 0 : image.shape[1]]


def bounding_box(mask: Array) -> Box:
    """The box round the set pixels or, with none set, the whole."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not len(rows):
        return whole_box(mask)
    columns = np.flatnonzero(mask.any(axis=0))
    return np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def sample_rows(image: Array) -> Array:
    """Some of the rows. An odd stride sees both the rooms and the walls of a maze."""
    odd_stride = (len(image) // SAMPLED_ROWS) | 1
    return image[::odd_stride]


def stroke_width(mask: Array) -> float:
    """How wide the set parts are: the median length of their runs, across and down."""
    lengths = np.concatenate([run_lengths(sample_rows(mask)), run_lengths(sample_rows(mask.T))])
    return float(np.median(lengths)) if len(lengths) else 0


def run_lengths(mask: Array) -> Array:
    """The length of each run of set pixels along the rows."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    lengths: Array = changes[1::2] - changes[::2]
    return lengths


def speck_size(corridor: float) -> float:
    """The longest speck that can be ignored, as too small to bar a corridor of this width."""
    return min(SPECK, corridor / 2 - 1)


class Components:
    """The 8-connected components of a mask, which are found only when they are needed."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask

    @cached_property
    def patches(self) -> Patches:
        """The result of connected-component labelling."""
        return Patches(self.mask, corners=True)

    @cached_property
    def bounds(self) -> Array:
        """Each component's top, left, bottom and right."""
        return self.patches.boxes()

    @cached_property
    def boxes(self) -> list[Box]:
        """Each component's bounding box."""
        return [np.s_[top:bottom, left:right] for top, left, bottom, right in self.bounds.tolist()]

    @cached_property
    def lengths(self) -> Array:
        """The longer side of each component's box."""
        lengths: Array = (self.bounds[:, 2:] - self.bounds[:, :2]).max(axis=1)
        return lengths

    def where(self, is_kept: Array) -> Array:
        """The mask of some components, given a truth for each."""
        mask: Array = np.append(False, is_kept)[self.patches.numbers]
        return mask

    def longer_than(self, length: float) -> Array:
        """The mask, without its components of up to this length."""
        if length < 1 or (self.lengths > length).all():
            return self.mask
        return self.where(self.lengths > length)
