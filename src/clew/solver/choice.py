"""Which kernel serves a query. docs/architecture.md explains the choices."""

from clew import kernels
from clew.kernels.layout import Guide
from clew.solver.heuristics import Estimate, best_metric, grid_guide
from clew.solver.query import Query
from clew.spaces.grid import Grid
from clew.spaces.space import Finite

MOST_GUIDED_GOALS = 8  # an estimate takes time for each goal
MOST_CORNERS = 0.1  # with 4 moves and more jump points a cell than this, jumping does not pay
MAZE_CORNERS = 0.45  # with more than this, nearly every cell is in a narrow corridor


def named_kernel(
    space: Finite, query: Query, estimate: Estimate
) -> "kernels.compiled.Finder | None":
    """The twin of a named algorithm, where it has one."""
    name = query.options.algorithm
    if name == "bfs":
        return kernels.compiled.BreadthFirst(space.graph)
    if name == "dijkstra":
        return kernels.compiled.BestFirst(space.graph)
    if name == "astar" and estimate.guide is not None:
        return kernels.compiled.BestFirst(space.graph, estimate.guide)
    if name == "theta" and isinstance(space, Grid) and estimate.guide is not None:
        return kernels.compiled.Theta(space.graph, estimate.guide, space.rules.sight_sides)
    if name == "jps" and isinstance(space, Grid) and len(query.goals) == 1 and can_jump(space):
        return kernels.compiled.Jumps(space.graph, space.terrain.cheapest)
    return None


def fastest_kernel(space: Finite, starts: int, goals: int) -> "kernels.compiled.Finder":
    """The fastest exact method for this many starts and goals. With no goals, it floods."""
    compiled, index = kernels.compiled, space.derived.get("index")
    guided = 0 < goals <= MOST_GUIDED_GOALS
    served = starts == goals == 1 if isinstance(index, compiled.Subgoals) else guided
    if isinstance(index, compiled.Hierarchy) and served:
        return index
    if not isinstance(space, Grid):
        return compiled.Sweep(space.graph, space.typical_step())

    landmarks = index if guided and isinstance(index, Guide) else None
    terrain = space.terrain
    if goals == 1 and worth_jumping(space):
        in_cells = terrain.cheapest * space.features.unit == 1  # as that kernel's costs are
        return compiled.Jumps(space.graph, terrain.cheapest, landmarks if in_cells else None)
    if not landmarks and not (guided and worth_guiding(space)):
        if can_dial(space):
            return compiled.Dial(space.graph)
        rules, lengths = space.rules, [way.length for way in space.movement.ways]
        cheapest, dearest = terrain.cheapest * min(lengths), terrain.dearest * max(lengths)
        if cheapest > 1e-300 and dearest <= 250 * cheapest and not rules.wrap and not rules.portals:
            return compiled.Waves(space.graph, cheapest)
    guide = landmarks
    if guided and not space.rules.portals:
        guide = grid_guide(space, *best_metric(space.rules.moves))
        if landmarks:
            guide = guide._replace(landmarks=landmarks.landmarks, slack=landmarks.slack)
    return compiled.Sweep(space.graph, space.typical_step(), guide)


def worth_jumping(grid: Grid) -> bool:
    return can_jump(grid) and (grid.rules.is_eight or grid.graph.corner_share() < MOST_CORNERS)


def worth_guiding(grid: Grid) -> bool:
    """An estimate is too weak for its time in a maze, or where most cells cost well over it."""
    if can_jump(grid) and grid.rules.is_four:
        return grid.graph.corner_share() < MAZE_CORNERS
    return grid.terrain.typical < 2 * grid.terrain.cheapest


def can_jump(grid: Grid) -> bool:
    rules, (rows, columns) = grid.rules, grid.shape
    return (
        grid.movement.plain
        and grid.terrain.uniform
        and (rules.is_four or (rules.is_eight and rules.corners == "never"))
        # A line of a bit board takes 24 bytes, however short it is.
        and (min(rows, columns) >= 16 or max(rows, columns) <= 65_536)
    )


def can_dial(grid: Grid) -> bool:
    terrain, movement = grid.terrain, grid.movement
    return (
        terrain.whole
        and movement.plain
        and movement.charge == "entered"
        and all(way.length == 1 and not way.gaps for way in movement.ways)
        and terrain.cells.size * terrain.dearest < 2**31
    )
