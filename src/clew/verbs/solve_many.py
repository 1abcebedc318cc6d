"""`solve_many`: many queries on one space, on threads or on any executor."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Set, Sized
from contextlib import ExitStack, closing, suppress
from itertools import islice
from math import isqrt
from operator import length_hint
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from clew.docstrings import shares_parameters
from clew.errors import ClewError, InputError
from clew.planning.options import Options, SearchOptions, check_workers
from clew.planning.pairs import search_together
from clew.planning.request import S, Searchable, as_space, read_request
from clew.planning.result import Result
from clew.search.budget import Budget
from clew.search.traits import Trait
from clew.spaces.space import Space
from clew.verbs.solve import solve

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Reply: TypeAlias = Result[Any] | ClewError
Chunk: TypeAlias = list[Any]  # the queries of one task
CHUNKS_PER_WORKER = 4  # in flight at once
REMOTE_WORKERS = 16  # assumed, since an executor does not tell how many it has
MOST_HELD = 2

# The spaces that this process holds as someone's worker, by token, newest last.
HELD: dict[str, Any] = {}
HELD_LOCK = threading.Lock()


@shares_parameters
def solve_many(
    space: Searchable[S],
    queries: Iterable[Any],
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    **options: Unpack[SearchOptions],
) -> list[Result[S]]:
    """Solve many queries on one space, in parallel.

    The options after `executor` are those of `solve`, and apply to every query. Each query has
    the whole `limit` and `timeout`.

    Parameters
    ----------
    $space
    queries : iterable of (start, goal)
        Each start and goal is as `solve` takes it.
    workers : int, optional
        How many threads to use, by default one for each processor. With `executor`, how many
        workers to keep busy.
    executor : concurrent.futures.Executor, optional
        Where to run the queries, such as a process pool or Dask's `client.get_executor()`. Each
        worker is sent the space when it first needs it. `stop` cannot reach other processes.
    $algorithm
    $heuristic
    $weight
    $avoid
    $max_cost
    $via
    $all_goals
    $nearest
    $smooth
    $turn_cost
    $heading
    $first
    $form
    $backward
    $engine
    $limit
    $timeout
    $stop

    Returns
    -------
    list of Result
        In the order of the queries.

    Raises
    ------
    InputError
        If an option or a query is not valid. The message gives the query's index.

    Examples
    --------
    >>> import clew
    >>> results = clew.solve_many({1: [2], 2: [3]}, [(1, 3), (3, 1)])
    >>> [result.cost for result in results]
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
    """The replies in order, with a bounded number in hand. A bad query's reply is its error."""
    from concurrent.futures import ThreadPoolExecutor

    space = as_space(given)
    options = checked_options(options)
    check_workers(workers)
    if not isinstance(queries, Iterable):
        raise InputError("queries is a list of (start, goal) pairs.")
    # A function's space notes what one search has seen, so each query makes its own.
    searched = space if Trait.FINITE in space.traits else given

    if executor and not isinstance(executor, ThreadPoolExecutor):
        remote = RemoteRunner(executor, searched, options, space)
        yield from replies_in_order(remote, queries, workers or REMOTE_WORKERS)
        return
    workers = workers or os.cpu_count() or 1
    with ExitStack() as cleanup:
        pool = executor or cleanup.enter_context(ThreadPoolExecutor(workers))
        threads = ThreadRunner(pool, searched, options)
        cleanup.callback(threads.cancelled.set)  # so that Ctrl-C ends the running searches too
        yield from replies_in_order(threads, queries, workers)


def checked_options(options: dict[str, Any]) -> dict[str, Any]:
    """Refuse bad options once, and not in every query. Iterators become lists, for all to read."""
    Options.of(options)
    Budget().set(options.get("limit"), options.get("timeout"), options.get("stop"))
    checked = dict(options)
    for name in ("via", "avoid"):
        if isinstance(options.get(name), Iterator):
            checked[name] = list(options[name])
    return checked


def replies_in_order(
    runner: "ThreadRunner | RemoteRunner", queries: Iterable[Any], workers: int
) -> Iterator[Reply]:
    pending: deque[tuple[Future[Any], Chunk]] = deque()
    unsent = iter(queries)
    answered = 0
    try:
        while True:
            while len(pending) < CHUNKS_PER_WORKER * workers:
                size = chunk_size(length_hint(unsent), answered, workers)
                chunk = list(islice(unsent, min(size, runner.largest_chunk)))
                if not chunk:
                    break
                pending.append((runner.submit(chunk), chunk))
            if not pending:
                return
            yield from runner.replies(*pending[0])
            answered += len(pending.popleft()[1])
    finally:
        for future, _ in pending:
            future.cancel()


