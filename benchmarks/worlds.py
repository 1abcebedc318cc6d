"""Hexes, volumes, units' own prices, cells to avoid, and a search with keys."""

import math
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import dijkstra3d
import numpy as np
from w9_pathfinding import envs, pf

import clew
from benchmarks.scenarios import named
from benchmarks.timing import Row, agree, duration, median_of


def run() -> Iterator[Row]:
    yield from (hexes(), volume(), *units(), keys())


def hexes() -> Row:
    case = named("den520d").sample()
    finder = pf.AStar(envs.HexGrid(np.where(case.walls, -1, 1).tolist()))

    def ours() -> list[Any]:
        grid = clew.Grid.from_walls(case.walls, moves="hex")
        return [clew.solve(grid, *ends).path for ends in case.ends]

    took, paths = median_of(ours)
    theirs, others = median_of(lambda: [finder.find_path(a[::-1], b[::-1]) for a, b in case.ends])
    for path, other in zip(paths, others, strict=True):
        agree(len(path), len(other), "hexes")
    each = duration(took / len(paths))
    return Row(f"{case.name} as hexes, `.path`", "w9-pathfinding", theirs / took, 4, detail=each)


def volume() -> Row:
    costs = np.random.default_rng(0).integers(1, 10, (128, 128, 128)).astype(np.uint8)
    ends, times = ((0, 0, 0), (127, 127, 127)), []
    took, result = median_of(lambda: clew.solve(clew.Grid.from_costs(costs), *ends))
    through = partial(dijkstra3d.dijkstra, np.asfortranarray(costs), *ends, connectivity=6)
    for way in ({}, {"bidirectional": True}, {"compass": True}):
        theirs, path = median_of(partial(through, **way), 3)
        agree(
            result.cost or 0, min(result.cost or 0, int(costs[tuple(path[1:].T)].sum())), "volume"
        )
        times.append(theirs)
    return Row(
        "128³ cells, costs 1 to 9", "dijkstra3d", min(times) / took, 3, detail=duration(took)
    )


def units() -> Iterator[Row]:
    case, rng = named("den520d").sample(), np.random.default_rng(0)
    letters, (rows, columns) = np.where(case.walls, "#", "."), np.indices(case.walls.shape)
    for row, column in rng.choice(floor := np.argwhere(case.walls == 0), 20):
        letters[(np.hypot(rows - row, columns - column) <= 10) & (letters == ".")] = "~"
    text = "\n".join(map("".join, letters))
    ends = {cell for pair in case.ends for cell in pair}
    others = [at for at in map(tuple, rng.permutation(floor).tolist()) if at not in ends][:200]
    dry, blocked = (clew.Grid.from_walls(case.walls, moves=8) for _ in "ab")
    for cell in others:
        blocked[cell] = math.inf

    def costs(grid: clew.Grid, **options: Any) -> list[Any]:
        return [clew.solve(grid, *ends, **options).cost for ends in case.ends]

    view = clew.Grid.from_text(text, moves=8).with_costs({"~": 2})
    for work, ours, built in (
        (
            "through `with_costs`",
            partial(costs, view),
            clew.Grid.from_text(text, {"~": 2}, moves=8),
        ),
        ("with 200 cells to `avoid`", partial(costs, dry, avoid=others), blocked),
    ):
        (took, found), (theirs, right) = median_of(ours, 9), median_of(partial(costs, built), 9)
        for cost, other in zip(found, right, strict=True):
            agree(cost or 0, other or 0, work)
        yield Row(f"A query {work}", "a grid built so", took / theirs, 2, "× its time", True)


def keys() -> Row:
    """The recipe in the docs, on an open floor with a door across it."""
    rows = ["." * 150 + "D" + "." * 50] * 201
    rows[-1] = "k" + rows[-1][1:]
    vault, start, goal = clew.Grid.from_text("\n".join(rows), {"k": 1, "D": 1}), (0, 0), (0, 200)

    def steps(state: Any) -> Iterator[Any]:
        cell, has_key = state
        for to in vault.neighbors(cell):
            mark = vault.mark(to)
            if has_key or mark != "D":
                yield to, has_key or mark == "k"

    def by_hand() -> int:
        frontier, came_from = deque([(start, False)]), {(start, False): None}
        while (state := frontier.popleft())[0] != goal:
            (row, column), has_key = state
            for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if not (0 <= r < 201 and 0 <= c < 201 and (has_key or rows[r][c] != "D")):
                    continue
                if (new := ((r, c), has_key or rows[r][c] == "k")) not in came_from:
                    came_from[new] = state
                    frontier.append(new)
        length = 0
        while state := came_from[state]:
            length += 1
        return length

    took, result = median_of(lambda: clew.solve(steps, (start, False), lambda at: at[0] == goal))
    theirs, length = median_of(by_hand)
    agree(result.steps or 0, length, "keys")
    return Row(
        "The recipe for keys and doors", "a `deque` loop", took / theirs, None, "× its time", True
    )
