"""Carries out a rescue's stages, while the rest of the fleet keeps off the nodes that they use."""

import numpy as np

from clew.fleets.floor import Floor
from clew.fleets.rescue import Stage
from clew.kernels.layout import Array
from clew.spaces.transaction import Transaction

NO_PROMISE = -1
MOST_PAUSED_TICKS = 32  # for which a rescue waits, when an edit has closed one of its steps


class Escort:
    """Its stages hold the space's own nodes, so that they outlast a node's closing for a while."""

    def __init__(self, unit: int, goal: int, stages: list[Stage], floor: Floor) -> None:
        in_space = floor.space_nodes.item
        self.unit, self.goal = unit, in_space(goal)
        self.stages = [[(in_space(a), in_space(b)) for a, b in stage] for stage in stages]
        self.nodes = [node for stage in self.stages for step in stage for node in step]
        self.stage: Stage = []  # that is under way
        self.bound_for: dict[int, int] = {}  # by unit, in that stage
        self.is_paused, self.paused_ticks = False, 0
        self.close_nodes_of(floor)

    def close_nodes_of(self, floor: Floor) -> None:
        nodes = floor.floor_nodes[self.nodes]
        self.floor = floor
        self.is_closed = np.zeros(len(floor.space_nodes), bool)
        self.is_closed[nodes[nodes >= 0]] = True

    def move_to(self, floor: Floor) -> None:
        """Go on after an edit, or pause."""
        self.close_nodes_of(floor)
        self.is_paused = self.has_a_closed_step()

    def has_a_closed_step(self) -> bool:
        """Among those that are left. To ask takes time for every edge of the floor."""
        steps = [step for stage in (self.stage, *self.stages) for step in stage]
        return not self.floor.has_steps(*self.floor.floor_nodes[np.array(steps)].T)

    def goes_on(self, places: Array, goals: Array) -> bool:
        """Ask once a tick. It begins the next stage, once the last has ended."""
        if goals[self.unit] != self.floor.floor_nodes[self.goal]:
            return False
        self.paused_ticks = self.paused_ticks + 1 if self.is_paused else 0
        nodes = self.floor.space_nodes[places]
        if any(nodes[unit] != node for unit, node in self.bound_for.items()):
            return self.paused_ticks <= MOST_PAUSED_TICKS
        if not self.stages:
            return False
        unit_at = {node: unit for unit, node in enumerate(nodes.tolist())}
        stage, *later = self.stages
        bound_for = {unit_at[tail]: head for tail, head in stage}
        transaction = Transaction()
        transaction.set(self, stage=stage, stages=later, bound_for=bound_for)
        transaction.commit()
        if self.is_paused:  # perhaps only for a step of the stage that has ended
            self.is_paused = self.has_a_closed_step()
        return True

    def promises(self, places: Array) -> Array:
        """The units on its nodes stay, but for those of the stage."""
        promised = np.where(self.is_closed[places], places, NO_PROMISE).astype(np.int32)
        if not self.is_paused:
            promised[[*self.bound_for]] = self.floor.floor_nodes[[*self.bound_for.values()]]
        return promised

    def without_intruders(self, places: Array, following: Array) -> Array:
        intrudes = self.is_closed[following] & ~self.is_closed[places]
        moves = held_back(places, following, (following != places) & ~intrudes)
        return np.where(moves, following, places)


def held_back(places: Array, following: Array, moves: Array) -> Array:
    """Which units still move, when one that stays holds up the one behind, and so down the line."""
    bound_for = np.full(max(places.max(), following.max()) + 1, -1)
    movers = np.flatnonzero(following != places)
    bound_for[following[movers]] = movers
    moves, held = moves.copy(), np.flatnonzero(~moves)
    while len(held):
        behind = bound_for[places[held]]
        held = behind[(behind >= 0) & moves[behind]]
        moves[held] = False
    return moves
