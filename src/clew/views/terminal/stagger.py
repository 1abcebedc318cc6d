"""Sets out hexes in characters. Each is two slots wide, so that a line can slip by half of one."""

import numpy as np

from clew.kernels.layout import Array
from clew.spaces.grid.board import Board


def is_upright(board: Board) -> bool:
    """Whether it is the columns that slip. A hex is then two lines high."""
    return str(board.layout).endswith("q")


def room_for(board: Board) -> tuple[int, int]:
    """In lines and slots."""
    (rows, columns), (across, down) = board.shape, board.extent
    return (round(2 * down), 2 * columns) if is_upright(board) else (rows, round(2 * across))


def slots_of(board: Board) -> tuple[Array, Array]:
    """The line and the slot at which each cell begins."""
    cells = board.cells(np.arange(board.size))
    xs, ys = np.round(2 * board.centres(cells).T - 1).astype(int)
    return (ys, 2 * cells[:, 1]) if is_upright(board) else (cells[:, 0], xs)


def staggered(board: Board, texts: Array, slot: int = 1) -> Array:
    """Each cell's text must fill two slots, of so many columns each."""
    (lines, slots), sheet = slots_of(board), np.full(room_for(board), " " * slot, object)
    sheet[lines, slots], sheet[lines, slots + 1] = texts.ravel(), ""
    return sheet


def flooded(board: Board, colours: Array, outside: tuple[int, ...]) -> Array:
    """The colour of every slot."""
    (lines, slots), sheet = slots_of(board), np.full((*room_for(board), 3), outside)
    for down, right in np.ndindex(1 + is_upright(board), 2):
        sheet[lines + down, slots + right] = colours.reshape(-1, 3)
    return sheet
