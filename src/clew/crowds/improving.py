"""Lowers a plan's cost for as long as there is time, by large neighbourhood search.

A few units are taken out and planned again, one by one, round all the rest (Li and others, 2021).
Each method adds to a list of `plans`, so that its best is there however it is ended.
"""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from time import monotonic

from clew import kernels, limits
from clew.crowds.collisions import Traffic
from clew.crowds.joint import Terms, cheapest
from clew.crowds.stadium import Path, Stadium, arrivals, cost_of, noise, paths_of, plan_of, ticks_in
from clew.crowds.staging import THREADS
from clew.kernels.layout import Arena, Array
from clew.search.budget import Budget

# For threads in turn: what a meeting and a step against the flow cost, and the longest detour.
# The first suits open ground, and the second doors and aisles.
SPREADS = (20, 0, 10), (1, 0.15, 40)
SPREADING_SHARE, SPREADING_ROUNDS = 0.15, 6


def improve_in_threads(arena: Arena, plans: list[Array], seed: int, budget: Budget) -> None:
    """It first tries for a better plan to begin with, from paths that are spread out."""
    compiled, least, began = kernels.compiled, int(arena.lengths().sum()), monotonic()
    first_cost, ledger = cost_of(plans[0]), None

    def spread(thread: int, budget: Budget) -> None:
        salt = noise(seed, thread, 1) << 32
        spreader = compiled.Spreader(arena, salt, *SPREADS[thread % len(SPREADS)])
        for round in range(SPREADING_ROUNDS):
            hints, room = spreader.spread(budget), limits.CROWD_BYTES // THREADS
            if (found := compiled.first_plan(arena, salt + round, room, budget, hints)[1]) is None:
                return
            plans.append(found)

    def refine(thread: int, budget: Budget) -> None:
        assert ledger
        compiled.Refiner(arena, ledger, noise(seed, thread, 2) << 32).refine(least, budget)

    def on_every_thread(work: Callable[[int, Budget], None], part: Budget) -> None:
        with ThreadPoolExecutor(THREADS) as pool, part.leashed() as leashed:
            jobs = [pool.submit(work, thread, leashed) for thread in range(THREADS)]
            while wait(jobs, 0.1).not_done:
                report(budget, began, ledger.cost if ledger else first_cost)
            for job in jobs:
                job.result()

    try:
        on_every_thread(spread, budget.within(min(SPREADING_SHARE * (budget.deadline - began), 5)))
        ledger = compiled.Ledger(best := min(plans, key=cost_of), arrivals(best))
        on_every_thread(refine, budget)
    finally:
        plans += [ledger.plan()] if ledger else []


def improve_plainly(arena: Arena, plans: list[Array], seed: int, budget: Budget) -> None:
    stadium, paths, began = Stadium(arena), paths_of(plans[0]), monotonic()
    lengths, chance = arena.lengths().tolist(), random.Random(seed)
    try:
        traffic = Traffic(paths, stadium.passage)
        while late := [unit for unit in stadium.units if len(paths[unit]) - 1 > lengths[unit]]:
            budget.check()
            report(budget, began, ticks_in(paths))
            near = blockers(stadium, paths, unit := chance.choice(late), chance)
            chosen = [unit, *chance.sample(near, min(len(near), chance.choice([0, 1, 3])))]
            paths = replanned(stadium, paths, chosen, traffic, budget)
    finally:
        plans.append(plan_of(paths))


def blockers(stadium: Stadium, paths: list[Path], unit: int, chance: random.Random) -> list[int]:
    """The others that it would meet on one of its shortest ways, or that then pass its goal."""
    steps, way = stadium.steps[unit], [stadium.starts[unit]]
    while left := steps[way[-1]]:
        way.append(chance.choice([to for to in stadium.ways(way[-1]) if steps[to] < left]))
    alone = Traffic([way], stadium.passage)
    return [
        other
        for other, path in enumerate(paths)
        if other != unit
        and (path[-1] in way[len(path) :] or any(map(alone.meets, path, path[1:], count(1))))
    ]


def replanned(
    stadium: Stadium, paths: list[Path], chosen: list[int], traffic: Traffic, budget: Budget
) -> list[Path]:
    """With new paths for those chosen, unless they would be dearer. `traffic` is kept in step."""
    least = {unit: stadium.steps[unit][stadium.starts[unit]] for unit in chosen}
    slack, fresh = sum(len(paths[unit]) - 1 - least[unit] for unit in chosen), {}
    for unit in chosen:
        traffic.book(paths[unit], -1)
    for unit in chosen:
        soonest = [traffic.free_from(stadium.goals[unit])]
        terms = Terms(
            soonest,
            lambda _, *step: traffic.meets(*step),
            traffic.horizon,
            most=least[unit] + slack,
        )
        if (found := cheapest(stadium, [unit], terms, budget)) is None:
            break
        fresh[unit], slack = found[0], slack - (len(found[0]) - 1 - least[unit])
        traffic.book(fresh[unit], 1)
    else:
        return [fresh.get(unit, path) for unit, path in enumerate(paths)]
    for path in fresh.values():
        traffic.book(path, -1)
    for unit in chosen:
        traffic.book(paths[unit], 1)
    return paths


def report(budget: Budget, began: float, cost: int) -> None:
    tenths = (int(10 * min(each - began, 1e9)) for each in (monotonic(), budget.deadline))
    budget.tell(f"Improving: cost {cost:,}", *tenths)
