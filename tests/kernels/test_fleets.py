"""Fleets under orders, edits and turns at random, with a referee for every tick."""

import copy
import gc
import math
import random
import tracemalloc
from functools import partial
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from naive import angle
from referee import Case, pick
from traffic import crosses, is_safe
from worlds import HexCase, any_case

import clew
from clew import limits


def exits_of(case, place):
    """Where a unit may go, with its offset, even from a cell that has closed."""
    if case.costs[place] < math.inf:
        return {to: way for to, _, way in reversed(case.steps()[place])}
    case.costs[place] = 1
    try:
        return {to: way for to, way in exits_of(case, place).items() if to != place}
    finally:
        case.costs[place] = math.inf


def can_reach(case, graph, place, goal):
    firsts = [place] if place in graph else exits_of(case, place)
    return place == goal or (goal in graph and any(nx.has_path(graph, to, goal) for to in firsts))


def offset_of(heading):
    words = heading.split("-")
    return ("down" in words) - ("up" in words), ("right" in words) - ("left" in words)


def assert_turns_are_legal(case, *poses):
    for a, b, old, new in zip(*poses, strict=True):
        assert angle(offset_of(old), offset_of(new)) < 1.6
        if a != b:
            assert old == new and (case.portals or case.wrapped(a, offset_of(old)) == b)


def stuck_among(case, graph, places, orders):
    busy = (unit for unit, goals in enumerate(orders) if goals)
    return [unit for unit in busy if not can_reach(case, graph, places[unit], orders[unit][0])]


@pytest.mark.compiled
@pytest.mark.parametrize("seed", range(50))
def test_no_tick_breaks_a_rule_and_both_engines_run_alike(seed):
    rng = np.random.default_rng(seed)
    turns = rng.random() < 0.4
    case = Case.random(rng, 7, moves=pick(rng, [4, 8, "king"])) if turns else any_case(rng, 7)
    grid, cells = case.grid(), [*case.steps()]
    starts = [cells[at] for at in rng.permutation(len(cells))[: rng.integers(1, len(cells) + 1)]]
    fleets = [
        clew.Fleet(grid, starts, turns=turns, seed=seed, engine=engine)
        for engine in ("compiled", "python")
    ]
    fleet, orders, graph = fleets[0], [[] for _ in starts], case.graph()
    crossing = partial(crosses, shape=case.costs.shape, wrap=case.wrap)
    for _ in range(40):
        if rng.random() < 0.1 and case.heights is None and not case.arrows:
            cell, cost = case.any_cell(rng), pick(rng, [math.inf, math.inf, 1, 3])
            if (case.costs < math.inf).sum() > 1:
                grid[cell] = case.costs[cell] = cost
                graph = case.graph()
        for unit in rng.integers(len(starts), size=2):
            orders[unit] = [case.open_cell(rng) for _ in range(rng.integers(3))]
            for each in fleets:
                each.send(unit, *orders[unit])
        before, faced = fleet.places, fleet.headings
        assert fleet.stuck == stuck_among(case, graph, before, orders)
        arrived = fleet.step()
        after = fleet.places
        assert (arrived, after, fleet.headings) == (
            fleets[1].step(),
            fleets[1].places,
            fleets[1].headings,
        )
        assert is_safe(
            before, after, None if isinstance(case, HexCase) or case.portals else crossing
        )
        assert all(a == b or b in exits_of(case, a) for a, b in zip(before, after, strict=True))
        assert arrived == [unit for unit, goals in enumerate(orders) if goals[:1] == [after[unit]]]
        for unit in arrived:
            orders[unit].pop(0)
        if turns:
            assert_turns_are_legal(case, before, after, faced, fleet.headings)


