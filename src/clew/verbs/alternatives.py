"""`alternatives`: the best path, the second best, and so on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Unpack

from clew.docstrings import shares_parameters
from clew.errors import Advice, InputError
from clew.planning.line_graphs import leaving_starts_for_good, on_network
from clew.planning.options import Bounds, SearchOptions
from clew.planning.request import Request, S, Searchable, read_request
from clew.planning.result import Result
from clew.search.budget import amount
from clew.search.states import State
from clew.search.traits import Trait
from clew.spaces.protocols import arrivals_of, copy_of


class AlternativesOptions(Bounds, total=False):
    """The options of `solve` that `alternatives` takes."""

    avoid: Any
    max_cost: float | None
    limit: int | None


OPTIONS_OF_SOLVE_ALONE = SearchOptions.__optional_keys__ - AlternativesOptions.__optional_keys__


@shares_parameters
def alternatives(
    space: Searchable[S],
    start: Any = None,
    goal: Any = None,
    *,
    overlap: float | None = None,
    **options: Unpack[AlternativesOptions],
) -> Iterator[Result[S]]:
    """Give the loop-free paths one at a time, cheapest first: the k shortest paths.

    There may be a great many, so take a few with `itertools.islice`, or give `max_cost`. They
    are the paths of the space as it is at this call, and none passes another start or goal.
    Among a network's turns, a route may pass a node twice, but no edge twice the same way.

    Parameters
    ----------
    $space
    $start
    $goal
    overlap : float, optional
        Give only routes that differ: each shares at most this part of its cost, from 0 to 1,
        with any earlier one. The first is of least cost. The rest are good, and not proved best,
        and there may be others. Not for a function, or a goal that is a test.
    $avoid
    max_cost : float, optional
        Give no path that is dearer than this.
    $limit
    $timeout
    $stop

    Returns
    -------
    iterator of Result

    Raises
    ------
    InputError
        If a state is not in the space.
    LimitError
        If it is stopped, in this call or while iterating.

    References
    ----------
    J. Y. Yen, "Finding the K shortest loopless paths in a network", Management Science 17, 1971.

    I. Abraham, D. Delling, A. V. Goldberg and R. F. Werneck, "Alternative routes in road networks",
    Journal of Experimental Algorithmics 18, 2013.

    Examples
    --------
    >>> import clew
    >>> roads = {"a": {"b": 1, "c": 5}, "b": {"c": 1}}
    >>> [(route.cost, route.path) for route in clew.alternatives(roads, "a", "c")]
    [(2, ['a', 'b', 'c']), (5, ['a', 'c'])]
    >>> from itertools import islice
    >>> routes = clew.alternatives(clew.load("board:9x9"), (0, 0), (0, 1))
    >>> [route.steps for route in islice(routes, 3)]
    [1, 3, 5]
    >>> stations = clew.load("example:stations")
    >>> [route.cost for route in clew.alternatives(stations, "Harbour", "Zoo", overlap=0.1)]
    [16.0, 31.0]
    """
    for name in options:
        if name in OPTIONS_OF_SOLVE_ALONE:
            raise InputError(Advice("{} does not apply to alternatives.", **{name: ...}))
    request = read_request(space, start, goal, options)
    if overlap is not None:
        if amount(overlap, "overlap") > 1:
            raise InputError(f"overlap is a part of a route's cost, from 0 to 1, not {overlap!r}.")
        for need in Trait.REVERSIBLE, Trait.KNOWN_GOALS:
            if need not in {*request.space.traits, *([] if request.test else [Trait.KNOWN_GOALS])}:
                raise InputError(Advice(f"{{}} needs {need.value}.", overlap=...))
    return request.steadily(partial(routes_for, overlap=overlap))


def routes_for(request: Request, overlap: float | None) -> Iterator[Result[Any]]:
    """All that the routes need of the space is taken now, and they are found as they are asked."""
    from clew.planning.via_edges import ViaEdges
    from clew.planning.yen import loop_free_paths, lower_bounds

    def routes(on: Request, place: Callable[[State], State]) -> Iterator[Result[Any]]:
        if overlap is None:
            return loop_free_paths(on, lower_bounds(on))
        return ViaEdges(on, overlap, place).routes()

    space = request.space
    fixed = request.on_copy(copy_of(space), space.version)
    if not space._turns:
        return routes(fixed, lambda state: state)
    places = arrivals_of(space).places
    on_lines = routes(leaving_starts_for_good(request), places.item)
    return (on_network(fixed, places, each) for each in on_lines)
