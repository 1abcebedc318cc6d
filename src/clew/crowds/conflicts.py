"""The plan of least cost, by conflict-based search (Sharon and others, 2015).

Each unit takes its own best path. At a collision the search forks: one unit or the other is barred
from it. Units that keep colliding are merged into a group, which is planned as one.
"""

import math
from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from clew import limits
from clew.crowds.collisions import Collision, Traffic, collisions, place_at
from clew.crowds.joint import Terms, cheapest
from clew.crowds.stadium import Path, Stadium, cost_of, plan_of, ticks_in
from clew.errors import Spent
from clew.kernels.layout import Arena, Array
from clew.search.budget import Budget

Group = tuple[int, ...]
MOST_TRIED = 4  # collisions, in looking for one that is sure to raise the cost


class Bar(NamedTuple):
    unit: int
    tick: int
    head: int | None = None  # it may not be here; or, with none, be home for good by then
    tail: int | None = None  # only if it comes from here
    lasting: bool = False  # and at every later tick


class Fork(NamedTuple):
    cost: int
    clashes: list[Collision]
    paths: list[Path]
    bars: tuple[Bar, ...]


def least_cost(arena: Arena, known: Array, budget: Budget) -> Array:
    """`known` is any plan. If the budget or the memory runs out, it raises `Spent`."""
    search = ConflictSearch(Stadium(arena), cost_of(known), budget)
    while (pair := search.run()) is not None:
        merged = (*pair[0], *pair[1])
        search.groups |= dict.fromkeys(merged, merged)
    return known if search.best is None else plan_of(search.best)


class ConflictSearch:
    def __init__(self, stadium: Stadium, to_beat: int, budget: Budget) -> None:
        self.stadium, self.to_beat, self.budget = stadium, to_beat, budget
        self.groups: dict[int, Group] = {unit: (unit,) for unit in stadium.units}
        self.best: list[Path] | None = None

    def run(self) -> tuple[Group, Group] | None:
        """It gives two groups to merge before the next run, unless it has settled the matter."""
        root: Fork | None = Fork(0, [], [[start] for start in self.stadium.starts], ())
        for group in dict.fromkeys(self.groups.values()):
            root = root and self.replanned(root, group, ())
        order, quarrels = count(), Counter[tuple[Group, Group]]()
        queue: list[Any] = [(0, 0, 0, root)] if root else []
        while queue:
            fork = heappop(queue)[-1]
            if not fork.clashes:
                self.best = fork.paths
                return None
            if (
                len(queue) * (2000 + 150 * len(fork.clashes) + 8 * len(fork.paths))
                > limits.CROWD_BYTES
            ):
                raise Spent
            self.budget.tell(f"No plan costs under {fork.cost:,}", fork.cost, self.to_beat)
            clash, children = self.split(fork)
            one, other = sorted(self.groups[unit] for unit in clash.units)
            quarrels[one, other] += 1
            # The bigger the joint search would be, the longer it is put off.
            if quarrels[one, other] > 8 + math.perm(self.stadium.size, len(one + other) - 2) // 8:
                return one, other
            for child in children:
                heappush(queue, (child.cost, len(child.clashes), -next(order), child))
        return None

    def split(self, fork: Fork) -> tuple[Collision, list[Fork]]:
        """At the collision that raises the cost most surely, of the first few."""
        tried = []
        for clash in fork.clashes[:MOST_TRIED]:
            made = (
                self.replanned(fork, self.groups[bar.unit], (bar,))
                for bar in bars_for(clash, fork.paths)
            )
            children = [child for child in made if child]
            for child in children:
                if child.cost == fork.cost and len(child.clashes) < len(fork.clashes):
                    return clash, [child._replace(bars=fork.bars)]  # a way round needs no fork
            tried.append((sum(child.cost == fork.cost for child in children), clash, children))
            if not tried[-1][0]:
                break
        return min(tried, key=lambda each: each[0])[1:]

    def replanned(self, fork: Fork, group: Group, more: tuple[Bar, ...]) -> Fork | None:
        """None if it cannot beat the plan that is known."""
        stadium, bars, paths = self.stadium, fork.bars + more, [*fork.paths]
        own = [bar for bar in bars if bar.unit in group]
        once = {bar[:4] for bar in own}
        shut = [bar for bar in own if bar.lasting]

        def is_barred(unit: int, tail: int, head: int, tick: int) -> bool:
            if (unit, tick, head, None) in once or (unit, tick, head, tail) in once:
                return True
            return any(bar.unit == unit and bar.head == head and bar.tick <= tick for bar in shut)

        def soonest(unit: int) -> int:
            homes = None, stadium.goals[unit]
            return max(
                (
                    bar.tick + 1
                    for bar in own
                    if bar.unit == unit and bar.head in homes and bar.tail is None
                ),
                default=0,
            )

        others = [path for unit, path in enumerate(paths) if unit not in group]
        spent = ticks_in(others)
        horizon = max((bar.tick + 1 for bar in own), default=0)
        terms = Terms(
            [*map(soonest, group)],
            is_barred,
            horizon,
            Traffic(others, stadium.passage).meets,
            self.to_beat - 1 - spent,
        )
        if (found := cheapest(stadium, group, terms, self.budget)) is None:
            return None
        for unit, path in zip(group, found, strict=True):
            paths[unit] = path
        return Fork(ticks_in(paths), [*collisions(paths, stadium.passage)], paths, bars)


def bars_for(clash: Collision, paths: list[Path]) -> Iterator[Bar]:
    """Every plan obeys one of the two."""
    tick, (one, other) = clash.tick, sorted(clash.units, key=lambda unit: len(paths[unit]))
    if not clash.in_passing and len(paths[one]) <= tick + 1:
        # The first is at home. Either it comes later, or the other keeps off from now on.
        yield from (Bar(one, tick), Bar(other, tick, paths[one][-1], lasting=True))
        return
    for unit in (one, other):
        tail = place_at(paths[unit], tick - 1) if clash.in_passing else None
        yield Bar(unit, tick, place_at(paths[unit], tick), tail)
