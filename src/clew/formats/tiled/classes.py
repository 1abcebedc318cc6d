"""The defaults of classes, which Tiled keeps in a project's file and not in its maps."""

from pathlib import Path
from typing import Any

from clew.caching import cached_property
from clew.errors import InputError
from clew.formats.source import Source
from clew.formats.tiled.document import Files, properties_of, xml_root
from clew.formats.tiled.elements import Part
from clew.formats.versioned_json import parse_json

# A project, and the names under which Tiled exports classes or, before 1.9, stored them.
PATTERNS = "*.tiled-project", "propertytypes.json", "objecttypes.xml"
USES = "property", "map", "layer", "object", "tile", "tileset", "wangcolor"


class Classes:
    """The classes of the project that a map lies in, which is read only if the map has a class."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.paths: list[Path] = []  # of the files that have been read

    @cached_property
    def members(self) -> dict[tuple[str, str], list[Part]]:
        """The members of each class, by its name and by what it may be the class of."""
        members: dict[tuple[str, str], list[Part]] = {}
        for path in nearest_projects(self.files.source.path):
            for defined in self.read(path):
                name = defined["name"]
                listed = defined.get("members") or defined.get("properties") or []
                for use in defined.get("useAs", USES):
                    if members.setdefault((name, use), listed) != listed:
                        names = " and ".join(each.name for each in self.paths)
                        raise InputError(
                            f"the class {name!r} is defined in two ways, in {names}. Keep only "
                            f"this map's project in {path.parent}."
                        )
        return members

    def read(self, path: Path) -> list[Part]:
        """The classes in a file, and in the file of object types that a project may name."""
        document = self.parse(path)
        if isinstance(document, list):
            return [each for each in document if each.get("type") != "enum"]
        classes = [each for each in document.get("propertyTypes", []) if "members" in each]
        if document.get("objectTypesFile"):
            classes += self.parse(path.parent / document["objectTypesFile"])
        return classes

    def parse(self, path: Path) -> Any:
        """A file's JSON, or its XML in the same form."""
        if not path.is_file():
            raise InputError(f"its project's object types, {path}, are missing.")
        self.paths.append(path)
        source = Source(str(path), path)
        with source.blamed():
            self.files.admit(source)
            if not source.text.lstrip().startswith("<"):
                return parse_json(source.text)
            return [
                {
                    "name": kind.get("name"),
                    "members": [each.attrib | {"value": each.get("default")} for each in kind],
                }
                for kind in xml_root(source)
            ]

    def defaults(self, class_name: str, uses: tuple[str, ...], *parts: Part) -> dict[str, str]:
        """What something takes from its class, and from the classes of its `parts`' properties."""
        own = self.members_of(class_name, uses)
        found = properties_of({"properties": own})
        waiting = class_properties(*parts, {"properties": own})
        seen = set(waiting)
        for name, held_class in waiting:
            members = self.members_of(held_class, ("property",))
            self.files.count(0, len(members))
            if members:
                held = properties_of({"properties": [{"name": name, "properties": members}]})
                found |= {key: value for key, value in held.items() if key not in found}
            inner = [each for each in class_properties({"properties": members}) if each not in seen]
            seen.update(inner)
            waiting += inner
        self.files.count(0, len(found))
        return found

    def members_of(self, class_name: str, uses: tuple[str, ...]) -> list[Part]:
        """The members of a class, if the project defines it for one of these uses."""
        if not class_name:
            return []
        keys = ((class_name, use) for use in uses)
        return next((self.members[key] for key in keys if key in self.members), [])

    def resolved(self, part: Part, class_name: str, use: str) -> dict[str, str]:
        """The properties of a part that has no template or tile, with their defaults."""
        return self.defaults(class_name, (use,), part) | properties_of(part)


def nearest_projects(map_path: Path | None) -> list[Path]:
    """The files of classes in a map's folder or, failing that, in the nearest one above it."""
    folders = map_path.resolve().parents if map_path else ()
    for pattern in PATTERNS:
        for folder in folders:
            paths = sorted(path for path in folder.glob(pattern) if path.is_file())
            if paths:
                return paths
    return []


def class_properties(*parts: Part) -> list[tuple[str, str]]:
    """The name and the class of each property whose value is a class."""
    held = (part.get("properties") for part in parts)
    properties = (each for listed in held if isinstance(listed, list) for each in listed)
    return [
        (str(each.get("name", "")), str(each.get("propertytype") or each.get("propertyType", "")))
        for each in properties
        if each.get("type") == "class"
    ]
