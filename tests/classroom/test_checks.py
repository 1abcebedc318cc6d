"""Heuristics and paths that a pupil brings, and worksheets."""

import math
import re

import networkx as nx
import numpy as np
import pytest
from referee import Case

import clew


@pytest.mark.parametrize("seed", range(10))
def test_a_heuristic_fails_at_just_the_states_and_steps_that_it_should(seed):
    rng = np.random.default_rng(seed)
    for _ in range(10):
        case = Case.random(rng)
        graph, goal = case.graph(), case.open_cell(rng)
        truth = nx.single_source_dijkstra_path_length(graph.reverse(), goal)
        table = {at: truth.get(at, 5) * rng.choice([1, 1, 1, 0.5, 1.5]) for at in graph}
        verdict = clew.check_heuristic(case.grid(), table, goal)
        assert {*verdict.too_high} == {at for at in truth if table[at] > truth[at] * (1 + 1e-12)}
        assert {*verdict.steep_steps} == {
            (a, b)
            for a, b, cost in graph.edges(data="weight")
            if table[a] > (cost + table[b]) * (1 + 1e-12)
        }
        assert clew.check_heuristic(case.grid(), lambda at, t=truth: t.get(at, math.inf), goal)


def test_a_table_guides_a_search_as_a_dict_an_array_or_a_file(cli, file, tmp_path):
    roads = {"A": {"B": 1, "C": 4}, "B": {"C": 1}}
    assert (
        clew.solve(roads, "A", "C", algorithm="astar", heuristic={"A": 0, "B": 9, "C": 0}).cost == 4
    )
    with pytest.raises(clew.InputError, match="no estimate for 'B'"):
        clew.solve(roads, "A", "C", algorithm="astar", heuristic={"A": 0, "C": 0})
    swamp = clew.load("example:swamp")
    truth = clew.distances(swamp, backward=True).array
    race = clew.compare(swamp, algorithms=["astar"], heuristic=[truth, "zero"])
    assert race.names == ("astar (table)", "astar (zero)") and race[0].result.expanded == 15

    edges = file("from,to,km\nOld Town,B,1\nB,C,1\nOld Town,C,4\n", "roads.csv")
    for text in (
        "city,h\nOld Town,0\nB,9\nC,0\n",
        "Old Town: 0\nB: 9\nC: 0",
        "\ufeffOld Town;0,0\r\nB;9,0\r\nC;0\r\n",
    ):
        asked = edges, "--to", "C", "--heuristic", file(text, "h.csv")
        assert cli("solve", *asked, "--from", "Old Town", "-a", "astar", "--json").json["cost"] == 4
        assert cli("check", *asked, "--json").json["too_high"] == ["B"]
    assert "over the input" in cli("check", *asked, "--out", asked[-1]).err
    assert cli("check", *asked, "--out", tmp_path / "h.svg").status == 1
    code = file("def estimate(cell, goal):\n    return cell[2]", "h.py")
    assert "Line 2" in cli("check", "example:swamp", "--heuristic", code).err


@pytest.mark.parametrize(
    "text",
    [
        "[(0, 0), (0, 1), (1, 1)]",
        '{"path": [[0, 0], [0, 1], [1, 1]]}',
        "0,0\n0,1\n1,1\n",
        "0 0\r\n0 1\r\n1 1\r\n\r\n",
        "\ufeffrow;column\n0;0\n0;1\n1;1",
        "x,y\n0,0\n1,0\n1,1",
        "# mine\n(0,0) -> (0, 1) → (1,1)",
        "A1 B1 B2",
        "S, b1, E",
        '"0,0"\n"0,1"\n"1,1"',
        "0,0 0,1 1,1",
    ],
)
def test_a_path_on_a_grid_is_read_however_it_is_written(text, cli, file):
    ran = cli("check", file("S.\n#E"), file(text, "path.txt"), "--json")
    assert (ran.status, ran.json["cost"], ran.json["optimal"]) == (0, 2, True), ran


