"""The last resort for a unit that PIBT cannot bring home: moves that are worked out in advance.

Only that unit has a goal here. The others are obstacles, any of which may be pushed into any free
node. It walks, pushing them ahead. Where there is no room ahead, it first steps aside at a
junction, while they are pushed out past it. Where that fails too, as among one-way steps, every
arrangement of the units nearby is tried. Only if all that fails is an idle unit pushed into a trap.

Luna and Bekris, "Push and swap: fast cooperative path-finding with completeness guarantees", IJCAI,
2011, has the pushes. Papadimitriou, Raghavan, Sudan and Tamaki, "Motion planning on a graph",
FOCS, 1994, has the sidesteps.
"""

from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, permutations

import numpy as np

from clew.kernels.crowds.traffic import Roads
from clew.kernels.layout import Array

MOST_SIDINGS = 24  # that are tried for each sidestep
MOST_SIDESTEPS = 8
NEARBY_NODES, MOST_ARRANGEMENTS = 24, 5000
Arrangement = tuple[int, frozenset[int]]  # the rescued unit's node, and the others'
Stage = list[tuple[int, int]]  # steps that are made together, each by the unit that is at its tail


@dataclass
class Rehearsal:
    """The units as they would stand after some stages."""

    roads: Roads
    is_usable: Array  # by edge, for a push or a sidestep
    place: int  # of the unit that is being rescued
    taken: set[int]  # by the others
    stages: list[Stage]

    def copy(self) -> "Rehearsal":
        return Rehearsal(self.roads, self.is_usable, self.place, {*self.taken}, [*self.stages])

    def heads(self, node: int) -> list[int]:
        first = self.roads.first
        nodes: list[int] = self.roads.targets[first[node] : first[node + 1]].tolist()
        return nodes

    def neighbors(self, node: int) -> list[int]:
        edges = slice(self.roads.first[node], self.roads.first[node + 1])
        nodes: list[int] = self.roads.targets[edges][self.is_usable[edges]].tolist()
        return nodes

    def ways_from(self, first: int, shut: Container[int] = ()) -> Iterator[list[int]]:
        """A shortest way to each node, the nearest first."""
        ways, seen = [[first]], {first}
        for way in ways:  # which grows meanwhile
            yield way
            fresh = [to for to in self.neighbors(way[-1]) if to not in seen and to not in shut]
            seen.update(fresh)
            ways += ([*way, to] for to in fresh)

    def nearby(self) -> set[int]:
        return {way[-1] for way in islice(self.ways_from(self.place), NEARBY_NODES)}

    def clear(self, node: int, shut: Container[int]) -> bool:
        """Push the unit on a node, and any beyond it, toward the nearest free node."""
        way = next((way for way in self.ways_from(node, shut) if way[-1] not in self.taken), None)
        if way and len(way) > 1:
            self.taken ^= {way[0], way[-1]}
            self.stages.append([*pairwise(way)])
        return way is not None

    def walk(self, way: list[int]) -> bool:
        """Go along a way from the unit's place, as far as there is room. True at its end."""
        for node in way[1:]:
            if not self.clear(node, {self.place}):
                return False
            self.stages.append([(self.place, node)])
            self.place = node
        return True

    def sidings(self) -> Iterator[list[int]]:
        """The ways to the nodes that lie beside a junction."""
        ways = islice(self.ways_from(self.place), 1, 1000)
        return (way for way in ways if self.is_junction(way[-2]))

    def is_junction(self, node: int) -> bool:
        """Whether edges lead to or from more than two other nodes."""
        roads = self.roads
        tails = roads.sources[roads.edges_in[roads.first_in[node] : roads.first_in[node + 1]]]
        return len({*self.neighbors(node), *tails.tolist()}) > 2

    def ways_round(self, route: list[int]) -> Iterator["Rehearsal"]:
        """What comes of each sidestep; and then of each that needs another, to clear its siding."""
        sidings = [*islice(self.sidings(), MOST_SIDINGS)]
        for siding in sidings:
            tried = self.copy()
            tried.sidestep(siding, route)
            yield tried
        for first, second in permutations(sidings[: MOST_SIDINGS // 4], 2):
            tried = self.copy()
            tried.sidestep(first, second)
            if tried.place == second[-1]:
                tried.sidestep([tried.place], route)
                yield tried

    def sidestep(self, siding: list[int], route: list[int]) -> None:
        """Step aside, clear what can be cleared of a route, and come back to go along it."""
        if not self.walk(siding):
            return
        way_back = next(way for way in self.ways_from(self.place) if way[-1] == route[0])
        way = without_loops([*way_back, *route[1:]])
        shut = {self.place}
        for node in reversed(way[1:]):
            if not self.clear(node, shut):
                break
            shut.add(node)
        self.walk(way)


def rearranged(start: Rehearsal, route: list[int]) -> Iterator[Rehearsal]:
    """The fewest single steps, if there are few enough to find, that get further along a route."""
    nearby = start.nearby()
    onward = {node: [to for to in start.neighbors(node) if to in nearby] for node in nearby}
    ahead = {*route[1:]} - (start.taken - nearby)
    first = start.place, frozenset(start.taken & nearby)
    steps_to: dict[Arrangement, Stage] = {first: []}
    waiting = deque([first])
    while waiting and len(steps_to) < MOST_ARRANGEMENTS:
        place, others = arrangement = waiting.popleft()
        steps = steps_to[arrangement]
        if place in ahead:
            stages = [*start.stages, *([step] for step in steps)]
            yield replace(start, place=place, taken=start.taken - nearby | others, stages=stages)
            return
        edges = [(place, to) for to in start.heads(place) if to in ahead or to in onward[place]]
        edges += [(tail, to) for tail in sorted(others) for to in onward[tail]]
        for tail, head in edges:
            after = (head, others) if tail == place else (place, others - {tail} | {head})
            if head != place and head not in others and after not in steps_to:
                steps_to[after] = [*steps, (tail, head)]
                waiting.append(after)


def rescue_stages(roads: Roads, is_inner: Array, route: list[int], others: set[int]) -> list[Stage]:
    """The stages that take a unit to the end of its route, or none if they cannot be found.

    `is_inner` marks the edges that have a way back. Every push and sidestep keeps to those.
    """
    steps_left = {node: len(route) - 1 - at for at, node in enumerate(route)}
    best = Rehearsal(roads, is_inner, route[0], {*others}, [])
    best.walk(route)
    for _ in range(MOST_SIDESTEPS):
        left = steps_left[best.place]
        if not left:
            break
        rest = route[-1 - left :]
        tries = chain(best.ways_round(rest), rearranged(best, rest))
        better = next((each for each in tries if steps_left.get(each.place, left) < left), None)
        if better is None:
            break
        best = better
        best.walk(route[-1 - steps_left[best.place] :])
    return [] if steps_left[best.place] else best.stages


def stages_with_traps(
    roads: Roads, route: list[int], others: set[int], busy: set[int]
) -> list[Stage]:
    """The stages that take a unit along the nearby part of its route, by any steps of idle units.

    The `busy` units stay. Such steps cannot be taken back, so only a whole search will do.
    """
    off_route = others.difference(route)  # leaving these too makes for far fewer arrangements
    for staying in busy | off_route, busy:
        is_usable = ~(np.isin(roads.sources, [*staying]) | np.isin(roads.targets, [*staying]))
        start = Rehearsal(roads, is_usable, route[0], others, [])
        end = max(start.nearby() & {*route}, key=route.index)
        found = next(rearranged(start, [start.place, end]), None)
        if found and found.stages:
            return found.stages
    return []


def without_loops(way: list[int]) -> list[int]:
    last_visits = {node: at for at, node in enumerate(way)}
    kept, at = [], 0
    while at < len(way):
        kept.append(way[at])
        at = last_visits[way[at]] + 1
    return kept
