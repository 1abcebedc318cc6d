"""Paints cells in their colours, as squares or as hexagons, with the lines between them."""

import math

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.board import WALL_SHADE, Board
from clew.spaces.grid.square import FENCES
from clew.spaces.grid.topology import Cell
from clew.views.drawing import palette
from clew.views.image.sheet import Point, Sheet


def draw_squares(
    sheet: Sheet, board: Board, colours: Array, corner: Point, cell: float, ruled: bool
) -> None:
    (rows, columns), (left, top) = board.shape, corner
    sheet.raster(colours, corner, columns * cell, rows * cell)

    def at(row: float, column: float) -> Point:
        return left + column * cell, top + row * cell

    if ruled and board.fences is None:
        floor = board.shades != WALL_SHADE
        rules = runs(
            np.pad(floor[1:] & floor[:-1], ((1, 1), (0, 0))),
            np.pad(floor[:, 1:] & floor[:, :-1], ((0, 0), (1, 1))),
        )
        for a, b in rules:
            sheet.line([at(*a), at(*b)], palette.RULE, 0.5)
    sheet.line(
        [at(0, 0), at(0, columns), at(rows, columns), at(rows, 0), at(0, 0)], palette.RULE, 1
    )
    for a, b in fence_runs(board.fences) if cell >= 2 else ():
        sheet.line([at(*a), at(*b)], palette.WALL, max(1, cell / 8))


def draw_hexes(sheet: Sheet, board: Board, colours: Array, corner: Point, cell: float) -> None:
    topology, size = board.grid.topology, np.multiply(board.extent, cell)
    if cell < 8:  # too small for its corners to show
        xs, ys = ((np.arange(math.ceil(2 * each)) + 0.5) / (2 * cell) for each in size)
        cells = np.stack(topology.cells_at(xs, ys[:, None]), axis=-1)
        inside = ((cells >= 0) & (cells < board.shape)).all(axis=-1)
        dots = np.full((*inside.shape, 3), palette.PAPER, np.uint8)
        dots[inside] = colours[tuple((cells[inside] * colours.shape[:2] // board.shape).T)]
        return sheet.raster(dots, corner, *size)
    centres = board.centres(board.cells(np.arange(board.size)))
    shapes = ((centres[:, None] + topology.outline) * cell + corner).tolist()
    for shape, fill in zip(shapes, map(tuple, colours.reshape(-1, 3).tolist()), strict=True):
        sheet.polygon(shape, fill, fill)
    for place in np.flatnonzero(board.shades != WALL_SHADE).tolist():
        sheet.line([*shapes[place], shapes[place][0]], palette.RULE, 0.5)
    return None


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
