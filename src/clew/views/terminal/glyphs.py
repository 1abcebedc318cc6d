"""Draws a board in characters: in colour, plain or as emoji."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from string import ascii_lowercase
from typing import Literal, TypeAlias

import numpy as np

from clew.formats.text.characters import LEGEND
from clew.kernels.layout import Array
from clew.spaces.grid.board import WALL_SHADE, Board
from clew.spaces.grid.features import ARROWS
from clew.spaces.grid.square import FENCES
from clew.spaces.grid.topology import Cell
from clew.tabulating import table
from clew.traces.replay import FRONTIER, UNSEEN, VISITED
from clew.views.drawing import palette
from clew.views.drawing.drawing import Drawing
from clew.views.drawing.levels import flats_of
from clew.views.drawing.shading import GOAL, PATH, START, shrink, small_colours
from clew.views.drawing.throng import FEW
from clew.views.terminal import stagger

Style: TypeAlias = Literal["colour", "plain", "emoji"]

PLAIN = {VISITED: "o", FRONTIER: "+", PATH: "*", START: "S", GOAL: "E"}
EMOJI = {VISITED: "🟦", PATH: "🟨", START: "🟩", GOAL: "🟥"}
FACING = {"up": "▲", "down": "▼", "left": "◀", "right": "▶"}
UNIT_EMOJI = "🔵🟠🟢🟣🟡🔴🟤⚫"
RESET = "\x1b[0m"


@dataclass
class Tiles:
    """A drawing with a tile for each cell and, where walls are thin, for each wall and post."""

    drawing: Drawing
    board: Board
    shades: Array
    roles: Array
    spread: int  # 2 where walls are thin, else 1

    @classmethod
    def of(cls, drawing: Drawing, board: Board) -> "Tiles":
        roles = np.zeros(board.size, np.uint8) if drawing.seen is None else drawing.seen.copy()
        roles[board.crossed(drawing.path) if drawing.any_angle else drawing.path] = PATH
        roles[drawing.starts], roles[drawing.goals] = START, GOAL
        fences, roles = board.fences, roles.reshape(board.shape)
        if fences is None:
            return cls(drawing, board, board.shades, roles, 1)
        rows, columns = fences.shape
        shades = np.full((2 * rows + 1, 2 * columns + 1), WALL_SHADE, np.uint8)
        spread = np.zeros_like(shades)
        for (down, right), bit in FENCES.items():
            side = np.s_[
                1 + down : 2 * rows + 1 + down : 2, 1 + right : 2 * columns + 1 + right : 2
            ]
            shades[side] = np.where(fences & bit, WALL_SHADE, 0)
        shades[1::2, 1::2], spread[1::2, 1::2] = board.shades, roles
        seen = np.where(roles == FRONTIER, UNSEEN, roles) if drawing.seen is not None else 0 * roles
        spread[2:-1:2, 1::2] = np.minimum(np.minimum(seen[1:], seen[:-1]), VISITED)
        spread[1::2, 2:-1:2] = np.minimum(np.minimum(seen[:, 1:], seen[:, :-1]), VISITED)
        spread[shades == WALL_SHADE] = UNSEEN
        path = board.cells(drawing.path)
        gaps = (path[1:] + path[:-1] + 1)[np.abs(path[1:] - path[:-1]).max(axis=1, initial=0) == 1]
        spread[tuple(gaps.T)] = PATH
        return cls(drawing, board, shades, spread, 2)

    def at(self, place: int, factor: int = 1) -> tuple[int, ...]:
        """A cell's tile, once the tiles are shrunk by `factor`."""
        cell = divmod(place, self.board.shape[1])
        return tuple((self.spread * (each + 1) - 1) // factor for each in cell)

    def stairs(self, glyphs: str) -> dict[int, str]:
        """Where the path leaves for a lower level, and for a higher. A start keeps its mark."""
        drawing = self.drawing
        return {
            place: glyphs[to > level]
            for place, (level, to) in drawing.stairs.items()
            if place not in drawing.starts
        }

    def tokens(
        self, style: Style, factor: int = 1
    ) -> Iterator[tuple[Cell, str, palette.Colour | None]]:
        """A crowd's goals and then its units: each one's tile, its glyph, and a unit's colour."""
        if (throng := self.drawing.throng) is None:
            return
        for home in throng.homes:
            glyph = (
                ascii_lowercase[home.unit] if throng.is_few else "·" if style == "colour" else "x"
            )
            yield self.at(home.place, factor), "🔲" if style == "emoji" else glyph, None
        for token in throng.tokens:
            glyph = str(token.unit) if throng.is_few else "*" if token.is_home else "o"
            glyph = UNIT_EMOJI[token.unit % len(UNIT_EMOJI)] if style == "emoji" else glyph
            yield self.at(token.place, factor), glyph, token.colour

    def lettering(self) -> Array:
        """What says more than a shade does: heights, arrows, digits, a legend's own."""
        if self.spread > 1:
            return np.full(self.shades.shape, " ")
        letters = self.board.letters
        usual = [] if self.board.hill else [*LEGEND.keys() - ARROWS, PLAIN[VISITED]]
        return np.where((letters > " ") & (letters <= "~") & ~np.isin(letters, usual), letters, " ")


def draw(
    drawing: Drawing, style: Style, columns: float = math.inf, rows: float = math.inf
) -> list[str]:
    """Lines of equal width, scaled down if they would not fit in `columns` and `rows`."""
    assert isinstance(drawing.stage, Board)
    if len((board := drawing.stage).shape) > 2:
        return levels(drawing, board, style, columns, rows)
    tiles = Tiles.of(drawing, board)
    height, width = tiles.shades.shape
    columns, rows = max(columns, 2), max(rows, 1)
    lines, slots = stagger.room_for(board)
    slips = bool(board.layout) and slots <= columns and lines <= rows  # else they are squared up
    if style == "colour":
        if slips:
            glyphs, fronts, backs = coloured(tiles)
            colours = (stagger.flooded(board, each, palette.WALL) for each in (fronts, backs))
            return painted(stagger.staggered(board, np.char.ljust(glyphs, 2)), *colours)
        if width <= columns and height <= rows:
            glyphs, *inks = coloured(tiles)
            return painted(np.char.ljust(glyphs, 2 if 2 * width <= columns else 1), *inks)
        return half_blocks(tiles, math.ceil(max(width / columns, height / (2 * rows), 1)))
    across = columns // 2 if style == "emoji" and columns < math.inf else columns
    factor = math.ceil(max(width / across, height / rows, 1))
    shades, roles = tiles.shades, shrink(tiles.roles, factor, np.maximum)
    if factor > 1:
        walls = shrink(shades == WALL_SHADE, factor, np.add, np.uint32)
        total = shrink(np.broadcast_to(np.uint8(1), shades.shape), factor, np.add, np.uint32)
        shades = np.where(2 * walls > total, WALL_SHADE, shrink(shades, factor, np.minimum))
    floor, heavy, wall = "⬜🟫⬛" if style == "emoji" else ".~#"
    glyphs = np.where(shades == WALL_SHADE, wall, np.where(shades > 0, heavy, floor))
    if style == "plain" and factor == 1:
        letters = tiles.lettering()
        glyphs = np.where(letters == " ", glyphs, letters)
    for role, glyph in (EMOJI if style == "emoji" else PLAIN).items():
        glyphs[roles == role] = glyph
    for stop in tiles.drawing.stops:
        glyphs[tiles.at(stop, factor)] = "🔶" if style == "emoji" else "V"
    for stair, glyph in tiles.stairs("🔽🔼" if style == "emoji" else "↓↑").items():
        glyphs[tiles.at(stair, factor)] = glyph
    for tile, glyph, _ in tiles.tokens(style, factor):
        glyphs[tile] = glyph
    for fault in tiles.drawing.faults:
        glyphs[tiles.at(fault, factor)] = "❌" if style == "emoji" else "X"
    if tiles.drawing.walker and style == "plain":
        cell, heading = tiles.drawing.walker
        glyphs[tiles.at(cell, factor)] = FACING[heading]
    if slips:
        glyphs = stagger.staggered(board, glyphs if style == "emoji" else np.char.ljust(glyphs, 2))
    return ["".join(row) for row in glyphs.tolist()]


def levels(drawing: Drawing, volume: Board, style: Style, columns: float, rows: float) -> list[str]:
    """As many abreast as fit unshrunk, or else as show them largest."""
    flats, (height, width) = flats_of(drawing, volume), volume.shape[1:]
    width = max(width * (1 + (style != "plain")), *(len(flat.title) for flat in flats))

    def room(abreast: int) -> tuple[float, float]:
        return (columns + 3) / abreast - 3, rows / math.ceil(len(flats) / abreast) - 1

    def zoom(abreast: int) -> float:
        return min(1, room(abreast)[0] / width, room(abreast)[1] / height)

    abreast = max(range(len(flats), 0, -1), key=zoom)
    panels = [[flat.title, *draw(flat, style, *room(abreast))] for flat in flats]
    batches = (panels[first : first + abreast] for first in range(0, len(panels), abreast))
    return [line for batch in batches for line in side_by_side(batch)]


def coloured(tiles: Tiles) -> tuple[Array, Array, Array]:
    """Each tile's glyph, with its colour and the one behind it."""
    backs, glyphs = small_colours(tiles.shades, tiles.roles, 1), tiles.lettering()
    # Marks differ in shape as well as colour.
    glyphs[(glyphs == " ") & (tiles.shades % WALL_SHADE > 0) & (not tiles.board.hill)] = "~"
    glyphs[(tiles.roles == PATH) & ((glyphs == " ") | (glyphs == "~"))] = "•"
    for stop in tiles.drawing.stops:
        glyphs[tiles.at(stop)] = "◆"
    for stair, glyph in tiles.stairs("↓↑").items():
        glyphs[tiles.at(stair)] = glyph
    glyphs[tiles.roles == START], glyphs[tiles.roles == GOAL] = "S", "E"
    strong = tiles.roles >= PATH
    for tile, glyph, colour in tiles.tokens("colour"):
        glyphs[tile], backs[tile], strong[tile] = glyph, colour or backs[tile], bool(colour)
    for fault in tiles.drawing.faults:
        glyphs[tiles.at(fault)], backs[tiles.at(fault)] = "X", palette.FAULT
    if tiles.drawing.walker:
        cell, heading = tiles.drawing.walker
        glyphs[tiles.at(cell)] = FACING[heading]
    fronts = np.where(
        (strong | (backs == palette.FAULT).all(axis=2))[..., None],
        palette.PAPER,
        palette.INK,
    )
    return glyphs, fronts, backs


def half_blocks(tiles: Tiles, factor: int) -> list[str]:
    """Two blocks to a character, one above the other."""
    colours = small_colours(tiles.shades, tiles.roles, factor)
    roles = shrink(tiles.roles, factor, np.maximum)
    for tile, _, unit in tiles.tokens("colour", factor):
        colours[tile] = unit or colours[tile]
    if len(colours) % 2:
        colours, roles = np.vstack([colours, colours[-1:]]), np.vstack([roles, roles[-1:]])
    fronts, backs = colours[::2].copy(), colours[1::2].copy()
    glyphs, roles = np.full(backs.shape[:2], "▀"), np.maximum(roles[::2], roles[1::2])
    for role, glyph, colour in ((START, "S", palette.START), (GOAL, "E", palette.GOAL)):
        chosen = roles == role
        glyphs[chosen], fronts[chosen], backs[chosen] = glyph, palette.PAPER, colour
    return painted(glyphs, fronts, backs)


def painted(glyphs: Array, fronts: Array, backs: Array) -> list[str]:
    lines = []
    for row in zip(glyphs.tolist(), codes(fronts), codes(backs), strict=True):
        parts, current = [], None
        for glyph, *pair in zip(*row, strict=True):
            if pair != current:
                parts.append("\x1b[38;{};48;{}m".format(*pair))
                current = pair
            parts.append(glyph)
        lines.append("".join(parts) + RESET)
    return lines


def codes(colours: Array) -> list[list[str]]:
    """The terminal's name for each colour: exact where it says that it can, else one of 256."""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return [[f"2;{r};{g};{b}" for r, g, b in row] for row in colours.tolist()]
    return [[reduced(*colour) for colour in row] for row in colours.tolist()]


@lru_cache(maxsize=4096)
def reduced(red: int, green: int, blue: int) -> str:
    from rich.color import Color, ColorSystem

    # The 256 have no ramp of browns, only blotches of pink and green, so the ground goes grey.
    if max(red, green, blue) - min(red, green, blue) < (70 if red > blue else 24):
        red = green = blue = (red + green + blue) // 3
    return f"5;{Color.from_rgb(red, green, blue).downgrade(ColorSystem.EIGHT_BIT).number}"


def key(style: Style) -> str:
    """What the marks mean."""
    names = {START: "start", GOAL: "goal", PATH: "path", VISITED: "visited", FRONTIER: "frontier"}
    if style != "colour":
        glyphs = EMOJI if style == "emoji" else PLAIN
        return "  ".join(f"{glyphs[role]} {name}" for role, name in names.items() if role in glyphs)
    entries = []
    for role, name in names.items():
        back = small_colours(np.zeros((1, 1), int), np.array([[role]]), 1)
        glyph = {START: "S ", GOAL: "E ", PATH: "• "}.get(role, "  ")
        entries.append(
            f"{painted(np.array([[glyph]]), np.array([[palette.PAPER]]), back)[0]} {name}"
        )
    return "  ".join(entries)


def crowd_key(style: Style, units: int) -> str:
    if style == "emoji":
        return f"{UNIT_EMOJI[0]} unit  🔲 goal"
    if units <= FEW:
        return "0, 1, … units  a, b, … their goals"
    return f"o unit  * home  {'·' if style == 'colour' else 'x'} goal"


def side_by_side(panels: list[list[str]]) -> list[str]:
    return list(table(zip_longest(*panels, fillvalue=""), "<" * len(panels), gap=3))
