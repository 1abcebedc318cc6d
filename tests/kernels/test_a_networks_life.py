"""One network through every verb, edit, copy and index, always against networkx."""

import copy
import math
import pickle
from itertools import islice

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from referee import PRICES, assert_best, assert_legal, close, pick
from scipy.sparse import coo_array
from worlds import any_case

import clew
from clew import Network, kernels
from clew.kernels.layout import Edges


class NetworkLife:
    def __init__(self, seed, folder):
        self.rng, self.folder, self.kept = (rng := np.random.default_rng(seed)), folder, []
        size, self.directed = pick(rng, [2, 6, 12, 60]), bool(rng.integers(2))
        names = pick(rng, [np.arange(size), np.arange(size) ** 9 - 7, np.arange(size).astype(str)])
        self.prices = [*pick(rng, PRICES)] * 6 + [math.inf]
        tails, heads = rng.choice(names, (2, size * pick(rng, [1, 2, 3])))
        costs, self.costs = rng.choice(self.prices, len(tails)), {}
        for a, b, cost in (listed := [*zip(tails.tolist(), heads.tolist(), costs, strict=True)]):
            self.set(a, b, min(cost, self.costs.get((a, b), cost)))
        frame = pd.DataFrame({"weight": costs, "to": heads, "from": tails})
        self.network = pick(rng, [
            lambda: Network.from_arrays(tails, heads, costs, self.directed),
            lambda: Network.from_edges(listed, self.directed),
            lambda: Network.from_edges(frame, self.directed),
        ])()  # fmt: skip
        assert {*self.network.nodes} == {*tails, *heads}

    def set(self, a, b, cost):
        self.costs |= {(a, b): cost} if self.directed else {(a, b): cost, (b, a): cost}

    def graph(self, avoid=()):
        graph = nx.DiGraph()
        graph.add_nodes_from(self.network.nodes)
        graph.add_weighted_edges_from(
            (*ends, cost)
            for ends, cost in self.costs.items()
            if cost < math.inf and not {*ends} & {*avoid}
        )
        return graph

    def question(self):
        start, goal, other = (pick(self.rng, self.network.nodes) for _ in range(3))
        avoid = [*{other} - {start, goal}] * (self.rng.random() < 0.3)
        return start, goal, {"avoid": avoid} if avoid else {}, self.graph(avoid)

    def solve(self):
        start, goal, options, graph = self.question()
        options |= pick(self.rng, [{}, {}, {"backward": True}, {"engine": "python"}])
        name = pick(self.rng, ["auto", "auto", "dijkstra", "bidirectional", "bfs"])
        result = clew.solve(self.network, start, goal, algorithm=name, **options)
        assert bool(result) == nx.has_path(graph, start, goal)
        if result.optimal or name != "bfs":
            assert_best(result, graph, [start], [goal])
        self.kept.append((result, graph))

    def distances(self):
        start, _, options, graph = self.question()
        right = nx.single_source_dijkstra_path_length(graph.reverse(), start)
        assert dict(clew.distances(self.network, start, backward=True, **options)) == close(right)

    def matrix(self):
        graph, nodes = self.graph(), [*self.network.nodes][:5]
        for start, row in zip(nodes, clew.matrix(self.network, nodes).tolist(), strict=True):
            right = nx.single_source_dijkstra_path_length(graph, start)
            assert row == close([right.get(goal, math.inf) for goal in nodes])

    def alternatives(self):
        start, goal, options, graph = self.question()
        found = clew.alternatives(self.network, start, goal, **options)
        self.edit()  # which comes too late to count
        assert_cheapest_first([*islice(found, 12)], graph, start, goal, 12)

    def edit(self):
        for _ in range(pick(self.rng, [1, 1, 5])):
            (a, b), cost = (
                pick(self.rng, [*self.costs]),
                pick(self.rng, [*self.prices[:4], math.inf]),
            )
            assert self.network[a, b] == self.costs[a, b]
            self.network[a, b] = cost
            self.set(a, b, cost)

    def prepare(self):
        clew.prepare(self.network)

    def become_a_copy(self):
        way, old = (
            pick(self.rng, ["copy", "pickle", "reverse", ".json", ".csv", ".clew"]),
            self.network,
        )
        if way == "reverse":
            self.network, self.costs = (
                old.reversed(),
                {(b, a): cost for (a, b), cost in self.costs.items()},
            )
        elif way[0] == ".":
            clew.save(old, self.folder / f"a{way}")
            self.network = clew.load(self.folder / f"a{way}")
            assert "anew" not in self.network.note
        else:
            self.network = copy.copy(old) if way == "copy" else pickle.loads(pickle.dumps(old))
        if way in ("copy", "pickle", ".clew"):
            assert (self.network._space.index is None) == (old._space.index is None)
        for a in old.nodes:
            for b in old.neighbors(a):
                old[a, b] = 77


