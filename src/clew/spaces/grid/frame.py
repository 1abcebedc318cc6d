"""A map's own coordinates, such as pixels or metres."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.kernels.layout import Array
from clew.spaces.grid.topology import Cell


@dataclass(frozen=True, eq=False)
class Frame:
    xs: Array  # the edges of the columns, rising
    ys: Array  # the edges of the rows: rising in a picture, and falling where y points north
    picture: Any = None  # the Pillow image that the grid was read from
    yaw: float = 0  # the map is turned by this, in radians, about its lower left corner

    def turn(self, x: Any, y: Any, angle: float) -> tuple[Any, Any]:
        if not angle:
            return x, y
        corner = complex(self.xs[0], self.ys[-1])
        turned = (x + 1j * y - corner) * complex(math.cos(angle), math.sin(angle)) + corner
        return turned.real, turned.imag

    def cell_at(self, x: float, y: float) -> Cell:
        if not all(isinstance(each, Real) for each in (x, y)):
            raise InputError(f"A point is two numbers, not {x!r} and {y!r}.")
        across, along = self.turn(x, y, -self.yaw)
        row, column = band(self.ys, along), band(self.xs, across)
        if row is None or column is None:
            raise InputError(
                f"The point {x:.10g},{y:.10g} is off the map, where x runs from "
                f"{self.xs[0]:.10g} to {self.xs[-1]:.10g} and y "
                f"from {self.ys.min():.10g} to {self.ys.max():.10g}."
            )
        return row, column

    def points(self, cells: Array) -> list[tuple[float, float]]:
        """The centres of an (n, 2) array of cells."""
        rows, columns = cells.T
        xs, ys = (
            (self.xs[columns] + self.xs[columns + 1]) / 2,
            (self.ys[rows] + self.ys[rows + 1]) / 2,
        )
        xs, ys = self.turn(xs, ys, self.yaw)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))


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
