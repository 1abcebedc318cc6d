"""Where a Tiled map's cells lie in its pixels, and which of them its objects cover."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clew.errors import InputError
from clew.formats.tiled.document import Part
from clew.kernels.layout import Array
from clew.spaces.grid.topology import Cell


@dataclass
class Placing:
    document: Part
    corner: Cell  # Tiled's row and column of our first cell
    shape: Cell

    def __post_init__(self) -> None:
        self.orientation = self.document.get("orientation", "orthogonal")
        if self.orientation not in ("orthogonal", "isometric", "hexagonal"):
            raise InputError(
                f"this map is {self.orientation}. Use orthogonal, isometric or hexagonal."
            )
        self.upright = self.document.get("staggeraxis") == "x"
        # Whether our even lines are the shifted ones.
        self.even = (self.document.get("staggerindex") == "even") != self.corner[self.upright] % 2

    @property
    def rules(self) -> dict[str, str]:
        layout = f"{'even' if self.even else 'odd'}-{'q' if self.upright else 'r'}"
        return {"moves": "hex", "layout": layout} if self.orientation == "hexagonal" else {}

    @cached_property
    def tile(self) -> complex:
        """Objects on an isometric map are measured in the tile's height both ways."""
        width, height = (float(self.document[f"tile{side}"]) for side in ("width", "height"))
        if not min(width, height) > 0:
            raise ValueError("its tiles have no size")
        return complex(height if self.orientation == "isometric" else width, height)

    @cached_property
    def pitch(self) -> complex:
        side, tile = float(self.document.get("hexsidelength", 0)), self.tile
        if not self.rules:
            return tile
        if self.upright:
            return complex((tile.real + side) / 2, tile.imag)
        return complex(tile.real, (tile.imag + side) / 2)

    def near(self, points: Array) -> tuple[Array, Array, Array]:
        """The rows, columns and centres of the cells round these points. A point is x + y·1j."""
        spans = (points.imag / self.pitch.imag, points.real / self.pitch.real)
        rows, columns = np.meshgrid(
            *(
                np.arange(
                    max(0, math.floor(at.min()) - first - 1),
                    min(size, math.floor(at.max()) - first + 2),
                )
                for at, first, size in zip(spans, self.corner, self.shape, strict=True)
            ),
            indexing="ij",
        )
        across, down = (
            (columns + self.corner[1]) * self.pitch.real,
            (rows + self.corner[0]) * self.pitch.imag,
        )
        centres = across + 1j * down + self.tile / 2
        if self.rules:
            shifted = ((columns if self.upright else rows) + self.even) % 2
            centres += shifted * (1j * self.tile.imag if self.upright else self.tile.real) / 2
        return rows.ravel(), columns.ravel(), centres.ravel()

    def outline(self, thing: Part, line: list[Part]) -> Array:
        """An object's corners, in the map's pixels."""
        width, height = (float(thing.get(side, 0)) for side in ("width", "height"))
        points = np.array([0, width, width + 1j * height, 1j * height])
        if corners := thing.get("polygon") or thing.get("polyline"):
            points = np.array([complex(float(at["x"]), float(at["y"])) for at in corners])
        elif thing.get("ellipse"):
            turns = 1 + 1j + np.exp(2j * np.pi * np.arange(32) / 32)
            points = (turns.real * width + 1j * turns.imag * height) / 2
        elif "gid" in thing:  # a tile stands on its point
            points -= 1j * height
        origin = complex(float(thing.get("x", 0)), float(thing.get("y", 0)))
        origin += sum(
            complex(float(at.get("offsetx", 0)), float(at.get("offsety", 0))) for at in line
        )
        turned: Array = origin + points * np.exp(1j * math.radians(float(thing.get("rotation", 0))))
        return turned

    def cell_under(self, outline: Array) -> Cell | None:
        # A point on the edge of two cells belongs to the later one.
        middle = outline.mean() + 1e-6 * self.tile
        rows, columns, centres = self.near(np.array([middle]))
        gaps = np.hypot(
            (centres - middle).real / self.tile.real, (centres - middle).imag / self.tile.imag
        )
        if not gaps.min(initial=1) < 0.71:
            return None
        return int(rows[gaps.argmin()]), int(columns[gaps.argmin()])

    def covered(self, outline: Array, closed: bool) -> tuple[Array, Array]:
        """The cells whose centres are inside or, for a line or a sliver, that it runs through."""
        # Shapes are often snapped to the cells' edges, and to touch a cell is not to cover it.
        outline = outline + 1e-4 * (outline.mean() - outline) + 1e-8 * self.tile
        rows, columns, centres = self.near(outline)
        inside, crossed = np.zeros((2, len(centres)), bool)
        for start, end in zip(
            outline, np.roll(outline, -1) if closed else outline[1:], strict=False
        ):
            here, way = centres - start, end - start
            straddles = (here.imag < 0) != (here.imag < way.imag)
            inside ^= straddles & closed & (((here / (way or 1)).imag > 0) == (way.imag > 0))
            off = here - way * np.clip((here / (way or 1)).real, 0, 1)
            crossed |= (abs(off.real) < self.tile.real / 2) & (abs(off.imag) < self.tile.imag / 2)
        chosen = inside if inside.any() else crossed
        return rows[chosen], columns[chosen]
