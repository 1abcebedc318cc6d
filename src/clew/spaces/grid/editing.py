"""Edits to a grid's ground. Each is one transaction, which takes in every unit's view."""

import copy
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from clew import kernels, limits
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.spaces.grid import arrays
from clew.spaces.grid.features import ARROWS
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.marks import USUAL, WORDS, paintable_marks
from clew.spaces.grid.terrain import Mark, Painted, Terrain
from clew.spaces.grid.topology import Cell
from clew.spaces.transaction import EDITING, Transaction

CELLS_AN_EDIT = 2000  # to copy so many cells takes about as long as to edit one in place


class Values(NamedTuple):
    """What a caller gave for some cells."""

    marks: list[Mark | None]  # None for a cost alone
    codes: Array  # for each cell, its place in `marks`
    costs: Array


def edit(grid: GridSpace, cell: Cell, value: Any) -> None:
    mark, cost = read_value(grid, value)
    heights = grid.features.heights
    if heights is not None and math.isnan(heights[cell]) and cost < math.inf:
        raise InputError(f"Cell {cell} has no height, so it cannot be opened.")
    with EDITING:
        edit_in_place(grid, [(cell, mark, cost)])


def edit_many(grid: GridSpace, part: Any, value: Any) -> None:
    """`part` is an index of the array of costs. Nothing is changed unless all of it is right."""
    axes = [np.broadcast_to(at, grid.shape)[part] for at in np.indices(grid.shape, sparse=True)]
    values = read_values(grid, value, axes[0].shape)
    heights = grid.features.heights
    if heights is not None and (np.isnan(heights[part]) & (values.costs < math.inf)).any():
        raise InputError("Some of those cells have no height, so they cannot be opened.")
    edits = values.costs.size * math.prod(grid.unit.sides)
    with EDITING:
        if (edits - 16) * CELLS_AN_EDIT > grid.size:
            edit_a_copy(grid, part, values)
        else:
            cells = zip(*(axis.ravel().tolist() for axis in axes), strict=True)
            marks = (values.marks[code] for code in values.codes.flat)
            edit_in_place(grid, zip(cells, marks, values.costs.ravel().tolist(), strict=True))


def edit_in_place(grid: GridSpace, edits: Iterable[tuple[Cell, Mark | None, float]]) -> None:
    """Given a new cost alone, a cell loses its mark, unless that says its height or an end."""
    ground = grid.source or grid
    terrain = ground.terrain
    cells, painted, undo = [], {}, []
    for cell, mark, cost in edits:
        [node] = grid.nodes_of([cell])
        old_kind, old_cost = terrain.kinds.item(node), terrain.cost(node)
        old_mark = terrain.marks[old_kind]
        if mark is None:
            is_same = cost == old_cost == grid.terrain.cost(node)
            mark = old_mark if is_same or (old_mark and keeps_mark(grid, cell)) else ""
        if cost != old_cost or mark != old_mark or node in painted:
            cells.append(cell)
            painted[node] = mark, cost
            undo.append((node, old_kind, old_cost))
    if not painted:
        return
    transaction = Transaction()
    paint(transaction, ground, painted)
    for view in ground.views or ():
        seen = view.unit.after(terrain, cells, painted)
        paint(transaction, view, view.terrain.changes_among(seen))
    ground.history.record(transaction, undo, 100 * (len(undo) - 1))
    transaction.commit()


def keeps_mark(grid: GridSpace, cell: Cell) -> bool:
    return grid.features.heights is not None or cell in grid.ends


def paint(transaction: Transaction, grid: GridSpace, painted: Painted) -> None:
    """Change some cells of one terrain, in place if that can be done."""
    outdates_plans = grid.terrain.edit(transaction, painted)
    if outdates_plans is None:
        swap(transaction, grid, grid.terrain.repainted(painted))
        return
    if grid.back:  # which follows the edit, but its own reverse would not
        transaction.set(grid.back, back=None)
    for side in (grid, grid.back) if grid.back else (grid,):
        transaction.set(side, version=grid.version + 1)
        if outdates_plans or (painted and side.index is not None):
            transaction.set(side, index=None, _plans={})
        if kernels.AVAILABLE:
            transaction.call(side.graph.edited, painted)


