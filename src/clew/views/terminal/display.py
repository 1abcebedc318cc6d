"""`Display`: the style and the room that text has, and the painting of drawings within them."""

import math
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast, get_args

from clew.errors import InputError
from clew.kernels.layout import Array
from clew.presenting.drawing import Drawing
from clew.presenting.text import GAP, in_rows, panel_width
from clew.spaces.grid.board import Board
from clew.views.terminal import glyphs, keys
from clew.views.terminal.costs import cost_table
from clew.views.terminal.tiles import Style

SMALL_MAP = 40  # rows. Such a map may scroll a little, rather than lose its letters.
SPARE_ROWS = 4  # for the sentences under a map, and the prompt


@dataclass(frozen=True)
class Display:
    """The `TextPainter` that answers are given. By default it is plain, and has no edges."""

    style: Style = "plain"
    columns: float = math.inf
    rows: float = math.inf

    @classmethod
    def of_terminal(cls, style: str | None = None) -> "Display":
        """What suits standard output. A pipe gets no colour unless `style` asks for it."""
        is_terminal = sys.stdout.isatty()
        if sys.platform == "win32" and is_terminal:
            from colorama import just_fix_windows_console

            just_fix_windows_console()  # or the classic console prints escape codes as text
        if style is None:
            refuses_colour = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
            style = "colour" if is_terminal and not refuses_colour else "plain"
        elif style == "color":
            style = "colour"
        if style not in get_args(Style):
            raise InputError(f"The style is colour, plain or emoji, not {style!r}.")
        columns, rows = shutil.get_terminal_size((80, 24) if is_terminal else (200, 200))
        return cls(cast(Style, style), columns, rows - SPARE_ROWS)

    def draw(self, drawing: Drawing) -> list[str]:
        assert isinstance(drawing.base_map, Board)
        return self.draw_within(drawing, self.columns, self.rows_for(drawing.base_map))

    def draw_within(self, drawing: Drawing, columns: float, rows: float) -> list[str]:
        return glyphs.draw(drawing, self.style, columns, rows)

    def draw_panels(self, drawings: Sequence[Drawing], board: Board) -> list[str]:
        abreast = min(len(drawings), self.most_abreast(board))
        columns = panel_width(self.columns, abreast) or self.columns
        panels = [
            [drawing.title, *self.draw_within(drawing, columns, self.rows_for(board))]
            for drawing in drawings
        ]
        return in_rows(panels, abreast)

    def draw_costs(self, board: Board, costs: Array) -> list[str]:
        return cost_table(board, costs)

    def search_key(self) -> str:
        return keys.search_key(self.style)

    def crowd_key(self, units: int) -> str:
        return keys.crowd_key(self.style, units)

    def rows_for(self, board: Board) -> float:
        return max(self.rows, SMALL_MAP) if board.shape[-2] <= SMALL_MAP else self.rows

    def most_abreast(self, board: Board) -> int:
        """As many as fit with a character a cell, or two of a map that must shrink anyway."""
        needed = board.size // board.shape[-2]  # with any levels side by side
        if self.style == "emoji" or board.fences is not None or board.layout:
            needed *= 2
        fitting = (self.columns + GAP) / (needed + 1 + GAP)
        return int(min(99, fitting)) or 2
