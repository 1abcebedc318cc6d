"""What people with real roads and terrain do: build, load, cross a raster, and list detours."""

import os
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from skimage.graph import route_through_array

import clew
from benchmarks.timing import Row, agree, clocked, duration, median_of

DATA = Path(os.environ.get("CLEW_DATA", "."))
NODES, EDGES, SIDE = 250_000, 1_000_000, 1200


def building() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    (tails, heads), costs = rng.integers(NODES, size=(2, EDGES)), rng.random(EDGES)
    theirs, _ = median_of(lambda: csr_array((costs, (tails, heads)), (NODES, NODES)))
    for work, directed in (("A million edges from arrays", True), ("… each both ways", False)):
        took, _ = median_of(lambda way=directed: clew.Network.from_arrays(tails, heads, costs, way))
        yield Row(work, "SciPy's `csr_array`", took / theirs, 3, "× its time", True, duration(took))


def loading(file: Path) -> Row:
    arcs = np.loadtxt(file, usecols=(1, 2, 3))
    fresh = [clew.Network.from_arrays(*arcs.T, directed=True) for _ in range(3)]
    preparing = sorted(clocked(lambda each=each: clew.prepare(each))[0] for each in fresh)[1]
    ends = fresh[0].nodes[0], fresh[0].nodes[-1]
    with tempfile.TemporaryDirectory() as folder:
        clew.save(fresh[0], saved := Path(folder, "roads.clew"))
        took, result = median_of(lambda: clew.solve(clew.load(saved), *ends), 9)
    agree(result == clew.solve(fresh[0], *ends), True, "the loaded index")
    work = "A prepared Bremen: load, and a first query"
    return Row(work, "its `prepare`", preparing / took, 20, detail=duration(took))


def crossing() -> Row:
    costs, ends = np.random.default_rng(0).uniform(1, 9, (SIDE, SIDE)), [(0, 0), (SIDE - 1,) * 2]
    rules = {"moves": 8, "corners": "always", "charge": "mean"}
    placed = {"transform": (30, 0, 5e5, 0, -30, 4e6), "crs": "EPSG:32631"}
    took, result = median_of(
        lambda: clew.solve(clew.Grid.from_costs(costs, **placed, **rules), *ends)
    )
    theirs, (_, cost) = median_of(lambda: route_through_array(costs, *ends))
    agree(result.cost, 30 * cost, "the raster")
    return Row("A 1200×1200 cost raster", "scikit-image", theirs / took, 5, detail=duration(took))


def detours(file: Path) -> Row:
    network, graph = clew.load(file), nx.DiGraph()
    graph.add_weighted_edges_from(
        (a, b, network[a, b]) for a in network.nodes for b in network.neighbors(a)
    )
    took = theirs = 0.0
    for a, b in np.random.default_rng(0).choice(network.nodes, (8, 2)).tolist():
        ours, found = median_of(lambda a=a, b=b: [*islice(clew.alternatives(network, a, b), 20)], 3)
        peer, paths = clocked(
            lambda a=a, b=b: [*islice(nx.shortest_simple_paths(graph, a, b, "weight"), 20)]
        )
        for result, path in zip(found, paths, strict=True):
            agree(result.cost, nx.path_weight(graph, path, "weight"), (a, b))
        took, theirs = took + ours, theirs + peer
    return Row(
        "20 `alternatives` in Rome", "networkx", theirs / took, 10, detail=duration(took / 8)
    )


def run() -> Iterator[Row]:
    yield from building()
    yield from map(loading, DATA.glob("networks/bremen*.arcs"))
    yield crossing()
    yield from map(detours, DATA.glob("networks/rome99.gr"))
