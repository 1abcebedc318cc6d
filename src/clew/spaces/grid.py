"""A grid of cells, with walls, costs and rules of movement."""

import copy
import math
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from clew import kernels
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.search.problem import Step
from clew.spaces import arrays, drawing
from clew.spaces.drawing import Drawing
from clew.spaces.frame import Frame
from clew.spaces.history import History, Moment
from clew.spaces.lines import find_map
from clew.spaces.movement import Movement
from clew.spaces.moves import Cell, Rules, as_pair
from clew.spaces.space import Finite
from clew.spaces.terrain import Terrain

# Held through an edit and through a copy, so that no copy holds half of an edit.
EDITING = threading.RLock()


class Grid(Finite):
    """Cells are (row, column), from zero. Build one with a `from_` method, or `clew.load`.

    Each takes the rules `moves`, `corners`, `wrap`, `portals` and `jump`.

    >>> grid = Grid.from_text('''
    ...     S.#
    ...     ~.E
    ... ''')
    >>> grid.shape, grid.neighbors((0, 1)), grid[1, 0]
    ((2, 3), [(1, 1), (0, 0)], 4.0)
    """

    def __init__(self, source: Drawing, rules: Rules) -> None:
        if not isinstance(source, Drawing):
            raise InputError("Build a grid with from_text, from_walls, from_costs or from_heights.")
        super().__init__()
        self.shape: Cell = source.values.shape
        self.rules, self.features = rules, source.features
        self.starts, self.goals = source.starts, source.goals
        self.terrain = Terrain(source.values, source.palette, rules.reach)
        self.size = self.terrain.cells.size
        self.movement = Movement.of(self.shape, rules, self.features)
        self.edited: set[Cell] = set()
        self.moment = Moment(History(), 0)
        self._back: Grid | None = None

    @classmethod
    def from_text(cls, text: str, legend: Mapping[str, Any] | None = None, **rules: Any) -> "Grid":
        """A drawn map. `legend` adds characters, each with a cost, "wall", "start" or "goal"."""
        if not isinstance(text, str):
            raise InputError("from_text takes one string. Join a list of rows with newlines.")
        added = drawing.read_legend(legend)
        lines = find_map(text, "".join(added))
        return cls(drawing.read_drawing(lines, drawing.LEGEND | added), Rules.of(**rules))

    @classmethod
    def from_walls(cls, array: Any, **rules: Any) -> "Grid":
        """A true value is a wall, and every other cell costs 1."""
        return cls(Drawing(arrays.read_walls(array), arrays.FLOOR_PALETTE), Rules.of(**rules))

    @classmethod
    def from_costs(
        cls, array: Any, wall: float | Iterable[float] | None = None, **rules: Any
    ) -> "Grid":
        """The cost of entering each cell. Infinity, NaN, None, a mask and `wall` are walls.

        Elsewhere 0 often means a wall, so a 0 is refused unless `wall` is given.
        """
        return cls(Drawing(*arrays.read_costs(array, wall)), Rules.of(**rules))

    @classmethod
    def from_heights(cls, array: Any, climb: float = 1, **rules: Any) -> "Grid":
        """A step may rise by `climb` at most. Heights are numbers, or a text of letters a to z."""
        return cls(drawing.read_heights(array, climb), Rules.of(**rules))

    def __repr__(self) -> str:
        return f"<Grid {self.shape[0]}×{self.shape[1]}, {len(self.rules.moves)} moves>"

    def __getitem__(self, cell: Any) -> float:
        """The cost of entering a cell, which is infinite for a wall."""
        return self.terrain.cost(self.node(self.cell(cell, "cell")))

    def __setitem__(self, cell: Any, cost: float) -> None:
        """Edit a cell, in constant time. `math.inf` makes it a wall."""
        with EDITING:
            self._edit(self.cell(cell, "cell"), arrays.read_cost(cost, "A cell"))

    def _edit(self, cell: Cell, cost: float) -> None:
        node, terrain = self.node(cell), self.terrain
        old, cells = terrain.cost(node), terrain.cells
        if cost == old:
            return
        heights = self.features.heights
        if heights is not None and math.isnan(heights[cell]):
            raise InputError(f"Cell {cell} has no height, so it cannot be opened.")
        terrain.set(node, cost)
        if terrain.cells is not cells:
            self._graph = self._back = None
        for side in (self, self._back) if self._back else (self,):
            side.derived = {}
            if side._graph is not None:
                side._graph.edited(node)
        self.edited.add(cell)
        self.moment = self.moment.after(cell, old, self)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_back": None, "moment": Moment(History(), 0)}

    def __copy__(self) -> "Grid":
        twin = object.__new__(Grid)
        with EDITING:
            twin.__dict__ = self.__getstate__()
            twin.terrain, twin.edited = copy.deepcopy(self.terrain), set(self.edited)
        return twin

    def is_at(self, moment: Moment) -> bool:
        with EDITING:
            return self.moment is moment

    def copy_at(self, moment: Moment) -> "Grid":
        with EDITING:
            return moment.restore(self)

    def copy(self) -> "Grid":
        """A grid that can be edited apart from this one."""
        return copy.copy(self)

    @property
    def costs(self) -> Array:
        """A copy of every cell's cost, with infinity for walls."""
        return self.terrain.costs()

    def neighbors(self, cell: Any) -> list[Cell]:
        """The cells one open step away, in the order of the moves."""
        return list(dict.fromkeys(self.next_states(self.state(cell, "cell"))))

    def find(self, mark: str) -> list[Cell]:
        """Every cell drawn with this character. On a hill, S counts as a, and E as z."""
        marks = self.features.marks
        if not isinstance(mark, str) or len(mark := mark.replace("\ufe0f", "")) != 1:
            raise InputError(f"A mark is one character, not {mark!r}.")
        if marks is None:
            return []
        if self.features.heights is not None:
            return marks.find({"a": "aS", "z": "zE"}.get(mark, mark))
        kept = {*self.starts, *self.goals}
        return [cell for cell in marks.find(mark) if cell not in self.edited or cell in kept]

    def reversed(self) -> "Grid":
        """A copy with every step turned round, and with the start and goal marks swapped."""
        return self.turned().copy()

    def inflated(self, radius: float) -> "Grid":
        """A copy for something of this radius, in the map's units.

        It closes each cell whose centre is within the radius of a wall cell's centre. Beyond the
        edge counts as wall, unless the grid wraps.
        """
        from clew.spaces.clearance import too_close

        if not isinstance(radius, Real) or not 0 <= radius < math.inf:
            raise InputError(f"The radius must be a number of 0 or more, not {radius!r}.")
        if self.features.fences is not None:
            raise InputError("A radius needs walls that are cells, and this maze's are lines.")
        wider = self.copy()
        closed = too_close(self.terrain.floor(), radius / self.features.unit, self.rules.wrap)
        wider.terrain.inside[closed] = 0 if wider.terrain.coded else math.inf
        wider.terrain.count()
        wider.features = replace(self.features, narrowed=closed)
        return wider

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell at a point, in the file's own pixels or metres."""
        return self.frame().cell_at(x, y)

    def point_of(self, cell: Any) -> tuple[float, float]:
        """The (x, y) of a cell's centre, in the file's own pixels or metres."""
        return self.frame().points(np.array([self.cell(cell, "cell")]))[0]

    def frame(self) -> Frame:
        if self.features.frame is None:
            raise InputError(
                "This grid has no coordinates of its own. Only a picture, a robot map or a "
                "raster has them; give a cell as ROW,COL."
            )
        return self.features.frame

    def cell(self, value: Any, role: str) -> Cell:
        """Check that a value is a cell of the grid, open or not."""
        cell = as_pair(value)
        if cell is None:
            raise InputError(
                f"The {role} {value!r} is not a cell. Give (row, column), as integers."
            )
        rows, columns = self.shape
        if not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            raise InputError(
                f"The {role} {cell} is off the map, whose rows are 0 to {rows - 1} and columns "
                f"0 to {columns - 1}."
            )
        return cell

    def is_open(self, row: int, column: int) -> bool:
        """Whether a cell of the grid, or one just beyond its edge, is open."""
        return self.terrain.cost(self.node((row, column))) < math.inf

    def state(self, value: Any, role: str) -> Cell:
        cell = self.cell(value, role)
        if not self.is_open(*cell):
            narrowed = self.features.narrowed
            near = narrowed is not None and narrowed[cell]
            raise InputError(
                f"The {role} {cell} is {'within the radius of' if near else 'on'} a wall."
            )
        return cell

    def advice(self, role: str, option: str) -> str:
        form = "ROW,COL" if self.features.frame is None else "@X,Y"
        return f"Give one with {option} {form}, or {role}= in Python."

    def is_many(self, value: Any) -> bool:
        if as_pair(value) or isinstance(value, str) or not isinstance(value, Iterable):
            return False
        return not (
            isinstance(value, list | tuple | np.ndarray) and len(value) and np.isscalar(value[0])
        )

    def steps(self, state: Cell) -> list[Step]:
        return self.movement.steps(self.terrain, state)

    def equal_steps(self) -> bool:
        return len(self.rules.lengths) == 1 and self.terrain.uniform

    def typical_step(self) -> float:
        shortest = min((way.length for way in self.movement.ways if way.length), default=1)
        return self.terrain.typical * shortest

    def turned(self) -> "Grid":
        if (back := self._back) is None:
            back = object.__new__(Grid)
            back.__dict__ = self.__getstate__()
            back.movement, back.starts, back.goals = self.movement.turn(), self.goals, self.starts
            if kernels.AVAILABLE:
                back._graph = back.movement.lower(self.terrain, self.graph)
            self._back = back
        return back

    def lower(self) -> "kernels.compiled.Graph":
        return self.movement.lower(self.terrain)

    def node(self, state: Cell) -> int:
        pad = self.terrain.pad
        return (state[0] + pad) * (self.shape[1] + 2 * pad) + state[1] + pad

    def state_of(self, node: int) -> Cell:
        pad = self.terrain.pad
        row, column = divmod(node, self.shape[1] + 2 * pad)
        return row - pad, column - pad

    @staticmethod
    def path_of(route: Array) -> list[Cell]:
        return list(zip(*route.T.tolist(), strict=True))
