"""`Grid`: cells with walls, costs and rules of movement."""

import math
from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Any, Literal, Unpack

import numpy as np

from clew.errors import InputError
from clew.formats.grids.placed import WHICH_UNITS, are_degrees
from clew.formats.text import characters
from clew.formats.text.floors import stacked
from clew.formats.text.lines import find_map
from clew.kernels.layout import Array
from clew.planning.result import read_only
from clew.spaces.crs import Crs
from clew.spaces.grid import arrays, editing
from clew.spaces.grid.features import Slope
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import RuleOptions
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell


class Grid:
    """Cells are (row, column), or (level, row, column), from zero.

    Build one with `clew.load`, or a `from_` method. Each takes the rules `moves`, `layout`,
    `corners`, `wrap`, `portals` and `jump`.

    >>> grid = Grid.from_text('''
    ...     S.#
    ...     ~.E
    ... ''')
    >>> grid.shape, grid.neighbors((0, 1)), grid[1, 0]
    ((2, 3), [(1, 1), (0, 0)], 4.0)
    """

    shape: Cell = read_only("_space.shape")
    starts: Sequence[Cell] = read_only("_space.starts")
    goals: Sequence[Cell] = read_only("_space.goals")
    note: str = read_only("_space.note")  # how its file was read

    def __init__(self, space: GridSpace) -> None:
        if not isinstance(space, GridSpace):
            raise InputError("Build a grid with from_text, from_walls, from_costs or from_heights.")
        self._space = space

    @classmethod
    def from_text(
        cls,
        text: str,
        legend: Mapping[str, Any] | None = None,
        *,
        floors: bool = False,
        **rules: Unpack[RuleOptions],
    ) -> "Grid":
        """A drawn map. `legend` adds characters, each with a cost, "wall", "start" or "goal".

        With `floors`, blank lines part its levels.
        """
        if not isinstance(text, str):
            raise InputError("from_text takes one string. Join a list of rows with newlines.")
        added = characters.read_legend(legend)

        def drawn(flat: str) -> Ground:
            return characters.read_drawing(
                find_map(flat, "".join(added)), characters.LEGEND | added
            )

        ground = stacked(text, drawn) if floors else drawn(text)
        return cls(GridSpace.of(ground, rules))

    @classmethod
    def from_walls(cls, array: Any, **rules: Unpack[RuleOptions]) -> "Grid":
        """A true value is a wall, and every other cell costs 1."""
        return cls(GridSpace.of(arrays.read_walls(array), rules))

    @classmethod
    def from_costs(
        cls,
        array: Any,
        wall: float | Iterable[float] | None = None,
        *,
        transform: Any = None,
        crs: Any = None,
        charge: Literal["entered", "mean"] = "entered",
        **rules: Unpack[RuleOptions],
    ) -> "Grid":
        """The cost of entering each cell. Infinity, NaN, None, a mask and `wall` are walls.

        Elsewhere 0 often means a wall, so a 0 is refused unless `wall` is given. With `transform`
        and `crs`, as rasterio gives them, steps are measured in the map's units. With
        `charge="mean"`, a step pays the mean of its two cells.
        """
        ground = arrays.placed(arrays.read_costs(array, wall), transform, Crs.of(crs), charge)
        return cls(GridSpace.of(ground, rules))

    @classmethod
    def from_heights(
        cls,
        array: Any,
        climb: float | None = None,
        *,
        slope: Slope | None = None,
        transform: Any = None,
        crs: Any = None,
        **rules: Unpack[RuleOptions],
    ) -> "Grid":
        """A step may rise by `climb` at most. Heights are numbers, or a text of letters a to z.

        `slope` prices a unit of level distance: a function of an array of rise over run, or
        "tobler" for a walker's seconds. `climb` is then unlimited by default, and otherwise 1.
        """
        climb = (1 if slope is None else math.inf) if climb is None else climb
        if isinstance(array, str):
            ground = characters.read_hill(find_map(array), climb)
        else:
            ground = arrays.read_heights(array, climb)
        ground = arrays.placed(arrays.with_slope(ground, slope), transform, Crs.of(crs))
        frame = ground.features.frame
        if (
            slope
            and crs is None
            and frame
            and frame.given
            and are_degrees(frame.given, *ground.shape)
        ):
            raise InputError("This transform seems to be in degrees.", *WHICH_UNITS)
        return cls(GridSpace.of(ground, rules))

    def __repr__(self) -> str:
        return f"<Grid {'×'.join(map(str, self.shape))}, {len(self._space.headings)} moves>"

    def __getitem__(self, cell: Any) -> Any:
        """The cost of entering a cell, which is infinite for a wall; for slices, a copy of them."""
        if is_part(cell):
            return self._space.terrain.costs(editing.checked_part(self._space, cell))
        return self._space.terrain.cost(self._space.node(self._space.place(cell, "cell")))

    def __setitem__(self, cell: Any, value: Any) -> None:
        """Give a cell a cost or a mark, in constant time. `math.inf` makes it a wall.

        Slices, or a mask of the grid's shape, also take an array.
        """
        space = self._space
        if is_part(cell):
            editing.edit_many(space, editing.checked_part(space, cell), value)
        else:
            editing.edit(space, space.place(cell, "cell"), *editing.read_value(space, value))

    @property
    def costs(self) -> Array:
        """A copy of every cell's cost, with infinity for walls."""
        return self._space.terrain.costs()

    def neighbors(self, cell: Any) -> list[Cell]:
        """The cells one open step away, in the order of the moves."""
        return self._space.neighbors(cell)

    def mark(self, cell: Any) -> str | int | None:
        """A cell's character, or the number of its tile, if it has either."""
        return self._space.mark(cell)

    def find(self, mark: str | int) -> list[Cell]:
        """Every cell with this mark, or with a tile of this class. On a hill, S counts as a."""
        return self._space.find(mark)

    def with_costs(self, costs: Mapping[Any, float | str | None]) -> "Grid":
        """The same ground at another unit's prices, by mark. An edit to either changes both.

        >>> lake = Grid.from_text("S~~E")
        >>> boat = lake.with_costs({"~": 1, ".": "wall"})
        >>> lake[0, 2] = "."
        >>> lake.costs.tolist(), boat.costs.tolist()
        ([[1.0, 4.0, 1.0, 1.0]], [[1.0, 1.0, inf, 1.0]])
        """
        return Grid(self._space.with_costs(costs))

    def for_size(self, size: int) -> "Grid":
        """The same ground for a unit so many cells wide, placed by its top left cell.

        A step costs the dearest cell that the unit then covers. An edit to either changes both.
        """
        return Grid(self._space.for_size(size))

    def copy(self) -> "Grid":
        """A grid that can be edited apart from this one."""
        space = self._space
        return Grid(space.source.copy().view(space.unit) if space.source else space.copy())

    __copy__ = copy

    def reversed(self) -> "Grid":
        """A copy with every step turned round, and with the start and goal marks swapped."""
        return Grid(self._space.turned().copy())

    def inflated(self, radius: float) -> "Grid":
        """A copy for something of this radius, in the map's units.

        It closes each cell whose centre is within the radius of a wall cell's centre. Beyond the
        edge counts as wall, unless the grid wraps.
        """
        return Grid(self._space.inflated(radius))

    @property
    def transform(self) -> tuple[float, ...] | None:
        """The six numbers that place its cells, as `from_costs` and rasterio take them."""
        frame = self._space.features.frame
        return frame.transform if frame else None

    @property
    def crs(self) -> str | None:
        """What its coordinates mean on the Earth, such as "EPSG:32631"."""
        return self._space.crs.text if self._space.crs else None

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell at a point, in the file's own pixels or metres."""
        return self._space.frame().cell_at(x, y)

    def point_of(self, cell: Any) -> tuple[float, float]:
        """The (x, y) of a cell's centre, in the file's own pixels or metres."""
        return self._space.frame().points(np.array([self._space.place(cell, "cell")]))[0]


def is_part(index: Any) -> bool:
    if type(index) is tuple:
        return any(type(each) is slice or each is ... for each in index)
    return isinstance(index, slice | EllipsisType) or getattr(index, "dtype", None) == np.bool_
