"""The kind and the cost of every cell of a grid, stored compactly and edited in constant time."""

import copy
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, product, zip_longest
from typing import Any, TypeAlias

import numpy as np

from clew.caching import cached_property
from clew.errors import LimitError
from clew.kernels.layout import Array, Lattice
from clew.spaces.grid.features import Features
from clew.spaces.grid.tally import CostRange, open_counts, recounted
from clew.spaces.grid.topology import Cell, dot
from clew.spaces.prices import Texture
from clew.spaces.transaction import Transaction

Mark: TypeAlias = str | int  # a character, or the number of a tile; "" is none
Painted: TypeAlias = Mapping[int, tuple[Mark, float]]  # the new mark and cost of some nodes
WALL_AND_FLOOR = math.inf, 1.0
SAMPLED = "typical", "texture"  # a terrain's cached properties


@dataclass(frozen=True)
class Ground:
    """All that a grid is made from, but its rules."""

    kinds: Array | None  # each cell's place in `prices`, where the first is always a wall's
    prices: Sequence[float] = WALL_AND_FLOOR
    features: Features = Features()  # noqa: RUF009 (it is frozen)
    starts: tuple[Cell, ...] = ()
    goals: tuple[Cell, ...] = ()
    marks: Sequence[Mark] = ()  # for each kind
    costs: Array | None = None  # each cell's own, where there are more than kinds could price
    legend: Mapping[Mark, float] = field(default_factory=dict)  # the usual price of each mark
    classes: Mapping[str, Sequence[Mark]] = field(default_factory=dict)  # names for sets of tiles

    @property
    def shape(self) -> Cell:
        return np.shape(self.costs if self.kinds is None else self.kinds)  # type: ignore[arg-type]


# What one edit changed: some nodes, their kinds, and their costs unless the kinds say. Each part is
# a number or an array. Kinds are only ever added, so the old ones keep their meaning.
Undo: TypeAlias = Sequence[tuple[Any, Any, Any]]


