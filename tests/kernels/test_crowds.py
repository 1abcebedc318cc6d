"""Both engines' plans on every kind of space, against the rules and a search over joint states."""

import math
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pytest
from referee import Case, pick
from traffic import assert_sound, crosses, is_safe, least_cost
from worlds import CubeCase, HexCase

import clew
from clew import kernels


def any_space(rng, size):
    """A space of equal steps, its graph, and its rule for crossing."""
    kind = pick(rng, [Case, Case, Case, HexCase, CubeCase, "network", "dict"])
    if isinstance(kind, str):
        nodes, directed = int(rng.integers(2, size * size)), rng.random() < 0.4
        graph = nx.random_labeled_tree(nodes, seed=rng)
        graph = graph.to_directed() if directed else graph
        graph.remove_edges_from([edge for edge in graph.edges if directed and rng.random() < 0.15])
        graph.add_edges_from(rng.integers(nodes, size=(int(rng.integers(nodes)), 2)).tolist())
        listed = {node: [*graph[node]] for node in graph}
        return listed if kind == "dict" else clew.Network.from_networkx(graph), graph, None
    moves = pick(rng, [4, 4, "king", "king", "knight", [(0, 1), (1, 0), (0, -1)]])
    case = (
        Case.random(rng, size, moves=moves)
        if kind is Case
        else kind.random(rng, size + (kind is CubeCase))
    )
    case.costs = np.where(case.costs < math.inf, 1.0, math.inf)
    case = replace(
        case,
        transform=None,
        crs=None,
        slope=None,
        portals=[(a, b, 1) for a, b, _ in case.portals[:2]],
    )
    case.moves = pick(rng, [4, 6]) if kind is CubeCase else case.moves
    crossing = partial(crosses, shape=case.costs.shape, wrap=case.wrap)
    return case.grid(), case.graph(), None if kind is HexCase else crossing


def any_trips(rng, graph, most, solvable=False):
    """If they are to be `solvable`, the goals are where a walk at random has led."""
    nodes = [*graph]
    count = int(rng.integers(1, min(most, len(nodes)) + 1))
    starts, goals = ([nodes[at] for at in rng.permutation(len(nodes))[:count]] for _ in "ab")
    if solvable:
        goals = [*starts]
        for unit in rng.integers(count, size=40 * count):
            to = pick(rng, [goals[unit], *graph[goals[unit]]])
            goals[unit] = goals[unit] if to in goals else to
    return [*zip(starts, goals, strict=True)]


@pytest.mark.parametrize("seed", range(250))
def test_status_and_least_cost_match_a_search_over_joint_states(seed, engine):
    space, graph, crossing = any_space(rng := np.random.default_rng(seed), 3)
    trips = any_trips(rng, graph, 4 if graph.number_of_edges() < 16 else 3, rng.random() < 0.3)
    least = least_cost(graph, trips, crossing)
    for optimal in (False, True):
        plan = clew.crowd(space, trips, optimal=optimal, seed=seed, engine=engine)
        assert plan.status == ("no_path" if least is None else "found")
        if plan:
            assert_sound(plan, graph, trips, crossing)
            assert plan.lower_bound == sum(nx.shortest_path_length(graph, *trip) for trip in trips)
            assert plan.optimal >= optimal and plan.cost >= least
            assert plan.cost == least or not plan.optimal


@pytest.mark.parametrize("seed", range(80))
def test_both_engines_make_one_plan_and_improve_it_soundly(seed):
    space, graph, crossing = any_space(rng := np.random.default_rng(seed), 9)
    trips = any_trips(
        rng, graph, 1 + len(graph) // 3 if nx.is_directed(graph) else 4, solvable=True
    )
    first = clew.crowd(space, trips, seed=seed, engine="python", timeout=120)
    for engine in ["python", *["compiled"] * kernels.AVAILABLE]:
        assert clew.crowd(space, trips, seed=seed, engine=engine, timeout=120).paths == first.paths
        better = clew.crowd(space, trips, seed=seed, improve=0.03, engine=engine, timeout=120)
        assert_sound(better, graph, trips, crossing)
        assert better.cost <= first.cost and clew.check(space, better).cost == better.cost


@pytest.mark.parametrize("seed", range(60))
def test_check_finds_the_first_collision_that_the_referee_does(seed):
    space, graph, crossing = any_space(rng := np.random.default_rng(seed), 4)
    for _ in range(10):
        paths = [[start] for start, _ in any_trips(rng, graph, 3)]
        for path in paths * 3:
            path.append(pick(rng, [path[-1], *graph[path[-1]]]))
        moments = [*zip(*paths, strict=True)]
        first = next(
            (at for at in (1, 2, 3) if not is_safe(*moments[at - 1 : at + 1], crossing)), None
        )
        verdict = clew.check(space, paths)
        assert (verdict.bad_step, verdict.legal, len(verdict.units)) == (
            first,
            not first,
            2 * bool(first),
        )


@pytest.mark.parametrize("shape", [(9, 9), (4, 4, 4)])
def test_a_dense_crowd_never_crosses_on_diagonals(shape, engine):
    moves = {
        tuple(np.subtract(at, 1).tolist()): 1
        for at in np.ndindex((3,) * len(shape))
        if {*at} != {1}
    }
    grid, rng = (
        clew.Grid.from_walls(np.zeros(shape), moves=moves, wrap=True),
        np.random.default_rng(0),
    )
    graph = {cell: grid.neighbors(cell) for cell in np.ndindex(shape)}
    starts, goals = ([[*graph][at] for at in rng.permutation(len(graph))[:40]] for _ in "ab")
    trips = [*zip(starts, goals, strict=True)]
    for improve in (0, 0.3):
        plan = clew.crowd(grid, trips, improve=improve, engine=engine)
        assert_sound(plan, graph, trips, partial(crosses, shape=shape, wrap=True))
