"""Where the states of any space are drawn: on the cells of a grid, or as nodes and links."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from clew.kernels.layout import Array
from clew.search.states import State
from clew.search.traits import Trait
from clew.spaces.grid.board import Board
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.square import SQUARE
from clew.spaces.grid.terrain import Ground
from clew.spaces.space import Links, Space
from clew.views.drawing.positions import network_points, tree_points
from clew.wording import printable

MOST_PLOTTED = 4_000_000


@dataclass
class Diagram:
    """A place is a node's number. Points lie in the unit square, with y pointing down."""

    numbers: dict[State, int]
    points: Array
    links: Array  # pairs of places
    costs: Sequence[float] = ()  # of the links, unless they are only a search's tree
    directed: bool = False
    lines: Mapping[tuple[int, int], Array] = field(default_factory=dict)  # of links that bend
    names: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.names = [printable(state)[:200] for state in self.numbers]
        if len(self.points):
            low, scale = self.points.min(axis=0), np.ptp(self.points, axis=0).max() or 1
            self.points = (self.points - low) / scale
            self.lines = {ends: (line - low) / scale for ends, line in self.lines.items()}

    @property
    def size(self) -> int:
        return len(self.numbers)

    def places(self, states: Iterable[State]) -> Array:
        return np.array([self.numbers[state] for state in states], int)

    def bends(self, tail: int, head: int) -> Array:
        """The points that a link passes between its ends."""
        line = self.lines.get((tail, head))
        if line is None and not self.directed and (head, tail) in self.lines:
            line = self.lines[head, tail][::-1]
        return np.zeros((0, 2)) if line is None else line[1:-1]

    def spacing(self) -> float:
        """About how far apart the nodes are, where they are crowded."""
        lengths = np.hypot(*(self.points[self.links[:, 0]] - self.points[self.links[:, 1]]).T)
        even = 0.8 / math.sqrt(max(self.size, 1))
        return min(even, float(np.median(lengths))) if len(lengths) else even


Stage: TypeAlias = Board | Diagram


def stage_for(space: Space, tree: Iterable[tuple[State, State]], ends: Sequence[State]) -> Stage:
    """`tree` is the parents and children that searches followed. A start is its own parent."""
    if board := space.board():
        return board
    parents: dict[State, State] = {}
    for parent, state in tree:
        parents.setdefault(state, parent)
    states = list(dict.fromkeys([*parents, *ends]))
    are_cells = states and all(type(state) is tuple and SQUARE.cell(state) for state in states)
    if are_cells and Trait.NUMBERED not in space.traits:
        origin, corner = (tuple(map(end, zip(*states, strict=True))) for end in (min, max))
        shape = [high - low + 1 for low, high in zip(origin, corner, strict=True)]
        if math.prod(shape) <= min(MOST_PLOTTED, 10_000 + 1000 * len(states)):
            return Board(GridSpace(Ground(np.ones(shape, np.uint8)), MoveRules.of({})), origin)
    if links := space.links(states):
        return diagram_of(links)
    numbers = {state: number for number, state in enumerate(states)}
    above = [numbers[parents.get(state, state)] for state in states]
    above = [parent if parent != node else -1 for node, parent in enumerate(above)]
    pairs = np.array([(parent, node) for node, parent in enumerate(above) if parent >= 0], int)
    return Diagram(numbers, tree_points(above), pairs.reshape(-1, 2))


def diagram_of(links: Links) -> Diagram:
    nodes, pairs, costs, directed, known, lines = links
    if 2 * np.isnan(known[:, 0]).sum() >= len(nodes):
        points, lines = network_points(len(nodes), pairs) if nodes else np.zeros((0, 2)), {}
    else:
        points = known * [1, -1]
        points[np.isnan(points[:, 0])] = np.nanmean(points, axis=0)
    lines = {ends: line * [1, -1] for ends, line in lines.items()}
    return Diagram(
        {node: at for at, node in enumerate(nodes)}, points, pairs, costs, directed, lines
    )
