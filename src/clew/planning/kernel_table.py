"""The kernels that `auto` chooses among, each as a record. docs/architecture.md has the reasons."""

import math
from collections.abc import Callable, Set
from dataclasses import dataclass

from clew import kernels
from clew.caching import cached_property
from clew.kernels.layout import Heuristic, Index
from clew.search.traits import Trait
from clew.spaces.metrics import ZERO
from clew.spaces.prices import Prices
from clew.spaces.protocols import numbered
from clew.spaces.space import Space

MOST_GUIDED_GOALS = 8  # a heuristic takes time for each goal
MOST_SPREAD = 250  # of step costs, for the kernels whose buckets are of one width
MAZE_CORNERS = 0.45  # with more than this, nearly every cell is in a narrow corridor
OPEN_GROUND = {Trait.PLAIN_WALLS, Trait.SQUARE_CELLS, Trait.NOT_NARROW}
JPS_4 = OPEN_GROUND | {Trait.FOUR_MOVES}
JPS_8 = OPEN_GROUND | {Trait.EIGHT_MOVES, Trait.NO_CUTTING}


@dataclass(frozen=True)
class Problem:
    """All that a choice of kernel rests on. With no goals, the search is a flood."""

    space: Space
    starts: int
    goals: int
    avoids: bool = False

    @property
    def graph(self) -> "kernels.compiled.Graph":
        return numbered(self.space).graph

    @cached_property
    def traits(self) -> Set[Trait]:
        return self.space.traits

    @cached_property
    def prices(self) -> Prices:
        """On a grid these come from a sample, which a choice takes only if it must."""
        return numbered(self.space).prices()

    @property
    def is_guided(self) -> bool:
        return 0 < self.goals <= MOST_GUIDED_GOALS

    @property
    def index(self) -> Index | None:
        return numbered(self.space).index if self.is_guided else None

    @property
    def has_hierarchy(self) -> bool:
        """A shortcut may pass an avoided state. Landmarks still hold, as ways only get longer."""
        return bool(self.index and self.index.shortcuts) and not self.avoids

    @cached_property
    def metric(self) -> Heuristic:
        """The space's own lower bound."""
        return (self.space.estimate(None, 1) or ZERO).compiled or Heuristic()

    @cached_property
    def heuristic(self) -> Heuristic | None:
        """The best that there is, of the space's metric and any landmarks."""
        has_metric = self.is_guided and Trait.NO_PORTALS in self.traits
        metric = self.metric if has_metric else None
        if self.index is None:
            return metric
        return (metric or Heuristic())._replace(landmarks=self.index.landmarks)

    @property
    def uneven_from(self) -> float:
        """The cost of a grid's cheapest cell, or 0 if they all cost the same."""
        return 0 if Trait.EQUAL_CELLS in self.traits else self.prices.cheapest_cell

    @property
    def has_like_steps(self) -> bool:
        """Whether the dearest step is within MOST_SPREAD of the cheapest."""
        cheapest, dearest = self.prices.cheapest_step, self.prices.dearest_step
        return cheapest > 1e-300 and dearest <= MOST_SPREAD * cheapest


@dataclass(frozen=True)
class Kernel:
    name: str  # in `Result.algorithm`
    label: str  # on screen
    fits: Callable[[Problem], bool]  # whether it is exact for a problem
    # As a share of the time of Dinitz's algorithm, fitted to maps like benchmarks/choices.py's.
    expected_time: Callable[[Problem], float]
    build: Callable[[Problem], "kernels.compiled.Finder"]


def kernels_that_fit(problem: Problem) -> list[Kernel]:
    return [kernel for kernel in KERNELS if kernel.fits(problem)]


def fastest_kernel(problem: Problem) -> Kernel:
    """Of those that fit, the one that is expected to be quickest, or the first of equals."""
    best, least = DIJKSTRA_BUCKETS, math.inf
    for kernel in KERNELS:
        if least > 0 and kernel.fits(problem):  # nothing beats 0, so the rest are not looked at
            time = kernel.expected_time(problem)
            if time < least:
                best, least = kernel, time
    return best


# Contraction hierarchies.


def build_hierarchy(problem: Problem) -> "kernels.compiled.Finder":
    assert problem.index and problem.index.shortcuts and problem.heuristic
    graph, shortcuts = problem.graph, problem.index.shortcuts
    if Trait.GRID in problem.traits:
        return kernels.compiled.SubgoalHierarchy(
            graph, problem.heuristic, shortcuts, problem.uneven_from
        )
    return kernels.compiled.ContractionHierarchy(graph, shortcuts, problem.heuristic)


CONTRACTION_HIERARCHY = Kernel(
    "hierarchy",
    "Hierarchy",
    fits=lambda problem: problem.has_hierarchy and Trait.GRID not in problem.traits,
    expected_time=lambda problem: 0,
    build=build_hierarchy,
)
SUBGOAL_HIERARCHY = Kernel(
    "hierarchy",
    "Hierarchy",
    fits=lambda problem: (
        problem.has_hierarchy
        and Trait.GRID in problem.traits
        and problem.starts == problem.goals == 1
    ),
    expected_time=lambda problem: 0,
    build=build_hierarchy,
)


