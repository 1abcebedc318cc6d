"""Small questions that catch the classic mistakes, and the ways to make one smaller still."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeAlias, TypeVar

import numpy as np

from clew.errors import InputError, LimitError
from clew.kernels.layout import Array
from clew.planning.request import ask
from clew.search.states import Cost, State
from clew.search.traits import Trait
from clew.spaces.grid.arrays import read_costs
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.topology import Cell
from clew.spaces.metrics import ZERO
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.space import Space
from clew.verbs.distances import distances

Item = TypeVar("Item")
MOST_STATES = 2500  # in a teacher's own space
PRICES = {".": 1, "~": 4, "#": math.inf}
FAR = 20  # the estimate where the goal cannot be reached


@dataclass(frozen=True, eq=False)
class GridCase:
    costs: Array
    start: Cell
    goal: Cell
    rules: MoveRules = MoveRules.of({})  # noqa: RUF009 (it is frozen)
    heuristic = None  # the grid's own

    @classmethod
    def drawn(cls, rows: str, start: Cell, goal: Cell) -> "GridCase":
        return cls(np.array([[PRICES[each] for each in row] for row in rows.split()]), start, goal)

    def space(self) -> Space:
        ground = read_costs(self.costs, math.inf)
        return GridSpace(replace(ground, starts=(self.start,), goals=(self.goal,)), self.rules)

    def smaller(self) -> Iterator["GridCase"]:
        for axis, size in enumerate(self.costs.shape):
            spare = [at for at in range(size) if at not in (self.start[axis], self.goal[axis])]
            for gone in parts(spare):
                start, goal = (
                    tuple(at - sum(line < at for line in gone) * (i == axis) for i, at in cell)
                    for cell in (enumerate(self.start), enumerate(self.goal))
                )
                yield GridCase(np.delete(self.costs, gone, axis), start, goal, self.rules)
        for gone in parts(np.flatnonzero(self.costs != 1).tolist()):
            (costs := self.costs.copy()).flat[gone] = 1
            yield replace(self, costs=costs)


@dataclass(frozen=True, eq=False)
class NetworkCase:
    edges: Sequence[tuple[State, State, Cost]]
    start: State
    goal: State
    directed: bool
    heuristic: dict[State, Cost]  # consistent, which it stays when edges go

    @classmethod
    def of(cls, edges: Any, start: State, goal: State, directed: bool = False) -> "NetworkCase":
        """Its estimate is two thirds of the truth, rounded down."""
        space = NetworkSpace.joining([start, goal], edges, directed)
        truth = distances(space, goal, backward=True)
        guesses = {node: min(truth.get(node, 2 * FAR) * 2 // 3, FAR) for node in space.nodes}
        return cls(edges, start, goal, directed, guesses)

    def space(self) -> Space:
        space = NetworkSpace.joining({self.start: 0, self.goal: 0}, self.edges, self.directed)
        space.starts, space.goals = (self.start,), (self.goal,)
        # Round a circle, in the order that they are met, so that few edges cross.
        ring = dict.fromkeys([self.start, *(end for edge in self.edges for end in edge[:2])])
        for place, node in enumerate(ring := ring | {self.goal: None}):
            angle = 2 * math.pi * place / len(ring)
            space.positions[node] = -math.cos(angle), 0.7 * math.sin(angle)
        return space

    def smaller(self) -> Iterator["NetworkCase"]:
        for gone in parts(range(len(self.edges))):
            yield replace(self, edges=[*self.edges[: gone[0]], *self.edges[gone[-1] + 1 :]])


Case: TypeAlias = GridCase | NetworkCase


def parts(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Runs of the items: all of them, then halves, and so on down to each alone."""
    size = len(items)
    while size:
        yield from (items[first : first + size] for first in range(0, len(items), size))
        size //= 2


def first_case() -> Case:
    """Its names are on no other map, so a search that remembers can still get it right once."""
    return NetworkCase.of([("Ash", "Elm", 1), ("Elm", "Oak", 1)], "Ash", "Oak")


def seeded_cases() -> Iterator[Case]:
    """The smallest come first."""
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
    yield NetworkCase.of([("S", "A", 700), ("A", "G", 800)], "S", "G")  # dearer than 999
    rng = Random(0)
    for rows, columns in [(3, 3), (3, 4), (4, 4), (4, 5), (5, 6)]:
        yield from (random_grid(rng, rows, columns) for _ in range(7))
        yield from (random_network(rng, columns + 2) for _ in range(6))
    yield GridCase.drawn("....#. ....#. ....#. ....#. ....#.", (0, 0), (4, 5))
    yield GridCase.drawn("." * 30, (0, 0), (0, 29))


def random_grid(rng: Random, rows: int, columns: int) -> GridCase:
    weights = 6, rng.choice([0, 3]), rng.choice([0, 2])
    costs = np.reshape(rng.choices([*PRICES.values()], weights, k=rows * columns), (rows, columns))
    start, goal = (divmod(place, columns) for place in rng.sample(range(costs.size), 2))
    costs[start] = costs[goal] = 1
    return GridCase(costs, start, goal)


def random_network(rng: Random, size: int) -> NetworkCase:
    names = "S" + "ABCDEF"[: size - 2] + "G"
    edges = [
        (a, b, rng.randint(1, 3 * gap))
        for place, a in enumerate(names)
        for gap, b in enumerate(names[place + 1 : place + 4], 1)
        if rng.random() < 0.7
    ]
    rng.shuffle(edges)
    return NetworkCase.of(edges, "S", "G", rng.random() < 0.3)


def given_case(given: Any) -> Case:
    """A space with its marks, or (space, start, goal)."""
    space, start, goal = given if type(given) is tuple and len(given) == 3 else (given, None, None)
    request = ask(space, start, goal, {})
    if len(request.starts) != 1 or len(request.goals) != 1:
        raise InputError("Each space for grade needs one start and one goal.")
    space, [start], [goal], board = request.space, request.starts, request.goals, None
    if space.traits >= {Trait.PLAIN_WALLS, Trait.GRID} and (board := space.board()):
        plain = (
            board.grid.features.unit == 1
            and Trait.SQUARE_CELLS in space.traits
            and board.grid.movement.charge == "entered"
        )
        plain = plain and not board.grid.topology.layout  # whose rows cannot be taken out
        if plain and board.size <= MOST_STATES and not board.grid.movement.turned:
            return GridCase(board.grid.terrain.costs(), start, goal, board.grid.rules)
    if not (reach := distances(space, start, limit=MOST_STATES + 1)).complete:
        raise LimitError(f"A space for grade has up to {MOST_STATES:,} states.")
    estimate = (space.estimate(None, 1) or ZERO).toward([goal]) or (lambda state: 0)
    edges = [(state, *step) for state in reach for step in space.steps(state)]
    return NetworkCase(edges, start, goal, True, {each: estimate(each) for each in [*reach, goal]})
