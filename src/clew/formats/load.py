"""`load`: finds a file's format, and reads it."""

import os
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError, did_you_mean
from clew.formats.builtin import board, example
from clew.formats.source import Reading, Source
from clew.spaces.grid import Grid
from clew.spaces.moves import RULES
from clew.spaces.network import Network


class Format(NamedTuple):
    module: str  # it has read(source) and, if `by_content`, fits(source)
    suffixes: str = ""
    takes: str = ""  # which fields of Reading
    by_content: bool = True


# Text of no telling suffix is read by the first of these that fits it.
FORMATS = {
    "movingai": Format("movingai", ".map"),
    "dimacs": Format("dimacs", ".gr", "directed names"),
    "raster": Format("raster", ".asc", "wall climb"),
    "ros": Format("ros", ".yaml .yml", by_content=False),
    "pacman": Format("pacman", ".lay", "legend", by_content=False),
    "npy": Format("npy", ".npy", "wall climb", by_content=False),
    "picture": Format(
        "picture", ".png .jpg .jpeg .gif .bmp .webp .pgm", "legend", by_content=False
    ),
    "svg": Format("enclosed", ".svg", by_content=False),
    "scene": Format("scene"),
    "network": Format("nodes"),
    "posts": Format("posts"),
    "list": Format("nested", ".json", "wall climb legend"),
    "edges": Format("edges", "", "directed names from_column to_column cost_column exact_names"),
    "matrix": Format("matrix", "", "wall climb"),
    "digits": Format("digits", "", "wall climb"),
    "heights": Format("heights", "", "climb"),
    "text": Format("drawn", "", "legend"),
}
READING = [field.name for field in fields(Reading)]


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    radius: float | None = None,
    **options: Any,
) -> Grid | Network:
    """Read a space from a file, "-" (standard input), "example:NAME" or "board:ROWSxCOLUMNS".

    It keeps the start and goal marks, and its `note` says how it was read. The options are a
    grid's rules, and those of the format: see docs/formats.md.

    >>> load("board:3x4", moves="knight").neighbors((0, 0))
    [(1, 2), (2, 1)]
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"load takes the path of a file, not {path!r}.")
    name = os.fspath(path)
    if "\n" in name or "\0" in name:
        raise InputError("load takes the path of a file. For a drawing, use Grid.from_text.")
    if name.startswith("example:"):
        source = example(name.removeprefix("example:"))
    else:
        source = Source("standard input") if name == "-" else Source(name, Path(name))
    return read(source, format, encoding, radius, options)


def read(
    source: Source,
    format: str | None,
    encoding: str | None,
    radius: float | None,
    options: dict[str, Any],
) -> Grid | Network:
    for name in options.keys() - {*READING, *RULES}:
        raise InputError(f"load has no option {name!r}.{did_you_mean(name, [*READING, *RULES])}")
    given = {name: value for name, value in options.items() if value is not None}
    source.encoding = encoding
    source.options = Reading(**{name: given[name] for name in READING if name in given})
    source.rules = source.rules | {name: given[name] for name in RULES if name in given}
    space: Grid | Network
    with source.blamed():
        if source.name.startswith("board:"):
            refuse_misfits(given, "", "a board")
            space = board(source)
        else:
            format = format.lower() if format else format_of(source)
            if format not in FORMATS:
                raise InputError(
                    f"there is no format {format!r}. Choose from {', '.join(FORMATS)}."
                )
            refuse_misfits(given, FORMATS[format].takes, f"the {format} format")
            space = reader(format).read(source)
        if isinstance(space, Network):
            for name in [*source.rules, *["radius"] * (radius is not None)]:
                raise InputError(f"--{name} is for grids, and this is a network.")
        elif radius is not None:
            space = space.inflated(radius)
    return space


def reader(format: str) -> Any:
    return import_module(f"clew.formats.{FORMATS[format].module}")


def format_of(source: Source) -> str:
    for name, each in FORMATS.items():
        if source.suffix in each.suffixes.split():
            own = ("scene", "network") if name == "list" else ()
            return next((each for each in own if reader(each).fits(source)), name)
    if source.options.legend is not None:
        return "list" if reader("list").fits(source) else "text"
    return next(
        name for name, each in FORMATS.items() if each.by_content and reader(name).fits(source)
    )


def refuse_misfits(given: dict[str, Any], takes: str, what: str) -> None:
    for name in given.keys() & set(READING) - set(takes.split()):
        raise InputError(
            f"--{name.replace('_', '-')} does not apply to {what}. If the file is of another "
            "format, name that with --format."
        )
