"""Joins a table of ids and names, and perhaps coordinates, to a network."""

import math
import re
import unicodedata
from collections import Counter
from pathlib import Path

from clew.errors import Advice, InputError
from clew.formats.source import Source
from clew.formats.text.table import Row, Table, is_number, plain_name
from clew.spaces.network.network_space import NetworkSpace

IDS = {"id", "node", "code", "key", "number"}
NAMES = {"name", "label", "title"}
AXES = [({"x"}, {"y"}), ({"longitude", "lon", "lng", "long"}, {"latitude", "lat"})]


class NodeNames:
    """Numbers the nodes of an edge list. One name typed two ways must not become two nodes."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.nodes: list[str] = []
        self.numbers: dict[str, int] = {}
        self.lookalikes: dict[str, int] = {}

    def number(self, name: str, row: Row) -> int:
        if (number := self.numbers.get(name)) is None:
            plain = name if self.exact else " ".join(unicodedata.normalize("NFKC", name).split())
            if not self.exact and re.fullmatch(r"\d+\.0", plain):  # as pandas writes a whole number
                return self.number(plain[:-2], row)
            if plain not in self.numbers:
                self.numbers[plain] = len(self.nodes)
                self.nodes.append(
                    name if self.exact else unicodedata.normalize("NFC", " ".join(name.split()))
                )
                self.refuse_lookalike(plain.casefold().rstrip("."), row)
            number = self.numbers[name] = self.numbers[plain]
        return number

    def refuse_lookalike(self, key: str, row: Row) -> None:
        if (
            not self.exact and len(key) > 2 and not key.isdigit()
        ):  # a and A are well known to differ
            twin = self.nodes[self.lookalikes.setdefault(key, len(self.nodes) - 1)]
            if twin != self.nodes[-1]:
                raise row.error(
                    f"{self.nodes[-1]!r} may be the same node as {twin!r}. Spell them alike.",
                    Advice("To keep them apart, give {}.", exact_names=True),
                )


def with_names(network: NetworkSpace, source: Source) -> NetworkSpace:
    if (given := source.options.names) is None:
        return network
    path = Path(given)
    listing = Source(str(path), path, encoding=source.encoding)
    with listing.blamed():
        listing.open_sheet()
        names, points = read_names(listing.table)
        ids = [str(node) for node in network.nodes]
        if not names.keys() & set(ids):
            raise InputError(f"none of these ids is a node of the network, such as {ids[0]!r}.")
    # Two stops of one name must not become one node.
    uses = Counter(names.get(each, each) for each in ids)
    nodes = [
        name if uses[name := names.get(each, each)] == 1 else f"{name} ({each})" for each in ids
    ]
    named = NetworkSpace(nodes, network.edges, network.directed)
    named.positions = {
        node: points[each] for node, each in zip(nodes, ids, strict=True) if each in points
    }
    named.note, named.files = network.note, [str(path)]
    return named


def column(header: Row, words: set[str]) -> int | None:
    """The column of one of these names or, failing that, one whose name ends so."""
    names = [plain_name(field).split() for field in header.fields]
    places = [place for place, name in enumerate(names) if name and name[-1] in words]
    return min(places, key=lambda place: len(names[place]), default=None)


def read_names(table: Table) -> tuple[dict[str, str], dict[str, tuple[float, float]]]:
    for header in table.headers():
        key, name = column(header, IDS), column(header, NAMES)
        if key is not None and name is not None:
            break
    else:
        raise InputError("a table of names needs a header with the columns id and name.")
    names: dict[str, str] = {}
    points: dict[str, tuple[float, float]] = {}
    axes = [(column(header, xs), column(header, ys)) for xs, ys in AXES]
    for row in table.rows():
        if row.line <= header.line or not row.fields:
            continue
        if len(row.fields) > len(header.fields):
            raise row.error("this row has more fields than the header. Put quotes round its name.")
        fields = [unicodedata.normalize("NFC", field) for field in row.fields]
        fields += [""] * (len(header.fields) - len(fields))
        if fields[name] and names.setdefault(fields[key], fields[name]) != fields[name]:
            raise row.error(f"the id {fields[key]} already has the name {names[fields[key]]!r}.")
        for on_globe, (x, y) in enumerate(axes):
            if x is not None and y is not None and is_number(fields[x]) and is_number(fields[y]):
                east, north = (
                    float(fields[at].replace(",", ".").replace("\u2212", "-")) for at in (x, y)
                )
                if on_globe and abs(north) < 89:  # Mercator's projection keeps shapes
                    north = math.degrees(math.asinh(math.tan(math.radians(north))))
                if math.isfinite(east + north):
                    points[fields[key]] = east, north
    return names, points
