"""Reads a picture on a lattice, and keeps the reading only if it draws the picture back.

A reading says of each cell's core, and of each gate from one core to the next, whether it is inked
or clear. Each of those is compared with the pixels, line by line. So no step can cross ink, and no
wall can hide a way through.
"""

from dataclasses import dataclass

import numpy as np

from clew.formats.pictures.inks import FLOOR, GREEN, NAMED, WALL
from clew.formats.pictures.lattices import Axis, Ruling
from clew.kernels.layout import Array

FLAWS = 6  # one line of pixels in this many may differ: a speck, a pinhole or a wall's ragged end


@dataclass(frozen=True)
class Reading:
    lattice: Ruling
    cells: Array  # their labels
    fences: tuple[Array, Array] | None  # level and upright, as `thin_walls.py` has them

    @property
    def border(self) -> list[Array]:
        """Where the wall is, along each of the four sides."""
        level, upright = self.fences or (self.cells == WALL,) * 2
        return [level[0], level[-1], upright[:, 0], upright[:, -1]]


def lines_through(mask: Array, rows: Array, columns: Array) -> Array:
    """For each stretch of rows and of columns, how many of the rows have a pixel set there."""
    met = np.logical_or.reduceat(np.pad(mask, (0, 1)), columns.ravel(), 1)[:, ::2]
    # NumPy is far quicker along rows.
    counts: Array = np.add.reduceat(met.T.copy(), rows.ravel(), 1, np.int32)[:, ::2].T
    return counts


def gates_of(axis: Axis) -> Array:
    """The stretches from each core to the next, and to the two edges."""
    starts, ends = axis.cores.T
    return np.column_stack([np.append(0, ends - 1), np.append(starts + 1, int(axis.lines[-1]))])


def widths_of(stretches: Array) -> Array:
    return np.diff(stretches)


def are_few(lines: Array, stretches: Array) -> Array:
    """Of three lines or more, one may always differ."""
    widths = widths_of(stretches)
    few: Array = lines <= np.maximum(widths // FLAWS, widths > 2)
    return few


def is_free(mask: Array, across: Axis, stretches: Array) -> Array:
    """Whether little of the mask is in each stretch, and none on the line that a path takes."""
    middles = np.column_stack([across.middles, across.middles + 1])
    near, on = np.split(lines_through(mask, np.vstack([across.cores, middles]), stretches), 2)
    free: Array = are_few(near, across.cores) & (on == 0)
    return free


def read_on(lattice: Ruling, labels: Array) -> Reading | None:
    """`labels` has no specks. A mark may hide wall or floor, so it counts for neither."""
    ys, xs = lattice.ys, lattice.xs
    cells = labels[np.ix_(ys.middles, xs.middles)]
    if lattice.exact:
        return Reading(lattice, cells, None)
    if lattice.wall:
        cells = np.where(cells == WALL, np.uint8(FLOOR), cells)
    fences = []
    for layer, drawn, across, along in ((labels.T, cells.T, xs, ys), (labels, cells, ys, xs)):
        layer = np.ascontiguousarray(layer)
        ink, is_wall, gates = layer == WALL, drawn == WALL, gates_of(along)
        clear = ~ink & ((layer < GREEN) | (layer >= NAMED))
        if not is_free(ink, across, along.cores)[~is_wall].all():
            return None
        if not are_few(lines_through(clear, across.cores, along.cores), across.cores)[
            is_wall
        ].all():
            return None
        is_open = is_free(ink, across, gates)
        if lattice.wall:
            unseen = lines_through(~clear, across.spans, gates)
            shut = are_few(widths_of(across.spans) - unseen, across.spans)
            hidden = lines_through(~clear & ~ink, across.cores, gates) == widths_of(across.cores)
            # Under a mark, what shows of a wall on both sides says that it is there.
            is_open &= ~(
                hidden & shut & (FLAWS * lines_through(ink, across.spans, gates) > 2 * unseen)
            )
            sound = is_open | shut
            fences.append(~is_open)
        else:
            solid = are_few(lines_through(clear, across.cores, gates), across.cores)[:, 1:-1]
            before, after = is_wall[:, :-1], is_wall[:, 1:]
            sound = (before != after) | np.where(before, solid, is_open[:, 1:-1])
        if not sound.all():
            return None
    reading = Reading(lattice, cells, (fences[0].T, fences[1]) if fences else None)
    # Ink that keeps to the corners meets no core or gate, yet most must be in the walls as read.
    inside = drawn_back(reading)[labels == WALL]
    return reading if 2 * inside.sum() >= inside.size else None


def drawn_back(reading: Reading) -> Array:
    """Its walls, in pixels. A thin one is as wide as its gate, and takes in its two posts."""
    axes = reading.lattice.ys, reading.lattice.xs
    walls, lines = reading.cells == WALL, [axis.lines.round() for axis in axes]
    if reading.fences:
        walls = np.zeros([2 * count + 1 for count in walls.shape], bool)
        for view, fences in ((walls, reading.fences[0]), (walls.T, reading.fences[1].T)):
            for part in (np.s_[:-1:2], np.s_[1::2], np.s_[2::2]):
                view[::2, part] |= fences
        lines = [np.concatenate([[0], axis.cores.ravel(), axis.lines[-1:]]) for axis in axes]
    heights, widths = (np.diff(each).astype(int) for each in lines)
    drawn: Array = walls.repeat(heights, 0).repeat(widths, 1)
    return drawn


def keeps_to_cells(reading: Reading, mask: Array) -> bool:
    """Whether some ground of its own cost fills the cells that it is in."""
    ys, xs = reading.lattice.ys, reading.lattice.xs
    drawn = mask[np.ix_(ys.middles, xs.middles)]
    wrong = np.where(drawn, *(lines_through(each, ys.cores, xs.cores) for each in (~mask, mask)))
    return bool(are_few(wrong, ys.cores).all())