FLOORS = {
    "a dead end": "....\n.#.#\n.#.#\n##.#",
    "a comb": ".......\n.#.#.#.\n.#.#.#.\n.#.#.#.",
    "an aisle between rooms": "...####...\n..........\n...####...",
    "a room with one door": "....#..\n....#..\n.......\n....#..",
    "a tree": "#.#.#.#\n.......\n###.###\n.......",
}


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", FLOORS)
def test_nobody_starves(name, seed, turns):
    """Some units are idle, some share two stations, and the rest go anywhere."""
    grid, chance = clew.Grid.from_text(FLOORS[name]), random.Random(seed)
    cells = [*map(tuple, np.argwhere(grid.costs < math.inf).tolist())]
    count = len(cells) // 3
    fleet = clew.Fleet(grid, chance.sample(cells, count), turns=turns, seed=seed)
    stations = chance.sample(cells, 2)
    busy = range(seed % 2, count - seed // 2)
    arrived, sent_at = busy, {}
    for tick in range(700):
        for unit in arrived:
            fleet.send(unit, chance.choice(stations if unit % 2 else cells))
            sent_at[unit] = tick
        arrived = fleet.step()
        assert tick - min(sent_at.values()) < 400


def test_idle_units_stay_until_they_are_in_the_way_and_a_stuck_one_holds_nobody_up(engine):
    grid = clew.Grid.from_text("......#.\n#.#.####\n########")
    fleet = clew.Fleet(grid, [(0, 0), (0, 4), (0, 5)], engine=engine)
    fleet.send(2, (0, 7))
    assert [fleet.step() for _ in range(5)] == [[]] * 5
    assert (fleet.places, fleet.stuck) == ([(0, 0), (0, 4), (0, 5)], [2])
    fleet.send(0, (0, 5))
    assert any(fleet.step() == [0] for _ in range(60))
    grid[0, 6] = 1
    assert fleet.stuck == [] and any(fleet.step() == [2] for _ in range(60))


def test_costs_steer_on_a_network_and_history_is_a_plan(engine, tmp_path):
    roads = clew.Network.from_edges([("a", "d", 9), ("a", "b", 1), ("b", "c", 1), ("c", "d", 1)])
    fleet = clew.Fleet(roads, ["a"], engine=engine)
    fleet.send(0, "d")
    assert [fleet.step() for _ in range(3)] == [[], [], [0]]
    history = fleet.history(99)
    assert history.paths == [[*"abcd"]] and clew.check(roads, history).legal
    for name in "x.html", "x.png", "x.txt":
        clew.save(history, tmp_path / name)
    assert "1 goal reached in 3 ticks" in (tmp_path / "x.txt").read_text("utf-8")


def test_memory_stays_bounded(monkeypatch):
    monkeypatch.setattr(limits, "FLEET_TICKS", 50)
    fleet = clew.Fleet(clew.load("board:6x6"), [(0, column) for column in range(6)])

    def run(ticks):
        for tick in range(ticks):
            fleet.send(tick % 6, (tick % 5, tick % 4))
            fleet.step()
        gc.collect()  # which empties Python's lists of spare tuples
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = run(300), run(900)
    finally:
        tracemalloc.stop()
    assert late - early < 30_000 and len(fleet.history(50).paths[0]) == 51
    with pytest.raises(clew.LimitError, match="latest 50 ticks"):
        fleet.history(51)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ((1, (0, 0)), "from 0 to 0"),
        ((-1,), "no -1"),
        ((0, (0, 0), (0, 3)), "wall"),
        ((0, "x"), "cell"),
    ],
)
def test_a_bad_order_changes_nothing(order, words):
    fleet = clew.Fleet(clew.Grid.from_text("...#"), [(0, 1)])
    fleet.send(0, (0, 2))
    with pytest.raises(clew.InputError, match=words):
        fleet.send(*order)
    assert (fleet.step(), fleet.places) == ([0], [(0, 2)])


@pytest.mark.parametrize(
    ("space", "starts", "options", "words"),
    [
        ("board:2x2", [(0, 0), (0, 0)], {}, "same start"),
        ("board:2x2", [], {}, "one unit or more"),
        ("board:2x2x2", [(0, 0, 0)], {"turns": True}, "flat grid"),
        ("example:stations", ["Zoo"], {"turns": True}, "flat grid"),
    ],
)
def test_a_fleet_that_cannot_be_is_refused(space, starts, options, words):
    with pytest.raises(clew.InputError, match=words):
        clew.Fleet(clew.load(space), starts, **options)


def test_the_command_runs_a_files_tasks_and_writes_its_views(cli, file, tmp_path):
    tasks = file("start,goal\nA1,H8\nH8,A1\nA8,H8\n", "tasks.csv")
    views = "--out", tmp_path / "run.csv", "--waits", tmp_path / "waits.png"
    ran = cli("fleet", "board:8x8", tasks, "--units", 30, "--turning", "--json", *views)
    assert ran.json["goals"] == 6 and ran.json["ticks"] < 200
    assert "legal" in cli("check", "board:8x8", tmp_path / "run.csv").out
    assert (tmp_path / "waits.png").stat().st_size
    assert "room for 64" in cli("fleet", "board:8x8", "--units", 65).err


def arrives(fleet, unit, between=lambda tick: None):
    return any(between(tick) or unit in fleet.step() for tick in range(400))


@pytest.mark.parametrize("turns", [False, True])
def test_an_edit_at_every_tick_starves_nobody(turns):
    grid = clew.Grid.from_text("......#..\n#.#######")
    fleet = clew.Fleet(grid, [(0, 0), (0, 5)], turns=turns)
    fleet.send(0, (0, 5))
    assert arrives(fleet, 0, lambda tick: grid.__setitem__((0, 8), [1, math.inf][tick % 2]))


