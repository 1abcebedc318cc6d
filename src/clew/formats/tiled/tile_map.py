"""A Tiled map: what its tiles, layers and objects say of walls, costs and ends."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from clew import limits
from clew.errors import Advice, ClewError, InputError, did_you_mean
from clew.formats.source import Fit, Source
from clew.formats.text.characters import Meaning, price_of, read_meaning
from clew.formats.text.table import plain_name
from clew.formats.tiled.document import (
    TILE_BITS,
    Part,
    beside,
    document_of,
    layers_of,
    pieces_of,
    properties_of,
)
from clew.formats.tiled.placing import Placing
from clew.kernels.layout import Array
from clew.spaces.grid.arrays import with_marks
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell

BLOCKING = {"collides", "solid", "blocked"}
WALL_LAYERS = {"collision", "collisions", "walls", "wall"}
ROLES = {"start": "start", "spawn": "start", "goal": "goal", "exit": "goal"}
FILLER = {"player", "point", "position", "pos", "location"}  # as in "Spawn Point"


def fit(source: Source) -> Fit:
    if re.match(r"(?s)\s*(<[?!][^>]*>\s*)*<map\s", source.head):
        return Fit.SURELY
    is_json = source.head.lstrip().startswith("{")
    return Fit.given(is_json and all(f'"{key}"' in source.text for key in ("tilesets", "layers")))


def read(source: Source) -> GridSpace:
    try:
        return TileMap(source).grid()
    except ClewError:
        raise
    except (KeyError, ValueError, TypeError, AttributeError, OverflowError) as error:
        lack = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"this is not a Tiled map as Tiled writes one: {lack}.") from None


def said_by(part: Part) -> Meaning | None:
    """What its own properties say that it costs, if anything."""
    properties = properties_of(part)
    if any(str(properties.get(name)).lower() in ("true", "1") for name in BLOCKING):
        return math.inf
    cost = properties.get("cost")
    return None if cost in (None, "") else read_meaning("cost", cost)


def class_of(part: Part) -> str:
    """Only Tiled 1.9 calls it that in the file."""
    return str(part.get("class") or part.get("type") or "")


class TileMap:
    def __init__(self, source: Source) -> None:
        self.source, self.document, given = source, document_of(source), source.options.legend
        if not isinstance(given, Mapping | None):
            raise InputError("A legend is a dict from tiles, classes or layers to costs.")
        pairs = ((str(key).strip(), value) for key, value in (given or {}).items())
        self.legend = {key.casefold(): read_meaning(key, value) for key, value in pairs}
        self.files, self.tiles = list[str](), dict[int, Part]()
        self.classes: dict[str, list[int]] = {}
        for tileset in self.document.get("tilesets", []):
            self.read_tileset(
                int(tileset.get("firstgid", 1)), self.whole(tileset, "source", "tileset")
            )
        self.layers = [*layers_of(self.document)]
        self.things = [
            (self.templated(thing), line)
            for at, line in self.layers
            for thing in at.get("objects", [])
        ]
        self.ends: dict[str, list[Cell]] = {"start": [], "goal": []}

    def whole(self, part: Part, key: str, what: str) -> Part:
        if key not in part:
            return part
        other = beside(self.source, part[key], what)
        self.files.append(str((self.source.path or Path()).parent / part[key]))
        return other

    def templated(self, thing: Part) -> Part:
        if "template" not in thing:
            return thing
        template = self.whole(thing, "template", "template")
        base: Part = template.get("object") or template["objects"][0]
        if "gid" in base:  # which counts from the template's own tileset, and not the map's
            own = template.get("tileset") or template["tilesets"][0]
            name, sets = Path(own["source"]).name, self.document["tilesets"]
            firsts = {Path(each.get("source", "")).name: int(each["firstgid"]) for each in sets}
            base["gid"] = int(base["gid"]) - int(own["firstgid"]) + firsts[name]
        return base | thing

    def read_tileset(self, first: int, tileset: Part) -> None:
        tiles = tileset.get("tiles", [])
        if isinstance(tiles, dict):  # as before Tiled 1.2
            tiles = [each | {"id": key} for key, each in tiles.items()]
        older = tileset.get("tileproperties", {})
        for tile in [*tiles, *({"id": key, "properties": each} for key, each in older.items())]:
            number = first + int(tile["id"])
            self.tiles[number] = self.tiles.get(number, {}) | tile
            if name := class_of(tile):
                self.classes.setdefault(name, []).append(number)

    def of_layer(self, line: list[Part]) -> tuple[Meaning | None, Meaning | None]:
        """What the legend says of a layer or its groups, and what they say themselves."""
        names = [str(each.get("name", "")).strip().casefold() for each in line]
        told = next((self.legend[name] for name in names if name in self.legend), None)
        own = next((said for said in map(said_by, line) if said is not None), None)
        return told, math.inf if WALL_LAYERS.intersection(names) else own

    def meaning(self, number: int, line: list[Part]) -> Meaning | None:
        """The legend comes before the file, and a tile's word before its layer's, but for walls."""
        tile, (told, own) = self.tiles.get(number, {}), self.of_layer(line)
        name = class_of(tile).casefold()
        sayings = self.legend.get(str(number)), self.legend.get(name), told
        sayings += (own if own == math.inf else said_by(tile), own)  # type: ignore[assignment]
        return next((each for each in sayings if each is not None), None)

    def grid(self) -> GridSpace:
        infinite = self.document.get("infinite") in (True, "1")
        pieces = [
            (*each, line) for layer, line in self.layers for each in pieces_of(layer, infinite)
        ]
        placing = Placing(self.document, *self.bounds(pieces, infinite))
        self.check_legend(pieces)
        costs, marks = np.full(placing.shape, math.nan), np.zeros(placing.shape, np.uint32)
        for top, left, tiles, line in pieces:
            rows, columns = np.nonzero(tiles)
            cells = rows + top - placing.corner[0], columns + left - placing.corner[1]
            numbers, codes = np.unique(tiles[rows, columns], return_inverse=True)
            meanings = [self.meaning(number, line) for number in numbers.tolist()]
            self.lay(costs, cells, codes, meanings, marks, numbers)
        for thing, line in self.things:
            self.place(thing, line, placing, costs, marks)
        costs[np.isnan(costs) & (marks == 0)] = price_of(self.legend.get("0", 1))
        costs[np.isnan(costs)] = 1
        rules, origin = (
            placing.rules,
            f", from its row {placing.corner[0]} and column {placing.corner[1]}",
        )
        hexes = f" of {rules['layout']} hexes" if rules else ""
        note = f"a {{}} Tiled map{hexes}{origin * any(placing.corner)}"
        grid = self.source.grid(self.ground(marks, costs), note, **rules)
        grid.files = self.files
        return grid

    def bounds(self, pieces: list[Any], infinite: bool) -> tuple[Cell, Cell]:
        """An infinite map ends where its tiles do."""
        corner, shape = (0, 0), (int(self.document["height"]), int(self.document["width"]))
        spans = [np.argwhere(tiles) + (top, left) for top, left, tiles, _ in pieces if tiles.any()]  # noqa: RUF005
        if not spans:
            raise InputError("this map has no tiles.")
        low, high = (
            np.min([at.min(axis=0) for at in spans], 0),
            np.max([at.max(axis=0) for at in spans], 0),
        )
        if infinite:
            corner, shape = tuple(low.tolist()), tuple((high - low + 1).tolist())
        elif (low < 0).any() or (high >= shape).any():
            raise ValueError("a layer is bigger than the map")
        limits.check_cells(*shape)
        return corner, shape

    def check_legend(self, pieces: list[Any]) -> None:
        layers = [name for layer, _ in self.layers if (name := str(layer.get("name", "")).strip())]
        things = [thing for thing, _ in self.things]
        names = [*self.classes, *layers, *filter(None, map(class_of, things))]
        for key in self.legend:
            if not key.isdecimal() and key not in map(str.casefold, names):
                hint = did_you_mean(key, names) or f" It has {', '.join(map(repr, names[:12]))}."
                raise InputError(f"it has no class or layer {key!r}.{hint}")
        parts = [*self.tiles.values(), *(layer for layer, _ in self.layers), *things]
        stated = any(said_by(each) == math.inf for each in parts)
        if not (stated or WALL_LAYERS.intersection(map(str.casefold, layers)) or self.legend):
            tile = int(max(tiles.max() for _, _, tiles, _ in pieces))
            raise InputError(
                "nothing in this map says what blocks. In Tiled, give tiles a true collides, solid "
                "or blocked property, or name a layer collision or walls.",
                Advice("Or name a tile's number, as in {}.", legend={str(tile): "wall"}),
                *(
                    Advice("For a class, as in {}.", legend={at: "wall"})
                    for at in [*self.classes][:1]
                ),
                *(
                    Advice(f"For the layer {at!r}, give {{}}.", legend={at: "wall"})
                    for at in layers[1:4]
                ),
            )

    def lay(
        self,
        costs: Array,
        cells: Any,
        codes: Array,
        meanings: list[Any],
        marks: Array,
        numbers: Array,
    ) -> None:
        """A wall on any layer stays. Else the top tile that has a cost decides, and is the mark."""
        prices = np.array([math.nan if each is None else price_of(each) for each in meanings])[
            codes
        ]
        below = costs[cells]
        classed = [number for each in self.classes.values() for number in each]
        says_as_much = np.isin(numbers, classed)[codes] | ~np.isin(marks[cells], classed)
        decides = (below != math.inf) & ((np.isnan(below) & says_as_much) | ~np.isnan(prices))
        # Two walls make a cell that is neither tile, so that no unit's price for one opens it.
        twice = (below == math.inf) & (prices == math.inf) & (marks[cells] != numbers[codes])
        marks[cells[0][twice], cells[1][twice]] = 0
        chosen = cells[0][decides], cells[1][decides]
        costs[chosen], marks[chosen] = prices[decides], numbers[codes[decides]]
        for role, found in self.ends.items():
            named = np.array([each == role for each in meanings], bool)[codes]
            found += zip(cells[0][named].tolist(), cells[1][named].tolist(), strict=True)

    def place(
        self, thing: Part, line: list[Part], placing: Placing, costs: Array, marks: Array
    ) -> None:
        names = [str(thing.get(key, "")) for key in ("name", "class", "type")]
        words = [{*re.findall("[a-z]+", plain_name(name))} - FILLER for name in names]
        role = next((ROLES[word] for each in words for word in ROLES if each == {word}), None)
        outline, (told, own) = placing.outline(thing, line), self.of_layer(line)
        tile = (
            self.meaning(number, line) if (number := int(thing.get("gid", 0)) & TILE_BITS) else None
        )
        sayings = role, self.legend.get(class_of(thing).casefold()), told, said_by(thing), tile, own
        said = next((each for each in sayings if each is not None), None)
        if isinstance(said, str):
            self.ends[said] += filter(None, [placing.cell_under(outline)])
        elif said is not None:
            cells = placing.covered(outline, closed="polyline" not in thing)
            walled = costs[cells] == math.inf
            marks[cells] = np.where(walled & (said == math.inf), 0, marks[cells])
            costs[cells] = np.where(walled, math.inf, said)

    def ground(self, marks: Array, costs: Array) -> Ground:
        """A tile that says nothing is usually worth the least that it costs anywhere."""
        said = {number: self.meaning(number, []) for number in self.tiles}
        ground = with_marks(marks, costs)
        legend = dict.fromkeys(said, 1.0) | {**ground.legend}
        legend |= {number: price_of(each) for number, each in said.items() if each is not None}
        starts, goals = (tuple(dict.fromkeys(cells)) for cells in self.ends.values())
        return replace(ground, starts=starts, goals=goals, legend=legend, classes=self.classes)
