"""The compiled engine's `improve`: runs its kernels on several threads, in two phases.

First LaCAM makes more plans, guided by space utilization optimization. Then each thread runs large
neighbourhood search on the best of those, and shares what it gains with the others.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter
from typing import NamedTuple

from clew import kernels, limits
from clew.crowds.lns import tell_progress
from clew.crowds.plans import sum_of_costs
from clew.crowds.randomness import random_bits
from clew.crowds.threads import THREADS
from clew.kernels.crowds.instance import Instance
from clew.kernels.layout import Array
from clew.search.budget import Budget


class Penalties(NamedTuple):
    """The settings of space utilization optimization, in steps."""

    conflict_cost: float
    contraflow_cost: float
    max_detour: int


# The threads take these in turn. The first suits open ground, and the second doors and aisles.
PENALTIES = Penalties(20, 0, 10), Penalties(1, 0.15, 40)
# The first phase ends at whichever of these comes first.
GUIDED_SHARE_OF_TIME = 0.15
GUIDED_SECONDS = 5
GUIDED_ROUNDS = 6

SECONDS_BETWEEN_REPORTS = 0.1


def improve(instance: Instance, plans: list[Array], seed: int, budget: Budget) -> None:
    """Improve on the first of `plans`, and append what is found, even after Ctrl-C or `Spent`."""
    began = perf_counter()
    first_cost = sum_of_costs(plans[0])
    lower_bound = int(instance.shortest_lengths().sum())

    def run_guided_lacam(thread: int, budget: Budget) -> None:
        thread_seed = random_bits(seed, thread, 1) << 32
        penalties = PENALTIES[thread % len(PENALTIES)]
        add_guided_plans(instance, plans, thread_seed, penalties, budget)

    seconds = min(GUIDED_SHARE_OF_TIME * (budget.deadline - began), GUIDED_SECONDS)
    on_every_thread(
        run_guided_lacam, budget.within(seconds), lambda: tell_progress(budget, began, first_cost)
    )

    shared = kernels.compiled.SharedPlan(min(plans, key=sum_of_costs))

    def run_lns(thread: int, budget: Budget) -> None:
        thread_seed = random_bits(seed, thread, 2) << 32
        kernels.compiled.Lns(instance, shared, thread_seed).improve(lower_bound, budget)

    try:
        on_every_thread(run_lns, budget, lambda: tell_progress(budget, began, shared.cost))
    finally:
        plans.append(shared.plan())


def add_guided_plans(
    instance: Instance, plans: list[Array], seed: int, penalties: Penalties, budget: Budget
) -> None:
    """Append LaCAM's plan after each round of space utilization optimization."""
    optimizer = kernels.compiled.SpaceUtilization(instance, seed, *penalties)
    max_bytes = limits.CROWD_BYTES // THREADS
    for round in range(GUIDED_ROUNDS):
        guidance = optimizer.next_round(budget)
        _, plan = kernels.compiled.lacam(instance, seed + round, max_bytes, budget, guidance)
        if plan is None:
            return
        plans.append(plan)


def on_every_thread(
    work: Callable[[int, Budget], None], budget: Budget, report: Callable[[], None]
) -> None:
    """Run `work` with each thread's number, while the calling thread reports and hears Ctrl-C."""
    with ThreadPoolExecutor(THREADS) as pool, budget.cancellable() as shared_budget:
        jobs = [pool.submit(work, thread, shared_budget) for thread in range(THREADS)]
        while wait(jobs, SECONDS_BETWEEN_REPORTS).not_done:
            report()
        for job in jobs:
            job.result()
