"""A ROS occupancy map, as Nav2's map server reads it (nav2_map_server, map_io.cpp)."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.formats.source import Source
from clew.kernels.layout import Array
from clew.spaces.grid.features import Features
from clew.spaces.grid.frame import Frame
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.terrain import WALL_AND_FLOOR, Ground

UNKNOWN_GREY = 205  # as map savers write it
TRUTHS = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


def read(source: Source) -> GridSpace:
    from clew.formats.pictures.pixels import open_image

    settings = read_settings(source.text)
    resolution = number(settings, "resolution")
    if not 1e-9 <= resolution <= 1e9:
        raise InputError(f"resolution is the metres in a pixel, so it cannot be {resolution:g}.")
    origin = settings.get("origin")
    if not isinstance(origin, list) or len(origin) != 3:
        raise InputError("origin must be a list of three numbers: [x, y, yaw].")
    x, y, yaw = (number({"origin": each}, "origin") for each in origin)
    name = settings.get("image")
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError("a ROS map names its picture in a line such as 'image: map.pgm'.")
    if source.path is None:
        raise InputError("a ROS map must be opened as a file, since its image lies beside it.")
    picture = Source(name, source.path.parent / Path(name))
    with picture.blamed():
        image = open_image(picture)
    floor, unknown = passable(image, settings)

    rows, columns = floor.shape
    xs, ys = x + resolution * np.arange(columns + 1), y + resolution * np.arange(rows, -1, -1)
    features = Features(frame=Frame(xs, ys, yaw=yaw), unit=resolution)
    note = f"a {{}} ROS map, {resolution:g} m a cell, {unknown}"
    grid = source.grid(Ground(floor, WALL_AND_FLOOR, features), note, moves=8)
    grid.files = [str(picture.path)]
    return grid


def read_settings(text: str) -> dict[str, Any]:
    import yaml

    if len(text) > 100_000:
        raise InputError("this is too long to be a ROS map's settings.")
    try:
        settings = yaml.load(text, yaml.BaseLoader)  # which makes only strings, lists and dicts
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"line {mark.line + 1 if mark else 1}: this is not valid YAML.") from None
    if not isinstance(settings, dict):
        raise InputError("a ROS map lists its image, resolution, origin and thresholds.")
    return settings


def number(settings: dict[str, Any], name: str) -> float:
    try:
        if math.isfinite(value := float(settings[name])):
            return value
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError(f"a ROS map needs a number as its {name}.")


def word(settings: dict[str, Any], name: str, usual: str, choices: list[str]) -> str:
    given = settings.get(name, usual)
    if not isinstance(given, str) or given.lower() not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}.")
    return given.lower()


def passable(image: Any, settings: dict[str, Any]) -> tuple[Array, str]:
    """The cells whose occupancy is known and below 100, and a note on the unknown ones."""
    mode = word(settings, "mode", "trinary", ["trinary", "scale", "raw"])
    negate = TRUTHS[word(settings, "negate", "0", list(TRUTHS))]
    free, occupied = number(settings, "free_thresh"), number(settings, "occupied_thresh")
    if not 0 <= free < occupied <= 1:
        raise InputError("the thresholds must be 0 ≤ free_thresh < occupied_thresh ≤ 1.")

    # Nav2 works on 8 bits of grey, in single precision. Whatever is not opaque is unknown.
    if image.mode.startswith("I"):
        greys, opaque = np.rint(np.asarray(image).clip(0, 65_535) / 257).astype(np.uint8), True
    else:
        channels = np.asarray(image.convert("RGBA").convert("LA"))
        greys, opaque = channels[..., 0], channels[..., 1] == 255
    shade = np.arange(256, dtype=np.float32) / 255
    occupancy = shade if negate else 1 - shade
    is_floor = occupancy <= free
    if mode == "scale":
        is_floor = (occupancy - free) / (occupied - free) * 100 < 99.5
    elif mode == "raw":
        is_floor, opaque = np.arange(256) < 100, True
    floor: Array = is_floor[greys] & opaque
    if mode == "trinary" and not negate and floor[greys == UNKNOWN_GREY].any():
        return (
            floor,
            f"grey {UNKNOWN_GREY} = floor by its free_thresh, though it often means unknown",
        )
    return floor, "unknown = wall"
