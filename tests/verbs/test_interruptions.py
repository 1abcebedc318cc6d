"""An exception at any line of any call leaves each space as it was before, or as it is after."""

import copy
import linecache
import math
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from referee import assert_best, close, pick
from worlds import any_case, covering, lettered

import clew
from clew.caching import cached_property

SOURCE = str(Path(clew.__file__).parent)
# Python reports, and goes on, where the exception lands in a generator that is being discarded.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")


def lines_run(call, interrupt_at=None):
    """Make a call, and raise KeyboardInterrupt at one of the lines of clew that it runs."""
    count = 0

    def trace(frame, event, _):
        nonlocal count
        file = frame.f_code.co_filename
        if not file.startswith(SOURCE):
            return None
        # A tracer could raise between a block's end and its `__exit__`, where no signal can.
        if event == "line" and not linecache.getline(file, frame.f_lineno).strip().startswith(
            "with "
        ):
            count += 1
            if count == interrupt_at:
                raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        assert count == interrupt_at
    finally:
        sys.settrace(before)
    return count


def verbs(space, start, goal, other, folder):
    """Each verb, as a call. None changes what the space holds."""
    avoid = {"avoid": [*{other} - {start, goal}]}
    return {
        "solve": lambda: clew.solve(space, start, goal).path,
        "solve plainly": lambda: clew.solve(space, start, goal, engine="python", **avoid),
        "avoid": lambda: clew.solve(space, start, goal, **avoid)._searched_space,
        "backward": lambda: clew.solve(space, start, goal, backward=True, **avoid),
        "via": lambda: clew.solve(space, start, goal, via=[other]),
        "tour": lambda: clew.solve(space, start, [goal, other], all_goals=True),
        "trace": lambda: clew.trace(space, start, goal, **avoid).events,
        "compare": lambda: repr(clew.compare(space, start, goal)),
        "distances": lambda: dict(clew.distances(space, {goal: 1}, backward=True, **avoid)),
        "best_paths": lambda: clew.best_paths(space, start, start),
        "alternatives": lambda: [*islice(clew.alternatives(space, start, goal, **avoid), 2)],
        "matrix": lambda: clew.matrix(space, [start, other], [goal], **avoid),
        "check": lambda: clew.check(space, [start], start, goal),
        "check_heuristic": lambda: clew.check_heuristic(space, "zero", goal),
        "prepare": lambda: clew.prepare(space),
        "solve_many": lambda: clew.solve_many(space, [(start, goal)], workers=1, **avoid),
        "copy": lambda: (space.copy(), space.reversed(), pickle.dumps(space)),
        "save": lambda: clew.save(space, folder / "saved.json"),
        "show": lambda: clew.show(clew.solve(space, start, goal, **avoid)),
    }


def assert_answers_are_right(space, graph, rng):
    start, goal = pick(rng, [*graph]), pick(rng, [*graph])
    for options in ({}, {"backward": True}, {"engine": "python"}, {"avoid": []}):
        assert_best(clew.solve(space, start, goal, **options), graph, [start], [goal])
    assert_best(clew.solve(space, start, goal, avoid=[start]), graph, [start], [goal])
    right = nx.single_source_dijkstra_path_length(graph, start)
    assert dict(clew.distances(space, start)) == close(right)


