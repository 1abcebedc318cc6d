"""Runs a query on the plain engine."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from clew.errors import InputError
from clew.search.best_first import astar, dijkstra, greedy
from clew.search.breadth_first import bfs
from clew.search.brute_force import brute_force
from clew.search.budget import Budget
from clew.search.depth_first import dfs
from clew.search.events import Report
from clew.search.jump_points import JumpPoints
from clew.search.problem import Outcome, Problem
from clew.search.relabel import relabel
from clew.search.theta import Theta
from clew.search.walker import Walker
from clew.solver.heuristics import NOTHING, Estimate
from clew.solver.query import Query
from clew.spaces.functions import CostsVary, Function
from clew.spaces.grid import Grid
from clew.spaces.moves import STRAIGHT, Cell, direction_name
from clew.spaces.space import Space

Algorithm: TypeAlias = Callable[[Problem, Budget, Report | None], Outcome]

ANY_SPACE: dict[str, Algorithm] = {
    "bfs": bfs,
    "dijkstra": dijkstra,
    "astar": astar,
    "greedy": greedy,
    "dfs": dfs,
    "relabel": relabel,
    "brute-force": brute_force,
}


def problem_of(query: Query, estimate: Estimate = NOTHING) -> Problem:
    return Problem(
        query.starts,
        query.test or frozenset(query.goals).__contains__,
        query.space.next_states,
        query.space.steps,
        estimate.function,
    )


def run_plain(
    query: Query, name: str, estimate: Estimate, budget: Budget, report: Report | None
) -> tuple[str, Outcome]:
    """Gives the name of the algorithm that ran, which for `auto` may not be the one tried first."""
    problem, space = problem_of(query, estimate), query.space
    if query.options.algorithm == "auto" and name == "bfs" and isinstance(space, Function):
        try:
            return name, bfs(replace(problem, neighbors=space.equal_states), budget, report)
        except CostsVary:
            name, budget.due = "dijkstra", 0
            if report:
                report.start_again()
    return name, algorithm_for(query, name)(problem, budget, report)


def algorithm_for(query: Query, name: str) -> Algorithm:
    if name == "walker":
        return walker_for(query)
    if name in ANY_SPACE:
        return ANY_SPACE[name]
    grid = open_ground(query.space, name)
    step_cost = grid.terrain.cheapest * grid.features.unit
    if name == "jps":
        return JumpPoints(grid.is_open, step_cost)
    return Theta(grid.is_open, step_cost, grid.rules.sight_sides)


def line_cost(space: Space) -> Callable[[Cell, Cell], float | None]:
    """What a straight line costs, or None where it is not clear."""
    grid = open_ground(space, "theta")
    theta = Theta(grid.is_open, grid.terrain.cheapest * grid.features.unit, grid.rules.sight_sides)
    return lambda a, b: theta.step_cost * math.dist(a, b) if theta.in_sight(a, b) else None


def open_ground(space: Space, algorithm: str) -> Grid:
    """The space, if jps or theta is valid on it."""
    if not isinstance(space, Grid) or not space.movement.plain:
        needs = "a grid of plain walls, with no heights, thin walls, arrows, wrap or portals"
    elif not (space.rules.is_eight or (algorithm == "theta" and space.rules.is_four)):
        needs = "8 moves" if algorithm == "jps" else "4 or 8 moves"
    elif algorithm == "jps" and space.rules.corners != "never":
        needs = "corners='never'"
    elif not space.terrain.uniform:
        needs = "all cells to cost the same"
    else:
        return space
    raise InputError(f"{algorithm} needs {needs}. Use astar here.")


def walker_for(query: Query) -> Walker:
    grid, options = query.space, query.options
    if not isinstance(grid, Grid) or not grid.rules.is_four or grid.rules.portals:
        raise InputError("The walker needs a grid with 4 moves and no portals. Try dfs.")
    if len(query.starts) > 1:
        raise InputError(f"The walker takes one start, not {len(query.starts)}.")
    heading = direction_name(options.heading or "down")
    first = options.first and direction_name(options.first)
    if heading not in STRAIGHT or (first and first not in STRAIGHT):
        raise InputError("The walker faces up, down, left or right.")

    names = {offset: name for name, offset in STRAIGHT.items()}

    @lru_cache(maxsize=4096)  # it looks round each cell up to four times
    def around(cell: Cell) -> dict[str, Cell]:
        moves = grid.movement.moves(grid.terrain, cell)
        return {names[grid.movement.ways[way][:2]]: to for to, _, way in moves}

    return Walker(lambda cell, facing: around(cell).get(facing), heading, first)
