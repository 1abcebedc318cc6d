"""Says what each pixel is: floor, wall, a mark or something that the legend names."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from clew.errors import InputError
from clew.formats.pictures import colours
from clew.formats.pictures.colours import ALIKE, BINS, DISTINCT, Named, apart
from clew.formats.pictures.masks import FRINGE, SPECK, box_of
from clew.formats.text.characters import Meaning, legend_advice
from clew.kernels.layout import Array
from clew.spaces.grid.patches import spread

FLOOR, WALL, GREEN, RED, OTHER, NAMED = range(6)
# A pixel this far from floor to wall is wall: a fine line may be spread over several pixels.
FAINT = 0.25


@dataclass(frozen=True)
class Inks:
    bins: Array
    labels: Array  # for each pixel; NAMED and above are places in `meanings`
    shades: Array  # for each bin: 0 for floor, 1 for wall, and between them for a blur
    known: Array  # the colours that have a meaning, the floor's and the walls' first
    meanings: list[Meaning]


def read_inks(bins: Array, wall: Array, floor: Array, named: list[Named]) -> Inks:
    """Each colour is taken for the blend of two known ones that is nearest to it."""
    known = [(floor, FLOOR), (wall, WALL)]
    for place, (colour, meaning) in enumerate(named):
        label = WALL if meaning == math.inf else FLOOR if meaning == 1 else NAMED + place
        known = [(old, label if apart(old, colour) < ALIKE else was) for old, was in known]
        known.append((colour, label))
    labels, shades = np.zeros(len(BINS), np.uint8), np.zeros(len(BINS), np.float32)
    least = np.full(len(BINS), math.inf)
    for pair in combinations(known, 2):
        (one, first), (other, second) = sorted(pair, key=lambda each: each[1] == WALL)
        along, off = colours.blend_of(one, other)
        if pair[1] is not known[1]:  # only the two main ones may be paler or darker than they seem
            off = apart(one + along.clip(0, 1)[:, None] * (other - one))
        nearer = off <= least + 1
        labels[nearer] = np.where(along > (FAINT if second == WALL else 0.5), second, first)[nearer]
        shades[nearer] = np.interp(along, (0, 1), (first == WALL, second == WALL))[nearer]
        least = np.minimum(least, off)
    third = least > DISTINCT
    labels[third], shades[third] = OTHER, 0
    labels[third & colours.is_green(BINS)], labels[third & colours.is_red(BINS)] = GREEN, RED
    pixels = labels[bins]
    refuse_lone_grey(bins, (labels == WALL) & (apart(wall) > DISTINCT) & (shades < 1), pixels)
    if pixels.max() > WALL:
        add_fringes(pixels, (least > ALIKE / 2)[bins])
    palette = np.array([colour for colour, _ in known])
    return Inks(bins, pixels, shades, palette, [meaning for _, meaning in named])


def refuse_lone_grey(bins: Array, pale: Array, labels: Array) -> None:
    """A blur has many shades, and clings to the walls. One shade alone is another pen."""
    if np.count_nonzero(pale & (colours.census(bins) > 0)) == 1:
        walls = (labels == WALL) & ~pale[bins]
        within = bins[box := box_of(walls)]  # outside them it is a frame or a caption
        clings = spread(walls[box])[grey := pale[within]]
        if len(clings) > SPECK**2 and clings.mean() < 0.5:
            raise unexplained(within[grey])


def add_fringes(labels: Array, tinted: Array) -> None:
    """The blur round a mark is part of it, and is neither a wall nor another colour."""
    for ink in (GREEN, RED, OTHER):
        if (mark := labels == ink).any():
            free = tinted & ((labels <= WALL) | (labels == OTHER))
            for _ in range(FRINGE):
                mark |= spread(mark) & free
            labels[mark] = ink


def unexplained(bins: Array) -> InputError:
    """For pixels of a colour that has no meaning."""
    name = colours.name_of(colours.commonest(colours.census(bins)))
    problem = f"the colour {name} is neither the walls' nor the floor's."
    return InputError(problem, *legend_advice(name))