@pytest.mark.parametrize(
    "text",
    [
        "Harbour\nFish Market\nOld Town",
        "Harbour, Fish Market, Old Town",
        "Harbour -> Fish Market -> Old Town",
        "['Harbour', 'Fish Market', 'Old Town']",
    ],
)
def test_a_path_on_a_network_likewise(text, cli, file):
    assert "costs 7" in cli("check", "example:stations", file(text, "path.txt")).out


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_what_solve_writes_passes_and_a_bad_path_is_drawn(suffix, cli, file, tmp_path):
    out = tmp_path / f"path.{suffix}"
    for asked in (["example:swamp"], ["example:stations", "--from", "Zoo", "--to", "Harbour"]):
        cli("solve", *asked, "--out", out)
        assert "None is cheaper" in cli("check", asked[0], out, *asked[1:]).out
    ran = cli("check", file("S#E\n..."), file("A1 B1 C1", "bad.txt"), "--out", tmp_path / "bad.png")
    assert (ran.status, ran.out.splitlines()) == (
        1,
        ["SXE", "...", "The state (0, 1) is on a wall."],
    )
    assert "line 2" in cli("check", "example:swamp", file("3,1\nnorth", "bad.txt")).err


def test_each_pupil_gets_a_map_of_their_own_and_the_key_is_right(cli, file, tmp_path):
    out, names = tmp_path / "class.html", file("Name\n<b>Ann</b>\nBo\nCy\n", "names.csv")
    asked = (
        "worksheet",
        "-a",
        "bfs,dijkstra",
        "-a",
        "astar",
        "--names",
        names,
        "--seed",
        3,
        "-o",
        out,
    )
    assert cli(*asked).status == 0
    sheets, key = out.read_text("utf-8"), (tmp_path / "class-key.html").read_text("utf-8")
    assert "&lt;b&gt;Ann" in sheets and "Order:" not in sheets and "<small>" not in sheets
    maps = set()
    for sheet, answers in zip(*(text.split("<section")[1:] for text in (sheets, key)), strict=True):
        cells = re.findall(r'<td class="(\w*)"><i>(\w?)', sheet.split("</table>")[0])
        drawn = "".join(end or {"wall": "#", "dear": "~", "": "."}[kind] for kind, end in cells)
        maps.add(text := "\n".join(re.findall(".{7}", drawn)))
        race = clew.compare(clew.Grid.from_text(text))
        orders = [" ".join(f"({r},{c})" for r, c in each.visited) for each in race]
        assert re.findall("Order: ([^<]*)", answers) == orders and len({*orders}) == 3
        assert re.findall(r"cost (\d+)\.", answers) == [f"{each.result.cost:g}" for each in race]
        assert race[0].result.cost > race[1].result.cost
    assert len(maps) == 3
    cli(*asked)
    assert out.read_text("utf-8") == sheets
    assert "by hand" in cli("worksheet", "-a", "jps", "-o", out).err


def test_a_timeout_ends_a_heuristic_that_never_does(cli, file):
    endless = file("def estimate(cell, goal):\n    while True:\n        pass", "endless.py")
    for command in (["check"], ["solve", "-a", "astar"]):
        ran = cli(*command, "example:swamp", "--heuristic", endless, "--timeout", 0.05)
        assert ran.status == 3 and "whole timeout" in ran.err


def test_a_table_may_be_a_dict_and_a_path_may_end_in_a_full_stop(cli, file):
    edges, table = file("S,A,1\nA,G,1", "edges.csv"), file('{"S": 2, "A": 5, "G": 0}', "h.json")
    assert "At 'A' the estimate is 5" in cli("check", edges, "--to", "G", "--heuristic", table).out
    assert cli("check", file("S.\n.E"), file("A1, B1, B2.", "path.txt")).status == 0


def test_tables_are_read_as_spreadsheets_and_pandas_write_them(cli, file):
    edges, square = file("S,A,1\nA,G,1", "edges.csv"), file("S.\n.E")
    table = file("h,node,note\n2,S,x\n5,A,y\n0,G,z", "h.csv")
    assert "At 'A' the estimate is 5" in cli("check", edges, "--to", "G", "--heuristic", table).out
    assert cli("check", square, file("row,column\n0.0,0.0\n0.0,1.0\n1e0,1", "a.csv")).status == 0
    assert "line 3" in cli("check", square, file("row,column\n0,0\n#REF!,1\n1,1", "b.csv")).err
