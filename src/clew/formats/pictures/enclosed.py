"""The space inside a figure that clew saved of it, so that the figure loads as that very space."""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import replace

from clew import limits
from clew.errors import InputError
from clew.formats.grids import scene
from clew.formats.networks import nodes
from clew.formats.source import Map, Source
from clew.formats.writing import json_of
from clew.spaces.space import Space

# In a PNG, the last capital tells an editor to drop the chunk if it changes the pixels.
CHUNK = b"clEW"
METADATA = '<metadata id="clew">{}</metadata>'
BASE_64 = r"((?:[\w+/]{4})*+(?:[\w+/]{3}=|[\w+/]{2}==)?)"


def packed(space: Space) -> bytes:
    with suppress(InputError):  # a network can be drawn whatever its names are
        return zlib.compress(json_of(space).encode(), 1)
    return b""


def unpacked(source: Source, data: bytes) -> Map:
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


def read(source: Source) -> Map:
    """An SVG."""
    if found := re.search(METADATA.format(BASE_64), source.text, re.ASCII):
        return unpacked(source, base64.b64decode(found[1]))
    raise InputError(
        "this is an SVG drawing. clew reads only those that it saved of a map; export it as a PNG."
    )
