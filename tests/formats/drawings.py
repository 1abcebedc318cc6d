"""Draws mazes whose answers are known."""

import networkx as nx
import numpy as np
from PIL import Image


def carve(rng, rows, columns):
    """A perfect maze with two openings, as blocks, and its steps from cell to cell."""
    lattice = nx.grid_2d_graph(rows, columns)
    nx.set_edge_attributes(lattice, {edge: rng.random() for edge in lattice.edges}, "weight")
    tree = nx.minimum_spanning_tree(lattice)
    walls = np.ones((2 * rows + 1, 2 * columns + 1), bool)
    walls[1::2, 1::2] = False
    for a, b in tree.edges:
        walls[a[0] + b[0] + 1, a[1] + b[1] + 1] = False
    start, goal = (0, int(rng.integers(columns))), (rows - 1, int(rng.integers(columns)))
    walls[0, 2 * start[1] + 1] = walls[-1, 2 * goal[1] + 1] = False
    return walls, nx.shortest_path_length(tree, start, goal)


def render(walls, wall, corridor, margin=0, smooth=False, inks=("black", "white")):
    """Bands of any fractional width, with hard edges or with soft ones."""
    fine = 4 if smooth else 1
    places = []
    for count in walls.shape:
        ends = np.cumsum([corridor if band % 2 else wall for band in range(count)])
        places.append(
            np.searchsorted(ends, (np.arange(round(ends[-1]) * fine) + 0.5) / fine).clip(
                0, count - 1
            )
        )
    mask = Image.fromarray(np.pad(walls[np.ix_(*places)], margin * fine))
    image = Image.new("RGB", mask.size, inks[1])
    image.paste(inks[0], mask=mask)
    return image.reduce(fine)
