"""Cuts the drawing of a volume into flat ones: every level or, of many, one and the view above."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.presenting.drawing import Drawing
from clew.spaces.grid.board import Board
from clew.spaces.grid.shades import DARKEST, WALL_SHADE

MOST_ABREAST = 12  # levels; the player has the same number


class FlatBoard(Board):
    """One level of a volume or, with none, all of them from above, darker where more is wall."""

    def __init__(self, volume: Board, level: int | None) -> None:
        super().__init__(volume.grid)
        self.volume = volume
        self.level = level
        self.shape = volume.shape[1:]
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
        return {
            place % self.size: note
            for place, note in self.volume.notes.items()
            if place // self.size == self.level
        }

    def shows(self, places: Array) -> Array:
        """Which of the volume's places are on this board."""
        if self.level is None:
            return np.ones(places.shape, bool)
        is_on_level: Array = places // self.size == self.level
        return is_on_level

    def own_places(self, given: Array | Sequence[int]) -> Array:
        """Those of the volume's places that are on this board, by its own numbers."""
        places = np.asarray(given, int)
        own: Array = places[self.shows(places)] % self.size
        return own

    def own_layer(self, values: Array | None, combine: np.ufunc) -> Array | None:
        """This board's part of a value for each place. From above, levels are combined."""
        if values is None:
            return None
        levels = values.reshape(-1, self.size)
        layer: Array = combine.reduce(levels) if self.level is None else levels[self.level]
        return layer


def count_flats(volume: Board) -> int:
    return volume.shape[0] if volume.shape[0] <= MOST_ABREAST else 2


def flats_of(drawing: Drawing, volume: Board) -> list[Drawing]:
    """The flat drawings, each with a title that says what it shows."""
    count = volume.shape[0]
    levels = range(count) if count <= MOST_ABREAST else [level_of_interest(drawing, volume), None]
    return [flattened(drawing, FlatBoard(volume, level)) for level in levels]


def level_of_interest(drawing: Drawing, volume: Board) -> int:
    """That of the search's latest event, a fault or an end; or else the middle one."""
    place = drawing.latest
    if place is None:
        place = [*drawing.faults, *drawing.starts, *drawing.goals, volume.size // 2][0]
    return int(place * volume.shape[0] // volume.size)


def flattened(drawing: Drawing, flat: FlatBoard) -> Drawing:
    shown = np.flatnonzero(flat.shows(drawing.path))  # as indices into the path
    bad_steps = (flat.own_places(step).tolist() for step in drawing.bad_steps)
    return replace(
        drawing,
        base_map=flat,
        title="from above" if flat.level is None else f"level {flat.level}",
        starts=flat.own_places(drawing.starts),
        goals=flat.own_places(drawing.goals),
        stops=flat.own_places(drawing.stops),
        path=flat.own_places(drawing.path),
        breaks=(np.flatnonzero(np.diff(shown) > 1) + 1).tolist(),
        level_changes=level_changes(drawing.path, flat),
        crowd=drawing.crowd.on_level(flat.level, flat.size) if drawing.crowd else None,
        roles=flat.own_layer(drawing.roles, np.maximum),
        heat=flat.own_layer(drawing.heat, np.minimum),
        regions=flat.own_layer(drawing.regions, np.maximum),
        faults=flat.own_places(drawing.faults).tolist(),
        bad_steps=[step for step in bad_steps if len(step) == 2],
    )


def level_changes(path: Array, flat: FlatBoard) -> dict[int, int]:
    """Each place at which the path leaves this board, with the level that it goes to."""
    tails, heads = path[:-1], path[1:]
    leaves = flat.shows(tails) & ~flat.shows(heads)
    places = tails[leaves] % flat.size
    levels = heads[leaves] // flat.size
    return dict(zip(places.tolist(), levels.tolist(), strict=True))
