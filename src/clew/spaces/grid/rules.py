"""The rules of movement on a grid."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, NamedTuple, TypedDict

from clew import limits
from clew.caching import cached_property
from clew.errors import Advice, InputError, LimitError
from clew.kernels.layout import Gap, Line, Offset
from clew.language import tr
from clew.spaces.grid.hexes import Layout, hexes
from clew.spaces.grid.square import SQUARE
from clew.spaces.grid.topology import Cell, Move, Topology

OPEN_SIDES = {"never": 2, "one": 1, "always": 0}


class RuleOptions(TypedDict, total=False):
    """A grid's rules of movement, which `help(clew.Grid.from_text)` describes."""

    moves: int | str | Iterable[Any]
    corners: Literal["never", "one", "always"]
    wrap: bool
    portals: Iterable[Any] | None
    jump: bool | None
    layout: Layout | None


RULES = tuple(RuleOptions.__annotations__)


class Portal(NamedTuple):
    one: Cell
    other: Cell
    length: float = 1


@dataclass(frozen=True)
class MoveRules:
    topology: Topology
    moves: tuple[Move, ...]
    corners: str
    wrap: bool
    portals: tuple[Portal, ...]
    jump: bool

    @classmethod
    def of(cls, given: Mapping[str, Any], topology: Topology = SQUARE) -> "MoveRules":
        for name in given.keys() - RULES:
            raise InputError(f"A grid has no rule {name!r}. Its rules are {', '.join(RULES)}.")
        corners, jump = given.get("corners", "never"), given.get("jump")
        if not isinstance(corners, str) or corners not in OPEN_SIDES:
            raise InputError(
                tr("corners is 'never', 'one' or 'always', not {corners}.", corners=repr(corners))
            )
        if str(given.get("moves")).strip().lower() == "hex":
            if jump or corners != "never":
                cause = tr("Hexes meet along whole sides, so {} has no meaning on them.")
                raise InputError(Advice(cause, **{"jump" if jump else "corners": ...}))
            topology = hexes(str(given.get("layout") or "odd-r").strip().lower().replace("_", "-"))
        elif given.get("layout") is not None:
            raise InputError(
                Advice(tr("{} is for hexes."), layout=...), Advice("Give {}.", moves="hex")
            )
        moves = read_moves(given.get("moves", next(iter(topology.named))), topology)
        if jump is None:
            jump = any(moves is topology.named[name] for name in topology.jumping)
        portals = read_portals(given.get("portals"), topology)
        return cls(topology, moves, corners, bool(given.get("wrap")), portals, bool(jump))

    def gaps(self, offset: Offset) -> tuple[Gap, ...]:
        """What must be open for a move to pass: the cells that it crosses, and its corners."""
        if self.jump and max(map(abs, offset)) > 1:
            return ()
        return tuple(self.topology.gaps((0,) * len(offset), offset, OPEN_SIDES[self.corners]))

    def line(self, offset: Offset) -> Line:
        """What a move pays for. A jump, like a step to the next cell, pays only at its ends."""
        if self.jump or max(map(abs, offset)) == 1:
            return Line()
        return self.topology.line(offset)

    @cached_property
    def reach(self) -> int:
        return max(abs(along) for move in self.moves for along in move.offset)

    @cached_property
    def two_way(self) -> bool:
        return all(Move(opposite(offset), length) in self.moves for offset, length in self.moves)

    @cached_property
    def lengths(self) -> frozenset[float]:
        return frozenset([move.length for move in self.moves] + [p.length for p in self.portals])


def opposite(offset: Offset) -> Offset:
    return tuple(-along for along in offset)


def read_moves(given: Any, topology: Topology) -> tuple[Move, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        name = str(given).strip().lower()
        if name in topology.named:
            return topology.named[name]
        if not name[:1].isalpha():
            named = ", ".join([*topology.named, "hex"] if topology is SQUARE else topology.named)
            raise InputError(
                tr(
                    "moves is {named} or a list of directions, not {given}.",
                    named=named,
                    given=repr(given),
                )
            )
        given = name.split(",")
    moves: dict[Offset, float] = {}
    for each in given:
        is_name = isinstance(each, str)
        offset = topology.directions[topology.direction(each)] if is_name else topology.cell(each)
        if offset is None or not any(offset):
            raise InputError(
                tr(
                    "The move {given} is neither a direction nor an offset like (0, 1).",
                    given=repr(each),
                )
            )
        if offset in moves:
            raise InputError(tr("The move {given} is listed twice.", given=repr(each)))
        if len(moves) == limits.MOVES or max(map(abs, offset)) > limits.REACH:
            raise LimitError(
                tr(
                    "A grid takes up to {moves} moves, of up to {reach} cells each.",
                    moves=limits.MOVES,
                    reach=limits.REACH,
                )
            )
        length = given[each] if isinstance(given, Mapping) else topology.length(offset)
        if not (isinstance(length, Real) and not length < 0 and length <= limits.COST):
            raise InputError(
                tr(
                    "The move {given} needs a length of 0 or more, not {length}.",
                    given=repr(each),
                    length=repr(length),
                )
            )
        moves[offset] = float(length)
    if not moves:
        raise InputError(tr("moves is empty. Give at least one direction."))
    return tuple(Move(*move) for move in moves.items())


def read_portals(given: Any, topology: Topology) -> tuple[Portal, ...]:
    if given is None:
        return ()
    if not isinstance(given, Iterable):
        raise InputError(tr("portals is a list of pairs of cells, not {given}.", given=repr(given)))
    portals = []
    for each in given.items() if isinstance(given, Mapping) else given:
        try:
            parts: Any = (*each, 1) if len(each) == 2 else each
            a, b, length = parts
            one, other, fits = topology.cell(a), topology.cell(b), 0 <= length <= limits.COST
        except (TypeError, ValueError):
            fits = False
        if not (fits and one and other):
            raise InputError(
                tr(
                    "The portal {given} is not two cells, each ({axes}), with an optional length "
                    "of 0 or more.",
                    given=repr(each),
                    axes=", ".join(topology.axes),
                )
            )
        portals.append(Portal(one, other, float(length)))
    return tuple(portals)
