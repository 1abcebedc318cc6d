"""Writes PNG, SVG and animated GIF."""

import math
from base64 import b64encode
from typing import IO, Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from clew.formats import enclosed
from clew.formats.picture.colours import SWAMP
from clew.solver.compare import Comparison
from clew.solver.result import Result
from clew.solver.trace import Trace
from clew.spaces.frame import Frame
from clew.spaces.grid import Grid
from clew.spaces.network import Network
from clew.views.figure import Figure, figure_of, panel_at
from clew.views.panel import draw_route
from clew.views.replay import replays_of
from clew.views.scene import Scene
from clew.views.sheet import Pixels, Vectors

MOST_FRAMES = 100
GIF_ROOM = 860, 520


def rendered(figure: Figure) -> Image.Image:
    sheet = Pixels.blank(figure.width, figure.height)
    figure.draw(sheet)
    return sheet.image


def write_png(thing: Any, file: IO[bytes]) -> None:
    grid = thing.space if isinstance(thing, Result) else None
    if isinstance(grid, Grid) and (frame := grid.features.frame) and frame.picture:
        over_the_original(Scene.of(thing), frame).save(file, "png")
    else:
        chunks = PngInfo()
        if isinstance(thing, Grid | Network):
            chunks.add(enclosed.CHUNK, enclosed.packed(thing))
        rendered(figure_of(thing)).save(file, "png", dpi=(192, 192), pnginfo=chunks)


def over_the_original(scene: Scene, frame: Frame) -> Image.Image:
    """At its own size, unless both it and its cells are too small to show a path."""
    picture, cell = frame.picture, float(np.diff(frame.xs).mean())
    zoom = 1 if cell >= 4 or max(picture.size) >= 400 else math.ceil(600 / max(picture.size))
    image = picture.resize((picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST)
    draw_route(
        Pixels(image, 1),
        scene,
        lambda cells: np.floor(np.reshape(frame.points(cells.astype(int)), (-1, 2)) * zoom - 0.01),
        cell * zoom,
    )
    return image  # type: ignore[no-any-return]


def write_blocks(grid: Grid, file: IO[bytes]) -> None:
    """A generated map, bare and in the colours that clew reads back."""
    inks = [(0, 0, 0), (255, 255, 255), SWAMP, (0, 170, 0), (230, 0, 0)]
    costs = grid.costs
    cells = np.select([costs == math.inf, costs == 1], [0, 1], 2).astype(np.uint8)
    cells[grid.starts[0]], cells[grid.goals[0]] = 3, 4
    zoom = max(1, min(16, 2000 // max(grid.shape)))
    image = Image.fromarray(cells.repeat(zoom, 0).repeat(zoom, 1))
    image.putpalette([channel for ink in inks for channel in ink])
    image.save(file, "png")


def write_svg(thing: Any, file: IO[str]) -> None:
    figure = figure_of(thing)
    sheet = Vectors(figure.width, figure.height)
    figure.draw(sheet)
    if isinstance(thing, Grid | Network):
        sheet.parts.append(enclosed.METADATA.format(b64encode(enclosed.packed(thing)).decode()))
    file.write(sheet.svg())


def write_gif(thing: Trace | Comparison, file: IO[bytes]) -> None:
    replays = replays_of(thing)
    last = max(map(len, replays))
    # Fewer frames of a diagram with very many nodes, each of which is drawn in every frame.
    nodes = 0 if isinstance(replays[0].trace.result.space, Grid) else replays[0].stage.size
    count = min(last + 1, max(10, min(MOST_FRAMES, 500_000 // (nodes + 1))))
    frames = [
        rendered(Figure([panel_at(replay, step) for replay in replays], room=GIF_ROOM)).reduce(2)
        for step in np.linspace(0, last, count).round().astype(int).tolist()
    ]
    # One palette for all the frames, so that nothing flickers.
    samples = np.vstack([np.asarray(frames[place]) for place in (0, count // 2, -1)])
    shared = Image.fromarray(samples).quantize(255, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=shared, dither=Image.Dither.NONE) for frame in frames]
    pause = min(400, 10 * (800 // count))
    durations = [pause] * (count - 1) + [2500]
    frames[0].save(file, "gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)
