"""The start and the goal in a picture: what a legend names, else marks, else two openings."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from clew.errors import InputError
from clew.formats.pictures.inks import GREEN, NAMED, OTHER, RED, Inks, unexplained
from clew.formats.pictures.masks import Box, Pieces
from clew.kernels.layout import Array
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell

Point = tuple[float, float]  # x and y, in the picture
ROLES = "start", "goal"
BIGGEST_MARK = 1 / 9  # of the picture: one tile of the smallest board
# A mark is compact: nearly all of it lies within this many of its own widths from its middle.
REACH, NEARLY_ALL = 1.5, 0.85
AT_THE_DOOR = 1 / 8  # how far outside an opening its mark may stand, as a share of the maze


class StrayMark(Exception):
    """A mark lies well outside what was taken for the maze's outer wall."""


def patch(mask: Array) -> Point | None:
    """The centre of the set pixels, if they are one small patch."""
    count = np.count_nonzero(mask)
    if not 0 < count <= max(1, BIGGEST_MARK * mask.size):
        return None
    pixels = np.argwhere(mask)
    near = pixels[np.hypot(*(pixels - np.median(pixels, axis=0)).T) <= REACH * math.sqrt(count)]
    if len(near) < NEARLY_ALL * count:
        return None
    y, x = near.mean(axis=0) + 0.5
    return x, y


def find_marks(inks: Inks, box: Box, cells: Array, speck: float) -> dict[str, list[Point]]:
    """Any other colour inside the maze might be a wall, so it must be explained."""
    marks: dict[str, list[Point]] = {role: [] for role in ROLES}
    for place, meaning in enumerate(inks.meanings):
        if isinstance(meaning, str):
            _, boxes, lengths = Pieces(inks.labels == NAMED + place).numbered
            marks[meaning] += [
                ((columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2)
                for (rows, columns), length in zip(boxes, lengths, strict=True)
                if length > speck or length == lengths.max()
            ]
    for ink, role in ((GREEN, "start"), (RED, "goal"), (OTHER, "goal")):
        if not (mask := inks.labels == ink).any():
            continue
        inside = np.zeros_like(mask := Pieces(mask).longer_than(speck))
        inside[box] = mask[box]
        point = patch(inside) or (None if inside.any() or ink == OTHER else patch(mask))
        is_lone_tile = ink == OTHER and not marks[role] and (cells == OTHER).any()
        if point and (ink != OTHER or is_lone_tile):
            marks[role] = marks[role] or [point]
        elif inside.any():
            raise unexplained(inks.bins[inside])
    return marks


def with_ends(
    ground: Ground, marks: dict[str, list[Point]], doors: list[Cell] | None, frame: Frame
) -> tuple[Ground, str]:
    """`doors` is None where the map has no outer wall."""
    floor = np.isfinite(ground.prices)[ground.kinds]
    ends = [
        known or tuple(dict.fromkeys(marked_cell(at, floor, doors, frame) for at in marks[role]))
        for known, role in zip((ground.starts, ground.goals), ROLES, strict=True)
    ]
    names = ["a mark", "a mark"]
    free = [door for door in doors or () if door not in ends[0] + ends[1]]
    if len(free) == ends.count(()):
        for place in (place for place in (0, 1) if not ends[place]):
            ends[place], names[place] = (free.pop(0),), "an opening"
    if not any(ends):
        told = "with no green and red marks, and not just two openings"
    elif all(ends):
        told = f"from {names[0]} to {names[1]}"
    else:
        told = f"with a mark for the {'start' if ends[0] else 'goal'} only"
    return replace(ground, starts=ends[0], goals=ends[1]), told


def marked_cell(mark: Point, floor: Array, doors: list[Cell] | None, frame: Frame) -> Cell:
    """The cell under a mark. One just outside an opening points to that."""
    with suppress(InputError):
        if floor[cell := frame.cell_at(*mark)]:
            return cell
    choices = np.argwhere(floor) if doors is None else np.array(doors)
    if not len(choices):
        raise InputError("the picture has no floor.") if doors is None else StrayMark
    gaps = np.hypot(*(np.array(frame.points(choices)) - mark).T)
    cell_size, map_size = frame.xs[1] - frame.xs[0], max(np.ptp(frame.xs), np.ptp(frame.ys))
    if doors is not None and gaps.min() > cell_size + max(cell_size, AT_THE_DOOR * map_size):
        raise StrayMark
    row, column = choices[np.argmin(gaps)].tolist()
    return row, column
