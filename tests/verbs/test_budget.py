"""One call has one budget. The signal here is raised by being read, so no test is timed."""

import threading

import numpy as np
import pytest

import clew
from clew import limits

BOARD = clew.load("board:6x6")
SHUT = clew.Grid.from_text("S..#.\n...#.\n...#E")
GOALS = [(row, column) for row in (1, 3, 5) for column in (0, 2, 4)]


class Fuse:
    def __init__(self, reads):
        self.reads = reads

    def is_set(self):
        self.reads -= 1
        return self.reads < 0


CALLS = {
    "tour": lambda **o: clew.solve(BOARD, (0, 0), GOALS[:3], all_goals=True, via=[(2, 2)], **o),
    "legs": lambda **o: clew.solve(BOARD, (0, 0), (5, 5), via=GOALS[:2], **o),
    "nearest": lambda **o: clew.solve(SHUT, goal=[(0, 4), (2, 4), (1, 3)], nearest=True, **o),
    "best paths": lambda **o: clew.best_paths(SHUT, nearest=True, turn_cost=1, **o).result,
}


def status_of(call, **options):
    try:
        return call(**options).status
    except clew.LimitError:
        return "stopped"


@pytest.mark.parametrize("name", CALLS)
def test_a_stop_in_any_phase_ends_the_call_there(name, engine):
    whole = Fuse(10**9)
    assert status_of(CALLS[name], stop=whole, engine=engine) in ("found", "nearest")
    for reads in np.unique(np.linspace(0, 10**9 - whole.reads - 1, 40).astype(int)):
        fuse = Fuse(reads)
        status = status_of(CALLS[name], stop=fuse, engine=engine)
        # A search that has failed may be stopped while it labels regions, and still be right.
        assert (status == "stopped" and fuse.reads > -4) or fuse.reads == -1, (reads, status)
    assert status_of(CALLS[name], timeout=0, engine=engine) == "stopped"


@pytest.mark.compiled
def test_ordering_a_tour_and_measuring_to_each_goal_look_at_the_budget_as_they_go():
    def reads(space, *ends, **options):
        clew.solve(space, *ends, stop=(fuse := Fuse(10**9)), **options)
        return 10**9 - fuse.reads

    assert reads(BOARD, (0, 0), GOALS, all_goals=True, turn_cost=1) > 8 * 9 * 5
    walled = clew.Grid.from_walls(np.arange(300).reshape(3, 100) > 99)
    assert reads(walled, (0, 0), [(2, column) for column in range(100)], nearest=True) > 100


def test_best_paths_spends_one_limit_on_both_its_searches(engine):
    ask = {"algorithm": "dijkstra", "engine": engine}
    once = clew.solve(BOARD, (0, 0), (5, 5), **ask).expanded
    with pytest.raises(clew.LimitError, match="stopped"):
        clew.best_paths(BOARD, (0, 0), (5, 5), limit=once + 1, **ask)
    assert clew.best_paths(BOARD, (0, 0), (5, 5), limit=2 * once, **ask).count == 252


def test_a_race_shares_its_time_so_that_a_slow_entrant_starves_no_other():
    race = clew.compare(
        clew.load("board:9x9"), (0, 0), (0, 8), ["brute-force", "bfs"], timeout=2, limit=10**9
    )
    assert [each.result.status for each in race] == ["stopped", "found"]


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["rooms", "swamp", "stations"])
def test_a_stopped_prepare_leaves_the_space_as_it_was(name):
    space, stop = clew.load(f"example:{name}"), threading.Event()
    ends = ("Harbour", "Zoo") if name == "stations" else ()
    before = clew.solve(space, *ends)
    stop.set()
    for options in ({"timeout": 0}, {"stop": stop}):
        with pytest.raises(clew.LimitError, match="stopped"):
            clew.prepare(space, **options)
    assert clew.solve(space, *ends) == before


def test_a_tour_whose_table_would_fill_memory_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TOUR_ENTRIES", 1000)
    with pytest.raises(clew.LimitError, match="too many goals"):
        clew.solve(BOARD, (0, 0), GOALS, all_goals=True)


@pytest.mark.parametrize("scale", [1e15, 1e17, 1e20, 1e60])
def test_a_path_is_within_its_own_cost_where_sums_of_whole_numbers_round(engine, scale):
    for seed in range(20):
        costs = np.floor(np.random.default_rng(seed).uniform(1, 9, (1, 30)) * scale)
        query = clew.Grid.from_costs(costs), (0, 0), (0, 29)
        cost = clew.solve(*query, engine=engine).cost
        assert clew.solve(*query, engine=engine, backward=True, max_cost=cost)
        assert not clew.solve(*query, engine=engine, backward=True, max_cost=cost * (1 - 1e-9))


def test_a_stop_signal_that_is_falsy_still_stops_a_batch():
    class Empty(Fuse):
        def __len__(self):
            return 0

    [result] = clew.solve_many(BOARD, [((0, 0), (5, 5))], stop=Empty(0), engine="python")
    assert result.status == "stopped"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bound", [np.float32(10), np.float16(10), 10**400])
def test_a_bound_may_be_a_number_of_any_width(bound):
    assert clew.solve(BOARD, (0, 0), (5, 5), max_cost=bound).cost == 10
