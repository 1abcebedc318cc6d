"""A Tiled map's tilesets, and what they record of each tile."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from clew.caching import cached_property
from clew.errors import InputError
from clew.formats.tiled.classes import Classes
from clew.formats.tiled.document import Files, class_of, pair_of, plain_path, properties_of
from clew.formats.tiled.elements import Part


class Tileset:
    """A tileset. Its `first` number is None if only a template uses it."""

    def __init__(self, part: Part, first: int | None, path: str = "") -> None:
        self.part = part
        self.path = path
        self.first = first
        listed = part.get("tiles", [])
        if isinstance(listed, dict):  # as before Tiled 1.2
            listed = [each | {"id": place} for place, each in listed.items()]
        described = {int(each["id"]): each for each in listed}
        for place, properties in part.get("tileproperties", {}).items():
            described[int(place)] = described.get(int(place), {}) | {"properties": properties}
        self.tiles = {place: Tile(self, place, each) for place, each in described.items()}

    def tile(self, place: int) -> "Tile":
        """A tile by its local ID, whether or not the tileset describes it."""
        if place not in self.tiles:
            self.tiles[place] = Tile(self, place, {})
        return self.tiles[place]

    def terrains(self) -> Iterator[tuple[int, Part]]:
        """Each tile that is painted with a terrain, by its local ID, and that terrain."""
        terrains = dict(enumerate(self.part.get("terrains", [])))
        for place, tile in self.tiles.items():
            for index in indexes_in(tile.part.get("terrain", "")) & terrains.keys():
                yield place, terrains[index]
        for wangset in self.part.get("wangsets", []):
            colours = dict(enumerate(wangset.get("colors", []), 1))
            for wangtile in wangset.get("wangtiles", []):
                for index in indexes_in(wangtile["wangid"]) & colours.keys():
                    yield int(wangtile["tileid"]), colours[index]


def indexes_in(corners: str | list[int]) -> set[int]:
    """The terrains at a tile's corners and edges."""
    fields = corners.split(",") if isinstance(corners, str) else map(str, corners)
    return {int(each) for each in fields if each.isdecimal()}


@dataclass(eq=False)
class Tile:
    """One tile of a tileset."""

    tileset: Tileset
    place: int
    part: Part

    @property
    def number(self) -> int | None:
        """Its global ID, as the map stores it."""
        return None if self.tileset.first is None else self.tileset.first + self.place

    @cached_property
    def properties(self) -> dict[str, str]:
        """Its own custom properties, without the defaults of its class."""
        return properties_of(self.part)

    def size(self, usual: complex) -> complex:
        """The size of its picture, which is `usual` where the tileset gives none."""
        image = self.part.get("image")
        if image is None:
            return pair_of(self.tileset.part, "tilewidth", "tileheight") or usual
        size = pair_of(self.part, "width", "height")
        size = size or pair_of(self.part, "imagewidth", "imageheight")
        if not size and isinstance(image, dict):
            size = pair_of(image, "width", "height")
        if not size:
            raise InputError(
                f"the image of tile {self.number} has no width and height. "
                "Save its tileset again in Tiled."
            )
        return size


class Tilesets:
    """All the tilesets of a map."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.classes = Classes(files)
        self.by_path: dict[str, Tileset] = {}
        self.all = [Tileset({}, 0)]  # for numbers below those of every tileset
        for part in files.map.get("tilesets", []):
            first = int(part.get("firstgid", 1))
            if "source" in part:
                self.all.append(self.read(plain_path(part["source"]), first))
            else:
                self.all.append(Tileset(part, first))
        self.all.sort(key=lambda tileset: tileset.first or 0)

    def read(self, path: str, first: int | None) -> Tileset:
        """The tileset in a file. One whose path starts with :/ is built into Tiled."""
        part = {} if path.startswith(":/") else self.files.beside(path, "tileset")
        tileset = self.by_path[posixpath.normpath(path)] = Tileset(part, first, path)
        return tileset

    def named(self, path: str) -> Tileset:
        """The tileset that a template names."""
        return self.by_path.get(posixpath.normpath(path)) or self.read(path, None)

    def tile(self, number: int) -> Tile:
        """A tile by its global ID."""
        tileset = self.all[bisect_right(self.all, number, key=lambda each: each.first or 0) - 1]
        return tileset.tile(number - (tileset.first or 0))

    def properties(self, tile: Tile) -> dict[str, str]:
        """A tile's properties, with their defaults."""
        return self.classes.defaults(class_of(tile.part), ("tile",), tile.part) | tile.properties

    def has(self, number: int) -> bool:
        """Whether a tileset is known to have a tile of this number."""
        tile = self.tile(number)
        return bool(tile.part) or tile.place < int(tile.tileset.part.get("tilecount", 0))

    def described(self) -> list[Tile]:
        """The tiles of which the map's tilesets record something."""
        return [tile for tileset in self.all for tile in tileset.tiles.values() if tile.part]
