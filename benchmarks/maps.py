"""Game maps with equal costs, beside nano-astar, w9-pathfinding and python-pathfinding."""

import math
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import nano_astar
import numpy as np
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as PythonGrid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf

import clew
from benchmarks.scenarios import Cell, Scenario, length_of, scenarios
from benchmarks.timing import RUNS, Row, agree, clocked, duration

Finder = Callable[[Cell, Cell], Any]


class Times(NamedTuple):
    build: float
    query: float


def ours(walls: Any, moves: int = 8, prepared: bool = False, field: str = "array") -> Finder:
    grid = clew.Grid.from_walls(walls, moves=moves)
    if prepared:
        clew.prepare(grid)
    if field == "path":
        return lambda a, b: clew.solve(grid, a, b).path
    return lambda a, b: clew.solve(grid, a, b).array


def nano(walls: Any, moves: int = 8) -> Finder:
    heuristic, walls = "octile" if moves == 8 else "manhattan", walls.copy()
    return lambda a, b: nano_astar.astar(walls, a, b, heuristic, moves == 8)[0]


def w9(walls: Any) -> Finder:
    # Its points are (x, y), so it gets the transposed map.
    grid = envs.Grid(
        np.where(walls.T, -1, 1).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    return pf.AStar(grid).find_path


def python_pathfinding(walls: Any) -> Finder:
    grid = PythonGrid(matrix=(1 - walls.T).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return lambda a, b: [
        (at.x, at.y) for at in finder.find_path(grid.node(*a), grid.node(*b), grid)[0]
    ]


def timed(build: Callable[[Any], Finder], case: Scenario, runs: int, moves: int = 8) -> Times:
    """Each run has a fresh grid and no warm-up, and all its answers are checked."""
    times = []
    for _ in range(runs):
        building, find = clocked(partial(build, case.walls))
        took, paths = clocked(lambda find=find: [find(a, b) for a, b in case.ends])
        for path, ends, length in zip(paths, case.ends, case.lengths, strict=True):
            agree(length_of(path, case.walls, ends, moves), length, (case.name, ends), 1e-5)
        times.append((building, took / len(paths)))
    return Times(*map(statistics.median, zip(*times, strict=True)))


def measure(case: Scenario) -> dict[str, Times]:
    by_four = nano(case.walls, 4)
    four = case._replace(lengths=[len(by_four(a, b)) - 1 for a, b in case.ends])
    middle = case.ends[len(case.ends) // 2]
    first = statistics.median(clocked(lambda: ours(case.walls)(*middle))[0] for _ in range(RUNS))
    return {
        "nano-astar": timed(nano, case, RUNS),
        "clew": timed(ours, case, RUNS),
        ".path": timed(partial(ours, field="path"), case, RUNS),
        "prepared": timed(partial(ours, prepared=True), case, 3),
        "nano, 4": timed(partial(nano, moves=4), four, RUNS, 4),
        "clew, 4": timed(partial(ours, moves=4), four, RUNS, 4),
        "w9": timed(w9, case, 1),
        "pathfinding": timed(python_pathfinding, case, 1),
        "first": Times(0, first),
    }


def run() -> Iterator[Row]:
    cases = [each.sample() for each in scenarios()]
    maps: dict[str, dict[str, Times]] = {}
    for case in cases:
        maps[case.name] = times = measure(case)
        if len(maps) == 1:
            print("| map | " + " | ".join([*list(times)[:-1], "build", "prepare"]) + " |")
        seconds = [each.query for each in times.values()][:-1]
        seconds += times["clew"].build, times["prepared"].build
        print(f"| {case.name} | " + " | ".join(map(duration, seconds)) + " |", flush=True)

    for work, column, peer, against, mean, each in (
        ("8 moves, `.array`", "clew", "nano-astar", "nano-astar", 30, 2),
        ("8 moves, `.path`", ".path", "nano-astar", "nano-astar", None, None),
        ("8 moves, prepared", "prepared", "nano-astar", "nano-astar", 150, 20),
        ("4 moves", "clew, 4", "nano, 4", "nano-astar", 6, 1),
        ("8 moves, `.array`", "clew", "w9", "w9-pathfinding", None, None),
        ("8 moves, `.array`", "clew", "pathfinding", "python-pathfinding", None, None),
    ):
        ratios = {name: times[peer].query / times[column].query for name, times in maps.items()}
        yield Row(f"Game maps, {work}", against, statistics.geometric_mean(ratios.values()), mean)
        if each:
            worst = min(ratios, key=ratios.__getitem__)
            yield Row("… on the worst map", against, ratios[worst], each, detail=worst)

    gains = {name: times["clew"].query / times["prepared"].query for name, times in maps.items()}
    worst = min(gains, key=gains.__getitem__)
    yield Row("Prepared, where it gains least", "unprepared", gains[worst], 1, detail=worst)

    big = [maps[case.name] for case in cases if case.walls.shape == (512, 512)] or [*maps.values()]
    first = max(times["first"].query / times["nano-astar"].query for times in big)
    yield Row(
        "512×512: build and first query, at worst",
        "a nano-astar query",
        first,
        2,
        "× its time",
        True,
    )
    yield Row(
        "512×512: `prepare`, at worst",
        "",
        max(times["prepared"].build for times in big),
        10,
        " s",
        True,
    )
