"""A map's own coordinates, such as pixels or metres."""

import math
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from clew.caching import cached_property
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.spaces.crs import Crs, meant, metres_a_degree
from clew.spaces.grid.ground_scale import GroundScale
from clew.spaces.grid.topology import Cell

Transform: TypeAlias = tuple[float, ...]  # x = a·column + b·row + c, and y = d·column + e·row + f


@dataclass(frozen=True, eq=False)
class Frame:
    xs: Array  # the edges of the columns
    ys: Array  # the edges of the rows: rising in a picture, and falling where y points north
    picture: Any = None  # the Pillow image that the grid was read from
    yaw: float = 0  # the map is turned by this, in radians, about its lower left corner
    crs: Crs | None = None
    given: Transform | None = None  # what the edges were made from, free of their rounding
    scale: GroundScale | None = None  # where lengths on the map are not those on the ground

    @classmethod
    def of(cls, shape: Cell, transform: Any, crs: Crs | None, scale: GroundScale | None) -> "Frame":
        a, b, c, d, e, f = given = read_transform(transform)
        yaw = math.atan2(d, a) if b or d else 0
        cos, sin, (rows, columns) = math.cos(yaw), math.sin(yaw), shape[-2:]
        wide, tall, lean = a * cos + d * sin, e * cos - b * sin, b * cos + e * sin
        if min(abs(wide), abs(tall)) < 1e-15 or abs(lean) > 1e-6 * abs(tall):
            raise InputError(
                f"The transform {given} gives cells that are not rectangles. It is (width, 0, "
                "left, 0, -height, top), as in rasterio, and not in GDAL's order."
            )
        xs = c + b * rows + wide * np.arange(columns + 1)
        ys = f + (e - tall) * rows + tall * np.arange(rows + 1)
        if crs and crs.degrees and (yaw or np.abs(ys[1:] + ys[:-1]).max() / 2 > 90 + 1e-9):
            raise InputError(
                f"This map cannot be in degrees: those are upright and between the poles, and its "
                f"rows run from {ys.min():.10g} to {ys.max():.10g}. Give the crs that it is in."
            )
        return cls(xs, ys, yaw=yaw, crs=crs, given=given, scale=scale)

    @cached_property
    def transform(self) -> Transform | None:
        """As rasterio has it. A picture has none, since its cells may differ in size."""
        if self.given or self.picture or self.ys[0] < self.ys[-1]:
            return self.given
        (tall, wide), cos, sin = self.steps, math.cos(self.yaw), math.sin(self.yaw)
        left, top = map(float, self.turn(self.xs[0], self.ys[0], self.yaw))
        return wide * cos, -tall * sin + 0.0, left, wide * sin, tall * cos, top

    @property
    def steps(self) -> tuple[float, float]:
        """From row to row, and from column to column."""
        if self.given and not self.yaw:
            return self.given[4], self.given[0]
        tall, wide = (float(f"{np.diff(edges).mean():.12g}") for edges in (self.ys, self.xs))
        return tall, wide

    @property
    def middles(self) -> Array:
        """The y of each row, as a column."""
        middles: Array = (self.ys[1:, None] + self.ys[:-1, None]) / 2
        return middles

    def sides(self, down: int | None = None) -> tuple[Any, Any]:
        """A cell's height and width. In degrees they are metres: in the middle of the map or, as
        columns, halfway from each row to the one so far `down`. With a `scale`, they are those on
        the ground in the middle of the map."""
        if self.scale:
            return self.scale.middle_sides
        tall, wide = map(abs, self.steps)
        if not (self.crs and self.crs.degrees):
            return tall, wide
        rows = self.middles
        halfway = float(rows.mean()) if down is None else (rows + np.roll(rows, -down)) / 2
        north, east = metres_a_degree(halfway)
        return tall * north, wide * np.abs(east)

    @cached_property
    def square(self) -> bool:
        return not self.given or (not self.varies and math.isclose(*self.sides(), rel_tol=1e-9))

    @property
    def varies(self) -> bool:
        """Whether a step's length depends on where it is."""
        return bool(self.scale or (self.crs and self.crs.degrees))

    def turn(self, x: Any, y: Any, angle: float) -> tuple[Any, Any]:
        if not angle:
            return x, y
        corner = complex(self.xs[0], self.ys[-1])
        turned = (x + 1j * y - corner) * complex(math.cos(angle), math.sin(angle)) + corner
        return turned.real, turned.imag

    def cell_at(self, x: float, y: float) -> Cell:
        if not all(isinstance(each, Real) for each in (x, y)):
            raise InputError(f"A point is two numbers, not {x!r} and {y!r}.")
        point = meant(x, y, self.crs, lambda *at: None not in self.bands(*at)) if self.crs else None
        row, column = self.bands(*point or (x, y))
        if row is None or column is None:
            raise InputError(
                f"The point {x:.10g},{y:.10g} is off the map, where x runs from "
                f"{self.xs.min():.10g} to {self.xs.max():.10g} and y "
                f"from {self.ys.min():.10g} to {self.ys.max():.10g}."
            )
        return row, column

    def bands(self, x: float, y: float) -> tuple[int | None, int | None]:
        across, along = self.turn(x, y, -self.yaw)
        return band(self.ys, along), band(self.xs, across)

    def points(self, cells: Array) -> list[tuple[float, float]]:
        """The centres of an (n, 2) array of cells."""
        rows, columns = cells.T
        xs, ys = (
            (self.xs[columns] + self.xs[columns + 1]) / 2,
            (self.ys[rows] + self.ys[rows + 1]) / 2,
        )
        xs, ys = self.turn(xs, ys, self.yaw)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))


def read_transform(given: Any) -> Transform:
    with suppress(TypeError, ValueError, OverflowError):
        parts = [getattr(given, name) for name in "abcdef"] if hasattr(given, "f") else given
        numbers = np.array(parts, np.float64).ravel().tolist()
        if len(numbers) >= 6 and numbers[6:] in ([], [0, 0, 1]) and np.abs(numbers).max() < 1e15:
            return tuple(numbers[:6])
    raise InputError(
        "transform is rasterio's Affine, or its six numbers: (width, 0, left, 0, -height, top)."
    )


def band(edges: Array, at: float) -> int | None:
    """The band that holds a coordinate. One on an edge belongs to the band above that edge."""
    falling, count = edges[0] > edges[-1], len(edges) - 1
    if not math.isfinite(at):
        return None
    nudge = 1e-9 * abs(edges[1] - edges[0])  # so that 0.3 is on the edge at 0.1 + 0.2
    index = int(np.searchsorted(edges[::-1] if falling else edges, at + nudge, "right")) - 1
    if not 0 <= index < count:
        return None
    return count - 1 - index if falling else index
