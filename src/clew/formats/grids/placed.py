"""What a raster's numbers mean, as GIS cost-distance tools read them."""

import math
from typing import Any

import numpy as np

from clew.errors import Advice, InputError
from clew.formats.source import Source, climbing
from clew.kernels.layout import Array
from clew.spaces.crs import DEGREES, Crs
from clew.spaces.grid import arrays
from clew.spaces.grid.grid_space import GridSpace

NO_DATA = -9999
WHICH_UNITS = Advice("If so, give {}.", crs=DEGREES.text), Advice("If not, give {}.", crs="none")


def read_raster(
    source: Source, values: Array, missing: float, transform: Any, crs: Any
) -> GridSpace:
    """`values` are floats, and are written over. `crs` is the file's own, or None."""
    options = source.options
    # The value is often rounded to 32 bits in the cells and not in the header, and a huge one is
    # then cut to a few digits.
    with np.errstate(over="ignore", invalid="ignore"):
        absent = values.astype(np.float32) == np.float32(missing)
        if abs(missing) > 1e7:
            absent |= np.isclose(values, missing, 1e-6, 0)
    values[absent | arrays.marked(values, arrays.wall_values(options.wall))] = math.nan

    if options.climb is None:
        try:
            ground, kind = arrays.read_costs(values, options.wall), "costs"
        except InputError as error:
            raise error.amended(
                "", Advice("If these are heights, give {}.", slope="tobler")
            ) from None
    else:
        ground, kind = arrays.read_heights(values, options.climb), "heights" + climbing(options)
    told = crs if options.crs is None else options.crs
    known = implied_crs(transform, *values.shape) if told is None else Crs.of(told)
    ground = arrays.placed(ground, transform, known, "mean")
    frame: Any = ground.features.frame
    size = "×".join(dict.fromkeys(f"{abs(step):g}" for step in frame.steps[::-1]))
    units = "degrees a cell, priced in metres" if known and known.degrees else "units a cell"
    note = f"a {{}} raster of {kind}, {size} {units}, no data = wall"
    return source.grid(ground, note, moves=8, corners="always")


def implied_crs(transform: Any, rows: int, columns: int) -> Crs | None:
    if (degrees := are_degrees(transform, rows, columns)) is None:
        size = abs(transform[0])
        raise InputError(
            f"nothing says whether its cells of {size:g} are in degrees.", *WHICH_UNITS
        )
    return DEGREES if degrees else None


def are_degrees(transform: Any, rows: int, columns: int) -> bool | None:
    """Small cells at what could be a place on the globe may be. None if it is in doubt."""
    wide, lean, left, _, tall, top = transform[:6]
    xs, ys, size = (left, left + wide * columns), (top, top + tall * rows), abs(wide)
    fits = min(xs) >= -180 - size and max(xs) <= 360 + size and max(map(abs, ys)) <= 90 + abs(tall)
    at_origin = min(map(abs, xs)) <= size and min(map(abs, ys)) <= abs(tall)
    if lean or not fits or at_origin or (size >= 1 and not math.isclose(size * columns, 360)):
        return False
    # Nobody measures in a third of a metre, or in so small a part of one.
    is_round = size >= 0.005 and math.isclose(size, round(size, 4), rel_tol=1e-6)
    return not is_round or math.isclose(size * columns, 360) or None
