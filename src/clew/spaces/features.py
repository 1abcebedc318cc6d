"""What a grid has besides costs: marks, heights, thin walls, arrows and coordinates."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.kernels.layout import Array, Charge
from clew.spaces.frame import Frame
from clew.spaces.moves import STRAIGHT, Cell, Move, Rules

ARROWS = {"^": "up", "v": "down", "<": "left", ">": "right"}
FENCES = {offset: 1 << bit for bit, offset in enumerate(STRAIGHT.values())}


@dataclass(frozen=True, eq=False)
class Marks:
    """The character drawn in each cell, as its place in `alphabet`, counting from 1."""

    codes: Array
    alphabet: str

    def find(self, characters: str) -> list[Cell]:
        found = np.zeros(self.codes.shape, bool)
        for character in set(characters) & set(self.alphabet):
            found |= self.codes == self.alphabet.index(character) + 1
        width = self.codes.shape[1]
        return [divmod(index, width) for index in np.flatnonzero(found).tolist()]

    def lookup(self, numbers: Mapping[str, int], kind: type = np.uint8) -> Array:
        """The number of each cell's character."""
        found: Array = np.array([0, *(numbers[each] for each in self.alphabet)], kind)[self.codes]
        return found

    def at(self, cell: Cell) -> str:
        return self.alphabet[code - 1] if (code := int(self.codes[cell])) else ""


@dataclass(frozen=True, eq=False)
class Features:
    """None of these arrays ever changes, so grids share them."""

    marks: Marks | None = None
    heights: Array | None = None
    climb: float = 1
    climb_slack: float = 0  # how far rounding may have moved a rise
    fences: Array | None = None  # thin walls: a bit of FENCES for each closed side
    arrows: Array | None = None  # a one-way cell's place in ARROWS, counting from 1
    narrowed: Array | None = None  # the open cells that a radius has closed
    frame: Frame | None = None
    unit: float = 1  # the length of a straight step
    charge: Charge = "entered"
    turned: bool = False  # the grid is made with every step turned round

    def __post_init__(self) -> None:
        if not isinstance(self.climb, Real) or not (
            0 <= self.climb <= limits.COST or self.climb == math.inf
        ):
            raise InputError(f"climb is how far one step may rise: 0 or more, not {self.climb!r}.")

    @property
    def one_way(self) -> bool:
        return self.heights is not None or self.arrows is not None

    def gates(self, rules: Rules) -> Array | None:
        """For each cell, a bit for each move that these features let out of it."""
        if not self.one_way and self.fences is None:
            return None
        layer = next(each for each in (self.heights, self.arrows, self.fences) if each is not None)
        pad = rules.reach
        rows, columns = layer.shape
        gates = np.zeros((rows + 2 * pad, columns + 2 * pad, (len(rules.moves) + 7) // 8), np.uint8)
        for bit, move in enumerate(rules.moves):
            allowed = self.allows(move, rules).view(np.uint8)
            gates[pad:-pad, pad:-pad, bit // 8] |= allowed << bit % 8
        return gates

    def allows(self, move: Move, rules: Rules) -> Array:
        # Rolling wraps round. Where the grid does not, the border's walls close those steps.
        allowed: Array = np.array(True)
        offset = move.rows, move.columns
        if self.heights is not None:
            rise = ahead(self.heights, offset) - self.heights
            allowed = allowed & ~(rise > self.climb + self.climb_slack)
        if self.arrows is not None:
            ways = list(STRAIGHT.values())
            way = ways.index(offset) + 1 if offset in ways else 0
            allowed = allowed & ((self.arrows == 0) | (self.arrows == way))
        if self.fences is not None:
            allowed = allowed & unfenced(self.fences, offset, rules)
        return allowed


def ahead(layer: Array, offset: Cell) -> Array:
    return np.roll(layer, (-offset[0], -offset[1]), (0, 1))


def unfenced(fences: Array, offset: Cell, rules: Rules) -> Array:
    if max(map(abs, offset)) > 1:
        raise InputError("A maze with thin walls takes only moves to the next cell.")
    if offset in FENCES:
        back = FENCES[-offset[0], -offset[1]]
        clear: Array = (fences & FENCES[offset] == 0) & (ahead(fences, offset) & back == 0)
        return clear
    # A diagonal goes round a post by one side or the other, and never through a wall.
    vertical, level = (offset[0], 0), (0, offset[1])
    one, other = (
        unfenced(fences, first, rules) & ahead(unfenced(fences, second, rules), first)
        for first, second in ((vertical, level), (level, vertical))
    )
    return one & other if rules.corners == "never" else one | other
