"""Takes the edges out of a networkx graph, and never guesses what they cost."""

import math
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from numbers import Number
from typing import Any, TypeAlias

from clew.errors import InputError, did_you_mean

Weight: TypeAlias = Hashable | Callable[[Any, Any, Any], Any] | None


def edges_of(graph: Any, weight: Weight) -> tuple[Iterable[tuple[Any, Any, Any]], bool]:
    """Each edge with its cost, and whether they are one-way."""
    if callable(weight):
        # As in networkx, it prices each direction, gets all of a multigraph's parallel edges at
        # once, and hides an edge by giving None.
        asked = {(a, b): weight(a, b, data) for a in graph for b, data in graph[a].items()}
        costs = {ends: math.inf if cost is None else number(cost) for ends, cost in asked.items()}
        directed = graph.is_directed() or any(costs[b, a] != costs[a, b] for a, b in costs)
        return [(a, b, cost) for (a, b), cost in costs.items()], directed

    edges = graph.edges(data=True)
    if weight is not None and not any(weight in data for _, _, data in edges):
        names = {name for _, _, data in edges for name in data if is_number(data[name])}
        if names or weight != "weight":
            listed = ", ".join(sorted(map(repr, names))) or "none"
            raise InputError(
                f"No edge has the attribute {weight!r}.{did_you_mean(weight, names)} Those that "
                f"hold numbers are: {listed}. Name the cost with weight=, or count steps with "
                "weight=None."
            )
        weight = None
    for a, b, data in edges if weight is not None else ():
        if weight not in data:
            raise InputError(
                f"The edge {(a, b)!r} has no {weight!r}, though others have. Give it one, or give "
                "a function of (a, b, attributes) as weight=."
            )
    priced = ((a, b, 1 if weight is None else number(data[weight])) for a, b, data in edges)
    return priced, graph.is_directed()


def number(value: Any) -> Any:
    """Files such as GraphML often hold numbers as text."""
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


def is_number(value: Any) -> bool:
    return isinstance(number(value), Number) and not isinstance(value, bool)
