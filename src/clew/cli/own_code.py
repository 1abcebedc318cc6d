"""Reads the flags that may name a file: an algorithm's code, or a heuristic's code or table."""

from pathlib import Path
from typing import Any

from clew.algorithms.own import algorithm_of
from clew.classroom.pupils_files import blamed, load_function, split_name
from clew.errors import InputError
from clew.formats.paths import read_estimates
from clew.formats.source import Map, Source


def function_at(file: str, name: str, likely: str) -> Any:
    try:
        return load_function(file, name, likely)
    except InputError as error:
        raise error.amended(f"{file}: ") from None


def read_algorithm(text: str) -> Any:
    if not (named := split_name(text)):
        return text
    return algorithm_of(function_at(*named, "search"), catching=True)


def read_estimate(text: str, space: Map) -> Any:
    if named := split_name(text):
        return blamed(function_at(named[0], named[1] or "estimate", ""), named[0])
    space.files = [*space.files, text]
    return read_estimates(Source(text, Path(text)), space)
