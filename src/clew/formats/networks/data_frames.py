"""A data frame of edges, by the column rules of an edge list."""

import csv
import io
import re
from types import SimpleNamespace
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.formats.networks import columns, direction
from clew.formats.text.table import SAMPLE_ROWS, Table
from clew.spaces.network.joining import read_arrays
from clew.spaces.network.network_space import NetworkSpace


def read_frame(frame: Any, directed: bool | None, *chosen: Any) -> NetworkSpace:
    """`chosen` names the columns of the two ends and of the cost. Nodes keep their types."""
    # OSMnx keeps the ends in the index.
    if (index := getattr(frame, "index", None)) is not None and index.nlevels > 1:
        frame = frame.reset_index([name for name in index.names if name and name not in frame])
    if len({*map(str, labels := [*frame.columns])}) < len(labels):
        raise InputError("Two columns of this data frame have one name. Rename one.")
    table = sample_of(frame, labels)
    names = zip(("from_column", "to_column", "cost_column"), chosen, strict=True)
    options = SimpleNamespace(
        header=True,
        directed=directed,
        **{key: None if name is None else str(name) for key, name in names},
    )
    try:
        header, *places, _ = columns.find_columns(table, options)
    except InputError as error:
        cause = re.sub(r"^line \d+: ", "In this data frame, ", error.cause)
        raise InputError(cause, *error.remedies) from None
    tails, heads, costs = (None if at is None else np.asarray(frame[labels[at]]) for at in places)
    nodes, pairs, prices = read_arrays(tails, heads, costs)
    if directed is None and len(pairs):
        ways = None
        if found := direction.way_column(header, table.sample):
            ways = ways_in(np.asarray(frame[labels[found[0]]]), found[1], header.fields[found[0]])
        if one_way := direction.directed_edges(pairs.astype(np.int64), prices, ways, None, header):
            pairs, prices, directed = *one_way[:2], True
    network = NetworkSpace.of_arrays(nodes, pairs, prices, bool(directed))
    priced = "each costing 1" if places[2] is None else f"cost = {labels[places[2]]}"
    network.note = f"a data frame of {'directed' if directed else 'two-way'} edges, {priced}"
    return network


def sample_of(frame: Any, labels: list[Any]) -> Table:
    """Its first rows, as the CSV that they would be saved as."""
    heads = [[*map(field_of, np.asarray(frame.head(SAMPLE_ROWS)[label]))] for label in labels]
    csv.writer(text := io.StringIO()).writerows([labels, *zip(*heads, strict=True)])
    return Table.of(text.getvalue(), ",")


def field_of(value: Any) -> str:
    text = " ".join(str(value)[:100].split())
    return "" if text in ("nan", "None", "<NA>") else text


def ways_in(column: Any, words: dict[str, int], name: str) -> Any:
    said, places = np.unique(column.astype(str), return_inverse=True)
    plain = [direction.word_of(field_of(each)) for each in said]
    for word in {*plain} - words.keys():
        raise direction.unknown_way(name, word).amended("In this data frame, ")
    return np.array([*map(words.get, plain)], np.uint8)[places]
