"""What a grid looks like: the shade of each cell, and what is written in it."""

import math
from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.search.states import State
from clew.spaces.grid.cells import Cells
from clew.spaces.grid.features import ARROWS
from clew.spaces.grid.shades import DARKEST, WALL_SHADE, price_shades, with_heights
from clew.spaces.grid.topology import Cell
from clew.wording import figure

MOST_NOTED = 270_000


class Board:
    """A place is a cell's number in reading order."""

    def __init__(self, grid: Cells, origin: Cell | None = None) -> None:
        self.grid, self.shape, self.size = grid, grid.shape, math.prod(grid.shape)
        self.origin = origin or (0,) * len(grid.shape)  # the state in the first cell
        self.fences, self.frame = grid.features.fences, grid.features.frame
        self.axes, self.layout = grid.topology.axes, grid.topology.layout
        self.hill = grid.features.heights is not None
        self.long_moves = grid.rules.reach > 1
        # A longer step is a leap through a portal or an edge, and is not drawn. 0 if none is.
        self.reach = grid.rules.reach if grid.rules.wrap or grid.rules.portals else 0

    def places(self, states: Iterable[State]) -> Array:
        if any(self.origin):  # which may be past what NumPy's integers hold
            states = [
                tuple(a - b for a, b in zip(each, self.origin, strict=True)) for each in states
            ]
        cells = np.array(states if isinstance(states, np.ndarray) else [*states], np.int64)
        return np.ravel_multi_index(cells.reshape(-1, len(self.shape)).T, self.shape)  # type: ignore[return-value]

    def cells(self, places: Array) -> Array:
        return np.column_stack(np.unravel_index(places, self.shape))

    def crossed(self, corners: Array) -> Array:
        """The places that straight lines between these pass through."""
        lines = pairwise(map(tuple, self.cells(corners).tolist()))
        gaps = (gap for line in lines for gap in self.grid.topology.gaps(*line, sides=0))
        return np.append(corners, self.places(cell for cell, _, _ in gaps))

    def centres(self, cells: Array) -> Array:
        return self.grid.topology.centres(cells)

    @property
    def extent(self) -> tuple[float, float]:
        """The width and the height of one level as it is drawn, in cell widths."""
        rows, columns = self.shape[-2:]
        outline = self.grid.topology.outline
        if outline is None:
            return columns, rows
        last = product(range(max(0, rows - 2), rows), range(max(0, columns - 2), columns))
        width, height = self.centres(np.array([*last])).max(axis=0) + outline.max(axis=0)
        return width, height

    @cached_property
    def shades(self) -> Array:
        """Each cell's price and height, as `shades.py` packs them in a byte."""
        terrain, heights = self.grid.terrain, self.grid.features.heights
        if terrain.uniform:
            shade = np.uint8(DARKEST if terrain.cheapest > 1 else 0)
            shades = np.where(terrain.floor(), shade, WALL_SHADE)
        elif terrain.fine is None:
            is_used = np.isin(terrain.prices, [*terrain.counts])
            of_kinds = price_shades(np.where(is_used, terrain.prices, math.inf))
            shades = of_kinds[terrain.kinds[terrain.inside]]
        else:
            shades = price_shades(terrain.costs())
        return shades if heights is None else with_heights(shades, heights)

    @cached_property
    def letters(self) -> Array:
        """A character for each cell: its mark, its cost if that is one digit, or a space."""
        terrain, arrows = self.grid.terrain, self.grid.features.arrows
        if terrain.lettered or terrain.uniform or not (terrain.whole and terrain.dearest <= 9):
            shown = {"S": "a", "E": "z"} if self.hill else {}
            marks = (mark if mark and isinstance(mark, str) else " " for mark in terrain.marks)
            letters = np.array([shown.get(mark, mark) for mark in marks], "U1")
        else:
            letters = np.minimum(terrain.prices, 9).astype(np.uint8).astype("U1")
        letters = letters[terrain.kinds[terrain.inside]]
        if arrows is not None:
            letters = np.where(arrows, np.array([" ", *ARROWS])[arrows], letters)
        for portal in self.grid.rules.portals:
            letters[portal.one] = letters[portal.other] = "@"
        return np.where(self.shades == WALL_SHADE, " ", letters)

    @cached_property
    def notes(self) -> dict[int, str]:
        """What to write in cells, where there is room, such as "▲2 ×4" for a height and a price.

        A cell with no note is level ground of cost 1. The playground's ground.js has its twin.
        """
        if not self.has_notes:
            return {}
        terrain = self.grid.terrain
        notes = self.height_notes()
        letters = self.letters.ravel()
        arrows = self.grid.features.arrows
        for place in [] if arrows is None else np.flatnonzero(arrows).tolist():
            notes[place] = f"{letters.item(place)} {notes.get(place, '')}".strip()
        costs = terrain.costs()
        for place in np.flatnonzero(terrain.floor() & (costs != 1)).tolist():
            price = figure(round(costs.item(place), 2))
            notes[place] = f"{notes.get(place, '')} ×{price}".lstrip()
        for number, portal in enumerate(self.grid.rules.portals, 1):
            for place in self.places(portal[:2]).tolist():
                notes[place] = f"@{number} {notes.get(place, '')}".rstrip()
        return notes

    @property
    def has_notes(self) -> bool:
        return self.size <= MOST_NOTED

    def height_notes(self) -> dict[int, str]:
        """A hill that was drawn in letters keeps them."""
        terrain, heights = self.grid.terrain, self.grid.features.heights
        if heights is None:
            return {}
        raised = np.flatnonzero(terrain.floor() & (heights != 0)).tolist()
        notes = {place: f"▲{figure(round(heights.item(place), 2))}" for place in raised}
        if terrain.lettered:
            lettered = np.flatnonzero(self.letters != " ").tolist()
            notes |= {place: self.letters.item(place) for place in lettered}
        return notes
