"""Theta*: A* whose paths run at any angle, from corner to corner (Nash and others, 2007)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import sqrt
from typing import Any

from clew.search.best_first import best_total_first
from clew.search.budget import Budget
from clew.search.events import DISCOVER, EXPAND, GOAL, IMPROVE, Report
from clew.search.problem import NOWHERE, Cost, Outcome, Problem, path_to
from clew.search.ties import cheaper

Cell = tuple[int, int]


class Corners(list[Cell]):
    """A path that holds only its corners, which straight lines join."""


@dataclass(frozen=True)
class Theta:
    """Its paths are short, but not always the shortest."""

    is_open: Callable[[int, int], bool]
    step_cost: Cost
    sides: int  # how many side cells must be open for a line to pass through their corner

    def __call__(self, problem: Problem, budget: Budget, report: Report | None = None) -> Outcome:
        came_from: dict[Cell, Cell] = {}
        cost_so_far: dict[Cell, Cost] = {}
        frontier: list[tuple[Any, int, Cell]] = []
        closed: set[Cell] = set()
        order, estimate = count(), problem.estimate or (lambda cell: 0)

        def offer(cell: Cell, parent: Cell, cost: Cost) -> None:
            if cell not in came_from or cheaper(cost, cost_so_far[cell]):
                if report:
                    report(IMPROVE if cell in came_from else DISCOVER, cell, parent, cost)
                came_from[cell], cost_so_far[cell] = parent, cost
                heappush(frontier, (best_total_first(cost, estimate(cell)), next(order), cell))

        for start in problem.starts:
            offer(start, NOWHERE, 0)
        while frontier:
            if (cell := heappop(frontier)[2]) in closed:
                continue
            if len(closed) >= budget.due and budget.spent(len(closed), len(came_from)):
                return Outcome("stopped", len(closed))
            closed.add(cell)
            corner = came_from[cell]
            if report:
                report(EXPAND, cell, corner, cost_so_far[cell])
            if problem.is_goal(cell):
                if report:
                    report(GOAL, cell, corner, cost_so_far[cell])
                return Outcome("found", len(closed), path_to(cell, came_from), cost_so_far[cell])
            for to in problem.neighbors(cell):
                if to not in closed:
                    parent = corner if corner is not NOWHERE and self.in_sight(corner, to) else cell
                    length = sqrt((to[0] - parent[0]) ** 2 + (to[1] - parent[1]) ** 2)
                    offer(to, parent, cost_so_far[parent] + self.step_cost * length)
        return Outcome("no_path", len(closed))

    def in_sight(self, start: Cell, end: Cell) -> bool:
        row, column = start
        for r, c in crossed(start, end):
            if not self.is_open(r, c):
                return False
            if (
                r != row
                and c != column
                and self.is_open(r, column) + self.is_open(row, c) < self.sides
            ):
                return False
            row, column = r, c
        return True


def crossed(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells that the line between two centres passes through, after the first.

    >>> list(crossed((0, 0), (1, 3)))
    [(0, 1), (1, 2), (1, 3)]
    """
    row, column = start
    rows, columns = abs(end[0] - row), abs(end[1] - column)
    down, right = (1 if end[0] > row else -1), (1 if end[1] > column else -1)
    lead = columns - rows  # above 0 while the line meets the next column before the next row
    while (row, column) != end:
        across, along = lead >= 0, lead <= 0
        row, column = row + down * along, column + right * across
        lead += 2 * columns * along - 2 * rows * across
        yield row, column
