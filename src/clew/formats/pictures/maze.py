"""A picture of a maze: of blocks or tiles, with thin walls, or with no lattice at all."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.formats.grids.thin_walls import openings, thin_maze
from clew.formats.pictures import colours, outline
from clew.formats.pictures.colours import FLOOR, GREEN, NAMED, OTHER, RED, WALL, Inks
from clew.formats.pictures.enclosed import CHUNK, unpacked
from clew.formats.pictures.pixels import on_white, open_image
from clew.formats.pictures.ruling import Ruling, find_lattice, find_ruled_lattice
from clew.formats.source import Source
from clew.formats.text.characters import price_of
from clew.kernels.layout import Array
from clew.spaces.grid.features import Features
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell
from clew.spaces.network.network_space import NetworkSpace

Point = tuple[float, float]  # x and y, in the picture
Box = tuple[slice, slice]


class StrayMark(Exception):
    """A mark lies well outside what was taken for the maze's outer wall."""


def read(source: Source) -> GridSpace | NetworkSpace:
    image = open_image(source)
    for name, data, *_ in getattr(image, "private_chunks", ()):
        if name == CHUNK:
            return unpacked(source, data)
    image = on_white(image)
    bins = colours.bins_of(image)
    page = colours.without_surround(bins)
    inks = colours.read_inks(bins[page], source.options.legend)
    try:
        return source.grid(*interpret(image, bins, page, inks, enclosed=True))
    except StrayMark:
        return source.grid(*interpret(image, bins, page, inks, enclosed=False))


def interpret(image: Any, bins: Array, page: Box, inks: Inks, enclosed: bool) -> tuple[Ground, str]:
    """Unless the map is `enclosed`, its walls are obstacles that a path may walk round."""
    box, lattice = locate(inks, bins[page], enclosed)
    top, left = (outer.start + inner.start for outer, inner in zip(page, box, strict=True))
    labels = inks.labels[box]

    if lattice is None:
        ys, xs = (np.arange(size + 1) for size in labels.shape)
        cells, kind = labels, "a picture of {} pixels, each a cell"
    elif lattice.thin:
        ys, xs = (between_cells(bands) for bands in (lattice.ys, lattice.xs))
        cells, kind = centres(labels, ys, xs), "a picture of a {} maze with thin walls"
        cells[cells == WALL] = FLOOR
    else:
        ys, xs = lattice.ys, lattice.xs
        cells, kind = centres(labels, ys, xs), "a picture of {} blocks"
        cells = np.where(lattice.walls, WALL, np.where(cells == WALL, FLOOR, cells)).astype(
            np.uint8
        )
    frame = Frame(xs + left, ys + top, image)

    marks = [
        point and (point[0] + page[1].start, point[1] + page[0].start)
        for point in marks_of(inks, cells, bins[page], lattice is not None)
    ]
    drawing, doors = ground(cells, inks, lattice, frame, enclosed)
    drawing, ends = with_ends(drawing, marks, doors, frame, enclosed)
    return drawing, f"{kind}, {inks.wall} = wall, {ends}"


def locate(inks: Inks, bins: Array, enclosed: bool) -> tuple[Box, Ruling | None]:
    """The part of the picture that is the map, and its lattice if it has one."""
    labels = inks.labels
    walls, whole = labels == WALL, np.s_[0 : labels.shape[0], 0 : labels.shape[1]]
    drawn = colours.box_of(labels != FLOOR)
    for box in (whole, drawn):
        if lattice := find_ruled_lattice(labels[box], bins[box]):
            return box, lattice

    def outer_wall(walls: Array) -> Box | None:
        rows, columns = colours.box_of(walls)
        # Blur and rounded line ends may fray the outermost pixels.
        for depth in range(3 if min(walls[rows, columns].shape) >= 12 else 1):
            box = np.s_[
                rows.start + depth : rows.stop - depth, columns.start + depth : columns.stop - depth
            ]
            if outline.is_walled(walls[box]):
                return box
        return None

    if enclosed and (found := outer_wall(walls) or outer_wall(outline.main_walls(walls))):
        lattice = find_lattice(labels[found], inks.crisp)
        # A line round the page, with paper inside it all round, is no part of the maze.
        if not lattice and min(walls[found].shape) > 20 and colours.rim(walls[found]).all():
            within = outer_wall(outline.main_walls(walls, framed=True))
            if within and (lattice := find_lattice(labels[within], inks.crisp)):
                found = within
        # Without a lattice, the frayed pixels may be all there is of a slanting wall.
        if lattice or found == colours.box_of(walls):
            return found, lattice
        return whole, None
    lattice = find_lattice(labels, inks.crisp)
    return whole, lattice if lattice and not lattice.thin else None


def between_cells(bands: Array) -> Array:
    """Cells meet in the middle of each thin wall."""
    lines: Array = (bands[::2] + bands[1::2]) / 2
    lines[0], lines[-1] = 0, bands[-1]
    return lines


