"""Moving AI's voxel map: `voxel X Y Z`, and then the x, y and z of each blocked cell."""

import re
from contextlib import suppress

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.formats.source import Fit, Source
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.terrain import Ground

TRIPLE = r"[ \t]*(\d{1,9})[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]*"
HEADER = re.compile(rf"(?i)\s*voxel{TRIPLE}(\n|$)")


def fit(source: Source) -> Fit:
    return Fit.given(HEADER.match(source.head))


def read(source: Source) -> GridSpace:
    if not (header := HEADER.match(source.head)) or not all(map(int, header.groups()[:3])):
        raise InputError("a voxel map starts with the word voxel, and its sizes in x, y and z.")
    size = [int(each) for each in header.groups()[:3]]
    limits.check_cells(*size)
    lines, floor = source.text[header.end() :].split("\n"), np.ones(size[::-1], bool)
    with suppress(ValueError, OverflowError):
        blocked = np.loadtxt([*lines, "0 0 0"], np.int64, comments=None, ndmin=2)[:-1]
        if ((blocked >= 0) & (blocked < size)).all():
            floor[tuple(blocked.T[::-1])] = False
            return source.grid(Ground(floor), "a {} voxel map, in z, y and x", moves=26)
    for number, line in enumerate(lines, header[0].count("\n") + 1):
        cell = re.fullmatch(TRIPLE, line)
        if line.strip() and not (cell and np.less([*map(int, cell.groups())], size).all()):
            within = "×".join(map(str, size))
            raise InputError(
                f"line {number}: this is not the x, y and z of a cell within {within}."
            )
    raise InputError("its cells are not all whole numbers in plain digits.")
