"""A board whose tiles are parted by grid lines. They run everywhere, so they are not walls."""

from collections.abc import Iterator

import numpy as np

from clew.formats.pictures.colours import ALIKE, BINS, BLACK, apart, census, commonest
from clew.formats.pictures.lattices import ENOUGH_LINES, SLACK, Axis, Ruling, edges_in, peaks
from clew.formats.pictures.masks import Box, Pieces, box_of, rim, sampled, stroke_of
from clew.formats.pictures.readings import FLAWS, gates_of
from clew.kernels.layout import Array

SMALLEST_TILE = 6  # pixels; below this, a line and its blur leave no room for a colour


def boxes(bins: Array) -> Iterator[Box]:
    """The page, what lies inside its margin, and the bulkiest thing there, without a title."""
    yield np.s_[0 : bins.shape[0], 0 : bins.shape[1]]
    drawn = (apart(commonest(census(rim(bins)))) >= ALIKE)[bins]
    if drawn.any() and stroke_of(~drawn) >= SMALLEST_TILE / 2:
        yield box_of(drawn)
        yield max(Pieces(drawn).numbered[1], key=lambda box: drawn[box].size)


def find_tiles(bins: Array) -> tuple[Box, Ruling] | None:
    # Tiles in two colours change twice in six pixels at most, so this is a map of single pixels.
    rows = sampled(bins)
    if (
        np.count_nonzero(census(rows.ravel())) <= 2
        and 3 * np.count_nonzero(np.diff(rows)) > rows.size
    ):
        return None
    for box in boxes(bins):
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
                lined = lines_between(board, ys, xs), lines_between(board.T, xs, ys)
                if min(lined) > 0 and sum(lined) >= ENOUGH_LINES:
                    return box, Ruling(ys, xs, pitch, loose=True)
    return None


def lines_between(bins: Array, ys: Axis, xs: Axis) -> int:
    """How many gates have a grid line. It is 0 unless tiles of one colour all have it alike."""
    rows = BINS[bins[ys.middles]]
    tiles = rows[:, xs.middles]
    if len(xs.middles) < 3:
        return 0
    owners = np.searchsorted(xs.lines, np.arange(bins.shape[1]) + 0.5) - 1
    contrast = np.pad(apart(tiles[:, owners], rows), ((0, 0), (0, 1)))
    plain = np.maximum.reduceat(contrast, xs.cores.ravel(), 1)[:, ::2] < ALIKE
    if (~plain).sum() > max(2, plain.size // FLAWS**2):  # two may bear a mark
        return 0
    gates = gates_of(xs)[1:-1].ravel()
    weights, darkest = (each.reduceat(contrast, gates, 1)[:, ::2] for each in (np.add, np.maximum))
    twins = (apart(tiles[:, :-1], tiles[:, 1:]) < ALIKE) & plain[:, :-1] & plain[:, 1:]
    lined = unjudged = twins & (darkest > ALIKE)
    while unjudged.any():
        pairs = twins & (apart(tiles[:, 1:][unjudged][0], tiles[:, 1:]) < ALIKE)
        # On squared paper the walls are lines too, but heavier ones than the rest of their line.
        if not (lined & (2 * weights > np.where(pairs, weights, 0).max(axis=0)))[pairs].all():
            return 0
        unjudged = unjudged & ~pairs
    # Between two colours, a line is further from each than they could blur.
    at = rows[:, xs.lines[1:-1].astype(int)]
    detour = apart(at, tiles[:, :-1]) + apart(at, tiles[:, 1:]) - apart(tiles[:, :-1], tiles[:, 1:])
    crossed = ~twins & (detour > ALIKE)
    return int(lined.sum() + crossed.sum() * (2 * crossed.sum() > (~twins).sum()))


def without_lines(bins: Array, lattice: Ruling) -> Array:
    """Each tile's core, stretched over its lines."""

    def nearest(axis: Axis) -> Array:
        pixels = np.arange(int(axis.lines[-1]))
        firsts, ends = axis.cores[np.searchsorted(axis.lines, pixels + 0.5) - 1].T
        places: Array = pixels.clip(firsts, ends - 1)
        return places

    stretched: Array = bins[np.ix_(nearest(lattice.ys), nearest(lattice.xs))]
    return stretched
