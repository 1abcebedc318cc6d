"""The rules of a crowd, and a search over joint states, with none of clew's own code."""

import heapq
from itertools import combinations, count, pairwise, product


def crosses(one, other, shape, wrap):
    """Whether two steps are the two diagonals of one box of cells."""
    gaps = [abs(a - b) for a, b in zip(*one, strict=True)]
    gaps = [min(gap, size - gap) if wrap else gap for gap, size in zip(gaps, shape, strict=True)]
    same_box = [*map(set, zip(*one, strict=True))] == [*map(set, zip(*other, strict=True))]
    return max(gaps) == 1 and sum(gaps) > 1 and same_box


def is_safe(now, then, crossing):
    steps = [(a, b) for a, b in zip(now, then, strict=True) if a != b]
    if len({*then}) < len(then) or not {*steps}.isdisjoint((b, a) for a, b in steps):
        return False
    return not (crossing and any(crossing(*pair) for pair in combinations(steps, 2)))


def assert_sound(plan, graph, trips, crossing=None):
    paths = plan.paths
    assert [(path[0], path[-1]) for path in paths] == trips
    assert {*map(len, paths)} == {plan.makespan + 1}
    assert all(a == b or b in graph[a] for path in paths for a, b in pairwise(path))
    assert all(is_safe(*each, crossing) for each in pairwise(zip(*paths, strict=True)))
    arrivals = [
        max((at + 1 for at, state in enumerate(path) if state != path[-1]), default=0)
        for path in paths
    ]
    assert (plan.cost, plan.makespan) == (sum(arrivals), max(arrivals))


def least_cost(graph, trips, crossing=None):
    """By Dijkstra's algorithm. A unit at its goal may retire, and pays for each tick until then."""
    starts, goals = zip(*trips, strict=True)
    queue, order, taken = [(0, 0, starts, frozenset())], count(1), set()
    while queue:
        cost, _, now, retired = heapq.heappop(queue)
        if len(retired) == len(trips):
            return cost
        if (now, retired) in taken:
            continue
        taken.add((now, retired))
        for unit, (here, goal) in enumerate(zip(now, goals, strict=True)):
            if here == goal:
                heapq.heappush(queue, (cost, next(order), now, retired | {unit}))
        choices = (
            {here, *(() if unit in retired else graph[here])} for unit, here in enumerate(now)
        )
        for then in product(*choices):
            if (then, retired) not in taken and is_safe(now, then, crossing):
                heapq.heappush(
                    queue, (cost + len(trips) - len(retired), next(order), then, retired)
                )
    return None
