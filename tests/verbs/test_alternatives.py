import threading
from fractions import Fraction
from itertools import islice

import pytest

import clew


def test_a_small_board_has_as_many_as_it_has_self_avoiding_walks():
    board = clew.load("board:4x4")
    assert len([*clew.alternatives(board, (0, 0), (3, 3))]) == 184
    assert len([*clew.alternatives(board, (0, 0), (3, 3), max_cost=6)]) == 20
    assert len([*clew.alternatives(board, (0, 0), (3, 3), max_cost=6, avoid=[(0, 1)])]) == 10


def test_none_passes_another_start_or_goal():
    line = clew.Network.from_edges([(0, 1), (1, 2), (2, 3), (0, 3, 9)])
    assert [each.path for each in clew.alternatives(line, [0, 1], [2, 3])] == [[1, 2], [0, 3]]
    assert [each.path for each in clew.alternatives(line, 1, 1)] == [[1]]


def test_ties_on_open_ground_are_not_all_searched():
    board = clew.load("board:300x200", moves=8)
    assert (
        sum(each.expanded for each in islice(clew.alternatives(board, (0, 0), (299, 199)), 30))
        < 30 * 300
    )


def test_an_endless_function_with_exact_costs_and_a_test():
    found = clew.alternatives(lambda n: {n + 1: Fraction(1, 3), 3 * n: 1}, 1, lambda n: n == 3)
    assert [(each.path, each.cost) for each in islice(found, 2)] == [
        ([1, 2, 3], Fraction(2, 3)),
        ([1, 3], 1),
    ]


def test_it_can_be_stopped_between_paths():
    found = clew.alternatives(
        clew.load("board:9x9"), (0, 0), (8, 8), stop=(stop := threading.Event())
    )
    assert next(found).cost == 16
    stop.set()
    with pytest.raises(clew.LimitError, match="stopped"):
        next(found)


def test_mistakes_are_refused_at_the_call():
    with pytest.raises(clew.InputError, match="turn_cost= does not apply"):
        clew.alternatives(clew.load("example:maze"), turn_cost=1)
    with pytest.raises(clew.InputError, match="off the map"):
        clew.alternatives(clew.load("example:maze"), (99, 99))


def test_the_command_lists_them_and_saves_them(cli, file, tmp_path):
    ring = file("S.E\n.#.\n...\n")
    ran = cli("solve", ring, "--alternatives", 5, "--json", "--out", tmp_path / "a.csv")
    assert [each["cost"] for each in ran.json["alternatives"]] == [2, 6] and "only 2" in ran.err
    assert (tmp_path / "a.csv").read_text().splitlines()[::4] == [
        "rank,cost,row,column",
        "2,6,0,0",
        "2,6,2,2",
    ]
    assert (
        "Route 2: 6 steps"
        in cli("solve", ring, "--alternatives", 2, "--out", tmp_path / "a.svg").out
    )
    assert "Route 2" in (tmp_path / "a.svg").read_text()
    assert cli("solve", file("S#E"), "--alternatives", 2).status == 1
