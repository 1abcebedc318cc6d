"""Makes a map of any kind, and adds loops, swamp, a start and a goal."""

from itertools import chain
from numbers import Integral
from random import Random

import numpy as np
from numpy.random import RandomState  # unlike the newer generators, its streams are frozen

from clew import limits
from clew.errors import InputError, LimitError, unknown
from clew.formats.text.characters import LEGEND, Marks, from_marks
from clew.kernels.layout import Array
from clew.maps.grid import Grid
from clew.mazes import perfect
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.patches import box_sums
from clew.spaces.grid.rules import MoveRules
from clew.verbs.solve import solve

KINDS = "backtracker", "prim", "kruskal", "wilson", "division", "caves", "rooms"
WALL, FLOOR, SWAMP, START, GOAL = range(1, 6)


def generate(
    kind: str = "backtracker",
    rows: int = 21,
    columns: int = 41,
    *,
    seed: int = 0,
    loops: float = 0,
    swamp: float = 0,
) -> Grid:
    """A map with a way from its start to its goal.

    `loops` is the share of the thin walls to knock through, and `swamp` that of the floor to flood.

    >>> generate("prim", 7, 9, seed=1).shape
    (7, 9)
    """
    if kind not in KINDS:
        raise unknown("kind of map", kind, KINDS)
    if not all(isinstance(size, Integral) and size >= 5 for size in (rows, columns)):
        raise InputError(f"A generated map is 5×5 or more, not {rows}×{columns}.")
    if max(rows, columns) > limits.GENERATED_SIDE:
        raise LimitError(f"A generated map is up to {limits.GENERATED_SIDE:,} cells a side.")
    for name, share in (("loops", loops), ("swamp", swamp)):
        if not (isinstance(share, int | float) and 0 <= share <= 1):
            raise InputError(f"{name} is a share from 0 to 1, not {share!r}.")
    rng = seeded(seed)
    floor = ground(kind, rows, columns, seed, rng)
    thin = (floor[:-2, 1:-1] & floor[2:, 1:-1]) ^ (floor[1:-1, :-2] & floor[1:-1, 2:])
    floor[1:-1, 1:-1] |= thin & (rng.random_sample(thin.shape) < loops)

    cells = np.where(floor, FLOOR, WALL).astype(np.uint8)
    if swamp:
        cells[flooded(floor, swamp, rng)] = SWAMP
    places = np.flatnonzero(floor)
    order = np.argsort(places // columns + places % columns, kind="stable")
    cells.flat[places[order[[0, -1]]]] = START, GOAL
    return drawn(cells)


def flooded(floor: Array, share: float, rng: RandomState) -> Array:
    """That share of the floor, in pools."""
    noise = np.asarray(rng.random_sample(floor.shape))
    wetness = box_sums(box_sums(noise, 4, "symmetric"), 3, "symmetric")
    pools: Array = floor & (wetness <= np.quantile(wetness[floor], share))
    return pools


def seeded(seed: int) -> RandomState:
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise InputError(f"The seed is a whole number from 0 to {2**32 - 1}, not {seed!r}.")
    return RandomState(int(seed))


def ground(kind: str, rows: int, columns: int, seed: int, rng: RandomState) -> Array:
    if kind in ("caves", "rooms"):
        from clew.mazes import open_ground

        return (open_ground.caves if kind == "caves" else open_ground.rooms)(rows, columns, rng)
    # Rooms lie on the odd rows and columns, so an even size has a thick last wall.
    down, across = (rows - 1) // 2, (columns - 1) // 2
    joins = getattr(perfect, kind)(down, across, Random(int(seed)))
    ys, xs = np.divmod(np.fromiter(chain.from_iterable(joins), int).reshape(-1, 2), across)
    floor = np.zeros((rows, columns), bool)
    floor[1 : 2 * down : 2, 1 : 2 * across : 2] = True
    floor[ys.sum(axis=1) + 1, xs.sum(axis=1) + 1] = True
    return floor


def drawn(cells: Array) -> Grid:
    return Grid(GridSpace(from_marks(Marks(cells, "#.~SE"), LEGEND), MoveRules.of({})))


def dungeon(seed: int = 0) -> Grid:
    """A small dungeon in which the way of fewest steps is not the cheapest.

    Both ways are short enough that the game's chest pays more for the first.
    """
    rng = seeded(seed)
    while True:
        inner = rng.choice([WALL, FLOOR], (5, 9), p=[0.2, 0.8])
        top, left = rng.randint(3), rng.randint(1, 4)
        inner[top : top + 3, left : left + rng.randint(2, 5)] = SWAMP
        for end, columns in ((START, (0, 2)), (GOAL, (5, 9))):
            inner[rng.randint(5), rng.randint(*columns)] = end
        grid = drawn(np.pad(inner, 1, constant_values=WALL).astype(np.uint8))
        short, cheap = solve(grid, algorithm="bfs"), solve(grid, algorithm="dijkstra")
        if (
            short
            and len(short.path) < len(cheap.path)
            and (short.cost or 0) >= (cheap.cost or 0) + 3
            and (cheap.cost or 0) <= 9
        ):
            return grid
