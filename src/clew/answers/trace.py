"""`Trace`: a search with every step recorded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic

from clew import limits
from clew.caching import cached_property
from clew.errors import InputError
from clew.language import grouped, said_again, tr, tr_later
from clew.planning.request import Request, S
from clew.planning.result import Result
from clew.planning.routes import answer
from clew.presenting.base_map import base_map_for
from clew.presenting.drawing import Drawing, Figure
from clew.presenting.presentable import Form, Presentable, Route, Row
from clew.presenting.text import TextPainter, route_text
from clew.presenting.trace_timeline import TraceTimeline
from clew.search.events import Event
from clew.spaces.protocols import board_of, name_of_map
from clew.traces.log import Log
from clew.traces.replay import Replay
from clew.wording import tidy

if TYPE_CHECKING:
    from clew.presenting.search_animation import SearchAnimation


class Trace(Presentable, Generic[S]):
    """A search with every step recorded. `trace` gives one.

    A *step* of a trace is a number of events, from 0 to ``len(events)``.

    Attributes
    ----------
    result : Result
        What the search found.
    events : list of Event
        All that the search did, in order.
    visited : list of states
        The states expanded, in order, each once.
    reached : list of states
        The states discovered, in order, each once.
    message : str
        Says so if the trace was cut short.

    Examples
    --------
    >>> import clew
    >>> trace = clew.trace({"a": "bc", "b": "d"}, "a", "b", algorithm="bfs")
    >>> trace.visited, trace.reached, trace.result.path
    (['a', 'b'], ['a', 'b', 'c'], ['a', 'b'])
    """

    forms = Form.USUAL | Form.ANIMATION | Form.ROUTES

    def __init__(self, request: Request) -> None:
        log = Log()
        self.result: Result[S] = answer(request, log)
        self._replay = Replay(log)
        self.reached: list[S] = self._replay.all_places
        self._backward = request.options.backward
        self._guidance = guidance_of(request) if "heuristic" in log.algorithm.takes else ""

    @cached_property
    def events(self) -> list[Event]:
        """All that the search did, in order, as a list of `Event`.

        Examples
        --------
        >>> import clew
        >>> events = clew.trace({"a": "b"}, "a", "b").events
        >>> [f"{event.kind} {event.state}" for event in events]
        ['discover a', 'expand a', 'discover b', 'expand b', 'goal b']
        """
        return self._replay.log.events()

    @cached_property
    def visited(self) -> list[S]:
        """The states expanded, in order, each once.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "bc", "b": "d"}, "a", "c", algorithm="dfs").visited
        ['a', 'b', 'd', 'c']
        """
        return self.visited_at(len(self._replay))

    @property
    def message(self) -> str:
        """A sentence if the trace was cut short at its limit of events; otherwise empty.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "b"}, "a", "b").message
        ''
        """
        if len(self._replay) < limits.EVENTS:
            return ""
        return tr(
            "The trace stopped at its limit of {limit} events. Use a smaller map, or "
            "solve without recording.",
            limit=grouped(limits.EVENTS),
        )

    def visited_at(self, step: int) -> list[S]:
        """Give the states that had been expanded at some point of the search.

        Parameters
        ----------
        step : int
            How many events have happened, from 0 to ``len(events)``.

        Returns
        -------
        list of states
            In order, each once.

        Raises
        ------
        InputError
            If the trace has no such step.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "bc"}, "a", "c", algorithm="bfs").visited_at(4)
        ['a']
        """
        visited = self._replay.visited(self._checked(step))
        return [self.reached[number] for number in visited.tolist()]

    def frontier(self, step: int) -> list[Any]:
        """Give the states that were waiting at some point of the search.

        Parameters
        ----------
        step : int
            How many events have happened, from 0 to ``len(events)``.

        Returns
        -------
        list of states
            Starting with the state that goes next.

        Raises
        ------
        InputError
            If the trace has no such step.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "bc"}, "a", "c", algorithm="bfs").frontier(4)
        ['b', 'c']
        """
        waiting = self._replay.frontier(self._checked(step))
        return [self._replay.all_states[number] for number in waiting.tolist()]

    def _checked(self, step: int) -> int:
        last = len(self._replay)
        if not isinstance(step, Integral) or not 0 <= step <= last:
            raise InputError(f"This trace has steps 0 to {last}, and no step {step!r}.")
        return step

    def __repr__(self) -> str:
        result = self.result
        text = f"<Trace of {result.algorithm}: {len(self._replay):,} events, {result.status}>"
        return f"{text} {self.message}".strip()

    def as_text(self, painter: TextPainter) -> Iterator[str]:
        if board_of(self.result._searched_space):
            yield from painter.draw(self._drawing())
            yield painter.search_key()
        else:
            yield f"Visited: {route_text(self.visited, ', ')}"
        yield from self.result._summary()

    def as_figure(self) -> Figure:
        return Figure([self._drawing()], self.message)

    def as_table(self) -> Iterator[Row]:
        yield "event", "state", "parent", "cost", "estimate", "heading"
        for kind, state, parent, cost, estimate, heading in self.events:
            yield kind, state, parent, tidy(cost), tidy(estimate), heading

    def as_dict(self) -> dict[str, Any]:
        events = [event._asdict() | {"cost": tidy(event.cost)} for event in self.events]
        return self.result.as_dict() | {"visited": self.visited, "events": events}

    def as_routes(self) -> list[Route]:
        """Give the path that `save` writes as .geojson.

        Returns
        -------
        list of Route
            That of `result`.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "b"}, "a", "b").as_routes()[0].ends
        ['a', 'b']
        """
        return self.result.as_routes()

    def as_animation(self) -> "SearchAnimation":
        """Give the search event by event, as `save` writes it as .gif or .html.

        Returns
        -------
        Animation
            With a step for each event.

        Examples
        --------
        >>> import clew
        >>> clew.trace({"a": "b"}, "a", "b").as_animation().last_step
        5
        """
        from clew.presenting.search_animation import SearchAnimation

        return SearchAnimation(name_of_map(self.result._searched_space), [self._timeline()])

    def _timeline(self) -> TraceTimeline:
        return timelines_of([self], [self.result._method.label])[0]

    def _drawing(self) -> Drawing:
        return replace(self._timeline().at(len(self._replay)), walker=None)

    def _sought(self) -> str:
        if self._backward:
            return tr("end sought")
        return tr("nearest cell to the goal") if self.result.status == "nearest" else tr("goal")


def timelines_of(traces: Sequence[Trace[Any]], labels: Sequence[str]) -> list[TraceTimeline]:
    """One for each trace, all on the same base map."""
    tree = (link for trace in traces for link in trace._replay.links())
    named = [state for trace in traces for state in trace.result._named_states()]
    base_map = base_map_for(traces[0].result._searched_space, tree, named)
    return [
        TraceTimeline(
            replay=trace._replay,
            outcome=replace(trace.result._drawing(base_map), title=tr(label)),
            status=trace.result.status,
            sought=trace._sought(),
            guidance=said_again(trace._guidance),
            message=trace.message,
        )
        for trace, label in zip(traces, labels, strict=True)
    ]


def guidance_of(request: Request) -> str:
    """The heuristic and its weight, in words."""
    name = heuristic_name(request)
    weight = request.options.weight
    is_named = not callable(request.options.heuristic) and name != "zero"
    board = board_of(request.space)
    if is_named and board and board.grid.terrain.cheapest == 0:
        return tr("{name} heuristic, off since a cell costs 0", name=tr(name))
    if weight in (None, 1):
        return tr("{name} heuristic", name=tr(name))
    return tr("{name} heuristic, weight {weight}", name=tr(name), weight=tidy(weight))


def heuristic_name(request: Request) -> str:
    given = request.options.heuristic
    if given is None:
        own = request.space.estimate(None, 1) if request.goals else None
        return str(own.compiled.metric) if own and own.compiled else "zero"
    if callable(given):
        function = getattr(given, "func", given)  # which a partial wraps
        name: str = getattr(function, "__name__", "<unnamed>")
        return tr_later("the caller's") if name.startswith("<") else name
    return str(given)
