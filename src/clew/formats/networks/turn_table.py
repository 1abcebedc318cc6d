"""Reads a table of turns: the three nodes that each passes, and perhaps its cost."""

import math
from typing import Any

from clew.errors import InputError
from clew.formats.places import read_node
from clew.formats.source import Map, Source
from clew.formats.text.table import Row, plain_name
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.network.turn_network import TurnNetwork
from clew.spaces.network.turns import Turns, price_of, triple_of
from clew.wording import counted

COLUMNS = "from", "via", "to", "cost"


def with_turn_table(space: Map, file: Source | None, u_turn: float) -> NetworkSpace:
    if not isinstance(space, NetworkSpace):
        raise InputError(
            "--turns and --u-turn are for a network. On a grid, give --turn-cost to a search, or "
            "--turning to a fleet."
        )
    if space._turns:
        raise InputError("This network has its turns already, so leave out --turns and --u-turn.")
    turns = Turns.of(space, read_turns(space, file) if file else {}, u_turn)
    network = TurnNetwork.of(space, turns)
    network.note += f", with {counted(len(turns.costs), 'listed turn')}"
    network.files = [*space.files, *([file.name] if file else [])]
    return network


def read_turns(network: NetworkSpace, file: Source) -> dict[tuple[Any, ...], float]:
    """With no column of costs, every turn that is listed is banned."""
    with file.blamed():
        file.open_sheet()
        table = file.table
        header = next(filter(names_the_columns, table.headers()), None)
        if header is None:
            raise InputError(
                "a table of turns has the header from,via,to,cost and no other column. Leave out "
                "cost to ban them all."
            )
        names = [*map(plain_name, header.fields)]
        turns: dict[tuple[Any, ...], float] = {}
        for row in (row for row in table.rows() if row.fields and row.line > header.line):
            if [*map(bool, row.fields)] != [*map(bool, names)]:
                count = sum(map(bool, names))
                raise row.error(f"this row needs {count} fields. The cost of a ban is inf.")
            fields = dict(zip(names, row.fields, strict=True))
            cost = table.number(row, fields["cost"]) if "cost" in fields else math.inf
            try:
                turn = tuple(read_node(network, fields[name], None) for name in COLUMNS[:3])
                triple_of(network, turn)
                price = price_of(turn, cost)
            except InputError as error:
                raise row.error(error.cause) from None
            if turns.setdefault(turn, price) != price:
                raise row.error("this turn is listed above, at another cost.")
    return turns


def names_the_columns(header: Row) -> bool:
    names = sorted(filter(None, map(plain_name, header.fields)))
    return names in (sorted(COLUMNS), sorted(COLUMNS[:3]))
