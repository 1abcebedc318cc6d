"""`best_paths`: every least-cost path, counted without being listed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

from clew.answers.best_paths import BestPaths
from clew.docstrings import shares_parameters
from clew.errors import InputError, Spent
from clew.planning.options import SearchOptions
from clew.planning.plan import SETTLE, plan_for
from clew.planning.request import Request, S, Searchable, read_request
from clew.planning.result import Result
from clew.planning.routes import answer, nearest_cells
from clew.search.rounding import cheaper
from clew.search.states import State, place_and_stage, place_of
from clew.search.traits import Trait
from clew.verbs.path_counting import Effort, SimplePaths, Vertex
from clew.verbs.shortest_path_graph import (
    ShortestPathGraph,
    shortest_path_graph,
    with_headings_merged,
)


@shares_parameters
def best_paths(
    space: Searchable[S], start: Any = None, goal: Any = None, **options: Unpack[SearchOptions]
) -> BestPaths[S]:
    """Count all the paths that tie for the least cost, without listing them.

    Free steps make no loops in the paths, though they may lead on from one goal to another. Among
    a network's turns, where a loop may get round a ban, a path may pass a node twice, but no edge
    twice the same way.

    Parameters
    ----------
    $space
    $start
    $goal
    $avoid
    $max_cost
    $via
    $all_goals
    $nearest
    smooth
        This option of `solve` does not apply, and is refused.
    $turn_cost
    heading : str, optional
        With `turn_cost`, the direction faced at the start, such as "up". Not with `backward`.
    $backward
    algorithm : {"auto", "dijkstra", "relabel"}, default "auto"
        What finds the one path that is kept as `result`.
    $engine
    $limit
    $timeout
    $stop
    heuristic, weight, first, form
        These options of `solve` do not apply, and are refused.

    Returns
    -------
    BestPaths
        Their `cost`, their `count`, and the `states` on any of them. Iterating over it makes the
        paths one at a time.

    Raises
    ------
    InputError
        If a state is not in the space, or an option does not fit.
    LimitError
        If it is stopped; or if there are over 2,000,000 ways across free steps, which must be
        counted one by one, and no `timeout` is given.

    Examples
    --------
    >>> import clew
    >>> clew.best_paths(clew.load("board:20x20"), (0, 0), (19, 19)).count
    35345263800
    >>> ties = clew.best_paths({"a": ["b", "c"], "b": ["d"], "c": ["d"]}, "a", "d")
    >>> ties.cost, sorted(ties)
    (2, [['a', 'b', 'd'], ['a', 'c', 'd']])
    """
    return find_best_paths(read_request(space, start, goal, options))


def find_best_paths(request: Request) -> BestPaths[Any]:
    algorithm = request.options.algorithm
    if request.options.smooth:
        raise InputError("The best paths are counted cell by cell, so smooth does not apply.")
    if algorithm and not (algorithm.flood and algorithm.exact_given == ()):
        raise InputError("The best paths come from Dijkstra's algorithm. Use auto or Dijkstra.")
    return request.steadily(count_best_paths)


def count_best_paths(request: Request) -> BestPaths[Any]:
    options = request.options
    result = solve_within_budget(request)
    if result.cost is None:
        return BestPaths(None, 0, frozenset(), result, lambda: iter(()))
    if result.status == "nearest":
        request = replace(request, goals=nearest_cells(request))

    bare = replace(request, options=options._replace(algorithm=None)).lowered()
    graph = shortest_path_graph(bare, plan_for(bare, SETTLE), result.cost)
    least_cost = min(graph.goals.values())
    goals = [goal for goal, cost in graph.goals.items() if not cheaper(least_cost, cost)]
    has_headings = options.turn_cost is not None
    if has_headings and not request.space.traits >= {Trait.NO_WRAP, Trait.NO_PORTALS}:
        graph = with_headings_merged(graph, goals, least_cost)
        goals = list(graph.goals)

    effort = Effort(request.budget)
    predecessors = steps_toward(goals, graph, effort)
    states = {vertex: graph.state_of(vertex) for vertex in predecessors}
    places = {vertex: place_of(state) for vertex, state in states.items()}
    locations = {
        vertex: place_and_stage(state) if has_headings else vertex
        for vertex, state in states.items()
    }
    simple_paths = SimplePaths(graph.starts, goals, predecessors, locations, effort)

    def paths() -> Iterator[list[State]]:
        for path in simple_paths:  # which runs from where the search ended to where it began
            in_order = path if options.backward else reversed(path)
            yield [places[vertex] for vertex in in_order]

    on_any_path = frozenset(places[vertex] for vertex in simple_paths.vertices)
    return BestPaths(least_cost, simple_paths.count, on_any_path, result, paths)


def solve_within_budget(request: Request) -> Result[Any]:
    """One best path, whose expansions are taken from what the later phases may spend."""
    budget = request.budget
    taken_before = budget.taken
    result = answer(request)
    if result.status == "stopped":
        raise Spent
    already_counted = budget.taken - taken_before  # as the legs of a route are
    budget.take(max(0, result.expanded - already_counted))
    return result


def steps_toward(
    goals: list[Vertex], graph: ShortestPathGraph, effort: Effort
) -> dict[Vertex, list[Vertex]]:
    """The predecessors of each vertex that leads to a goal, with no repeats."""
    predecessors: dict[Vertex, list[Vertex]] = {}
    waiting = list(goals)
    while waiting:
        vertex = waiting.pop()
        if vertex not in predecessors:
            predecessors[vertex] = list(dict.fromkeys(graph.predecessors(vertex)))
            waiting += predecessors[vertex]
            effort.note_work()
    return predecessors
