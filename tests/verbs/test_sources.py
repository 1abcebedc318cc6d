"""Sources that begin at costs of their own."""

import math
from fractions import Fraction

import numpy as np
import pytest

import clew
from clew.presenting import palette
from clew.views.image.markers import heat_span

ROW = clew.Grid.from_text(".....")


def costs(sources, **options):
    return clew.distances(ROW, sources, **options).array[0].tolist()


def test_each_source_begins_at_its_own_cost(engine):
    assert costs({(0, 0): 0, (0, 4): 10}, engine=engine) == [0, 1, 2, 3, 4]
    assert costs({(0, 0): 0.5, (0, 4): -1}, engine=engine) == [0.5, 1.5, 1, 0, -1]
    assert costs({(0, 0): np.uint8(255), (0, 4): math.inf}, engine=engine)[4] == 259


def test_a_source_that_is_reached_more_cheaply_leads_back_to_the_other(engine):
    field = clew.distances(ROW, {(0, 0): 0, (0, 2): 9}, backward=True, engine=engine)
    assert field.path_to((0, 3)) == [(0, 3), (0, 2), (0, 1), (0, 0)]


def test_max_cost_bounds_the_sources_too(engine):
    assert costs({(0, 0): 1, (0, 4): 3}, max_cost=2, engine=engine) == [1, 2, *[math.inf] * 3]
    assert not clew.distances(ROW, {(0, 0): 5}, max_cost=2, engine=engine)


def test_sources_keep_their_costs_with_turns_and_stops(engine):
    sources = {(0, 0): 1, (0, 4): 20}
    assert costs(sources, via=[(0, 3)], turn_cost=5, engine=engine) == [17, 16, 15, 4, 5]


def test_a_function_adds_any_python_numbers():
    field = clew.distances(lambda n: [n + 1] * (n < 2), {0: Fraction(1, 3)})
    assert field[2] == Fraction(7, 3)


@pytest.mark.parametrize("cost", ["1", None, math.nan, -math.inf, 1j, np.timedelta64(1, "ns")])
def test_a_cost_must_be_a_number(cost):
    with pytest.raises(clew.InputError, match=r"source \(0, 0\) needs a number"):
        clew.distances(ROW, {(0, 0): cost})


@pytest.mark.parametrize(
    "call",
    [
        lambda space, one, many: clew.solve(space, many, one),
        lambda space, one, many: clew.solve(space, one, many),
        lambda space, one, many: clew.solve(space, one, one, via=many),
        lambda space, one, many: clew.trace(space, many, one),
        lambda space, one, many: clew.compare(space, one, many),
        lambda space, one, many: clew.best_paths(space, many, one),
        lambda space, one, many: clew.alternatives(space, many, one),
        lambda space, one, many: clew.matrix(space, many),
        lambda space, one, many: clew.matrix(space, [one], many),
        lambda space, one, many: clew.check(space, [one], many),
        lambda space, one, many: clew.check_heuristic(space, "zero", many),
        lambda space, one, many: clew.solve_many(space, [(many, one)]),
    ],
)
@pytest.mark.parametrize(
    ("space", "one"), [(ROW, (0, 0)), (clew.Network.from_edges([(1, 2)]), 1), ({1: [2]}, 1)]
)
def test_other_verbs_refuse_a_mapping_as_an_end(call, space, one):
    with pytest.raises(clew.InputError, match="is a mapping"):
        call(space, one, {one: 5})


def test_negative_costs_are_shown_in_columns_and_in_their_own_colours(tmp_path, capsys):
    field = clew.distances(clew.Grid.from_text("..\n.."), {(0, 0): -10})
    clew.show(field)
    assert capsys.readouterr().out == "-10  -9\n -9  -8\n"
    clew.save(field, tmp_path / "field.svg")
    assert "cost -10" in (tmp_path / "field.svg").read_text("utf-8")
    drawing = field.as_figure().panels[0]
    colours = palette.gradient(palette.HEAT, drawing.heat, heat_span(drawing.heat))
    assert len(np.unique(colours, axis=0)) == 3


def test_no_cost_is_written_as_a_rasters_missing_value(tmp_path):
    clew.save(clew.distances(clew.Grid.from_text("..#"), {(0, 0): -10_000}), tmp_path / "a.asc")
    *_, no_data, row = (tmp_path / "a.asc").read_text().splitlines()
    assert (no_data, row) == ("NODATA_value -20000", "-10000.0 -9999.0 -20000.0")


@pytest.mark.parametrize(("step", "count"), [(0.1, 3), (0.1, 30), (1, 3), (10**14, 9)])
def test_a_source_that_begins_at_minus_its_range_reaches_that_far(step, count, engine):
    edges = [(node, node + 1, step) for node in range(count)]
    line = clew.Network.from_edges([*edges, (count, "beyond", min(step, 1))])
    within = clew.distances(line, {0: -round(step * count, 9)}, max_cost=0, engine=engine)
    assert {*within} == {*range(count + 1)}