def chunk_size(left: int, answered: int, workers: int) -> int:
    """A share of the queries that are left, so that all workers end together.

    Where their number is not known, chunks begin small and grow.
    """
    return 1 + (left // (CHUNKS_PER_WORKER * workers) if left else isqrt(answered))


class ThreadRunner:
    """Runs chunks on threads, which share the space and can hear a stop signal."""

    largest_chunk = 512

    def __init__(self, pool: "Executor", searched: Any, options: dict[str, Any]) -> None:
        self.pool = pool
        self.searched = searched
        self.cancelled = threading.Event()
        self.callers_stop = options.get("stop")
        self.options = options | {"stop": SimpleNamespace(is_set=self.should_stop)}

    def should_stop(self) -> bool:
        stop = self.callers_stop
        return self.cancelled.is_set() or (stop is not None and stop.is_set())

    def submit(self, chunk: Chunk) -> "Future[Any]":
        return self.pool.submit(answer_all, self.searched, chunk, self.options)

    def replies(self, future: "Future[list[Reply]]", chunk: Chunk) -> list[Reply]:
        return future.result()


class RemoteRunner:
    """Runs chunks in other processes, and sends the space only to a worker that lacks it.

    An executor cannot address one worker. So a chunk goes with a token for the space, and goes
    again with the space itself if its worker, which may be a new one, does not know the token.
    """

    largest_chunk = 128

    def __init__(
        self, pool: "Executor", searched: Any, options: dict[str, Any], space: Space
    ) -> None:
        if options.get("stop") is not None:
            raise InputError("stop cannot reach other processes. Use limit or timeout.")
        self.pool = pool
        self.searched = searched
        self.options = options
        self.space = space
        self.token = os.urandom(16).hex()

    def submit(self, chunk: Chunk, searched: Any = None) -> "Future[Any]":
        task = RemoteTask(self.token, searched, chunk, self.options)
        return self.pool.submit(answer_remotely, task)

    def replies(self, future: "Future[list[Reply] | None]", chunk: Chunk) -> list[Reply]:
        replies = future.result()
        if replies is None:
            replies = self.submit(chunk, self.searched).result()
        return moved_to(self.space, replies)


class RemoteTask:
    """A plain class, since Dask looks inside tuples and dataclasses, and may run what it finds."""

    def __init__(self, token: str, searched: Any, chunk: Chunk, options: dict[str, Any]) -> None:
        self.token = token
        self.searched = searched
        self.chunk = chunk
        self.options = options


def answer_remotely(task: RemoteTask) -> list[Reply] | None:
    """In a worker: the replies, or None to ask for the space."""
    with HELD_LOCK:
        if task.token not in HELD:
            if task.searched is None:
                return None
            HELD[task.token] = task.searched
            for old in list(HELD)[:-MOST_HELD]:
                del HELD[old]
        searched = HELD[task.token]
    # On an empty space, the results travel back without a copy of the map.
    return moved_to(Space(), answer_all(searched, task.chunk, task.options))


def answer_all(searched: Any, chunk: Chunk, options: dict[str, Any]) -> list[Reply]:
    with suppress(ClewError):  # which is met again below, and given to the query that caused it
        together = answer_together(searched, chunk, options)
        if together is not None:
            return [*together]
    replies: list[Reply] = []
    for query in chunk:
        try:
            start, goal = ends_of(query)
            replies.append(solve(searched, start, goal, **options))
        except ClewError as error:
            replies.append(error)
    return replies


def answer_together(space: Any, chunk: Chunk, options: dict[str, Any]) -> list[Result[Any]] | None:
    """In one call to a kernel, if each query is from a state to a state.

    A timeout runs from each query's own beginning, and what is avoided depends on its start.
    """
    is_numbered = isinstance(space, Space) and Trait.NUMBERED in space.traits
    if not is_numbered or any(options.get(name) is not None for name in ("timeout", "avoid")):
        return None
    pairs = []
    for query in chunk:
        start, goal = ends_of(query)
        if not (space.surely_has(start) and space.surely_has(goal)):
            if any(end is None or space.is_many(end) or space.is_test(end) for end in query):
                return None
            start, goal = space.state(start, "start"), space.state(goal, "goal")
        pairs.append((start, goal))
    start, goal = pairs[0]
    return search_together(read_request(space, start, goal, dict(options)), pairs)


def ends_of(query: Any) -> Any:
    if isinstance(query, ClewError):  # a row of a file that could not be read
        raise query
    if type(query) is tuple and len(query) == 2:  # the tests below take a while
        return query
    is_ordered = isinstance(query, Sized) and not isinstance(query, str | Mapping | Set)
    if not is_ordered or len(query) != 2:
        raise InputError(f"{query!r} is not a (start, goal) pair.")
    return query


def moved_to(space: Space, replies: list[Reply]) -> list[Reply]:
    return [reply._tied_to(space) if isinstance(reply, Result) else reply for reply in replies]