class GridWorld:
    """A grid, its units' views, and what the referee says that they hold."""

    def __init__(self, seed, folder):
        self.rng, self.folder = np.random.default_rng(seed), folder
        case = any_case(self.rng, size=5)
        plain = {"heights": None, "arrows": None, "fences": None, "transform": None, "crs": None}
        self.case = replace(case, **plain, slope=None, unit=1, charge="entered", turned=False)
        ground, self.letters, self.legend = lettered(self.case)
        self.own = np.full(ground.shape, math.nan)  # the costs that were given by number
        prices = {pick(self.rng, [*self.legend]): 7}
        self.units = [(ground, {}, 1), (ground.with_costs(prices), prices, 1)]
        if case.moves != "hex":
            self.units.append((ground.for_size(2), {}, 2))
        for turn in range(pick(self.rng, [0, 0, 250, 300])):  # about as many as a byte can tell
            self.edit(self.case.any_cell(self.rng), 1 + turn / 64)()
            self.letters, self.own = self.after
        self.after = self.letters, self.own

    def edit(self, part, value):
        letters, own = self.letters.copy(), self.own.copy()
        if isinstance(value, str):
            letters[part], own[part] = value, math.nan
        else:
            own[part] = value
        self.after, grid = (letters, own), pick(self.rng, self.units)[0]
        return lambda: grid.__setitem__(part, value)

    def any_edit(self):
        cell = self.case.any_cell(self.rng)
        part = pick(self.rng, [cell, tuple(slice(at, at + 3) for at in cell)])
        return self.edit(part, pick(self.rng, [*self.legend, 0.25, 1e6, 3.125]))

    def cases(self, letters, own):
        for _, prices, size in self.units:
            costs = np.vectorize((self.legend | prices).get, [float])(letters)
            case = replace(self.case, costs=np.where(np.isnan(own), costs, own))
            yield replace(case, costs=covering(case, size))

    def verbs(self):
        grid, case = self.units[0][0], next(self.cases(self.letters, self.own))
        if (case.costs == math.inf).all():
            return {}
        cells = [case.open_cell(self.rng) for _ in range(3)]
        return verbs(grid, *cells, self.folder) | {
            "views": lambda: grid.with_costs({"a": 2}).for_size(1).inflated(1),
            "find": lambda: grid.find("a"),
            "nearest": lambda: clew.solve(grid, *cells[:2], nearest=True, turn_cost=1),
        }

    def assert_whole(self):
        """Gives whether the last edit was made."""
        held = [grid.costs for grid, _, _ in self.units]
        is_made = all(map(np.array_equal, held, (each.costs for each in self.cases(*self.after))))
        if is_made:
            self.letters, self.own = self.after
        self.after = self.letters, self.own
        for (grid, _, _), case in zip(self.units, self.cases(*self.after), strict=True):
            assert (grid.costs == case.costs).all()
            if (case.costs < math.inf).any():
                assert_answers_are_right(grid, case.graph(), self.rng)
        return is_made

    def warm(self):
        grid = pick(self.rng, self.units)[0]
        clew.prepare(grid)


