import io
import random

import numpy as np
import pytest
from formats.drawings import carve, render
from PIL import Image, ImageDraw
from referee import pick

import clew


@pytest.fixture
def load(file):
    def saved_and_loaded(image, suffix="png", save=None, **options):
        buffer = io.BytesIO()
        image.save(buffer, {"jpg": "jpeg", "pgm": "ppm"}.get(suffix, suffix), **save or {})
        return clew.load(file(buffer.getvalue(), f"maze.{suffix}"), **options)

    return saved_and_loaded


@pytest.mark.parametrize("seed", range(12))
def test_generated_mazes_read_back_at_any_scale_wall_width_and_margin(seed, load):
    rng = np.random.default_rng(seed)
    for _ in range(15):
        walls, steps = carve(rng, *rng.integers(4, 22, 2))
        suffix, smooth, thin = pick(rng, ["png", "jpg"]), rng.random() < 0.4, rng.random() < 0.5
        least = 3 if smooth or suffix == "jpg" else 1
        if thin:
            wall = rng.uniform(1, 6)
            sizes = np.array([wall, 1.6 * wall + rng.uniform(3, 16)])
        else:
            sizes = np.full(2, rng.uniform(least, 14))
        sizes = sizes.round() if rng.random() < 0.4 else sizes
        image = render(walls, *sizes, pick(rng, [0, 1, 7, 40]), smooth)
        grid = load(image, suffix, {"quality": int(rng.integers(70, 96))})
        expected = steps if thin else 2 * steps + 2
        assert grid.starts and clew.solve(grid).steps == expected, (
            sizes,
            suffix,
            smooth,
            grid.note,
        )


@pytest.fixture
def maze():
    return carve(np.random.default_rng(1), 8, 11)


@pytest.mark.parametrize("suffix", ["png", "jpg", "gif", "bmp", "webp", "pgm"])
def test_every_kind_of_file(suffix, maze, load):
    assert clew.solve(load(render(maze[0], 2, 12, 5).convert("L"), suffix)).steps == maze[1]


@pytest.mark.parametrize(
    ("inks", "sizes", "margin"),
    [
        (("white", "black"), (6, 6), 0),
        (("white", "black"), (2, 14), 9),
        (("navy", "white"), (6, 6), 9),
        (("red", "white"), (2, 14), 9),
        (("black", "lightblue"), (6, 6), 9),
        (("#555", "#bbb"), (2, 14), 0),
        (("darkgreen", "yellow"), (6, 6), 0),
    ],
)
def test_other_colours(inks, sizes, margin, maze, load):
    steps = maze[1] if sizes[0] < sizes[1] else 2 * maze[1] + 2
    assert clew.solve(load(render(maze[0], *sizes, margin, inks=inks))).steps == steps


def test_transparency_rotation_deep_grey_a_surround_and_a_caption(maze, load):
    plain = render(maze[0], 2, 12, 30)
    clear = Image.new("RGBA", plain.size, "black")
    clear.putalpha(plain.convert("L").point(lambda level: 255 - level))
    deep = Image.fromarray(np.asarray(plain.convert("L")).astype(np.uint16) * 200 + 3000)
    surrounded = Image.new("RGB", (600, 500), "steelblue")
    surrounded.paste(plain, (100, 50))
    captioned = plain.copy()
    ImageDraw.Draw(captioned).text((30, 5), "Maze number 7", fill="black")
    path = clew.solve(load(plain)).path
    for image in (clear, deep, surrounded, captioned):
        assert clew.solve(load(image)).path == path
    exif = Image.Exif()
    exif[0x0112] = 6
    assert clew.solve(load(plain.rotate(90, expand=True), "jpg", {"exif": exif})).path == path


@pytest.mark.parametrize("suffix", ["png", "jpg"])
@pytest.mark.parametrize("sizes", [(10, 10), (2, 18)])
def test_green_and_red_marks_win_over_openings(suffix, sizes, maze, load):
    image = render(maze[0], *sizes, 10)
    pen, centre = ImageDraw.Draw(image), 10 + sizes[0] + sizes[1] / 2
    pen.circle((centre + 40, centre + 100), 4, "limegreen")
    pen.circle((centre + 160, centre + 20), 4, "red")
    grid = load(image, suffix)
    assert (grid.starts, grid.goals) == (
        (grid.cell_at(centre + 40, centre + 100),),
        (grid.cell_at(centre + 160, centre + 20),),
    )
    assert grid.shape == ((8, 11) if sizes[0] == 2 else (17, 23))


def tiles(text, size=20):
    inks = {"#": (237, 28, 36), ".": (34, 177, 76), "E": (0, 90, 255), "~": (240, 230, 40)}
    cells = np.array([[inks[each] for each in row] for row in text.split()], np.uint8)
    return Image.fromarray(cells.repeat(size, 0).repeat(size, 1))


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_board_of_tiles_with_wide_rooms(suffix, load):
    grid = load(tiles("######### #....#..# #....#..# #.......# #....#..E #########"), suffix)
    assert (grid.shape, grid.goals) == ((6, 9), ((4, 8),))
    assert clew.solve(grid, (1, 1)).points[0] == pytest.approx((30, 30), abs=0.5)


def test_a_colour_with_no_meaning_asks_for_a_legend(load):
    board = tiles("####### #.~~~.# #.#.#.# #...~.E #######")
    with pytest.raises(clew.InputError, match="legend="):
        load(board)
    assert clew.solve(load(board, legend={"yellow": 9}), (1, 1)).cost == 15
    assert not clew.solve(load(board, legend={"#f0e628": "wall", "blue": "goal"}), (1, 1))


