"""Test cases that catch the classic mistakes, and the ways to shrink one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from string import ascii_uppercase
from typing import Any, TypeAlias, TypeVar

import numpy as np

from clew.algorithms.user_code.attempt import PlainMap
from clew.algorithms.user_code.form import Form
from clew.caching import cached_property
from clew.errors import InputError, LimitError
from clew.kernels.layout import Array
from clew.planning.request import read_request
from clew.search.algorithm import no_estimate
from clew.search.least import least_ways
from clew.search.states import Cost, State
from clew.search.traits import Trait
from clew.spaces.grid.arrays import read_costs
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.topology import Cell
from clew.spaces.metrics import ZERO
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.protocols import all_states, board_of
from clew.spaces.space import Space
from clew.verbs.distances import distances
from clew.wording import tidy

Item = TypeVar("Item")
MOST_STATES = 2500  # in a teacher's own space
MOST_NEARER_GOALS = 20
PRICES = {".": 1, "~": 4, "#": math.inf}
LARGER_PRICES = [1], [1, 1, 1, 2], [*range(1, 10)], [1] * 9 + [2], [1, 1, 4], [1, 1, 1, 1, 2, 3]
FOUR_MOVES = MoveRules.of({})


@dataclass(frozen=True, eq=False)
class GridCase:
    """A search on a grid."""

    costs: Array
    start: Cell
    goal: Cell
    rules: MoveRules = FOUR_MOVES
    heuristic = None  # the grid's own

    @classmethod
    def drawn(cls, text: str, start: Cell, goal: Cell) -> "GridCase":
        """From rows of the characters in `PRICES`, with spaces between them."""
        costs = [[PRICES[mark] for mark in row] for row in text.split()]
        return cls(np.array(costs), start, goal)

    def space(self) -> Space:
        ground = read_costs(self.costs, math.inf)
        return GridSpace(replace(ground, starts=(self.start,), goals=(self.goal,)), self.rules)

    @cached_property
    def plain(self) -> PlainMap:
        if self.rules == FOUR_MOVES:
            prices = {cost: tidy(cost) for cost in np.unique(self.costs).tolist()}
            rows = [[prices[cost] for cost in row] for row in self.costs.tolist()]
            return PlainMap.of_rows(rows, self.start, self.goal)
        space = self.space()
        estimate = (space.estimate(None, 1) or ZERO).toward([self.goal])
        return PlainMap(exits_of(space), self.start, self.goal, estimate or no_estimate)

    def suited_to(self, form: Form) -> "GridCase | None":
        """The same case with only the costs that the form can hold, or None if it cannot be set."""
        if form.is_maze and (
            self.rules != FOUR_MOVES or (form.end_marks and self.start == self.goal)
        ):
            return None
        if form.is_maze:
            return replace(self, costs=np.vectorize(form.price, [float])(self.costs))
        if form.has_costs:
            return self
        return replace(self, costs=np.where(self.costs < math.inf, 1, math.inf))

    def smaller(self) -> Iterator["GridCase"]:
        """Cases with fewer rows or columns, and then cases with fewer walls and swamps."""
        for axis, size in enumerate(self.costs.shape):
            removable = [at for at in range(size) if at not in (self.start[axis], self.goal[axis])]
            for lines in chunks(removable):
                start = after_removing(self.start, axis, lines)
                goal = after_removing(self.goal, axis, lines)
                yield GridCase(np.delete(self.costs, lines, axis), start, goal, self.rules)
        for cells in chunks(np.flatnonzero(self.costs != self.costs.min()).tolist()):
            costs = self.costs.copy()
            costs.flat[cells] = self.costs.min()
            yield replace(self, costs=costs)


def after_removing(cell: Cell, axis: int, lines: Sequence[int]) -> Cell:
    """Where a cell is once these rows, or columns, have been removed."""
    moved = list(cell)
    moved[axis] -= sum(line < cell[axis] for line in lines)
    return tuple(moved)


@dataclass(frozen=True, eq=False)
class NetworkCase:
    """A search on a network."""

    edges: Sequence[tuple[State, State, Cost]]
    start: State
    goal: State
    directed: bool
    heuristic: dict[State, Cost]  # consistent, and still so when edges are removed

    @classmethod
    def of(cls, edges: Any, start: State, goal: State, directed: bool = False) -> "NetworkCase":
        """A case whose estimates are the true costs if every third edge cost half as much."""
        steps_into: dict[State, list[tuple[State, Cost]]] = {start: [], goal: []}
        for index, (source, target, cost) in enumerate(edges):
            lowered = cost // 2 if index % 3 == 0 else cost
            steps_into.setdefault(target, []).append((source, lowered))
            steps_into.setdefault(source, []).extend([] if directed else [(target, lowered)])
        least, _ = least_ways(goal, steps_into.__getitem__)
        estimates = dict.fromkeys(steps_into, max(least.values())) | least
        return cls(edges, start, goal, directed, estimates)

    def space(self) -> Space:
        space = NetworkSpace.joining({self.start: 0, self.goal: 0}, self.edges, self.directed)
        space.starts, space.goals = (self.start,), (self.goal,)
        # The nodes go round an ellipse in the order that they are met, so that few edges cross.
        edge_ends = [end for edge in self.edges for end in edge[:2]]
        nodes = dict.fromkeys([self.start, *edge_ends, self.goal])
        for index, node in enumerate(nodes):
            angle = 2 * math.pi * index / len(nodes)
            space.positions[node] = -math.cos(angle), 0.7 * math.sin(angle)
        return space

    @cached_property
    def plain(self) -> PlainMap:
        return PlainMap(exits_of(self.space()), self.start, self.goal, self.heuristic.__getitem__)

    def suited_to(self, form: Form) -> "NetworkCase | None":
        """The same case with only the costs that the form can hold, or None if it cannot be set."""
        if form.states == "cells":
            return None
        if form.has_costs:
            return self
        edges = [(source, target, 1) for source, target, _ in self.edges]
        return NetworkCase.of(edges, self.start, self.goal, self.directed)

    def smaller(self) -> Iterator["NetworkCase"]:
        """Cases with a nearer goal, and then cases with fewer edges."""
        depths = self.plain.depths
        nearer = [state for state in depths if 0 < depths[state] < depths.get(self.goal, 0)]
        for goal in nearer[:MOST_NEARER_GOALS]:
            yield NetworkCase.of(self.edges, self.start, goal, self.directed)
        for removed in chunks(range(len(self.edges))):
            yield replace(self, edges=[*self.edges[: removed[0]], *self.edges[removed[-1] + 1 :]])


Case: TypeAlias = GridCase | NetworkCase


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """All the items, then their halves, and so on down to each alone, as in delta debugging."""
    size = len(items)
    while size:
        yield from (items[first : first + size] for first in range(0, len(items), size))
        size //= 2


def size_of(case: Case) -> int:
    """How many states a case has."""
    return len(case.plain.exits)


def exits_of(space: Space) -> dict[State, dict[State, Cost]]:
    """Each state's steps, in the order that a trace serves them."""
    exits: dict[State, dict[State, Cost]] = {state: {} for state in all_states(space)}
    for state, steps in exits.items():
        for to, cost in space.steps(state):
            steps[to] = min(tidy(cost), steps.get(to, math.inf))
    return exits


