"""Where a Tiled map's cells lie in its pixels, and which of them its objects cover."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from clew.caching import cached_property
from clew.errors import InputError
from clew.formats.tiled.document import pair_of
from clew.formats.tiled.elements import Part
from clew.formats.tiled.outlines import View
from clew.kernels.layout import Array
from clew.spaces.grid.topology import Cell

STRIP = 2**18  # cells that are worked on at once, which bounds the memory for a large shape


def strips(rows: range, width: int) -> Iterator[range]:
    """These rows, a few at a time."""
    step = max(1, STRIP // max(1, width))
    return (rows[at : at + step] for at in range(0, len(rows), step))


def sides_of(outline: Array, closed: bool) -> Iterator[tuple[complex, complex]]:
    """The two ends of each side of a shape."""
    corners = outline.tolist()
    return pairwise(corners + corners[:1] if closed else corners)


@dataclass
class Placing:
    """A map's cells, in the pixels that its objects are measured in."""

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
        if side < 0:
            raise ValueError("its hexes have a negative side")
        if self.upright:
            return complex((tile.real + side) / 2, tile.imag)
        return complex(tile.real, (tile.imag + side) / 2)

    def near(self, axis: int, *positions: float) -> range:
        """The rows (axis 0) or the columns (axis 1) round these positions in pixels."""
        pitch = self.pitch.real if axis else self.pitch.imag
        first = math.floor(min(positions) / pitch) - self.corner[axis] - 1
        last = math.floor(max(positions) / pitch) - self.corner[axis] + 1
        return range(self.shape[axis])[max(0, first) : max(0, last + 1)]

    def box(self, outline: Array) -> tuple[range, range]:
        """The rows and the columns round a shape."""
        rows = self.near(0, outline.imag.min(), outline.imag.max())
        return rows, self.near(1, outline.real.min(), outline.real.max())

    def centres(self, rows: range, columns: range) -> Array:
        """The centres of a block of cells. A point is x + y·1j."""
        row = np.arange(rows.start, rows.stop)[:, None]
        column = np.arange(columns.start, columns.stop)
        across = (column + self.corner[1]) * self.pitch.real
        down = (row + self.corner[0]) * self.pitch.imag
        centres: Array = across + 1j * down + self.tile / 2
        if self.rules:
            shifted = ((column if self.upright else row) + self.even) % 2
            centres += shifted * (1j * self.tile.imag if self.upright else self.tile.real) / 2
        return centres

    @cached_property
    def view(self) -> View:
        """How the map is drawn."""
        size = pair_of(self.document, "tilewidth", "tileheight")
        return View(size, self.orientation == "isometric")

    def shift_by(self, offset: complex) -> Cell | None:
        """The rows and columns by which a layer's offset moves the centres of its tiles.

        None if they land on an edge. None also if they leave their cells on a map that is not
        orthogonal, where an offset usually stands for height.
        """
        if not offset:
            return 0, 0
        moved = self.view.to_map(offset)
        down, across = moved.imag / self.pitch.imag, moved.real / self.pitch.real
        shift = round(down), round(across)
        is_on_edge = 0.5 in (down % 1, across % 1)
        if is_on_edge or (any(shift) and self.orientation != "orthogonal"):
            return None
        return shift

    def foot_of(self, cell: Cell, offset: complex) -> complex:
        """Where on the screen a tile's picture has its bottom left, given its layer's offset."""
        down, across = self.shift_by(offset) or (0, 0)
        row, column = cell[0] - down, cell[1] - across  # where the tile is stored
        centre = self.centres(range(row, row + 1), range(column, column + 1)).item()
        return complex(self.view.to_screen(centre)) - self.view.tile.conjugate() / 2 + offset

    def cell_under(self, outline: Array) -> Cell | None:
        """The cell under the middle of a shape, if that is on the map."""
        # A point on the edge of two cells belongs to the later one.
        middle = outline.mean() + 1e-6 * self.tile
        if not self.rules:
            row = math.floor(middle.imag / self.tile.imag) - self.corner[0]
            column = math.floor(middle.real / self.tile.real) - self.corner[1]
            is_inside = 0 <= row < self.shape[0] and 0 <= column < self.shape[1]
            return (row, column) if is_inside else None
        rows, columns = self.box(np.array([middle]))
        centres = self.centres(rows, columns)
        gaps = np.hypot(
            (centres - middle).real / self.tile.real, (centres - middle).imag / self.tile.imag
        )
        if not gaps.min(initial=1) < 0.71:
            return None
        row, column = divmod(int(gaps.argmin()), len(columns))
        return rows[row], columns[column]

    def runs_between_cells(self, outline: Array) -> bool:
        """Whether a line has a side that lies on the edge between two rows or two columns."""
        if self.rules:
            return False
        for places in (outline.real / self.tile.real, outline.imag / self.tile.imag):
            is_on_edge = np.isclose(places, places.round())
            if (is_on_edge[1:] & np.isclose(places[1:], places[:-1])).any():
                return True
        return False

    def work(self, outline: Array, closed: bool) -> int:
        """How many cells `covered` tests: for each side, its rows across the shape's width."""
        rows = sum(len(self.near(0, a.imag, b.imag)) for a, b in sides_of(outline, closed))
        return rows * len(self.box(outline)[1])

    def covered(self, outline: Array, closed: bool) -> tuple[tuple[slice, slice], Array]:
        """The cells whose centres are inside or, for a line or a sliver, that it runs through.

        They are given as a block of the map, and a mask of that block.
        """
        # Shapes are often snapped to the cells' edges, and to touch a cell is not to cover it.
        outline = outline + 1e-4 * (outline.mean() - outline) + 1e-8 * self.tile
        rows, columns = self.box(outline)
        mask = np.zeros((len(rows), len(columns)), bool)
        if closed:
            for part, here, way in self.along_sides(outline, closed):
                straddles = (here.imag < 0) != (here.imag < way.imag)
                mask[part] ^= straddles & (((here / (way or 1)).imag > 0) == (way.imag > 0))
        if not mask.any():
            half = self.tile / 2
            for part, here, way in self.along_sides(outline, closed):
                off = here - way * np.clip((here / (way or 1)).real, 0, 1)
                mask[part] |= (abs(off.real) < half.real) & (abs(off.imag) < half.imag)
        return (slice(rows.start, rows.stop), slice(columns.start, columns.stop)), mask

    def along_sides(self, outline: Array, closed: bool) -> Iterator[tuple[slice, Array, complex]]:
        """For each side, the strips of the shape's box that are level with it.

        Each is given as its rows in the box, with its centres and the side's end, which are both
        measured from the side's start.
        """
        rows, columns = self.box(outline)
        for start, end in sides_of(outline, closed):
            for strip in strips(self.near(0, start.imag, end.imag), len(columns)):
                part = slice(strip.start - rows.start, strip.stop - rows.start)
                yield part, self.centres(strip, columns) - start, end - start
