"""A 1000×1000 grid of random costs, corner to corner, with building the grid included."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path

import clew
from benchmarks.timing import Row, agree, duration, median_of

START, GOAL = (0, 0), (999, 999)


def ours(costs: Any) -> Any:
    return clew.solve(clew.Grid.from_costs(costs), START, GOAL).array


def tcod_field(costs: Any) -> Any:
    field = tcod.path.maxarray(costs.shape)
    field[START] = 0
    return tcod.path.dijkstra2d(field, costs, 1, 0, out=field)


def run() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    whole, fractional = rng.integers(1, 10, (1000, 1000)), rng.uniform(1, 9, (1000, 1000))
    for name, costs, target in (("costs 1 to 9", whole, 5), ("fractional costs", fractional, 3)):
        # The peers get their own types ready made.
        single = costs.astype(np.float32)
        small = costs.astype(np.uint8) if costs is whole else single
        through = partial(dijkstra3d.dijkstra, small, START, GOAL, connectivity=4)
        peers = {
            "pyastar2d": partial(pyastar2d.astar_path, single, START, GOAL),
            "dijkstra3d": through,
            "dijkstra3d, two-way": partial(through, bidirectional=True),
            "tcod": lambda single=single: [
                START,
                *tcod.path.AStar(single, 0).get_path(*START, *GOAL),
            ],
        }
        took, path = median_of(partial(ours, costs), 9)
        cost, times = costs[tuple(path[1:].T)].sum(), {}
        agree(np.abs(np.diff(path, axis=0)).sum(), len(path) - 1, name)
        for peer, find in peers.items():
            times[peer], theirs = median_of(find)
            theirs = costs[tuple(np.array(theirs)[1:].T)].sum()
            if peer == "pyastar2d":
                agree(cost, theirs, name, 1e-5)
            agree(cost, min(cost, theirs), name)  # no peer finds a cheaper way
        best = min(times, key=times.__getitem__)
        yield Row(f"1000×1000, {name}", best, times[best] / took, target, detail=duration(took))

    took, field = median_of(lambda: clew.distances(clew.Grid.from_costs(whole), START).array, 9)
    theirs, their_field = median_of(partial(tcod_field, whole.astype(np.int32)))
    agree(np.count_nonzero(field != their_field), 0, "distances")
    yield Row(
        "`distances` over the first of those", "tcod", theirs / took, 5, detail=duration(took)
    )
