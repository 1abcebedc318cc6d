"""Every space and topology of ours passes `check_space`, and each kind of fault fails it."""

import itertools
import math

import numpy as np
import pytest
from worlds import any_case

import clew
from clew import Trait
from clew.planning.request import as_space
from clew.spaces.avoiding import avoiding
from clew.spaces.grid.cubes import CUBES
from clew.spaces.grid.hexes import LAYOUTS, hexes
from clew.spaces.grid.square import SQUARE, Square
from clew.spaces.metrics import Estimate
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.wrappers.turning import Turning
from clew.spaces.wrappers.waypoints import Waypoints


@pytest.mark.parametrize("seed", range(40))
def test_any_grid_and_its_wrappers(seed):
    case = any_case(rng := np.random.default_rng(seed), size=5)
    grid, start = as_space(case.grid()), case.open_cell(rng)
    clew.check_space(grid, start)
    turning = Turning(grid, 0.5, None)
    stops, goals = [case.open_cell(rng)], [case.open_cell(rng)]
    for wrapper in (turning, Waypoints(grid, stops, goals), Waypoints(turning, stops, ())):
        clew.check_space(wrapper, [wrapper.entry(start)])


@pytest.mark.parametrize("name", ["stations", "swamp", "hill", "rooms"])
def test_the_examples_prepared_or_not(name):
    clew.check_space(space := clew.load(f"example:{name}"))
    clew.check_space(clew.prepare(space))


def test_views_networks_dicts_and_functions():
    land = clew.Grid.from_text("S.~..\n..~..\n..~.E")
    roads = clew.Network.from_arrays([0, 1, 2], [1, 2, 0], [1, 2, 3], directed=True)
    roads.positions = [(0, 0), (1, 0), (1, 1)]
    for space in (land.for_size(2), land.with_costs({"~": 1}), roads, {"a": {"b": 2}, "b": "a"}):
        clew.check_space(space)
    clew.check_space(avoiding(as_space(roads), {2}), 0)
    clew.check_space(lambda number: {number + 1: 1, 2 * number: 3}, 1)


@pytest.mark.parametrize("topology", [SQUARE, CUBES, *map(hexes, LAYOUTS)])
def test_our_topologies(topology):
    clew.check_space(topology)


def test_a_topology_whose_line_crosses_cells_that_it_never_looks_at():
    class Careless(Square):
        named = {"far": Square.named["knight"]}  # noqa: RUF012

        def gaps(self, start, end, sides):
            return iter(())

    with pytest.raises(clew.InputError, match="not a finite number"):
        clew.check_space(Careless())


class Ring(clew.Space):
    starts = (0,)
    traits = frozenset({Trait.FINITE, Trait.ENUMERABLE, Trait.REVERSIBLE, Trait.EQUAL_STEPS})

    def steps(self, state):
        return [((state + 1) % 5, 1), ((state - 1) % 5, 1)]

    def states(self):
        return range(5)

    def turned(self):
        return Ring()


def bounded_by(bound):
    estimate = Estimate(lambda goals: lambda state: bound(state, goals), lower_bound=True)
    return {"estimate": lambda self, name, weight: estimate}


def placed(**members):
    nowhere = dict.fromkeys(("points_of", "line_of"), lambda self, path: None)
    return {"traits": {Trait.LOCATED}, "crs": None} | nowhere | members


COUNTER = itertools.count()
FAULTS = {
    "no hashable state with a cost": {"steps": lambda self, state: [state + 1]},
    "not a finite number": {"steps": lambda self, state: [(0, math.inf)]},
    "asked again": {"steps": lambda self, state: [(next(COUNTER), 1)]},
    "next_states": {"next_states": lambda self, state: []},
    "steps of cost 1 and 2": {"steps": lambda self, state: [(0, 1), (1, 2)]},
    "leaves out 4": {"states": lambda self: range(4)},
    "has no step from 2 back to 0": {"steps": lambda self, state: [((state + 2) % 5, 1)]},
    "turns none round": {"steps": lambda self, state: [((state + 1) % 5, 1)]},
    "changes 0": {"state": lambda self, value, role: str(value)},
    "which is no Trait": {"traits": {"finite"}},
    "the cheapest of its steps": {"exits": lambda self, state: {}},
    "goals are no collection": {"goals": 5},
    "not of the right kind": {"turned": lambda self: None},
    "falls from 4 to 0": bounded_by(lambda state, goals: min(abs(state - at) for at in goals)),
    "is not 0 at 1": bounded_by(lambda state, goals: int(state != goals[0])),
    "steps of cost 1 and 9": {
        "states": lambda self: range(6),
        "steps": lambda self, state: [(0, 9)] if state == 5 else Ring().steps(state),
    },
    "Its crs is 'EPSG:4326'": placed(crs="EPSG:4326"),
    "line_of": placed(line_of=lambda self, path: "junk"),
}


def test_the_sound_ring():
    clew.check_space(Ring())


def test_steps_may_be_lists_with_costs_past_any_float():
    class Dear(Ring):
        def steps(self, state):
            return [[to, 10**400] for to, _ in super().steps(state)]

        def turned(self):
            return self

    clew.check_space(Dear())


def test_a_reverse_with_a_wrong_cost_on_a_step_from_out_of_reach():
    class Table(clew.Space):
        traits = frozenset({Trait.REVERSIBLE})

        def __init__(self, table):
            self.table = table

        def steps(self, state):
            return self.table.get(state, [])

        def turned(self):
            return Table({1: [(0, 1), (2, 1)]})

    with pytest.raises(clew.InputError, match="from 1 to 2 that turns none round"):
        clew.check_space(Table({0: [(1, 1)], 2: [(1, 9)]}), 0)


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_named(words):
    with pytest.raises(clew.InputError, match=f"^Faulty: .*{words}"):
        clew.check_space(type("Faulty", (Ring,), FAULTS[words])())


@pytest.mark.compiled
def test_a_graph_that_is_not_its_spaces():
    class Dearer(NetworkSpace):
        def steps(self, state):
            return [(to, 2 * cost) for to, cost in super().steps(state)]

    with pytest.raises(clew.InputError, match=r"its steps cost 6.0, its graph 3.0"):
        clew.check_space(Dearer.joining((), [("a", "b", 3)], False))
