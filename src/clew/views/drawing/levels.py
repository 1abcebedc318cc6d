"""Cuts the drawing of a volume into flat ones: every level or, of many, one and the view above."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.board import DARKEST, WALL_SHADE, Board
from clew.views.drawing.drawing import Drawing

MOST_ABREAST = 12  # levels; the player has the same number


class Flat(Board):
    """One level of a volume or, with none, all of them from above, darker where more is wall."""

    def __init__(self, volume: Board, level: int | None) -> None:
        super().__init__(volume.grid)
        self.volume, self.level, self.shape = volume, level, volume.shape[1:]
        self.size = math.prod(self.shape)

    @cached_property
    def shades(self) -> Array:
        if self.level is not None:
            return self.volume.shades[self.level]  # type: ignore[no-any-return]
        share = (self.volume.shades == WALL_SHADE).mean(axis=0)
        depth = np.ceil(DARKEST * np.sqrt(share / (share.max() or 1)))
        return np.where(share < 1, depth, WALL_SHADE).astype(np.uint8)

    @cached_property
    def letters(self) -> Array:
        return np.full(self.shape, " ") if self.level is None else self.volume.letters[self.level]

    @cached_property
    def notes(self) -> dict[int, str]:
        noted = self.volume.notes.items()
        return {at % self.size: note for at, note in noted if at // self.size == self.level}


def count_flats(board: Board) -> int:
    return board.shape[0] if board.shape[0] <= MOST_ABREAST else 2


def flats_of(drawing: Drawing, volume: Board) -> list[Drawing]:
    """Each has a title that says what it shows."""
    if (count := volume.shape[0]) <= MOST_ABREAST:
        return [flat_of(drawing, Flat(volume, level)) for level in range(count)]
    likely = drawing.latest, *drawing.faults, *drawing.starts, *drawing.goals, volume.size // 2
    level = next(place for place in likely if place is not None) * count // volume.size
    return [flat_of(drawing, Flat(volume, each)) for each in (int(level), None)]


def flat_of(drawing: Drawing, flat: Flat) -> Drawing:
    level, area = flat.level, flat.size

    def shown(places: Array) -> Array:
        return np.ones(places.shape, bool) if level is None else places // area == level

    def kept(given: object) -> Array:
        places = np.asarray(given, int)
        return places[shown(places)] % area  # type: ignore[no-any-return]

    def layer(values: Array | None, combine: np.ufunc) -> Array | None:
        if values is None:
            return None
        levels = values.reshape(-1, area)
        return combine.reduce(levels) if level is None else levels[level]  # type: ignore[no-any-return]

    path = drawing.path.tolist()
    here = np.flatnonzero(shown(drawing.path))
    leaving = [at for at in here[here + 1 < len(path)] if level not in (None, path[at + 1] // area)]
    return replace(
        drawing,
        stage=flat,
        title="from above" if level is None else f"level {level}",
        starts=kept(drawing.starts),
        goals=kept(drawing.goals),
        stops=kept(drawing.stops),
        path=kept(path),
        breaks=(np.flatnonzero(np.diff(here) > 1) + 1).tolist(),
        stairs={path[at] % area: (path[at] // area, path[at + 1] // area) for at in leaving},
        throng=drawing.throng
        and drawing.throng.within(lambda at: level in (None, at // area), area),
        seen=layer(drawing.seen, np.maximum),
        heat=layer(drawing.heat, np.minimum),
        faults=kept(drawing.faults).tolist(),
        bad_steps=[step.tolist() for step in map(kept, drawing.bad_steps) if len(step) == 2],
    )
