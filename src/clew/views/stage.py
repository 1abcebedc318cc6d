"""Where the states of any space are drawn: on the cells of a grid, or as nodes and links."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from clew.errors import LimitError
from clew.kernels.layout import Array
from clew.search.problem import State
from clew.solver.result import figure
from clew.spaces.features import ARROWS
from clew.spaces.functions import Table
from clew.spaces.grid import Grid
from clew.spaces.moves import Cell, as_pair
from clew.spaces.network import Network
from clew.spaces.space import Space
from clew.views.escape import printable
from clew.views.layout import network_points, tree_points

MOST_NOTED = 270_000
MOST_NODES = 20_000  # of a bigger network, only what the search touched is drawn
MOST_PLOTTED = 4_000_000

Link: TypeAlias = tuple[State, State]  # a parent and a state; a start is its own parent


@dataclass
class Board:
    """A place is row * columns + column."""

    grid: Grid
    origin: Cell = (0, 0)  # the state in the top left cell

    @property
    def size(self) -> int:
        return math.prod(self.grid.shape)

    def place(self, state: State) -> int:
        return int((state[0] - self.origin[0]) * self.grid.shape[1] + state[1] - self.origin[1])

    def notes(self) -> dict[int, str]:
        """What to write in cells, where there is room: a height, an arrow or a raised cost."""
        grid, features = self.grid, self.grid.features
        if self.size > MOST_NOTED:
            return {}
        costs = grid.costs.ravel()
        values, noted = (
            costs,
            (costs < math.inf) & (costs != 1) & (not grid.terrain.uniform),
        )
        if features.heights is not None:
            values, noted = features.heights.ravel(), costs < math.inf
        places = np.flatnonzero(noted).tolist()
        if features.heights is not None and features.marks is not None:
            notes = {place: features.marks.at(divmod(place, grid.shape[1])) for place in places}
            notes = {place: {"S": "a", "E": "z"}.get(mark, mark) for place, mark in notes.items()}
        else:
            notes = {place: figure(round(values.item(place), 2)) for place in places}
        if features.arrows is not None:
            for place in np.flatnonzero(features.arrows.ravel() * (costs < math.inf)).tolist():
                notes[place] = list(ARROWS)[features.arrows.item(place) - 1]
        for number, portal in enumerate(grid.rules.portals, 1):
            notes |= dict.fromkeys(map(self.place, portal[:2]), f"@{number}")
        return notes


@dataclass
class Diagram:
    """A place is a node's number. Points lie in the unit square, with y pointing down."""

    numbers: dict[State, int]
    points: Array
    links: Array  # pairs of places
    costs: Sequence[float] = ()  # of the links, unless they are only a search's tree
    directed: bool = False
    names: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.names = [printable(state)[:200] for state in self.numbers]
        if len(self.points):
            low = self.points.min(axis=0)
            self.points = (self.points - low) / (np.ptp(self.points, axis=0).max() or 1)

    @property
    def size(self) -> int:
        return len(self.numbers)

    def place(self, state: State) -> int:
        return self.numbers[state]

    def spacing(self) -> float:
        """About how far apart the nodes are, where they are crowded."""
        lengths = np.hypot(*(self.points[self.links[:, 0]] - self.points[self.links[:, 1]]).T)
        even = 0.8 / math.sqrt(max(self.size, 1))
        return min(even, float(np.median(lengths))) if len(lengths) else even


Stage: TypeAlias = Board | Diagram


def stage_for(space: Space | None, tree: Iterable[Link], ends: Sequence[State]) -> Stage:
    """`tree` is the links that searches followed. It is read only where the space is no grid."""
    if isinstance(space, Grid):
        return Board(space)
    parents: dict[State, State] = {}
    for parent, state in tree:
        parents.setdefault(state, parent)
    states = list(dict.fromkeys([*parents, *ends]))
    if isinstance(space, Network):
        return network_diagram(
            space, space.nodes if space.size <= MOST_NODES else states or space.nodes
        )
    if all(type(state) is tuple and as_pair(state) for state in states):
        (top, bottom), (left, right) = (
            (min(axis), max(axis)) for axis in zip(*states, strict=True)
        )
        rows, columns = bottom - top + 1, right - left + 1
        if rows * columns <= min(MOST_PLOTTED, 10_000 + 1000 * len(states)):
            return Board(Grid.from_walls(np.zeros((rows, columns), bool)), (top, left))
    if isinstance(space, Table) and len(space.table) <= 100:
        edges = [(a, b, float(cost)) for a in space.table for b, cost in space.steps(a)]
        directed = {edge[:2] for edge in edges} != {edge[1::-1] for edge in edges}
        network = Network.joining(
            {state: at for at, state in enumerate(space.table)}, edges, directed
        )
        return network_diagram(network, network.nodes)
    numbers = {state: number for number, state in enumerate(states)}
    above = [numbers[parents.get(state, state)] for state in states]
    above = [parent if parent != node else -1 for node, parent in enumerate(above)]
    links = np.array([(parent, node) for node, parent in enumerate(above) if parent >= 0], int)
    return Diagram(numbers, tree_points(above), links.reshape(-1, 2))


def network_diagram(network: Network, nodes: Sequence[State]) -> Diagram:
    if len(nodes) > MOST_PLOTTED // 4:
        raise LimitError(f"A drawing takes up to {MOST_PLOTTED // 4:,} nodes, not {len(nodes):,}.")
    numbers = {node: number for number, node in enumerate(nodes)}
    renumbered = np.full(network.size, -1)
    renumbered[[network.node(node) for node in nodes]] = np.arange(len(nodes))
    links = renumbered[np.column_stack([network.edges.sources, network.edges.targets])]
    drawn = (links >= 0).all(axis=1) & (network.directed | (links[:, 0] < links[:, 1]))
    links, known = links[drawn], [network.positions.get(node) for node in nodes]
    if 2 * known.count(None) >= len(nodes):
        points = network_points(len(nodes), links) if nodes else np.zeros((0, 2))
    else:
        points = np.array([point or (math.nan, math.nan) for point in known]) * [1, -1]
        points[np.isnan(points[:, 0])] = np.nanmean(points, axis=0)
    return Diagram(numbers, points, links, network.edges.costs[drawn].tolist(), network.directed)
