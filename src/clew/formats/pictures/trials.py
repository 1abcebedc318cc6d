"""Tries the readings of a picture, coarsest first, until one draws it back."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from clew.errors import Advice, InputError
from clew.formats.pictures import lattices, outline
from clew.formats.pictures.inks import FAINT, FLOOR, NAMED, WALL, Inks
from clew.formats.pictures.lattices import Ruling
from clew.formats.pictures.masks import SPECK, Box, Pieces, box_of, sampled, stroke_of
from clew.formats.pictures.readings import Reading, keeps_to_cells, read_on
from clew.kernels.layout import Array

FEWEST_ROOMS = 9  # a board of blocks may fall into fewer equal rooms by chance
LETTERS = 0.1  # with more loose ink than this beside the walls, it is obstacles and not writing
WIDEST_ROOM = 4  # but in blocks, hardly into rooms wider than this


def find_reading(inks: Inks, kind: str | None, enclosed: bool) -> tuple[Box, Reading] | None:
    """Where a wall encloses the maze, the page outside it is left out."""
    walls = Pieces(inks.labels == WALL)
    whole = np.s_[0 : walls.mask.shape[0], 0 : walls.mask.shape[1]]
    for box, needs_wall in chain(boxes(walls) if enclosed else (), [(whole, False)]):
        found = (
            reading
            for reading in readings(inks, walls, box, kind)
            if outline.is_walled(reading.border)
            or (not needs_wall and (not reading.fences or (box == whole and reading.lattice.loose)))
        )
        if reading := next(found, None):
            lattice = reading.lattice
            roomy = lattice.corridor <= WIDEST_ROOM * lattice.wall + 1 and lattice.wall > SPECK
            if roomy and reading.cells.size < FEWEST_ROOMS and any(not r.fences for r in found):
                raise InputError(
                    "this picture fits two readings, which count steps differently.",
                    Advice("If its walls are blocks, give {}.", cells="blocks"),
                    Advice("If they lie between its cells, give {}.", cells="thin"),
                )
            return box, reading
    return None


def boxes(walls: Pieces) -> Iterator[tuple[Box, bool]]:
    """Where the maze may be, and whether it must have an outer wall to be there."""
    mask, found = walls.mask, [box_of(walls.mask)]
    if stroke_of(~mask) <= 1:  # a map of single pixels has no room for a caption or a frame
        yield found[0], True
        return
    main, framed = (outline.main_box(walls, framed) for framed in (False, True))
    if not outline.stands_apart(walls, framed):
        framed = main
    round_it = mask.copy()
    round_it[framed] = False
    # A line round the page may fall in step with the maze, but it is finer than the walls.
    is_frame = (
        framed != main
        and 2 * mask[framed].size > mask[main].size
        and 0 < stroke_of(round_it) < stroke_of(mask[framed])
    )
    found = [framed, *found, main] if is_frame else [*found, main, framed]
    yield from ((box, True) for at, box in enumerate(found) if box not in found[:at])
    if axes := outline.inside_axes(mask, main):
        yield axes, False


def readings(inks: Inks, walls: Pieces, box: Box, kind: str | None) -> Iterator[Reading]:
    labels, holes = inks.labels[box], Pieces(inks.labels[box] == FLOOR)
    priced = [NAMED + at for at, each in enumerate(inks.meanings) if not isinstance(each, str)]
    for lattice in guesses(inks.shades, inks.bins[box], labels, priced):
        if kind not in (None, "thin" if lattice.wall else "blocks"):
            continue
        reading = read_on(lattice, labels)
        if reading is None and (speck := min(SPECK, lattice.corridor / 2 - 1)) >= 1:
            kept = walls.longer_than(speck)
            if lattice.wall and lattice.loose:  # a few letters, too small to bar a corridor
                lines = walls.longer_than(max(speck, lattice.corridor * (1 - lattices.SLACK)))
                kept = lines if (kept & ~lines)[box].sum() < LETTERS * lines[box].sum() else kept
            cleaned = np.where(walls.mask[box] & ~kept[box], np.uint8(FLOOR), labels)
            cleaned[holes.mask & ~holes.longer_than(speck)] = WALL
            reading = read_on(lattice, cleaned)
        if reading and all(keeps_to_cells(reading, labels == label) for label in priced):
            yield reading


def guesses(shades: Array, bins: Array, labels: Array, priced: list[int]) -> Iterator[Ruling]:
    def steps(bins: Array, labels: Array) -> Array:
        # Noise in the flat parts is no edge, and the side of a patch of other ground is one.
        levels = shades.clip(FAINT / 2, 1 - FAINT / 2)[sampled(bins)]
        ground = np.where(np.isin(sampled(labels), priced), sampled(labels), 0)
        changes: Array = np.diff(levels) + (np.diff(ground) != 0)
        return changes

    edges = lattices.edges_in((steps(bins.T, labels.T), steps(bins, labels)))
    yield from lattices.thin_walls(edges)
    yield from lattices.runs(labels == WALL)
    yield from lattices.blocks(edges)
    yield from lattices.blocks(edges, cropped=True)
