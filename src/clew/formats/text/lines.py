"""Finds the map in a text as people save it: with a title, blank lines and stray spaces."""

import re
from dataclasses import dataclass
from itertools import groupby

from clew import limits
from clew.errors import Advice, InputError

WORDS = re.compile(r"[^\W\d_]{2} +[^\W\d_]{2}")
SIZE = re.compile(r"\s*(\d{1,9})(?:\s*[ \tx×,]\s*(\d{1,9}))?")
MARKS = set("SAPEGB")


@dataclass(frozen=True)
class Lines:
    rows: list[str]
    first: int  # the first row's line number
    indent: int

    def error(self, row: int, column: int | None, message: str, *remedies: Advice) -> InputError:
        place = "" if column is None else f", column {self.indent + column + 1}"
        return InputError(f"line {self.first + row}{place}: {message}", *remedies)

    def rectangle(self, pad_with: str | None = None) -> list[str]:
        """The rows at one width. A short one is an error, unless there is something to pad with."""
        widths = [len(row) for row in self.rows]
        limits.check_cells(len(widths), widest := max(widths))
        if pad_with is not None:
            return [row.ljust(widest, pad_with) for row in self.rows]
        if min(widths) < widest:
            usual = max(dict.fromkeys(widths[:100]), key=widths.count) or widest
            row = next(row for row, width in enumerate(widths) if width != usual)
            if not widths[row]:
                raise self.blank_line(row)
            raise self.error(row, None, f"this row is {widths[row]} wide, and the others {usual}.")
        return self.rows

    def blank_line(self, row: int) -> InputError:
        levels = Advice("If its parts are levels, give {}.", floors=True)
        return self.error(row, None, "a blank line splits the map. Keep one map to a file.", levels)


def split_lines(text: str) -> list[str]:
    # A byte order mark and an emoji's variation selector take no room; web pages space with U+A0.
    text = text.replace("\ufeff", "").replace("\ufe0f", "").replace("\xa0", " ")
    return [line.rstrip() for line in text.splitlines()]


def find_map(text: str, known: str = "", whole: bool = True) -> Lines:
    """Drop the titles and notes that blank lines set off, a size line and the indentation.

    >>> find_map("My maze\\n\\n  #S.#\\n  #.E#\\n")
    Lines(rows=['#S.#', '#.E#'], first=3, indent=2)
    """
    lines = split_lines(text)
    blocks: list[range] = []
    end = 0
    for filled, group in groupby(lines, bool):
        start, end = end, end + sum(1 for _ in group)
        if filled:
            blocks.append(range(start, end))
    if not blocks:
        raise InputError("there is no map here: it is empty.")
    if len(blocks) > 1:
        texts = [lines[block.start : block.stop] for block in blocks]
        main = max(texts, key=lambda rows: (not WORDS.search(rows[0]), len(rows), len(rows[0])))
        alphabet = set("".join(main)) | MARKS | set(known)
        width = max(len(row.strip()) for row in main)
        blocks = [
            block
            for block, rows in zip(blocks, texts, strict=True)
            if rows is main or not is_prose(rows, width, alphabet)
        ]
    start, stop = blocks[0].start, blocks[-1].stop
    size: list[int] = []
    while len(size) < 2 and (said := size_in(lines[start], lines[start + 1 : stop])):
        size, start = size + said, start + 1
    sized = Lines([], start, 0)

    # Where spaces are the floor, a line of them as wide as the map is a corridor.
    width, typed = max(map(len, lines[start:stop])), text.splitlines()
    spaced = False
    if not (used := {*"".join(lines[start:stop])}).isdisjoint(known + "#%█") and "." not in used:
        if spaced := width < len(typed[start]) and len(typed[start]) in size:
            width = len(typed[start])
        is_open = [line == " " * width and width > 1 for line in typed] + [False]
        while is_open[start - 1]:
            start -= 1
        while is_open[stop]:
            stop += 1
        lines = [" " * width if each else line for each, line in zip(is_open, lines, strict=False)]
    rows = [row.ljust(width * spaced) for row in lines[start:stop]]
    margins = (len(row) - len(row.lstrip()) for row in rows if row)
    indent = 0 if width in size else min(margins)
    rows = [row[indent:] for row in rows]
    if whole and size and not is_of_size(rows, size):
        said_size, real = "×".join(map(str, size)), f"{len(rows)}×{width - indent}"
        raise sized.error(0, None, f"this gives the size {said_size}, and the map below is {real}.")
    return Lines(rows, start + 1, indent)


def size_in(line: str, rest: list[str]) -> list[int]:
    """The numbers of a size line, as contest files have, unless it may be a row of the map."""
    if not (rest and (size := SIZE.fullmatch(line))):
        return []
    below = max(rest, key=len)
    alike = {*line} <= {*below} if size[2] else any(map(str.isdigit, below))
    is_row = alike and len(line) == len(below)
    return [] if is_row else [int(number) for number in size.groups() if number]


def is_of_size(rows: list[str], size: list[int]) -> bool:
    """In characters, in cells that are set apart, or in the rooms of a maze."""
    height, width = len(rows), max(map(len, rows))
    rooms = {((height - 1) / 2, (width - 1) / pitch) for pitch in (2, 3, 4)}
    shapes = {(height, width), (height, (width + 1) / 2), *rooms}
    return any(size in ([down], [down, across], [across, down]) for down, across in shapes)


def is_prose(rows: list[str], width: int, alphabet: set[str]) -> bool:
    """Whether a block is words about the map, and not a piece of it that broke off."""
    rows = [row.strip() for row in rows]
    if all(len(row) == width for row in rows) and (len(rows) > 1 or " " not in rows[0]):
        return any(
            WORDS.search(row)
            or (row.isalpha() and row.isupper())
            or (row.istitle() and row[0] not in MARKS)
            for row in rows
        ) and not (set("".join(rows)) <= alphabet)
    strangers = set("".join(rows)) - alphabet
    if any(character.isalnum() or character == "`" for character in strangers):
        return True
    return len(rows) == 1 and bool(re.search(r"[a-z]{3}", rows[0]))
