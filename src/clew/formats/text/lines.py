"""Finds the map in a text as people save it: with a title, blank lines and stray spaces."""

import re
import textwrap
from dataclasses import dataclass
from itertools import groupby

from clew import limits
from clew.errors import InputError

WORDS = re.compile(r"[^\W\d_]{2} +[^\W\d_]{2}")
MARKS = set("SAPEGB")


@dataclass(frozen=True)
class Lines:
    rows: list[str]
    first: int  # the first row's line number
    indent: int

    def error(self, row: int, column: int | None, message: str) -> InputError:
        place = "" if column is None else f", column {self.indent + column + 1}"
        return InputError(f"line {self.first + row}{place}: {message}")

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
        return self.error(row, None, "a blank line splits the map. Keep one map to a file.")


def split_lines(text: str) -> list[str]:
    # A byte order mark and an emoji's variation selector take no room; web pages space with U+A0.
    text = text.replace("\ufeff", "").replace("\ufe0f", "").replace("\xa0", " ")
    return [line.rstrip() for line in text.splitlines()]


def find_map(text: str, known: str = "") -> Lines:
    """Drop the titles and notes that blank lines set off, and the common indentation.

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
    rows = lines[blocks[0].start : blocks[-1].stop]
    first = blocks[0].start + 1
    # Contest files often give the size first.
    if (size := re.fullmatch(r"\s*(\d{1,9})[ x]+(\d{1,9})", rows[0])) and len(rows) > 1:
        sides = sorted(map(int, size.groups()))
        if rows[1] and sides == sorted([len(rows) - 1, len(rows[1].strip())]):
            rows, first = rows[1:], first + 1
    indent = 0
    if rows[0][0].isspace():
        indent, rows = len(rows[0]), textwrap.dedent("\n".join(rows)).split("\n")
        indent -= len(rows[0])
    return Lines(rows, first, indent)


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
