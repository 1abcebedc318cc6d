"""Which edges of a list go one way, by what the file itself says."""

import re

import numpy as np

from clew.formats.text.table import Row, plain_name
from clew.kernels.layout import Array

BOTH, FORWARD, BACKWARD = range(3)
YES, NO = ["true", "yes", "1", "1.0", "t", "y"], ["false", "no", "0", "0.0", "f", "n"]
ONE_WAY = dict.fromkeys(YES, FORWARD) | dict.fromkeys([*NO, ""], BOTH)
ONE_WAY |= {"-1": BACKWARD, "reverse": BACKWARD}  # as OpenStreetMap has it
TWO_WAY = dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
COLUMNS = dict.fromkeys(["oneway", "directed"], ONE_WAY)
COLUMNS |= dict.fromkeys(["bidirectional", "twoway", "undirected"], TWO_WAY)
GEPHI = {"directed": FORWARD, "undirected": BOTH, "mutual": BOTH}  # in a column called Type
# SNAP's comment, and KONECT's.
COMMENT = re.compile(r"(?im)^[ \t]*(?:#[ \t]*(un)?directed\b|%[ \t]*(?:(sym)|asym)\b)")


def words_for(name: str) -> dict[str, int] | None:
    return COLUMNS.get(plain_name(name).removeprefix("is ").replace(" ", ""))


def way_place(header: Row) -> int | None:
    return next((at for at, name in enumerate(header.fields) if words_for(name)), None)


def way_column(header: Row, sample: list[Row]) -> tuple[int, dict[str, int]] | None:
    """The column that gives each edge's direction, and what its words mean."""
    if (place := way_place(header)) is not None:
        return place, words_for(header.fields[place]) or {}
    for place, name in enumerate(header.fields):
        below = [row.fields[place : place + 1] for row in sample if row.line > header.line]
        if name.casefold() == "type" and all("".join(each).casefold() in GEPHI for each in below):
            return place, GEPHI
    return None


def stated_in(head: str) -> bool | None:
    """Whether a comment says that the graph is directed."""
    return not any(found.groups()) if (found := COMMENT.search(head)) else None


def directed_edges(
    pairs: Array, costs: Array, ways: Array | None, stated: bool | None
) -> tuple[Array, Array, str] | None:
    """Every one-way edge, and the reason to read it so. None where all go both ways."""
    if ways is None and stated is not None:
        return (pairs, costs, "as its comment says") if stated else None
    if ways is not None:
        pairs = np.where((ways == BACKWARD)[:, None], pairs[:, ::-1], pairs)
    # A file that lists most edges both ways has said all that there is to say of each way back.
    count, loops = pairs.max() + 1, pairs[:, 0] == pairs[:, 1]
    has_twin = np.isin(pairs @ (1, count), pairs @ (count, 1)) & ~loops
    listed = 2 * np.count_nonzero(has_twin) > np.count_nonzero(~loops)
    if ways is None:
        return (pairs, costs, "as most are listed both ways") if listed else None
    if not (listed or ways.any()):
        return None
    back = (ways == BOTH) & ~(has_twin & listed)
    return np.vstack([pairs, pairs[back, ::-1]]), np.append(costs, costs[back]), "where it says so"
