"""Tiled's files as the dicts of its JSON form, whichever of its two forms they are in."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.formats.grids.scene import parse
from clew.formats.source import Source
from clew.kernels.layout import Array

Part = dict[str, Any]
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
LISTS |= dict.fromkeys(("layer", "objectgroup", "group"), "layers") | {"property": "properties"}
TILE_BITS = 0x0FFFFFFF  # the four above say how the tile is flipped or turned


def document_of(source: Source) -> Part:
    from xml.etree import ElementTree

    if not source.text.lstrip().startswith("<"):
        return dict(parse(source.text))
    if "<!ENTITY" in source.text:  # a few of which can stand for gigabytes
        raise InputError("this declares XML entities, which Tiled never does.")
    try:
        root = ElementTree.fromstring(source.text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"line {error.position[0]}: this is not valid XML.") from None
    top: Part = {}
    waiting: list[tuple[Any, Part]] = [(root, top)]
    for element, part in waiting:
        part |= element.attrib
        if element.tag in ("data", "chunk"):
            part["data"] = element.text or ""
        for child in element:
            if child.tag in ("data", "properties"):
                waiting.append((child, part))
            elif child.tag in LISTS:
                part.setdefault(LISTS[child.tag], []).append(inner := dict[str, Any]())
                waiting.append((child, inner))
            elif child.tag in ("polygon", "polyline"):
                points = (pair.split(",") for pair in child.get("points", "").split())
                part[child.tag] = [{"x": x, "y": y} for x, y in points]
            elif child.tag == "ellipse":
                part["ellipse"] = True
    return top


def beside(source: Source, name: str, what: str) -> Part:
    """Another file that this one names."""
    if source.path is None:
        raise InputError(f"its {what} is the file {name}. Embed that in the map, in Tiled.")
    path = source.path.parent / name.replace("\\", "/")
    if not path.is_file():
        raise InputError(f"its {what}, {name}, is missing.")
    with (other := Source(name, path, encoding=source.encoding)).blamed():
        return document_of(other)


def properties_of(part: Part) -> Part:
    """By their names in lower case. Before Tiled 1.2, JSON had a dict of them."""
    given = part.get("properties") or []
    pairs = (
        given.items() if isinstance(given, dict) else ((p["name"], p.get("value")) for p in given)
    )
    return {name.strip().lower(): value for name, value in pairs}


def layers_of(document: Part) -> Iterator[tuple[Part, list[Part]]]:
    """From the bottom up, each with itself and the groups that it is in, innermost first."""
    waiting = [(each, [each]) for each in reversed(document.get("layers", []))]
    while waiting:
        layer, line = waiting.pop()
        yield layer, line
        waiting += [(each, [each, *line[:32]]) for each in reversed(layer.get("layers", []))]


def pieces_of(layer: Part, infinite: bool) -> Iterator[tuple[int, int, Array]]:
    """The top, the left and the tiles of a layer or, on an infinite map, of each of its chunks."""
    for piece in layer.get("chunks", [layer] * ("data" in layer)):
        rows, columns = int(piece["height"]), int(piece["width"])
        limits.check_cells(rows, columns)
        tiles = tiles_of(piece, layer, rows * columns)
        if infinite and not tiles.size:  # a layer with nothing on it has no chunks
            continue
        if tiles.size != rows * columns:
            counts = f"{tiles.size:,} tiles, and not {rows}×{columns}"
            raise InputError(f"the layer {layer.get('name', '')!r} has {counts}.")
        corner = (int(piece["y"]), int(piece["x"])) if piece is not layer else (0, 0)
        yield *corner, tiles.reshape(rows, columns) & TILE_BITS


def tiles_of(piece: Part, layer: Part, count: int) -> Array:
    data, packing = piece["data"], layer.get("compression")
    if isinstance(data, list):
        return np.array(data, np.uint32)
    if not layer.get("encoding"):
        return np.array([int(each.get("gid", 0)) for each in piece.get("tiles", [])], np.uint32)
    if layer["encoding"] == "csv" or not data.strip():
        return np.array([*map(int, data.replace(",", " ").split())], np.uint32)
    packed = base64.b64decode(data)
    try:
        if packing == "zstd":
            from zstandard import ZstdDecompressor

            packed = ZstdDecompressor().stream_reader(packed).read(4 * count + 4)
        elif packing:  # zlib or gzip, which this setting tells apart
            packed = zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(packed, 4 * count + 4)
    except (MemoryError, ImportError):
        raise
    except Exception:  # each library has its own
        raise ValueError("a layer's packed tiles are damaged") from None
    return np.frombuffer(packed, "<u4")
