"""Which edges of a list go one way, by what the file itself says."""

import re

import numpy as np

from clew.errors import Advice, InputError
from clew.formats.text.table import Row
from clew.kernels.layout import Array

BOTH, FORWARD, BACKWARD = range(3)
YES, NO = ["true", "yes", "1", "1.0", "t", "y"], ["false", "no", "0", "0.0", "f", "n"]
NAMED = dict.fromkeys(["directed", "oneway", "forward", "forwards"], FORWARD)
NAMED |= dict.fromkeys(
    ["undirected", "twoway", "both", "bothways", "mutual", "bidirectional"], BOTH
)
NAMED |= dict.fromkeys(["backward", "backwards", "reverse"], BACKWARD)
# -1 is as OpenStreetMap has it.
ONE_WAY = NAMED | dict.fromkeys(YES, FORWARD) | dict.fromkeys([*NO, ""], BOTH) | {"-1": BACKWARD}
ONE_WAY |= {"reversible": BOTH, "alternating": BOTH, "ft": FORWARD, "tf": BACKWARD}
LETTERS = {"b": BOTH, "f": FORWARD, "t": BACKWARD}  # Geofabrik's, where F and T are no truths
TWO_WAY = NAMED | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
COLUMNS = {"bidirect|twoway|bothway|undirected": TWO_WAY, "oneway|directed": ONE_WAY}
# As SNAP, KONECT and Matrix Market say it, and people.
COMMENT = re.compile(
    r"(?im)^[ \t]*(?:[#%][^\n]{0,200}?\b(un|non-?|not (?:an? )?)?directed\b"
    r"(\W{1,4}(?:no|false|0)\b)?"
    r"|%[ \t]*(?:(sym)|asym)\b|%%MatrixMarket [^\n]{0,80}?(?:(symmetric)|general))"
)


def word_of(field: str) -> str:
    return re.sub(r"(?<=\w)[-_ ]", "", field.casefold())


def way_column(header: Row, sample: list[Row]) -> tuple[int, dict[str, int]] | None:
    """The column that gives each edge's direction, by its name or its words, and what they mean."""
    for place, name in enumerate(header.fields):
        for pattern, words in COLUMNS.items():
            if re.search(pattern, word_of(name)) and not re.search(
                "fare|price|cost|time", word_of(name)
            ):
                said = {word_of("".join(row.fields[place : place + 1])) for row in sample}
                return place, LETTERS if "b" in said else words
    for place, name in enumerate(header.fields):
        said = {
            word_of("".join(row.fields[place : place + 1]))
            for row in sample
            if row.line > header.line
        }
        if re.search("dir|type|way", name.casefold()) and {""} < said | {""} <= {"", *NAMED}:
            return place, NAMED | {"": BOTH}
    return None


def stated_in(head: str) -> bool | None:
    """Whether a comment says that the graph is directed."""
    return not any(found.groups()) if (found := COMMENT.search(head)) else None


def unknown_way(name: str, word: str) -> InputError:
    return InputError(
        f"{name} cannot be {word!r}. Write yes or no.",
        Advice("To take every row as one way, whatever that column says, give {}.", directed=True),
    )


def directed_edges(
    pairs: Array, costs: Array, ways: Array | None, stated: bool | None, header: Row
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
    # OSMnx's edges have a key beside their ends, and are listed each way that they go.
    if ways is None and {"u", "v", "key"} <= {*header.fields} and has_twin.any():
        return pairs, costs, "as OSMnx lists them"
    if ways is None:
        return (pairs, costs, "as most are listed both ways") if listed else None
    if not (listed or ways.any()):
        return None
    back = (ways == BOTH) & ~(has_twin & listed)
    return np.vstack([pairs, pairs[back, ::-1]]), np.append(costs, costs[back]), "where it says so"
