"""Where to draw states that have no coordinates of their own."""

import numpy as np

from clew.kernels.layout import Array

PIVOTS = 30
MOST_REFINED = 400


def tree_points(parents: list[int]) -> Array:
    """Each node under its parent, in the middle of its own leaves. A root's parent is -1."""
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for node, parent in enumerate(parents):
        children[parent].append(node)  # the roots go in the last list
    points = np.zeros((len(parents), 2))
    order, waiting, leaves = [], [(root, 0) for root in reversed(children[-1])], 0
    while waiting:
        node, depth = waiting.pop()
        points[node] = leaves, depth
        leaves += not children[node]
        order.append(node)
        waiting += [(child, depth + 1) for child in reversed(children[node])]
    for node in reversed(order):
        if below := children[node]:
            points[node, 0] = (points[below[0], 0] + points[below[-1], 0]) / 2
    points *= [1.5, min(1, points[:, 1].max() / 4)] / np.maximum(np.ptp(points, axis=0), 1)
    return points


def network_points(size: int, links: Array) -> Array:
    """Points about as far apart as their nodes are in steps (Brandes and Pich, 2006)."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import dijkstra

    graph = coo_array((np.ones(len(links)), tuple(links.T.astype(np.int32))), (size, size)).tocsr()
    pivots = np.arange(0, size, 1 if size <= MOST_REFINED else size // PIVOTS)
    steps = dijkstra(graph, directed=False, indices=pivots, unweighted=True)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    squares = steps.T**2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    points = np.random.default_rng(0).normal(0, 0.05, (size, 2))  # to part twins
    if size > 2:
        axes = squares @ np.linalg.eigh(squares.T @ squares)[1][:, :-3:-1]
        points += axes / (np.ptp(axes) or 1) * steps.max()
    # Stress majorization then evens out the short distances, which the eye notices most.
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    for _ in range(150 if 1 < size <= MOST_REFINED else 0):
        gaps = points[:, None] - points
        wanted = points + gaps * (steps / np.maximum(np.hypot(*gaps.T), 1e-9))[..., None]
        points = (points + np.einsum("ij,ijk->ik", weights, wanted) / weights.sum(1)[:, None]) / 2
    return points
