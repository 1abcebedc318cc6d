"""A picture of a maze: of blocks or tiles, with thin walls, or with no lattice at all."""

import math
from typing import Any

import numpy as np

from clew.errors import InputError, unknown
from clew.formats.grids.thin_walls import openings, thin_maze
from clew.formats.pictures import colours, outline, tiles
from clew.formats.pictures.ends import ROLES, StrayMark, find_marks, with_ends
from clew.formats.pictures.inks import FLOOR, GREEN, NAMED, WALL, Inks, read_inks, unexplained
from clew.formats.pictures.masks import SPECK, Box, Pieces, box_of, stroke_of
from clew.formats.pictures.readings import Reading
from clew.formats.pictures.trials import find_reading
from clew.formats.pictures.walls import wall_and_floor, without_surround
from clew.formats.source import Map, Source
from clew.formats.text.characters import price_of
from clew.kernels.layout import Array
from clew.spaces.grid.features import Features
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell

KINDS = "blocks", "thin", "pixels"


def read_maze(source: Source, bands: Any, image: Any = None, frames: str = "") -> Map:
    """`bands` are its red, green and blue. The Pillow `image` is kept to draw paths over."""
    if (kind := source.options.cells) not in (None, *KINDS):
        raise unknown("kind of cells", kind, KINDS)
    bins = colours.bins_of(bands)
    board = tiles.find_tiles(bins) if kind in (None, "blocks") else None
    page = board[0] if board else without_surround(bins)
    bins = tiles.without_lines(bins[page], board[1]) if board else bins[page]
    named = colours.read_legend(source.options.legend, bins)
    inks = read_inks(bins, *wall_and_floor(bins, named), named)

    def interpret(enclosed: bool) -> tuple[Ground, str]:
        """Unless the map is `enclosed`, its walls are obstacles that a path may walk round."""
        if board:
            cells = inks.labels[np.ix_(board[1].ys.middles, board[1].xs.middles)]
            found: Any = box_of(inks.labels >= 0), Reading(board[1], cells, None)
        elif (found := kind != "pixels" and find_reading(inks, kind, enclosed)) is None and kind:
            raise InputError(f"no reading as {kind} cells draws this picture back.")
        return drawn(inks, image, page, enclosed, *found or (pixel_box(inks, enclosed), None))

    try:
        ground, note = interpret(enclosed=True)
    except StrayMark:
        ground, note = interpret(enclosed=False)
    return source.grid(ground, note + frames)


def pixel_box(inks: Inks, enclosed: bool) -> Box:
    """The outer wall's, if that is a rectangle."""
    box = box_of(walls := inks.labels == WALL)
    walled = outline.is_walled(outline.sides_of(walls[box])) and not walls[box].all()
    return box if enclosed and walled else box_of(np.ones_like(walls))


def drawn(
    inks: Inks, image: Any, page: Box, enclosed: bool, box: Box, reading: Reading | None
) -> tuple[Ground, str]:
    if reading:
        ys, xs, corridor, *_ = reading.lattice
        cells, lines = reading.cells, (ys.lines, xs.lines)
        kind = (
            "a picture of a {} maze with thin walls" if reading.fences else "a picture of {} blocks"
        )
        refuse_odd_cells(inks, inks.bins[box][np.ix_(ys.middles, xs.middles)], reading)
    else:
        cells, kind = inks.labels[box].copy(), "a picture of {} pixels, each a cell"
        lines = np.arange(cells.shape[0] + 1), np.arange(cells.shape[1] + 1)
        corridor = stroke_of(cells == FLOOR) if cells.max() > WALL else 0
    speck = min(SPECK, corridor / 2 - 1)
    if not reading and cells.max() > WALL:  # a speck may lie on a wall, and can bar no corridor
        strange = Pieces((cells >= GREEN) & (cells < NAMED))
        cells[strange.mask & ~strange.longer_than(speck)] = WALL
    marks = {
        role: [(x + page[1].start, y + page[0].start) for x, y in points]
        for role, points in find_marks(inks, box, cells, speck).items()
    }
    top, left = (outer.start + inner.start for outer, inner in zip(page, box, strict=True))
    frame = Frame(lines[1] + left, lines[0] + top, image)
    ground, doors = ground_of(cells, inks, reading, frame, enclosed)
    ground, ends = with_ends(ground, marks, doors if enclosed else None, frame)
    return ground, f"{kind}, {colours.name_of(inks.known[1])} = wall, {ends}"


def refuse_odd_cells(inks: Inks, bins: Array, reading: Reading) -> None:
    """A whole block between the floor's colour and the walls' is no blur. It could be either."""
    if not reading.fences and reading.lattice.corridor >= tiles.SMALLEST_TILE:
        known = np.min([colours.apart(colour) for colour in inks.known], axis=0) < colours.DISTINCT
        blend = (inks.shades > 0) & (inks.shades < 1) & ~known
        if (odd := (blend[bins] & (reading.cells <= WALL))[1:-1, 1:-1]).any():
            raise unexplained(bins[1:-1, 1:-1][odd])


def ground_of(
    cells: Array, inks: Inks, reading: Reading | None, frame: Frame, enclosed: bool
) -> tuple[Ground, list[Cell]]:
    """The map without its marks, and its openings."""
    features, walls, doors = Features(frame=frame), cells == WALL, []
    if reading and reading.fences:
        features = thin_maze(*reading.fences, (), (), frame).features
        doors = openings(*reading.fences)
    elif outline.is_walled(outline.sides_of(walls)):
        doors = outline.edge_openings(walls)
    elif enclosed:
        doors, outside = outline.hull_openings(walls)
        cells = cells if outside is None else np.where(outside, np.uint8(WALL), cells)
    unnamed = [math.inf if ink == WALL else 1.0 for ink in range(NAMED)]
    prices = [math.inf, *unnamed, *map(price_of, inks.meanings)]
    starts, goals = (
        tuple(
            (row, column)
            for place, meaning in enumerate(inks.meanings)
            if meaning == role
            for row, column in np.argwhere(cells == NAMED + place).tolist()
        )
        for role in ROLES
    )
    return Ground(cells + 1, prices, features, starts, goals), doors
