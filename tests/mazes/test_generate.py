import random

import networkx as nx
import pytest
from referee import Case

import clew
from clew import mazes
from clew.mazes import perfect

PERFECT = mazes.KINDS[:5]


@pytest.mark.parametrize("kind", mazes.KINDS)
@pytest.mark.parametrize("size", [(5, 5), (6, 9), (21, 30)])
def test_every_open_cell_is_joined_and_a_perfect_maze_is_a_tree(kind, size):
    for seed in range(5):
        grid, looped = (mazes.generate(kind, *size, seed=seed, loops=loops) for loops in (0, 0.8))
        graph = Case(grid.costs).graph().to_undirected()
        assert grid.shape == size and grid.starts != grid.goals and nx.is_connected(graph)
        assert nx.is_tree(graph) or kind not in PERFECT
        assert nx.is_connected(with_loops := Case(looped.costs).graph().to_undirected())
        assert size != (21, 30) or kind not in PERFECT or not nx.is_tree(with_loops)


def test_a_seed_always_gives_the_same_map(cli):
    assert (
        cli("generate", "wilson", "--size", "5x9", "--seed", "1").out
        == "#########\n#S#...#.#\n#.#.###.#\n#......E#\n#########\n"
    )
    assert cli("generate", "--seed", "1").out != cli("generate", "--seed", "2").out


@pytest.mark.parametrize("kind", mazes.KINDS)
@pytest.mark.parametrize("suffix", ["txt", "png"])
def test_what_is_generated_reads_back(kind, suffix, cli, tmp_path):
    out = tmp_path / f"maze.{suffix}"
    for seed, (rows, columns, swamp) in enumerate(
        [(5, 5, 0), (15, 22, 0), (21, 41, 0.3), (9, 9, 0.9), (31, 31, 1)]
    ):
        cli(
            "generate",
            kind,
            "--size",
            f"{rows}x{columns}",
            "--seed",
            seed,
            "--swamp",
            swamp,
            "--loops",
            0.1,
            "-o",
            out,
        )
        made, read = (
            mazes.generate(kind, rows, columns, seed=seed, swamp=swamp, loops=0.1),
            clew.load(out),
        )
        assert (read.costs.tolist(), read.starts, read.goals) == (
            made.costs.tolist(),
            made.starts,
            made.goals,
        )


def test_in_a_dungeon_the_choice_matters():
    for seed in range(20):
        short, cheap = (
            clew.solve(mazes.dungeon(seed), algorithm=name) for name in ("bfs", "dijkstra")
        )
        assert short.steps < cheap.steps and cheap.cost < short.cost


@pytest.mark.parametrize(
    "arguments", ["prims", "--size 3", "--size big", "--size 9999", "--loops 2", "--seed -1"]
)
def test_bad_requests_are_refused(arguments, cli):
    assert cli("generate", *arguments.split()).status == 2


@pytest.mark.parametrize("size", [(2, 2000), (2000, 2)])
def test_wilsons_walks_grow_with_a_strips_length_and_not_its_square(size):
    class Counting(random.Random):
        draws = 0

        def random(self):
            self.draws += 1
            return super().random()

    joins = list(perfect.wilson(*size, rng := Counting(0)))
    assert nx.is_tree(nx.Graph(joins)) and len(joins) == 3999 and rng.draws < 100 * 4000
