"""Reads a path as people write one down, or as clew does."""

import ast
import json
import math
import re
from contextlib import suppress
from typing import Any

from clew.errors import InputError
from clew.formats.places import read_place
from clew.formats.queries import axis_columns
from clew.formats.source import Map, Source
from clew.formats.text.table import Row, is_number, plain_name, split
from clew.spaces.grid.grid_space import GridSpace
from clew.wording import tidy

ARROW = r"\s*(?:→|-+>|=>)\s*"
CELL = r"[(\[]\s*-?\d+(?:\s*,\s*-?\d+){1,2}\s*[)\]]|\b[A-Za-z]{1,3}\d+\b"
COMMENT = r"#(?![A-Z/\d]+[!?]$|N/A$)"
ESTIMATES = {"estimate", "heuristic", "h"}
HEADINGS = {"state", "node", "name", "place", "path", "cell", "stop", "station"}


def read_path(source: Source, space: Map) -> list[Any]:
    """Its states are not checked, since to find the bad ones is the point."""
    with source.blamed():
        source.open_sheet()
        given = literal(source.text.strip())
        if isinstance(listed := given.get("path") if type(given) is dict else given, list):
            return [as_state(space, each) for each in listed]
        rows = rows_in(source)
        lines = source.text.split("\n")
        if isinstance(space, GridSpace):
            return cells_of(rows, lines, space)
        if rows and rows[0].fields == ["state", "x", "y"]:  # as clew writes it
            return [as_state(space, row.fields[0]) for row in rows[1:]]
        names = [name for row in rows for name in names_of(row, lines[row.line - 1], space)]
        headed = names and names[0].lower() in HEADINGS and names[0] not in space.by_text
        return [as_state(space, name) for name in names[bool(headed) :]]


def rows_in(source: Source) -> list[Row]:
    """Without the comments, of which a spreadsheet's #N/A is not one."""
    return [
        row for row in source.table.rows() if row.fields and not re.match(COMMENT, row.fields[0])
    ]


def literal(text: str) -> Any:
    """A list or a dict in JSON or Python, or else None."""
    for parse in (json.loads, ast.literal_eval) if text[0] in "[{" else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(text)
    return None


def as_state(space: Map, given: Any) -> Any:
    if isinstance(space, GridSpace) and not isinstance(given, str):
        return given
    text = str(tuple(given) if isinstance(given, list) else given)
    # A spreadsheet is given a name like a formula with a quote before it.
    names = read_place(space, re.sub(r"^'(?=[-=+@])", "", text))
    if len(names) > 1:
        raise InputError(f"{len(names)} cells are marked {text!r}. Give one as ROW,COL.")
    return names[0]


def names_of(row: Row, line: str, space: Any) -> list[str]:
    line = line.strip()
    if line in space.by_text:
        return [line]
    if re.search(ARROW, line):
        return [name for name in re.split(ARROW, line) if name]
    for separator in "\t;, ":
        fields = [*filter(None, next(split([line], separator)).fields)]
        if all(field in space.by_text for field in fields) or separator in line.strip('"'):
            return fields if separator != " " or fields[0] in space.by_text else [line]
    return row.fields


def cells_of(rows: list[Row], lines: list[str], space: GridSpace) -> list[Any]:
    names, cells = [plain_name(field) for field in rows[0].fields] if rows else [], []
    columns, sign = axis_columns(space, names)
    for row in rows[bool(columns or (len(names) == 1 and names[0] in HEADINGS)) :]:
        line = re.sub(r"(?<=[\w)])\.\s*$", "", lines[row.line - 1].replace('"', ""))
        numbers = re.split(r"[\s,;|]+", line.strip(" \t,;|"))
        if columns and len(row.fields) > max(columns):
            parts = [row.fields[at] for at in columns]
            texts = [sign + ",".join(parts) if sign else cell_text(parts)]
        elif len(numbers) == len(space.shape) and all(map(is_number, numbers)):
            texts = [cell_text(numbers)]
        else:
            texts = re.findall(rf"{CELL}|-?\d+(?:,-?\d+)+|[^\s,;|>→=\[\]-]+", line)
        try:
            cells += [as_state(space, text) for text in texts]
        except InputError as error:
            raise error.amended(f"line {row.line}: ") from None
    return cells


def cell_text(parts: list[str]) -> str:
    """NumPy and pandas write 3 as 3.0."""
    with suppress(ValueError):
        return ",".join(str(tidy(float(part))) for part in parts)
    return ",".join(parts)


def read_estimates(source: Source, space: Map) -> dict[Any, float]:
    """A heuristic's table: a dict or, on each line, a place and last its estimate."""
    estimates: dict[Any, float] = {}
    with source.blamed():
        source.open_sheet()
        if type(given := literal(source.text.strip())) is dict:
            return {space.place(as_state(space, at), space.noun): given[at] for at in given}
        table = source.table
        rows = rows_in(source)
        header = next(table.headers(), Row(0, []))
        names = [*map(plain_name, header.fields)]
        swapped, joint = names[:2] == ["x", "y"], "," if isinstance(space, GridSpace) else " "
        column = next((at for at, name in enumerate(names) if name in ESTIMATES), None)
        naming = [at for at, name in enumerate(names) if name in HEADINGS][:1]
        naming = naming or [at for at, name in enumerate(names) if name and at != column] or [0]
        for row in (row for row in rows if row.line > header.line):
            *place, number = fields = row.fields
            if column is not None and len(fields) == len(names):
                place, number = [fields[at] for at in naming], fields[column]
            try:
                named = as_state(space, joint.join(place[:: -1 if swapped else 1]).rstrip(":="))
                state = space.place(named, space.noun)
            except InputError as error:
                raise error.amended(f"line {row.line}: ") from None
            if math.isnan(estimate := table.number(row, number)):
                raise row.error(f"{number!r} is no estimate.")
            if estimates.setdefault(state, estimate) != estimate:
                raise row.error(f"{state!r} has another estimate above.")
    return estimates
