"""How a grid's cells fit together. Nothing else in a grid knows how many axes it has."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, TypeAlias

from clew.errors import InputError, did_you_mean
from clew.kernels.layout import Array, Gap, Offset
from clew.search.traits import Trait

Cell: TypeAlias = tuple[int, ...]
COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}


class Move(NamedTuple):
    offset: Offset
    length: float


class Topology(ABC):
    axes: ClassVar[tuple[str, ...]]  # the names of a cell's parts
    directions: ClassVar[Mapping[str, Offset]]
    named: ClassVar[Mapping[str, tuple[Move, ...]]]  # sets of moves, with the default first
    jumping: ClassVar[Collection[str]] = ()  # those sets that jump unless they are told not to

    @abstractmethod
    def gaps(self, start: Cell, end: Cell, sides: int) -> Iterator[Gap]:
        """What must be open for a line between two cells, given how many sides a corner needs."""

    def traits(self, moves: Collection[Move]) -> set[Trait]:
        return set()

    def centres(self, cells: Array) -> Array:
        """Where cells are drawn, as x and y in cell widths."""
        centres: Array = cells[:, :-3:-1] + 0.5
        return centres

    def unfenced(self, fences: Array, offset: Offset, strict: bool) -> Array:
        """The cells from which this move meets no thin wall."""
        raise InputError("This kind of grid has no thin walls.")

    def length(self, offset: Offset) -> float:
        return math.sqrt(dot(offset, offset))

    def quarters(self, old: Offset, new: Offset) -> float:
        """The turn between two directions, in right angles."""
        across = math.sqrt(dot(old, old) * dot(new, new) - dot(old, new) ** 2)
        return math.atan2(across, dot(old, new)) / (math.pi / 2)

    def cell(self, value: Any) -> Cell | None:
        """An integer for each axis, as a tuple of ints, or else None."""
        if type(value) is not tuple and isinstance(value, str | bytes | set | frozenset | Mapping):
            return None
        try:
            return tuple(map(operator.index, value)) if len(value) == len(self.axes) else None
        except TypeError:
            return None

    def direction(self, text: object) -> str:
        """The usual name of a direction, which may be given by the compass."""
        name = str(text).strip().lower().replace("_", "-").replace(" ", "-")
        for point, plain in COMPASS.items():
            name = name.replace(point, f"-{plain}-")
        name = "-".join(filter(None, name.split("-")))
        if name not in self.directions:
            known = [*self.directions, *self.named]
            hint = did_you_mean(text, known) or f" Use {', '.join(self.directions)}."
            raise InputError(f"{text!r} is not a direction.{hint}")
        return name

    def name_of(self, offset: Offset) -> str:
        named = (name for name, each in self.directions.items() if each == offset)
        return next(named, ",".join(f"{along:+}" for along in offset))


def dot(one: Offset, other: Offset) -> int:
    total: int = sum(map(operator.mul, one, other))
    return total
