"""One tick of a fleet: who goes first, and the next pose of each unit."""

from copy import copy
from typing import Any

import numpy as np

from clew import kernels
from clew.crowds.pibt import Pibt
from clew.fleets.escort import NO_PROMISE, Escort
from clew.fleets.floor import Floor
from clew.fleets.guidance import NOBODY, TRAP, UNGUIDED, Guidance
from clew.fleets.rescue import rescue_stages, stages_with_traps
from clew.fleets.turning import Poses, Turning
from clew.fleets.yielding import Delays, Yielding
from clew.kernels.crowds.instance import UNREACHABLE
from clew.kernels.crowds.traffic import USUAL_PRICE
from clew.kernels.layout import Array

REFRESH_TICKS = 64  # in which every guide is worked out again
# A unit is overdue after the ticks that it takes to cross a square floor so many times.
OVERDUE_CROSSINGS = 8
RESCUE_PATIENCE = 16  # ticks with no progress, of a unit that is overdue
MOST_RESCUE_STEPS = 100
# A unit that made no progress counts as this much further off, so that moving lines keep moving.
STALLED_REST = 100 * USUAL_PRICE
# The classes of priority, from the lowest.
WITHOUT_A_WAY, IN_THE_OPEN, IN_A_NARROW_PLACE, OVERDUE = range(4)


