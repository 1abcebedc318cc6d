"""The outer wall of a maze of any shape, and the openings in it."""

from typing import Any

import numpy as np

from clew.formats.grids.thin_walls import openings
from clew.formats.pictures.masks import SPECK, Box, Pieces, box_of
from clew.kernels.layout import Array
from clew.spaces.grid.patches import Patches
from clew.spaces.grid.topology import Cell

CLOSED = 0.7  # an outer wall takes up more than this of the way round, and most of each side
MAIN = 0.4  # each part of a maze's wall is this long, as a share of the longest; no caption is


def is_walled(sides: list[Array]) -> bool:
    """Whether there is a wall along four sides, with none but narrow gaps."""
    return bool(min(map(np.mean, sides)) > 0.5 and np.concatenate(sides).mean() > CLOSED)


def sides_of(walls: Array) -> list[Array]:
    return [walls[0], walls[-1], walls[:, 0], walls[:, -1]]


def outer_wall(walls: Array, slack: float) -> Array:
    """In order round the edge, whether there is wall within `slack` of it."""
    depth = max(1, round(slack))
    sides: Any = (np.rot90(walls, turns)[:depth].any(axis=0) for turns in range(4))
    return np.concatenate([side[depth - 1 : len(side) - depth + 1] for side in sides] + [[True]])


def edge_openings(walls: Array) -> list[Cell]:
    """The middle of each gap in a wall that runs round the edge."""
    return sorted(set(openings(walls[[0, -1]], walls[:, [0, -1]])))


def main_box(pieces: Pieces, framed: bool = False) -> Box:
    """The walls without what lies round them: a caption, specks or, if `framed`, the outermost."""
    numbers, _, lengths = pieces.numbered
    lengths = np.where(framed & (lengths == lengths.max(initial=0)), 0, lengths)
    return box_of(np.append(False, lengths >= MAIN * lengths.max(initial=1))[numbers])


def stands_apart(pieces: Pieces, box: Box) -> bool:
    """Whether the longest piece is round a box or beside it. Half of a maze is neither."""
    _, boxes, lengths = pieces.numbered
    pairs = [*zip(boxes[int(np.argmax(lengths))], box, strict=True)] if boxes else []
    round_it = all(outer.start < inner.start and inner.stop < outer.stop for outer, inner in pairs)
    return round_it or any(
        one.stop <= other.start or other.stop <= one.start for one, other in pairs
    )


def inside_axes(walls: Array, box: Box) -> Box | None:
    """What a plot's axes enclose: a fine line on all four sides, perhaps with ticks outside."""
    inside = []
    for part, shares in zip(box, (walls[box].mean(axis=1), walls[box].mean(axis=0)), strict=True):
        lines = np.flatnonzero(shares > CLOSED)
        if len(lines) < 2 or lines[-1] - lines[0] < len(shares) / 2:
            return None
        between = np.setdiff1d(np.arange(lines[0], lines[-1]), lines)
        if not len(between) or max(between[0] - lines[0], lines[-1] - between[-1]) > SPECK:
            return None
        inside.append(np.s_[part.start + between[0] : part.start + between[-1] + 1])
    return inside[0], inside[1]


def inside_hull(walls: Array) -> Array | None:
    from scipy.spatial import ConvexHull, QhullError

    rows = np.flatnonzero(walls.any(axis=1))
    lefts, rights = (
        walls[rows].argmax(axis=1),
        walls.shape[1] - 1 - walls[rows, ::-1].argmax(axis=1),
    )
    points = np.column_stack([np.tile(rows, 2), np.append(lefts, rights)])
    try:
        sides = ConvexHull(points).equations
    except (QhullError, ValueError):  # the walls are one straight line, or there are none
        return None
    ys, xs = np.arange(walls.shape[0]), np.arange(walls.shape[1])
    low, high = np.zeros(len(ys)), np.where((rows[0] <= ys) & (ys <= rows[-1]), float(len(xs)), -1)
    for down, right, offset in sides[np.abs(sides[:, 1]) > 1e-12]:
        limit = -(down * ys + offset) / right
        low, high = (low, np.minimum(high, limit)) if right > 0 else (np.maximum(low, limit), high)
    inside: Array = (xs >= low[:, None] - 1e-6) & (xs <= high[:, None] + 1e-6)
    return inside


def hull_openings(walls: Array) -> tuple[list[Cell], Array | None]:
    """The one or two openings in the walls' convex hull and, if there are two, what is outside."""
    main, box = np.zeros_like(walls), main_box(Pieces(walls))
    main[box] = walls[box]
    if (inside := inside_hull(main)) is None:
        return [], None
    wide = np.pad(inside, 1)
    edge = inside & ~(wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:])
    gaps = Patches(edge & Patches(inside & ~walls).largest(), corners=True)
    doors, count = gaps.numbers, gaps.count
    if count not in (1, 2) or np.count_nonzero(doors) > (1 - CLOSED) * np.count_nonzero(edge):
        return [], None
    middles = sorted(middle(np.argwhere(doors == door)) for door in range(1, count + 1))
    return middles, ~inside if count == 2 else None


def middle(cells: Array) -> Cell:
    row, column = cells[np.argmin(np.square(cells - cells.mean(axis=0)).sum(axis=1))].tolist()
    return row, column
