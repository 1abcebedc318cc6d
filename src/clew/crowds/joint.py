"""The cheapest paths for one unit or a few together, by A* over their places and the tick.

The units move one at a time within a tick, so that each state has few successors (Standley, 2010).
"""

import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from clew import limits
from clew.crowds.stadium import Path, Stadium
from clew.errors import Spent
from clew.search.budget import Budget

ENTRY_BYTES = 400


class Terms(NamedTuple):
    """What the other units leave open."""

    soonest: Sequence[int]  # for each of the group, the first tick from which it may stay at home
    bars: Callable[[int, int, int, int], bool]  # a unit's step or wait that would end at a tick
    horizon: int  # after this tick, `bars` no longer changes
    dislikes: Callable[[int, int, int], bool] = lambda tail, head, tick: False  # it breaks ties
    most: float = math.inf  # nothing dearer is of use


def cheapest(
    stadium: Stadium, group: Sequence[int], terms: Terms, budget: Budget
) -> list[Path] | None:
    steps, everyone = [stadium.steps[unit] for unit in group], (1 << len(group)) - 1

    def rest(member: int, node: int, tick: int) -> int:
        return max(steps[member][node], terms.soonest[member] - tick)

    starts, order, taken = tuple(stadium.starts[unit] for unit in group), count(), set()
    ahead = sum(rest(member, node, 0) for member, node in enumerate(starts))
    # `done` has a bit for each member that is home for good, and `moved` the next nodes so far.
    queue: list[Any] = [(ahead, 0, ahead, 0, 0, starts, (), 0, None)]
    for popped in count():
        if not queue:
            break
        if not popped % 64 and (
            budget.is_up() or (len(queue) + popped) * ENTRY_BYTES > limits.CROWD_BYTES
        ):
            raise Spent
        total, disliked, ahead, _, tick, now, moved, done, trail = heappop(queue)
        if not moved:
            if (state := (min(tick, terms.horizon), now, done)) in taken:
                continue
            taken.add(state)
            trail = now, done, trail
            if done == everyone:
                return paths_in(trail, len(group))
        unit, here, bit = group[member := len(moved)], now[member], 1 << member
        # Each option is a node, what it adds to the cost and to the estimate, and who is then done.
        options = [(here, 0, 0, done | bit)] * (bool(done & bit) or not rest(member, here, tick))
        for to in () if done & bit else stadium.choices(unit, here):
            if not terms.bars(unit, here, to, tick + 1):
                options.append((to, 1, rest(member, to, tick + 1) - rest(member, here, tick), done))
        for to, cost, change, then in options:
            if total + cost + change <= terms.most and not clashes(stadium, now, moved, to):
                keys = (
                    total + cost + change,
                    disliked + (cost and terms.dislikes(here, to, tick + 1)),
                    ahead + change,
                )
                place = (
                    (tick + 1, (*moved, to), ())
                    if member + 1 == len(now)
                    else (tick, now, (*moved, to))
                )
                heappush(queue, (*keys, -next(order), *place, then, trail))
    return None


def clashes(stadium: Stadium, now: Sequence[int], moved: Sequence[int], to: int) -> bool:
    if to in moved:
        return True
    if not moved or to == (here := now[len(moved)]):
        return False
    passage = stadium.passage(here, to)
    return any(
        a != b and stadium.passage(a, b) == passage for a, b in zip(now, moved, strict=False)
    )


def paths_in(trail: Any, members: int) -> list[Path]:
    paths: list[list[int]] = [[] for _ in range(members)]
    while trail:
        now, done, trail = trail
        for member, path in enumerate(paths):
            path += [] if done >> member & 1 else [now[member]]
    return [path[::-1] for path in paths]