def assert_cheapest_first(results, graph, start, goal, count):
    paths = (
        nx.shortest_simple_paths(graph, start, goal, "weight")
        if nx.has_path(graph, start, goal)
        else ()
    )
    costs = [result.cost for result in results]
    assert costs == close([nx.path_weight(graph, path, "weight") for path in islice(paths, count)])
    assert costs == sorted(costs) and len({tuple(each.path) for each in results}) == len(results)
    for result in results:
        assert_legal(result, graph, [start], [goal])
        assert (
            result.optimal == (result.cost == close(costs[0]))
            or result.cost - costs[0] < 1e-9 * costs[0]
        )


@pytest.mark.parametrize("seed", range(120))
def test_no_answer_is_stale(seed, tmp_path):
    life = NetworkLife(seed, tmp_path)
    deeds = [life.solve] * 4 + [life.edit, life.prepare, life.become_a_copy] * 2
    for _ in range(30):
        pick(life.rng, [*deeds, life.distances, life.matrix, life.alternatives])()
    for result, graph in life.kept:
        assert {
            (a, b): cost for a in graph for b, cost in result._searched_space.steps(a)
        } == nx.get_edge_attributes(graph, "weight")


@pytest.mark.parametrize("all_at_once", [False, True])
def test_the_reverse_of_the_reverse_is_not_stale(all_at_once):
    edges = [("a", "b", 9), ("b", "c", 9), ("c", "d", 9), ("a", "d", 5)]
    network = Network.from_edges(edges, directed=True)
    options = {"algorithm": "bidirectional", "backward": True}
    assert clew.solve(network, "a", "d", **options).cost == 5
    if all_at_once:
        network.costs = np.where(network.costs == 9, 1, 5)
    else:
        network["a", "b"] = network["b", "c"] = network["c", "d"] = 1
    assert clew.solve(network, "a", "d", **options).cost == 3


@pytest.mark.parametrize("seed", range(60))
def test_alternatives_on_any_grid_dict_or_function(seed):
    case = any_case(rng := np.random.default_rng(seed), size=5)
    graph, start, goal = case.graph(), case.open_cell(rng), case.open_cell(rng)
    exits = {a: {b: edge["weight"] for b, edge in graph[a].items()} for a in graph}
    for space in (case.grid(), exits, lambda cell: exits[cell]):
        assert_cheapest_first(
            [*islice(clew.alternatives(space, start, goal), 15)], graph, start, goal, 15
        )


@pytest.mark.compiled
@pytest.mark.parametrize("two_way", [False, True])
def test_the_kernel_merges_edges_as_numpy_does(two_way):
    rng = np.random.default_rng(0)
    for size, count in rng.integers(1, 40, (100, 2)).tolist():
        given = size, rng.integers(size, size=(count - 1, 2)), rng.random(count - 1), two_way
        assert all(map(np.array_equal, kernels.compiled.merged(*given), Edges.merged(*given)))


def test_a_sparse_matrix_means_what_it_does_in_scipy():
    from scipy.sparse.csgraph import dijkstra

    rng = np.random.default_rng(0)
    entries = coo_array((rng.integers(0, 4, 90), rng.integers(30, size=(2, 90))), (33, 33))
    for matrix in (entries, entries.tocsr(), entries.tocsc()):
        network = Network.from_scipy(matrix)
        assert (clew.matrix(network, [*network.nodes]) == dijkstra(entries.tocsr())).all()
