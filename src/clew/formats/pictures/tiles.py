"""A board whose tiles are parted by grid lines. They run everywhere, so they are not walls."""

import numpy as np

from clew.formats.pictures.colours import ALIKE, BINS, BLACK, apart
from clew.formats.pictures.lattices import ENOUGH_LINES, SLACK, Axis, Ruling, edges_in, peaks
from clew.formats.pictures.masks import Box, box_of, rim, sampled
from clew.formats.pictures.readings import FLAWS, gates_of
from clew.kernels.layout import Array

SMALLEST_TILE = 6  # pixels; below this, a line and its blur leave no room for a colour


def find_tiles(bins: Array) -> tuple[Box, Ruling] | None:
    """On the whole page, or inside its margin."""
    boxes = [np.s_[0 : bins.shape[0], 0 : bins.shape[1]]]
    if (margin := apart(BINS[bins[0, 0]]) < ALIKE)[rim(bins)].all():
        boxes.append(box_of(~margin[bins]))
    for box in boxes:
        board = bins[box]
        down, along = (
            apart(BLACK, np.diff(BINS[sampled(each)], axis=1)) for each in (board.T, board)
        )
        edges = edges_in((down, along))
        for found in peaks(*(np.abs(each.starts) for each in edges)):
            pitches = [each.samples / at for each, at in zip(edges, found, strict=True)]
            if (pitch := min(pitches)) >= SMALLEST_TILE:
                ys, xs = (
                    Axis.of(each.lines(each.starts[at], step), each.size, SLACK * pitch)
                    for each, at, step in zip(edges, found, pitches, strict=True)
                )
                if is_ruled(board, ys, xs) and is_ruled(board.T, xs, ys):
                    return box, Ruling(ys, xs, pitch, loose=True)
    return None


def is_ruled(bins: Array, ys: Axis, xs: Axis) -> bool:
    """Whether the tiles are plain, with the same line between every two of one colour."""
    rows = BINS[bins[ys.middles]]
    tiles = rows[:, xs.middles]
    if len(xs.middles) < 3:
        return False
    owners = np.searchsorted(xs.lines, np.arange(bins.shape[1]) + 0.5) - 1
    contrast = np.pad(apart(tiles[:, owners], rows), ((0, 0), (0, 1)))
    plain = np.maximum.reduceat(contrast, xs.cores.ravel(), 1)[:, ::2] < ALIKE
    if (~plain).sum() > max(2, plain.size // FLAWS**2):  # two may bear a mark
        return False
    gates = gates_of(xs)[1:-1].ravel()
    weights, darkest = (each.reduceat(contrast, gates, 1)[:, ::2] for each in (np.add, np.maximum))
    twins = (apart(tiles[:, :-1], tiles[:, 1:]) < ALIKE) & plain[:, :-1] & plain[:, 1:]
    lined = twins & (darkest > ALIKE)
    if not lined.any():
        return False
    ground = np.median(tiles[:, 1:][lined], axis=0)
    pairs = twins & (apart(ground, tiles[:, 1:]) < ALIKE)
    # On squared paper the walls are lines too, but heavier ones than the rest of their line.
    heaviest = np.where(pairs, weights, 0).max(axis=0)
    even = lined & (2 * weights > heaviest)
    return bool(even[pairs].all() and 2 * pairs.sum() >= ENOUGH_LINES)


def without_lines(bins: Array, lattice: Ruling) -> Array:
    """Each tile's core, stretched over its lines."""

    def nearest(axis: Axis) -> Array:
        pixels = np.arange(int(axis.lines[-1]))
        firsts, ends = axis.cores[np.searchsorted(axis.lines, pixels + 0.5) - 1].T
        places: Array = pixels.clip(firsts, ends - 1)
        return places

    stretched: Array = bins[np.ix_(nearest(lattice.ys), nearest(lattice.xs))]
    return stretched
