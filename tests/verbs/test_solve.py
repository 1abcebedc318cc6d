import json
import math
import pickle
import threading
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from referee import Case, assert_legal, close

import clew
from clew import Grid, limits
from clew.spaces.metrics import METRICS

PITFALLS = json.loads(Path(__file__).with_name("pitfalls.json").read_text())


@pytest.mark.parametrize("case", PITFALLS, ids=lambda case: case["id"])
def test_pitfalls_of_other_pathfinders(case, engine):
    grid = Grid.from_costs(case["costs"], math.inf, moves=case["moves"], corners=case["corners"])
    for algorithm in ("auto", "auto", "dijkstra", "astar"):
        options = {"algorithm": algorithm, "engine": engine}
        if case["cost"] == "error":
            with pytest.raises(clew.ClewError, match="on a wall"):
                clew.solve(grid, case["start"], case["goal"], **options)
        else:
            cost = clew.solve(grid, case["start"], case["goal"], **options).cost
            assert cost == (None if case["cost"] is None else close(case["cost"]))


@pytest.mark.parametrize("seed", range(8))
def test_the_loose_algorithms_find_a_legal_path_if_there_is_one(seed):
    rng = np.random.default_rng(seed)
    for _ in range(25):
        case = Case.random(rng, size=3)
        grid, graph, ends = (
            case.grid(),
            case.graph(),
            ([case.open_cell(rng)], [case.open_cell(rng)]),
        )
        for algorithm in ("dfs", "greedy"):
            result = clew.solve(grid, *ends, algorithm=algorithm)
            assert bool(result) == bool(clew.solve(grid, *ends)) and not result.optimal
            if result:
                assert_legal(result, graph, *ends)


@pytest.mark.parametrize("algorithm", ["dfs", "brute-force", "relabel", "walker", "bfs", "auto"])
@pytest.mark.slow
def test_a_corridor_of_100_000_cells(algorithm):
    grid = clew.load("board:1x100000")
    assert clew.solve(grid, (0, 0), (0, 99_999), algorithm=algorithm).steps == 99_999


@pytest.mark.parametrize("start", [(0, 1), [0, 1], np.array([0, 1]), (np.uint8(0), np.int64(1))])
def test_any_pair_of_integers_is_one_cell(start):
    assert clew.solve(clew.load("board:2x3"), start, (0, 2)).path == [(0, 1), (0, 2)]


@pytest.mark.parametrize("many", [list, set, tuple, np.array, iter])
def test_of_several_starts_and_goals_the_closest_pair_wins(many):
    result = clew.solve(clew.load("board:1x9"), many([(0, 0), (0, 5)]), many([(0, 8), (0, 3)]))
    assert result.path == [(0, 5), (0, 4), (0, 3)]


@pytest.mark.parametrize(
    ("start", "options", "message"),
    [
        ((-1, 0), {}, "off the map"),
        ((0, 10**30), {}, "off the map"),
        ((0, 1), {}, "on a wall"),
        ((0.0, 0.0), {}, "not a cell"),
        ([], {}, "No start"),
        (None, {}, "No start"),
        ((0, 0), {"algorithm": "dijsktra"}, "Did you mean 'dijkstra'"),
        ((0, 0), {"algorithm": "jps"}, "8 moves"),
        ((0, 0), {"algorithm": "bfs", "heuristic": "octile"}, "does not apply"),
        ((0, 0), {"heuristic": "squared", "algorithm": "bfs"}, r"A\*"),
        ((0, 0), {"algorithm": "astar", "heuristic": "height"}, "height map"),
        ((0, 0), {"algorithm": "astar", "heuristic": lambda cell: None}, "must give a number"),
        ((0, 0), {"limit": -1}, "0 or more"),
        ((0, 0), {"timeout": math.nan}, "0 or more"),
        ((0, 0), {"moves": 8}, "rule of the grid"),
        ((0, 0), {"bakward": True}, "backward"),
    ],
)
def test_a_question_that_does_not_fit_is_an_error(start, options, message):
    with pytest.raises(clew.InputError, match=message):
        clew.solve(Grid.from_text(".#.\n..."), start, (0, 2), **options)


def test_a_goal_may_be_a_test():
    assert clew.solve(clew.load("board:5x5"), (0, 0), lambda cell: sum(cell) == 3).steps == 3


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "dijkstra", "astar"])
def test_limit_timeout_and_stop_give_stopped(algorithm, engine):
    grid = Grid.from_costs(np.random.default_rng(0).integers(1, 9, (30, 30)))
    ask = {"start": (0, 0), "goal": (29, 29), "algorithm": algorithm, "engine": engine}
    result = clew.solve(grid, limit=7, **ask)
    assert (result.status, result.expanded, result.path, bool(result)) == ("stopped", 7, [], False)
    assert clew.solve(grid, timeout=0, **ask).status == "stopped"
    assert clew.solve(grid, limit=clew.solve(grid, **ask).expanded, **ask).status == "found"


def test_stop_ends_an_endless_search():
    stop = threading.Event()

    def count_on(n):
        if n == 50:
            stop.set()
        return [n + 1]

    assert clew.solve(count_on, 0, -1, stop=stop).expanded == 51


