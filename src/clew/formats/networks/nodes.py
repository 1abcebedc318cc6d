"""A network as JSON with a format version, which keeps every name as it is."""

import json
import re
from typing import Any

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.formats.grids.scene import check_version, parse
from clew.formats.source import Fit, Source
from clew.spaces.network.network_space import NetworkSpace

NAME, VERSION = "clew-network", 1
DEEPEST = 32


def fit(source: Source) -> Fit:
    return Fit.given(re.match(rf'\s*{{.*"format"\s*:\s*"{NAME}"', source.head, re.S))


def read(source: Source) -> NetworkSpace:
    data = parse(source.text)
    check_version(data, NAME, VERSION)
    try:
        nodes = [name_of(each) for each in data["nodes"]]
        edges = np.array(data["edges"], np.float64).reshape(len(data["edges"]), 3)
        pairs, costs = edges[:, :2], edges[:, 2]
        points = {nodes[at]: (float(x), float(y)) for at, x, y in data.get("positions", ())}
        sound = len(set(nodes)) == len(nodes) and np.isin(pairs, np.arange(len(nodes))).all()
        sound &= ((costs >= 0) & (costs <= limits.COST)).all() and np.isfinite(
            [*points.values()]
        ).all()
    except (LookupError, TypeError, ValueError, OverflowError):
        sound = False
    if not sound:
        raise InputError("a saved network lists its nodes once, and its edges as [from, to, cost].")
    limits.check_edges(len(edges) // 2)
    # Both directions of each edge are listed, which keeps the order of every node's neighbours.
    network = NetworkSpace.of_arrays(nodes, pairs.astype(np.int64), costs, directed=True)
    if not data.get("directed"):
        if not np.array_equal(np.unique(edges, axis=0), np.unique(edges[:, [1, 0, 2]], axis=0)):
            raise InputError("this network is not directed, so each edge must be listed both ways.")
        network.directed = False
    network.positions, network.note = points, f"a saved network of {len(nodes):,} nodes"
    return network


def name_of(value: Any, depth: int = 0) -> Any:
    """A name as JSON can hold it, with tuples for lists."""
    if isinstance(value, list | tuple) and depth < DEEPEST:
        return tuple(name_of(part, depth + 1) for part in value)
    name = value.item() if isinstance(value, np.generic) else value
    if not isinstance(name, str | int | float | None):
        raise TypeError
    return name


def text_of(network: NetworkSpace) -> str:
    _, targets, costs = edges = network.edges
    try:
        data = {
            "format": NAME,
            "version": VERSION,
            "directed": bool(network.directed),
            "nodes": [*map(name_of, network.nodes)],
            "edges": [*zip(edges.sources.tolist(), targets.tolist(), costs.tolist(), strict=True)],
            "positions": [
                (network.node(node), float(x), float(y))
                for node, (x, y) in network.positions.items()
            ],
        }
        return json.dumps(data, allow_nan=False)
    except (TypeError, ValueError):
        raise InputError(
            "No file can hold this network's names. Name its nodes with text, numbers or tuples "
            "of them, and save it as .json."
        ) from None
