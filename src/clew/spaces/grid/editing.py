"""Edits to a grid's ground, which every unit's view of that ground follows."""

import copy
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from clew import kernels, limits
from clew.errors import InputError, did_you_mean
from clew.kernels.layout import Array
from clew.spaces.grid import arrays
from clew.spaces.grid.features import ARROWS
from clew.spaces.grid.terrain import Mark, Terrain
from clew.spaces.grid.topology import Cell
from clew.spaces.space import EDITING

if TYPE_CHECKING:
    from clew.spaces.grid.grid_space import GridSpace

USUAL: dict[Mark, float] = {".": 1.0, "#": math.inf, "~": 4.0}  # on a grid with no legend for them
WORDS = {"wall": math.inf, "floor": 1.0}
CELLS_AN_EDIT = 2000  # to write so many in bulk takes about as long as one edit


def marks_named(terrain: Terrain, name: Any) -> list[Mark]:
    """A mark of the legend, or the tiles of a class."""
    key = name.replace("\ufe0f", "") if isinstance(name, str) else name
    if isinstance(key, str | int | np.integer) and not isinstance(key, bool):
        if key in terrain.classes:
            return [*terrain.classes[key]]  # type: ignore[index]
        if key in terrain.legend:
            return [key if isinstance(key, str) else int(key)]
        if (
            isinstance(key, str)
            and key.isdecimal()
            and len(key) < 12
            and int(key) in terrain.legend
        ):
            return [int(key)]
    known = [*terrain.classes, *(mark for mark in terrain.marks if mark)]
    some = ", ".join(map(repr, [*dict.fromkeys(known)][:12]))
    hint = did_you_mean(name, terrain.classes) or (f" It has {some}." if some else " It has none.")
    raise InputError(f"This grid has no mark {name!r}.{hint}")


def marks_for(grid: "GridSpace", name: Any) -> list[Mark]:
    """For a caller who may yet paint them, so the usual ones will do on any grid without tiles."""
    ground = (grid.source or grid).terrain
    if type(name) is str and name in USUAL and not any(type(at) is int for at in ground.legend):
        for each in (grid.terrain, ground):
            each.legend.setdefault(name, USUAL[name])
    return marks_named(grid.terrain, name)


def read_value(grid: "GridSpace", value: Any) -> tuple[Mark | None, float]:
    """A mark with its price, or None with a cost. A text names a mark, and a number is a cost."""
    if not isinstance(value, str):
        return None, arrays.read_cost(value, "A cell")
    if value in WORDS and value not in grid.terrain.classes:
        return None, WORDS[value]
    if grid.features.heights is not None or (value in ARROWS and value not in USUAL):
        raise InputError("Heights and arrows are fixed when a grid is made. Give a cost.")
    mark = marks_for(grid, value)[0]
    return mark, (grid.source or grid).terrain.legend[mark]


def edit(grid: "GridSpace", cell: Cell, mark: Mark | None, cost: float) -> None:
    """Given a new cost alone, a cell loses its mark, unless that says its height or an end."""
    heights, ground = grid.features.heights, grid.source or grid
    if heights is not None and math.isnan(heights[cell]) and cost < math.inf:
        raise InputError(f"Cell {cell} has no height, so it cannot be opened.")
    with EDITING:
        node = grid.terrain.node(cell)
        if mark is None:
            if cost == grid.terrain.cost(node) == ground.terrain.cost(node):
                return
            mark = ground.terrain.mark(node) if heights is not None or cell in grid.ends else ""
        paint(ground, node, mark, cost)
        for view in ground.views or ():
            for change in view.unit.after(ground.terrain, cell):
                paint(view, *change)


def paint(grid: "GridSpace", node: int, mark: Mark, cost: float) -> None:
    terrain = grid.terrain
    if cost == terrain.cost(node) and mark == terrain.mark(node):
        return
    fine, summary = terrain.fine, terrain.summary
    undo = terrain.set(node, mark, cost)
    if terrain.fine is not fine:
        grid.wire()
    for side in (grid, grid.back) if grid.back else (grid,):
        if side.index is not None or terrain.summary is not summary:
            side.index, side.plans = None, {}
        if kernels.AVAILABLE:
            side.graph.edited(node)
    grid.version = grid.version.after(undo, grid)


