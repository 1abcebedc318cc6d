"""Reads maps that are drawn in characters: walls and floors, or the letters of a hill."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from clew.errors import Advice, InputError
from clew.formats.text.lines import Lines
from clew.kernels.layout import Array
from clew.spaces.grid.arrays import read_cost
from clew.spaces.grid.features import ARROWS, Features
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Cell

Meaning: TypeAlias = float | str  # a cost, "start", "goal" or the direction of an arrow

LEGEND: dict[str, Meaning] = {
    **dict.fromkeys("#%█⬛", math.inf),
    **dict.fromkeys(". ⬜🟦🟨", 1.0),
    **dict.fromkeys("~🟫", 4.0),
    **dict.fromkeys("SAP🟩", "start"),
    **dict.fromkeys("EGB🟥", "goal"),
    **ARROWS,
}
HEIGHTS = {chr(ord("a") + height): height for height in range(26)} | {"S": 0, "E": 25}


@dataclass(frozen=True, eq=False)
class Marks:
    """The character drawn in each cell, as its place in `alphabet`, counting from 1."""

    codes: Array
    alphabet: str

    def find(self, characters: str) -> list[Cell]:
        found = np.zeros(self.codes.shape, bool)
        for character in set(characters) & set(self.alphabet):
            found |= self.codes == self.alphabet.index(character) + 1
        return [*map(tuple, np.argwhere(found).tolist())]

    def lookup(self, numbers: Mapping[str, int], kind: type = np.uint8) -> Array:
        """The number of each cell's character."""
        found: Array = np.array([0, *(numbers[each] for each in self.alphabet)], kind)[self.codes]
        return found


def price_of(meaning: Meaning) -> float:
    return 1.0 if isinstance(meaning, str) else meaning


def read_meaning(key: str, value: Any) -> Meaning:
    """What a legend says that a character or a colour is."""
    if not isinstance(value, str):
        return read_cost(value, f"The legend's {key!r}")
    word = value.strip().lower()
    if word in ("start", "goal"):
        return word
    try:
        return read_meaning(key, {"wall": math.inf, "floor": 1.0}.get(word) or float(word))
    except InputError:
        raise
    except ValueError:
        raise InputError(
            f"The legend gives {key!r} as {value!r}. Use a cost, wall, floor, start or goal."
        ) from None


def read_legend(legend: Mapping[str, Any] | None) -> dict[str, Meaning]:
    if not isinstance(legend, Mapping | None):
        raise InputError("A legend is a dict from characters to costs, such as {'w': 5}.")
    meanings = {}
    for key, value in (legend or {}).items():
        if not isinstance(key, str) or len(character := key.replace("\ufe0f", "")) != 1:
            raise InputError(f"The legend of a drawn map takes single characters, not {key!r}.")
        meanings[character] = read_meaning(key, value)
    return meanings


def legend_advice(key: str) -> list[Advice]:
    return [
        Advice("If it is a wall, give {}.", legend={key: "wall"}),
        Advice("If it is open ground, give its cost, or start or goal, as in {}.", legend={key: 1}),
    ]


def read_marks(lines: Lines, rows: list[str], known: Mapping[str, Any], hint: str = "") -> Marks:
    """Number the characters of equal rows. With no `hint`, a legend may name others."""
    text = "".join(rows)
    # One pass at the speed of C finds whatever is not known.
    if strangers := text.translate(dict.fromkeys(map(ord, known))):
        row, column = divmod(text.index(strangers[0]), len(rows[0]))
        advice = [] if hint or not strangers[0].isprintable() else legend_advice(strangers[0])
        raise lines.error(
            row, column, f"unknown character {strangers[0]!r}. {hint}".strip(), *advice
        )
    alphabet = "".join(character for character in known if character in text)
    if len(alphabet) > 255:
        raise InputError("A drawn map may use up to 255 different characters.")
    numbered = text.translate({ord(each): number for number, each in enumerate(alphabet, 1)})
    codes = np.frombuffer(numbered.encode("latin-1"), np.uint8)
    return Marks(codes.reshape(len(rows), -1), alphabet)


def from_marks(marks: Marks, meanings: Mapping[str, Meaning]) -> Ground:
    meant = [meanings[character] for character in marks.alphabet]
    arrows = None
    if any(meaning in ARROWS.values() for meaning in meant):
        ways = {way: number for number, way in enumerate(ARROWS.values(), 1)}
        arrows = marks.lookup({each: ways.get(str(meanings[each]), 0) for each in marks.alphabet})
    starts, goals = (
        tuple(marks.find("".join(each for each in marks.alphabet if meanings[each] == role)))
        for role in ("start", "goal")
    )
    prices, names = [math.inf, *map(price_of, meant)], ["", *marks.alphabet]
    legend: dict[Any, float] = {
        key: each for key, each in meanings.items() if not isinstance(each, str)
    }
    return Ground(marks.codes, prices, Features(arrows=arrows), starts, goals, names, None, legend)


def read_drawing(lines: Lines, meanings: Mapping[str, Meaning]) -> Ground:
    text = "".join(lines.rows)
    floors = sum(text.count(each) for each, meaning in meanings.items() if meaning == 1)
    space_is_floor = " " in meanings and 2 * text.count(" ") >= floors
    for row in range(1, len(lines.rows)):
        above = lines.rows[row - 1]
        if (
            not lines.rows[row]
            and above
            and meanings.get(above[0]) == math.inf == meanings.get(above[-1])
        ):
            raise lines.blank_line(row)  # no open row runs out through both side walls
    rows = lines.rectangle(" " if space_is_floor else None)
    tabs = "\t" in text and "\t" not in meanings
    marks = read_marks(lines, rows, meanings, "Draw with spaces in place of tabs." * tabs)
    return from_marks(marks, meanings)


def read_hill(lines: Lines, climb: float) -> Ground:
    marks = read_marks(lines, lines.rectangle(), HEIGHTS, "Heights are a to z, S and E.")
    ground = from_marks(marks, dict.fromkeys(HEIGHTS, 1.0) | {"S": "start", "E": "goal"})
    return replace(ground, features=Features(marks.lookup(HEIGHTS, np.int8), climb))
