"""Large neighbourhood search (MAPF-LNS): lowers a plan's sum of costs while there is time.

A neighbourhood of a few agents is taken out of the plan. Prioritized planning then finds them new
paths, one by one, round all the rest. The kernel of this name has more kinds of neighbourhood, and
runs on several threads, so the two engines do not give the same plan.

Li, Chen, Harabor, Stuckey and Koenig, "Anytime Multi-Agent Path Finding via Large Neighborhood
Search", IJCAI 2021.
"""

import random
from itertools import count
from time import perf_counter

from clew.crowds.joint_astar import Restrictions, cheapest_paths
from clew.crowds.plans import Path, paths_of, plan_of, sum_of_path_costs
from clew.crowds.reservation_table import ReservationTable
from clew.kernels.crowds.instance import Instance
from clew.kernels.layout import Array
from clew.search.budget import Budget

BLOCKER_COUNTS = 0, 1, 3  # how many of those in a delayed agent's way are replanned with it


def improve(instance: Instance, plans: list[Array], seed: int, budget: Budget) -> None:
    """Improve on the first of `plans`, and append the best found, even after Ctrl-C or `Spent`."""
    began = perf_counter()
    search = Lns(instance, paths_of(plans[0]), seed)
    try:
        while delayed := search.delayed_agents():
            budget.check()
            tell_progress(budget, began, sum_of_path_costs(search.paths))
            search.replan(search.neighborhood(delayed), budget)
    finally:
        plans.append(plan_of(search.paths))


def tell_progress(budget: Budget, began: float, cost: int) -> None:
    def tenths_until(time: float) -> int:
        return int(10 * min(time - began, 1e9))  # the deadline may be infinite

    done = tenths_until(perf_counter())
    budget.tell(f"Improving: cost {cost:,}", done, tenths_until(budget.deadline))


class Lns:
    def __init__(self, instance: Instance, paths: list[Path], seed: int) -> None:
        self.instance = instance
        self.paths = paths  # only ever replaced whole, so that Ctrl-C leaves a sound plan
        self.table = ReservationTable(paths, instance.passage)
        self.shortest: list[int] = instance.shortest_lengths().tolist()
        self.random = random.Random(seed)

    def delay(self, agent: int, path: Path) -> int:
        return len(path) - 1 - self.shortest[agent]

    def delayed_agents(self) -> list[int]:
        return [agent for agent, path in enumerate(self.paths) if self.delay(agent, path)]

    def neighborhood(self, delayed: list[int]) -> list[int]:
        """An agent-based neighbourhood: a delayed agent, and then some that are in its way."""
        agent = self.random.choice(delayed)
        blockers = self.blockers(agent)
        wanted = self.random.choice(BLOCKER_COUNTS)
        return [agent, *self.random.sample(blockers, min(len(blockers), wanted))]

    def blockers(self, agent: int) -> list[int]:
        """The agents that would conflict with one of an agent's shortest paths."""
        shortest_path = self.random_shortest_path(agent)
        table = ReservationTable([shortest_path], self.instance.passage)

        def conflicts(path: Path) -> bool:
            is_parked_on_it = path[-1] in shortest_path[len(path) :]
            return is_parked_on_it or any(map(table.is_conflict, path, path[1:], count(1)))

        return [
            other for other, path in enumerate(self.paths) if other != agent and conflicts(path)
        ]

    def random_shortest_path(self, agent: int) -> Path:
        distances = self.instance.distances[agent]
        path = [self.paths[agent][0]]
        for left in range(self.shortest[agent], 0, -1):
            nearer = [to for to in self.instance.neighbors(path[-1]) if distances[to] < left]
            path.append(self.random.choice(nearer))
        return path

    def replan(self, neighborhood: list[int], budget: Budget) -> None:
        """Give the agents new paths in turn, and keep those unless they cost more in all."""
        for agent in neighborhood:
            self.table.remove(self.paths[agent])
        slack = sum(self.delay(agent, self.paths[agent]) for agent in neighborhood)
        new_paths: dict[int, Path] = {}
        for agent in neighborhood:
            path = self.cheapest_path(agent, self.shortest[agent] + slack, budget)
            if path is None:
                break
            slack -= self.delay(agent, path)
            new_paths[agent] = path
            self.table.add(path)
        if len(new_paths) == len(neighborhood):
            self.paths = [new_paths.get(agent, path) for agent, path in enumerate(self.paths)]
            return
        for path in new_paths.values():
            self.table.remove(path)
        for agent in neighborhood:
            self.table.add(self.paths[agent])

    def cheapest_path(self, agent: int, max_cost: int, budget: Budget) -> Path | None:
        is_conflict = self.table.is_conflict
        restrictions = Restrictions(
            earliest_finish=[self.table.free_from(self.instance.goals.item(agent))],
            forbids=lambda _, tail, head, tick: is_conflict(tail, head, tick),
            horizon=self.table.horizon,
            max_cost=max_cost,
        )
        found = cheapest_paths(self.instance, [agent], restrictions, budget)
        return None if found is None else found[0]