def checked_part(grid: "GridSpace", part: Any) -> Any:
    try:
        np.broadcast_to(False, grid.shape)[part]
    except (IndexError, TypeError, ValueError) as error:
        raise InputError(f"That is no part of this grid: {error}.") from None
    return part


def edit_many(grid: "GridSpace", part: Any, value: Any) -> None:
    """`part` is an index of the array of costs. Nothing is changed unless all of it is right."""
    places = [np.broadcast_to(at, grid.shape)[part] for at in np.indices(grid.shape, sparse=True)]
    marks, codes, costs = values_of(grid, value, places[0].shape)
    heights, ground = grid.features.heights, grid.source or grid
    if heights is not None and (np.isnan(heights[part]) & (costs < math.inf)).any():
        raise InputError("Some of those cells have no height, so they cannot be opened.")
    with EDITING:
        if (
            costs.size * CELLS_AN_EDIT * math.prod(grid.unit.sides)
            <= grid.size + 16 * CELLS_AN_EDIT
        ):
            cells = zip(*(each.ravel().tolist() for each in places), strict=True)
            for cell, code, cost in zip(cells, codes.flat, costs.ravel().tolist(), strict=True):
                edit(grid, cell, marks[code], cost)
            return
        old = ground.terrain
        kept = np.full(grid.shape, heights is not None)
        kept[tuple(np.reshape([*grid.ends], (-1, len(grid.shape))).astype(int).T)] = True
        same = (costs == old.costs(part)) & (costs == grid.terrain.costs(part))
        unmarked = np.array([mark is None for mark in marks])[codes]
        own = len(marks) + old.kinds[old.inside][part].astype(np.intp)
        codes = np.where(unmarked & (kept[part] | same), own, codes)
        terrain = copy.deepcopy(old)
        terrain.write(part, [*(mark or "" for mark in marks), *old.marks], codes, costs)
        swap(ground, terrain)
        for view in ground.views or ():
            swap(view, view.unit.terrain(terrain))


def values_of(grid: "GridSpace", value: Any, shape: Cell) -> tuple[list[Mark | None], Array, Array]:
    """Marks, each cell's place among them, and each cell's cost."""
    try:
        given = np.ma.filled(value, np.nan) if hasattr(value, "recordmask") else np.asarray(value)
    except (ValueError, TypeError):
        raise InputError(
            "The rows of an array must all be the same length, and hold floats if masked."
        ) from None
    marks: list[Mark | None] = [None]
    if given.dtype.kind in "iuf":
        codes, costs = np.array(0), np.where(np.isnan(given), math.inf, given.astype(np.float64))
        for extreme in (costs.min(initial=0), costs.max(where=costs < math.inf, initial=0)):
            arrays.read_cost(float(extreme), "A cell")
    else:
        limits.check_cells(given.size)
        flat = np.asarray(value, object).ravel().tolist()  # or a number among marks would be text
        try:
            numbers = {each: number for number, each in enumerate(dict.fromkeys(flat))}
        except TypeError:
            raise InputError("A cell takes a cost or a mark.") from None
        read = [read_value(grid, each) for each in numbers]
        marks, codes = (
            [mark for mark, _ in read],
            np.reshape([*map(numbers.get, flat)], given.shape),
        )
        costs = np.array([cost for _, cost in read])[codes]
    try:
        return marks, np.broadcast_to(codes, shape), np.broadcast_to(costs, shape)
    except ValueError:
        raise InputError(f"An array of shape {given.shape} does not fit {shape} cells.") from None


def swap(grid: "GridSpace", terrain: Terrain) -> None:
    """Searches under way, and earlier results, keep the old one."""
    version = grid.version.ended(grid.variant())
    grid.terrain, grid.index = terrain, None
    grid.wire()
    grid.version = version
