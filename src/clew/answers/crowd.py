"""`Crowd`: a plan for many units, or the reason why there is none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Literal

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.language import grouped, said_again, tr, trn
from clew.planning.request import S
from clew.presenting.base_map import base_map_for, links_along
from clew.presenting.crowd_frame import FEW
from clew.presenting.crowd_timeline import CROWD_ROOM, CrowdTimeline, PlanFault
from clew.presenting.drawing import Figure
from clew.presenting.presentable import Form, Presentable, Row
from clew.presenting.text import TextPainter, route_text, state_name
from clew.spaces.protocols import as_of, board_of, name_of_map
from clew.spaces.space import Space
from clew.wording import counted, printable

if TYPE_CHECKING:
    from clew.presenting.crowd_animation import CrowdAnimation


@dataclass(frozen=True, eq=False, repr=False)
class Crowd(Presentable, Generic[S]):
    """A multi-agent plan: a path for each unit, in which none collide. `crowd` gives one.

    It is true when it holds a plan. Units are numbered from 0, in the order of their trips.

    Attributes
    ----------
    status : {"found", "no_path", "stopped", "invalid"}
        How the planning ended. Only a plan that `check` rejects is "invalid".
    reason : str
        Why there is no plan, or no proof that this one is the best.
    paths : list of list of states
        For each unit, its state at each tick.
    arrivals : list of int
        For each unit, the tick at which it last arrives.
    cost : int or None
        The sum of the arrivals.
    makespan : int or None
        The latest of the arrivals.
    lower_bound : int or None
        The cost if no unit were ever in another's way.
    optimal : bool
        True only where no plan is cheaper.
    starts, goals : sequence of states
        Each unit's ends.
    engine : {"compiled", "python"}
        The engine that ran.

    Examples
    --------
    >>> import clew
    >>> siding = clew.Grid.from_text("...\\n#.#")
    >>> plan = clew.crowd(siding, [((0, 0), (0, 2)), ((0, 2), (0, 0))], optimal=True)
    >>> plan.status, plan.cost, plan.lower_bound, plan.optimal
    ('found', 7, 4, True)
    >>> plan.starts[0], plan.goals[0], plan.reason
    ((0, 0), (0, 2), '')
    >>> plan.engine in ("compiled", "python")
    True
    """

    status: Literal["found", "no_path", "stopped", "invalid"]
    starts: Sequence[S]
    goals: Sequence[S]
    engine: Literal["compiled", "python"]
    _space: Space
    _version: Any
    lower_bound: int | None = None
    optimal: bool = False
    reason: str = ""
    # A row for each tick and a column for each unit, of indices into `_states`.
    _plan: Array = field(default_factory=lambda: np.zeros((0, 0), int))
    _states: Sequence[S] = ()
    _fault: tuple[int, Sequence[int]] | None = None  # of a checked plan: its tick and units

    forms = Form.USUAL | Form.ANIMATION

    @cached_property
    def paths(self) -> list[list[S]]:
        """For each unit, its state at each tick, all of one length; empty without a plan.

        Examples
        --------
        >>> import clew
        >>> clew.crowd({"a": "b", "b": "c", "x": "y"}, [("a", "c"), ("x", "y")]).paths
        [['a', 'b', 'c'], ['x', 'y', 'y']]
        """
        return [[*map(self._states.__getitem__, path)] for path in self._plan.T.tolist()]

    @cached_property
    def arrivals(self) -> list[int]:
        """For each unit, the tick from which it stays at its goal; empty without a plan.

        Examples
        --------
        >>> import clew
        >>> clew.crowd({"a": "b", "b": "c", "x": "y"}, [("a", "c"), ("x", "y")]).arrivals
        [2, 1]
        """
        from clew.crowds.plans import arrivals

        return arrivals(self._plan).tolist() if len(self._plan) else []

    @property
    def cost(self) -> int | None:
        """The sum of costs: all the units' arrivals added up; None without a plan.

        Examples
        --------
        >>> import clew
        >>> clew.crowd({"a": "b", "b": "c", "x": "y"}, [("a", "c"), ("x", "y")]).cost
        3
        """
        return sum(self.arrivals) if self else None

    @property
    def makespan(self) -> int | None:
        """The tick at which the last unit arrives; None without a plan.

        Examples
        --------
        >>> import clew
        >>> clew.crowd({"a": "b", "b": "c", "x": "y"}, [("a", "c"), ("x", "y")]).makespan
        2
        """
        return len(self._plan) - 1 if self else None

    def __bool__(self) -> bool:
        return len(self._plan) > 0 and self._fault is None

    def __repr__(self) -> str:
        plan = f", cost={self.cost}, makespan={self.makespan}" if self else ""
        return f"<Crowd {self.status}, units={len(self.starts)}{plan}> {self.reason}".strip()

    @property
    def _searched_space(self) -> Space:
        """The space as it was when it was searched."""
        return as_of(self._space, self._version)

    def _with_plan(self, plan: Array, states_of: Callable[[Array], Sequence[S]]) -> "Crowd[S]":
        """This crowd with a plan of nodes, of which it keeps only the states that are used."""
        nodes, indices = np.unique(plan, return_inverse=True)
        compact = indices.astype(np.int32).reshape(plan.shape)
        return replace(self, _plan=compact, _states=states_of(nodes))

    def as_text(self, painter: TextPainter) -> Iterator[str]:
        # Many units get only their figures, unless there is a fault to show.
        is_few = len(self.starts) <= FEW
        if (is_few or self.status == "invalid") and board_of(self._searched_space):
            yield from painter.draw(self._timeline().overview())
        if is_few and self:
            for unit, arrival in enumerate(self.arrivals):
                names = [state_name(state) for state in self.paths[unit][: arrival + 1]]
                yield f"{unit}: {route_text(names)}"
        yield f"{counted(len(self.starts), 'unit')}. {self._summary()}."
        if self and self.reason:
            yield self.reason

    def as_figure(self) -> Figure:
        return Figure([self._timeline().overview()], room=CROWD_ROOM)

    def as_table(self) -> Iterator[Row]:
        board = board_of(self._searched_space)
        yield "unit", "tick", *(board.axes if board else ["state"])
        for unit, path in enumerate(self.paths):
            states: list[Any] = path if board else [[state] for state in path]
            yield from ((unit, tick, *state) for tick, state in enumerate(states))

    def as_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "status": self.status,
            "cost": self.cost,
            "makespan": self.makespan,
            "lower_bound": self.lower_bound,
            "optimal": self.optimal,
            "engine": self.engine,
            "units": len(self.starts),
        }
        if self.reason:
            fields["reason"] = self.reason
        return fields | {"paths": self.paths}

    def as_animation(self) -> "CrowdAnimation":
        """Give the plan tick by tick, as `save` writes it as .gif or .html.

        Returns
        -------
        Animation
            With a step for each tick.

        Examples
        --------
        >>> import clew
        >>> clew.crowd({"a": "b", "b": "c"}, [("a", "c")]).as_animation().last_step
        2
        """
        from clew.presenting.crowd_animation import CrowdAnimation

        return CrowdAnimation(name_of_map(self._searched_space), self._timeline())

    def _summary(self) -> str:
        if not self:
            return printable(said_again(self.reason)).rstrip(".。")
        words = trn(
            "All home in {count} tick, at a cost of {cost}",
            "All home in {count} ticks, at a cost of {cost}",
            self.makespan or 0,
            cost=grouped(self.cost or 0),
        )
        if self.optimal:
            return tr("{ending}, the least", ending=words)
        if self.lower_bound is None:
            return words
        return tr("{ending} (lower bound {bound})", ending=words, bound=grouped(self.lower_bound))

    def _timeline(self) -> CrowdTimeline:
        """With no plan, the units stand at their starts, and never arrive."""
        paths = self.paths or [[start] for start in self.starts]
        ticks = len(paths[0]) if paths else 1
        tree = (link for path in paths for link in links_along(path))
        base_map = base_map_for(self._searched_space, tree, self.goals)
        places = base_map.places(state for path in paths for state in path)
        return CrowdTimeline(
            base_map,
            places=places.reshape(-1, ticks),
            goals=base_map.places(self.goals),
            arrivals=self.arrivals or [ticks] * len(paths),
            summary=self._summary(),
            remark=said_again(self.reason) if self else "",
            fault=PlanFault(self._fault[0], [*self._fault[1]]) if self._fault else None,
        )