# A* and Dijkstra over narrow buckets, which fit any problem.


def bucket_astar_time(problem: Problem) -> float:
    is_lost = problem.prices.texture.corners >= MAZE_CORNERS and problem.index is None
    return 2.7 if is_lost else open_astar_time(problem)


def open_astar_time(problem: Problem) -> float:
    """A* covers more of the map the further the true costs stray from its heuristic."""
    texture = problem.prices.texture
    if problem.index is not None:
        covered = 0.1
    elif problem.is_guided:
        covered = 0.05 + texture.excess * (1 + texture.corners / 4)
    else:
        covered = 1
    return covered * (2.5 if problem.prices.moves < 8 else 2.1)


def build_bucket_astar(problem: Problem) -> "kernels.compiled.Finder":
    graph, typical_step = problem.graph, problem.prices.typical_step
    return kernels.compiled.BucketAStar(graph, typical_step, problem.heuristic)


ASTAR_BUCKETS = Kernel(
    "astar",
    "A*",
    fits=lambda problem: problem.heuristic is not None,
    expected_time=bucket_astar_time,
    build=build_bucket_astar,
)
DIJKSTRA_BUCKETS = Kernel(
    "dijkstra",
    "Dijkstra",
    fits=lambda problem: problem.heuristic is None,
    expected_time=bucket_astar_time,
    build=build_bucket_astar,
)


# Jump point search.


def jps_fits(problem: Problem, needs: set[Trait]) -> bool:
    if problem.goals != 1 or not problem.traits >= needs:
        return False
    return Trait.EQUAL_CELLS in problem.traits or problem.has_like_steps


def jps_time(problem: Problem) -> float:
    """Jumping saves nothing at the border of a patch."""
    return open_astar_time(problem) * (0.25 + 1.7 * problem.prices.texture.borders)


def jps4_time(problem: Problem) -> float:
    """With 4 moves, nor does it among walls that are mere specks."""
    texture = problem.prices.texture
    specks = min(10, 0.47 / (texture.walls or 1)) * texture.corners
    return jps_time(problem) + open_astar_time(problem) * specks


def build_jps(problem: Problem) -> "kernels.compiled.Finder":
    assert problem.heuristic
    return kernels.compiled.JumpPointSearch(problem.graph, problem.heuristic, problem.uneven_from)


JPS_ON_EQUAL_CELLS = Kernel(
    "jps",
    "Jump points",
    fits=lambda problem: jps_fits(problem, JPS_8 | {Trait.EQUAL_CELLS}),
    expected_time=lambda problem: 0,
    build=lambda problem: kernels.compiled.JumpPointSearch(problem.graph, problem.metric),
)
JPS_ON_PATCHES = Kernel(
    "jps",
    "Jump points",
    fits=lambda problem: jps_fits(problem, JPS_8),
    expected_time=jps_time,
    build=build_jps,
)
JPS_WITH_4_MOVES = Kernel(
    "jps4",
    "Jump points",
    fits=lambda problem: jps_fits(problem, JPS_4),
    expected_time=jps4_time,
    build=build_jps,
)


# Buckets for whole costs, and for costs that are alike.


def dial_fits(problem: Problem) -> bool:
    if Trait.WHOLE_STEPS not in problem.traits:
        return False
    return problem.graph.size * problem.prices.dearest_step < 2**31


def three_stacks_fit(problem: Problem) -> bool:
    return (
        dial_fits(problem)
        and problem.heuristic is not None
        and Trait.EQUAL_CELLS in problem.traits
        and Trait.FOUR_MOVES not in problem.traits
        and problem.prices.moves <= 32
    )


def build_three_stacks(problem: Problem) -> "kernels.compiled.Finder":
    assert problem.heuristic
    graph, step = problem.graph, problem.prices.cheapest_step
    return kernels.compiled.ThreeStackAStar(graph, problem.heuristic, step)


DIAL = Kernel(
    "dijkstra",
    "Dijkstra",
    fits=dial_fits,
    expected_time=lambda problem: 0.7,
    build=lambda problem: kernels.compiled.Dial(problem.graph),
)
THREE_STACKS = Kernel(
    "astar",
    "A*",
    fits=three_stacks_fit,
    expected_time=lambda problem: bucket_astar_time(problem) / 2,
    build=build_three_stacks,
)
DINITZ = Kernel(
    "dijkstra",
    "Dijkstra",
    fits=lambda problem: (
        problem.traits >= {Trait.NO_WRAP, Trait.NO_PORTALS} and problem.has_like_steps
    ),
    expected_time=lambda problem: 1,
    build=lambda problem: kernels.compiled.Dinitz(
        problem.graph, problem.prices.cheapest_step, problem.prices.dearest_step
    ),
)

KERNELS = (
    CONTRACTION_HIERARCHY,
    SUBGOAL_HIERARCHY,
    JPS_ON_EQUAL_CELLS,
    ASTAR_BUCKETS,
    DIJKSTRA_BUCKETS,
    JPS_ON_PATCHES,
    JPS_WITH_4_MOVES,
    DIAL,
    THREE_STACKS,
    DINITZ,
)
