"""A small town as OSMnx has one, and a hill as a GeoTIFF."""

from itertools import product

import networkx as nx
import numpy as np
import osmnx as ox
import rasterio
from shapely import LineString

UTM = rasterio.Affine(30, 0, 400_000, 0, -30, 5_000_000)


def town():
    """6×6 corners. Every third street is one-way, and those that run north bow to the east."""
    graph = nx.MultiDiGraph(crs="epsg:4326")
    for row, column in product(range(6), repeat=2):
        graph.add_node(
            100 + 10 * row + column, x=round(7.4 + column / 500, 4), y=round(43.7 + row / 500, 4)
        )
    for a, by in product([*graph], (1, 10)):
        if (b := a + by) in graph:
            ends = np.array([[graph.nodes[at]["x"], graph.nodes[at]["y"]] for at in (a, b)])
            line = (
                np.insert(ends, 1, ends.mean(axis=0) + np.array([0.0003, 0]), axis=0)
                if by > 1
                else ends
            )
            length = ox.distance.great_circle(*line[:-1].T[::-1], *line[1:].T[::-1]).sum()
            one_way = by == 1 and a // 10 % 3 == 2
            for way, (tail, head) in [(1, (a, b)), (-1, (b, a))][: 2 - one_way]:
                shape = {"geometry": LineString(line[::way])} if by > 1 else {}
                fields = {"osmid": a * by, "oneway": one_way, "length": float(length)}
                graph.add_edge(
                    tail, head, travel_time=float(length / (8 + a % 7)), **fields, **shape
                )
    return graph


def hill():
    rows, columns = np.indices((40, 60))
    return (500 + 250 * np.exp(-((rows - 20) ** 2 + (columns - 30) ** 2) / 120)).astype(np.float32)


def write_tif(path, values, transform=UTM, crs="EPSG:32632", **profile):
    bands = values.reshape(-1, *values.shape[-2:])
    shape = dict(zip(("count", "height", "width"), bands.shape, strict=True))
    with rasterio.open(
        path, "w", "GTiff", **shape, crs=crs, transform=transform, dtype=values.dtype, **profile
    ) as file:
        file.write(bands)
    return path
