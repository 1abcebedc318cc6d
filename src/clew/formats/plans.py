"""Reads a crowd's plan: JSON with a path for each unit, or a table of units, ticks and places."""

import re
from typing import Any

from clew.errors import InputError
from clew.formats.paths import HEADINGS, as_state, cell_text, literal, rows_in
from clew.formats.queries import axis_columns
from clew.formats.source import Map, Source
from clew.formats.text.table import Row, plain_name
from clew.spaces.grid.grid_space import GridSpace

UNITS = "unit", "agent", "robot", "vehicle", "agv"
TICKS = "tick", "timestep", "time", "step", "t", "frame"


def holds_plan(source: Source) -> bool:
    with source.blamed():
        source.open_sheet()
        return paths_in(source) is not None or header_of(source) is not None


def paths_in(source: Source) -> dict[Any, Any] | None:
    given = literal(source.text.strip())
    if type(given) is not dict or "path" in given:
        return None
    paths = given.get("paths", given)
    paths = dict(enumerate(paths)) if type(paths) is list else paths
    if not (type(paths) is dict and all(type(path) is list for path in paths.values())):
        raise InputError("a plan's paths has a list of places for each unit.")
    return paths


def header_of(source: Source) -> tuple[Row, int, int | None] | None:
    """With the columns of the unit and of the tick. An id is a unit's only beside a tick."""
    for row in source.table.sample[:3]:
        names = [
            re.sub(r"^(\w+) (id|no|number)$", r"\1", plain_name(field)) for field in row.fields
        ]
        tick = next((names.index(name) for name in TICKS if name in names), None)
        for name in (*UNITS, *["id"] * (tick is not None)):
            if name in names and len(names) > 1:
                return row, names.index(name), tick
    return None


def read_plan(source: Source, space: Map) -> dict[Any, list[Any]]:
    """Each unit's path, by its name. Rows with ticks may come in any order."""
    with source.blamed():
        if (found := header_of(source)) is None:
            paths = paths_in(source) or {}
            return {unit: [as_state(space, each) for each in paths[unit]] for unit in paths}
        header, unit_at, tick_at = found
        columns, sign = place_columns(header, space)
        units: dict[Any, dict[int, Any]] = {}
        for row in (row for row in rows_in(source) if row.line > header.line):
            fields = row.fields + [""] * len(header.fields)
            unit, *place = (fields[at] for at in (unit_at, *columns))
            ticks = units.setdefault(
                int(unit) if re.fullmatch("0|[1-9][0-9]{0,8}", unit) else unit, {}
            )
            tick = str(len(ticks)) if tick_at is None else cell_text([fields[tick_at]])
            if not (unit and all(place) and re.fullmatch(r"[0-9]{1,9}", tick)):
                raise row.error(
                    "a row has a unit, a tick that is a whole number from 0, and a place."
                )
            try:
                state = as_state(space, sign + (cell_text(place) if len(place) > 1 else place[0]))
            except InputError as error:
                raise error.amended(f"line {row.line}: ") from None
            if ticks.setdefault(int(tick), state) != state:
                raise row.error(f"unit {unit} has another place at tick {tick} above.")
        for unit, ticks in units.items():
            for missing in sorted({*range(len(ticks))} - ticks.keys())[:1]:
                raise InputError(f"unit {unit} has no place at tick {missing}.")
    in_order = sorted(units, key=lambda unit: (1, 0) if isinstance(unit, str) else (0, unit))
    return {unit: [units[unit][at] for at in range(len(units[unit]))] for unit in in_order}


def place_columns(header: Row, space: Map) -> tuple[list[int], str]:
    """In the order that a place is typed, and the sign that then comes before it."""
    names = [*map(plain_name, header.fields)]
    columns, sign = axis_columns(space, names)
    named = [at for at, name in enumerate(names) if name in HEADINGS | {"position", "location"}]
    if columns and (isinstance(space, GridSpace) or not named):
        return columns, sign
    if not named:
        raise header.error("head a plan's places row and column, x and y, or state.")
    return named[:1], ""
