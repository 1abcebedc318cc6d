"""A space as a fleet moves on it, at one moment: its roads, and which of its states they join."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clew import kernels, limits
from clew.crowds.build_instance import check_table_size
from clew.crowds.steps import list_steps
from clew.errors import InputError
from clew.kernels.crowds.traffic import MOST_PRICE, TURN_PRICE, USUAL_PRICE, Roads
from clew.kernels.layout import Array, Edges
from clew.search.budget import Budget
from clew.search.states import State
from clew.search.traits import Trait
from clew.spaces.protocols import board_of, gridded, numbered
from clew.spaces.space import Space


@dataclass(frozen=True)
class Floor:
    """Its nodes are numbered afresh, so that walls take no room in the units' tables."""

    version: int
    roads: Roads
    crossings: Array | None  # as in Instance
    space_nodes: Array  # by node of the floor
    floor_nodes: Array  # by node of the space; -1 where no unit is or can come

    @classmethod
    def of(cls, space: Space, places: Sequence[State], turns: bool, compiled: bool) -> "Floor":
        version = space.version
        pairs, costs, ends, _ = list_steps(space, places, compiled, Budget())
        pairs = np.vstack([pairs, ways_out(space, places)])
        is_paid = costs > 0
        usual = float(np.median(costs[is_paid])) if is_paid.any() else 1
        costs = np.append(costs, np.full(len(pairs) - len(costs), usual))
        is_move = pairs[:, 0] != pairs[:, 1]
        space_nodes = np.union1d(pairs[is_move], ends).astype(np.int32)
        check_table_size(len(places), len(space_nodes), limits.FLEET_ENTRIES)
        floor_nodes = np.full(numbered(space).size, -1, np.int32)
        floor_nodes[space_nodes] = np.arange(len(space_nodes))

        merged = kernels.compiled.merged if compiled else Edges.merged
        moves = floor_nodes[pairs[is_move]].astype(np.int64)
        edges = merged(len(space_nodes), moves, costs[is_move], False)
        tails, heads = space_nodes[edges.sources], space_nodes[edges.targets]
        crossings = gridded(space).crossings(tails, heads) if Trait.GRID in space.traits else None
        headings = headings_of(space, tails, heads) if turns else np.full(len(tails), -1)
        turn_ticks = ticks_to_turn(space) if turns else np.zeros((1, 1))
        roads = roads_of(edges, edges.costs / usual, headings, turn_ticks)
        return cls(version, roads, crossings, space_nodes, floor_nodes)

    @property
    def has_turns(self) -> bool:
        return len(self.roads.turn_prices) > 1

    def nodes_from(self, old: "Floor", nodes: Array) -> Array:
        """What some nodes of an earlier floor are here, or -1."""
        found: Array = np.where(nodes < 0, -1, self.floor_nodes[old.space_nodes[nodes]])
        return found

    def has_steps(self, tails: Array, heads: Array) -> bool:
        if not len(self.roads.targets):
            return not len(tails)
        found = Edges(self.roads.first, self.roads.targets, self.roads.prices).slots(tails, heads)
        return bool(((found >= 0) & (tails >= 0) & (heads >= 0)).all())


def ways_out(space: Space, places: Sequence[State]) -> Array:
    """The steps from the cells that have closed under their units."""
    steps = []
    if Trait.GRID in space.traits:
        grid = gridded(space)
        for place in places:
            if not grid.is_open(place):
                steps += [numbered(space).nodes_of([place, to]) for to, _, _ in grid.moves(place)]
    return np.array(steps, np.int32).reshape(-1, 2)


def roads_of(edges: Edges, shares: Array, headings: Array, turn_ticks: Array) -> Roads:
    """`shares` has each edge's cost, as a multiple of the usual one."""
    sources, numbers = edges.sources, np.arange(len(edges.targets))
    entering = Edges.of(edges.size, edges.targets, numbers, numbers)
    prices = np.clip(np.round(USUAL_PRICE * shares), 1, MOST_PRICE // 2)
    opposites = edges.slots(edges.targets, sources)
    forward = edges.first, edges.targets, prices, opposites
    arrays = *forward, entering.first, entering.targets, sources, headings, TURN_PRICE * turn_ticks
    return Roads(*(np.ascontiguousarray(array, np.int32) for array in arrays))


def headings_of(space: Space, tails: Array, heads: Array) -> Array:
    """For each step between two of a grid's nodes, its move; or -1, through a portal."""
    board = board_of(space)
    assert board
    grid = board.grid
    cells, ends = (
        np.array(np.unravel_index(each, grid.terrain.padded)) - grid.terrain.pad
        for each in (tails, heads)
    )
    headings = np.full(len(tails), -1)
    for heading, way in reversed([*enumerate(grid.movement.ways)]):
        landings = np.array(grid.topology.step(tuple(cells), way.offset))
        if grid.rules.wrap:
            landings %= np.array(grid.shape)[:, None]
        headings[(landings == ends).all(axis=0)] = heading
    return headings


def ticks_to_turn(space: Space) -> Array:
    """From each heading to each, where a tick turns a unit to any within a quarter turn."""
    quarters = np.array(gridded(space).quarters(None)[:-1])
    ticks = np.where(quarters < 1 + 1e-9, 1.0, np.inf)
    np.fill_diagonal(ticks, 0)
    for middle in range(len(ticks)):  # by Floyd and Warshall's method
        ticks = np.minimum(ticks, ticks[:, [middle]] + ticks[[middle]])
    if np.isinf(ticks).any():
        raise InputError("turns needs moves that lead round by quarter turns, as 4, 8 or hex do.")
    return ticks.astype(np.int32)
