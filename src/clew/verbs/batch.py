"""`solve_many`: many queries on one space, on threads or on any executor."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Set, Sized
from contextlib import ExitStack, closing
from itertools import islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from clew.errors import ClewError, InputError
from clew.planning.options import Options, SearchOptions
from clew.planning.request import S, Searchable, as_space
from clew.planning.result import Result
from clew.search.budget import Budget
from clew.search.traits import Trait
from clew.spaces.space import Space
from clew.verbs.solve import solve

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Reply: TypeAlias = Result[Any] | ClewError
CHUNK = 32
REMOTE_CHUNK = 128

# The spaces that this process holds as someone's worker, newest last.
HELD: dict[str, Any] = {}
HOLDING = threading.Lock()


def solve_many(
    space: Searchable[S],
    queries: Iterable[Any],
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    **options: Unpack[SearchOptions],
) -> list[Result[S]]:
    """Solve (start, goal) pairs, and give the results in their order.

    It runs on `workers` threads, one a processor by default, or on a `concurrent.futures`
    executor, such as Dask's `client.get_executor()`. Other options are those of `solve`.

    >>> [each.cost for each in solve_many({1: [2], 2: [3]}, [(1, 3), (3, 1)])]
    [2, None]
    """
    results: list[Result[S]] = []
    with closing(stream(space, queries, workers, executor, dict(options))) as answers:
        for answer in answers:
            if isinstance(answer, ClewError):
                raise type(answer)(f"queries[{len(results)}]: {answer}") from None
            results.append(answer)
    return results


def stream(
    given: Any,
    queries: Iterable[Any],
    workers: int | None,
    executor: "Executor | None",
    options: dict[str, Any],
) -> Generator[Reply, None, None]:
    """The answers in order, with a bounded number in hand. A bad query's answer is its error."""
    from concurrent.futures import ThreadPoolExecutor

    space = as_space(given)
    Options.of(options)
    Budget().set(*map(options.get, ("limit", "timeout", "stop")))
    for key in ("via", "avoid"):
        if isinstance(options.get(key), Iterator):
            options = options | {key: list(options[key])}  # every query needs it
    if workers is not None and not (isinstance(workers, int) and workers > 0):
        raise InputError(f"workers must be a whole number above 0, not {workers!r}.")
    if not isinstance(queries, Iterable):
        raise InputError("queries is a list of (start, goal) pairs.")
    local = executor is None or isinstance(executor, ThreadPoolExecutor)
    workers = workers or (os.cpu_count() or 1 if local else 16)
    # A function's space notes what one search has seen, so each query makes its own.
    shared = space if Trait.FINITE in space.traits else given
    if not local and options.get("stop") is not None:
        raise InputError("stop cannot reach other processes. Use limit or timeout.")
    leaving, callers, name = threading.Event(), options.get("stop"), os.urandom(16).hex()
    either = SimpleNamespace(is_set=lambda: leaving.is_set() or bool(callers and callers.is_set()))

    with ExitStack() as cleanup:
        pool = executor or cleanup.enter_context(ThreadPoolExecutor(workers))
        pending: deque[tuple[Future[Any], list[Any]]] = deque()
        cleanup.callback(lambda: [future.cancel() for future, _ in pending])
        cleanup.callback(leaving.set)  # so that Ctrl-C ends the running searches too

        # An executor cannot address one worker. So a chunk goes with the space's name alone, and
        # goes again with the space if its worker, which may be a new one, does not hold that yet.
        def send(chunk: list[Any], sent: Any = None) -> "Future[Any]":
            if local:
                return pool.submit(answer_all, shared, chunk, options | {"stop": either})
            return pool.submit(answer_remotely, Parcel(name, sent, chunk, options))

        # The first chunks are small, so that a few long queries still spread over the workers.
        rest, size = iter(queries), 1
        while True:
            while len(pending) < 4 * workers and (chunk := list(islice(rest, size))):
                pending.append((send(chunk), chunk))
            if not pending:
                return
            future, chunk = pending[0]
            if (answers := future.result()) is None:
                answers = send(chunk, shared).result()
            yield from answers if local else tied(answers, space)
            pending.popleft()
            size = min(CHUNK if local else REMOTE_CHUNK, size + 1)


def tied(answers: list[Reply], space: Space) -> list[Reply]:
    return [each.on(space) if isinstance(each, Result) else each for each in answers]


def answer_all(space: Any, chunk: list[Any], options: dict[str, Any]) -> list[Reply]:
    answers: list[Reply] = []
    for query in chunk:
        try:
            if isinstance(query, ClewError):
                raise query
            ordered = isinstance(query, Sized) and not isinstance(query, str | Mapping | Set)
            if not ordered or len(query) != 2:
                raise InputError(f"{query!r} is not a (start, goal) pair.")
            answers.append(solve(space, *query, **options))
        except ClewError as error:
            answers.append(error)
    return answers


class Parcel:
    """Dask looks inside tuples, lists, dicts and dataclasses, and may run what it finds there."""

    def __init__(self, *contents: Any) -> None:
        self.contents = contents


def answer_remotely(parcel: Parcel) -> list[Reply] | None:
    name, space, chunk, options = parcel.contents
    with HOLDING:
        if name not in HELD:
            if space is None:
                return None
            HELD[name] = space
            for old in list(HELD)[:-2]:
                del HELD[old]
        space = HELD[name]
    return tied(answer_all(space, chunk, options), Space())