def test_optimal_is_claimed_only_where_it_is_guaranteed():
    four, eight = (clew.load("board:5x5", moves=moves) for moves in (4, 8))

    def claimed(grid, algorithm="astar", **options):
        return clew.solve(grid, (0, 0), (4, 4), algorithm=algorithm, **options).optimal

    assert claimed(four, "bfs") and not claimed(eight, "bfs")
    assert claimed(four, heuristic="manhattan") and not claimed(eight, heuristic="manhattan")
    assert claimed(eight, heuristic="euclidean", weight=0.5) and not claimed(eight, weight=1.01)
    assert not claimed(four, heuristic=lambda cell: 0)
    assert not claimed(four, heuristic=lambda cell, goal: math.dist(cell, goal))


def test_a_cheaper_way_reopens_a_state():
    graph = {"s": {"a": 1, "b": 3}, "a": {"b": 1}, "b": {"g": 5}}
    result = clew.solve(graph, "s", "g", algorithm="astar", heuristic=lambda n: 5 * (n == "a"))
    assert (result.cost, result.expanded) == (7, 5)


def test_rounding_reopens_nothing_but_whole_numbers_compare_exactly():
    tied = {"s": {"a": 0.1, "b": 0.15}, "a": {"g": 0.2}, "b": {"g": 0.15}}
    assert clew.solve(tied, "s", "g").path == ["s", "a", "g"]
    for big in (10**20, 1e15):
        assert clew.solve({0: {2: big + 2, 1: 1}, 1: {2: big}}, 0, 2).path == [0, 1, 2]
    thirds = {0: {1: Fraction(1, 3)}, 1: {2: Fraction(1, 3)}}
    assert clew.solve(thirds, 0, 2).cost == Fraction(2, 3)


def test_an_endless_space_raises_at_the_guard_unless_the_caller_set_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 20_000)

    def plane(cell):
        return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]

    for algorithm in ("auto", "dijkstra", "dfs"):
        with pytest.raises(clew.LimitError, match=r"may have no edge.*limit="):
            clew.solve(plane, (0, 0), (-1, -1), algorithm=algorithm)
    with pytest.raises(clew.LimitError):
        clew.distances(plane, (0, 0))
    assert clew.solve(plane, (0, 0), (-1, -1), limit=30_000).status == "stopped"


def test_a_result_outlives_edits_and_pickling():
    grid = Grid.from_text("S..E")
    result = clew.solve(grid)
    grid[0, 1] = math.inf
    assert not clew.solve(grid)
    for kept in (result, pickle.loads(pickle.dumps(result))):
        assert (kept.path, kept.cost, Grid(kept._searched_space)[0, 1]) == (
            [(0, 0), (0, 1), (0, 2), (0, 3)],
            3,
            1,
        )
    with pytest.raises(ValueError, match="read-only"):
        result.array[0] = 9
    with pytest.raises(AttributeError):
        result.cost = 0


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda cell, goal: math.dist(cell, goal),
        lambda cell, goal=None: math.dist(cell, goal),
        lambda cell, *, goal=None: math.dist(cell, goal),
        lambda cell, scale=1: scale * math.dist(cell, (0, 3)),
        {(0, column): 3 - column for column in range(4)}.get,
        math.dist,
    ],
)
def test_a_heuristic_is_given_the_goal_where_it_has_room_for_one(heuristic):
    trace = clew.trace(Grid.from_text("S..E"), algorithm="astar", heuristic=heuristic)
    assert [event.estimate for event in trace.events if event.kind == "expand"] == [3, 2, 1, 0]


def test_many_portals_take_no_time_at_each_cell(monkeypatch):
    portals = [((0, column), (9, column), 30) for column in range(200)]
    grid, measured = clew.load("board:10x200", portals=portals), []
    monkeypatch.setitem(METRICS, "manhattan", lambda *gaps: measured.append(0) or sum(gaps))
    result = clew.solve(grid, (5, 0), (5, 199), algorithm="astar", engine="python")
    assert result.cost == 199 and len(measured) < 400 + 5 * result.expanded


def test_distances_are_a_read_only_mapping_of_what_is_reachable(engine):
    grid = Grid.from_text("S~.#.")
    field = clew.distances(grid, engine=engine)
    grid[0, 2] = math.inf
    assert dict(field) == {(0, 0): 0, (0, 1): 4, (0, 2): 5}
    assert field.array.tolist() == [[0, 4, 5, math.inf, math.inf]]
    assert (0, 4) not in field and (0, -3) not in field and "x" not in field
    assert field.path_to((0, 4)) == []
    with pytest.raises(TypeError):
        field[0, 0] = 1


def test_stopped_distances_hold_only_true_costs(engine):
    network = clew.Network.from_edges([(0, 1, 1), (0, 2, 9), (1, 2, 1)])
    field = clew.distances(network, 0, limit=2, engine=engine)
    assert (dict(field), field.complete) == ({0: 0, 1: 1}, False)


def test_a_pickled_result_keeps_its_array_read_only():
    result = pickle.loads(pickle.dumps(clew.solve(clew.Grid.from_text("S.E"))))
    assert result.array.tolist() == [[0, 0], [0, 1], [0, 2]] and not result.array.flags.writeable


@pytest.mark.parametrize("name", ["example:maze", "example:stations"])
def test_an_array_with_no_axes_is_refused_as_an_end(name):
    with pytest.raises(clew.InputError, match="The start"):
        clew.solve(clew.load(name), np.array(1))
