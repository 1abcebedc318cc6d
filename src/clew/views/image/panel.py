"""Paints a board of cells."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from clew.kernels.layout import Array
from clew.planning.engines import corners_of
from clew.spaces.grid.board import WALL_SHADE, Board
from clew.spaces.grid.square import STRAIGHT
from clew.views.drawing import palette
from clew.views.drawing.drawing import Drawing
from clew.views.drawing.levels import count_flats, flats_of
from clew.views.drawing.shading import small_colours
from clew.views.image.ground import draw_hexes, draw_squares
from clew.views.image.marks import (
    arrow,
    draw_bad_steps,
    draw_ends,
    draw_faults,
    draw_stair,
    draw_stops,
    farthest,
    heat_colours,
)
from clew.views.image.sheet import Point, Sheet, text_width
from clew.views.image.tokens import draw_throng
from clew.wording import figure

LABEL, GUTTER = 20, 12  # above a level, and between two


def board_size(board: Board, width: float, height: float) -> Point:
    """The room that it takes, of what is offered."""
    if len(board.shape) == 2:
        return level_size(board, width, height)
    abreast, (across, down) = arrangement(board, width, height)
    lines = math.ceil(count_flats(board) / abreast)
    return abreast * (across + GUTTER) - GUTTER, lines * (down + LABEL + GUTTER) - GUTTER


def level_size(board: Board, width: float, height: float) -> Point:
    across, down = board.extent
    cell = min(width / across, height / down, max(56, 420 / max(across, down)))
    cell = math.floor(cell + 1e-6) if cell >= 2 else cell
    return across * cell, down * cell


def arrangement(volume: Board, width: float, height: float) -> tuple[int, Point]:
    """How many levels go abreast, so that each is as large as it can be, and that size."""
    count, sizes = count_flats(volume), {}
    for abreast in range(count, 0, -1):
        across = (width + GUTTER) / abreast - GUTTER
        down = (height + GUTTER) / math.ceil(count / abreast) - LABEL - GUTTER
        sizes[abreast] = level_size(volume, max(across, 1), max(down, 1))
    return max(sizes.items(), key=lambda each: each[1])


def draw_board(sheet: Sheet, drawing: Drawing, board: Board, corner: Point, size: Point) -> None:
    hottest = 0 if drawing.heat is None else farthest(drawing.heat)
    if len(board.shape) == 2:
        return draw_level(sheet, drawing, board, corner, size[0] / board.extent[0], hottest)
    abreast, (across, down) = arrangement(board, *size)
    for number, flat in enumerate(flats_of(drawing, board)):
        assert isinstance(flat.stage, Board)
        x = corner[0] + number % abreast * (across + GUTTER)
        y = corner[1] + number // abreast * (down + LABEL + GUTTER)
        font = 13 * min(1, (across + GUTTER / 2) / text_width(flat.title, 13))
        sheet.text((x, y + 8), flat.title, max(font, 5), palette.FAINT, "start")
        draw_level(sheet, flat, flat.stage, (x, y + LABEL), across / board.extent[0], hottest)
    return None


def draw_level(
    sheet: Sheet, drawing: Drawing, board: Board, corner: Point, cell: float, hottest: float
) -> None:
    seen = np.zeros(board.size, np.uint8) if drawing.seen is None else drawing.seen
    factor, notes = max(1, int(0.7 / cell)), board.notes if cell >= 11 else {}
    colours = small_colours(board.shades, seen.reshape(board.shape), factor)
    if is_busy := drawing.throng and not drawing.throng.is_few:
        colours[board.shades[::factor, ::factor] == WALL_SHADE] = palette.PALE_WALL
    if drawing.heat is not None:
        costs = drawing.heat.reshape(board.shape)[::factor, ::factor]
        known = costs < math.inf
        colours[known] = heat_colours(costs[known], hottest)
        if cell >= 18:
            notes = {
                at: figure(round(cost, 1))
                for at, cost in enumerate(drawing.heat.tolist())
                if cost < math.inf
            }
    if board.layout:
        draw_hexes(sheet, board, colours, corner, cell)
    else:
        draw_squares(sheet, board, colours, corner, cell, cell >= (24 if is_busy else 12))

    def centres(cells: Array) -> Array:
        return board.centres(cells) * cell + corner

    draw_route(
        sheet, drawing, board, centres, cell, bool(notes) or (len(board.axes) > 2 and cell >= 24)
    )
    marked, font = {*drawing.starts, *drawing.goals, *drawing.stairs}, min(0.62 * cell, 15)
    points = centres(board.cells(np.array([*notes], int))).tolist()
    for (place, note), point in zip(notes.items(), points, strict=True):
        if place not in marked and text_width(note, font) < 1.5 * cell:
            dark = colours[divmod(place, board.shape[1])].mean() < 140
            fitted = font * min(1, 0.85 * cell / text_width(note, font))
            sheet.text(point, note, fitted, palette.PAPER if dark else palette.INK)


def draw_route(
    sheet: Sheet,
    drawing: Drawing,
    board: Board,
    centres: Callable[[Array], Array],
    cell: float,
    pale: bool = False,
) -> None:
    """The path and its ends. A `pale` path lets the writing in its cells be read."""

    def points(places: Array) -> list[Point]:
        return centres(board.cells(places)).tolist()  # type: ignore[no-any-return]

    path = board.cells(drawing.path)
    leaps = np.abs(np.diff(path, axis=0)).max(axis=1, initial=0) > (board.reach or math.inf)
    breaks = {0, *(np.flatnonzero(leaps) + 1).tolist(), *drawing.breaks, len(path)}
    for first, last in pairwise(sorted(breaks)):
        if last - first == 1 and len(board.axes) > 2:  # it only passes through this level
            sheet.circle(centres(path[first:last])[0], max(2, 0.16 * cell), palette.PATH)
        if last - first > 1:
            stretch = path[first:last]
            corners = centres(stretch if board.layout else corners_of(stretch)).tolist()
            width = max(3, min(0.5 * cell, 2 + 0.25 * cell))
            if pale and cell < 24:
                sheet.line(corners, palette.PATH, 0.95 * cell)
                sheet.line(corners, palette.PALE_PATH, 0.95 * cell - 3)
            else:
                sheet.line(corners, palette.PATH, width / (2 if pale else 1))
    for point in points(drawing.path) if drawing.any_angle or board.long_moves else ():
        sheet.circle(point, max(3, 0.22 * cell), palette.PATH)
    draw_stops(sheet, points(drawing.stops), max(0.36 * cell, 6))
    starts, goals = points(drawing.starts), points(drawing.goals)
    draw_ends(sheet, starts, goals, max(0.4 * cell, 6 if len(starts) + len(goals) < 20 else 1))
    for point, (place, (_, level)) in zip(
        points(np.array([*drawing.stairs], int)), drawing.stairs.items(), strict=True
    ):
        aside = 0.25 * cell * (place in drawing.starts)
        if cell >= 14:
            draw_stair(sheet, (point[0] + aside, point[1] - aside), str(level), max(7, 0.22 * cell))
    if drawing.throng:
        draw_throng(
            sheet,
            drawing.throng,
            lambda at: centres(board.cells(at)),
            max(0.42 * cell, 4 if drawing.throng.is_few else min(0.5 * cell + 0.5, 4.5)),
        )
    steps = [points(np.array(step)) for step in drawing.bad_steps]
    draw_bad_steps(sheet, steps, radius := max(0.4 * cell, 4))
    draw_faults(sheet, points(np.array(drawing.faults, int)), radius)
    if drawing.walker:
        [point], (down, right) = points(np.array(drawing.walker[:1])), STRAIGHT[drawing.walker[1]]
        arrow(sheet, point, (right, down), max(5, 0.36 * cell), palette.INK)
