"""Networks with turns, through every verb, against networkx's line graph."""

import math
import pickle
from itertools import islice, pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from referee import close, pick

import clew

STORED = Path(__file__).parents[1] / "formats/stored"


class Town:
    def __init__(self, rng):
        self.rng, self.directed = rng, rng.random() < 0.6
        names = pick(rng, [[*range(8)], [*"abcdefg"], [(0, 1), (1, 0), "start", 3, 4.5]])
        self.graph = nx.DiGraph() if self.directed else nx.Graph()
        for _ in range(rng.integers(4, 22)):
            self.graph.add_edge(
                pick(rng, names), pick(rng, names), weight=pick(rng, [1, 2, 3.5, 7])
            )
        turns = [(a, b, c) for (a, b), (_, c) in nx.line_graph(self.graph.to_directed()).edges]
        self.turns = {turn: pick(rng, [math.inf, 1, 4]) for turn in turns if rng.random() < 0.3}
        self.u_turn = pick(rng, [0, 2, math.inf])

    def network(self):
        turns = pick(self.rng, [self.turns, lambda *turn: self.turns.get(turn, 0)])
        return clew.Network.from_networkx(self.graph).with_turns(turns, self.u_turn)

    def node(self):
        return pick(self.rng, [*self.graph])

    def toll(self, a, b, c):
        return self.turns.get((a, b, c), 0) + (self.u_turn if a == c else 0)

    def cost_of(self, path):
        tolls = sum(self.toll(*path[at : at + 3]) for at in range(len(path) - 2))
        return tolls + sum(self.graph[a][b]["weight"] for a, b in pairwise(path))

    def costs_from(self, start, avoid=(), via=()):
        """Over the line graph, with one copy of it before any stop and one after."""
        streets = nx.restricted_view(self.graph.to_directed(), set(avoid) - {start}, [])
        lines = nx.line_graph(nx.DiGraph(streets))
        lines.add_edges_from((edge, edge) for edge in nx.selfloop_edges(streets))
        lines.add_edges_from(((None, start), edge) for edge in streets.out_edges([start]))
        first = (None, start), start in via or not via
        staged = nx.DiGraph()
        staged.add_node(first)
        for (a, b), (_, c) in lines.edges:
            cost = streets[b][c]["weight"] + self.toll(a, b, c)
            for passed in (False, True) if cost < math.inf else ():
                staged.add_edge(((a, b), passed), ((b, c), passed or c in via), weight=cost)
        costs = nx.single_source_dijkstra_path_length(staged, first)
        return {b: cost for ((_, b), passed), cost in reversed(costs.items()) if passed}


def stored_and_back(network, rng, tmp_path):
    how = pick(rng, ["", "pickle", "x.json", "x.clew", "x.svg", "copy", "reversed"])
    if "." in how:
        clew.save(network, tmp_path / how)
        return clew.load(tmp_path / how)
    if how == "pickle":
        return pickle.loads(pickle.dumps(network))
    return {"": network, "copy": network.copy(), "reversed": network.reversed().reversed()}[how]


def change_every_cost(town, network, rng):
    ends = network.edges.tolist()
    costs = rng.integers(1, 9, len(ends)).astype(float)
    if rng.random() < 0.5:
        network.costs = costs
    else:
        for (a, b), cost in zip(ends, costs, strict=True):
            network[a, b] = cost
    for (a, b), cost in zip(ends, costs, strict=True):
        town.graph[a][b]["weight"] = cost


@pytest.mark.parametrize("seed", range(70))
def test_every_verb_heeds_the_turns(seed, engine, tmp_path):
    rng = np.random.default_rng(seed)
    town = Town(rng)
    network = town.network()
    for _ in range(3):
        if rng.random() < 0.5:
            clew.prepare(network)
        network = stored_and_back(network, rng, tmp_path)
        start, goal, other = town.node(), town.node(), town.node()
        shape = pick(rng, [{}, {}, {"via": [other]}, {"avoid": list({other} - {start, goal})}])
        best = town.costs_from(start, **shape)
        options = shape | {"engine": engine, "backward": rng.random() < 0.3}
        options |= pick(rng, [{}, {}, {"algorithm": "dijkstra"}])
        result = clew.solve(network, [start], [goal], **options)
        assert result.cost == (close(best[goal]) if goal in best else None)
        assert clew.trace(network, [start], [goal], **shape).result.cost == result.cost
        if result:
            assert town.cost_of(result.path) == close(result.cost)
            assert (result.path[0], result.path[-1]) == (start, goal)
            assert clew.check(network, result).cost == close(result.cost)
            for path in islice(clew.best_paths(network, [start], [goal], **shape), 5):
                assert town.cost_of(path) == close(result.cost)
        field = clew.distances(network, [start], engine=engine, **shape)
        assert dict(field) == close(best)
        assert all(town.cost_of(field.path_to(node)) == close(best[node]) for node in best)
        assert set(field.origins.tolist()) - {-1} <= {network.nodes.index(start)}
        plain = town.costs_from(start).get(goal, math.inf)
        assert clew.matrix(network, [start], [goal]).item() == close(plain)
        assert clew.distances(network, [goal], backward=True).get(start, math.inf) == close(plain)
        assert (clew.solve(network, [start], lambda at, goal=goal: at == goal).cost or 0) == close(
            0 if plain == math.inf else plain
        )
        for overlap in None, 0.5:
            routes = [*islice(clew.alternatives(network, [start], [goal], overlap=overlap), 4)]
            assert [town.cost_of(each.path) for each in routes] == close([r.cost for r in routes])
            assert (routes[0].cost if routes else math.inf) == close(plain)
        change_every_cost(town, network, rng)


