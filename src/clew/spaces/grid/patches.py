"""Connected-component labelling of a mask, in NumPy alone, since a browser has no SciPy."""

from functools import reduce

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array


class Patches:
    """A mask's patches, numbered from 1 in reading order. With `corners`, a touch joins two."""

    def __init__(self, mask: Array, corners: bool = False) -> None:
        self.mask, self.stride = mask, mask.shape[1] + 1
        edges = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (0, 1))).ravel(), prepend=False))
        self.starts, self.ends = edges[::2], edges[1::2]  # of the runs along rows
        roots = union_find(len(self.starts), *self.touching_runs(corners))
        ranks = np.cumsum(roots == np.arange(len(roots)))
        self.of_runs = ranks[roots]
        self.count = int(ranks[-1]) if len(ranks) else 0

    def touching_runs(self, corners: bool) -> tuple[Array, Array]:
        """Each run, once for each run of the row above that it touches; and those runs."""
        first = self.ends.searchsorted(self.starts - self.stride - corners, "right")
        counts = self.starts.searchsorted(self.ends - self.stride + corners) - first
        lower = np.repeat(np.arange(len(self.starts)), counts)
        upper = np.arange(len(lower)) + np.repeat(first + counts - counts.cumsum(), counts)
        return lower, upper

    @cached_property
    def numbers(self) -> Array:
        """Each cell's patch, or 0."""
        numbers = np.zeros(self.mask.shape, np.int32)
        numbers[self.mask] = np.repeat(self.of_runs.astype(np.int32), self.ends - self.starts)
        return numbers

    def largest(self) -> Array:
        sizes = np.bincount(self.of_runs, self.ends - self.starts, minlength=2)
        chosen: Array = self.numbers == 1 + np.argmax(sizes[1:])
        return chosen

    def boxes(self) -> Array:
        """For each patch: its top, its left, and one past its bottom and its right."""
        rows, lefts = np.divmod(self.starts, self.stride)
        sides = np.full((4, self.count), self.mask.size)
        for side, each in zip(
            sides, (rows, lefts, -1 - rows, self.starts - self.ends - lefts), strict=True
        ):
            np.minimum.at(side, self.of_runs - 1, each)
        return np.abs(sides.T)  # type: ignore[no-any-return]


def union_find(count: int, ones: Array, others: Array) -> Array:
    """For each of so many items, the lowest that some chain of these pairs joins it to."""
    roots = np.arange(count)
    # Each round hangs roots on lower ones that they touch, and points every item at its root.
    while len(ones):
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        above = roots[roots]
        while (above != roots).any():
            roots, above = above, above[above]
        ones, others = roots[ones], roots[others]
        apart = ones != others
        ones, others = ones[apart], others[apart]
    return roots


def spread(mask: Array) -> Array:
    """The mask with every cell that touches it."""
    wide = np.pad(mask, 1)
    wide = wide[:-2] | wide[1:-1] | wide[2:]
    return wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]  # type: ignore[no-any-return]


def box_sums(values: Array, side: int, edge: str) -> Array:
    """The sum over a square round each cell. `edge` is a mode of `np.pad`."""
    for _ in range(2):
        padded = np.pad(values, ((side // 2, (side - 1) // 2), (0, 0)), edge)  # type: ignore[call-overload]
        values = reduce(np.add, (padded[at : at + len(values)] for at in range(side))).T
    return values
