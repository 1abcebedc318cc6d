"""Turns a space and some trips into an arena: numbered nodes, and the steps to each goal."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from clew import kernels, limits
from clew.errors import Advice, InputError, LimitError
from clew.kernels.layout import FAR, Arena, Array, Edges
from clew.search.budget import Budget
from clew.search.states import State
from clew.search.traits import Trait
from clew.spaces.space import Space
from clew.wording import figure

THREADS = min(os.cpu_count() or 1, 4)
FUNCTION_SHARE = 10  # a function's states take far more memory than a grid's


class Listed(NamedTuple):
    pairs: Array  # the two nodes of each step
    costs: Array
    ends: Array  # the starts and then the goals
    states_of: Callable[[Array], list[State]]


def stage(
    space: Space, ends: Sequence[State], compiled: bool, budget: Budget
) -> tuple[Arena, Callable[[Array], list[State]]]:
    """`ends` has the starts and then the goals. It also gives the way back from nodes to states."""
    numbered = Trait.NUMBERED in space.traits
    listed = by_node(space, ends, compiled, budget) if numbered else by_walking(space, ends, budget)
    # Walls get no number, and a step that goes nowhere is only a wait.
    moves = listed.pairs[:, 0] != listed.pairs[:, 1]
    pairs = listed.pairs[moves]
    used = np.zeros(1 + max(listed.pairs.max(initial=0), listed.ends.max()), bool)
    used[pairs] = used[listed.ends] = True
    nodes, numbers = np.flatnonzero(used), used.cumsum() - 1
    if len(nodes) * (units := len(ends) // 2) > limits.CROWD_ENTRIES:
        raise LimitError(
            f"A crowd's units × states is up to {limits.CROWD_ENTRIES:,}, "
            f"not {units:,} × {len(nodes):,}."
        )

    def states_of(chosen: Array) -> list[State]:
        return listed.states_of(nodes[chosen])

    merged = kernels.compiled.merged if compiled else Edges.merged
    edges = merged(len(nodes), numbers[pairs], listed.costs[moves], False)
    check_equal(edges, states_of, space)
    starts, goals = numbers[listed.ends].astype(np.int32).reshape(2, -1)
    steps = np.empty((units, len(nodes)), np.uint16)
    (count_in_threads if compiled else count_plainly)(edges.turned(), goals, steps, budget)
    crossings = space.crossings(nodes[edges.sources], nodes[edges.targets])
    return Arena(edges.first, edges.targets, crossings, starts, goals, steps), states_of


def by_node(space: Space, ends: Sequence[State], compiled: bool, budget: Budget) -> Listed:
    check_states(board.size if (board := space.board()) else space.size, limits.CROWD_STATES)
    if compiled:
        pairs, costs = kernels.compiled.all_steps(space.graph, budget)
    else:
        steps: list[float] = []
        for state in space.states():
            budget.check()
            for to, cost in space.steps(state):
                steps += space.node(state), space.node(to), cost
        table = np.reshape(steps, (-1, 3))
        pairs, costs = table[:, :2].astype(np.int32), table[:, 2]
    return Listed(pairs, costs, np.array(space.nodes_of(ends)), space.states_of)


def by_walking(space: Space, ends: Sequence[State], budget: Budget) -> Listed:
    """All that can be reached from the ends."""
    states = [*dict.fromkeys(ends)]
    numbers, pairs, costs = {state: at for at, state in enumerate(states)}, list[int](), []
    for tail, state in enumerate(states):  # which grows meanwhile
        budget.check()
        check_states(len(states), limits.CROWD_STATES // FUNCTION_SHARE)
        for to, cost in space.steps(state):
            if (head := numbers.setdefault(to, len(states))) == len(states):
                states.append(to)
            pairs += tail, head
            costs.append(float(cost))
    return Listed(
        np.array(pairs, np.int32).reshape(-1, 2),
        np.array(costs),
        np.array([*map(numbers.get, ends)]),
        lambda nodes: [*map(states.__getitem__, nodes.tolist())],
    )


def check_states(count: int, most: int) -> None:
    if count > most:
        raise LimitError(
            f"A crowd takes a space like this of up to {most:,} states, and it has more."
        )


def check_equal(edges: Edges, states_of: Callable[[Array], list[State]], space: Space) -> None:
    if not len(costs := edges.costs) or math.isclose(costs.min(), costs.max()):
        return
    told = []
    for edge in (costs.argmin(), costs.argmax()):
        a, b = states_of(np.array([edges.sources[edge], edges.targets[edge]]))
        told.append(f"{a!r} to {b!r} costs {figure(float(costs[edge]))}")
    remedies = []
    if (board := space.board()) is None and Trait.NUMBERED in space.traits:
        sentence = "Build the network with no costs or, from an edge list or GraphML, give {}."
        remedies.append(Advice(sentence, cost_column="none"))
    elif board and any(math.isclose(costs.max() ** 2, each * costs.min() ** 2) for each in (2, 3)):
        remedies.append(Advice("For straight steps alone, give {}.", moves=2 * len(board.shape)))
        remedies += [Advice("For diagonals too, give {}.", moves="king")] * (len(board.shape) == 2)
    raise InputError(
        f"A crowd needs {Trait.EQUAL_STEPS.value}, as each takes one tick. "
        f"Here {' and '.join(told)}.",
        *remedies,
    )


def count_in_threads(back: Edges, goals: Array, steps: Array, budget: Budget) -> None:
    """The calling thread takes a share, since only it can hear Ctrl-C."""
    shares = THREADS if steps.size > 1_000_000 else 1
    own, *others = zip(np.array_split(goals, shares), np.array_split(steps, shares), strict=True)
    with ThreadPoolExecutor(THREADS) as pool, budget.leashed() as leashed:
        jobs = [pool.submit(kernels.compiled.count_steps, back, *each, leashed) for each in others]
        kernels.compiled.count_steps(back, *own, budget)
        for job in jobs:
            job.result()


def count_plainly(back: Edges, goals: Array, steps: Array, budget: Budget) -> None:
    sources = [each.tolist() for each in np.split(back.targets, back.first[1:-1])]
    for goal, row in zip(goals.tolist(), steps, strict=True):
        budget.check()
        counts, queue = [FAR] * back.size, [goal]
        counts[goal] = 0
        for node in queue:
            for source in sources[node]:
                if counts[source] == FAR:
                    counts[source] = min(counts[node] + 1, FAR - 1)
                    queue.append(source)
        row[:] = counts