class Terrain:
    """Cells inside a border of walls. A node is a place in the flattened whole.

    A cell is a byte in `kinds`, and a kind is a mark with a price. Once there are more prices than
    a byte can tell apart, `fine` holds each cell's own cost, and kinds give only the marks.

    A terrain that a grid holds changes only through `edit`. The other writes are for a new copy.
    """

    def __init__(self, ground: Ground, pad: int) -> None:
        self.shape = ground.shape
        self.pad, self.padded = pad, tuple(size + 2 * pad for size in self.shape)
        if math.prod(self.padded) >= 2**31:
            raise LimitError("This is too big a grid for moves this long.")
        self.inside = (slice(pad, -pad),) * len(self.shape)
        self.strides = tuple(math.prod(self.padded[at + 1 :]) for at in range(len(self.shape)))
        self.origin = pad * sum(self.strides)
        # Zeros take no memory until they are written.
        self.kinds = np.zeros(self.padded, np.min_scalar_type(len(ground.prices) - 1))
        if ground.kinds is not None:
            self.kinds[self.inside] = ground.kinds
        self.fine: Array | None = None
        if ground.costs is not None:
            self.fine = np.empty(self.padded)
            for axis in range(self.fine.ndim):
                lines = self.fine.swapaxes(0, axis)
                lines[:pad] = lines[-pad:] = math.inf
            self.fine[self.inside] = ground.costs
        self.marks = [mark or "" for mark, _ in zip_longest(ground.marks, ground.prices)]
        self.prices = np.ones(max(256, len(self.marks)))
        self.prices[: len(self.marks)] = ground.prices
        if self.fine is None and len(self.marks) > 256:
            self.fine = self.prices[self.kinds]
        pairs = zip(self.marks, self.prices.tolist(), strict=False)
        self.codes = {pair: kind for kind, pair in enumerate(pairs)}
        self.legend = {mark: price for mark, price in self.codes if mark} | {**ground.legend}
        self.classes = ground.classes
        self.count()

    @property
    def cheapest(self) -> float:
        return self.cost_range.cheapest

    @property
    def dearest(self) -> float:
        return self.cost_range.dearest

    @property
    def whole(self) -> bool:
        return self.cost_range.whole

    @property
    def uniform(self) -> bool:
        return self.cost_range.uniform

    @property
    def cells(self) -> Array:
        return self.kinds if self.fine is None else self.fine

    def node(self, cell: Cell) -> int:
        return self.origin + dot(cell, self.strides)

    def cost(self, node: int) -> float:
        fine = self.fine
        cost: float = self.prices.item(self.kinds.item(node)) if fine is None else fine.item(node)
        return cost

    def mark(self, node: int) -> Mark:
        return self.marks[int(self.kinds.item(node))]

    @property
    def lettered(self) -> bool:
        return any(mark and isinstance(mark, str) for mark in self.marks)

    def costs(self, part: Any = ()) -> Array:
        """A copy of the costs, with infinity for walls."""
        cells = self.cells[self.inside][part]
        costs: Array = self.prices[cells] if self.fine is None else cells.copy()
        return costs

    def floor(self) -> Array:
        return Lattice(self.cells, self.prices, self.pad).floor()[self.inside]

    def count(self) -> None:
        """Tally the open cells of each cost or, among fine ones, of the least and the greatest."""
        counts: Counter[float] = Counter()
        fine = self.fine
        if fine is not None:
            dearest = float(fine[self.inside].max())
            if dearest == math.inf:
                dearest = float(fine.max(where=fine < math.inf, initial=0))
            for cost in {float(fine.min()), dearest}:
                counts[cost] = int(np.count_nonzero(fine == cost))
        else:
            many = np.bincount(self.kinds.ravel(), minlength=256) if len(self.marks) > 32 else None
            for kind, cost in enumerate(self.prices[: len(self.marks)].tolist()):
                if cost < math.inf:
                    found = np.count_nonzero(self.kinds == kind) if many is None else many[kind]
                    counts[cost] += int(found)
        self.counts = open_counts(counts)
        self.cost_range = CostRange.of(self.counts, fine is not None)
        self.edits_since_sampled = 0
        for sampled in SAMPLED:
            vars(self).pop(sampled, None)

    @cached_property
    def typical(self) -> float:
        """The median of the costs above 0, from a sample."""
        sample = self.sample(0)
        sample = np.sort(sample[(sample > 0) & (sample < math.inf)])
        return float(sample[len(sample) // 2]) if len(sample) else self.dearest or 1.0

    @cached_property
    def texture(self) -> Texture:
        """From a sample."""
        shifts = np.array([*product((-1, 0, 1), repeat=len(self.shape))]) @ self.strides
        middle = len(shifts) // 2
        around = self.sample(shifts[:, None])  # a row for each shift, and a column for each cell
        walls = np.count_nonzero(around[middle] == math.inf) / around.shape[1]
        around = around[:, around[middle] < math.inf]
        own, floor = around[middle], around < math.inf
        if not len(own):
            return Texture()
        # The cell above, or the one below, is open, and the cell to the left of that is not.
        corners = (floor[middle - 3] > floor[middle - 4]) | (floor[middle + 3] > floor[middle + 2])
        if self.uniform:
            return Texture(walls, corners=np.count_nonzero(corners) / len(own))
        borders = ((around != own) & floor).any(axis=0)
        excess = 1 - np.divide(self.cheapest, own, out=np.ones(len(own)), where=own > 0)
        return Texture(walls, *(float(each.mean()) for each in (borders, corners, excess)))

    def sample(self, shift: Any) -> Array:
        """The costs at a spread of nodes, each moved by `shift`."""
        # Odd strides see both the rooms and the walls of a maze.
        axes = (
            np.arange(0, size, size // 32 | 1) * by
            for size, by in zip(self.shape, self.strides, strict=True)
        )
        cells = self.cells.ravel()[self.origin + reduce(np.add.outer, axes).ravel() + shift]
        costs: Array = self.prices[cells] if self.fine is None else cells
        return costs

    def kind(self, mark: Mark, cost: float) -> int:
        """The number of a kind, which is added if it is new."""
        if self.fine is None and (mark, cost) not in self.codes:
            if len(self.marks) < 256:
                self.prices[len(self.marks)], self.codes[mark, cost] = cost, len(self.marks)
                self.marks.append(mark)
            else:  # this happens at most once in a grid's life
                self.fine = self.prices[self.kinds]
        if self.fine is not None and mark not in self.marks:
            self.marks.append(mark)
            self.kinds = self.kinds.astype(np.min_scalar_type(len(self.marks) - 1), copy=False)
        return self.codes[mark, cost] if self.fine is None else self.marks.index(mark)

    def write(self, part: Any, marks: Sequence[Mark], codes: Array, costs: Array) -> None:
        """Set many cells at once. `codes` are places in `marks`."""
        values, numbers = np.unique(costs, return_inverse=True)
        if self.fine is None and len(values) <= 256:
            pairs = codes.astype(np.intp) * 256 + numbers.reshape(costs.shape)
            kinds = np.zeros(256 * len(marks), np.intp)
            for pair in np.flatnonzero(np.bincount(pairs.ravel())).tolist():
                kinds[pair] = self.kind(marks[pair // 256], float(values[pair % 256]))
            if self.fine is None:
                self.kinds[self.inside][part] = kinds[pairs]
                return self.count()
        self.fine = self.prices[self.kinds] if self.fine is None else self.fine
        kinds = np.array([self.kind(mark, 0) for mark in marks])
        self.kinds[self.inside][part], self.fine[self.inside][part] = kinds[codes], costs
        return self.count()

    def ground(self) -> Ground:
        fine, prices = self.fine, self.prices[: len(self.marks)].tolist()
        costs = None if fine is None else fine[self.inside]
        return Ground(
            self.kinds[self.inside], prices, marks=self.marks, costs=costs, legend=self.legend
        )

    def priced(self, costs: Array) -> "Terrain":
        """The same marks at other costs."""
        terrain = copy.deepcopy(self)
        terrain.write(..., self.marks, self.kinds[self.inside], costs)
        return terrain

    def changes_among(self, painted: Painted) -> Painted:
        """Without the nodes that would stay as they are."""
        return {
            node: new for node, new in painted.items() if new != (self.mark(node), self.cost(node))
        }

    def repainted(self, painted: Painted) -> "Terrain":
        """A copy with some cells changed."""
        marks, costs = zip(*painted.values(), strict=True)
        cells = tuple(along - self.pad for along in np.unravel_index([*painted], self.padded))
        terrain = copy.deepcopy(self)
        terrain.write(cells, marks, np.arange(len(marks)), np.array(costs))
        return terrain

    def undone(self, edits: Iterable[Undo]) -> "Terrain":
        """A copy with some edits taken back, newest first."""
        terrain = copy.deepcopy(self)
        for nodes, kinds, costs in chain.from_iterable(edits):
            terrain.kinds.put(nodes, kinds)
            if terrain.fine is not None:
                terrain.fine.put(nodes, terrain.prices[kinds] if costs is None else costs)
        terrain.count()
        return terrain

    def undo_of(self, edited: "Terrain") -> tuple[Array, Array, Array | None]:
        """The nodes at which an edited copy differs, with their kinds and costs here."""
        differs = self.kinds != edited.kinds
        if edited.fine is not None:
            differs |= edited.fine != (self.prices[self.kinds] if self.fine is None else self.fine)
        nodes = np.flatnonzero(differs).astype(np.int32)
        return nodes, self.kinds.take(nodes), None if self.fine is None else self.fine.take(nodes)

    def edit(self, transaction: Transaction, painted: Painted) -> bool | None:
        """Have a transaction change some cells in place, and say if that outdates any plans.

        Gives None, and adds nothing to the transaction, if the change needs `repainted`.
        """
        fine, codes = self.fine, self.codes
        changes, new_kinds = [], []
        for node, pair in painted.items():
            changes.append((self.cost(node), pair[1]))
            is_known = pair in codes if fine is None else pair[0] in self.marks
            if not is_known and pair not in new_kinds:
                new_kinds.append(pair)
        tally = recounted(self.counts, self.cost_range, changes, fine is not None)
        if tally is None:
            return None
        if new_kinds:
            if fine is not None or len(self.marks) + len(new_kinds) > 256:
                return None
            codes = self.add_kinds(transaction, new_kinds)

        for node, (mark, cost) in painted.items():
            kind = codes[mark, cost] if fine is None else self.marks.index(mark)
            transaction.set_item(self.kinds.flat, node, kind)
            if fine is not None:
                transaction.set_item(fine.flat, node, cost)

        counts, cost_range = tally
        edits = self.edits_since_sampled + len(painted)
        samples_are_old = edits > 256 and edits > self.kinds.size // 64
        if not (new_kinds or samples_are_old or cost_range != self.cost_range):
            transaction.set(self, counts=counts, edits_since_sampled=edits)
            return False
        transaction.set(self, counts=counts, cost_range=cost_range, edits_since_sampled=0)
        for sampled in SAMPLED:
            transaction.forget(self, sampled)
        return True

    def add_kinds(
        self, transaction: Transaction, pairs: Sequence[tuple[Mark, float]]
    ) -> dict[tuple[Mark, float], int]:
        """Gives the codes as they will be."""
        marks, codes = [*self.marks], {**self.codes}
        for mark, cost in pairs:
            transaction.set_item(self.prices, len(marks), cost)
            codes[mark, cost] = len(marks)
            marks.append(mark)
        transaction.set(self, marks=marks, codes=codes)
        return codes
