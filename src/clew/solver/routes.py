"""Answers a question, splitting it into plain searches where that is quicker or is needed."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from clew.errors import Spent
from clew.search.budget import Budget
from clew.search.problem import State
from clew.solver.engines import search
from clew.solver.labels import flood_places
from clew.solver.query import Question
from clew.solver.recorder import Recorder
from clew.solver.result import Result
from clew.solver.tour import tour
from clew.spaces.grid import Grid
from clew.spaces.moves import Cell


def answer(question: Question, recorder: Recorder | None = None) -> Result:
    def attempt(question: Question) -> Result:
        if recorder:
            recorder.start_again()
        return within(question, question.budget(recorder.is_full if recorder else None), recorder)

    return question.steadily(attempt)


def within(question: Question, budget: Budget, recorder: Recorder | None = None) -> Result:
    if question.options.nearest:
        return nearest(question, budget, recorder)
    return route(question, budget, recorder)


def route(question: Question, budget: Budget, recorder: Recorder | None) -> Result:
    options = question.options
    # A tour needs the way between every two goals, which an endless space may never deny.
    few_on_endless = question.space.endless and len(question.goals) <= 6
    if (
        recorder is None
        and options.algorithm == "auto"
        and options.all_goals
        and not few_on_endless
    ):
        return tour(question, budget)
    # Without a heading to carry on, one leg cannot affect the next.
    by_legs = options.algorithm in ("auto", "jps", "theta", "walker") and options.turn_cost is None
    if recorder is None and question.via and by_legs:
        return legs(question, budget)
    return search(question, budget, recorder)


def legs(question: Question, budget: Budget) -> Result:
    ends = [question.starts, *([stop] for stop in question.via), question.goals]
    path: list[State] = []
    cost, expanded = 0, 0
    for starts, goals in pairwise(ends):
        test = None if goals else question.test
        leg = search(replace(question, starts=starts, goals=goals, test=test, via=()), budget)
        budget.take(leg.expanded)
        expanded += leg.expanded
        if leg.status != "found":
            return question.result((leg.status, expanded, [], None), leg.method)
        path += leg.path[bool(path) :]
        cost += leg.cost  # type: ignore[assignment,operator]
    return question.result(("found", expanded, path, cost), leg.method)


def nearest(question: Question, budget: Budget, recorder: Recorder | None) -> Result:
    grid = question.space
    assert isinstance(grid, Grid)
    tried = None
    if open_goals := [goal for goal in question.goals if grid.is_open(*goal)]:
        tried = route(replace(question, goals=open_goals), budget, recorder)
        if tried.status != "no_path":
            return tried
        budget.take(tried.expanded)
    try:
        cells = nearest_cells(question, budget)
    except Spent:
        cells = []
    if recorder:
        recorder.start_again()
    # With no cell to go to, a stop is out of reach or the budget is spent, and this says which.
    near = route(replace(question, goals=cells or question.starts), budget, recorder)
    expanded = near.expanded + (tried.expanded if tried and not recorder else 0)
    if not cells or near.status != "found":
        status = "no_path" if near.status == "no_path" else "stopped"
        return question.result((status, expanded, [], None), near.method)  # type: ignore[arg-type]
    return question.result(("nearest", expanded, near.path, near.cost), near.method)


def nearest_cells(question: Question, budget: Budget) -> list[Cell]:
    """The reachable cells closest to a goal in a straight line."""
    grid = question.space
    assert isinstance(grid, Grid)
    options = replace(question.options, algorithm="auto", backward=False)
    if question.options.algorithm == "walker":
        options = replace(options, heading=None)
    labels = flood_places(replace(question, goals=(), options=options), budget)
    reached = labels.array(grid) < math.inf
    if labels.status == "stopped":
        raise Spent
    if not reached.any():
        return []
    # A cell with all four sides reached has a neighbour that is closer, unless it is a goal.
    inner = np.logical_and.reduce([np.roll(reached, by, axis) for by in (-1, 1) for axis in (0, 1)])
    inner[tuple(np.transpose(question.goals))] = False
    cells = np.argwhere(reached & ~inner)
    squares = np.full(len(cells), np.iinfo(np.int64).max)
    for goal in question.goals:
        budget.check()
        gaps = np.abs(cells - goal)
        if grid.rules.wrap:
            gaps = np.minimum(gaps, grid.shape - gaps)
        squares = np.minimum(squares, np.square(gaps).sum(axis=1))
    return Grid.path_of(cells[squares == squares.min()])
