"""Reads the flags that may name a file: an algorithm's code, or a heuristic's code or table."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from time import monotonic
from typing import Any

from clew.algorithms.own import algorithm_of
from clew.classroom.pupils_files import blamed, load_function, split_name
from clew.errors import InputError, Spent
from clew.formats.paths import read_estimates
from clew.formats.source import Map, Source
from clew.search.watchdog import Watchdog


def function_at(file: str, name: str, likely: str) -> Any:
    try:
        return load_function(file, name, likely)
    except InputError as error:
        raise error.amended(f"{file}: ") from None


def read_algorithm(text: str) -> Any:
    if not (named := split_name(text)):
        return text
    return algorithm_of(function_at(*named, "search"), catching=True)


def timed(function: Callable[..., Any], seconds: float) -> Callable[..., Any]:
    """A search reads the clock only between calls, so one that never ends must be cut short."""

    @wraps(function)
    def watched(*values: Any, **named: Any) -> Any:
        deadline = monotonic() + seconds
        watchdog: Watchdog = Watchdog(lambda _: watchdog.halt() if monotonic() > deadline else None)
        value = watchdog.run(lambda: function(*values, **named))
        if watchdog.halted:
            raise Spent(f"The heuristic took the whole timeout over {values[0]!r}.")
        return value

    return watched


def read_estimate(text: str, space: Map, timeout: float | None) -> Any:
    if named := split_name(text):
        function = blamed(function_at(named[0], named[1] or "estimate", ""), named[0])
        return timed(function, timeout) if timeout else function
    space.files = [*space.files, text]
    return read_estimates(Source(text, Path(text)), space)