class Steering:
    """All that it holds is advice, which can be made afresh from the units' places and goals."""

    def __init__(self, floor: Floor, count: int, compiled: bool) -> None:
        self.floor = floor
        self.guidance = Guidance(floor, count, compiled)
        self.yielding = Yielding(self.guidance)
        self.pibt = (kernels.compiled.Pibt if compiled else Pibt)(self.guidance.instance)
        self.turning = Turning(self.guidance, compiled) if floor.has_turns else None
        self.is_narrow = np.diff(floor.roads.first) <= 2  # by node: a door, or a corridor
        self.is_overdue = np.zeros(count, bool)  # then its guide is kept until it arrives
        self.delays = Delays(np.zeros(count, np.int32), np.zeros(count, np.int32))
        self.last_places = np.zeros(count, np.int32)
        self.escort: Escort | None = None
        self.next_rescue = np.zeros(count, np.int64)  # the tick before which none is tried again
        self.is_new = True  # then its guides cannot tell progress from going to and fro

    def take_over(self, old: "Steering") -> None:
        """After an edit, go on with what was under way, so that edits starve nobody."""
        self.delays, self.next_rescue = old.delays, old.next_rescue
        self.last_places = self.floor.nodes_from(old.floor, old.last_places)
        self.escort = copy(old.escort)  # the old steering stays whole, in case of Ctrl-C
        if self.escort:
            self.escort.move_to(self.floor)

    def next_poses(self, poses: Poses, goals: Array, ages: Array, tick: int, seed: int) -> Poses:
        places = poses.places
        self.yielding.end(places, tick)
        self.guide_anew(places, goals)
        self.refresh(places, goals, tick)
        self.count_delays(places)
        hints, priorities = self.guidance.hints(places), self.priorities(places, ages)
        self.yielding.begin(places, hints, priorities, self.delays, tick)
        for unit, claim in self.yielding.claims.items():
            priorities[unit], hints[unit] = priorities[claim.claimant] + 1, NOBODY
        self.keep_escort(places, goals, priorities, tick)
        self.is_new = False
        order = np.argsort(-priorities, kind="stable").astype(np.int32)
        if self.turning:
            is_urgent = priorities > priorities_of(IN_THE_OPEN, 0, len(places)) + 1
            return self.turning.after_tick(poses, order, is_urgent, hints, seed, self.escort)
        return poses._replace(places=self.next_places(places, order, hints, seed))

    def next_places(self, places: Array, order: Array, hints: Array, seed: int) -> Array:
        escort = self.escort
        promised = escort.promises(places) if escort else np.full_like(places, NO_PROMISE)
        following = self.pibt.step(places, order, seed, hints, promised)
        assert following is not None, "a unit can always stay"
        nodes = np.asarray(following, np.int32)
        return escort.without_intruders(places, nodes) if escort else nodes

    def guide_anew(self, places: Array, goals: Array) -> None:
        """Guide each unit that has a new goal or none, or has had to go where it has no way."""
        guidance, claims = self.guidance, self.yielding.claims
        rests = guidance.rests(places)
        is_lost = (rests == UNREACHABLE) | ((rests == TRAP) & ~guidance.has_way)
        for unit in np.flatnonzero(is_lost).tolist():
            claims.pop(unit, None)
            guidance.guided_to[unit] = UNGUIDED
        for unit in np.flatnonzero(goals != guidance.guided_to).tolist():
            if unit not in claims:
                self.delays.stalled[unit] *= guidance.guided_to[unit] == UNGUIDED
                guidance.guide(unit, places.item(unit), goals.item(unit))

    def refresh(self, places: Array, goals: Array, tick: int) -> None:
        """The units take turns to have their guides fitted to the traffic as it now is."""
        for unit in range(tick % REFRESH_TICKS, len(places), REFRESH_TICKS):
            keeps_its_guide = self.is_overdue[unit] or unit in self.yielding.claims
            if self.guidance.has_way[unit] and not keeps_its_guide:
                self.guidance.guide(unit, places.item(unit), goals.item(unit))

    def count_delays(self, places: Array) -> None:
        guidance, rests = self.guidance, self.guidance.rests(places)
        is_content = (rests < guidance.closest) | ~guidance.has_way
        self.delays = Delays(
            stalled=np.where(is_content, 0, self.delays.stalled + 1),
            still=np.where(places == self.last_places, self.delays.still + 1, 0),
        )
        np.minimum(guidance.closest, rests, out=guidance.closest)
        self.last_places = places

    def priorities(self, places: Array, ages: Array) -> Array:
        """Overdue units go first, the oldest foremost. Of the rest, those in a narrow place do, so
        that they clear it; and within each class, those that are nearest their goals.
        """
        guidance = self.guidance
        is_old = ages > OVERDUE_CROSSINGS * np.sqrt(len(self.is_narrow))
        self.is_overdue = is_old & guidance.has_way
        classes = np.select(
            [~guidance.has_way, self.is_overdue, self.is_narrow[places]],
            [WITHOUT_A_WAY, OVERDUE, IN_A_NARROW_PLACE],
            IN_THE_OPEN,
        )
        rests = guidance.rests(places) + STALLED_REST * (self.delays.stalled > 0)
        nearness = np.where(guidance.has_way, -rests.astype(np.int64), 0)
        merits = np.where(self.is_overdue, ages, nearness)
        priorities: Array = priorities_of(classes, merits, len(ages)) - 2 * guidance.units
        return priorities

    def keep_escort(self, places: Array, goals: Array, priorities: Array, tick: int) -> None:
        """End a rescue that is done with, and begin one for the oldest unit that needs it."""
        if self.escort and self.escort.goes_on(places, goals):
            return
        self.escort = None
        is_stalled = self.is_new | (self.delays.stalled >= RESCUE_PATIENCE)
        is_due = self.is_overdue & is_stalled & (self.next_rescue <= tick)
        if is_due.any():
            unit = int(np.flatnonzero(is_due)[priorities[is_due].argmax()])
            self.escort = self.escort_for(unit, places, goals)
            if self.escort is None:
                self.next_rescue[unit] = tick + RESCUE_PATIENCE

    def escort_for(self, unit: int, places: Array, goals: Array) -> Escort | None:
        guidance, goal = self.guidance, goals.item(unit)
        if self.yielding.claims.pop(unit, None):
            guidance.guide(unit, places.item(unit), goal)
        route = guidance.route_of(unit, places.item(unit), MOST_RESCUE_STEPS)
        others = {*np.delete(places, unit).tolist()}
        stages = rescue_stages(self.floor.roads, guidance.reachability.inner_edges, route, others)
        if not stages and guidance.reachability.has_one_way_edges:
            busy = others & {*places[guidance.has_way].tolist()}
            stages = stages_with_traps(self.floor.roads, route, others, busy)
        if not stages:
            return None
        if self.floor.crossings is not None:  # two steps of one stage might cross
            stages = [[step] for stage in stages for step in reversed(stage)]
        escort = Escort(unit, goal, stages, self.floor)
        escort.goes_on(places, goals)
        return escort


def priorities_of(classes: Any, merits: Any, unit_count: int) -> Any:
    """Even numbers, with room below each for a different one for every unit.

    A unit that yields takes an odd one, to go just before its claimant.
    """
    return 2 * unit_count * (classes * (UNREACHABLE + STALLED_REST + 1) + merits)
