"""What the page may ask for. Each call takes a request's data and gives the answer's."""

import io
import re
from collections.abc import Callable
from dataclasses import asdict
from numbers import Real
from threading import Event
from time import monotonic
from typing import Any

from clew import algorithms, mazes, quest
from clew.errors import InputError, LimitError
from clew.formats.chooser import choose, read
from clew.formats.grids import scene as scenes
from clew.formats.source import Source
from clew.maps.grid import Grid
from clew.maps.load import load
from clew.planning.request import as_space
from clew.quest.game import GUIDES
from clew.search.algorithm import Algorithm
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.metrics import HEURISTICS
from clew.verbs.compare import Comparison, compare
from clew.verbs.solve import solve
from clew.views.drawing.drawing import reels_of
from clew.views.image import pictures
from clew.views.player import page
from clew.views.player.script import run_data

SIDE = 512
SECONDS = 10
FIRST_MAP = """
.....................
.......#.............
.......#.....~~~.....
.......#....~~~~~....
.......#....~~~~~....
.......#....~~~~~....
..S....#....~~~~~.E..
.......#....~~~~~....
....####....~~~~~....
.............~~~.....
..........######.....
.....................
.....................
"""
SEARCH_FIELDS = {"heuristic": str, "weight": Real, "heading": str, "first": str, "limit": int}


class Leash:
    """Ends a search when its time is up, or when whoever asked for it has gone."""

    def __init__(self) -> None:
        self.gone, self.deadline = Event(), monotonic() + SECONDS

    def is_set(self) -> bool:
        return self.gone.is_set() or monotonic() > self.deadline

    def check(self) -> None:
        if self.is_set():
            raise LimitError(
                f"The search was stopped at the playground's limit of {SECONDS} seconds. Try a "
                "smaller map, or a faster algorithm."
            )


def field(data: Any, name: str, kind: Any) -> Any:
    if not isinstance(data, dict) or not isinstance(data.get(name), kind):
        raise InputError(f"The request's {name} is missing, or of the wrong type.")
    return data[name]


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > SIDE:
        raise LimitError(
            f"The playground edits maps of up to {SIDE}×{SIDE} cells, not {rows:,}×{columns:,}. "
            "`clew solve` takes bigger ones."
        )


def editable(given: Any) -> dict[str, Any]:
    if not isinstance(space := as_space(given), GridSpace):
        raise InputError("The playground edits grids. For a network, use clew solve --out a.html.")
    check_size(*space.shape)
    scene = scenes.scene_of(space)
    scene.pop("marks", None)  # the editor paints costs, and would leave these out of date
    return scene


def read_scene(scene: Any) -> tuple[Grid, list[Any], dict[str, Any]]:
    """The grid, the algorithms, and the options that any of them takes."""
    grid = Grid(scenes.grid_of(scene))
    check_size(*grid.shape)
    search = scene.get("search", {"algorithms": ["astar"]})
    names = [
        getattr(algorithms.named(name), "name", algorithms.AUTO)
        for name in field(search, "algorithms", list)
    ]
    if not 1 <= len(names) <= 2:
        raise InputError("Choose one algorithm, or two to race.")
    options = {
        name: field(search, name, kind)
        for name, kind in SEARCH_FIELDS.items()
        if search.get(name) is not None
    }
    return grid, names, options


def traced(data: Any, leash: Leash) -> Comparison[Any]:
    grid, names, options = read_scene(field(data, "scene", dict))
    if not (grid.starts and grid.goals):
        raise InputError(f"Place a {'goal' if grid.starts else 'start'} on the map.")
    race = compare(grid, algorithms=names, stop=leash, **options)
    leash.check()
    return race


def trace(data: Any, leash: Leash) -> dict[str, Any]:
    race = traced(data, leash)
    rows = [{key: value for key, value in row.items() if key != "path"} for row in race.rows]
    runs = [*map(run_data, reels_of(race))]
    return {"runs": runs, "rows": rows, "verdict": race.verdict if len(race) > 1 else ""}


