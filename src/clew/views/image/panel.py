"""Paints a board of cells."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from clew.kernels.layout import Array
from clew.planning.engines import corners_of
from clew.spaces.grid.board import WALL_SHADE, Board
from clew.spaces.grid.square import FENCES, STRAIGHT
from clew.spaces.grid.topology import Cell
from clew.views.drawing import palette
from clew.views.drawing.drawing import Drawing
from clew.views.drawing.shading import small_colours
from clew.views.image.marks import arrow, draw_ends, draw_faults, draw_stops, farthest, heat_colours
from clew.views.image.sheet import Point, Sheet, text_width
from clew.wording import figure


def board_size(board: Board, width: float, height: float) -> Point:
    """The room that it takes, of what is offered."""
    rows, columns = board.shape
    cell = min(width / columns, height / rows, max(56, 420 / max(rows, columns)))
    cell = math.floor(cell) if cell >= 2 else cell
    return columns * cell, rows * cell


def draw_board(sheet: Sheet, drawing: Drawing, board: Board, corner: Point, size: Point) -> None:
    (rows, columns), (left, top), cell = board.shape, corner, size[0] / board.shape[1]
    seen = np.zeros(board.size, np.uint8) if drawing.seen is None else drawing.seen
    factor, notes = max(1, int(0.7 / cell)), board.notes() if cell >= 11 else {}
    colours = small_colours(board.shades, seen.reshape(board.shape), factor)
    if drawing.heat is not None:
        costs = drawing.heat.reshape(rows, columns)[::factor, ::factor]
        known = costs < math.inf
        colours[known] = heat_colours(costs[known], farthest(drawing.heat))
        if cell >= 18:
            notes = {
                at: figure(round(cost, 1))
                for at, cost in enumerate(drawing.heat.tolist())
                if cost < math.inf
            }
    sheet.raster(colours, corner, columns * cell, rows * cell)

    def at(row: float, column: float) -> Point:
        return left + column * cell, top + row * cell

    if cell >= 12 and board.fences is None:
        floor = board.shades != WALL_SHADE
        ruled = runs(
            np.pad(floor[1:] & floor[:-1], ((1, 1), (0, 0))),
            np.pad(floor[:, 1:] & floor[:, :-1], ((0, 0), (1, 1))),
        )
        for a, b in ruled:
            sheet.line([at(*a), at(*b)], palette.RULE, 0.5)
    sheet.line(
        [at(0, 0), at(0, columns), at(rows, columns), at(rows, 0), at(0, 0)], palette.RULE, 1
    )
    for a, b in fence_runs(board.fences) if cell >= 2 else ():
        sheet.line([at(*a), at(*b)], palette.WALL, max(1, cell / 8))
    draw_route(
        sheet, drawing, board, lambda cells: board.centres(cells) * cell + corner, cell, bool(notes)
    )

    marked = {*drawing.starts, *drawing.goals}
    font = min(0.62 * cell, 15)
    for place, note in notes.items():
        row, column = divmod(place, columns)
        if place not in marked and text_width(note, font) < 1.5 * cell:
            ink = palette.PAPER if colours[row, column].mean() < 140 else palette.INK
            fitted = font * min(1, 0.85 * cell / text_width(note, font))
            sheet.text(at(row + 0.5, column + 0.5), note, fitted, ink)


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
    for first, last in pairwise([0, *(np.flatnonzero(leaps) + 1).tolist(), len(path)]):
        if last - first > 1:
            corners = centres(corners_of(path[first:last])).tolist()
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
    steps = [points(np.array(step)) for step in drawing.bad_steps]
    draw_faults(sheet, points(np.array(drawing.faults, int)), steps, max(0.4 * cell, 4))
    if drawing.walker:
        [point], (down, right) = points(np.array(drawing.walker[:1])), STRAIGHT[drawing.walker[1]]
        arrow(sheet, point, (right, down), max(5, 0.36 * cell), palette.INK)


def runs(level: Array, upright: Array) -> list[tuple[Cell, Cell]]:
    """Join the unit lines along rows, and those along columns, into long ones."""
    found: list[tuple[Cell, Cell]] = []
    for lines, order in ((level, 1), (upright.T, -1)):
        ends = np.argwhere(np.diff(lines, axis=1, prepend=False, append=False))[:, ::order].tolist()
        found += [((a[0], a[1]), (b[0], b[1])) for a, b in zip(ends[::2], ends[1::2], strict=True)]
    return found


def fence_runs(fences: Array | None) -> list[tuple[Cell, Cell]]:
    if fences is None:
        return []
    up, down, left, right = (fences & bit != 0 for bit in FENCES.values())
    return runs(np.vstack([up, down[-1:]]), np.hstack([left, right[:, -1:]]))
