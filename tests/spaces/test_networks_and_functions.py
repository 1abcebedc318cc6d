import math
from itertools import count

import networkx as nx
import numpy as np
import pytest

import clew
from clew import Network, limits


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "dijkstra", "astar", "dfs", "relabel"])
def test_states_need_only_be_hashable(algorithm):
    a, b, end = object(), frozenset([1]), 2j
    table = {"start": {a: 1, b: 1, None: 1}, None: [end], a: [], b: []}
    edges = [(state, to) for state in table for to in table[state]]
    for space in (table, lambda state: table.get(state, ()), Network.from_edges(edges)):
        assert clew.solve(space, "start", end, algorithm=algorithm).path == ["start", None, end]


def test_a_function_may_give_costs_for_some_states_only():
    def roads(town):
        return {"a": ["b", "c"], "b": {"z": 9}, "c": iter(["d"]), "d": ("z",)}[town]

    assert (
        clew.solve(roads, "a", "z").path == clew.trace(roads, "a", "z").result.path == list("acdz")
    )
    assert [event.kind for event in clew.trace(roads, "a", "z").events].count("expand") == 5
    fewest = clew.solve(roads, "a", "z", algorithm="bfs")
    assert (fewest.cost, fewest.optimal) == (10, False)


def test_small_numpy_costs_do_not_overflow():
    assert clew.solve(lambda n: {n + 1: np.uint8(200)}, 0, 3).cost == 600


@pytest.mark.parametrize(
    ("space", "start", "goal"),
    [
        ({"a": [("b", 2)], "b": []}, "a", "b"),
        ({0: [[1, 2.5]], 1: []}, 0, 1),
        ({"A": [(1, "B")], "B": [(1, "C")]}, "A", "C"),
        ({(0, 0): [(2, (0, 1))], (0, 1): []}, (0, 0), (0, 1)),
        (lambda town: {"A": [(1, "B")], "B": [(1, "C")]}.get(town, []), "A", "C"),
        (lambda cell: [(1, (cell[0], cell[1] + 1))], (0, 0), (0, 3)),
        (lambda n: [(n + 1, 1)], 0, 3),
        (lambda town: {"A": [("B", 1)]}.get(town, []), ["Z", "A"], "B"),
        (lambda state: [((1, "E"), 1)], (0, None), (1, "E")),
        (lambda cell: [((cell[0], cell[1] + 1), 1)], (0, 0), (0, 3)),
    ],
)
def test_state_and_cost_pairs_are_an_error_that_shows_the_mapping(space, start, goal):
    with pytest.raises(clew.InputError, match="mapping from state to cost"):
        clew.solve(space, start, goal)


def test_pairs_that_are_states_are_not_mistaken_for_costs():
    assert clew.solve({(0, 0): [(0, 1)]}, (0, 0), (0, 1)).steps == 1
    assert clew.solve(lambda s: [(s[0], s[1] + 1)], ("a", 0), ("a", 2)).steps == 2
    assert clew.solve(lambda queens: [(*queens, 3)], (1,), (1, 3, 3)).steps == 2


@pytest.mark.parametrize(
    ("space", "message"),
    [
        ({0: {1: 1}, 5: {6: -1}}, "negative"),
        (lambda n: {1: -1}, "negative"),
        (lambda n: {1: math.nan}, "not a number"),
        (lambda n: None, "must give a list"),
        (lambda n: [[1]], "cannot be hashed"),
        (lambda n: count(2), "never to end"),
        ({0: [2]}, "goal 1 is not in the dict"),
        (nx.path_graph(2), "from_networkx"),
        (np.ones((2, 2)), "from_costs"),
    ],
)
def test_bad_spaces_are_refused(space, message, monkeypatch):
    monkeypatch.setattr(limits, "STATES", 1000)
    with pytest.raises(clew.InputError, match=message):
        clew.solve(space, 0, 1)


@pytest.mark.parametrize("kind", [KeyError, TypeError, ValueError, StopIteration])
@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "dfs", "brute-force", "relabel"])
def test_an_exception_in_a_users_function_reaches_the_user_unchanged(kind, algorithm):
    error = kind("mine")

    def broken(n):
        if n == 2:
            raise error
        return [n + 1]

    for verb in (clew.solve, clew.trace):
        with pytest.raises(kind) as caught:
            verb(broken, 0, 5, algorithm=algorithm)
        assert caught.value is error


def test_of_parallel_edges_the_cheapest_counts():
    assert clew.solve(Network.from_edges([(1, 2, 5), (2, 1, 3), (1, 2, 4)]), 1, 2).cost == 3


def test_a_directed_network_can_be_reversed():
    network = Network.from_edges([("a", "b"), ("b", "c")], directed=True)
    assert not clew.solve(network, "c", "a")
    assert clew.solve(network.reversed(), "c", "a").path == ["c", "b", "a"]


def test_networkx_graphs_keep_their_lone_nodes_and_need_a_real_weight_name():
    graph = nx.MultiDiGraph([(1, 2, {"km": 4}), (1, 2, {"km": 2})])
    graph.add_node(3)
    assert clew.solve(Network.from_networkx(graph, "km"), 1, 2).cost == 2
    assert clew.solve(Network.from_networkx(graph, None), 1, 2).cost == 1
    assert clew.solve(Network.from_networkx(graph, None), 1, 3).status == "no_path"
    with pytest.raises(clew.InputError, match="No edge has the attribute 'length'"):
        Network.from_networkx(graph, "length")


@pytest.mark.parametrize(
    "edge",
    [
        (1, 2, -1),
        (1, 2, "3"),
        (1, 2, math.nan),
        (1,),
        5,
        ([], 2),
        "id",
        b"to",
        {"from": 1, "to": 2},
        {1, 2, 3},
    ],
)
def test_bad_edges_are_refused(edge):
    with pytest.raises(clew.InputError, match="The edge"):
        Network.from_edges([edge])


def test_a_misspelt_node_gets_suggestions():
    with pytest.raises(clew.InputError, match="Did you mean 'Harbour'"):
        clew.solve(clew.load("example:stations"), "harbor", "Zoo")


def streets(**changes):
    graph = nx.MultiDiGraph()
    for a, b, length in ((1, 2, "10.5"), (2, 3, 10), (1, 3, 90.0)):
        graph.add_edge(a, b, length=length, osmid=7, oneway=True, name="High Street")
    graph[1][3][0].update(changes)
    return graph


def test_networkx_costs_are_never_guessed():
    with pytest.raises(clew.InputError, match=r"numbers are: 'length', 'osmid'\. .*weight=None"):
        Network.from_networkx(streets())
    with pytest.raises(clew.InputError, match=r"edge \(1, 2\) has no 'weight'"):
        Network.from_networkx(streets(weight=3))
    assert clew.solve(Network.from_networkx(streets(), "length"), 1, 3).cost == 20.5
    assert clew.solve(Network.from_networkx(streets(), None), 1, 3).cost == 1
    unpriced = nx.Graph([(1, 2, {"name": "High Street", "lit": True}), (2, 3)])
    assert clew.solve(Network.from_networkx(unpriced), 1, 3).cost == 2


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_weight_function_means_what_it_does_in_networkx(kind):
    graph = kind(nx.gnm_random_graph(12, 40, seed=1))

    def uphill(a, b, data):
        return None if (a + b) % 5 == 0 else len(data) + 1 + max(0, b - a)

    right = nx.single_source_dijkstra_path_length(graph, 6, weight=uphill)
    assert dict(clew.distances(Network.from_networkx(graph, uphill), 6)) == right
