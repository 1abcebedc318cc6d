"""Finds the lattice that a maze was drawn on, from where its colours change.

A guess counts only if every rectangle of it turns out to be of one colour.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clew.formats.pictures.colours import GREEN, NAMED, OTHER, WALL
from clew.kernels.layout import Array

# The shares of the strongest edge below which an edge is taken for noise, in the order tried.
NOISE = 0.45, 0.25, 0.1, 0.03, 0


@dataclass(frozen=True)
class Ruling:
    """Bands of pixels. Where walls are thin, the even bands hold them and the odd ones cells."""

    ys: Array
    xs: Array
    thin: bool
    walls: Array  # for each rectangle


class Boundaries(NamedTuple):
    """For each line between two columns of pixels, in how many rows..."""

    rising: Array  # a wall starts
    falling: Array  # a wall ends
    every: Array  # anything changes
    paired: Array  # anything changes both here and at the next line


def edges_of(labels: Array) -> Boundaries:
    # A mark may lie over walls and floor alike, so its outline says nothing.
    known = (labels < GREEN) | (labels >= NAMED)
    changes = (labels[:, 1:] != labels[:, :-1]) & known[:, 1:] & known[:, :-1]
    paired = np.zeros_like(changes)
    paired[:, :-1] = changes[:, 1:] & changes[:, :-1]
    counted = changes & (labels[:, 1:] == WALL), changes & (labels[:, :-1] == WALL), changes, paired
    return Boundaries(*(np.pad(each.sum(axis=0, dtype=np.int32), 1) for each in counted))


def lines_of(counts: Array, paired: Array | None, noise: float) -> Array:
    """Where the edges are. Given `paired`, one that wavers between two places counts once."""
    at = np.flatnonzero(counts > noise * counts.max())
    if paired is None or len(at) < 2:
        return at.astype(float)
    weaker = np.minimum(counts[at[:-1]], counts[at[1:]])
    wavers = (np.diff(at) == 1) & (paired[at[:-1]] < 0.3 * weaker)
    firsts = np.flatnonzero(np.append(True, ~wavers))
    lines: Array = np.add.reduceat(at * counts[at], firsts) / np.add.reduceat(counts[at], firsts)
    return lines


def pitch_of(gaps: Array) -> float:
    """The length of which all the gaps are about whole multiples, if it is the least of them."""
    pitch = float(gaps[gaps <= gaps.min() + max(1.01, min(2.01, gaps.min() / 2.1))].mean())
    return float(gaps.sum() / np.maximum(1, (gaps / pitch).round()).sum())


def evenly(lines: Array, pitch: float, slack: float) -> Array | None:
    """The lines with the missing ones put in, or None if they are not evenly spaced."""
    if len(lines) < 2:
        return lines if len(lines) else None
    counts = np.append(0, np.maximum(1, (np.diff(lines) / pitch).round()).cumsum())
    slope, first = np.polyfit(counts, lines, 1)
    if (
        np.abs(lines - first - slope * counts).max() > slack
        or abs(slope - pitch) > 0.1 * pitch + 0.5
    ):
        return None
    filled: Array = np.interp(np.arange(counts[-1] + 1), counts, lines)
    return filled


def block_bands(lines: Array, pitch: float, slack: float, strength: Array) -> Array | None:
    """`strength` is the share of each line of pixels along which the colour changes."""
    inner = evenly(lines, pitch, slack)
    if inner is None:
        return None
    ends = []
    for line, edge in ((inner[0], 0), (inner[-1], len(strength) - 1)):
        # The outer wall may be cropped, or thickened by a frame: either way it is one block.
        # A sliver that only crosses its openings is the edge of a window, and no block at all.
        blocks = abs(edge - line) / pitch
        sliver = blocks < 0.45 and strength[round(line)] < 0.25
        ends.append(np.linspace(line, edge, 1 + (0 if sliver else max(1, int(blocks + 0.3))))[1:])
    bands = np.concatenate([ends[0][::-1], inner, ends[1]]).round().astype(int)
    return bands if len(bands) > 1 else None


def peaks_of(counts: Array, noise: float) -> Array:
    """Where edges of one sign are. Blur and rounded ends add weaker ones just beside them."""
    at = np.flatnonzero(counts > noise * counts.max())
    clusters = np.split(at, 1 + np.flatnonzero(np.diff(at) > 1)) if len(at) else []
    return np.array([each[np.argmax(counts[each])] for each in clusters], float)


def thin_bands(edges: Boundaries, crisp: bool, noise: float, size: int) -> Array | None:
    # The outer walls give one edge each: the first falls, and the last rises. They may be thicker
    # than the rest, so they are left out of the spacing where there are enough others.
    rising, falling = peaks_of(edges.rising, noise), peaks_of(edges.falling, noise)
    if min(len(rising), len(falling)) < 2:
        return None
    first, last = falling[0], rising[-1]
    if min(len(rising), len(falling)) > 4:
        rising, falling = rising[:-1], falling[1:]
    pitch = pitch_of(np.append(np.diff(rising), np.diff(falling)))
    ends, starts = (evenly(each, pitch, 1.2 + 0.02 * pitch) for each in (falling, rising))
    if starts is None or ends is None:
        return None
    starts, ends = (extended(lines, pitch, first, last) for lines in (starts, ends))
    starts = np.append(starts[(starts > first + 0.3 * pitch) & (starts < last - 0.5 * pitch)], last)
    ends = np.append(first, ends[(ends > first + 0.5 * pitch) & (ends < last - 0.3 * pitch)])
    if len(starts) != len(ends) or len(starts) < 2 or max(first, size - last) > 2 * pitch:
        return None
    if np.ptp(starts - ends) > 2 + 0.3 * pitch:
        return None
    bands = (
        np.concatenate([[0], np.column_stack([ends, starts]).ravel(), [size]]).round().astype(int)
    )
    widths = np.diff(bands)[1:-1]
    corridor, wall = widths[::2].mean(), widths[1::2].mean()
    # Blocks of two and a half pixels come out as 2, 3, 2, 3: that is no thin wall.
    uneven = corridor - wall > max(1.1, 0.12 * wall) or (crisp and wall == 1 and corridor == 2)
    return bands if uneven and (np.diff(bands) > 0).all() else None


def extended(lines: Array, pitch: float, low: float, high: float) -> Array:
    """With more on both sides, since a line that has no wall on it shows no edge."""
    before, after = np.arange(lines[0], low, -pitch)[:0:-1], np.arange(lines[-1], high, pitch)[1:]
    return np.concatenate([before, lines, after])


def ruled_bands(labels: Array) -> Array | None:
    """The columns of a board whose tiles are parted by thin lines that run right across it."""
    runs_across = (labels == labels[0]).all(axis=0)
    if runs_across.sum() < 3:
        return None
    changes = np.pad((labels[:, 1:] != labels[:, :-1]).mean(axis=0), 1)
    # Such a line is one colour from end to end, and somewhere differs from what is beside it.
    at = np.flatnonzero(runs_across & (np.maximum(changes[1:], changes[:-1]) > 0.15))
    near_edge = (at < 4) | (at >= labels.shape[1] - 4)
    clusters = np.split(inner := at[~near_edge], 1 + np.flatnonzero(np.diff(inner) > 3))
    if len(clusters) < 3:
        return None
    lines = np.array([0, *(each.mean() + 0.5 for each in clusters), labels.shape[1]])
    pitch = pitch_of(np.diff(lines))
    bands = evenly(lines, pitch, 2) if pitch >= 6 and len(lines) > 0.7 * lines[-1] / pitch else None
    return None if bands is None else bands.round().astype(int)


def guesses(labels: Array, crisp: bool) -> Iterator[tuple[Array | None, Array | None, bool]]:
    strips = labels[:400], labels[:, :400].T
    if crisp and all((strip[:, 1:] != strip[:, :-1]).any(axis=0).all() for strip in strips):
        return  # no two lines of pixels are alike, so every pixel is a block
    both = edges_of(labels.T), edges_of(labels)
    sides = list(zip(both, labels.shape, strict=True))
    for noise in NOISE:
        ys, xs = (thin_bands(edges, crisp, noise, size) for edges, size in sides)
        yield ys, xs, True
    for noise in [0] if crisp else NOISE:
        found = [lines_of(each.every, None if crisp else each.paired, noise) for each in both]
        if crisp and max(np.diff(lines).max(initial=0) for lines in found) <= 2:
            # Under two pixels a block, the spacing says little. The pattern of a maze says more.
            ys, xs = (np.append(0, lines).astype(int) for lines in found)
            walls = labels[np.ix_(ys, xs)] == WALL
            if walls[::2, ::2].all() and not walls[1::2, 1::2].any():
                yield np.append(ys, labels.shape[0]), np.append(xs, labels.shape[1]), False
        gaps = [np.diff(lines) for lines in found]
        if not sum(map(len, gaps)):
            continue
        pitches = [[pitch_of(np.concatenate(gaps))] * 2]
        if min(map(len, gaps)) >= 5:  # with enough lines to go by, blocks need not be square
            pitches.append([pitch_of(each) for each in gaps])
        for pair in pitches:
            if min(pair) >= 1.95:
                slack = min(0.75 if crisp else 1 + 0.03 * min(pair), 0.45 * min(pair))
                ys, xs = (
                    block_bands(lines, pitch, slack, edges.every / across)
                    for lines, pitch, edges, across in zip(
                        found, pair, both, labels.shape[::-1], strict=True
                    )
                )
                yield ys, xs, False


def inset_of(bands: Array, exact: bool) -> Array:
    inset: Array = (np.diff(bands) + 3) // 6 * (not exact)
    return inset


def sums(mask: Array, ys: Array, xs: Array, exact: bool) -> Array:
    """How many pixels are set in each rectangle, leaving out any blur at its edges."""
    for bands in (xs, ys):
        inset = inset_of(bands, exact)
        cuts = np.column_stack([bands[:-1] + inset, bands[1:] - inset]).ravel()
        cuts = cuts[:-1] if cuts[-1] == mask.shape[1] else cuts
        mask = np.add.reduceat(mask, cuts, 1, np.int32)[:, ::2].T.copy()  # fastest along rows
    return mask


def find_lattice(labels: Array, crisp: bool) -> Ruling | None:
    """`labels` is cut to the maze's outer wall."""
    for ys, xs, thin in guesses(labels, crisp):
        if lattice := tried(labels, ys, xs, thin, exact=crisp and not thin):
            return lattice
    return None