@pytest.mark.parametrize(
    ("depth", "starts", "goals", "door", "shut", "turns"),
    [
        (6, [(3, 3), (0, 2), (0, 3), (4, 3), (2, 5)], [(6, 5)], 4, 1, True),
        (3, [(3, 1), (3, 5), (2, 3), (0, 6), (0, 5)], [(3, 1), (3, 5), (3, 5)], 4, 10, False),
        (6, [(5, 3), (0, 5), (0, 3)], [(6, 1), (6, 1), (6, 1)], 2, 10, True),
        (6, [(0, 4), (4, 3), (1, 5), (6, 5)], [(6, 5), (6, 5)], 4, 10, False),
    ],
)
def test_a_door_that_shuts_now_and_then_starves_nobody(depth, starts, goals, door, shut, turns):
    """The door is `shut` for so many ticks in every 20."""
    comb = clew.Grid.from_text(".......\n" + "#.#.#.#\n" * depth)
    fleet, arrived = clew.Fleet(comb, starts, turns=turns), []
    for unit, goal in enumerate(goals):
        fleet.send(unit, goal)
    while len(arrived) < len(goals):
        comb[0, door] = "." if fleet.tick % 20 < 20 - shut else "#"
        before = fleet.places
        arrived += fleet.step()
        assert fleet.tick < 1000 and is_safe(before, fleet.places, None)
        assert all(a == b or comb[b] < math.inf for a, b in zip(before, fleet.places, strict=True))


def test_nobody_starves_at_a_hub_or_beside_a_one_way_ring():
    hub = clew.Fleet(clew.Network.from_edges([("hub", leaf) for leaf in range(300)]), [0, 299])
    hub.send(0, 299)
    lane = [*pairwise(range(1, 6)), *pairwise(range(5, 0, -1))]
    ring = clew.Fleet(clew.Network.from_edges([*lane, (1, 0), (0, 5)], directed=True), [5, 3])
    ring.send(0, 1)
    ring.send(1, 4)
    assert arrives(hub, 0) and arrives(ring, 0)


@pytest.mark.parametrize("seed", range(6))
def test_an_idle_unit_is_not_pushed_into_a_trap(seed):
    grid = clew.Grid.from_text(".....\n.....\n##v##\n##.##")
    fleet = clew.Fleet(grid, [(1, 0), (1, 2)], seed=seed)
    fleet.send(0, (1, 4))
    assert arrives(fleet, 0) and fleet.places[1][0] < 2


@pytest.mark.parametrize("turns", [False, True])
def test_an_idle_unit_backs_out_past_its_pusher_rather_than_take_a_one_way_exit(turns, engine):
    grid = clew.Grid.from_text("....>.\n..####")
    fleet = clew.Fleet(grid, [(0, 0), (0, 3)], turns=turns, engine=engine)
    fleet.send(0, (0, 3))
    assert arrives(fleet, 0) and fleet.places[1][1] < 3


@pytest.mark.parametrize("turns", [False, True])
def test_an_idle_unit_takes_a_one_way_exit_where_nothing_else_lets_another_by(turns, engine):
    grid = clew.Grid.from_text("....\n##v.\n####")
    fleet = clew.Fleet(grid, [(0, 0), (0, 1)], turns=turns, engine=engine)
    fleet.send(0, (1, 3))
    assert arrives(fleet, 0) and fleet.places[1] == (1, 2)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A1,D1", "The goal (0, 3) is on a wall"),
        ("Z9,A1", "The start"),
        ("S,E", "The goal is a mark that 2 cells have"),
    ],
)
def test_the_command_refuses_a_bad_task_before_the_first_tick(row, words, cli, file):
    tasks = file("pickup,delivery\n" + "A1,C2\n" * 20 + row, "tasks.csv")
    ran = cli("fleet", file("S..#..E\n...#..E"), tasks, "--units", 1, "--ticks", 1)
    assert f"tasks.csv, line 22: {words}" in ran.err


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(copied):
    fleet = clew.Fleet(clew.Grid.from_text("...."), [(0, 0)])
    fleet.send(0, (0, 1))
    assert copied(fleet).step() == fleet.step() == [0]
    assert fleet.history(9).paths == [[(0, 0), (0, 1)]]


def test_the_command_gives_up_a_task_that_is_out_of_reach(cli, file):
    ran = cli("fleet", file("....#.\n....#.\n....##"), "--units", 3, "--ticks", 60, "--json").json
    assert ran["ticks"] == 60 and ran["out_of_reach"] > 0 and ran["goals"] > 10


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize(
    ("floor", "starts", "goal"),
    [
        ("##..#\n>.#v.\n.>...\n>.v<.", [(3, 4), (1, 3), (1, 1), (3, 3), (1, 4)], (3, 2)),
        (".......\n.#.#.#.", [(0, 6), (1, 0), (0, 0), (0, 1), (0, 2), (1, 2)], (1, 0)),
    ],
)
def test_a_unit_gets_past_idle_ones_where_there_is_little_room(floor, starts, goal, turns):
    fleet = clew.Fleet(clew.Grid.from_text(floor), starts, turns=turns)
    fleet.send(0, goal)
    assert arrives(fleet, 0)


def test_a_unit_in_a_door_goes_before_one_that_is_nearer_its_goal(engine):
    rooms = clew.Grid.from_text("......#..\n.........\n......#..")
    fleet = clew.Fleet(rooms, [(1, 6), (1, 5)], engine=engine)
    fleet.send(0, (1, 0))
    fleet.send(1, (1, 7))
    fleet.step()
    assert fleet.places[0] == (1, 5)
