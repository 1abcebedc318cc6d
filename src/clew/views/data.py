"""Writes things for other programs to read: text, CSV and JSON."""

import csv
import io
import json
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from numbers import Integral
from typing import IO, Any

import numpy as np

from clew.errors import ClewError, InputError
from clew.formats import nodes, scene
from clew.formats.load import read
from clew.formats.source import Source, check_size
from clew.solver.best_paths import BestPaths
from clew.solver.compare import COLUMNS, Comparison
from clew.solver.distances import Distances
from clew.solver.result import Result, tidy
from clew.solver.trace import Trace
from clew.spaces.grid import Grid
from clew.spaces.network import Network
from clew.views.escape import inert
from clew.views.report import Look, describe


def as_json(value: Any) -> str:
    """States that JSON has no form for are written as their text."""
    most_digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a count of best paths may have more
    try:
        return json.dumps(
            value, default=lambda each: each.item() if hasattr(each, "dtype") else str(each)
        )
    finally:
        sys.set_int_max_str_digits(most_digits)


def fields_of(thing: Result | BestPaths | Trace | Comparison | Distances) -> dict[str, Any]:
    if isinstance(thing, Result):
        return thing.as_dict()
    if isinstance(thing, BestPaths):
        return thing.result.as_dict() | {
            "best_paths": thing.count,
            "best_states": len(thing.states),
        }
    if isinstance(thing, Trace):
        events = [event._asdict() | {"cost": tidy(event.cost)} for event in thing.events]
        return thing.result.as_dict() | {"visited": thing.visited, "events": events}
    if isinstance(thing, Comparison):
        return {"results": thing.rows, "verdict": thing.verdict}
    costs: Any = list(rows_of(thing))
    return {
        "complete": thing.complete,
        "distances": costs if thing.array is not None else costs[1:],
    }


def rows_of(thing: Any) -> Iterator[Iterable[Any]]:
    if isinstance(thing, Grid):
        costs = thing.costs
        plain = np.isin(costs, (1, math.inf)).all()  # a matrix of ones would be read as walls
        ends = dict.fromkeys(thing.starts, "S") | dict.fromkeys(thing.goals, "E")
        for at, row in enumerate((costs > 1) * 1 if plain else costs):
            yield [ends.get((at, column)) or tidy(cost) for column, cost in enumerate(row.tolist())]
    elif isinstance(thing, Network):
        whole = all(isinstance(node, Integral) for node in thing.nodes)
        stated = "true" if thing.directed else "false", *["int"] * whole
        yield "from", "to", "cost", "oneway", *["node_type"] * whole
        for node in thing.nodes:
            # A closed loop keeps a node that has no edge out.
            for to, cost in list(thing.steps(node)) or [(node, math.inf)]:
                if thing.directed or thing.node(node) <= thing.node(to):
                    yield node, to, tidy(cost), *stated
    elif isinstance(thing, Distances):
        if thing.array is not None:
            for row in thing.array:
                yield [None if cost == math.inf else tidy(cost) for cost in row.tolist()]
        else:
            yield "state", "cost"
            yield from sorted(((s, tidy(c)) for s, c in thing.items()), key=lambda row: row[1] or 0)
    elif isinstance(thing, Comparison):
        yield COLUMNS
        yield from ([row[column] for column in ("name", *COLUMNS[1:])] for row in thing.rows)
    elif isinstance(thing, Trace):
        yield "event", "state", "parent", "cost", "estimate", "heading"
        yield from (
            (*event[:3], tidy(event.cost), tidy(event.estimate), event.heading)
            for event in thing.events
        )
    elif thing.array is None:
        yield ("state",)
        yield from zip(thing.path)
    elif (points := thing.points) is None:
        yield "row", "column"
        yield from thing.path
    else:
        yield "row", "column", "x", "y"
        yield from ((*cell, *point) for cell, point in zip(thing.path, points, strict=True))


def write_csv(thing: Any, file: IO[str], suffix: str = ".csv") -> None:
    with faithful(thing, file, suffix) as out:
        writer = csv.writer(out, delimiter="," if suffix == ".csv" else "\t", lineterminator="\n")
        writer.writerows(map(inert, row) for row in rows_of(thing))


def write_json(thing: Any, file: IO[str]) -> None:
    if isinstance(thing, Network):
        text = nodes.text_of(thing)
    else:
        text = as_json(scene.scene_of(thing) if isinstance(thing, Grid) else fields_of(thing))
    if isinstance(thing, Grid | Network):
        check_size(len(text))
    print(text, file=file)


def write_text(thing: Any, file: IO[str]) -> None:
    if isinstance(thing, Network):
        return write_csv(thing, file, ".txt")
    with faithful(thing, file, ".txt") as out:
        return out.writelines(f"{line}\n" for line in describe(thing, Look()))


@contextmanager
def faithful(thing: Any, file: IO[str], suffix: str) -> Iterator[IO[str]]:
    """Reads a space back before it is saved, and refuses it unless it is the same."""
    if not isinstance(thing, Grid | Network):
        yield file
        return
    yield (draft := io.StringIO())
    with suppress(ClewError, UnicodeError):
        loaded = read(
            Source(f"draft{suffix}", given=draft.getvalue().encode()), None, None, None, {}
        )
        if is_same(thing, loaded):
            file.write(draft.getvalue())
            return
    if isinstance(thing, Network):
        nodes.text_of(thing)  # which says so if .json would fail too
    raise InputError(f"A {suffix} file cannot hold this map whole. Save it as .json.")


def is_same(one: Grid | Network, other: Grid | Network) -> bool:
    if isinstance(one, Grid) and isinstance(other, Grid):
        ours, theirs = scene.fields_of(one), scene.fields_of(other)
        return ours.keys() == theirs.keys() and all(
            np.array_equal(value, theirs[name])
            if isinstance(value, np.ndarray)
            else value == theirs[name]
            for name, value in ours.items()
        )
    if isinstance(one, Network) and isinstance(other, Network) and {*one.nodes} == {*other.nodes}:
        return all(dict(one.steps(node)) == dict(other.steps(node)) for node in one.nodes)
    return False
