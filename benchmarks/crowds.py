"""Crowds on the Moving AI benchmarks (Stern and others, 2019), with a referee of their own."""

import os
import statistics
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from w9_pathfinding import envs, mapf

import clew
from benchmarks.overheads import peak_bytes
from benchmarks.timing import Row, agree, clocked, duration, median_of

DATA = Path(os.environ.get("CLEW_DATA", ".")) / "crowds"
SECONDS = 10
# The units, the lower bound, and the cost that LaCAM3 reached in 10 s with its defaults.
CASES = {
    "random-32-32-10": (400, 8_500, 13_419),
    "maze-32-32-2": (100, 5_889, 8_183),
    "room-64-64-8": (500, 29_771, 62_337),
    "warehouse-10-20-10-2-1": (500, 40_358, 46_648),
    "den520d": (1000, 167_907, 175_937),
    "warehouse-20-40-10-2-2": (1000, 177_578, 177_975),
}


def case(name: str, units: int) -> tuple[Any, Any]:
    """The walls, and for each unit the row and column of its start and of its goal."""
    rows = (DATA / f"{name}.map").read_text().splitlines()[4:]
    ends = np.loadtxt(DATA / f"{name}-random-1.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    return np.array([[*row] for row in rows]) != ".", ends[:units].reshape(-1, 2, 2)


def refereed(paths: Any, walls: Any, trips: Any) -> int:
    """The cost of a plan. It ends the benchmark if the plan breaks a rule."""
    cells = np.array(paths)
    places = np.ravel_multi_index(cells.T, walls.shape)  # by tick and unit
    steps = ({*zip(now.tolist(), then.tolist(), strict=True)} for now, then in pairwise(places))
    rules = {
        "ends": (cells[:, [0, -1]] == trips).all(),
        "walls": not walls.ravel()[places].any(),
        "steps": (np.abs(np.diff(cells, axis=1)).sum(axis=2) <= 1).all(),
        "places": np.diff(np.sort(places, axis=1), axis=1).all(),
        "swaps": not any(a != b and (b, a) in each for each in steps for a, b in each),
    }
    for rule, holds in rules.items():
        agree(holds, True, f"a crowd's {rule}")
    return int(((places != places[-1]) * np.arange(1, len(places) + 1)[:, None]).max(axis=0).sum())


def planned(walls: Any, trips: Any, **options: Any) -> Any:
    return clew.crowd(clew.Grid.from_walls(walls), trips.tolist(), **options)


def against_w9() -> Row:
    walls, trips = case("den520d", 200)
    took, paths = median_of(lambda: planned(walls, trips).paths)
    refereed(paths, walls, trips)
    planner = mapf.HCAStar(envs.Grid(np.where(walls, -1, 1).tolist(), edge_collision=True))
    starts, goals = ([(x, y) for y, x in trips[:, side].tolist()] for side in range(2))
    theirs, found = clocked(lambda: planner.mapf(starts, goals, max_length=1000))
    agree(len(found), len(trips), "w9-pathfinding's plan")
    return Row("200 units on den520d", "w9-pathfinding", theirs / took, 20, detail=duration(took))


def run() -> Iterator[Row]:
    if not DATA.is_dir():
        return
    print(
        "\n| crowd | units | lower bound | first plan | in | improved | LaCAM3 | ratio |\n"
        + "|---" * 8
        + "|"
    )
    ratios, times = {}, []
    for name, (units, bound, theirs) in CASES.items():
        walls, trips = case(name, units)
        took, first = median_of(lambda walls=walls, trips=trips: planned(walls, trips), 3)
        best = planned(walls, trips, improve=SECONDS)
        for plan in (first, best):
            agree(plan.cost, refereed(plan.paths, walls, trips), name)
            agree(plan.lower_bound, bound, name)
        times.append(took)
        ratios[name] = best.cost / theirs
        figures = f"{units:,} | {bound:,} | {first.cost:,} | {duration(took)} | {best.cost:,}"
        print(f"| {name} | {figures} | {theirs:,} | {ratios[name]:.3f} |", flush=True)
    worst, mean = max(ratios, key=ratios.__getitem__), statistics.geometric_mean(ratios.values())
    yield Row("Crowds, with `improve=10`", "LaCAM3", mean, 1.1, "× its cost", True)
    yield Row("… at worst", "LaCAM3", ratios[worst], 1.3, "× its cost", True, worst)
    yield Row("… the slowest first plan", "", max(times), 1, " s", True)
    before = f"from benchmarks.crowds import case, planned; given = case({name!r}, {units})"
    yield Row(
        "… the memory of the largest",
        "",
        peak_bytes("planned(*given).paths", before) / 1e6,
        1000,
        " MB",
        True,
    )
    yield against_w9()
