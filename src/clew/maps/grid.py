"""`Grid`: cells with walls, costs and rules of movement."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, Unpack, cast

import numpy as np

from clew.errors import InputError
from clew.formats.text import characters
from clew.formats.text.lines import find_map
from clew.kernels.layout import Array
from clew.planning.result import read_only
from clew.spaces.grid import arrays
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules, RuleOptions

Pair: TypeAlias = tuple[int, int]


class Grid:
    """Cells are (row, column), from zero. Build one with a `from_` method, or `clew.load`.

    Each takes the rules `moves`, `corners`, `wrap`, `portals` and `jump`.

    >>> grid = Grid.from_text('''
    ...     S.#
    ...     ~.E
    ... ''')
    >>> grid.shape, grid.neighbors((0, 1)), grid[1, 0]
    ((2, 3), [(1, 1), (0, 0)], 4.0)
    """

    shape: Pair = read_only("_space.shape")
    starts: Sequence[Pair] = read_only("_space.starts")
    goals: Sequence[Pair] = read_only("_space.goals")
    note: str = read_only("_space.note")  # how its file was read

    def __init__(self, space: GridSpace) -> None:
        if not isinstance(space, GridSpace):
            raise InputError("Build a grid with from_text, from_walls, from_costs or from_heights.")
        self._space = space

    @classmethod
    def from_text(
        cls, text: str, legend: Mapping[str, Any] | None = None, **rules: Unpack[RuleOptions]
    ) -> "Grid":
        """A drawn map. `legend` adds characters, each with a cost, "wall", "start" or "goal"."""
        if not isinstance(text, str):
            raise InputError("from_text takes one string. Join a list of rows with newlines.")
        added = characters.read_legend(legend)
        ground = characters.read_drawing(find_map(text, "".join(added)), characters.LEGEND | added)
        return cls(GridSpace(ground, MoveRules.of(rules)))

    @classmethod
    def from_walls(cls, array: Any, **rules: Unpack[RuleOptions]) -> "Grid":
        """A true value is a wall, and every other cell costs 1."""
        return cls(GridSpace(arrays.read_walls(array), MoveRules.of(rules)))

    @classmethod
    def from_costs(
        cls, array: Any, wall: float | Iterable[float] | None = None, **rules: Unpack[RuleOptions]
    ) -> "Grid":
        """The cost of entering each cell. Infinity, NaN, None, a mask and `wall` are walls.

        Elsewhere 0 often means a wall, so a 0 is refused unless `wall` is given.
        """
        return cls(GridSpace(arrays.read_costs(array, wall), MoveRules.of(rules)))

    @classmethod
    def from_heights(cls, array: Any, climb: float = 1, **rules: Unpack[RuleOptions]) -> "Grid":
        """A step may rise by `climb` at most. Heights are numbers, or a text of letters a to z."""
        if isinstance(array, str):
            return cls(GridSpace(characters.read_hill(find_map(array), climb), MoveRules.of(rules)))
        return cls(GridSpace(arrays.read_heights(array, climb), MoveRules.of(rules)))

    def __repr__(self) -> str:
        return f"<Grid {'×'.join(map(str, self.shape))}, {len(self._space.headings)} moves>"

    def __getitem__(self, cell: Any) -> float:
        """The cost of entering a cell, which is infinite for a wall."""
        return self._space.terrain.cost(self._space.node(self._space.place(cell, "cell")))

    def __setitem__(self, cell: Any, cost: float | None) -> None:
        """Edit a cell, in constant time. `math.inf` makes it a wall."""
        self._space.edit(self._space.place(cell, "cell"), arrays.read_cost(cost, "A cell"))

    @property
    def costs(self) -> Array:
        """A copy of every cell's cost, with infinity for walls."""
        return self._space.terrain.costs()

    def neighbors(self, cell: Any) -> list[Pair]:
        """The cells one open step away, in the order of the moves."""
        return self._space.neighbors(cell)

    def find(self, mark: str) -> list[Pair]:
        """Every cell drawn with this character. On a hill, S counts as a, and E as z."""
        return cast(list[Pair], self._space.find(mark))

    def copy(self) -> "Grid":
        """A grid that can be edited apart from this one."""
        return Grid(self._space.copy())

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

    def cell_at(self, x: float, y: float) -> Pair:
        """The cell at a point, in the file's own pixels or metres."""
        return cast(Pair, self._space.frame().cell_at(x, y))

    def point_of(self, cell: Any) -> tuple[float, float]:
        """The (x, y) of a cell's centre, in the file's own pixels or metres."""
        return self._space.frame().points(np.array([self._space.place(cell, "cell")]))[0]
