"""An ESRI ASCII raster of costs or heights, as GIS cost-distance tools read it."""

import math
import re
from dataclasses import replace

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.formats.source import Fit, Source
from clew.formats.text.table import lines_of
from clew.kernels.layout import Array
from clew.spaces.grid.arrays import marked, read_costs, read_heights, wall_values
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.grid_space import GridSpace

KEYS = "ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata_value"
ENTRY = re.compile(rf"(?im)^[ \t]*({KEYS})[ \t]+(\S+)[ \t]*$")


def fit(source: Source) -> Fit:
    return Fit.given(
        {"ncols", "nrows"} <= {entry[1].lower() for entry in ENTRY.finditer(source.head)}
    )


def read(source: Source) -> GridSpace:
    entries = list(ENTRY.finditer(source.head))
    header = {entry[1].lower(): entry[2].replace(",", ".") for entry in entries}

    def number(*names: str) -> float:
        try:
            if abs(value := float(next(header[name] for name in names if name in header))) < 1e15:
                return value
        except (StopIteration, ValueError):
            pass
        raise InputError(f"an ESRI raster's header needs a number as its {names[0]}.")

    rows, columns, size = number("nrows"), number("ncols"), number("cellsize", "dx")
    if min(rows, columns) < 1 or rows % 1 or columns % 1 or size < 1e-15:
        raise InputError("nrows and ncols must be whole numbers above 0, and cellsize above 0.")
    if size != number("cellsize", "dy"):
        raise InputError("its cells are not square. Resample it to one cellsize.")
    limits.check_cells(int(rows), int(columns))
    x, y = (
        number(f"{axis}llcorner", f"{axis}llcenter") - size / 2 * (f"{axis}llcorner" not in header)
        for axis in "xy"
    )
    values = read_values(source.text, entries[-1].end(), int(rows), int(columns))
    try:
        missing = float(header.get("nodata_value", -9999))
    except ValueError:
        raise InputError("an ESRI raster's header needs a number as its NODATA_value.") from None
    # The value is often rounded to 32 bits in the cells and not in the header, and a huge one is
    # then cut to a few digits.
    with np.errstate(over="ignore"):
        absent = values.astype(np.float32) == np.float32(missing)
    if abs(missing) > 1e7:
        absent |= np.isclose(values, missing, 1e-6, 0)
    values[absent | marked(values, wall_values(source.options.wall))] = math.nan

    if (climb := source.options.climb) is None:
        ground, kind = read_costs(values, source.options.wall), "costs"
    else:
        ground, kind = read_heights(values, climb), f"heights, climbing {climb:g} at most"
    frame = Frame(x + size * np.arange(columns + 1), y + size * np.arange(rows, -1, -1))
    features = replace(ground.features, frame=frame, unit=size, charge="mean")
    note = f"a {{}} raster of {kind}, {size:g} units a cell, no data = wall"
    return source.grid(replace(ground, features=features), note, moves=8, corners="always")


def read_values(text: str, start: int, rows: int, columns: int) -> Array:
    """The format lets rows break anywhere, so only the count of numbers is binding."""
    lines, last = [], text.count("\n", 0, start) + 1
    for number, line in enumerate(lines_of(text, start), last):
        if fields := line.replace(",", ".").split():
            try:
                lines.append(np.array(fields, np.float64))
            except ValueError:
                raise InputError(
                    f"line {number}: this holds something other than numbers."
                ) from None
            last = number
    if (count := sum(map(len, lines))) != rows * columns:
        raise InputError(
            f"line {last}: there are {count:,} numbers, and the header says {rows:,}×{columns:,}."
        )
    return np.concatenate(lines).reshape(rows, columns)