def find_ruled_lattice(labels: Array, colours: Array) -> Ruling | None:
    """A pale line on white shows only in the colours, and a noisy one only in the labels."""
    for layer in (colours, labels) if min(labels.shape) >= 20 else ():
        if (xs := ruled_bands(layer)) is not None:
            return tried(labels, ruled_bands(layer.T), xs, thin=False, exact=False)
    return None


def tried(
    labels: Array, ys: Array | None, xs: Array | None, thin: bool, exact: bool
) -> Ruling | None:
    if ys is None or xs is None or min(np.diff(ys).min(), np.diff(xs).min()) < 1:
        return None
    is_known, is_wall = (labels < GREEN) | (labels > OTHER), labels == WALL
    areas = np.outer(*(np.diff(bands) - 2 * inset_of(bands, exact) for bands in (ys, xs)))
    known = areas if is_known.all() else sums(is_known, ys, xs, exact)
    share = sums(is_wall, ys, xs, exact) / np.maximum(known, 1)
    # A mark hides what is under it, and its fringe is no guide.
    hidden = known < 0.4 * areas
    mixed = (np.minimum(share, 1 - share) > (0 if exact else 0.2)) & ~hidden
    walls = (share > 0.5) & ~hidden
    if thin:
        if hidden.any():  # what shows of a wall on either side of a mark says that it is there
            walls |= hidden & (2 * sums(is_wall, ys, xs, True) > sums(is_known, ys, xs, True))
        # Lines may end anywhere within a post, and a few cells may have a letter in them.
        written = (share[1::2, 1::2] > 0.04) & ~hidden[1::2, 1::2]
        mixed[::2, ::2] = False
        mixed[1::2, 1::2] = written & (written.sum() > min(4, written.size // 8))
    else:
        mixed[[0, -1]] = mixed[:, [0, -1]] = exact and mixed.any()  # a frame may lie outside
    return None if mixed.any() else Ruling(ys, xs, thin, walls)
