"""Finds a file's format, and reads it."""

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from clew.errors import InputError, unknown
from clew.formats.builtin import board, example
from clew.formats.source import LoadOptions, Map, Reading, Source
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import RULES


class Format(NamedTuple):
    module: str  # it has read(source) and, if `by_content`, fits(source)
    suffixes: str = ""
    takes: str = ""  # which fields of Reading
    by_content: bool = True


# Text of no telling suffix is read by the first of these that fits it.
FORMATS = {
    "movingai": Format("grids.movingai", ".map"),
    "dimacs": Format("networks.dimacs", ".gr", "directed names"),
    "raster": Format("grids.raster", ".asc", "wall climb"),
    "ros": Format("pictures.ros", ".yaml .yml", by_content=False),
    "pacman": Format("grids.pacman", ".lay", "legend", by_content=False),
    "npy": Format("grids.npy", ".npy", "wall climb", by_content=False),
    "picture": Format(
        "pictures.maze", ".png .jpg .jpeg .gif .bmp .webp .pgm", "legend", by_content=False
    ),
    "svg": Format("pictures.enclosed", ".svg", by_content=False),
    "scene": Format("grids.scene"),
    "network": Format("networks.nodes"),
    "posts": Format("grids.posts"),
    "list": Format("grids.nested", ".json", "wall climb legend"),
    "edges": Format(
        "networks.edges", "", "directed names from_column to_column cost_column exact_names"
    ),
    "matrix": Format("grids.matrix", "", "wall climb"),
    "digits": Format("grids.digits", "", "wall climb"),
    "heights": Format("grids.heights", "", "climb"),
    "text": Format("grids.drawn", "", "legend"),
}
READING = Reading.__annotations__.keys()


def open_map(path: str | os.PathLike[str], options: Mapping[str, Any]) -> Map:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"load takes the path of a file, not {path!r}.")
    name = os.fspath(path)
    if "\n" in name or "\0" in name:
        raise InputError("load takes the path of a file. For a drawing, use Grid.from_text.")
    if name.startswith("example:"):
        source = example(name.removeprefix("example:"))
    else:
        source = Source("standard input") if name == "-" else Source(name, Path(name))
    return read(source, options)


def read(source: Source, options: Mapping[str, Any]) -> Map:
    for name in options.keys() - (known := LoadOptions.__annotations__.keys()):
        raise unknown("option of load", name, known)
    given = {name: value for name, value in options.items() if value is not None}
    format, source.encoding, radius = map(given.get, ("format", "encoding", "radius"))
    source.options = SimpleNamespace(**{name: given.get(name) for name in READING})
    source.rules = source.rules | {name: given[name] for name in RULES if name in given}
    space: Map
    with source.blamed():
        if source.name.startswith("board:"):
            refuse_misfits(given, "", "a board")
            space = board(source)
        else:
            format = format.lower() if format else format_of(source)
            if format not in FORMATS:
                raise unknown("format", format, FORMATS)
            refuse_misfits(given, FORMATS[format].takes, f"the {format} format")
            space = reader(format).read(source)
        if not isinstance(space, GridSpace):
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
    for name in given.keys() & READING - set(takes.split()):
        raise InputError(
            f"--{name.replace('_', '-')} does not apply to {what}. If the file is of another "
            "format, name that with --format."
        )