def seeded_cases() -> Iterator[Case]:
    """The usual cases, the smallest first."""
    yield GridCase.drawn("...", (0, 0), (0, 2))
    yield GridCase.drawn("..", (0, 0), (0, 0))
    yield GridCase.drawn("..", (0, 1), (0, 0))
    yield GridCase.drawn(".#.", (0, 0), (0, 2))
    yield GridCase.drawn("..#. ..#.", (0, 0), (0, 3))
    yield GridCase.drawn(".~. ...", (0, 0), (0, 2))
    yield NetworkCase.of([("S", "G", 9), ("S", "A", 2), ("A", "G", 3)], "S", "G")
    yield NetworkCase.of([("S", "B", 7), ("S", "A", 1), ("A", "B", 2), ("B", "G", 4)], "S", "G")
    yield NetworkCase.of([("G", "S", 1), ("S", "A", 1), ("A", "S", 1)], "S", "G", True)
    yield NetworkCase.of([("S", "G", 1.25), ("S", "A", 0.75), ("A", "G", 0.75)], "S", "G")
    # This one catches a search that takes 999 for infinity.
    yield NetworkCase.of([("S", "A", 700), ("A", "G", 800)], "S", "G")
    rng = Random(0)
    for rows, columns in [(3, 3), (3, 4), (4, 4), (4, 5), (5, 6)]:
        yield from (random_grid(rng, rows, columns) for _ in range(7))
        yield from (random_network(rng, columns + 2) for _ in range(6))
    yield NetworkCase.of([("Ash", "Elm", 1), ("Elm", "Oak", 1)], "Ash", "Oak")
    yield GridCase.drawn(". . .", (2, 0), (0, 0))
    yield GridCase.drawn("... ... ...", (1, 1), (1, 1))
    yield GridCase.drawn("....#. ....#. ....#. ....#. ....#.", (0, 0), (4, 5))
    yield GridCase.drawn("." * 30, (0, 0), (0, 29))


