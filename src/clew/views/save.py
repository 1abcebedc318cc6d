"""`save`: writes a space, a result, a trace, a comparison or distances, by suffix."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.solver.best_paths import BestPaths
from clew.solver.compare import Comparison
from clew.solver.distances import Distances
from clew.solver.result import Result
from clew.solver.trace import Trace
from clew.spaces.grid import Grid
from clew.spaces.network import Network
from clew.views.files import replacing

SPACES = Grid, Network
ANSWERS = Result, Trace, Comparison, Distances


class Writer(NamedTuple):
    module: str
    function: str
    takes: tuple[type, ...]
    binary: bool = False


WRITERS = {
    ".png": Writer("pictures", "write_png", (*SPACES, *ANSWERS, BestPaths), binary=True),
    ".svg": Writer("pictures", "write_svg", (*SPACES, *ANSWERS, BestPaths)),
    ".gif": Writer("pictures", "write_gif", (Trace, Comparison), binary=True),
    ".html": Writer("page", "write_page", (Trace, Comparison)),
    ".txt": Writer("data", "write_text", (*SPACES, *ANSWERS, BestPaths)),
    ".csv": Writer("data", "write_csv", SPACES + ANSWERS),
    ".json": Writer("data", "write_json", (*SPACES, *ANSWERS, BestPaths)),
}


def needs_trace(path: Path) -> bool:
    """Whether a file of this suffix replays a search."""
    writer = WRITERS.get(path.suffix.lower())
    return writer is not None and Result not in writer.takes


def writer_for(kind: type, path: Path) -> Writer:
    suffixes = [suffix for suffix, writer in WRITERS.items() if issubclass(kind, writer.takes)]
    if not suffixes:
        raise InputError(f"A {kind.__name__} cannot be saved. save takes the thing, then the path.")
    if path.suffix.lower() not in suffixes:
        raise InputError(
            f"{path}: clew cannot write {path.suffix or 'a file with no suffix'} for "
            f"this {kind.__name__.lower()}. Use {', '.join(suffixes)}."
            + " To replay a search, save its trace."
            * needs_trace(path)
        )
    return WRITERS[path.suffix.lower()]


def save(thing: Any, path: str | os.PathLike[str]) -> None:
    """Write a file in the format of its suffix. An old file stays until the new one is whole."""
    if not isinstance(path, str | os.PathLike):
        raise InputError("save takes the thing, then the path of a file.")
    writer = writer_for(type(thing), Path(path))
    write = getattr(import_module(f"clew.views.{writer.module}"), writer.function)
    with replacing(Path(path), writer.binary) as file:
        write(thing, file)
