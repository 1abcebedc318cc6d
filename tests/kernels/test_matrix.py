"""`matrix` and `max_cost`, against Floyd-Warshall."""

import math

import numpy as np
import pytest
from scipy.sparse.csgraph import csgraph_from_dense, floyd_warshall

import clew
from clew import algorithms


def any_space(rng):
    """A space, its states, and the least cost between every two."""
    if rng.random() < 0.5:
        costs = rng.choice([math.inf, 1, 1, 1, rng.choice([1, 3, 0.1])], rng.integers(2, 7, 2))
        costs[0, :2] = 1
        space = clew.Grid.from_costs(costs, moves=rng.choice([4, 8]), wrap=bool(rng.random() < 0.2))
        states = [*map(tuple, np.argwhere(costs < math.inf).tolist())]
    else:
        size = rng.choice([3, 12, 60])
        pairs = rng.integers(size, size=(size * rng.choice([1, 2, 20]), 2)).tolist()
        edges = [(a, b, float(rng.choice([0, 0.1, 0.2, 1, 2, 7]))) for a, b in pairs]
        space = clew.Network.from_edges(edges, directed=bool(rng.random() < 0.5))
        states = [*space.nodes]
    steps = np.full((len(states),) * 2, math.inf)
    table = {state: space._space.exits(state) for state in states}
    for at, state in enumerate(states):
        for to, cost in table[state].items():
            steps[at, states.index(to)] = cost
    form = rng.choice(["plain", "prepared", "prepared", "dict", "function"])
    forms = {"dict": table, "function": lambda state: table[state]}
    space = clew.prepare(space) if form == "prepared" else forms.get(form, space)
    return space, states, floyd_warshall(csgraph_from_dense(steps, null_value=math.inf))


@pytest.mark.parametrize("seed", range(10))
def test_a_matrix_has_every_least_cost_in_order(seed):
    rng = np.random.default_rng(seed)
    for _ in range(30):
        space, states, best = any_space(rng)
        rows, columns = (rng.integers(len(states), size=rng.integers(1, 9)) for _ in range(2))
        starts, goals = ([states[at] for at in each] for each in (rows, columns))
        most = rng.choice([math.inf, 0, 0.3, 3])
        found = clew.matrix(
            space, starts, goals, max_cost=most, engine=rng.choice([None, "python"])
        )
        wanted = np.where(best <= most + 1e-9, best, math.inf)
        np.testing.assert_allclose(found, wanted[np.ix_(rows, columns)])
        np.testing.assert_allclose(clew.matrix(space, starts), best[np.ix_(rows, rows)])


@pytest.mark.parametrize("seed", range(10))
def test_nothing_dearer_than_max_cost_is_found_and_all_within_it_is(seed):
    rng = np.random.default_rng(seed)
    for _ in range(30):
        space, states, best = any_space(rng)
        a, b, stop = rng.integers(len(states), size=3)
        most = round(float(rng.choice([*best[a][best[a] < math.inf], 2.5])), 6) + 1e-6 * (seed % 2)
        best = np.where(abs(best - most) < 1e-9, most, best)
        options = {"max_cost": most, "engine": rng.choice([None, "python"])}
        near = clew.distances(space, states[a], **options)
        wanted = {state: cost for state, cost in zip(states, best[a], strict=True) if cost <= most}
        assert dict(near) == pytest.approx(wanted) and near.complete
        assert all(near.path_to(state)[0] == states[a] for state in near)
        total = best[a, stop] + best[stop, b]
        via = clew.solve(space, states[a], states[b], via=[states[stop]], **options)
        assert bool(via) == (total <= most + 1e-9)
        if len(states) < 9:  # among more, free steps make too many ties to count
            ties = clew.best_paths(space, states[a], states[b], **options)
            assert bool(ties) == (best[a, b] <= most)
        for name in ("auto", *algorithms.NAMES):
            try:
                found = clew.solve(
                    space, states[a], states[b], algorithm=name, limit=3000, **options
                )
            except clew.InputError:
                assert name not in ("auto", "dijkstra")
                continue
            if found.status != "stopped":
                assert found.cost == (pytest.approx(best[a, b]) if best[a, b] <= most else None), (
                    name
                )


def test_both_end_on_an_endless_function():
    def line(number):
        return [number - 1, number + 1]

    assert clew.matrix(line, [0, 5]).tolist() == [[0, 5], [5, 0]]
    assert clew.solve(line, 0, 9, max_cost=8).status == "no_path"
    assert sorted(clew.distances(line, 0, max_cost=2)) == [-2, -1, 0, 1, 2]
    with pytest.raises(clew.LimitError):
        clew.matrix(line, [0], ["nowhere"], timeout=0.01)


def test_nearest_gets_as_close_as_max_cost_allows_and_dfs_is_refused():
    corridor = clew.Grid.from_text("S.....E")
    assert clew.solve(corridor, max_cost=3, nearest=True).path[-1] == (0, 3)
    assert [each.result.status for each in clew.compare(corridor, max_cost=5)] == ["no_path"] * 3
    with pytest.raises(clew.InputError, match="DFS may miss"):
        clew.solve(corridor, algorithm="dfs", max_cost=9)


def test_the_command_writes_a_table_that_loads_again(cli, file, tmp_path):
    places, out = file('Harbour\n\n"Old Town"\nZoo\n'), tmp_path / "costs.csv"
    assert (
        cli("matrix", "example:stations", "--from-file", places, "--prepare", "-o", out).status == 0
    )
    direct = clew.solve(clew.load("example:stations"), "Harbour", "Zoo").cost
    assert clew.solve(clew.load(out), "Harbour", "Zoo").cost == direct
    ran = cli("matrix", "example:swamp", "--from", "S", "--to", "E", "--to", "S", "--max-cost", "9")
    assert ran.out.split() == ['from,"3,11","3,1"', '"3,1",inf,0']
    assert "line 1" in cli("matrix", "example:stations", "--from-file", file("Nowhere")).err
