"""Routes with turns, stops and tours, by a naive search over explicit states."""

import math
from functools import cache
from itertools import product

import networkx as nx
import numpy as np
from referee import add_cheapest


@cache
def angle(old, new):
    across = np.cross(*((*way, 0)[:3] for way in (old, new)))
    return math.atan2(math.hypot(*across), np.dot(old, new))


class Route:
    """A state is (cell, heading, stops passed, goals seen)."""

    def __init__(self, case, starts, goals, options):
        via, wanted = options.get("via", []), set(goals) if options.get("all_goals") else set()

        def arrive(cell, heading, passed, seen):
            while passed < len(via) and via[passed] == cell:
                passed += 1
            return (
                cell,
                heading if "turn_cost" in options else None,
                passed,
                seen | ({cell} & wanted),
            )

        self.turning = "turn_cost" in options
        heading = case.headings.get(options.get("heading"))
        self.firsts = {arrive(start, heading, 0, frozenset()) for start in starts}
        self.graph, waiting, steps = nx.DiGraph(), list(self.firsts), case.steps()
        self.graph.add_nodes_from(self.firsts)
        while waiting:
            cell, heading, passed, seen = state = waiting.pop()
            for to, cost, offset in steps[cell]:
                if heading and offset:
                    cost += options["turn_cost"] * angle(heading, offset) / (math.pi / 2)
                following = arrive(to, offset or heading, passed, seen)
                if following not in self.graph:
                    waiting.append(following)
                add_cheapest(self.graph, state, following, cost)
        costs = nx.multi_source_dijkstra_path_length(self.graph, self.firsts)
        done = {state: cost for state, cost in costs.items() if state[2:] == (len(via), wanted)}
        self.distances = {s[0]: cost for s, cost in sorted(done.items(), key=lambda e: -e[1])}
        gaps = {
            cell: min(case.squared_gap(cell, goal) for goal in goals) for cell in self.distances
        }
        gap = min(gaps.values(), default=0) if options.get("nearest") else 0
        self.ends = {state: cost for state, cost in done.items() if gaps[state[0]] == gap}
        self.best = min(self.ends.values(), default=None)
        self.status = "no_path" if self.best is None else "nearest" if gap else "found"

    def cost_along(self, path):
        """It raises ValueError unless the path is a legal and complete route."""
        costs = {first: 0 for first in self.firsts if first[0] == path[0]}
        for cell in path[1:]:
            offers = [
                (to, cost + edge["weight"])
                for state, cost in costs.items()
                for to, edge in self.graph[state].items()
                if to[0] == cell
            ]
            costs = dict(sorted(offers, key=lambda offer: -offer[1]))
        return min(cost for state, cost in costs.items() if state in self.ends)

    def best_paths(self, most=20_000):
        """The loop-free ones. None if there are too many, or costs that tie by the tolerance."""
        costs = [cost for *_, cost in self.graph.edges(data="weight") if cost]
        if costs and max(costs) > 1e6 * min(costs):
            return None
        left = nx.multi_source_dijkstra_path_length(self.graph.reverse(), set(self.ends))
        paths, waiting = set(), [([first], 0) for first in self.firsts]
        for _ in range(most):
            if not waiting:
                return sorted(map(list, paths))
            path, cost = waiting.pop()
            if cost + left.get(path[-1], math.inf) <= self.best * (1 + 1e-11):
                if path[-1] in self.ends:
                    paths.add(tuple(state[0] for state in path))
                spots = {(state[0], *state[2:]) for state in path}
                waiting += [
                    ([*path, to], cost + edge["weight"])
                    for to, edge in self.graph[path[-1]].items()
                    if (to[0], *to[2:]) not in spots
                ]
        return None


def narrowed(case, radius):
    shape = case.costs.shape
    around = np.ndindex(shape) if case.wrap else product(*(range(-1, size + 1) for size in shape))
    walls = [cell for cell in around if case.land(cell, (0,) * len(shape)) is None]
    for cell in np.ndindex(shape):
        if any(case.squared_gap(cell, wall) <= radius**2 for wall in walls):
            case.costs[cell] = math.inf
