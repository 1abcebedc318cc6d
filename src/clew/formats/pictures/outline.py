"""The outer wall of a maze of any shape, and the openings in it."""

import numpy as np

from clew.formats.grids.thin_walls import openings
from clew.formats.pictures.colours import box_of, rim
from clew.kernels.layout import Array
from clew.spaces.grid.topology import Cell

TOUCHING = np.ones((3, 3), bool)


def is_walled(walls: Array) -> bool:
    """Whether a wall runs round some floor along the edge, with none but narrow gaps."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    return bool(
        min(side.mean() for side in sides) > 0.55 and rim(walls).mean() > 0.7 and not walls.all()
    )


def edge_openings(walls: Array) -> list[Cell]:
    """The middle of each gap in a wall that runs round the edge."""
    level, upright = walls[[0, -1]], walls[:, [0, -1]]
    return sorted(set(openings(level, upright)))


def main_walls(walls: Array, framed: bool = False) -> Array:
    """The walls without what lies round them: a caption, specks or, if `framed`, the outermost."""
    from scipy import ndimage

    pieces, count = ndimage.label(walls, TOUCHING)
    if count <= framed:
        return walls
    sizes = np.array(
        [max(each.stop - each.start for each in box) for box in ndimage.find_objects(pieces)]
    )
    sizes[np.argmax(sizes)] *= not framed
    box = box_of(np.append(False, sizes >= 0.4 * sizes.max())[pieces])
    kept = np.zeros_like(walls)
    kept[box] = walls[box]
    return kept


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
    """The one or two openings in the walls' convex hull, and what is outside."""
    from scipy import ndimage

    inside = inside_hull(main_walls(walls))
    if inside is None:
        return [], None
    edge = inside & ~ndimage.binary_erosion(inside)
    regions, count = ndimage.label(inside & ~walls)
    if not count:
        return [], None
    maze = regions == 1 + np.argmax(np.bincount(regions.ravel())[1:])
    doors, count = ndimage.label(edge & maze, TOUCHING)
    if count not in (1, 2) or np.count_nonzero(doors) > 0.25 * np.count_nonzero(edge):
        return [], None
    return sorted(middle(np.argwhere(doors == door)) for door in range(1, count + 1)), ~inside


def middle(cells: Array) -> Cell:
    row, column = cells[np.argmin(np.square(cells - cells.mean(axis=0)).sum(axis=1))].tolist()
    return row, column