def centres(labels: Array, ys: Array, xs: Array) -> Array:
    rows, columns = (((lines[:-1] + lines[1:]) / 2).astype(int) for lines in (ys, xs))
    sampled: Array = labels[np.ix_(rows, columns)]
    return sampled


def patch(mask: Array, most: float) -> Point | None:
    """The centre of the set pixels, if they are one small patch, give or take stray specks."""
    count = np.count_nonzero(mask)
    if not 0 < count <= max(1, most * mask.size):
        return None
    pixels = np.argwhere(mask)
    near = pixels[np.hypot(*(pixels - np.median(pixels, axis=0)).T) <= 1.5 * math.sqrt(count)]
    if len(near) < 0.85 * count:
        return None
    y, x = near.mean(axis=0) + 0.5
    return x, y


def marks_of(inks: Inks, cells: Array, bins: Array, on_lattice: bool) -> list[Point | None]:
    """The start and the goal: green and red marks, or for the goal, a lone third colour."""
    labels = inks.labels
    if labels.max() < GREEN:
        return [None, None]
    start, goal, lone = (patch(labels == ink, 0.07) for ink in (GREEN, RED, OTHER))
    strange = np.count_nonzero(cells == OTHER)
    if lone and not goal and strange:
        return [start, lone]
    # The blurred fringe of a mark is of a third colour too.
    fringe = np.count_nonzero((cells == GREEN) | (cells == RED))
    if strange > (0 if on_lattice else fringe + 0.002 * cells.size):
        colour = colours.name_of(colours.commonest(colours.census(bins[labels == OTHER][None])))
        raise InputError(
            f"the colour {colour} is neither the walls' nor the floor's. Say what it is, as in "
            f"--legend '{colour}=wall' or --legend '{colour}=5'."
        )
    return [start, goal]


def ground(
    cells: Array, inks: Inks, lattice: Ruling | None, frame: Frame, enclosed: bool
) -> tuple[Ground, list[Cell]]:
    """The map without its marks, and its openings."""
    if lattice and lattice.thin:
        level, upright = lattice.walls[::2, 1::2], lattice.walls[1::2, ::2]
        features, doors = (
            thin_maze(level, upright, (), (), frame).features,
            openings(level, upright),
        )
    else:
        features, walls = Features(frame=frame), cells == WALL
        if not enclosed:
            doors = []
        elif outline.is_walled(walls):
            doors = outline.edge_openings(walls)
        else:
            doors, outside = outline.hull_openings(walls)
            if outside is not None:
                cells = np.where(outside, np.uint8(WALL), cells)
    unnamed = [math.inf if ink == WALL else 1.0 for ink in range(NAMED)]
    prices = [math.inf, *unnamed, *map(price_of, inks.meanings)]
    starts, goals = (
        tuple(
            (row, column)
            for place, meaning in enumerate(inks.meanings)
            if meaning == role
            for row, column in np.argwhere(cells == NAMED + place).tolist()
        )
        for role in ("start", "goal")
    )
    return Ground(cells + 1, prices, features, starts, goals), doors


def with_ends(
    drawing: Ground, marks: list[Point | None], doors: list[Cell], frame: Frame, enclosed: bool
) -> tuple[Ground, str]:
    ends, names = [drawing.starts, drawing.goals], ["a mark", "a mark"]
    for place, mark in enumerate(marks):
        if mark and not ends[place]:
            ends[place] = (
                marked_cell(
                    mark, np.isfinite(drawing.prices)[drawing.kinds], doors, frame, enclosed
                ),
            )
    free = [door for door in doors if door not in ends[0] + ends[1]]
    if len(free) == ends.count(()):
        for place in (place for place in (0, 1) if not ends[place]):
            ends[place], names[place] = (free.pop(0),), "an opening"
    if not any(ends):
        told = "with no green and red marks, and not just two openings"
    elif all(ends):
        told = f"from {names[0]} to {names[1]}"
    else:
        told = f"with a mark for the {'start' if ends[0] else 'goal'} only"
    return replace(drawing, starts=ends[0], goals=ends[1]), told


def marked_cell(mark: Point, codes: Array, doors: list[Cell], frame: Frame, enclosed: bool) -> Cell:
    """The cell under a mark. One just outside an opening points to that."""
    with suppress(InputError):
        if codes[cell := frame.cell_at(*mark)]:
            return cell
    choices = np.array(doors) if enclosed else np.argwhere(codes)
    if not len(choices):
        raise StrayMark if enclosed else InputError("the picture has no floor.")
    gaps = np.hypot(*(np.array(frame.points(choices)) - mark).T)
    cell_size, map_size = frame.xs[1] - frame.xs[0], max(np.ptp(frame.xs), np.ptp(frame.ys))
    if enclosed and gaps.min() > max(1.6 * cell_size, 0.12 * map_size):
        raise StrayMark
    row, column = choices[np.argmin(gaps)].tolist()
    return row, column
