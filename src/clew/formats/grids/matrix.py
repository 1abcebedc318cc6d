"""A matrix of separated numbers, and what the numbers of any matrix mean."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.formats.source import Source
from clew.formats.text.table import Row, Table, is_number
from clew.kernels.layout import Array
from clew.spaces.grid import arrays
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell

WORDS = {"#": math.inf, "none": math.inf, "null": math.inf, "true": 1, "false": 0}
ENDS = {"S": 0, "E": 1, "G": 1}


def fits(source: Source) -> bool:
    """Whether at least half of the rows, titles aside, are mostly numbers."""
    rows = [row.fields[:100] for row in without_prose(source.table.first_rows())]
    separated = sum(len(row) > 1 and 2 * sum(map(is_value, row)) > len(row) for row in rows)
    return separated > 0 and 2 * separated >= len(rows)


def is_value(field: str) -> bool:
    return is_number(field) or (field != "#" and field.lower() in WORDS)


def read(source: Source) -> GridSpace:
    if len(source.text) > 2 * limits.CELLS:  # there may be too many, so count before reading
        widest = max(len(row.fields) for row in source.table.sample)
        limits.check_cells(source.text.count("\n") - 3, widest)  # allowing for a title
    source.table.refuse_mixed_marks()
    return read_rows(source, without_prose(source.table.rows()), source.table)


def without_prose(rows: Iterable[Row]) -> Iterable[Row]:
    """Drop blank rows, comments, and words that blank rows set off."""
    words: list[Row] = []  # held back, until it is plain whether they stand apart
    titles: list[Row] = []
    width, apart = 0, False
    for row in rows:
        if not row.fields:
            if not width:
                titles, words = titles + words, []
            apart = True
        elif re.match("#(?![A-Z])|sep=", row.fields[0]) and has_words(row):  # #N/A is no comment
            continue
        elif (apart or not width) and has_words(row):
            words.append(row)
        else:
            yield from (each for each in titles if is_mistyped(each, len(row.fields)))
            yield from words
            yield row
            titles, words, width, apart = [], [], len(row.fields), False
    yield from (each for each in words if not width or is_mistyped(each, width))


def has_words(row: Row) -> bool:
    return not all(is_value(field) or field in ("", "#", *ENDS) for field in row.fields[:100])


def is_mistyped(row: Row, width: int) -> bool:
    """Whether a row that is not all numbers is still one of the matrix's, to be reported."""
    strange = [field for field in row.fields if not is_value(field)]
    is_title = any(len(field) > 2 and field.isalpha() for field in strange) or strange == ["x"]
    return len(row.fields) == width and 2 * len(strange) < width and not is_title


def read_rows(source: Source, rows: Iterable[Row], table: Table) -> GridSpace:
    values: list[Array] = []
    ends: tuple[list[Cell], list[Cell]] = [], []
    numbered, skip = False, 0  # columns at the left that hold nothing, or pandas's row numbers
    for row in rows:
        if not values and not skip:
            skip = next(place for place, field in enumerate([*row.fields, "."]) if field)
            if skip == 1 and row.fields[1:] == list(map(str, range(len(row.fields) - 1))):
                numbered = True
                continue
        if any(row.fields[:skip]) and (not numbered or row.fields[0] != str(len(values))):
            raise row.error("this row starts further left than the first, which lacks a number.")
        fields = row.fields[skip:]
        if values and len(fields) != len(values[0]):
            raise row.error(
                f"this row has {len(fields)} numbers, and the first has {len(values[0])}."
            )
        limits.check_cells(len(values) + 1, len(fields))
        try:
            values.append(np.array(fields, np.float64))
        except ValueError:
            for column, field in enumerate(fields):
                if field in ENDS:
                    ends[ENDS[field]].append((len(values), column))
            values.append(np.array([number(table, row, field, not values) for field in fields]))
    if not values:
        raise InputError("there are no numbers here.")
    return read_array(source, np.array(values), ends)


def number(table: Table, row: Row, field: str, first_row: bool) -> float:
    if field in ENDS or field.lower() in WORDS:
        return WORDS.get(field.lower(), math.nan)
    try:
        return table.number(row, field)
    except InputError as error:
        if not (first_row and field[:1].isalpha()):
            raise
        raise InputError(
            f"{error} Set a title off with a blank line or, if this is an edge list, name its "
            "columns with --from-column and --to-column."
        ) from None


def read_array(
    source: Source, array: Array, ends: tuple[list[Cell], list[Cell]] = ([], [])
) -> GridSpace:
    """Numbers as heights, as walls and floor, or as costs. Marked cells cost 1."""
    wall, climb = arrays.wall_values(source.options.wall), source.options.climb
    arrays.read_table(array)
    marked = np.zeros(array.shape, bool)
    for cell in (*ends[0], *ends[1]):
        marked[cell] = True
    if climb is not None:
        if marked.any():
            raise InputError("S and E have no height among numbers. Use --from and --to.")
        ground = arrays.read_heights(
            np.where(arrays.marked(array, wall), np.nan, array) if wall else array, climb
        )
        return source.grid(ground, f"a {{}} matrix of heights, climbing {climb:g} at most")

    floor = (array == 0) | marked
    for values in [(1,), (-1,)] if not wall else [] if {0, math.inf} & {*wall} else [wall]:
        if (floor | arrays.marked(array, values)).all():
            ground, note = Ground(floor), f"a {{}} matrix{walls(values)}"
            break
    else:
        costs = np.where(marked, 1, array) if marked.any() else array
        ground = arrays.read_costs(costs, wall)
        note = f"a {{}} matrix of costs{walls(wall)}"
    return source.grid(replace(ground, starts=tuple(ends[0]), goals=tuple(ends[1])), note)


def walls(values: Iterable[float]) -> str:
    return "".join(f", {value:g} = wall" for value in values)
