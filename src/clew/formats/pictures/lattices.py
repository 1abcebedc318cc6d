"""The lattices that a picture may have been drawn on, from the spacing of its edges.

These are only guesses. `readings.py` checks each against the picture.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clew.kernels.layout import Array

SLACK = 0.25  # how far a line may stray from its place, as a share of a cell
ENOUGH_LINES = 5  # fewer could be evenly spaced by chance, so they get a pixel of slack at most
IN_STEP = 0.4  # the least share of the edges that must keep to a spacing
MOST_GUESSES = 6
FINENESS = 32  # spacings are tried so finely that the last line is off by under a 60th of a cell
THINNER = 1.125  # a corridor is wider than a thin wall by this factor, and by over a pixel


class Axis(NamedTuple):
    """The cells along one side. A stretch is a pair: its first pixel, and the one past its last."""

    lines: Array  # where they meet
    cores: Array  # the stretch that each has to itself, however its lines stray
    spans: Array  # the stretch between its walls

    @classmethod
    def of(cls, lines: Array, size: int, slack: float, wall: float = 0) -> "Axis":
        """The first and last lines are moved to the edges of the picture."""
        middles = ((lines[:-1] + lines[1:]) / 2).clip(0.5, size - 0.5)
        lows, highs = lines[:-1].clip(0) + wall / 2, lines[1:].clip(0, size) - wall / 2

        def stretches(inset: float) -> Array:
            firsts = np.minimum(np.round(lows + inset), np.floor(middles))
            ends = np.maximum(np.round(highs - inset), np.floor(middles) + 1)
            return np.column_stack([firsts, ends]).astype(int)

        return cls(np.concatenate([[0], lines[1:-1], [size]]), stretches(slack), stretches(0))

    @property
    def middles(self) -> Array:
        middles: Array = self.cores.sum(axis=1) // 2
        return middles


class Ruling(NamedTuple):
    ys: Axis
    xs: Axis
    corridor: float  # a cell's width, in pixels
    wall: float = 0  # the width of the walls between cells, where they are not cells themselves
    loose: bool = False  # it has enough lines to be trusted though they stray
    exact: bool = False  # each of its cells is known to be all wall or none


class Profile:
    """How much of a wall starts and ends at each line between pixels, along one side."""

    def __init__(self, starts: Array, ends: Array, longest: int) -> None:
        self.size, self.counts = len(starts) + 1, starts + ends
        self.samples = 2 ** math.ceil(math.log2(FINENESS * longest))
        total = max(float(self.counts.sum()), 1e-9)
        self.starts, self.ends = (
            np.fft.rfft(np.append(0, each / total), self.samples) for each in (starts, ends)
        )

    def lines(self, wave: complex, pitch: float, least: float = 0.5) -> Array:
        """The lines of a wave, round every cell of which over `least` is in the picture."""
        first = (-np.angle(wave) / math.tau * pitch if wave else 0) % pitch
        lines = first + pitch * np.arange(-1, self.size // pitch + 2)
        inside = np.flatnonzero(np.diff(lines.clip(0, self.size)) > least * pitch)
        return lines[inside[0] : inside[-1] + 2] if len(inside) else np.array([0, self.size])

    def are_enough(self, lines: Array) -> bool:
        """Whether enough of these lines have an edge, and no mere speck, beside them."""
        nearest = np.searchsorted((lines[:-1] + lines[1:]) / 2, np.arange(1, self.size))
        counts = np.bincount(nearest, self.counts, len(lines))
        return bool(np.count_nonzero(counts > counts.mean() * SLACK) >= ENOUGH_LINES)


def edges_in(steps: tuple[Array, Array]) -> tuple[Profile, Profile]:
    """`steps` is how each pixel differs from the last, down the columns and along the rows."""
    longest = 1 + max(each.shape[1] for each in steps)
    down, along = (Profile(each.clip(0).sum(0), (-each).clip(0).sum(0), longest) for each in steps)
    return down, along


def peaks(down: Array, along: Array) -> Iterator[tuple[int, int]]:
    """The frequencies that the edges keep step with, lowest first: of squares, then of oblongs."""

    def of(strengths: Array) -> list[int]:
        padded = np.append(strengths, 0)
        tops = 1 + np.flatnonzero((padded[1:-1] > padded[:-2]) & (padded[1:-1] >= padded[2:]))
        floor = max(IN_STEP, strengths[tops].max(initial=0) * (1 - SLACK))
        found: list[int] = tops[strengths[tops] > floor][:MOST_GUESSES].tolist()
        return found

    yield from ((each, each) for each in of((down + along) / 2))
    yield from zip(of(down)[:1], of(along)[:1], strict=False)


def blocks(edges: tuple[Profile, Profile], cropped: bool = False) -> Iterator[Ruling]:
    """With `cropped`, the outermost blocks may be cut to a sliver."""
    waves = [each.starts + each.ends for each in edges]
    for found in peaks(*map(np.abs, waves)):
        pitches = [each.samples / at for each, at in zip(edges, found, strict=True)]
        lines = [
            each.lines(wave[at], pitch, 0.5 / pitch if cropped else 0.5)
            for each, wave, at, pitch in zip(edges, waves, found, pitches, strict=True)
        ]
        if lattice := lattice_of(edges, lines, min(pitches), 0, found[0] == found[1]):
            yield lattice


def thin_walls(edges: tuple[Profile, Profile]) -> Iterator[Ruling]:
    for found in peaks(*(np.abs(each.starts) + np.abs(each.ends) for each in edges)):
        lines, pitches, widths = [], [], []
        for each, at in zip(edges, found, strict=True):
            start, end, pitch = each.starts[at], each.ends[at], each.samples / at
            turn = np.angle(start * end.conjugate()) % math.tau
            lines.append(each.lines(start * np.exp(-0.5j * turn), pitch))
            pitches.append(pitch)
            widths.append(pitch * turn / math.tau)
        wall, corridor = max(widths), min(np.subtract(pitches, widths))
        # Blocks of two and a half pixels come out as 2, 3, 2, 3: that is no thin wall.
        thin = wall > 0.5 and corridor > min(max(THINNER * wall, wall + THINNER), 2 * wall - SLACK)
        if thin and (lattice := lattice_of(edges, lines, corridor, wall, found[0] == found[1])):
            yield lattice


def lattice_of(
    edges: tuple[Profile, Profile], lines: list[Array], corridor: float, wall: float, square: bool
) -> Ruling | None:
    if min(map(len, lines)) <= 2:
        return None
    loose = all(map(Profile.are_enough, edges, lines))
    slack = SLACK * corridor if loose or wall else min(1, SLACK * corridor)
    sizes = [each.size for each in edges]
    off = max(
        max(abs(each[0]), abs(each[-1] - size)) for each, size in zip(lines, sizes, strict=True)
    )
    if not loose and (not square or off > wall + max(slack, SLACK * corridor * bool(wall)) + 0.5):
        return None
    ys, xs = (Axis.of(each, size, slack, wall) for each, size in zip(lines, sizes, strict=True))
    return Ruling(ys, xs, corridor, wall, loose)


def runs(walls: Array) -> Iterator[Ruling]:
    """Blocks of one to three pixels are too small to be timed, but each repeats exactly."""
    lines = []
    for layer in (walls, walls.T):
        changes = np.flatnonzero((layer[1:] != layer[:-1]).any(axis=1))
        lines.append(np.concatenate([[0], changes + 1, [len(layer)]]))
    widths = np.concatenate([*map(np.diff, lines)])
    if widths.max() > 1 and np.ptp(widths) <= 1:
        # A map of single pixels may repeat a line too, but it has no post at every corner.
        cells = walls[np.ix_(*(each[:-1] for each in lines))]
        if cells[::2, ::2].all() and not cells[1::2, 1::2].any():
            ys, xs = (Axis.of(each, each[-1], 0) for each in lines)
            yield Ruling(ys, xs, 1, exact=True)
