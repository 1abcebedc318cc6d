"""A neighbours function, beside the textbook loops over the same function."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np

import clew
from benchmarks.timing import Row, agree, clocked

SIZE = 300
START, GOAL = (0, 0), (SIZE - 1, SIZE - 1)


def way_back(came_from: dict[Any, Any], state: Any) -> list[Any]:
    path = []
    while state is not None:
        path.append(state)
        state = came_from[state]
    return path[::-1]


def textbook_bfs(neighbors: Callable[[Any], Any], start: Any, goal: Any) -> list[Any]:
    frontier, came_from = deque([start]), {start: None}
    while (state := frontier.popleft()) != goal:
        for neighbor in neighbors(state):
            if neighbor not in came_from:
                came_from[neighbor] = state
                frontier.append(neighbor)
    return way_back(came_from, goal)


def textbook_dijkstra(neighbors: Callable[[Any], Any], start: Any, goal: Any) -> list[Any]:
    frontier, came_from, cost_so_far, order = [(0, 0, start)], {start: None}, {start: 0}, count(1)
    while True:
        cost, _, state = heapq.heappop(frontier)
        if state == goal:
            return way_back(came_from, goal)
        if cost > cost_so_far[state]:
            continue
        for neighbor, step in neighbors(state).items():
            new = cost + step
            if neighbor not in cost_so_far or new < cost_so_far[neighbor]:
                cost_so_far[neighbor], came_from[neighbor] = new, state
                heapq.heappush(frontier, (new, next(order), neighbor))


def beside(cell: tuple[int, int]) -> list[tuple[int, int]]:
    row, column = cell
    around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [(r, c) for r, c in around if 0 <= r < SIZE and 0 <= c < SIZE]


def priced(costs: list[list[float]]) -> Callable[[Any], Any]:
    def steps(cell: tuple[int, int]) -> dict[tuple[int, int], float]:
        row, column = cell
        around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        return {(r, c): costs[r][c] for r, c in around if 0 <= r < SIZE and 0 <= c < SIZE}

    return steps


def run() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for work, against, function, textbook in (
        ("no costs", "a `deque` loop", beside, textbook_bfs),
        (
            "whole costs",
            "a `heapq` loop",
            priced(rng.integers(1, 10, (SIZE, SIZE)).tolist()),
            textbook_dijkstra,
        ),
        (
            "fractional costs",
            "a `heapq` loop",
            priced(rng.uniform(1, 9, (SIZE, SIZE)).tolist()),
            textbook_dijkstra,
        ),
    ):
        ratios = []
        for _ in range(9):
            theirs, their_path = clocked(lambda f=function, loop=textbook: loop(f, START, GOAL))
            took, path = clocked(lambda f=function: clew.solve(f, START, GOAL).path)
            agree(path == their_path, True, work)
            ratios.append(took / theirs)
        yield Row(
            f"A function, {work}",
            against,
            float(np.median(ratios)),
            0.9 if function is beside else 0.65,
            "× its time",
            True,
        )
