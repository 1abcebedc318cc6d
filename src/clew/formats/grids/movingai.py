"""A Moving AI benchmark map: a header, then a character a cell. It has 8 moves, and no marks."""

import math
import re

from clew import limits
from clew.errors import Advice, InputError
from clew.formats.source import Fit, Source
from clew.formats.text.characters import from_marks, read_marks
from clew.formats.text.lines import Lines, split_lines
from clew.spaces.grid.grid_space import GridSpace

LEGEND = dict.fromkeys(".GS", 1.0) | dict.fromkeys("@OTW", math.inf)
HEADER = re.compile(
    r"(?im)^[ \t]*type\s+\w+\s+(height|width)\s+(\d{1,18})\s+"
    r"(height|width)\s+(\d{1,18})\s+map[ \t]*$"
)


def fit(source: Source) -> Fit:
    return Fit.given(HEADER.search(source.head))


def read(source: Source) -> GridSpace:
    head = source.head
    header = HEADER.search(head)
    if not header or header[1].lower() == header[3].lower():
        raise InputError(
            "a Moving AI map starts with the lines type, height, width and map.",
            Advice("For a drawn map, give {}.", format="text"),
        )
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    height, width = size["height"], size["width"]
    limits.check_cells(height, width)

    first = len(head[: header.end()].splitlines())
    numbered = [
        (number, row.lstrip())
        for number, row in enumerate(split_lines(source.text)[first:], first + 1)
        if row
    ]
    for number, row in numbered[:height]:
        if len(row) != width:
            raise InputError(
                f"line {number}: this row is {len(row)} wide, and the header says {width}."
            )
    if len(numbered) != height or not height:
        last = numbered[-1][0] if numbered else first
        raise InputError(
            f"line {last}: the map has {len(numbered)} rows, and the header says {height}."
        )
    lines = Lines([row for _, row in numbered], numbered[0][0], 0)
    marks = read_marks(lines, lines.rows, LEGEND, "Open cells are .GS, and closed ones @OTW.")
    return source.grid(from_marks(marks, LEGEND), "a {} Moving AI map", moves=8)
