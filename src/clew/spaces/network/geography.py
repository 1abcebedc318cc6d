"""Where a network's nodes lie, and how its edges bend between them."""

import copy
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from clew.caching import cached_property
from clew.errors import InputError
from clew.kernels.layout import Array, Edges
from clew.spaces import proj
from clew.spaces.crs import MEAN_RADIUS, Crs, meant
from clew.spaces.transaction import Transaction
from clew.wording import figure

NEAR_METRES = 1000  # no point so near a node is far outside the network


@dataclass(frozen=True, eq=False)
class Shapes:
    """The lines of those edges that are not straight."""

    edges: Array  # int64 rows: a tail, a head, and how many points its line has
    points: Array  # all the lines in turn, each with both its ends

    @classmethod
    def of(cls, lines: dict[tuple[int, int], Any]) -> "Shapes | None":
        edges = np.array([(*ends, len(line)) for ends, line in lines.items()], np.int64)
        return cls(edges, np.concatenate([*lines.values()])) if lines else None

    @cached_property
    def lines(self) -> dict[tuple[int, int], slice]:
        tails, heads, counts = self.edges.T
        parts = map(slice, (counts.cumsum() - counts).tolist(), counts.cumsum().tolist())
        return dict(zip(zip(tails.tolist(), heads.tolist(), strict=True), parts, strict=True))