class NetworkWorld:
    def __init__(self, seed, folder):
        self.rng, self.folder = np.random.default_rng(seed), folder
        directed = bool(seed % 2)
        self.graph = nx.gnm_random_graph(8, 16, seed, directed)
        for _, _, edge in self.graph.edges(data=True):
            edge["weight"] = pick(self.rng, [1, 1, 1, 2.5][: 3 + seed % 4 // 2])
        self.network, self.after = clew.Network.from_networkx(self.graph), self.graph

    def any_edit(self):
        ends, cost = pick(self.rng, [*self.graph.edges]), pick(self.rng, [1, 0.5, 9, math.inf])
        self.after = copy.deepcopy(self.graph)
        self.after.edges[ends]["weight"] = cost
        return lambda: self.network.__setitem__(ends, cost)

    def verbs(self):
        return verbs(self.network, *self.rng.integers(8, size=3).tolist(), self.folder)

    def assert_whole(self):
        is_made = all(self.network[a, b] == cost for a, b, cost in self.after.edges(data="weight"))
        self.graph = self.after = self.after if is_made else self.graph
        graph = self.graph.to_directed()
        assert all(self.network[a, b] == cost for a, b, cost in graph.edges(data="weight"))
        graph.remove_edges_from([e[:2] for e in graph.edges(data="weight") if e[2] == math.inf])
        assert_answers_are_right(self.network, graph, self.rng)
        return is_made

    def warm(self):
        clew.prepare(self.network)


WORLDS = [(GridWorld, seed) for seed in range(24)] + [(NetworkWorld, seed) for seed in range(6)]


@pytest.mark.parametrize(("kind", "seed"), WORLDS)
def test_an_interrupted_edit_is_made_whole_or_not_at_all(kind, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("clew.spaces.grid.editing.CELLS_AN_EDIT", 10**9 if seed % 3 else 1)
    world, outcomes = kind(seed, tmp_path), set()
    for _ in range(16):
        if world.rng.random() < 0.3:
            world.warm()
        # A twin makes the same edit, to count its lines. Most writes are among the last.
        twin = copy.deepcopy(world)
        lines, edit = lines_run(twin.any_edit()), world.any_edit()
        line = lines - int(world.rng.integers(pick(world.rng, [4, 20, lines])))
        lines_run(edit, line)
        outcomes.add(world.assert_whole())
    assert False in outcomes


@pytest.mark.parametrize(("kind", "seed"), WORLDS[::3])
def test_an_interrupted_verb_changes_nothing(kind, seed, tmp_path):
    world = kind(seed, tmp_path)
    for name in world.verbs():
        world.any_edit()()  # so that the verb has its plans and its index to make again
        world.assert_whole()
        twin = copy.deepcopy(world)
        if name in (calls := world.verbs()):
            lines = lines_run(twin.verbs()[name])
            for line in world.rng.integers(1, lines + 1, 4).tolist():
                lines_run(calls[name], line)
            world.assert_whole()


def test_an_interrupted_crowd_changes_nothing(engine):
    grid, trips = clew.Grid.from_text("...\n#.#"), [((0, 0), (0, 2)), ((0, 2), (0, 0))]
    plan = partial(clew.crowd, trips=trips, optimal=True, engine=engine)
    lines = lines_run(partial(plan, grid.copy()))
    for line in np.random.default_rng(0).integers(1, lines + 1, 30).tolist():
        fresh = grid.copy()
        lines_run(partial(plan, fresh), line)
        assert plan(fresh).cost == 7


@pytest.mark.slow
def test_every_line_of_an_edit_may_be_interrupted():
    def fresh():
        grid = clew.prepare(clew.Grid.from_text("...\n.~.\n...\n...", moves=8))
        views = [grid, grid.for_size(2), grid.with_costs({"~": 1})]
        results = [clew.solve(each, (0, 0), (2, 1), backward=True) for each in views]
        return views, results

    before = [each.costs for each in fresh()[0]]
    for part, value in (((1, 1), "#"), (np.s_[:2, 2], 0.5)):
        views, _ = fresh()
        lines = lines_run(partial(views[1].__setitem__, part, value))
        after = [each.costs for each in views]
        for line in range(1, lines + 1):
            views, results = fresh()
            lines_run(partial(views[1].__setitem__, part, value), line)
            held = [each.costs for each in views]
            assert np.array_equal(held, before) or np.array_equal(held, after)
            assert np.array_equal(
                [clew.Grid(each._searched_space).costs for each in results], before
            )
            right = clew.solve(views[0], (0, 0), (2, 1), engine="python", algorithm="dijkstra")
            assert clew.solve(views[0], (0, 0), (2, 1)).cost == close(right.cost)


@pytest.mark.parametrize(
    "change",
    [
        lambda network: setattr(network, "positions", {"a": (5, 5), "b": (0, 0)}),
        lambda network: network.positions.__setitem__("a", (5, 5)),
        lambda network: setattr(network, "crs", "EPSG:4326"),
    ],
)
def test_every_line_of_a_change_of_positions_may_be_interrupted(change):
    def fresh():
        network = clew.Network.from_edges([("a", "b")])
        network.positions = {"a": (0, 0), "b": (1, 1)}
        network.node_at(0, 0)
        return network

    def seen(network):
        return dict(network.positions), network.crs, network.node_at(0.9, 0.9, with_distance=True)

    changed = fresh()
    lines = lines_run(lambda: change(changed))
    for line in range(1, lines + 1):
        network = fresh()
        lines_run(partial(change, network), line)
        assert seen(network) in (seen(fresh()), seen(changed))


FORK_DURING_AN_EDIT = """
import os, signal, threading
import clew
from clew.spaces.transaction import EDITING

grid, editing, forking = clew.load("board:1x3"), threading.Event(), threading.Event()
os.register_at_fork(before=forking.set)


def edit_slowly():
    with EDITING:
        editing.set()
        forking.wait()
        grid[0, 1] = 5


threading.Thread(target=edit_slowly).start()
editing.wait()
if not os.fork():
    signal.alarm(20)
    grid[0, 2] = 2
    os._exit(int(clew.solve(grid, (0, 0), (0, 2)).cost))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_waits_for_another_threads_edit():
    ran = subprocess.run(
        [sys.executable, "-c", FORK_DURING_AN_EDIT], capture_output=True, text=True
    )
    assert ran.stdout == "7\n", ran.stderr


def test_a_thread_that_works_out_a_cached_property_holds_up_no_other():
    """Or one that waits there for an edit would deadlock with one that is making a plan."""

    class Slow:
        def __init__(self, work):
            self.work = work

        @cached_property
        def value(self):
            return self.work()

    with ThreadPoolExecutor(1) as pool:
        outer = Slow(lambda: pool.submit(lambda: Slow(lambda: 7).value).result(timeout=30))
        assert outer.value == 7
