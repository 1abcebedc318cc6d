"""An ESRI ASCII raster, with the .prj beside it."""

import re
from pathlib import Path

import numpy as np

from clew import limits
from clew.errors import Advice, InputError
from clew.formats.grids.placed import NO_DATA, read_raster
from clew.formats.source import Fit, Source
from clew.formats.text.table import lines_of
from clew.kernels.layout import Array
from clew.spaces.crs import Crs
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

    rows, columns = number("nrows"), number("ncols")
    wide, tall = number("cellsize", "dx"), number("cellsize", "dy")
    if min(rows, columns) < 1 or rows % 1 or columns % 1 or min(wide, tall) < 1e-15:
        raise InputError("nrows and ncols must be whole numbers above 0, and cellsize above 0.")
    limits.check_cells(int(rows), int(columns))
    x, y = (
        number(f"{axis}llcorner", f"{axis}llcenter") - size / 2 * (f"{axis}llcorner" not in header)
        for axis, size in (("x", wide), ("y", tall))
    )
    values = read_values(source.text, entries[-1].end(), int(rows), int(columns))
    try:
        missing = float(header.get("nodata_value", NO_DATA))
    except ValueError:
        raise InputError("an ESRI raster's header needs a number as its NODATA_value.") from None
    stem, crs = Path(source.plain_name).stem, None
    if source.options.crs is None and (
        beside := source.beside(f"{stem}.prj") or source.beside(f"{stem}.PRJ")
    ):
        try:
            with beside.blamed():
                crs = Crs.of(beside.text)
        except InputError as error:
            raise error.amended(
                "", Advice("To pass over that file, give {}.", crs="none")
            ) from None
    return read_raster(source, values, missing, (wide, 0, x, 0, -tall, y + tall * rows), crs)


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
