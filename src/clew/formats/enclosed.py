"""The space inside a figure that clew saved of it, so that the figure loads as that very space."""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import replace

from clew import limits
from clew.errors import InputError
from clew.formats import nodes, scene
from clew.formats.source import Source
from clew.spaces.grid import Grid
from clew.spaces.network import Network

# In a PNG, the last capital tells an editor to drop the chunk if it changes the pixels.
CHUNK = b"clEW"
METADATA = '<metadata id="clew">{}</metadata>'
BASE_64 = r"((?:[\w+/]{4})*+(?:[\w+/]{3}=|[\w+/]{2}==)?)"


def packed(space: Grid | Network) -> bytes:
    with suppress(InputError):  # a network can be drawn whatever its names are
        text = (
            json.dumps(scene.scene_of(space)) if isinstance(space, Grid) else nodes.text_of(space)
        )
        return zlib.compress(text.encode(), 1)
    return b""


def unpacked(source: Source, data: bytes) -> Grid | Network:
    if not data:
        raise InputError("this figure shows a network whose names no file can hold.")
    try:
        text = zlib.decompressobj().decompress(data, limits.FILE_BYTES + 1)
    except zlib.error:
        raise InputError("the map that was saved in this figure is damaged.") from None
    inner = replace(source, given=text, encoding=None)
    space = nodes.read(inner) if nodes.fits(inner) else scene.read(inner)
    space.note += ", from inside a figure of clew's"
    return space


def read(source: Source) -> Grid | Network:
    """An SVG."""
    if found := re.search(METADATA.format(BASE_64), source.text, re.ASCII):
        return unpacked(source, base64.b64decode(found[1]))
    raise InputError(
        "this is an SVG drawing. clew reads only those that it saved of a map; export it as a PNG."
    )
