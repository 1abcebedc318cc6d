"""`solve_many`: many queries on one space, on threads or on any executor."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Set, Sized
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from clew.errors import ClewError, InputError
from clew.solver.options import Options
from clew.solver.prepare import prepare
from clew.solver.query import as_space
from clew.solver.result import Result
from clew.solver.solve import solve
from clew.spaces.functions import Function
from clew.spaces.space import Finite, Space

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Answer: TypeAlias = Result | ClewError
CHUNK = 32
REMOTE_CHUNK = 128

# The spaces that this process holds as someone's worker, newest last.
HELD: dict[str, Any] = {}
HOLDING = threading.Lock()


def solve_many(
    space: Any,
    queries: Iterable[tuple[Any, Any]],
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> list[Result]:
    """Solve (start, goal) pairs, and give the results in their order.

    It runs on `workers` threads, one a processor by default, or on a `concurrent.futures`
    executor, such as Dask's `client.get_executor()`. Other options are those of `solve`.

    >>> [each.cost for each in solve_many({1: [2], 2: [3]}, [(1, 3), (3, 1)])]
    [2, None]
    """
    results: list[Result] = []
    with closing(stream(space, queries, workers, executor, options)) as answers:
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
) -> Generator[Answer, None, None]:
    """The answers in order, with a bounded number in hand. A bad query's answer is its error."""
    from concurrent.futures import ThreadPoolExecutor

    space = as_space(given)
    Options.of(options)
    if isinstance(options.get("via"), Iterator):
        options = options | {"via": list(options["via"])}  # every query needs it
    if workers is not None and not (isinstance(workers, int) and workers > 0):
        raise InputError(f"workers must be a whole number above 0, not {workers!r}.")
    if not isinstance(queries, Iterable):
        raise InputError("queries is a list of (start, goal) pairs.")
    local = executor is None or isinstance(executor, ThreadPoolExecutor)
    workers = workers or (os.cpu_count() or 1 if local else 16)
    # A function space notes what one search has seen, so each query gets its own.
    shared = space.function if isinstance(space, Function) else space

    with ExitStack() as cleanup:
        executor = executor or cleanup.enter_context(ThreadPoolExecutor(workers))
        pending: deque[Future[Any]] = deque()
        cleanup.callback(lambda: [future.cancel() for future in pending])
        if local:
            leaving = Either(threading.Event(), options.get("stop"))
            cleanup.callback(leaving.own.set)  # so that Ctrl-C ends the running searches too
            job: Job = Local(executor, shared, options | {"stop": leaving})
        elif options.get("stop") is not None:
            raise InputError("stop cannot reach other processes. Use limit or timeout.")
        else:
            job = Remote(executor, space, shared, options, os.urandom(16).hex())
        rest, chunks = iter(queries), deque[list[Any]]()
        # The first chunks are small, so that a few long queries still spread over the workers.
        size, most = 1, CHUNK if local else REMOTE_CHUNK
        while True:
            while len(pending) < 4 * workers and (chunk := list(islice(rest, size))):
                chunks.append(chunk)
                pending.append(job.send(chunk))
            if not pending:
                return
            yield from job.receive(pending[0], chunks.popleft())
            pending.popleft()
            size = min(most, size + 1)


@dataclass(frozen=True)
class Either:
    own: threading.Event
    callers: Any

    def is_set(self) -> bool:
        return self.own.is_set() or bool(self.callers and self.callers.is_set())


@dataclass(frozen=True)
class Local:
    executor: "Executor"
    space: Any
    options: dict[str, Any]

    def send(self, chunk: list[Any]) -> "Future[Any]":
        return self.executor.submit(answer_all, self.space, chunk, self.options)

    def receive(self, future: "Future[Any]", chunk: list[Any]) -> list[Answer]:
        answers: list[Answer] = future.result()
        return answers


@dataclass(frozen=True)
class Remote:
    """An executor cannot address one worker. So a chunk goes with the space's name alone, and
    goes again with the space if its worker, which may be a new one, does not hold that yet."""

    executor: "Executor"
    space: Space
    sent: Any
    options: dict[str, Any]
    name: str

    def send(self, chunk: list[Any], space: Any = None) -> "Future[Any]":
        prepared = isinstance(self.space, Finite) and "index" in self.space.derived
        return self.executor.submit(
            answer_remotely, Parcel(self.name, space, prepared, chunk, self.options)
        )

    def receive(self, future: "Future[Any]", chunk: list[Any]) -> list[Answer]:
        answers = future.result()
        if answers is None:
            answers = self.send(chunk, self.sent).result()
        return [each.on(self.space) if isinstance(each, Result) else each for each in answers]


Job: TypeAlias = Local | Remote


def answer_all(space: Any, chunk: list[Any], options: dict[str, Any]) -> list[Answer]:
    stop, answers = options.get("stop"), list[Answer]()
    for query in chunk:
        if stop and stop.own.is_set():
            break
        try:
            if isinstance(query, ClewError):
                raise query
            if (
                isinstance(query, str | Mapping | Set)
                or not isinstance(query, Sized)
                or len(query) != 2
            ):
                raise InputError(f"{query!r} is not a (start, goal) pair.")
            answers.append(solve(space, *query, **options))  # type: ignore[misc]
        except ClewError as error:
            answers.append(error)
    return answers


class Parcel:
    """Dask looks inside tuples, lists, dicts and dataclasses, and may run what it finds there."""

    def __init__(self, *contents: Any) -> None:
        self.contents = contents


def answer_remotely(parcel: Parcel) -> list[Answer] | None:
    name, space, prepared, chunk, options = parcel.contents
    with HOLDING:
        if name not in HELD:
            if space is None:
                return None
            HELD[name] = prepare(space) if prepared else space
            for old in list(HELD)[:-2]:
                del HELD[old]
        space = HELD[name]
    answers = answer_all(space, chunk, options)
    return [each.on(None) if isinstance(each, Result) else each for each in answers]
