"""`solve`: one path."""

from typing import Any, Unpack

from clew.planning.options import SearchOptions
from clew.planning.request import S, Searchable, ask
from clew.planning.result import Result
from clew.planning.routes import answer


def solve(
    space: Searchable[S], start: Any = None, goal: Any = None, **options: Unpack[SearchOptions]
) -> Result[S]:
    """Find a path through a grid, a network, a function or a dict.

    `start` and `goal` are each a state, or a list or set of them, and default to the space's
    marks. `goal` may also be a test. By default the path is of least cost. `limit` (states
    expanded), `timeout` (seconds) and `stop` (a `threading.Event`) end the search as "stopped".

    >>> solve(lambda n: [n + 1, 2 * n], 1, 10).path
    [1, 2, 4, 5, 10]
    """
    return answer(ask(space, start, goal, options))
