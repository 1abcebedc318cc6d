"""Keeps each unit's guide to its goal up to date with its orders and with the traffic."""

import numpy as np

from clew import kernels
from clew.fleets.floor import Floor
from clew.fleets.reachability import Reachability
from clew.fleets.router import Router
from clew.kernels.crowds.instance import UNREACHABLE, Instance
from clew.kernels.crowds.traffic import NO_STEP, Guides, Tolls
from clew.kernels.layout import Array

NOBODY = IDLE = -1
UNGUIDED = -2  # in place of the goal that a unit's guide leads to
TOLLS = Tolls(contraflow=140, congestion=16)
TOLLS_WITH_TURNS = Tolls(contraflow=210, congestion=28)  # as a unit is longer at each node
TRAP = 10_000  # in the table of an idle unit that can only step where it could not come back from
FURTHEST = UNREACHABLE - 1


class Guidance:
    def __init__(self, floor: Floor, count: int, compiled: bool) -> None:
        roads, nodes = floor.roads, len(floor.space_nodes)
        self.roads, self.units = roads, np.arange(count)
        self.tolls = TOLLS_WITH_TURNS if floor.has_turns else TOLLS
        tables, policies = (np.zeros((count, nodes), kind) for kind in (np.uint16, np.uint8))
        flows = np.zeros(len(roads.targets), np.int32), np.zeros(nodes, np.int32)
        self.guides = Guides(tables, policies, *flows)
        self.router = (kernels.compiled.Router if compiled else Router)(roads, self.guides)
        self.reachability = Reachability(roads)
        self.guided_to = np.full(count, UNGUIDED, np.int32)
        self.has_way = np.zeros(count, bool)  # to its goal
        self.closest = np.zeros(count, np.int32)  # the least that its table has said so far
        starts = np.zeros(count, np.int32)  # which PIBT never reads
        self.instance = Instance(
            roads.first, roads.targets, floor.crossings, starts, self.guided_to, tables
        )

    def rests(self, places: Array) -> Array:
        """What each unit's table says of the rest of its way."""
        rests: Array = self.guides.tables[self.units, places]
        return rests

    def reaches(self, places: Array, goals: Array) -> Array:
        """Whether each unit has a way to its goal. To ask changes no guide."""
        has_way: Array = self.has_way & (goals != IDLE)
        for unit in np.flatnonzero((goals != self.guided_to) & (goals != IDLE)).tolist():
            has_way[unit] = self.reachability.leads(places.item(unit), goals.item(unit))
        return has_way

    def guide(self, unit: int, place: int, goal: int) -> None:
        table, has_way = self.guides.tables[unit], False
        self.guided_to[unit] = UNGUIDED  # in case this is interrupted
        if goal != IDLE:
            self.router.guide(unit, place, goal, self.tolls)
            has_way = table.item(place) != UNREACHABLE
        if not has_way:
            self.router.forget(unit)
            trap = TRAP if self.reachability.has_only_traps(place) else UNREACHABLE
            table[:] = trap * self.reachability.traps_for(place)
            self.guides.policies[unit] = NO_STEP
        self.has_way[unit], self.closest[unit] = has_way, table.item(place)
        self.guided_to[unit] = goal

    def guide_away(self, unit: int, other: int) -> None:
        """Lead a unit away from another's goal, until it is next guided."""
        self.guided_to[unit] = UNGUIDED
        own, others = self.guides.tables[unit], self.guides.tables[other]
        away = FURTHEST - np.minimum(others, FURTHEST - 1)
        np.copyto(own, np.where(others == UNREACHABLE, FURTHEST, away), where=own != UNREACHABLE)
        self.guides.policies[unit] = NO_STEP

    def hints(self, places: Array) -> Array:
        """The node to which each unit's policy leads. One with nowhere to go prefers to stay."""
        steps = self.guides.policies[self.units, places]
        hints = np.where(self.has_way, NOBODY, places).astype(np.int32)
        goes = steps != NO_STEP
        hints[goes] = self.roads.targets[self.roads.first[places[goes]] + steps[goes]]
        for unit in np.flatnonzero(hints == NOBODY).tolist():
            hints[unit] = self.onward(unit, places.item(unit))
        return hints

    def onward(self, unit: int, node: int) -> int:
        """A policy cannot name every edge of a hub, so there the table says. NOBODY at the goal."""
        first, table = self.roads.first, self.guides.tables[unit]
        heads = self.roads.targets[first[node] : first[node + 1]]
        step = self.guides.policies[unit, node]
        if step != NO_STEP:
            return int(heads[step])
        return int(heads[table[heads].argmin()]) if table[node] and len(heads) else NOBODY

    def route_of(self, unit: int, place: int, most_steps: int) -> list[int]:
        route = [place]
        while len(route) <= most_steps:
            node = self.onward(unit, route[-1])
            if node == NOBODY or node in route:  # a coarse table may tie at a hub
                break
            route.append(node)
        return route