def paths(data: Any, leash: Leash) -> dict[str, Any]:
    """The paths alone, quickly enough to follow a drag."""
    grid, names, options = read_scene(field(data, "scene", dict))
    found = []
    for each in map(algorithms.named, names):
        own: dict[str, Any] = {}
        if each and not each.reenters:  # those end with a least-cost path too, but far too late
            own = {key: options.get(key) for key in each.takes} | {"algorithm": each.name}
        found.append(solve(grid, stop=leash, **own).path)
    leash.check()
    return {"paths": found}


def neighbors(data: Any, leash: Leash) -> dict[str, Any]:
    grid = read_scene(field(data, "scene", dict))[0]
    return {"neighbors": grid.neighbors(field(data, "cell", list))}


def export(data: Any, leash: Leash) -> bytes:
    race, kind = traced(data, leash), field(data, "kind", str)
    thing, file = race if len(race) > 1 else race[0], io.BytesIO()
    if kind == "html":
        return page.page_of(thing).encode()
    if kind not in ("png", "gif"):
        raise InputError("The playground exports html, png or gif.")
    (pictures.write_png if kind == "png" else pictures.write_gif)(thing, file)
    return file.getvalue()


def generate(data: Any, leash: Leash) -> dict[str, Any]:
    rows, columns = (field(data, name, int) for name in ("rows", "columns"))
    check_size(rows, columns)
    kind, seed = field(data, "kind", str), field(data, "seed", int)
    shares = {name: field(data, name, int | float) for name in ("loops", "swamp")}
    if kind != "empty":
        return editable(mazes.generate(kind, rows, columns, seed=seed, **shares))
    start, goal = ((rows // 2, column) for column in (columns // 5, columns - 1 - columns // 5))
    return editable(load(f"board:{rows}x{columns}")) | {"starts": [start], "goals": [goal]}


def dungeon_number(number: int) -> Grid:
    """The lesson's two dungeons come first."""
    first = {0: "example:dungeon", 1: "example:swamp"}
    return load(first[number]) if number in first else mazes.dungeon(number)


def dungeon(data: Any, leash: Leash) -> dict[str, Any]:
    scene = editable(dungeon_number(field(data, "number", int)))
    race = scene | {"search": {"algorithms": list(GUIDES)}}
    return {"scene": scene} | trace({"scene": race}, leash)


def expedition(data: Any, leash: Leash) -> dict[str, Any]:
    given = field(data, "hero", dict)
    lives, gold = (field(given, name, int | float) for name in ("lives", "gold"))
    if not all(0 <= each < 1e15 for each in (lives, gold)):
        raise InputError("A hero's lives and gold are numbers of 0 or more.")
    game = quest.Game(quest.Rules(field(data, "drain", str)), quest.Hero(lives=lives, gold=gold))
    game = quest.expedition(
        game, dungeon_number(field(data, "number", int)), field(data, "algorithm", str)
    )
    return {"hero": asdict(game.hero), "entry": game.journal[-1]}


def open_file(content: bytes, name: str) -> dict[str, Any]:
    """The name only says the format. The source has no path, so nothing on disk can be read."""
    source = Source(re.sub(r".*[/\\:]", "", name, flags=re.S)[-100:] or "the file", given=content)
    space = read(source, {})
    scene = editable(space)
    if choose(source)[0] == "scene":
        saved = scenes.parse(source.text)
        _, names, options = read_scene(saved)
        scene["search"] = {"algorithms": names} | options
    return {"scene": scene, "note": f"Read as {space.note}."}


def menu_entry(algorithm: Algorithm) -> dict[str, Any]:
    return {
        "label": algorithm.label,
        "takes": [*algorithm.takes, *["limit"] * bool(algorithm.limit)],
    }


def settings() -> dict[str, Any]:
    return {
        "algorithms": {name: menu_entry(algorithms.record(name)) for name in algorithms.NAMES},
        "heuristics": HEURISTICS,
        "kinds": ["empty", *mazes.KINDS],
        "hero": asdict(quest.Hero()),
        "first": editable(Grid.from_text(FIRST_MAP)) | {"search": {"algorithms": ["astar"]}},
    }


CALLS: dict[str, Callable[[Any, Leash], Any]] = {
    call.__name__: call for call in (trace, paths, neighbors, export, generate, dungeon, expedition)
}
