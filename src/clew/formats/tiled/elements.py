"""Each element and attribute of Tiled's formats, as used, harmless or refused.

The table follows Tiled's reference up to 1.12, in TMX and in JSON. Whatever it lacks is refused.
"""

from dataclasses import dataclass, field
from typing import Any

from clew.caching import cached_property
from clew.errors import InputError

Part = dict[str, Any]


@dataclass
class Element:
    """What one kind of element may hold. Names are separated by spaces."""

    used: str = ""
    harmless: str = ""  # along with all that is inside them
    children: dict[str, str] = field(default_factory=dict)  # used, and each of this kind
    refused: str = ""  # unless they are 0

    @cached_property
    def allowed(self) -> set[str]:
        """The names that may have any value."""
        return {*self.used.split(), *self.harmless.split(), *self.children}


PROPERTIES = {"properties": "property"}
LAYER_USED = "type name class offsetx offsety parallaxx parallaxy"
# A hidden layer is harmless because games hide the very layers that block.
LAYER_HARMLESS = "id visible locked opacity tintcolor mode propertytypes"

ELEMENTS = {
    "map": Element(
        used="orientation width height tilewidth tileheight infinite "
        "hexsidelength staggeraxis staggerindex class",
        harmless="type version tiledversion renderorder compressionlevel backgroundcolor "
        "parallaxoriginx parallaxoriginy nextlayerid nextobjectid editorsettings propertytypes "
        "schemaLocation noNamespaceSchemaLocation",
        children={"tilesets": "tileset", "layers": "layer", **PROPERTIES},
        refused="skewx skewy",
    ),
    "tileset": Element(
        used="firstgid source name class tilewidth tileheight tilecount objectalignment "
        "tilerendersize fillmode tileproperties",
        harmless="type version tiledversion spacing margin columns imagewidth imageheight "
        "transparentcolor backgroundcolor transformations editorsettings propertytypes "
        "tilepropertytypes",
        children={
            "tiles": "tile",
            "image": "image",
            "tileoffset": "point",
            "grid": "grid",
            "terrains": "terrain",
            "wangsets": "wangset",
            **PROPERTIES,
        },
    ),
    "tile": Element(
        used="id type class width height imagewidth imageheight terrain",
        harmless="x y probability animation propertytypes",
        children={"image": "image", "objectgroup": "objectgroup", **PROPERTIES},
    ),
    "image": Element(used="width height", harmless="id source format trans data encoding"),
    "grid": Element(used="orientation width height"),
    "terrain": Element(harmless="name tile propertytypes", children=PROPERTIES),
    "wangset": Element(
        harmless="name class type tile properties propertytypes "
        "wangcornercolor wangedgecolor cornercolors edgecolors",
        children={"colors": "wangcolor", "wangtiles": "wangtile"},
    ),
    "wangcolor": Element(used="class", harmless="name color tile probability", children=PROPERTIES),
    "wangtile": Element(used="tileid wangid", harmless="hflip vflip dflip"),
    "tilelayer": Element(
        used=f"{LAYER_USED} width height data encoding compression",
        harmless=f"{LAYER_HARMLESS} startx starty",
        children={"chunks": "chunk", "tiles": "cell", **PROPERTIES},
        refused="x y",
    ),
    "chunk": Element(used="x y width height data", children={"tiles": "cell"}),
    "cell": Element(used="gid"),
    "objectgroup": Element(
        used=LAYER_USED,
        harmless=f"{LAYER_HARMLESS} color draworder width height",
        children={"objects": "object", **PROPERTIES},
        refused="x y",
    ),
    "imagelayer": Element(
        used=LAYER_USED,
        harmless=f"{LAYER_HARMLESS} x y width height image imagewidth imageheight "
        "transparentcolor repeatx repeaty",
        children=PROPERTIES,
    ),
    "group": Element(
        used=LAYER_USED,
        harmless=f"{LAYER_HARMLESS} width height",
        children={"layers": "layer", **PROPERTIES},
        refused="x y",
    ),
    "object": Element(
        used="name type class x y width height rotation gid template text",
        harmless="id visible opacity image propertytypes",
        children={
            **dict.fromkeys(("ellipse", "capsule", "point"), "marker"),
            **dict.fromkeys(("polygon", "polyline"), "point"),
            **PROPERTIES,
        },
    ),
    "marker": Element(),
    "point": Element(used="x y points"),
    "property": Element(used="name type value propertytype", children=PROPERTIES),
    "template": Element(harmless="type", children={"tileset": "tileset", "object": "object"}),
}
LAYER_KINDS = "tilelayer", "objectgroup", "imagelayer", "group"


def check_elements(document: Part, kind: str) -> None:
    """Refuse, by its name, anything in a file that is neither used nor harmless."""
    waiting = [(document, kind)]
    while waiting:
        part, kind = waiting.pop()
        if kind == "layer":
            kind = kind_of_layer(part)
        element = ELEMENTS[kind]
        for name, value in part.items():
            if name in element.children:
                waiting += [(child, element.children[name]) for child in parts_in(name, value)]
            elif name not in element.allowed:
                check_refused(part, kind, name)


def check_refused(part: Part, kind: str, name: str) -> None:
    """Refuse a name that is not allowed, unless the table knows it and its value is 0."""
    where = f"the {kind} {part['name']!r}" if part.get("name") else f"its {kind}"
    if name not in ELEMENTS[kind].refused.split():
        raise InputError(
            f"{where} has {name!r}, which is not in Tiled's formats as clew knows them. "
            "If that has no bearing on routes, delete it."
        )
    if float(part[name]):
        raise InputError(f"{where} has {name}={part[name]}, which clew cannot use. Set it to 0.")


def kind_of_layer(layer: Part) -> str:
    """Which of `LAYER_KINDS` a layer is."""
    kind = str(layer.get("type", "objectgroup" if "objects" in layer else "tilelayer"))
    if kind not in LAYER_KINDS:
        raise InputError(f"it has a layer of the type {kind!r}, which Tiled does not.")
    return kind


def parts_in(name: str, value: Any) -> list[Part]:
    """The elements that a field holds. Before Tiled 1.2, JSON had dicts for two of its lists."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or name == "properties":
        return []
    return [*value.values()] if name == "tiles" else [value]