def larger_cases() -> Iterator[Case]:
    """Cases for the mistakes that small maps seldom show, such as an estimate a little too high."""
    rng = Random(1)
    for side, count in (4, 24), (6, 24), (9, 18), (14, 12), (20, 18):
        for index in range(count):
            yield varied_grid(rng, side, LARGER_PRICES[index % len(LARGER_PRICES)])
            if side < 14:
                yield tangled_network(rng, side + index % side)


def varied_grid(rng: Random, side: int, prices: Sequence[float]) -> GridCase:
    """A grid whose ends are far apart, in any direction."""
    shape = side - rng.randrange(3), side - rng.randrange(3)
    walls = rng.choice([0.1, 0.2, 0.3])
    cells = range(shape[0] * shape[1])
    costs = np.reshape(
        [math.inf if rng.random() < walls else rng.choice(prices) for _ in cells], shape
    )
    start = tuple(rng.choice([0, 1, size - 2, size - 1]) for size in shape)
    goal = tuple(size - 1 - at for size, at in zip(shape, start, strict=True))
    costs[start] = costs[goal] = 1
    return GridCase(costs.astype(float), start, goal)


def tangled_network(rng: Random, size: int) -> NetworkCase:
    """Nodes that are joined at random, by edges that are either alike in cost or far from it."""
    names = ["S", "G", *ascii_uppercase.replace("S", "").replace("G", "")][:size]
    dearest = rng.choice([2, 4, 9])
    pairs = dict.fromkeys(tuple(rng.sample(names, 2)) for _ in range(rng.randint(2, 3) * size))
    edges = [(source, target, rng.randint(1, dearest)) for source, target in pairs]
    return NetworkCase.of(edges, "S", "G", directed=rng.random() < 0.6)


def random_grid(rng: Random, rows: int, columns: int) -> GridCase:
    weights = 6, rng.choice([0, 3]), rng.choice([0, 2])  # of floor, swamp and wall
    costs = np.reshape(rng.choices([*PRICES.values()], weights, k=rows * columns), (rows, columns))
    start, goal = (divmod(node, columns) for node in rng.sample(range(costs.size), 2))
    costs[start] = costs[goal] = 1
    return GridCase(costs, start, goal)


def random_network(rng: Random, size: int) -> NetworkCase:
    """Nodes in a line, each perhaps joined to the next three. Longer edges tend to cost more."""
    names = "S" + "ABCDEF"[: size - 2] + "G"
    edges = []
    for index, source in enumerate(names):
        for gap, target in enumerate(names[index + 1 : index + 4], 1):
            if rng.random() < 0.7:
                edges.append((source, target, rng.randint(1, 3 * gap)))
    rng.shuffle(edges)
    return NetworkCase.of(edges, "S", "G", directed=rng.random() < 0.3)


def given_case(given: Any) -> Case:
    """A teacher's own case: a space with default ends, or (space, start, goal)."""
    has_ends = type(given) is tuple and len(given) == 3
    space, start, goal = given if has_ends else (given, None, None)
    request = read_request(space, start, goal, {})
    if len(request.starts) != 1 or len(request.goals) != 1:
        raise InputError("Each space for grade needs one start and one goal.")
    [start] = request.starts
    [goal] = request.goals
    return as_grid_case(request.space, start, goal) or as_network_case(request.space, start, goal)


def as_grid_case(space: Space, start: Cell, goal: Cell) -> GridCase | None:
    """None unless the space is a small grid that its costs and its rules describe in full."""
    if not space.traits >= {Trait.PLAIN_WALLS, Trait.GRID, Trait.SQUARE_CELLS}:
        return None
    board = board_of(space)
    if not board or board.size > MOST_STATES:
        return None
    grid = board.grid
    if grid.features.unit != 1 or grid.movement.charge != "entered" or grid.movement.turned:
        return None
    if grid.topology.layout:  # a row of hexes cannot be removed without shifting the rest
        return None
    return GridCase(grid.terrain.costs(), start, goal, grid.rules)


def as_network_case(space: Space, start: State, goal: State) -> NetworkCase:
    """The part of any space that the start can reach."""
    reached = distances(space, start, limit=MOST_STATES + 1)
    if not reached.complete:
        raise LimitError(f"A space for grade has up to {MOST_STATES:,} states.")
    estimate = (space.estimate(None, 1) or ZERO).toward([goal])
    edges = [(state, *step) for state in reached for step in space.steps(state)]
    estimates = {state: estimate(state) if estimate else 0 for state in [*reached, goal]}
    return NetworkCase(edges, start, goal, directed=True, heuristic=estimates)
