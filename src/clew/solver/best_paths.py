"""`best_paths`: every least-cost path, counted without being listed."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from clew import kernels, limits
from clew.errors import InputError, LimitError, Spent
from clew.kernels.layout import Edges
from clew.search.best_first import best_first, cheapest_first
from clew.search.budget import Budget
from clew.search.problem import Cost, State, Tree
from clew.search.ties import cheaper
from clew.solver.engines import may_compile, refuse_plain
from clew.solver.options import Options
from clew.solver.plain import problem_of
from clew.solver.query import Query, Question
from clew.solver.result import Result, tidy
from clew.solver.routes import nearest_cells, within
from clew.solver.ties import Ties
from clew.spaces.layers import layers_of, place_of
from clew.spaces.space import Finite

Key = Any  # a state, or its node


@dataclass(frozen=True)
class Ways:
    """What a flood shows of the best ways."""

    starts: set[Key]
    goals: dict[Key, Cost]  # those that it reached
    before: Callable[[Key], list[Key]]  # the states from which a best way steps to this one
    state_of: Callable[[Key], State] = lambda key: key


@dataclass(frozen=True, eq=False, repr=False)
class BestPaths:
    """It is true when there is a path, and iterating makes the paths one at a time."""

    cost: Cost | None
    count: int
    states: frozenset[State]  # on any of the paths
    result: Result  # one of them, as `solve` gives it
    _paths: Callable[[], Iterator[list[State]]]

    def __iter__(self) -> Iterator[list[State]]:
        return self._paths()

    def __bool__(self) -> bool:
        return self.count > 0

    def __repr__(self) -> str:
        return f"<BestPaths: {digits(self.count)} of cost {tidy(self.cost)}>"


def digits(count: int) -> str:
    """Python will not print an int of over 4,300 digits, but it will a Decimal."""
    from decimal import Decimal

    return str(Decimal(count))


def best_paths(space: Any, start: Any = None, goal: Any = None, **options: Any) -> BestPaths:
    """All the least-cost paths. It takes the options of `solve` that shape a route.

    >>> ties = best_paths({"a": "bc", "b": "d", "c": "d"}, "a", "d")
    >>> ties.cost, ties.count, len(ties.states)
    (2, 2, 4)
    """
    return all_ties(Question.of(space, start, goal, Options.of(options)))


def all_ties(question: Question) -> BestPaths:
    if question.options.algorithm not in ("auto", "dijkstra"):
        raise InputError("The best paths come from Dijkstra's algorithm. Use auto or dijkstra.")
    return question.steadily(tied_paths)


def tied_paths(question: Question) -> BestPaths:
    budget = question.budget()
    result = within(question, budget)
    if result.status == "stopped":
        raise unfinished()
    if result.cost is None:
        return BestPaths(None, 0, frozenset(), result, lambda: iter(()))
    budget.take(max(0, result.expanded - budget.taken))
    if result.status == "nearest":
        question = replace(question, goals=nearest_cells(question, budget))
    query = question.query()
    compiled = may_compile(query) and isinstance(query.space, Finite)
    ways = compiled_ways(query, budget, result.cost) if compiled else plain_ways(query, budget)
    cost = min(ways.goals.values())
    goals = [key for key, each in ways.goals.items() if not cheaper(cost, each)]
    if question.options.turn_cost is not None:
        ways = by_place(ways, goals, cost)
        goals = list(ways.goals)

    ticks, free_ways = count(), count()

    def tick(in_a_knot: bool) -> None:
        if not next(ticks) % 256:
            budget.check()
        if in_a_knot and next(free_ways) > limits.FREE_WAYS and question.options.timeout is None:
            raise LimitError(
                f"There are over {limits.FREE_WAYS:,} ways across the free steps, and they can "
                "only be counted one by one. Give those steps a small cost, or give a timeout."
            )

    before: dict[Key, list[Key]] = {}
    waiting = list(goals)
    while waiting:
        if (key := waiting.pop()) not in before:
            before[key] = list(dict.fromkeys(ways.before(key)))
            waiting += before[key]
            tick(False)
    states = {key: ways.state_of(key) for key in before}
    places = {key: place_of(state) for key, state in states.items()}
    turning = question.options.turn_cost is not None
    spots = {key: spot_of(states[key]) if turning else key for key in before}
    ties, order = Ties(ways.starts, goals, before, spots, tick), 1 if query.options.backward else -1
    return BestPaths(
        cost,
        ties.count,
        frozenset(places[key] for key in ties.keys),
        result,
        lambda: ([places[key] for key in way[::order]] for way in ties),
    )


def unfinished() -> LimitError:
    return Spent("The search stopped before it had found every best path. Allow it more.")


def compiled_ways(query: Query, budget: Budget, cost: Cost) -> Ways:
    space = query.space
    assert isinstance(space, Finite)
    starts, goals = ([*map(space.node, ends)] for ends in (query.starts, query.goals))
    finder = kernels.compiled.BestFirst(space.graph)
    status, costs, _ = finder.flood(starts, budget, cost * (1 + 1e-9))
    if status == "stopped":
        raise unfinished()
    tails, heads = finder.tight_steps(costs, budget)
    first, tails, _ = Edges.of(space.size, heads, tails, heads)
    return Ways(
        set(starts),
        {goal: costs.item(goal) for goal in goals if costs[goal] < math.inf},
        lambda node: tails[first.item(node) : first.item(node + 1)].tolist(),
        space.state_of,
    )


def spot_of(state: State) -> State:
    """A route may pass a place again on a later leg, but another heading makes no other spot."""
    return place_of(state), *layers_of(state)[:-1]


def by_place(ways: Ways, goals: list[Key], cost: Cost) -> Ways:
    """Two moves may join the same cells. Keys that are sets of states make that one path."""

    def grouped(keys: Iterable[Key]) -> list[Key]:
        groups: dict[State, set[Key]] = {}
        for key in keys:
            groups.setdefault(spot_of(ways.state_of(key)), set()).add(key)
        return [frozenset(group) for group in groups.values()]

    def before(group: Key) -> list[Key]:
        if not ways.starts.isdisjoint(group):
            starts.add(group)
        return grouped(old for key in group for old in ways.before(key))

    starts: set[Key] = set()
    reached = dict.fromkeys(grouped(goals), cost)
    return Ways(starts, reached, before, lambda group: ways.state_of(next(iter(group))))


def plain_ways(query: Query, budget: Budget) -> Ways:
    refuse_plain(query)
    tree, problem = Tree(), problem_of(query)
    costs, taken, goals = tree.cost_so_far, list[State](), dict[State, Cost]()

    def is_past_the_best(state: State) -> bool:
        if goals and cheaper(next(iter(goals.values())), costs[state]):
            return True
        taken.append(state)
        if problem.is_goal(state):
            goals[state] = costs[state]
        return False

    watched = replace(problem, is_goal=is_past_the_best)
    if best_first(watched, budget, None, cheapest_first, tree).status == "stopped":
        raise unfinished()
    before: dict[State, list[State]] = {state: [] for state in taken}
    for state in taken:
        budget.check()
        for to, step in problem.steps(state):
            if to in before and not cheaper(costs[to], costs[state] + step):
                before[to].append(state)
    return Ways(set(query.starts), goals, before.__getitem__)