class Geography:
    def __init__(self, edges: Edges) -> None:
        self.edges = edges
        self.points: Array | None = None  # for each node, (x, y), or NaN where it has no position
        self.crs: Crs | None = None
        self.shapes: Shapes | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "tree"}

    def place(self, nodes: Any, points: Array) -> None:
        """Move some nodes. NaN takes a position away."""
        check_points(points, self.crs)
        if self.points is None and np.isnan(points).all():
            return
        table = np.full((self.edges.size, 2), math.nan) if self.points is None else self.points
        transaction = Transaction()
        transaction.set_item(table, nodes, whole_points(points))
        self.commit(transaction, points=table)

    def place_all(self, points: Array, crs: Crs | None) -> None:
        """Move every node. The edges' shapes go with the old positions."""
        check_points(points, crs)
        table = None if np.isnan(points).all() else whole_points(points)
        self.commit(Transaction(), points=table, crs=crs, shapes=None)

    def refer(self, crs: Crs | None) -> None:
        if self.points is not None:
            check_points(self.points, crs)
        self.commit(Transaction(), crs=crs)

    def commit(self, transaction: Transaction, **attributes: Any) -> None:
        transaction.set(self, **attributes)
        transaction.forget(self, "tree")
        transaction.commit()

    def placed(self) -> Array:
        """The nodes that have a position."""
        return np.flatnonzero([] if self.points is None else ~np.isnan(self.points[:, 0]))

    def copy(self, edges: Edges, turned: bool = False) -> "Geography":
        other = copy.copy(self)
        other.edges, other.points = edges, copy.copy(self.points)
        if turned and self.shapes:
            other.shapes = replace(self.shapes, edges=self.shapes.edges[:, [1, 0, 2]])
        return other

    @property
    def on_globe(self) -> bool:
        return bool(self.crs and self.crs.degrees)

    def flat(self, points: Array) -> Array:
        """To be drawn. Mercator's projection keeps shapes."""
        if not self.on_globe:
            return points
        north = np.arcsinh(np.tan(np.radians(points[:, 1].clip(-89, 89))))
        return np.column_stack([points[:, 0], np.degrees(north)])

    def line(self, nodes: list[int]) -> Array | None:
        """Through these nodes, along the edges' own shapes."""
        if self.points is None:
            return None
        points = self.points[nodes]
        if np.isnan(points).any():
            return None
        if self.shapes is None:
            return points
        parts = [points[:1]]
        for at, edge in enumerate(pairwise(nodes)):
            if edge in self.shapes.lines:
                line = self.shapes.points[self.shapes.lines[edge]]
                # A file may draw an edge from either end.
                to_first, to_last = np.hypot(*(line[[0, -1]] - points[at]).T)
                parts.append(line if to_first <= to_last else line[::-1])
            parts.append(points[at + 1 : at + 2])
        line = np.concatenate(parts)
        repeats = 1 + np.flatnonzero(~np.diff(line, axis=0).any(axis=1))
        return np.delete(line, repeats, axis=0)

    def drawn(self, nodes: list[int], pairs: Array) -> tuple[Array, dict[tuple[int, int], Array]]:
        """Where some nodes are drawn, and the lines that bend between pairs of places in them."""
        if self.points is None:
            return np.full((len(nodes), 2), math.nan), {}
        lines = {}
        if self.shapes:
            for tail, head in pairs.tolist():
                line = self.line([nodes[tail], nodes[head]])
                if line is not None and len(line) > 2:
                    lines[tail, head] = self.flat(line)
        return self.flat(self.points[nodes]), lines

    def in_space(self, points: Array) -> Array:
        """Where a straight line measures nearness: on the globe, that is in three dimensions."""
        if not self.on_globe:
            return points
        east, north = np.radians(points).T
        ring = MEAN_RADIUS * np.cos(north)
        return np.stack([ring * np.cos(east), ring * np.sin(east), MEAN_RADIUS * np.sin(north)], -1)

    @cached_property
    def tree(self) -> tuple[Any, Array, float]:
        """A k-d tree, its nodes, and how far outside their box a point may lie."""
        from scipy.spatial import KDTree

        nodes = self.placed()
        if self.points is None or not len(nodes):
            raise InputError("This network has no positions, so a point means nothing on it.")
        points = self.in_space(self.points)
        tree = KDTree(points[nodes], balanced_tree=False)
        sample = slice(None, None, len(self.edges.costs) // 999 | 1)
        tails, heads = self.edges.sources[sample], self.edges.targets[sample]
        lengths = np.linalg.norm(points[tails] - points[heads], axis=1)
        usual = np.median(lengths[lengths > 0]) if (lengths > 0).any() else 0
        near = NEAR_METRES / self.crs.metres if self.crs else 0
        return tree, nodes, max(math.dist(tree.mins, tree.maxes) / 10, usual, near) or math.inf

    def nearest(self, x: float, y: float) -> tuple[int, float]:
        """A node, and how far off it is: in metres on the globe, or else in the map's units."""
        if not all(isinstance(each, Real) and abs(each) < 1e100 for each in (x, y)):
            raise InputError(f"A point is two numbers, not {x!r} and {y!r}.")
        point = meant(x, y, self.crs, lambda *at: not self.look_from(*at)[2])
        if point:
            return self.look_from(*point)[:2]
        assert self.points is not None
        axes = ("longitude", "latitude") if self.on_globe else "xy"
        low, high = np.nanmin(self.points, axis=0), np.nanmax(self.points, axis=0)
        ranges = (f"{axes[at]} runs from {low[at]:.10g} to {high[at]:.10g}" for at in range(2))
        raise InputError(
            f"The point {x:.10g},{y:.10g} is far outside this network, "
            f"where {' and '.join(ranges)}."
        )

    def nearest_to_each(self, xs: Any, ys: Any) -> tuple[Array, Array]:
        """As `nearest`, for arrays of one shape."""
        try:
            points = np.stack([np.asarray(each, np.float64) for each in (xs, ys)], axis=-1)
        except (TypeError, ValueError):
            raise InputError("Many points are two arrays of numbers, of one length.") from None
        shape, points = points.shape[:-1], points.reshape(-1, 2)
        for x, y in points[~(np.abs(points) < 1e100).all(axis=1)][:1].tolist():
            self.nearest(x, y)  # which raises
        nodes, offs, are_far = self.look_from_each(points)
        far = np.flatnonzero(are_far)
        if len(far) and self.crs and not self.on_globe and (np.abs(points[far]) <= (360, 90)).all():
            with suppress(InputError):  # one call converts them all, if they are in degrees
                placed = proj.in_wgs_84(points[far], self.crs.text, inverse=True)
                if np.isfinite(placed).all():
                    nodes[far], offs[far], are_far[far] = self.look_from_each(placed)
        for at in np.flatnonzero(are_far):
            nodes[at], offs[at] = self.nearest(*points[at].tolist())
        return nodes.reshape(shape), offs.reshape(shape)

    def look_from(self, x: float, y: float) -> tuple[int, float, bool]:
        """The nearest node, how far off it is, and whether the point is far outside the network."""
        nodes, offs, are_far = self.look_from_each(np.array([[x, y]], np.float64))
        return nodes.item(), offs.item(), are_far.item()

    def look_from_each(self, points: Array) -> tuple[Array, Array, Array]:
        tree, nodes, margin = self.tree
        in_space = self.in_space(points)
        offs, at = tree.query(in_space)
        are_far = np.linalg.norm(in_space - in_space.clip(tree.mins, tree.maxes), axis=1) > margin
        if self.on_globe:
            offs = 2 * MEAN_RADIUS * np.arcsin(np.minimum(1, offs / 2 / MEAN_RADIUS))
            are_far |= (np.abs(points) > (360, 90)).any(axis=1)
        return nodes[at], offs, are_far

    def worded(self, distance: float) -> str:
        if self.crs and self.crs.metres == 1:
            return f"{distance:,.0f} m"
        return figure(distance)


def whole_points(points: Array) -> Array:
    """A point that lacks either coordinate lacks both."""
    return np.where(np.isnan(points).any(1, keepdims=True), math.nan, points)


def check_points(points: Array, crs: Crs | None) -> None:
    on_globe = crs and crs.degrees
    is_bad = (np.abs(points) > ((360, 90) if on_globe else 1e100)).any(axis=1)
    if is_bad.any():
        x, y = points[is_bad][0]
        raise InputError(
            f"{x:.10g},{y:.10g} is no {'longitude and latitude' if on_globe else 'position'}."
        )