def rings(gaps):
    image = Image.new("RGB", (240, 240), "white")
    for radius, angle in gaps:
        box = [120 - radius] * 2 + [120 + radius] * 2
        ImageDraw.Draw(image).arc(box, angle + 6, angle + 354, "black")
    return image


def test_a_path_never_slips_through_a_thin_diagonal_wall(load):
    image = rings([(50, 45)])
    ImageDraw.Draw(image).circle((120, 120), 100, outline="black")
    for moves in (4, 8):
        grid = load(image, moves=moves)
        centre = grid.cell_at(120, 120)
        assert clew.solve(grid, centre, grid.cell_at(120, 30))
        assert not clew.solve(grid, centre, grid.cell_at(2, 2))


def test_a_path_between_openings_never_walks_round_the_outside(load):
    image = rings([(100, 0)])
    pen = ImageDraw.Draw(image)
    pen.arc([20, 20, 220, 220], 30, 42, "white", 3)
    pen.line([(120 + 99 * np.cos(0.3), 120 + 99 * np.sin(0.3)), (60, 100)], "black", 2)
    result = clew.solve(load(image))
    assert min(x for x, _ in result.points) < 60


def test_obstacles_in_an_open_field_can_be_walked_round(load):
    image = Image.new("RGB", (200, 100), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse([80, 20, 110, 80], "black")
    pen.circle((20, 50), 3, "green")
    pen.circle((180, 50), 3, "red")
    assert clew.solve(load(image)).steps == pytest.approx(160 + 2 * 31, abs=2)


def test_with_no_ends_it_asks_for_a_point(maze, file, cli):
    maze[0][0] = True
    path = file(b"", "shut.png")
    render(maze[0], 2, 12).save(path)
    ran = cli("solve", path)
    assert ran.status == 2 and "--from @X,Y" in ran.err and "openings" in ran.err
    assert cli("solve", path, "--from", "@8,8", "--to", "@8,8", "--json").json["steps"] == 0


def test_damaged_pictures_give_a_space_or_a_clear_error(maze, file):
    rng, refused = random.Random(0), 0
    for suffix in ("png", "jpeg", "gif", "bmp"):
        buffer = io.BytesIO()
        render(maze[0], 1, 3).save(buffer, suffix)
        whole = buffer.getvalue()
        with pytest.raises(clew.InputError, match="cut off"):
            clew.load(file(whole[: len(whole) * 3 // 4], f"maze.{suffix}"))
        for _ in range(15):
            damaged = bytearray(whole)
            damaged[rng.randrange(30, len(whole))] = rng.randrange(256)
            try:
                assert clew.load(file(bytes(damaged), f"maze.{suffix}")).shape
            except clew.ClewError:
                refused += 1
    assert refused


def test_any_small_picture_gives_a_space_or_a_clear_error(load):
    rng, read = np.random.default_rng(0), 0
    for _ in range(150):
        inks = rng.choice([0, 128, 255], (rng.integers(1, 6), 3)).astype(np.uint8)
        cells = inks[rng.integers(len(inks), size=rng.integers(1, 9, 2))]
        image = Image.fromarray(cells.repeat(rng.integers(1, 5), 0).repeat(rng.integers(1, 5), 1))
        try:
            read += bool(load(image, pick(rng, ["png", "jpg"])).shape)
        except clew.ClewError:
            continue
    assert read > 50


@pytest.mark.parametrize("line", [None, "lightgray", "gray", "black", "steelblue"])
@pytest.mark.parametrize(
    "drawn",
    [
        "....... ..####. S.#.E.. ..####. ....... .......",
        "S..#..E ...#... ...#... ...#... ...#... .......",
        "S..#..E ...#... ...#... ...#... ...#... ...#...",
    ],
)
def test_an_open_board_with_or_without_grid_lines(drawn, line, load):
    rows, inks = drawn.split(), {".": "white", "#": "black", "S": "green", "E": "red"}
    image = Image.new("RGB", (140 + bool(line), 120 + bool(line)))
    for r, c in np.ndindex(6, 7):
        ImageDraw.Draw(image).rectangle(
            [20 * c, 20 * r, 20 * c + 20, 20 * r + 20], inks[rows[r][c]], line
        )
    assert clew.solve(load(image)).steps == clew.solve(clew.Grid.from_text("\n".join(rows))).steps


@pytest.mark.parametrize("margin", [1, 10])
def test_marks_show_which_colour_is_the_floor(margin, maze, load):
    image = render(maze[0], 8, 16, margin, inks=("white", "black"))
    for column, ink in ((0, "green"), (10, "red")):
        ImageDraw.Draw(image).circle((margin + 16 + 24 * column, margin + 16), 4, ink)
    grid = load(image)
    assert (grid.shape, grid.starts, grid.goals) == ((8, 11), ((0, 0),), ((0, 10),))


def test_letters_in_cells_and_a_thick_outer_wall_leave_the_cells_as_they_are(maze, load):
    image = render(maze[0], 2, 20, 10)
    pen = ImageDraw.Draw(image)
    pen.text((19, 16), "S", "black")
    pen.rectangle([8, 10, 14, image.height - 11], "black")
    assert clew.solve(load(image)).steps == maze[1]
