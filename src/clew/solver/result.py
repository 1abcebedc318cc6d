"""The answer to a search."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from clew.kernels.layout import Array
from clew.search.problem import Cost, State, Status
from clew.search.theta import Corners
from clew.spaces.grid import Grid
from clew.spaces.space import Space

# The status, the states expanded, the path (on a grid, as a read-only array) and its cost.
Found: TypeAlias = tuple[Status, int, Array | Sequence[State], Cost | None]


class Method(NamedTuple):
    algorithm: str
    engine: str
    exact: bool


class Result:
    """What a search found. It is true when it holds a path to a goal, and it never changes."""

    # A frozen dataclass would take longer to build than a short search takes to run.
    __slots__ = ("_ends", "_found", "_method", "_moment", "_path", "_space")

    def __init__(
        self,
        space: Space | None,
        found: Found,
        method: Method,
        ends: tuple[Sequence[State], Sequence[State], Sequence[State]],
    ) -> None:
        self._space = space
        self._moment = space.moment if type(space) is Grid else None
        self._found = found
        self._method = method
        self._ends = ends

    @property
    def status(self) -> Status:
        """One of "found", "no_path", "stopped" and "nearest"."""
        return self._found[0]

    @property
    def expanded(self) -> int:
        """States taken up, the goal included."""
        return self._found[1]

    @property
    def cost(self) -> Cost | None:
        return self._found[3]

    @property
    def steps(self) -> int | None:
        return length - 1 if (length := len(self._found[2])) else None

    @property
    def path(self) -> list[State]:
        """The states from start to goal, both included; empty without a path."""
        if not hasattr(self, "_path"):
            route = self._found[2]
            is_array = isinstance(route, np.ndarray)
            self._path: list[State] = Grid.path_of(route) if is_array else list(route)  # type: ignore[arg-type]
            if self.algorithm == "theta":
                self._path = Corners(self._path)
        return self._path

    @property
    def array(self) -> Array | None:
        """On a grid, the path as a read-only (n, 2) array of rows and columns."""
        route = self._found[2]
        return route if type(route) is np.ndarray else None

    @property
    def points(self) -> list[tuple[float, float]] | None:
        """On a map with coordinates of its own, the path as the (x, y) of cell centres."""
        if isinstance(self._space, Grid) and (frame := self._space.features.frame):
            return frame.points(np.asarray(self._found[2]))
        return None

    @property
    def optimal(self) -> bool:
        """Whether the path is guaranteed to be of least cost."""
        return self._method.exact and self.status == "found"

    @property
    def algorithm(self) -> str:
        return self._method.algorithm

    @property
    def engine(self) -> str:
        """Either "compiled" or "python"."""
        return self._method.engine

    @property
    def method(self) -> Method:
        return self._method

    @property
    def starts(self) -> Sequence[State]:
        return self._ends[0]

    @property
    def goals(self) -> Sequence[State]:
        """The goals asked for or, where the goal was a test, the one reached."""
        return self._ends[1] or (self.path[-1:] if self else ())

    @property
    def stops(self) -> Sequence[State]:
        """The places given as `via`."""
        return self._ends[2]

    @property
    def space(self) -> Space | None:
        """The space as it was when it was searched."""
        return self._moment.restore(self._space) if self._moment else self._space

    def on(self, space: Space | None) -> "Result":
        """The same answer, tied to another copy of its space or to none."""
        return Result(space, self._found, self._method, self._ends)

    def as_dict(self, with_path: bool = True) -> dict[str, Any]:
        """The fields that `--json` prints."""
        names = "status", "cost", "steps", "expanded", "optimal", "algorithm", "engine"
        fields = {name: getattr(self, name) for name in names} | {"cost": tidy(self.cost)}
        if with_path:
            fields["path"] = self.path
            if (points := self.points) is not None:
                fields["points"] = points
        return fields

    def __bool__(self) -> bool:
        return self.cost is not None and self.status != "nearest"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.status, self.cost, self.steps))

    def __reduce__(self) -> tuple[Any, ...]:
        space = self.space  # a caller's function may not pickle
        return Result, (
            None if space and space.endless else space,
            self._found,
            self._method,
            self._ends,
        )

    def __repr__(self) -> str:
        path = "" if self.cost is None else f", steps={self.steps}, cost={tidy(self.cost)}"
        return f"<Result {self.status}{path}, algorithm={self.algorithm}>"


def tidy(cost: Any) -> Any:
    """A whole float as an int, so that it prints without a point."""
    return int(cost) if isinstance(cost, float) and cost.is_integer() and cost < 1e16 else cost


def figure(cost: Cost | None) -> str:
    """A cost for people to read."""
    if cost is None:
        return "-"
    cost = tidy(cost)
    if not isinstance(cost, float):
        return str(cost)
    return f"{cost:.6g}" if cost < 1000 else f"{cost:.2f}"
