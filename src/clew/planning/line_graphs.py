"""Requests on a network with turns, as plain ones on its line graph, whose states are numbers."""

from dataclasses import replace
from typing import Any

import numpy as np

from clew.planning.engines import result_of
from clew.planning.plan import SOLVE, plan_for
from clew.planning.request import Request
from clew.planning.result import Result
from clew.spaces.avoiding import NOTHING_AVOIDED, Avoided
from clew.spaces.protocols import arrivals_of


def on_line_graph(request: Request) -> Request:
    """For a request that is not shaped. Its budget is shared."""
    arrivals = arrivals_of(request.space)
    network, test, avoided = arrivals.network, request.test, NOTHING_AVOIDED
    if request.avoided.states:
        nodes = arrivals.nodes_at(request.avoided.nodes)
        avoided = Avoided(frozenset(nodes), nodes)
    return Request(
        arrivals.line_graph,
        network.nodes_of(request.starts),
        arrivals.nodes_at(network.nodes_of(request.goals)),
        test and (lambda node: test(network.state_of(arrivals.places.item(node)))),
        (),
        request.options,
        request.budget,
        avoided,
    )


def leaving_starts_for_good(request: Request) -> Request:
    """As `on_line_graph`, with no way on to a start's node but to begin there."""
    lines = on_line_graph(request)
    returns = {*arrivals_of(request.space).nodes_at(lines.starts)}.difference(lines.starts)
    nodes = lines.avoided.states | returns
    goals = [goal for goal in lines.goals if goal not in returns]
    return replace(lines, goals=goals, avoided=Avoided(nodes, [*nodes]))


def on_network(request: Request, places: Any, result: Result[int]) -> Result[Any]:
    """A result from the line graph. `places` has the network's node for each of that graph's."""
    route = places[np.array(result.path, int)]
    return Result(request, (result.status, result.expanded, route, result.cost), result._method)


def quick_search(request: Request) -> Result[Any] | None:
    """The answer from a kernel that `auto` chooses, without making a state for each arrival."""
    if request.options.shaped or request.options.algorithm or request.test:
        return None
    places = arrivals_of(request.space).places
    lines: Any = on_line_graph(request)
    plan = plan_for(lines, SOLVE)
    if plan.finder is None:
        return None
    found = plan.finder.find(lines.starts, lines.goals, lines.budget, lines.avoided.nodes)
    status, expanded, nodes, cost = found
    return result_of(request, (status, expanded, places.take(nodes), cost), plan.method)