def edit_a_copy(grid: GridSpace, part: Any, values: Values) -> None:
    ground = grid.source or grid
    old = ground.terrain
    marks = [*(mark or "" for mark in values.marks), *old.marks]
    old_codes = len(values.marks) + old.kinds[old.inside][part].astype(np.intp)
    codes = np.where(cells_keeping_marks(grid, part, values), old_codes, values.codes)
    terrain = copy.deepcopy(old)
    terrain.write(part, marks, codes, values.costs)

    transaction = Transaction()
    swap(transaction, ground, terrain)
    for view in ground.views or ():
        swap(transaction, view, view.unit.terrain(terrain))
    undo = old.undo_of(terrain)
    size = sum(array.nbytes for array in undo if array is not None)
    ground.history.record(transaction, [undo], size)
    transaction.commit()


def cells_keeping_marks(grid: GridSpace, part: Any, values: Values) -> Array:
    """By the same rule as in `edit_in_place`."""
    always = np.full(grid.shape, grid.features.heights is not None)
    ends = np.array([*grid.ends], int).reshape(-1, len(grid.shape))
    always[tuple(ends.T)] = True
    is_same = values.costs == (grid.source or grid).terrain.costs(part)
    is_same &= values.costs == grid.terrain.costs(part)
    is_cost_alone = np.array([mark is None for mark in values.marks])[values.codes]
    keeping: Array = is_cost_alone & (always[part] | is_same)
    return keeping


def swap(transaction: Transaction, grid: GridSpace, terrain: Terrain) -> None:
    """Give a grid another terrain. Searches that are under way keep the old one."""
    transaction.set(grid, **grid.readers_of(terrain, grid), index=None, version=grid.version + 1)


# Checking what a caller gives.


def checked_part(grid: GridSpace, part: Any) -> Any:
    try:
        np.broadcast_to(False, grid.shape)[part]
    except (IndexError, TypeError, ValueError) as error:
        raise InputError(f"That is no part of this grid: {error}.") from None
    return part


def read_value(grid: GridSpace, value: Any) -> tuple[Mark | None, float]:
    """A mark with its price, or None with a cost. A text names a mark, and a number is a cost."""
    if not isinstance(value, str):
        return None, arrays.read_cost(value, "A cell")
    if value in WORDS and value not in grid.terrain.classes:
        return None, WORDS[value]
    if grid.features.heights is not None or (value in ARROWS and value not in USUAL):
        raise InputError("Heights and arrows are fixed when a grid is made. Give a cost.")
    mark = paintable_marks(grid, value)[0]
    return mark, (grid.source or grid).terrain.legend[mark]


def read_values(grid: GridSpace, value: Any, shape: Cell) -> Values:
    try:
        given = np.ma.filled(value, np.nan) if hasattr(value, "recordmask") else np.asarray(value)
    except (ValueError, TypeError):
        raise InputError(
            "The rows of an array must all be the same length, and hold floats if masked."
        ) from None
    if given.dtype.kind in "iuf":
        marks, codes, costs = read_numbers(given)
    else:
        limits.check_cells(given.size)
        # As objects, or a number among marks would become text.
        marks, codes, costs = read_mixture(grid, np.asarray(value, object))
    try:
        return Values(marks, np.broadcast_to(codes, shape), np.broadcast_to(costs, shape))
    except ValueError:
        raise InputError(f"An array of shape {given.shape} does not fit {shape} cells.") from None


def read_numbers(given: Array) -> Values:
    costs = np.where(np.isnan(given), math.inf, given.astype(np.float64))
    for extreme in (costs.min(initial=0), costs.max(where=costs < math.inf, initial=0)):
        arrays.read_cost(float(extreme), "A cell")
    return Values([None], np.array(0), costs)


def read_mixture(grid: GridSpace, given: Array) -> Values:
    flat = given.ravel().tolist()
    try:
        code_of = {value: code for code, value in enumerate(dict.fromkeys(flat))}
    except TypeError:
        raise InputError("A cell takes a cost or a mark.") from None
    read = [read_value(grid, value) for value in code_of]
    codes = np.reshape([code_of[value] for value in flat], given.shape)
    return Values([mark for mark, _ in read], codes, np.array([cost for _, cost in read])[codes])
