"""Files that could be misread give the right answer, or advice that leads to it."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from formats.drawings import carve, render
from PIL import Image, ImageDraw

import clew

HERE = Path(__file__).parent
CASES = json.loads((HERE / "faults/cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"][1])
def test_a_file_of_each_kind(case, cli, monkeypatch):
    monkeypatch.chdir(HERE)
    ran = cli(*case["args"], "--json")
    if ran.status == 2:
        assert "refusal" in case and all(word in ran.err for word in case["refusal"]), ran.err
    else:
        assert {key: ran.json[key] for key in case["expect"]} == case["expect"]
        assert (ran.json["steps"] or 0) >= case.get("least_steps", 0)


@pytest.mark.parametrize(
    ("name", "ends", "wanted", "cost"),
    [
        ("x-walls.txt", (), {"legend": {"X": "wall"}}, 12),
        ("zero-walls.txt", ((1, 1), (1, 5)), {"legend": {"0": "wall"}}, 8),
        ("item-in-01.txt", ((1, 3), (1, 1)), {"wall": 1}, 2),
        ("heights.txt", ((0, 0), (1, 0)), {"climb": 1}, 5),
        ("comment-edges.txt", ("0", "3"), {"format": "edges"}, 3),
        ("counted-edges.txt", ("0", "2"), {"format": "edges"}, 0.75),
        ("adjacency-bare.csv", (0, 2), {"format": "adjacency"}, 2),
        ("blank-cost.csv", ("hall", "deck"), {"cost_column": "none"}, 1),
    ],
)
def test_following_the_advice_gives_the_right_answer(name, ends, wanted, cost):
    with pytest.raises(clew.InputError) as raised:
        clew.solve(clew.load(HERE / "faults" / name), *ends)
    assert wanted in [remedy.options for remedy in raised.value.remedies]
    assert clew.solve(clew.load(HERE / "faults" / name, **wanted), *ends).cost == cost


def test_each_front_end_words_an_error_in_its_own_terms(file, cli):
    path = file("S{}E")
    with pytest.raises(clew.InputError) as raised:
        clew.load(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.cause.endswith("unknown character '{'.")
    assert "legend={'{': 'wall'}" in str(error) and "--" not in str(error).split(": ", 1)[1]
    assert "--legend '{=wall'" in cli("solve", path).err


def test_the_caller_overrules_the_direction_of_a_file(cli):
    ends = "--from", "1", "--to", "3", "--json"
    assert cli("solve", HERE / "faults/oneway.csv", "--undirected", *ends).json["cost"] == 10
    assert cli("solve", HERE / "faults/snap-directed.txt", "--undirected", *ends).json["cost"] == 1
    assert cli("solve", HERE / "faults/oneway.csv", "--undirected", "--directed").status == 2
    paths = clew.load(HERE / "faults/pathways.txt", directed=True)
    assert clew.solve(paths, "gate", "hall").cost == 35


@pytest.mark.parametrize("seed", range(30))
def test_a_frame_of_costs_reads_back_however_pandas_wrote_it(seed, file):
    rng = np.random.default_rng(seed)
    costs = rng.integers(2, 9, rng.integers(3, 7, 2)) * rng.choice([1.0, 0.25])
    costs[rng.random(costs.shape) < 0.3] = np.nan
    costs[rng.integers(len(costs) - 1)], costs[-1, -1] = np.nan, 2
    text = pd.DataFrame(costs).to_csv(index=bool(seed % 2), header=bool(seed % 2 or seed % 3))
    assert np.array_equal(clew.load(file(text, "a.csv")).costs, np.nan_to_num(costs, nan=np.inf))


def workbook(path, **sheets):
    with pd.ExcelWriter(path) as writer:
        for name, rows in sheets.items():
            frame = pd.DataFrame(rows)
            frame.to_excel(
                writer, sheet_name=name, header=False, index=False, startrow=1, startcol=2
            )
    return path


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_workbooks(suffix, tmp_path):
    maze = [["S", "#", "E"], [None, "#", None], [None] * 3, ["#"] * 3]
    roads = [["from", "to", "km"], [1, "Old; Town", 2.5], ["Old; Town", 3, 1]]
    path = workbook(tmp_path / f"book{suffix}", maze=maze, roads=roads, tinted=[["S", None, "E"]])
    with pytest.raises(clew.InputError, match=r"maze, roads, tinted.*sheet='maze'"):
        clew.load(path)
    grid = clew.load(path, sheet="maze")
    assert clew.solve(grid).steps == 6 and "from C2 of the sheet maze" in grid.note
    assert clew.solve(clew.load(path, sheet="roads"), "3", "1").cost == 3.5
    with pytest.raises(clew.InputError, match="not colours"):
        clew.load(path, sheet="tinted")


def test_a_row_of_spaces_is_a_corridor_at_the_edge_too(file):
    assert clew.load(file("     \n#S#E#\n#####\n")).shape == (3, 5)
    assert clew.solve(clew.Grid.from_text("#S#E#\n     \n#####")).steps == 4


@pytest.mark.parametrize(
    ("queries", "ends"),
    [
        (
            "Mile End,Earl's Court\nBank,Mile End\n",
            [["Mile End", "Earl's Court"], ["Bank", "Mile End"]],
        ),
        ("end,start\nBank,end\n", [["end", "start"], ["Bank", "end"]]),
        ("start_time,from,to\n9:00,Bank,Mile End\n", [["Bank", "Mile End"]]),
        ("End Point,Start Point\nBank,Mile End\n", [["Mile End", "Bank"]]),
        ("start_time,end_time,to,from\n1,2,Bank,Mile End\n", [["Mile End", "Bank"]]),
        ("to_station,from_station\nBank,Mile End\n", [["Mile End", "Bank"]]),
    ],
)
def test_a_header_of_queries_is_whole_names_that_are_no_places(queries, ends, file, cli):
    lines = "from,to\nMile End,Bank\nBank,Earl's Court\nBank,start\nstart,end\n"
    ran = cli("batch", file(lines, "lines.csv"), file(queries, "queries.csv"), "--json")
    assert [[row["start"], row["goal"]] for row in map(json.loads, ran.out.splitlines())] == ends


@pytest.mark.parametrize(("length", "status"), [("2.41", 0), ("2.4", 0), ("2.42", 1), ("2", 1)])
def test_a_published_length_is_good_to_half_its_last_decimal(length, status, file, cli):
    tiny = file("type octile\nheight 2\nwidth 3\nmap\n..T\n...\n", "tiny.map")
    assert cli("batch", tiny, file(f"0\ttiny.map\t3\t2\t0\t0\t2\t1\t{length}\n")).status == status


def saved(image, kind="png", **settings):
    buffer = io.BytesIO()
    image.save(buffer, kind, **settings)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["tiff", "ppm", "png", "bmp", "jpeg", "webp", "gif"])
def test_a_picture_is_known_by_its_content(kind, file):
    walls, steps = carve(np.random.default_rng(0), 6, 7)
    bad_exif = {} if kind == "tiff" else {"exif": b"Exif\0\0MM\0*\xff\xff\xff"}
    content = saved(render(walls, 2, 14, 5), kind, **bad_exif)
    for name in ("maze", "maze.txt", "maze.csv"):
        assert clew.solve(clew.load(file(content, name))).steps == steps


def test_an_animation_says_which_frame():
    assert "first frame" in clew.load(HERE / "faults/animated.gif").note


def test_a_picture_with_two_readings_asks(file):
    walls, steps = carve(np.random.default_rng(0), 2, 3)
    path = file(saved(render(walls, 10, 20)), "a.png")
    with pytest.raises(clew.InputError, match=r"cells='blocks'.*cells='thin'"):
        clew.load(path)
    assert clew.solve(clew.load(path, cells="thin")).steps == steps
    assert clew.load(path, cells="blocks").shape == (7, 10)
    assert clew.load(path, cells="pixels").shape == (70, 100)

    walls = carve(np.random.default_rng(0), 12, 12)[0]
    walls[[0, -1]] = True
    path = file(saved(render(walls, 6, 6, inks=("white", "black"))), "b.png")
    with pytest.raises(clew.InputError, match=r"'black': 'wall'.*'white': 'wall'"):
        clew.load(path)
    assert np.array_equal(np.isinf(clew.load(path, legend={"white": "wall"}).costs), walls)


@pytest.mark.parametrize("ink", ["blue", "gray", "black"])
def test_a_line_across_a_corridor_is_never_crossed(ink, file):
    image = Image.new("RGB", (140, 140), "black")
    pen = ImageDraw.Draw(image)
    pen.rectangle([20, 0, 39, 139], "white")
    pen.line([20, 66, 39, 66], ink)
    try:
        grid = clew.load(file(saved(image), "a.png"))
    except clew.InputError as error:
        assert ink != "black" and "wall" in error.remedies[0].options["legend"].values()
    else:
        assert not clew.solve(grid, grid.cell_at(30, 10), grid.cell_at(30, 130))


def test_the_note_on_a_robot_map_says_when_its_unknown_grey_is_free(file):
    file(saved(Image.fromarray(np.array([[254, 205, 254]], np.uint8))), "map.png")
    settings = "image: map.png\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\n"
    for free, is_open in ((0.196, False), (0.25, True)):
        grid = clew.load(file(f"{settings}free_thresh: {free}\n", "map.yaml"))
        assert bool(clew.solve(grid, (0, 0), (0, 2))) == is_open
        assert ("unknown = wall" in grid.note) != is_open


@pytest.mark.parametrize("seed", range(20))
def test_a_board_of_tiles_with_a_route_drawn_on_it_and_a_title(seed, file):
    rng = np.random.default_rng(seed)
    kinds = rng.choice([0, 1, 2], rng.integers(4, 9, 2), p=[0.3, 0.45, 0.25])
    kinds[0, :2], kinds[-1, -2:] = (3, 1), (0, 4)
    inks = "#282828", "#edf0fc", "#dceb71", "#00ab1c", "#ff0000"
    board = Image.new("RGB", (40 * kinds.shape[1], 40 * kinds.shape[0]))
    for (r, c), kind in np.ndenumerate(kinds):
        ImageDraw.Draw(board).rectangle(
            [40 * c + 2, 40 * r + 2, 40 * c + 38, 40 * r + 38], inks[kind]
        )
    page = Image.new("RGB", (420, 450), "white")
    page.paste(board, (45, 70))
    ImageDraw.Draw(page).text((60, 20), "Maze solver", "black")
    grid = clew.load(file(saved(page if seed % 2 else board), "a.png"), legend={inks[2]: "floor"})
    assert np.array_equal(np.isinf(grid.costs), kinds == 0) and grid.starts == ((0, 0),)


def test_a_line_round_the_page_is_no_wall_and_a_grey_line_is_asked_about(file):
    walls, steps = carve(np.random.default_rng(3), 8, 10)
    image = render(walls, 2, 22, 24)
    ImageDraw.Draw(image).rectangle([0, 0, image.width - 1, image.height - 1], outline="black")
    assert clew.solve(clew.load(file(saved(image), "a.png"))).steps == steps
    route = clew.solve(clew.load(file(saved(image), "a.png"))).points
    ImageDraw.Draw(image).line(route, "gray", 2)
    with pytest.raises(clew.InputError, match="neither the walls"):
        clew.load(file(saved(image), "a.png"))
    assert clew.solve(clew.load(file(saved(image), "a.png"), legend={"gray": 1})).steps == steps
