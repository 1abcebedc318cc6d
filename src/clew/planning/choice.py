"""Which kernel is fastest for a space. docs/architecture.md explains why."""

from typing import Any

from clew import kernels
from clew.kernels.layout import Guide
from clew.search.budget import Budget
from clew.search.traits import Trait
from clew.spaces.metrics import ZERO
from clew.spaces.space import Space

MOST_GUIDED_GOALS = 8  # an estimate takes time for each goal
MOST_CORNERS = 0.1  # with 4 moves and more jump points a cell than this, jumping does not pay
FEW_BORDERS, MOST_BORDERS = 0.01, 0.2  # shares of the cells that touch one of another cost
MAZE_CORNERS = 0.45  # with more than this, nearly every cell is in a narrow corridor
OPEN_GROUND = {Trait.PLAIN_WALLS, Trait.ROOMY}
JUMPS_4 = OPEN_GROUND | {Trait.FOUR_MOVES}
JUMPS_8 = OPEN_GROUND | {Trait.EIGHT_MOVES, Trait.NO_CUTTING}


def fastest_kernel(space: Space, starts: int, goals: int) -> "kernels.compiled.Finder":
    """The fastest exact method for this many starts and goals. With no goals, it floods."""
    compiled, graph, traits = kernels.compiled, space.graph, space.traits
    guided = 0 < goals <= MOST_GUIDED_GOALS
    landmarks, shortcuts = space.index if space.index and guided else (None, None)
    marks: Any = {"landmarks": landmarks.landmarks, "slack": landmarks.slack} if landmarks else {}
    if Trait.GRID not in traits:
        if shortcuts:
            return compiled.Hierarchy(graph, shortcuts, landmarks)
        return compiled.Sweep(graph, space.prices().typical_step)
    guide = guide_of(space)
    if shortcuts and starts == goals == 1:
        return compiled.Subgoals(graph, guide, shortcuts, Budget())

    even = Trait.EQUAL_CELLS in traits
    if goals == 1 and even and traits >= JUMPS_8:  # which needs no samples
        return compiled.Jumps(graph, guide)
    prices = space.prices()
    narrow = prices.cheapest_step > 1e-300 and prices.dearest_step <= 250 * prices.cheapest_step
    # Patches have more cells inside than round them. Scattered cells are nearly all border.
    most_borders = max(FEW_BORDERS, min(prices.unusual, MOST_BORDERS))
    patchy = even or (narrow and prices.borders < most_borders)
    corners = graph.corner_share() if guided and patchy and traits >= JUMPS_4 else None
    if (
        goals == 1
        and patchy
        and (traits >= JUMPS_8 or (corners is not None and corners < MOST_CORNERS))
    ):
        return compiled.Jumps(graph, guide._replace(**marks), 0 if even else prices.cheapest_cell)
    # An estimate is too weak for its time in a maze, or where most cells cost well over it.
    weak = prices.typical_cell >= 2 * prices.cheapest_cell or (corners or 0) >= MAZE_CORNERS
    if not landmarks and (weak or not guided):
        if Trait.WHOLE_STEPS in traits and graph.size * prices.dearest_step < 2**31:
            return compiled.Dial(graph)
        if narrow and traits >= {Trait.NO_WRAP, Trait.NO_PORTALS}:
            return compiled.Waves(graph, prices.cheapest_step)
    if guided and Trait.NO_PORTALS in traits:
        return compiled.Sweep(graph, prices.typical_step, guide._replace(**marks))
    return compiled.Sweep(graph, prices.typical_step, landmarks)


def guide_of(space: Space) -> Guide:
    return (space.estimate(None, 1) or ZERO).guide or Guide()
