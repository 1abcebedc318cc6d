"""Runs a pupil's file of Python, and finds the function in it."""

import inspect
import linecache
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any

from clew.errors import InputError, did_you_mean
from clew.search.blame import failure
from clew.wording import listed


def names_in(source: str | bytes, file: str) -> dict[str, Any]:
    """As on import, so what stands under `if __name__ == "__main__"` is not run."""
    if isinstance(source, str):  # it is in no file from which its lines could be read
        linecache.cache[file] = len(source), None, source.splitlines(True), file
    elif b"\0" in source:
        raise InputError("It is not text in UTF-8. Save it with that encoding.")
    module = sys.modules["pupil"] = ModuleType("pupil")  # where dataclasses will look for it
    module.__file__ = file
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(failure(error, file)) from None
    return vars(module)


def function_in(names: dict[str, Any], name: str, sure: bool = True) -> Callable[..., Any]:
    """Unless the name is `sure`, any function that takes a start, a goal and more will do."""
    if callable(found := names.get(name)):
        return found  # type: ignore[no-any-return]
    own = {key: each for key, each in names.items() if getattr(each, "__module__", "") == "pupil"}
    own = {key: each for key, each in own.items() if inspect.isfunction(inspect.unwrap(each))}
    if sure:
        raise InputError(f"There is no function named {name}.{did_you_mean(name, own)}")
    searches = {key: each for key, each in own.items() if is_search(each)}
    called = {
        used
        for key, each in searches.items()
        for used in inspect.unwrap(each).__code__.co_names
        if used != key
    }
    if len(outer := sorted(searches.keys() - called)) == 1:
        return searches[outer[0]]  # type: ignore[no-any-return]
    if outer:
        raise InputError(f"The search could be {listed(outer, 'or')}. Name one of them {name}.")
    raise InputError(f"There is no function such as {name}(start, goal, neighbors).")


def is_search(function: Callable[..., Any]) -> bool:
    names = [*inspect.signature(function).parameters]
    return len(names) >= 3 and (names[0] == "start" or "neighbo" in names[2])


def split_name(text: str) -> tuple[str, str] | None:
    """The file and the name of FILE.py or FILE.py:NAME."""
    file, _, name = text.rpartition(":")
    if text.lower().endswith(".py"):
        return text, ""
    return (file, name) if file.lower().endswith(".py") else None


def load_function(file: str, name: str, likely: str) -> Callable[..., Any]:
    """By its name or, with none, the `likely` one. What the file prints goes to standard error."""
    try:
        source = Path(file).read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(
            f"It cannot be read: {getattr(error, 'strerror', None) or error}."
        ) from None
    sys.path.append(str(Path(file).resolve().parent))  # last, so that a queue.py hides nothing
    with redirect_stdout(sys.stderr):
        return function_in(names_in(source, file), name or likely, sure=bool(name))


def blamed(function: Callable[..., Any], file: str) -> Callable[..., Any]:
    """The same function, whose exceptions are errors of clew's that name the line."""

    @wraps(function)
    def guarded(*values: Any, **named: Any) -> Any:
        try:
            return function(*values, **named)
        except (Exception, SystemExit) as error:
            raise InputError(failure(error, file)) from None

    return guarded
