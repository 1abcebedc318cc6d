"""Reads a file of queries a row at a time: a Moving AI scenario, or a CSV of starts and goals."""

import io
import math
import re
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from clew.errors import ClewError, InputError
from clew.formats.place_columns import PlaceColumns
from clew.formats.places import Snaps, read_place
from clew.formats.query_header import QueryHeader, count_axes, find_header
from clew.formats.source import Map, Source
from clew.formats.text.table import SAMPLE_ROWS, Row, Table, split
from clew.spaces.grid.grid_space import GridSpace

SCENARIO = re.compile(
    r"(?i)\s*(version\s|\d+[ \t][^\n]{1,999}?([ \t]+\d+){6}[ \t]+[\d.]+\s*?(\n|$))"
)


@dataclass(frozen=True)
class QueryRow:
    """One row of a file of queries."""

    line: int
    ends: tuple[Any, Any] | ClewError  # the start and the goal, or what is wrong with the row
    published: float | None = None  # the least cost, as a scenario gives it
    rounding: float = 0  # half a unit of the last decimal that was printed

    def matches(self, cost: float | None) -> bool:
        """Whether a cost is the published one, as nearly as that was printed."""
        if cost is None or self.published is None:
            return False
        return math.isclose(cost, self.published, rel_tol=1e-5, abs_tol=self.rounding)


def read_queries(
    source: Source, space: Map, snaps: Snaps | None = None
) -> Generator[QueryRow, None, None]:
    """Every query in a file. A bad row holds its error, and does not end the reading."""
    with source.blamed():
        source.open_sheet()
    with source.blamed(), source.decoding(), source.open() as file:
        lines = io.TextIOWrapper(file, source.encoding or "utf-8-sig")
        first_lines = [line.removeprefix("\ufeff") for line in islice(lines, SAMPLE_ROWS)]
        head = "".join(first_lines)
        table = Table.of(source.decoded(head.encode(source.encoding or "utf-8"), "strict"))
        is_scenario = source.suffix in (".scen", ".3dscen") or bool(SCENARIO.match(head))
        header = None if is_scenario else find_header(table, space)
        for row in split(chain(first_lines, lines), " " if is_scenario else table.separator):
            if not row.fields or (header and row.line <= header.line):
                continue
            try:
                if not is_scenario:
                    yield QueryRow(row.line, ends_in(row, header, space, snaps))
                elif not is_scenario_heading(row):
                    yield from_scenario(row, space)
            except ClewError as error:
                yield QueryRow(row.line, error)


def read_trips(
    source: Source, space: Map, most: int | None, snaps: Snaps | None = None
) -> list[Any]:
    """The starts and goals of a file's first queries, none of which may be bad."""
    pairs = []
    with closing(read_queries(source, space, snaps)) as queries:
        for query in islice(queries, most):
            try:
                pairs.append(checked_trip(query, space))
            except ClewError as error:
                raise error.amended(f"{source.name}, line {query.line}: ") from None
    return pairs


def checked_trip(query: QueryRow, space: Map) -> tuple[Any, Any]:
    """A unit goes from one open place to one."""
    if isinstance(query.ends, ClewError):
        raise query.ends
    for role, end in zip(("start", "goal"), query.ends, strict=True):
        if type(end) is list:
            raise InputError(f"The {role} is a mark that {len(end):,} cells have. Name one cell.")
        space.state(end, role)
    return query.ends


def ends_in(
    row: Row, header: QueryHeader | None, space: Map, snaps: Snaps | None
) -> tuple[Any, Any]:
    """The start and the goal in a row of a table. With no header, each is half of the row."""
    width = len(row.fields)
    if header and max(header.start.columns + header.goal.columns) < width:
        start, goal = header.start, header.goal
    elif not header and width in (2, 2 * count_axes(space)):
        start = PlaceColumns(list(range(width // 2)))
        goal = PlaceColumns(list(range(width // 2, width)))
    else:
        raise InputError("A query is a start and a goal: two places, or two rows and columns.")

    def states_in(columns: PlaceColumns) -> Any:
        states = read_place(space, columns.text_in(row), snaps)
        return states[0] if len(states) == 1 else states

    return states_in(start), states_in(goal)


def is_scenario_heading(row: Row) -> bool:
    """Whether a row gives a scenario's version, or the name of its voxel map."""
    return row.fields[0].lower() == "version" or row.fields[-1].endswith(".3dmap")


def from_scenario(row: Row, space: Map) -> QueryRow:
    """The query in a row of a Moving AI scenario."""
    shape = space.shape if isinstance(space, GridSpace) else ()
    if len(shape) == 3:
        return from_voxel_scenario(row)
    try:
        # The map's name may hold spaces, so the fields are counted from the end.
        width, height, x, y, goal_x, goal_y = map(int, row.fields[2:][-7:-1])
        query = with_length(row, ((y, x), (goal_y, goal_x)), row.fields[-1])
    except ValueError:
        raise InputError(
            "A scenario row is bucket, map, width, height, x, y, x, y and length."
        ) from None
    if shape != (height, width):
        raise InputError(
            f"This query is for a map {width} wide and {height} high, which this is not."
        )
    return query


def from_voxel_scenario(row: Row) -> QueryRow:
    """The query in a row of a scenario for a voxel map."""
    try:
        *numbers, length, _ratio = row.fields
        x, y, z, *goal = map(int, numbers)
        return with_length(row, ((z, y, x), tuple(goal[::-1])), length)
    except ValueError:
        raise InputError("A scenario row is x, y, z, x, y, z, length and a ratio.") from None


def with_length(row: Row, ends: tuple[Any, Any], length: str) -> QueryRow:
    """A query with its published length, as printed."""
    decimals = re.fullmatch(r"\d*\.(\d+)", length)
    rounding = (0.5 + 1e-6) * 0.1 ** len(decimals[1]) if decimals else 0
    return QueryRow(row.line, ends, float(length), rounding)
