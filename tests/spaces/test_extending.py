"""A new topology in a few lines, with no change to any verb."""

import math
from itertools import product

import networkx as nx
import numpy as np
import pytest

import clew
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Move, Topology
from clew.spaces.space import Space

SIDES = [offset for offset in product((-1, 0, 1), repeat=3) if sum(map(abs, offset)) == 1]


class Cubic(Topology):
    axes = "level", "row", "column"
    directions = {"up": (0, -1, 0)}  # noqa: RUF012
    named = {"6": tuple(Move(offset, 1) for offset in SIDES)}  # noqa: RUF012

    def gaps(self, start, end, sides):
        return iter(())


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("prices", [[1, 1, 4], [1, 5, 9], [1.5, 7.25]])
def test_every_verb_works_on_a_topology_of_three_axes(prices, wrap, engine):
    rng = np.random.default_rng(0)
    kinds = rng.integers(len(prices) + 1, size=(3, 4, 5))
    kinds[0, 0, 0] = kinds[2, 3, 4] = kinds[1, 1, 1] = 1
    rules = MoveRules.of({"wrap": wrap, "portals": [((0, 0, 0), (1, 1, 1), 2)]}, Cubic())
    grid = clew.Grid(GridSpace(Ground(kinds, [math.inf, *prices]), rules))
    grid[1, 2, 2] = 2
    graph = nx.DiGraph(nx.grid_graph((5, 4, 3), periodic=wrap))
    nx.set_edge_attributes(graph, {(a, b): grid.costs[b] for a, b in graph.edges}, "weight")
    graph.add_weighted_edges_from([((0, 0, 0), (1, 1, 1), 2 * prices[0])])
    graph.remove_nodes_from(map(tuple, np.argwhere(grid.costs == math.inf).tolist()))
    right = nx.single_source_dijkstra_path_length(graph, (0, 0, 0))

    field = clew.distances(grid, (0, 0, 0), engine=engine)
    assert dict(field) == right and field.array.shape == (3, 4, 5)
    for goal, options in product(right, ({}, {"algorithm": "astar"}, {"backward": True})):
        result = clew.solve(grid, (0, 0, 0), goal, engine=engine, **options)
        assert result.cost == right[goal] == nx.path_weight(graph, result.path, "weight")
    goal = max(right, key=right.get)
    ties = clew.best_paths(grid, (0, 0, 0), goal, turn_cost=0, engine=engine)
    assert sorted(ties) == sorted(nx.all_shortest_paths(graph, (0, 0, 0), goal, "weight"))
    assert clew.check(clew.prepare(grid), clew.trace(grid, (0, 0, 0), goal).result).optimal


def test_a_space_with_its_own_constructor_is_searched_and_is_refused_only_as_a_picture(tmp_path):
    class Counting(Space):
        def __init__(self, by):
            self.by = by

        def steps(self, number):
            return [(number + self.by, 1)]

    assert clew.solve(Counting(2), 0, 6).path == [0, 2, 4, 6]
    for view in (clew.show, lambda space: clew.save(space, tmp_path / "a.png")):
        with pytest.raises(clew.InputError, match="no list of its states"):
            view(Counting(2))
