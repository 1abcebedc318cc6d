"""A hill: the letters a to z are heights, S is the start at a, and E the goal at z."""

import re

from clew.formats.source import Source
from clew.formats.text.characters import read_hill
from clew.spaces.grid.grid_space import GridSpace


def fits(source: Source) -> bool:
    text = "".join(source.lines.rows)
    return bool(re.fullmatch("[a-zSE]+", text) and re.search("[a-z]", text))


def read(source: Source) -> GridSpace:
    climb = 1 if source.options.climb is None else source.options.climb
    hill = read_hill(source.lines, climb)
    return source.grid(hill, f"a {{}} height map, a to z, climbing {climb:g} at most")
