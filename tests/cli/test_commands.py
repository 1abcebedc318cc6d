import csv
import io
import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from clew import kernels
from clew.formats.builtin import EXAMPLES
from clew.tabulating import width_of

CLEW = [sys.executable, "-m", "clew"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_runs_as_listed(name, cli):
    command = EXAMPLES[name].command.format(f"example:{name}")
    assert f"clew {command}" in cli("examples").out
    ran = cli(*shlex.split(command))
    assert ran.status == 0 and ran.out and ran.err.count("\n") == 1


def test_solve_draws_the_path_and_says_how_the_file_was_read(cli, file):
    ran = cli("solve", file("S~E\n...\n"), "-a", "dijkstra", "--engine", "python")
    assert ran == (
        0,
        "S~E\n***\n4 steps, cost 4, 6 cells expanded (Dijkstra, python, least cost)\n",
        "read as a 2×3 drawn map\n",
    )


def test_the_version_names_the_engine(cli):
    assert ("compiled engine" if kernels.AVAILABLE else "plain engine") in cli("--version").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve nowhere.txt", "nowhere.txt: No such file"),
        ("solve .", "."),
        ("solve example:swmp", "Did you mean 'swamp'"),
        ("solve board:0x3", "ROWSxCOLUMNS"),
        ("solve board:3x3", "No start was given"),
        ("solve example:swamp --from 0,0", "on a wall"),
        ("solve example:swamp --from -1,0", "off the map"),
        ("solve example:swamp --from @1,1", "no coordinates"),
        ("solve example:swamp --to x", "No cell is marked"),
        ("solve example:swamp --to 1.5,2", "not a place"),
        ("solve example:swamp --legend ~=-1", "negative"),
        ("solve example:swamp --legend swamp", "KEY=COST"),
        ("solve example:swamp --limit many", "--limit"),
        ("solve example:swamp --style fancy", "colour, plain or emoji"),
        ("solve example:swamp --out a.doc", "cannot write .doc"),
        ("solve example:swamp --out nowhere/a.txt", "no folder"),
        ("solve example:swamp --fast", "--fast"),
        ("solve example:swamp --moves 4 --moves 8", "--moves takes one value"),
        ("solve example:swamp -a bfs -a dfs", "--algorithm takes one value"),
        ("solve example:swamp -a astar --weight 1 --weight 2", "--weight takes one value"),
        ("solve example:swamp --legend w=2 --legend w=3", "two meanings"),
        ("sovle example:swamp", "Did you mean 'solve'"),
        ("neighbors example:swamp", "--at"),
        ("batch example:swamp nowhere.csv", "No such file"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, message, cli):
    ran = cli(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_exit_statuses(cli, file):
    assert cli("solve", file("S#E")).status == 1
    assert cli("solve", "example:maze", "--limit", "3").status == 3


def test_places_may_repeat_and_take_every_form(cli):
    ran = cli("solve", "example:swamp", "--from", "b2", "--from", "(1, 10)", "--to", "E", "--json")
    assert ran.json["path"] == [[1, 10], [1, 11], [2, 11], [3, 11]]


@pytest.mark.parametrize("style", ["colour", "plain", "emoji"])
def test_a_big_map_is_scaled_to_the_terminal(style, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("LINES", "20")
    ran = cli("solve", "board:700x900", "--from", "0,0", "--to", "699,899", "--style", style)
    drawing = ran.out.splitlines()[:-1]
    assert len(drawing) <= 16 and max(map(width_of, drawing)) <= 60
    assert ("\x1b[" in ran.out) == (style == "colour")
    assert {"S", "🟩"} & set(drawing[0]) and {"E", "🟥"} & set(drawing[-1])


def test_a_terminal_gets_colour_unless_no_color_is_set(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in cli("solve", "example:swamp").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in cli("solve", "example:swamp").out


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs special rights")
def test_out_never_writes_over_the_input(cli, file, tmp_path):
    path = file("S.E\n")
    (tmp_path / "link.txt").symlink_to(path)
    for out in (path, tmp_path / "link.txt"):
        assert "over the input" in cli("solve", path, "--out", out).err
    assert path.read_text() == "S.E\n"


def test_names_stay_text_in_a_terminal_and_a_spreadsheet(cli, file, tmp_path):
    edges = file("from,to\n=1+1,[red]\x1b[2Jx\n", "edges.csv")
    for command in (
        ["solve", "--to", "[red]\x1b[2Jx", "--log"],
        ["distances"],
        ["solve", "--to", "[red]x"],
    ):
        ran = cli(command[0], edges, "--from", "=1+1", *command[1:])
        assert "\x1b" not in ran.out + ran.err and "[red]\\x1b[2Jx" in ran.out + ran.err
    cli("distances", edges, "--from", "=1+1", "--out", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[:2] == ["state,cost", "'=1+1,0"]


def test_distances_writes_a_grid_as_csv(cli, file, tmp_path):
    cli("distances", file("S~#.\n"), "--out", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "0,4,,\n"


def test_batch_reports_a_bad_row_in_its_place_and_goes_on(cli, file):
    queries = file('Name;To;From\na;E;S\nb;0,0;S\nc;what;S\n\nd;B2;"1,2"\n', "queries.csv")
    ran = cli("batch", "example:swamp", queries)
    rows = [
        (row["line"], row["status"], row["cost"]) for row in csv.DictReader(io.StringIO(ran.out))
    ]
    assert rows == [
        ("2", "found", "14"),
        ("3", "error", ""),
        ("4", "error", ""),
        ("6", "found", "1"),
    ]
    assert ran.status == 2 and "4 queries: 2 found, 2 bad" in ran.err


def test_batch_counts_the_answers_that_match_a_scenario(cli, file):
    rows = "version 1\n0\tmy map\t5\t2\t0\t0\t4\t1\t4.41421\n0\tm\t5\t2\t0\t0\t1\t0\t7\n"
    ran = cli("batch", "board:2x5", file(rows, "a.scen"), "--moves", "8", "--json", "--prepare")
    answers = [json.loads(line) for line in ran.out.splitlines()]
    assert [(each["goal"], each["matches"]) for each in answers] == [
        ([1, 4], True),
        ([0, 1], False),
    ]
    assert "1 of 2 match" in ran.err


def test_batch_reads_x_and_y_columns_by_name(cli, file):
    queries = file("start_x,start_y,goal_x,goal_y\n0,0,4,1\n", "queries.csv")
    assert json.loads(cli("batch", "board:2x5", queries, "--json").out)["goal"] == [1, 4]


def test_a_map_may_come_from_standard_input():
    ran = subprocess.run([*CLEW, "solve", "-", "--json"], input=b"S..E\n", capture_output=True)
    assert json.loads(ran.stdout)["steps"] == 3


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_with_130_and_no_traceback():
    script = """
import signal, clew.cli.main
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.4)
clew.cli.main.main("solve board:9x9 --from 0,0 --to 8,8 -a brute-force --limit 999999999".split())
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr.strip()) == (128 + signal.SIGINT, b"")


@pytest.mark.parametrize("header", ["sx,sy,gx,gy", "x1,y1,x2,y2", "StartX,StartY,EndX,EndY"])
def test_batch_reads_x_and_y_in_the_maps_own_coordinates(header, cli, file):
    raster = file(
        "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 1\n1 1 1\n", "a.asc"
    )
    answer = json.loads(cli("batch", raster, file(f"{header}\n1,1,21,1\n", "q.csv"), "--json").out)
    assert (answer["start"], answer["goal"]) == ([1, 0], [1, 2])


def test_batch_takes_no_query_for_a_header(cli, file):
    edges, queries = (
        file("from,to\nstart,a\na,end\n", "a.csv"),
        file("a,end\nstart,end\nend,a\n", "q.csv"),
    )
    assert "3 queries: 3 found" in cli("batch", edges, queries).err


@pytest.mark.parametrize("floor", ["0", "1"])
def test_every_wall_flag_counts(floor, cli, file):
    matrix = file("_,2,_\n_,3,_\n_,_,_\n".replace("_", floor), "a.csv")
    ran = cli("solve", matrix, "--from", "0,0", "--to", "0,2", "--wall", 2, "--wall", 3, "--json")
    assert ran.json["cost"] == 6 and "2 = wall, 3 = wall" in ran.err


posix = pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")


def shell(command):
    line = f"set -o pipefail; {shlex.join(CLEW)} {command}"
    return subprocess.run(["bash", "-c", line], capture_output=True, text=True, timeout=60)


@posix
@pytest.mark.parametrize(
    "command",
    [
        "solve example:maze >/dev/full",
        "examples >/dev/full",
        "--help >/dev/full",
        "solve example:maze >&-",
        "distances board:400x400 --from 0,0 | head -c 1",
    ],
)
def test_output_that_cannot_be_written_gets_one_line_and_status_4(command):
    ran = shell(command)
    lines = [line for line in ran.stderr.splitlines() if not line.startswith("read as")]
    assert ran.returncode == 4 and len(lines) == 1 and "cannot be written" in lines[0]


@posix
def test_the_other_streams_may_be_closed_or_full():
    for redirection in ("2>&-", "2>/dev/full"):
        ran = shell(f"solve example:swamp --json {redirection}")
        assert (ran.returncode, json.loads(ran.stdout)["cost"]) == (0, 14)
    ran = shell("solve - <&-")
    assert (ran.returncode, ran.stderr) == (2, "error: standard input: it is closed.\n")


@posix
def test_sigterm_in_mid_save_leaves_the_old_file_and_no_draft(tmp_path):
    script = """
import os, signal, sys, clew
from clew.views import maps
maps.write_text = lambda thing, file: (file.write("half"), os.kill(os.getpid(), signal.SIGTERM))
clew.save(clew.load("board:2x2"), sys.argv[1])
"""
    (tmp_path / "a.txt").write_text("old")
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.txt"]).returncode == 143
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a.txt", "old")]


def test_a_pipe_gets_utf_8_whatever_the_code_page(file):
    edges = file("from,to\nA,Łódź\nŁódź,B\n", "a.csv")
    command = [*CLEW, "solve", edges, "--from", "A", "--to", "B"]
    ran = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert ran.stdout.decode().startswith("A → Łódź → B")


@pytest.mark.parametrize("text", ["[[0, 0], [0, 1]]", '{"paths": [[[0, 0], [0, 1]]]}'])
def test_check_parses_a_json_file_once(text, cli, file, monkeypatch):
    parsed = []
    loads = json.loads
    monkeypatch.setattr(json, "loads", lambda given: parsed.append(given) or loads(given))
    ran = cli("check", "board:2x2", file(text, "route.json"))
    assert (ran.status, parsed) == (0, [text])
