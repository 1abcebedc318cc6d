"""Which of a picture's colours is the walls', and which the floor's."""

import math

import numpy as np

from clew.errors import Advice, InputError
from clew.formats.grids.thin_walls import gaps
from clew.formats.pictures import colours
from clew.formats.pictures.colours import ALIKE, BINS, DISTINCT, WHITE, Named, apart, census
from clew.formats.pictures.masks import FRINGE, SPECK, Box, Pieces, box_of, rim, stroke_of
from clew.formats.pictures.outline import outer_wall
from clew.kernels.layout import Array
from clew.spaces.grid.patches import Patches

SPARSE = 1 / 3  # corridors take half of a maze or more, so what takes this little is lines
MARK = 1 / 30  # green or red over more of the picture than this is ground, and no mark
PAPER = 170  # paper is at least this light in every channel
MAZE_STROKES = 7  # what is fewer strokes across has two openings by chance


def without_surround(bins: Array) -> Box:
    """Where the maze is, if it lies on a background of a colour that it does not use itself."""
    whole, surround = np.s_[0 : bins.shape[0], 0 : bins.shape[1]], BINS[bins[0, 0]]
    if not (own := apart(surround) < ALIKE)[rim(bins)].all():
        return whole
    box = box_of(~own[bins])
    first, second = colours.main_colours(census(bins[box]))
    # What is left must hold walls of its own, which run across it as no mark does.
    walls = (apart(second) < ALIKE)[bins[box]]
    walled = walls.any() and (2 * np.array(walls[box_of(walls)].shape) > walls.shape).all()
    is_main = min(apart(surround, first), apart(surround, second)) <= ALIKE
    return box if walled and not is_main and own[bins[box]].mean() < walls.mean() else whole


def wall_and_floor(bins: Array, named: list[Named]) -> tuple[Array, Array]:
    one, other = candidates(census(bins), named)
    walls_named = any(each.meaning == math.inf for each in named)
    for colour, meaning in sorted(named, key=lambda each: each.meaning != math.inf):
        for this, that in ((one, other), (other, one)):
            if apart(colour, this) < ALIKE and (meaning == math.inf or not walls_named):
                return (this, that) if meaning == math.inf else (that, this)
    for colour, meaning in named:  # ground of another colour would pass for gaps in the floor
        if meaning not in (math.inf, "start", "goal"):
            lighter = np.argmin(apart(max(one, other, key=np.sum)))
            bins = np.where((apart(colour) < ALIKE)[bins], lighter, bins)
    is_other = (apart(other) < apart(one))[bins]
    outer, inner = (other, one) if rim(is_other).mean() > 0.5 else (one, other)
    return (inner, outer) if is_paper(bins, outer, inner) else (outer, inner)


def candidates(shares: Array, named: list[Named]) -> tuple[Array, Array]:
    """The main colours, passing over open ground that a legend names, if two others are left."""
    mains = colours.main_colours(shares)
    ground = [each for each in named if each.meaning != math.inf]
    among = [each for each in ground if min(apart(each.colour, np.array(mains))) < ALIKE]
    if not among:
        return mains
    for colour, _ in ground:
        shares = shares * (apart(colour) > ALIKE)
    first = colours.commonest(shares)
    for colour, _ in ground:  # nor is a blur between them a colour
        along, off = colours.blend_of(colour, first)
        shares = shares * ((off > DISTINCT) | (along > 1) | (apart(first) < ALIKE))
    first, second = colours.main_colours(shares)
    # Beside a named floor, only white can be taken for more floor.
    is_floor = among[0].meaning != 1 or min(apart(WHITE, first), apart(WHITE, second)) < DISTINCT
    least = MARK if colours.is_green(second) or colours.is_red(second) else 0
    return (first, second) if is_floor and shares[apart(second) < ALIKE].sum() > least else mains


def is_paper(bins: Array, outer: Array, inner: Array) -> bool:
    """Whether the colour at the picture's edge is floor, and not the outer wall."""
    along, off = colours.blend_of(outer, inner)
    mask = (along > 0.5)[bins]
    stroke = stroke_of(mask)
    speck = min(SPECK, max(stroke, stroke_of(~mask)) / 2 - 1)
    if (under := lie_on(mask, bins, off > DISTINCT, speck)) is not None:
        return not under
    mask = Pieces(mask & (off <= DISTINCT)[bins]).longer_than(speck)
    drawn = mask[box_of(mask)]
    outline = outer_wall(drawn, max(stroke, stroke_of(~drawn)) / 2)
    sparse, doors = drawn.mean() < SPARSE, len(gaps(outline))
    encloses = outline.mean() > 0.5 and doors <= 2 and not drawn.all()
    pokes_out = len(gaps(~rim(mask))) == 2 and outline.mean() < 0.5 and not sparse
    is_light = bool(outer.min() > PAPER and outer.sum() > inner.sum())
    if pokes_out and is_light:  # corridors lead to their openings, and obstacles lie apart
        pieces = Patches(mask).numbers
        pokes_out = np.isin(pieces[mask], rim(pieces)).mean() > 1 - SPARSE
    if pokes_out or (mask.mean() > 1 - SPARSE and not encloses):
        return False
    if encloses and (sparse or (doors == 2 and min(drawn.shape) >= MAZE_STROKES * stroke)):
        return True
    shut_in = not rim(mask).any() and mask.mean() > SPARSE
    if is_light and shut_in and outline.mean() > 0.5 and doors > MAZE_STROKES:
        raise InputError(
            "either of this picture's colours could be the walls'.",
            *(
                Advice(f"If the walls are {name}, give {{}}.", legend={name: "wall"})
                for name in map(colours.name_of, (inner, outer))
            ),
        )
    return is_light


def lie_on(mask: Array, bins: Array, third: Array, speck: float) -> bool | None:
    """Whether the green and red marks lie wholly on the mask, or wholly off it."""
    verdicts, third = set(), third & (census(bins) > 0)
    for hue in (colours.is_green(BINS) & third, colours.is_red(BINS) & third):
        if hue.any() and (mark := Pieces(hue[bins]).longer_than(speck)).any():
            box = tuple(np.s_[max(at.start - FRINGE, 0) : at.stop + FRINGE] for at in box_of(mark))
            if 2 * mark[box].size < mark.size:
                verdicts.add(round(float(rim(mask[box]).mean()), 1))
    return {0.0: False, 1.0: True}.get(verdicts.pop()) if len(verdicts) == 1 else None
