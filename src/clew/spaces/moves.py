"""The rules of movement on a grid."""

import math
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from clew import limits
from clew.errors import InputError, LimitError, did_you_mean
from clew.kernels.layout import Gap
from clew.search.theta import crossed

Cell: TypeAlias = tuple[int, int]

STRAIGHT = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
DIAGONAL = {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
DIRECTIONS = STRAIGHT | DIAGONAL
COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
RULES = "moves", "corners", "wrap", "portals", "jump"
OPEN_SIDES = {"never": 2, "one": 1, "always": 0}


class Move(NamedTuple):
    rows: int
    columns: int
    length: float


class Portal(NamedTuple):
    one: Cell
    other: Cell
    length: float = 1


FOUR = tuple(Move(*offset, 1) for offset in STRAIGHT.values())
EIGHT = FOUR + tuple(Move(*offset, math.sqrt(2)) for offset in DIAGONAL.values())
NAMED = {
    "4": FOUR,
    "8": EIGHT,
    "king": tuple(Move(*offset, 1) for offset in DIRECTIONS.values()),
    "knight": tuple(Move(*offset, 1) for offset in KNIGHT),
}


@dataclass(frozen=True)
class Rules:
    moves: tuple[Move, ...] = FOUR
    corners: str = "never"
    wrap: bool = False
    portals: tuple[Portal, ...] = ()
    jump: bool = False

    @classmethod
    def of(
        cls,
        moves: Any = 4,
        corners: str = "never",
        wrap: bool = False,
        portals: Any = (),
        jump: bool | None = None,
        **unknown: Any,
    ) -> "Rules":
        for name in unknown:
            raise InputError(f"A grid has no rule {name!r}. Its rules are {', '.join(RULES)}.")
        if not isinstance(corners, str) or corners not in OPEN_SIDES:
            raise InputError(f"corners is 'never', 'one' or 'always', not {corners!r}.")
        moves = read_moves(moves)
        jump = moves is NAMED["knight"] if jump is None else bool(jump)
        return cls(moves, corners, bool(wrap), read_portals(portals), jump)

    def gaps(self, offset: Cell) -> tuple[Gap, ...]:
        """What must be open for a move to pass: the cells that it crosses, and its corners."""
        if self.jump and max(map(abs, offset)) > 1:
            return ()
        line, sides = [(0, 0), *crossed((0, 0), offset)], OPEN_SIDES[self.corners]
        gaps = [(cell, cell, 2) for cell in line[1:-1]]
        for (row, column), (r, c) in pairwise(line):
            if sides and r != row and c != column:
                gaps.append(((r, column), (row, c), sides))
        return tuple(gaps)

    @cached_property
    def reach(self) -> int:
        return max(max(abs(move.rows), abs(move.columns)) for move in self.moves)

    @cached_property
    def is_four(self) -> bool:
        return set(self.moves) == set(FOUR)

    @cached_property
    def is_eight(self) -> bool:
        return set(self.moves) == set(EIGHT)

    @property
    def sight_sides(self) -> int:
        """How many side cells a line through a corner needs open. 4 moves never squeeze past."""
        return OPEN_SIDES[self.corners] if self.is_eight else 2

    @cached_property
    def two_way(self) -> bool:
        return all(
            Move(-rows, -columns, length) in self.moves for rows, columns, length in self.moves
        )

    @cached_property
    def lengths(self) -> frozenset[float]:
        return frozenset(length for _, _, length in (*self.moves, *self.portals))


def direction_name(text: object) -> str:
    """The usual name of a direction, which may be given by the compass."""
    name = str(text).strip().lower().replace("_", "-").replace(" ", "-")
    for point, plain in COMPASS.items():
        name = name.replace(point, f"-{plain}-")
    name = "-".join(filter(None, name.split("-")))
    if name not in DIRECTIONS:
        hint = did_you_mean(text, [*DIRECTIONS, *NAMED]) or " Use up, down, left or right."
        raise InputError(f"{text!r} is not a direction.{hint}")
    return name


def move_name(offset: Cell) -> str:
    named = (name for name, each in DIRECTIONS.items() if each == offset)
    return next(named, f"{offset[0]:+},{offset[1]:+}")


def as_pair(value: Any) -> Cell | None:
    """Any pair of integers as a tuple of two ints, else None."""
    if isinstance(value, str | bytes | set | frozenset | Mapping):
        return None
    try:
        if len(value) == 2:
            return operator.index(value[0]), operator.index(value[1])
    except TypeError:
        pass
    return None


def read_moves(given: Any) -> tuple[Move, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        name = str(given).strip().lower()
        if name in NAMED:
            return NAMED[name]
        if not name[:1].isalpha():
            raise InputError(
                f"moves is 4, 8, 'king', 'knight' or a list of directions, not {given!r}."
            )
        given = name.split(",")
    offsets: list[Cell] = []
    for each in given:
        offset = DIRECTIONS[direction_name(each)] if isinstance(each, str) else as_pair(each)
        if offset is None or offset == (0, 0):
            raise InputError(f"The move {each!r} is neither a direction nor an offset like (0, 1).")
        if offset in offsets:
            raise InputError(f"The move {each!r} is listed twice.")
        if len(offsets) == limits.MOVES or max(map(abs, offset)) > limits.REACH:
            raise LimitError(
                f"A grid takes up to {limits.MOVES} moves, of up to {limits.REACH} cells each."
            )
        offsets.append(offset)
    if not offsets:
        raise InputError("moves is empty. Give at least one direction.")
    if not isinstance(given, Mapping):
        return tuple(Move(dr, dc, math.sqrt(dr * dr + dc * dc)) for dr, dc in offsets)
    for each, length in given.items():
        if not (isinstance(length, Real) and not length < 0 and length <= limits.COST):
            raise InputError(f"The move {each!r} needs a length of 0 or more, not {length!r}.")
    lengths = map(float, given.values())
    return tuple(Move(*offset, length) for offset, length in zip(offsets, lengths, strict=True))


def read_portals(given: Any) -> tuple[Portal, ...]:
    if not isinstance(given, Iterable | None):
        raise InputError(f"portals is a list of pairs of cells, not {given!r}.")
    portals = []
    for each in given.items() if isinstance(given, Mapping) else () if given is None else given:
        try:
            parts: Any = (*each, 1) if len(each) == 2 else each
            a, b, length = parts
            one, other, fits = as_pair(a), as_pair(b), 0 <= length <= limits.COST
        except (TypeError, ValueError):
            fits = False
        if not (fits and one and other):
            raise InputError(
                f"The portal {each!r} is not two cells, such as ((0, 0), (5, 7)), with an "
                "optional length of 0 or more."
            )
        portals.append(Portal(one, other, float(length)))
    return tuple(portals)
