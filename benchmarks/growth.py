"""How the time of `prepare` grows with the size of the map."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.spatial import Delaunay

import clew
from benchmarks.timing import Row, clocked, duration


def scattered(share: float, size: int) -> clew.Grid:
    walls = np.random.default_rng(0).random((round((20 * size) ** 0.5),) * 2) < share
    return clew.Grid.from_walls(walls, moves=8)


def tangled(size: int) -> clew.Network:
    rng = np.random.default_rng(0)
    ends = np.repeat(np.arange(size), 5), rng.integers(size, size=5 * size)
    return clew.Network.from_edges(np.column_stack([*ends, rng.integers(1, 99, 5 * size)]).tolist())


def planar(size: int) -> clew.Network:
    points = np.random.default_rng(0).random((size, 2))
    corners = Delaunay(points).simplices
    tails, heads = corners.ravel(), np.roll(corners, 1, axis=1).ravel()
    lengths = np.hypot(*(points[tails] - points[heads]).T)
    return clew.Network.from_edges(zip(tails.tolist(), heads.tolist(), lengths, strict=True))


def preparing(build: Callable[[int], object], size: int) -> float:
    return statistics.median(clocked(partial(clew.prepare, build(size)))[0] for _ in range(3))


def run() -> Iterator[Row]:
    for name, build in {
        "1000×1000 with 0.2% walls": partial(scattered, 0.002),
        "1000×1000 with 5% walls": partial(scattered, 0.05),
        "a planar network of 50,000 nodes": planar,
        "a random network of 50,000 nodes": tangled,
    }.items():
        small, large = preparing(build, 5_000), preparing(build, 50_000)
        work, against = f"`prepare` on {name}", "a tenth of the size"
        yield Row(work, against, large / small, 15, "× its time", True, duration(large))