def corner():
    roads = clew.Network.from_edges([("a", "b"), ("b", "c"), ("b", "d")])
    return roads, roads.with_turns({("a", "b", "c"): math.inf}, u_turn=5)


@pytest.mark.parametrize("options", [{}, {"all_goals": True}, {"via": []}, {"backward": True}])
def test_a_query_that_avoids_does_not_take_the_plan_of_one_that_did_not(options):
    roads = clew.Network.from_edges([("a", "b", 1), ("b", "d", 1), ("a", "c", 5), ("c", "d", 5)])
    roads = clew.prepare(roads.with_turns(u_turn=1))
    assert clew.solve(roads, "a", "d", **options).cost == 2
    assert clew.solve(roads, "a", "d", avoid=["b"], **options).path == ["a", "c", "d"]


@pytest.mark.parametrize("overlap", [None, 0.9])
def test_no_alternative_passes_a_start(overlap):
    roads = clew.Network.from_edges([("a", "b"), ("b", "c"), ("a", "d")]).with_turns()
    routes = clew.alternatives(roads, ["a", "b"], "c", overlap=overlap)
    assert [route.path for route in routes] == [["b", "c"]]
    routes = clew.alternatives(roads, ["a", "b"], "b", overlap=overlap)
    assert [route.path for route in routes] == [["b"]]


def test_a_copy_has_its_own_positions_and_its_own_index():
    roads = clew.Network.from_edges([("a", "b", 1), ("b", "d", 1), ("a", "c", 2), ("c", "d", 2)])
    roads = roads.with_turns(u_turn=1)
    roads.positions = {"a": (0, 0), "b": (0, 1), "c": (0, 1), "d": (0, 2)}
    usual = clew.solve(roads, "a", "d").algorithm
    other = roads.copy()
    roads.positions["b"] = 50, 0
    assert clew.solve(other, "a", "d", heuristic="euclidean").cost == 2
    clew.prepare(other)
    assert other._space.arrivals.index and not roads._space.arrivals.index
    assert clew.solve(roads, "a", "d").algorithm == usual


def test_a_tour_a_comparison_and_a_page_heed_them_too(tmp_path):
    _, town = corner()
    assert clew.solve(town, "a", ["c", "d"], all_goals=True).cost == 9
    race = clew.compare(town, "a", "c", ["bfs", "dijkstra"])
    assert [each.result.cost for each in race] == [9, 9]
    clew.save(race, tmp_path / "race.html")
    assert "is banned" in clew.check(town, ["a", "b", "c"]).reason


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda roads, town: clew.crowd(town, [("a", "c")]), "cannot heed"),
        (lambda roads, town: clew.check(town, [["a", "b", "c"]]), "cannot heed"),
        (lambda roads, town: clew.check_heuristic(town, "zero", "c"), "cannot heed"),
        (lambda roads, town: clew.solve(town, "a", "c", algorithm="bidirectional"), "needs"),
        (lambda roads, town: clew.save(town, "town.csv"), "json"),
        (lambda roads, town: roads.with_turns({("a", "c", "b"): 1}), "no edge from 'a' to 'c'"),
        (lambda roads, town: roads.with_turns({("a", "b", "c"): -1}), "0 or more"),
        (lambda roads, town: roads.with_turns(lambda a, b, c: a == c), "not a bool"),
        (lambda roads, town: roads.with_turns([("a", "b", "c")]), "a dict"),
    ],
)
def test_what_would_pass_over_a_turn_is_refused(call, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(clew.InputError, match=words):
        call(*corner())


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("from,via,to\na,b,c\n", "cost 4"),
        ("\ufeffCost;From;Via;To\r\n0,5;a;b;c\r\n\r\n", "cost 2.5"),
        ("Turns\n\nfrom,via,,to,cost\na,b,,c,1\n", "cost 3"),
        ("from,via,to,cost\na,b,c,inf\n", "cost 4"),
        ("from,via,to,cost\na,b,c,\n", "line 2: this row needs 4 fields"),
        ("from,via,to,cost\na,b,c,1\na,b,c,2\n", "line 3: this turn is listed above"),
        ("from,via,to\na,x,c\n", "line 2: The end 'x' is not a node"),
        ("from,via,to,only\na,b,c,yes\n", "has the header"),
        ("", "empty|has the header"),
    ],
)
def test_turns_come_from_a_table(table, words, cli, file):
    roads = file("from,to\na,b\nb,c\nb,d\n", "roads.csv")
    ran = cli("solve", roads, "--from", "a", "--to", "c", "--turns", file(table, "turns.csv"))
    assert any(each in ran.out + ran.err for each in words.split("|")), ran


@pytest.mark.parametrize("name", ["network-v4.json", "turns-v1-network-v4.clew"])
def test_a_stored_network_with_turns_opens_whole(name):
    route = clew.solve(clew.load(STORED / name), "a", "c")
    assert (route.path, route.cost) == (["a", "b", "d", "b", "c"], 9)
