"""`Result`: the answer to a search."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from numpy import ndarray

from clew.kernels.layout import Array
from clew.language import said_again, tr, trn
from clew.planning.options import DEFAULTS
from clew.planning.request import Request, S
from clew.presenting.presentable import Form, Presentable, Route, Row
from clew.search.algorithm import Flaw, Status
from clew.search.budget import Budget
from clew.search.states import Corners, Cost
from clew.search.traits import Trait
from clew.spaces.avoiding import NOTHING_AVOIDED
from clew.spaces.paths import cells_in, route_of
from clew.spaces.protocols import as_of, board_of, located
from clew.spaces.space import Space
from clew.wording import counted, figure, printable, tidy

# The methods that draw import what they need, so that a program that only searches starts sooner.
if TYPE_CHECKING:
    from clew.presenting.base_map import BaseMap, Link
    from clew.presenting.drawing import Drawing, Figure
    from clew.presenting.text import TextPainter


class Method(NamedTuple):
    """How a result was found."""

    name: str
    label: str
    engine: str
    exact: bool
    any_angle: bool = False
    no_path: str = "No path"
    flaw: Flaw | None = None  # of this one run
    form: str = ""  # of a caller's own search
    falls_short: bool = False  # the path of this one run ends on the way to a goal
    note: str = ""  # what was changed of this one run's ends


class Result(Presentable, Generic[S]):
    """What a search found. `solve` gives one.

    A result is true when it holds a path to a goal. Later edits to costs do not change it.

    Attributes
    ----------
    status : {"found", "no_path", "stopped", "nearest", "invalid"}
        How the search ended.
    path : list of states
        From the start to the goal, both included; empty without a path.
    array : numpy.ndarray or None
        On a grid, the path with a row for each cell.
    points : list of (float, float) or None
        On a map with coordinates, the path as (x, y).
    cost : number or None
        The path's true cost.
    steps : int or None
        The number of steps in the path.
    expanded : int
        How many states the search took up.
    optimal : bool
        Whether the path is guaranteed to be of least cost.
    algorithm : str
        The name of the algorithm that ran.
    engine : {"compiled", "python"}
        The engine that it ran on.
    reason : str
        What was wrong with a search of your own.
    form : str
        What a search of your own was given, and what it gave.
    note : str
        With `nearest`, a sentence if a start was closed.
    starts, goals : sequence of states
        The ends that were asked for.

    Examples
    --------
    >>> import clew
    >>> result = clew.solve({"a": {"b": 1, "c": 5}, "b": {"c": 1}}, "a", "c")
    >>> result
    <Result found, steps=2, cost=2, algorithm=dijkstra>
    >>> if result:
    ...     print(result.path)
    ['a', 'b', 'c']
    """

    forms = Form.USUAL | Form.ROUTES

    _status: Status
    _expanded: int
    _cost: Cost | None
    _path: list[Any] | None = None
    _avoided = NOTHING_AVOIDED
    _stops: Sequence[Any] = ()

    # A frozen dataclass would take longer to build than a short search takes to run.
    def __init__(self, request: Request, outcome: tuple[Any, ...], method: Method) -> None:
        space = request.space
        self._space: Any = space
        self._version = space.version
        if request.original:
            self._space, self._version = request.original
        self._avoided = request.avoided
        self._method = method
        self._starts = request.starts
        self._goals = request.goals
        self._stops = request.via
        self._status, self._expanded, route, self._cost = outcome
        # A kernel's array is kept as it is, even one of nodes, which are named when they are read.
        self._found = route if type(route) is ndarray else route_of(space, route)

    @staticmethod
    def _between(
        space: Space, starts: Any, goals: Any, outcome: tuple[Any, ...], method: Method
    ) -> "Result[Any]":
        """From a kernel's outcome, for a query that had only its ends."""
        result: Result[Any] = object.__new__(Result)
        result._space, result._version, result._method = space, space.version, method
        result._starts, result._goals = starts, goals
        result._status, result._expanded, result._found, result._cost = outcome
        return result

    @property
    def _route(self) -> Any:
        """An array of cells on a grid, and otherwise a list of states."""
        route = self._found
        return self._space.states_of(route) if type(route) is ndarray and route.ndim == 1 else route

    @property
    def status(self) -> Status:
        """How the search ended.

        - "found": there is a path to a goal.
        - "no_path": there is none, or none within `max_cost`.
        - "stopped": `limit`, `timeout` or `stop` ended the search. With `nearest=True` and one of
          the first two, the path then leads as close to a goal as A* had come.
        - "nearest": with `nearest=True`, the path only gets as close to a goal as it can.
        - "invalid": a search of your own gave a wrong answer, and `reason` says how.

        Examples
        --------
        >>> import clew
        >>> clew.solve(clew.Grid.from_text("S#E")).status
        'no_path'
        """
        return self._status

    @property
    def path(self) -> list[S]:
        """The states from the start to the goal, both included; empty without a path.

        Examples
        --------
        >>> import clew
        >>> clew.solve(clew.Grid.from_text("S.E")).path
        [(0, 0), (0, 1), (0, 2)]
        """
        if self._path is None:
            route = self._route
            states = cells_in(route) if type(route) is ndarray else route
            if states is self._found:  # which the caller must not be able to change
                states = states[:]
            self._path = Corners(states) if self._method.any_angle else states
        return self._path

    @property
    def array(self) -> Array | None:
        """On a grid, the path as a read-only array with a row for each cell; otherwise None.

        Examples
        --------
        >>> import clew
        >>> clew.solve(clew.Grid.from_text("S.E")).array.tolist()
        [[0, 0], [0, 1], [0, 2]]
        """
        route = self._found
        return route if type(route) is ndarray and route.ndim == 2 else None

    @property
    def points(self) -> list[tuple[float, float]] | None:
        """On a map with coordinates, the (x, y) of each state of the path; otherwise None.

        On a network, these are its `positions` as they now are, which you may set after a search.

        Examples
        --------
        >>> import clew
        >>> raster = clew.Grid.from_costs([[1, 1]], transform=(10, 0, 0, 0, -10, 10))
        >>> clew.solve(raster, (0, 0), (0, 1)).points
        [(5.0, 5.0), (15.0, 5.0)]
        """
        space = located(self._space)
        return space.points_of(self._route) if space else None

    @property
    def cost(self) -> Cost | None:
        """The path's true cost, even if the algorithm ignores costs; None without a path.

        Examples
        --------
        >>> import clew
        >>> clew.solve({"a": {"b": 1, "c": 5}, "b": {"c": 1}}, "a", "c", algorithm="bfs").cost
        5
        """
        return self._cost

    @property
    def steps(self) -> int | None:
        """The number of steps in the path, ``len(path) - 1``; None without a path.

        Examples
        --------
        >>> import clew
        >>> clew.solve(clew.Grid.from_text("S~E")).steps
        2
        """
        return len(self._found) - 1 if len(self._found) else None

    @property
    def expanded(self) -> int:
        """How many states the search took up, the goal included.

        The depth-first algorithms may enter a state more than once, and each entry counts.

        Examples
        --------
        >>> import clew
        >>> clew.solve({"a": "bc", "c": "d"}, "a", "d", algorithm="bfs").expanded
        4
        """
        return self._expanded

    @property
    def optimal(self) -> bool:
        """Whether the path is guaranteed to be of least cost. Without that, it still may be.

        Examples
        --------
        >>> import clew
        >>> swamp = clew.Grid.from_text("S~E")
        >>> clew.solve(swamp).optimal, clew.solve(swamp, algorithm="dfs").optimal
        (True, False)
        """
        return self._method.exact and self._status == "found"

    @property
    def algorithm(self) -> str:
        """The name of the algorithm that ran, which is never "auto".

        Examples
        --------
        >>> import clew
        >>> clew.solve({"a": "b"}, "a", "b").algorithm
        'bfs'
        """
        return self._method.name

    @property
    def engine(self) -> Literal["compiled", "python"]:
        """The engine that ran: "compiled" or "python".

        Examples
        --------
        >>> import clew
        >>> clew.solve({"a": "b"}, "a", "b").engine
        'python'
        """
        return "compiled" if self._method.engine == "compiled" else "python"

    @property
    def reason(self) -> str:
        """Why a search of your own was "invalid", or was stopped as endless; otherwise empty.

        Examples
        --------
        >>> import clew
        >>> def jump(start, goal, neighbors):
        ...     return [start, goal]
        >>> clew.solve(clew.Grid.from_text("S.E"), algorithm=jump).reason
        'Your path is not legal. There is no step from (0, 0) to (0, 2).'
        """
        return self._method.flaw.reason if self._method.flaw else ""

    @property
    def form(self) -> str:
        """For a search of your own, what it was given and what it gave; otherwise empty.

        Examples
        --------
        >>> import clew
        >>> def count_steps(graph, start, goal):
        ...     level, steps = {start}, 0
        ...     while level and goal not in level and steps <= len(graph):
        ...         level, steps = {near for node in level for near in graph[node]}, steps + 1
        ...     return steps if goal in level else None
        >>> clew.solve(clew.load("example:maze"), algorithm=count_steps).form
        '(graph, start, goal) with a dict of lists, giving the number of steps'
        """
        return self._method.form

    @property
    def note(self) -> str:
        """With `nearest`, a sentence if a closed start gave way to the nearest open cells.

        Those are then its `starts`. Otherwise the note is empty.

        Examples
        --------
        >>> import clew
        >>> clew.solve(clew.Grid.from_text("#.E"), (0, 0), nearest=True).note
        'The start (0, 0) is closed, so the nearest open cell was taken for it.'
        """
        return self._method.note

    @property
    def starts(self) -> Sequence[S]:
        """The starts that were asked for, or that came with the map.

        Examples
        --------
        >>> import clew
        >>> list(clew.solve(clew.Grid.from_text("S.E")).starts)
        [(0, 0)]
        """
        return self._starts

    @property
    def goals(self) -> Sequence[S]:
        """The goals that were asked for or, where the goal was a test, the one reached.

        Examples
        --------
        >>> import clew
        >>> list(clew.solve(lambda n: [2 * n], 1, lambda n: n > 10).goals)
        [16]
        """
        return self._goals or (self.path[-1:] if self else ())

    def __bool__(self) -> bool:
        return self._cost is not None and self._status != "nearest" and not self._method.falls_short

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.status, self.cost, self.steps))

    def __repr__(self) -> str:
        path = "" if self.cost is None else f", steps={self.steps}, cost={tidy(self.cost)}"
        return f"<Result {self.status}{path}, algorithm={self.algorithm}> {self.reason}".strip()

    def __reduce__(self) -> tuple[Any, ...]:
        is_data = Trait.FINITE in self._space.traits  # a caller's function may not pickle
        space = as_of(self._space, self._version) if is_data else Space()
        return Result._unpickled, self._arguments(space)

    @staticmethod
    def _unpickled(request: Request, outcome: tuple[Any, ...], method: Method) -> "Result[Any]":
        """A pickle does not record that an array is read-only."""
        result: Result[Any] = Result(request, outcome, method)
        if result.array is not None:
            result.array.flags.writeable = False
        return result

    def _tied_to(self, space: Space) -> "Result[S]":
        """The same answer, on another copy of its space."""
        return Result(*self._arguments(space))

    def _arguments(self, space: Space) -> tuple[Request, tuple[Any, ...], Method]:
        """What builds this result again, on that space."""
        ends = self._starts, self._goals, None, self._stops
        request = Request(space, *ends, DEFAULTS, Budget(), self._avoided)
        return request, (self.status, self.expanded, self._route, self.cost), self._method

    @property
    def _searched_space(self) -> Space:
        """The space as it was when it was searched, with any avoided states as walls."""
        return as_of(self._space, self._version, self._avoided.states)

    # Presenting.

    def as_text(self, painter: "TextPainter") -> Iterator[str]:
        if board_of(self._searched_space):
            yield from painter.draw(self._drawing())
        yield from self._summary()

    def as_figure(self) -> "Figure":
        from clew.presenting.drawing import Figure

        return Figure([self._drawing()], is_overlay=True)

    def as_table(self) -> Iterator[Row]:
        points = self.points
        board = board_of(self._searched_space)
        header = board.axes if board else ["state"]
        states: list[Any] = self.path if board else [[state] for state in self.path]
        if points is None:
            yield header
            yield from states
        else:
            yield *header, "x", "y"
            yield from ((*state, *point) for state, point in zip(states, points, strict=True))

    def as_dict(self, with_path: bool = True) -> dict[str, Any]:
        """Give the fields that `save` writes as .json, and that `--json` prints.

        Parameters
        ----------
        with_path : bool, default True
            Whether to include `path` and, on a map with coordinates, `points`.

        Returns
        -------
        dict
            The attributes by name, with `reason`, `form` and `note` only where they are not empty.

        Examples
        --------
        >>> import clew
        >>> list(clew.solve({"a": "b"}, "a", "b").as_dict())
        ['status', 'cost', 'steps', 'expanded', 'optimal', 'algorithm', 'engine', 'path']
        """
        fields: dict[str, Any] = {
            "status": self.status,
            "cost": tidy(self.cost),
            "steps": self.steps,
            "expanded": self.expanded,
            "optimal": self.optimal,
            "algorithm": self.algorithm,
            "engine": self.engine,
        }
        texts = {"reason": self.reason, "form": self.form, "note": self.note}
        fields |= {name: text for name, text in texts.items() if text}
        if with_path:
            fields["path"] = self.path
            points = self.points
            if points is not None:
                fields["points"] = points
        return fields

    def as_routes(self) -> list[Route]:
        """Give the path that `save` writes as .geojson.

        Returns
        -------
        list of Route
            One, with this result's fields as its properties.

        Examples
        --------
        >>> import clew
        >>> clew.solve({"a": "b", "b": "c"}, "a", "c").as_routes()[0].ends
        ['a', 'c']
        """
        ends = self.path[:1] + self.path[-1:]
        return [Route(self._searched_space, self._route, ends, self.as_dict(with_path=False))]

    def _ending(self) -> str:
        """How the search ended, in words."""
        if self.reason:
            return printable(said_again(self.reason)).rstrip(".。")
        if self.status == "no_path":
            return tr(self._method.no_path)
        found = trn(
            "{count} step, cost {cost}",
            "{count} steps, cost {cost}",
            self.steps or 0,
            cost=figure(self.cost),
        )
        if self.status == "nearest":
            return tr("The goal is out of reach; to the nearest cell is {path}", path=found)
        if self.status != "stopped":
            return found
        if self.cost is not None:
            return tr("Stopped early, with a best so far of {path}", path=found)
        return tr("Stopped early, with no path yet")

    def _summary(self) -> Iterator[str]:
        """The path, unless it can be drawn; then how the search ended, and the work it took."""
        from clew.presenting.text import route_text

        space = self._searched_space
        if not board_of(space) and self.path:
            yield route_text(self.path)
        if self.note:
            yield self.note
        if self.reason:
            yield f"{self._ending()}."
            return
        method = f"{self._method.label}, {self.engine}"
        if self.optimal:
            method += ", least cost"
        yield f"{self._ending()}, {counted(self.expanded, space.noun)} expanded ({method})"

    def _tree(self) -> Iterator["Link"]:
        """The path's steps, for a base map that is laid out from what a search saw."""
        from clew.presenting.base_map import links_along

        yield from links_along(self.path)

    def _named_states(self) -> list[Any]:
        """The ends and stops, and the states of an illegal path, which no search need have seen."""
        return [*self.starts, *self.goals, *self._stops, *(self.path if self.reason else ())]

    def _drawing(self, base_map: "BaseMap | None" = None) -> "Drawing":
        """The ends and the path, on a base map that other drawings share, or else on its own."""
        from clew.presenting.base_map import base_map_for
        from clew.presenting.drawing import Drawing

        base_map = base_map or base_map_for(
            self._searched_space, self._tree(), self._named_states()
        )
        flaw = self._method.flaw
        faulty = base_map.places(flaw.states if flaw else ()).tolist()  # a state, or a step's two
        return Drawing(
            base_map,
            title=tr(self._method.label),
            caption=self._ending(),
            starts=base_map.places(self.starts),
            goals=base_map.places(self.goals),
            stops=base_map.places(self._stops),
            path=base_map.places(self._route),
            any_angle=self._method.any_angle,
            faults=faulty[-1:],
            bad_steps=[faulty] if len(faulty) == 2 else [],
        )
