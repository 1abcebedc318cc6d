import math

import numpy as np
import pytest

import clew
from clew import Grid


def test_check_gives_the_cost_the_best_cost_and_the_first_bad_step():
    grid = Grid.from_text("S~E\n...\n.#.")
    direct = clew.check(grid, np.array([(0, 0), (0, 1), (0, 2)]))
    assert (bool(direct), direct.cost, direct.best_cost, direct.optimal) == (True, 5, 4, False)
    assert clew.check(grid, clew.solve(grid).path).optimal
    for path, bad in (([(0, 0), (1, 1)], 1), ([(1, 0), (2, 0), (2, 1)], 2), ([(-1, 0), (0, 0)], 0)):
        verdict = clew.check(grid, path)
        assert (bool(verdict), verdict.cost, verdict.bad_step) == (False, None, bad)


def test_a_path_must_join_the_marks_or_the_ends_given():
    swamp = clew.load("example:swamp")
    stub = clew.check(swamp, [(3, 1)])
    assert (stub.legal, stub.complete, stub.optimal, bool(stub)) == (True, False, False, False)
    assert (stub.best_cost, stub.reason) == (
        14,
        "The path does not end at the goal, but at (3, 1).",
    )
    assert "begin at the start" in clew.check(swamp, clew.solve(swamp).path[::-1]).reason
    assert clew.check(swamp, [(3, 1)], goal=(3, 1)).optimal
    assert clew.check(swamp, [(1, 1), (1, 2)], (1, 1), lambda cell: cell[1] == 2).optimal


def test_without_marks_the_ends_are_the_paths_own():
    board = clew.load("board:2x2")
    assert clew.check(board, [(0, 0), (0, 1)]).optimal
    verdict = clew.check(board, [(0, 0), (0, 9)])
    assert (verdict.legal, verdict.complete, verdict.best_cost) == (False, False, None)


@pytest.mark.parametrize("moves", [4, 8])
def test_thetas_corners_are_joined_by_lines_and_no_other_path_may_skip_cells(moves):
    grid = Grid.from_text("S....\n...#.\n...#.\n....E", moves=moves)
    result = clew.solve(grid, algorithm="theta")
    for verdict in (
        clew.check(grid, result),
        clew.check(grid, result.path),
        clew.check(grid, result.array, any_angle=True),
    ):
        assert verdict and verdict.cost == pytest.approx(result.cost) and not verdict.optimal
    assert not clew.check(grid, result.array).legal
    assert "no clear line" in clew.check(grid, [(0, 0), (3, 4)], any_angle=True).reason


def test_a_hub_is_asked_for_its_neighbours_once_however_often_the_path_passes_it():
    asked = []

    def star(node):
        asked.append(node)
        return [0] if node else range(1, 100)

    assert clew.check(star, [each for leaf in range(1, 100) for each in (0, leaf)]).cost == 197
    assert asked.count(0) < 5


def test_out_of_time_the_best_cost_is_unknown():
    verdict = clew.check(Grid.from_text("S.E"), [(0, 0), (0, 1), (0, 2)], timeout=0)
    assert (bool(verdict), verdict.best_cost, verdict.optimal) == (True, None, False)
    assert clew.check(Grid.from_text("S.E"), [(0, 0)], timeout=math.inf).best_cost == 2
