"""The size of a map's cells on the ground, where its projection stretches them."""

from dataclasses import dataclass

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array, Offset
from clew.spaces.grid.topology import Cell


@dataclass(frozen=True, eq=False)
class GroundScale:
    """A cell's height, its width, and the cosine of the angle between those two sides.

    `samples` has a layer for each of the three. Its rows and columns are spread evenly from the
    map's first cell to its last, and the cells between are interpolated. Along an axis on which
    nothing changes there is one sample.
    """

    samples: Array
    shape: Cell  # of the map

    @property
    def varies_by_column(self) -> bool:
        return bool(self.samples.shape[2] > 1)

    @cached_property
    def middle_sides(self) -> tuple[float, float]:
        """A cell's height and width in the middle of the map."""
        row, column = (np.array((size - 1) / 2) for size in self.shape)
        return float(self.layer_at(0, row, column)), float(self.layer_at(1, row, column))

    def layer_at(self, layer: int, rows: Array, columns: Array) -> Array:
        """One layer at some cells, by bilinear interpolation."""
        samples = self.samples[layer]
        above, below, down = bracket(rows, self.shape[0], samples.shape[0])
        left, right, across = bracket(columns, self.shape[1], samples.shape[1])
        upper = samples[above, left] * (1 - across) + samples[above, right] * across
        lower = samples[below, left] * (1 - across) + samples[below, right] * across
        values: Array = upper * (1 - down) + lower * down
        return values

    def at(self, rows: Array, columns: Array) -> list[Array]:
        """The three layers at some cells."""
        return [self.layer_at(layer, rows, columns) for layer in range(3)]

    def everywhere(self) -> list[Array]:
        """The three layers at every cell or, where they vary only by row, down one column."""
        columns = self.shape[1] if self.varies_by_column else 1
        return self.at(np.arange(self.shape[0])[:, None], np.arange(columns))


def bracket(cells: Array, size: int, count: int) -> tuple[Array, Array, Array]:
    """The samples before and after each cell on one axis, and how far between them it lies."""
    place = cells * (count - 1) / max(size - 1, 1)
    before = place.astype(np.intp)
    return before, np.minimum(before + 1, count - 1), place - before


def local_length(layers: list[Array], offset: Offset) -> Array:
    """The length of an offset at the scale of each cell, by the law of cosines."""
    tall, wide, cosine = layers
    down = offset[0] * tall
    across = offset[1] * wide
    squares = down * down + across * across + 2 * down * across * cosine
    lengths: Array = np.sqrt(np.maximum(squares, 0))
    return lengths


def step_lengths(layers: list[Array], offset: Offset) -> Array:
    """From each cell, the length of the step by an offset."""
    here = local_length(layers, offset)
    there = np.roll(here, (-offset[0], -offset[1]), axis=(0, 1))
    return between(here, there)


def between(here: Array, there: Array) -> Array:
    """A step's length, from those at the scales of its two ends. The way back is as long.

    The harmonic mean holds even at the rim of an equal-area map, where the scale is unbounded.
    """
    lengths: Array = 2 * (here * there) / np.maximum(here + there, 1e-300)
    return lengths
