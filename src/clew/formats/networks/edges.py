"""An edge list: a row for each edge, under a header that names the columns."""

import math
import re
from array import array
from collections.abc import Collection
from itertools import dropwhile
from typing import Any

import numpy as np

from clew import limits
from clew.formats.networks.names import NodeNames, with_names
from clew.formats.source import Source
from clew.formats.text.table import Row, Table, is_number, plain_name
from clew.spaces.network.network_space import NetworkSpace

ENDS = [
    ("from", "to"),
    ("source", "target"),
    ("source", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("origin", "destination"),
    ("start", "end"),
    ("tail", "head"),
    ("u", "v"),
    ("1", "2"),
    ("a", "b"),
]
COSTS = {"cost", "weight", "time", "distance", "length", "dist", "duration", "price", "fare"}
UNITS = {"seconds", "minutes", "min", "mins", "hours", "km", "miles", "metres", "meters"}
FILLERS = {"travel", "edge", "link", "total", "journey", "in", "s", "m", "h", "sec", "mi", "ft"}
ONE_WAY = dict.fromkeys(["true", "yes", "1", "t", "y"], True)
ONE_WAY |= dict.fromkeys(["false", "no", "0", "f", "n", ""], False)


def fits(source: Source) -> bool:
    options = source.options
    named = options.from_column or options.to_column or options.cost_column
    return bool(named or find_header(source.table, options) or is_bare(source.table))


def is_bare(table: Table) -> bool:
    """Whether the rows are two names and a number, with no header."""
    return bool(table.sample) and all(
        len(fields) == 3
        and is_number(fields[2])
        and not is_number(fields[0])
        and not is_number(fields[1])
        and fields[0][:1].isalpha()
        for _, fields in untitled(table)
    )


def untitled(table: Table) -> list[Row]:
    """The sample of rows, without a first one that stands apart and is of another shape."""
    rows = table.sample
    apart = len(rows) > 1 and rows[1].line > rows[0].line + 1
    if apart and [*map(is_number, rows[0].fields)] != [*map(is_number, rows[1].fields)]:
        return rows[1:]
    return rows


def find_header(table: Table, options: Any) -> tuple[Row, int, int] | None:
    """The header, and the places of the two ends in it."""
    for row in table.headers():
        if not 2 <= len(row.fields) <= 1000:
            continue
        names = [
            re.sub(r"(?<=\D)(?=[12]$)", " ", plain_name(field)).split() for field in row.fields
        ]
        tail, head = (place_of(row, name) for name in (options.from_column, options.to_column))
        if (options.from_column and tail is None) or (options.to_column and head is None):
            continue
        if tail is not None and head is not None:
            return row, tail, head
        for one, other in ENDS:
            # The two names differ in one word alone, as in station1 and station2.
            pairs = [
                (place, names.index(twin))
                for place, words in enumerate(names)
                if one in words and (len(words) > 1 or one not in "1a") and not {*words} & COSTS
                if (twin := [other if word == one else word for word in words]) in names
            ]
            if pairs:
                first, second = min(pairs, key=lambda pair: len(names[pair[0]]))
                return row, first if tail is None else tail, second if head is None else head
    return None


def place_of(header: Row, name: str | None) -> int | None:
    names = [field.casefold() for field in header.fields]
    return (
        names.index(name.strip().casefold()) if name and name.strip().casefold() in names else None
    )


def is_figure(row: Row, place: int) -> bool:
    return bool(re.match(r"\W{0,2}\d", "".join(row.fields[place : place + 1])))


def cost_place(
    table: Table, header: Row, ends: Collection[int | None], chosen: str | None
) -> int | None:
    others = {place: name for place, name in enumerate(header.fields) if place not in ends}
    if chosen is not None:
        if (place := place_of(header, chosen)) is None and chosen.lower() != "none":
            raise header.error(f"there is no column {chosen!r}, only {', '.join(header.fields)}.")
        return place
    words = {place: {*plain_name(name).split()} for place, name in others.items()}
    likely = [place for place in others if words[place] & (COSTS | UNITS)]
    # A departure time or a weight limit is no cost.
    if len(likely) == 1 and words[likely[0]] <= COSTS | UNITS | FILLERS:
        return likely[0]
    body = [row for row in table.sample if row.line > header.line]
    if len(likely) < 2:
        likely = [
            place
            for place in others
            if place in likely or any(is_figure(row, place) for row in body)
        ]
    if likely:
        raise header.error(
            f"the cost could be {' or '.join(repr(others[place]) for place in likely)}. Name it "
            "with --cost-column, or count stops with --cost-column none."
        )
    return None


def read(source: Source) -> NetworkSpace:
    table, options = source.table, source.options
    if found := find_header(table, options):
        header, tail, head = found
        taken = tail, head, place_of(header, "oneway")
        price = cost_place(table, header, taken, options.cost_column)
    else:
        header, tail, head, price = bare_columns(table, options)
    limits.check_edges(source.text.count("\n") - header.line - 1)
    if price is not None:
        table.refuse_mixed_marks()

    names = NodeNames(exact=bool(options.exact_names))
    ends, costs = array("q"), array("d")
    unsure = price is None and options.cost_column is None
    way, kind = place_of(header, "oneway"), place_of(header, "node_type")
    unpriced = [at for at in range(len(header.fields)) if unsure and at not in (tail, head, way)]
    way = way if options.directed is None else None
    one_way, whole = bytearray(), kind is not None
    needed = max(tail, head, price or 0, way or 0, kind or 0) + 1
    for row in dropwhile(lambda row: row.line <= header.line, table.rows()):
        fields = row.fields
        if not fields or fields == header.fields or fields[0].startswith("# "):
            continue
        if fields[0] == "#" and (table.separator == " " or len(fields) == 1):  # else it is a name
            continue
        if len(fields) > len(header.fields):
            raise row.error(
                f"this row has {len(fields)} fields, and there are {len(header.fields)} columns. "
                "Put quotes round a field that holds the separator."
            )
        if unpriced and len(fields) > 2 and any(is_figure(row, place) for place in unpriced):
            raise row.error(
                "this row has what may be a cost. Name its column with --cost-column, or give none."
            )
        fields += [""] * (needed - len(fields))
        for place in (tail, head):
            if not fields[place] or "\n" in fields[place]:
                problem = (
                    "holds a line break. Is a quote left open?" if fields[place] else "is empty."
                )
                raise row.error(f"the column {header.fields[place]!r} {problem}")
            ends.append(names.number(fields[place], row))
        costs.append(1 if price is None else edge_cost(table, row, fields[price]))
        limits.check_edges(len(costs))
        if way is not None:
            if (word := fields[way].casefold()) not in ONE_WAY:
                raise row.error(f"oneway is true or false, not {fields[way]!r}.")
            one_way.append(ONE_WAY[word])
        whole = whole and fields[kind or 0] == "int"
    if not costs:
        raise header.error("no edges follow this header.")

    pairs = np.frombuffer(ends, np.int64).reshape(-1, 2)
    prices, directed = np.frombuffer(costs), bool(options.directed) or any(one_way)
    if directed and one_way:
        back = ~np.frombuffer(one_way, bool)
        pairs, prices = np.vstack([pairs, pairs[back, ::-1]]), np.append(prices, prices[back])
    whole = whole and all(re.fullmatch("0|-?[1-9][0-9]{0,99}", name) for name in names.nodes)
    nodes = [*map(int, names.nodes)] if whole else names.nodes
    network = NetworkSpace.of_arrays(nodes, pairs, prices, directed)
    priced = "each costing 1" if price is None else f"cost = {header.fields[price]}"
    ways = "directed" if directed else "two-way"
    network.note = (
        f"a network of {len(names.nodes):,} nodes and {len(costs):,} {ways} edges, {priced}"
    )
    return with_names(network, source)


def bare_columns(table: Table, options: Any) -> tuple[Row, int, int, int | None]:
    """With no header, the columns are the two ends and, if there is a third, the cost."""
    first = untitled(table)[0] if table.sample else Row(1, [])
    named = options.from_column or options.to_column or options.cost_column not in (None, "none")
    if named or len(first.fields) not in (2, 3):
        raise first.error(
            f"no header here names the two ends; this row is {', '.join(first.fields[:12])}. Use "
            "--from-column and --to-column."
        )
    priced = len(first.fields) == 3 and options.cost_column is None
    names = ["column 1", "column 2", "column 3"][: len(first.fields)]
    return Row(first.line - 1, names), 0, 1, 2 if priced else None


def edge_cost(table: Table, row: Row, field: str) -> float:
    cost = table.number(row, field)
    if not (0 <= cost <= limits.COST or cost == math.inf):
        raise row.error(f"the cost {field} is {'negative' if cost < 0 else 'out of range'}.")
    return cost
