"""Finds the columns of a table that give a place: a row and a column, or a point's x and y."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from clew.errors import InputError
from clew.formats.source import Map
from clew.formats.text.table import Row, as_coordinate, is_number, plain_name
from clew.spaces.crs import LATITUDES, LONGITUDES, axes_for
from clew.spaces.grid.grid_space import GridSpace

LEVEL, ROW, COLUMN = range(3)
AXES = {
    **dict.fromkeys(["level", "floor", "z"], LEVEL),
    **dict.fromkeys(["row", "r", "y", "northing", *LATITUDES], ROW),
    **dict.fromkeys(["col", "column", "c", "x", "easting", *LONGITUDES], COLUMN),
}
START_WORDS = {"start", "from", "source", "src", "origin", "orig", "pickup", "o", "s", "1"}
GOAL_WORDS = {"goal", "to", "target", "dst", "dest", "destination", "end", "g", "e", "t", "2"}
GOAL_WORDS |= {"dropoff", "delivery", "d"}
# The names of a column that holds a whole place.
PLACE_HEADINGS = {"state", "node", "name", "place", "path", "cell", "stop", "station"}


class PlaceColumns(NamedTuple):
    """The columns that give one place, in the order that `read_place` takes its parts."""

    columns: list[int]
    sign: str = ""  # what is typed before a point: @, or ° for a longitude and a latitude

    @classmethod
    def of_axes(cls, columns: list[int], sign: str) -> "PlaceColumns":
        """From the result of `axis_columns`. A cell is typed row first, and a point x first."""
        return cls(columns[::-1] if sign else columns, sign)

    def text_in(self, row: Row) -> str:
        """The place in a row, as it would be typed. A point's parts may have decimal commas."""
        fields = [row.field(column) for column in self.columns]
        if len(fields) == 1:
            return fields[0]
        if self.sign:
            for field in fields:
                if not is_number(field) or field[-1].isalpha():
                    raise InputError(f"{field!r} is not a number, as a point's two parts must be.")
        parts = (as_coordinate(unicodedata.normalize("NFKC", field)) for field in fields)
        return self.sign + ",".join(parts)


def axis_columns(names: Mapping[int, set[str]]) -> list[int]:
    """The first column that names each axis: the level, if any, then the row and the column.

    `names` has the words of each column's name. The list is empty without both row and column.
    """
    columns: dict[int, int] = {}
    for column, words in names.items():
        for word in words & AXES.keys():
            columns.setdefault(AXES[word], column)
    if ROW not in columns or COLUMN not in columns:
        return []
    return [columns[axis] for axis in sorted(columns)]


def coordinate_columns(space: Map, names: list[str]) -> PlaceColumns:
    """The columns that are named for an axis alone.

    A header with both rows and points, as clew writes, is read by its rows, which come first.
    """
    columns = axis_columns({column: {name} for column, name in enumerate(names)})
    _, sign = point_axes(space, [{names[column]} for column in columns])
    return PlaceColumns.of_axes(columns, sign)


def point_axes(space: Map, names: list[set[str]]) -> tuple[set[str], str]:
    """The words by which these columns give points, and the sign that is typed before one.

    On a map with no coordinates, x and y are a column and a row, and there is no sign.
    """
    coordinates = space.features.frame if isinstance(space, GridSpace) else space.geography.points
    used = {word for name in names for word in name}
    for (x_words, y_words), _ in axes_for(space.crs):
        if used.isdisjoint(x_words) or used.isdisjoint(y_words):
            continue
        if x_words is LONGITUDES:
            return {*LONGITUDES, *LATITUDES}, "°"
        if coordinates is not None:
            return {*x_words, *y_words}, "@"
    return set(), ""


def words_of(column_name: str) -> set[str]:
    """The words of a column's name. Each of startx, sx and x1 is two words."""
    name = plain_name(column_name)
    ends = "|".join({*START_WORDS, *GOAL_WORDS, "0"})
    axes = "|".join(sorted(AXES, key=len, reverse=True))
    joined = re.fullmatch(f"({ends})({axes})", name) or re.fullmatch(f"({axes})({ends})", name)
    if joined and name not in START_WORDS | GOAL_WORDS:
        return set(joined.groups())
    return set(name.split()) or {""}
