"""A first plan, by lazy search over where all the units stand (LaCAM: Okumura, 2023).

It goes depth first, and lets priority inheritance make each next moment. Each time that it comes
back to a moment, it forces more of the moves itself. In the end it has tried them all, so it finds
a plan whenever there is one.
"""

from dataclasses import dataclass, field

import numpy as np

from clew.crowds.stadium import Stadium, noise
from clew.crowds.tick import Tick
from clew.kernels.layout import FAR, Arena, Array
from clew.search.algorithm import Status
from clew.search.budget import Budget

RESTART_ODDS = 1000  # now and then it goes back to the start, rather than round in circles


@dataclass(slots=True)
class Moment:
    number: int
    nodes: tuple[int, ...]  # by unit
    order: list[int]  # the units, by priority
    parent: "Moment | None" = None
    ticks: int = 0
    choices: list[int] = field(default_factory=list)  # to force on the first units, next time

    @property
    def is_spent(self) -> bool:
        return len(self.choices) > len(self.nodes)


def first_plan(
    arena: Arena, seed: int, most_bytes: int, budget: Budget
) -> tuple[Status, Array | None]:
    stadium, salt, by_length = Stadium(arena), seed, arena.by_length().tolist()
    goals, most = tuple(stadium.goals), most_bytes // (400 + 50 * len(by_length))
    at = first = Moment(0, tuple(stadium.starts), by_length)
    at.order = ranked(at.nodes, by_length, by_length, goals)
    met, waiting = {at.nodes: at}, [at]
    while at.nodes != goals:
        while at.is_spent:
            if not waiting:
                return "no_path", None
            at = waiting.pop() if waiting[-1].is_spent else waiting[-1]
        if budget.is_up() or len(met) >= most:
            return "stopped", None
        salt = (salt * 6364136223846793005 + 1) % 2**64
        if not move_on(at, tick := Tick(stadium, at.nodes, salt)):
            continue
        nodes = tuple(tick.next[unit] for unit in stadium.units)
        if (known := met.get(nodes)) is None:
            order = ranked(nodes, at.order, by_length, goals)
            at = met[nodes] = Moment(len(met), nodes, order, at, at.ticks + 1)
            waiting.append(at)
            continue
        if at.ticks + 1 < known.ticks:
            known.parent, known.ticks = at, at.ticks + 1
        at = known if noise(salt, len(nodes), 0) % RESTART_ODDS else first
    trail = [at]
    while parent := trail[-1].parent:
        trail.append(parent)
    return "found", np.array([each.nodes for each in reversed(trail)], np.int32)


def ranked(
    nodes: tuple[int, ...], before: list[int], by_length: list[int], goals: tuple[int, ...]
) -> list[int]:
    """Those that have been away from their goals for longest come first."""
    away = [unit for unit in before if nodes[unit] != goals[unit]]
    return away + [unit for unit in by_length if nodes[unit] == goals[unit]]


def move_on(moment: Moment, tick: Tick) -> bool:
    """Make the forced moves, set the choices for next time, and let the other units shove."""
    stadium, choices, forced = tick.stadium, moment.choices, len(moment.choices)
    options = [
        [*stadium.ways(moment.nodes[unit]), moment.nodes[unit]] for unit in moment.order[:forced]
    ]
    made = 0
    for unit, choice, nodes in zip(moment.order, choices, options, strict=False):
        to = nodes[(choice + noise(0, moment.number, unit)) % len(nodes)]
        if stadium.steps[unit][to] == FAR or not tick.claim(unit, to):
            break
        made += 1
    # The choices count up like digits. After a clash, all that begin alike are passed over.
    del choices[made + 1 :]
    while choices and choices[-1] + 1 == len(options[len(choices) - 1]):
        choices.pop()
    if choices:
        choices[-1] += 1
    choices += [0] * (forced - len(choices) + (not choices))
    return made == forced and all(unit in tick.next or tick.shove(unit) for unit in moment.order)
