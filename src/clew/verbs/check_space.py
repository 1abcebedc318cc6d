"""`check_space`: the conformance check for a space or a topology of one's own."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from numbers import Number
from typing import Any, cast

import numpy as np

from clew import kernels
from clew.errors import InputError
from clew.planning.options import DEFAULTS
from clew.planning.request import Request, as_space, states_in
from clew.planning.routes import answer
from clew.search.budget import Budget
from clew.search.rounding import beyond
from clew.search.states import Cost, State, place_of
from clew.search.traits import Trait
from clew.spaces import protocols
from clew.spaces.crs import Crs
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import MoveRules
from clew.spaces.grid.terrain import Ground
from clew.spaces.grid.topology import Topology
from clew.spaces.space import Space

MOST_SAMPLED = 200  # states
MOST_GOALS = 10  # of those states, toward which a lower bound is tried
MOST_LISTED = 100_000  # a longer list of states is not searched for those of the sample


def check_space(space: Any, start: Any = None) -> None:
    """Hold a space, or a topology, to all that it promises. Call this from its tests.

    Each trait must have the members of its protocol. Then, at up to 200 states, the steps must be
    well formed and repeatable, and whatever else the space offers must agree with them: its
    reverse, its numbering, its lower bound, and its graph on the compiled engine. The states are
    those nearest `start`, and then any others that the space lists. A topology is checked as small
    grids with walls and costs, for each of its named sets of moves.

    Parameters
    ----------
    space : Space or Topology
        An instance of the class to check, or anything else that `solve` takes.
    start : state or list of states, optional
        Where to begin. By default, the space's `starts`, or else the first that it lists.

    Raises
    ------
    InputError
        If anything is missing or untrue. It gives the first fault of each kind.

    Examples
    --------
    >>> import clew
    >>> class Stairs(clew.Space):
    ...     traits = {clew.Trait.EQUAL_STEPS}
    ...     def steps(self, floor):
    ...         return [(floor + 1, 2), (floor - 1, 1)]
    >>> clew.check_space(Stairs(), 0)
    Traceback (most recent call last):
    clew.errors.InputError: Stairs: It declares Trait.EQUAL_STEPS, but has steps of cost 1 and 2.
    """
    name = type(space).__name__
    try:
        if isinstance(space, Topology):
            faults = [*dict.fromkeys(topology_faults(space))]
        else:
            faults = space_faults(as_space(space), start)
    except (TypeError, AttributeError) as error:
        raise InputError(f"{name}: A member is not of the right kind: {error}.") from error
    if faults:
        raise InputError(f"{name}: {' '.join(faults)}")


@dataclass
class Sample:
    """Some states of a space, each with its cheapest step to each neighbour."""

    space: Space
    exits: dict[State, dict[State, Cost]]

    def steps(self) -> Iterator[tuple[State, State, Cost]]:
        for state, exits in self.exits.items():
            for neighbor, cost in exits.items():
                yield state, neighbor, cost


def space_faults(space: Space, start: Any) -> list[str]:
    for trait in space.traits:
        if not isinstance(trait, Trait):
            return [f"Its traits hold {trait!r}, which is no Trait."]
    sample = Sample(space, {})
    waiting = first_states(space, start)  # which grows
    listed = protocols.all_states(space) if Trait.ENUMERABLE in space.traits else ()
    for state in chain(waiting, islice(listed, MOST_SAMPLED)):
        if state not in sample.exits and len(sample.exits) < MOST_SAMPLED:
            fault = step_fault(space, state)
            if fault:
                return [fault]  # every other check rests on the steps
            sample.exits[state] = space.exits(state)
            waiting += sample.exits[state]
    checks = [check for trait, check in CHECKS if trait is None or trait in space.traits]
    return [fault for check in checks for fault in islice(check(sample), 1)]


def first_states(space: Space, start: Any) -> list[State]:
    if start is not None:
        return states_in(space, start, "start")
    if space.starts:
        return [*space.starts]
    if Trait.ENUMERABLE in space.traits:
        return [*islice(protocols.all_states(space), 10)]
    raise InputError("check_space needs a start, since this space has none and lists no states.")


def step_fault(space: Space, state: State) -> str:
    try:
        steps = [*space.steps(state)]
    except NotImplementedError as error:
        return str(error)
    for step in steps:
        if not (isinstance(step, tuple | list) and len(step) == 2 and is_hashable(step[0])):
            return f"steps({state!r}) gave {step!r}, which is no hashable state with a cost."
        if not (isinstance(step[1], Number) and 0 <= step[1] < math.inf):
            return f"steps({state!r}) gave the cost {step[1]!r}, not a finite number of 0 or more."
    if [*space.steps(state)] != steps:
        return f"steps({state!r}) gave other steps when it was asked again."
    if [*space.next_states(state)] != [neighbor for neighbor, _ in steps]:
        return f"next_states({state!r}) does not give the ends of its steps, in their order."
    if space.exits(state) != Space.exits(space, state):
        return f"exits({state!r}) does not give the cheapest of its steps to each neighbour."
    return ""


def is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def same_cost(one: Cost | None, other: Cost | None) -> bool:
    if one == other or one is None or other is None:
        return one == other
    return math.isclose(one, other, rel_tol=1e-9)


def naming_faults(sample: Sample) -> Iterator[str]:
    space = sample.space
    for name in ("starts", "goals"):
        if not isinstance(getattr(space, name), Collection):
            yield f"Its {name} are no collection of states."
    for state in sample.exits:
        try:
            if space.state(state, "state") != state or space.place(state, "state") != state:
                yield f"state or place changes {state!r}, which its own steps gave."
        except InputError as error:
            yield f"state or place refuses what its own steps gave: {error}"


def estimate_faults(sample: Sample) -> Iterator[str]:
    estimate = sample.space.estimate(None, 1)
    if not (estimate and estimate.lower_bound and sample.exits):
        return
    spread = [*sample.exits][:: len(sample.exits) // MOST_GOALS + 1]
    for goals in [*([goal] for goal in spread), spread]:
        toward = estimate.toward(goals) or (lambda state: 0)
        for goal in goals:
            if toward(goal) != 0:
                yield f"Its lower bound toward {goals} is not 0 at {goal!r}."
        for state, neighbor, cost in sample.steps():
            if beyond(toward(state), cost + toward(neighbor)):
                yield (
                    f"Its lower bound toward {goals} falls from {state!r} to {neighbor!r} by more "
                    "than that step."
                )


def equal_step_faults(sample: Sample) -> Iterator[str]:
    costs = sorted(cost for state in sample.exits for _, cost in sample.space.steps(state))
    if costs and not same_cost(costs[0], costs[-1]):
        yield f"It declares {Trait.EQUAL_STEPS}, but has steps of cost {costs[0]} and {costs[-1]}."


def listing_faults(sample: Sample) -> Iterator[str]:
    listed = [*islice(protocols.all_states(sample.space), MOST_LISTED)]
    known = set(listed)
    if len(known) < len(listed):
        yield "states() gives a state twice."
    if len(listed) < MOST_LISTED:
        yield from (f"states() leaves out {each!r}." for each in sample.exits if each not in known)


def reversal_faults(sample: Sample) -> Iterator[str]:
    space, back = sample.space, protocols.turned(sample.space)
    for state, neighbor, cost in sample.steps():
        if not same_cost(back.exits(neighbor).get(state), cost):
            yield f"turned() has no step from {neighbor!r} back to {state!r} at cost {cost}."
    for state in sample.exits:
        for neighbor, cost in back.exits(state).items():
            if not same_cost(space.exits(neighbor).get(state), cost):
                yield f"turned() has a step from {state!r} to {neighbor!r} that turns none round."


def numbering_faults(sample: Sample) -> Iterator[str]:
    space, states = protocols.numbered(sample.space), [*sample.exits]
    nodes = [*map(space.node, states)]
    for state, node in zip(states, nodes, strict=True):
        if not 0 <= node < space.size or space.state_of(node) != state:
            yield f"node({state!r}) is {node}, which is past its size or is another state's."
    if space.nodes_of(states) != nodes or space.states_of(np.array(nodes, int)) != states:
        yield "nodes_of and states_of do not agree with node and state_of."
    if kernels.AVAILABLE:
        yield from graph_faults(sample)


def graph_faults(sample: Sample) -> Iterator[str]:
    """The kernel that auto chooses must agree with the plain engine."""
    space, states = protocols.numbered(sample.space), [*sample.exits]
    if space.graph.size != space.size:
        yield f"Its size is {space.size}, but its graph's is {space.graph.size}."
    for goal in states[:: len(states) // 20 + 1]:
        plain, compiled = (
            answer(Request(sample.space, states[:1], [goal], None, (), options, Budget())).cost
            for options in (DEFAULTS._replace(engine="python"), DEFAULTS)
        )
        if not same_cost(plain, compiled):
            yield f"From {states[0]!r} to {goal!r} its steps cost {plain}, its graph {compiled}."


def editing_faults(sample: Sample) -> Iterator[str]:
    space = sample.space
    if protocols.as_of(space, space.version) is not space:
        yield "as_of its present version is not the space itself."
    copy = protocols.copy_of(space)
    if copy is space or any(copy.exits(state) != exits for state, exits in sample.exits.items()):
        yield "copy() is not a separate space with the same steps."


def drawing_faults(sample: Sample) -> Iterator[str]:
    states, board = [*sample.exits], protocols.board_of(sample.space)
    links = protocols.links_of(sample.space, states)
    if board and [*map(tuple, board.cells(board.places(states)).tolist())] != states:
        yield "board() does not have a cell for each state."
    if links and not {*links.nodes} >= {*states}:
        yield "links() leaves out states that a search touched."


def location_faults(sample: Sample) -> Iterator[str]:
    space, states = cast("protocols.Located", sample.space), [*sample.exits]
    if not isinstance(space.crs, Crs | None):
        yield f"Its crs is {space.crs!r}, and not None or a {Crs.__module__}.Crs."
    points = space.points_of(states)
    if points is not None and np.shape(points) != (len(states), 2):
        yield "points_of does not give an (x, y) for each state."
    for state, neighbor, _ in sample.steps():
        line = space.line_of([state, neighbor])
        if line is not None and np.shape(line)[1:] != (2,):
            yield f"line_of({[state, neighbor]}) does not give an array of (x, y)."


def move_faults(sample: Sample) -> Iterator[str]:
    grid = protocols.gridded(sample.space)
    for state in sample.exits:
        moves = [*grid.moves(state)]
        if [(to, cost) for to, cost, _ in moves] != [*sample.space.steps(state)]:
            yield f"moves({state!r}) does not agree with its steps."
        if not all(-1 <= move < len(grid.headings) for _, _, move in moves):
            yield f"moves({state!r}) names a move that is not among its headings."


def layer_faults(sample: Sample) -> Iterator[str]:
    layers = protocols.layers_of(sample.space)
    for state in sample.exits:
        place = place_of(state)
        if not {state, layers.entry(place)} <= {*layers.states_at(place)}:
            yield f"states_at({place!r}) leaves out a state that is there."
        if (state in layers.ends_at(place)) != layers.may_end(state):
            yield f"ends_at and may_end disagree about {state!r}."


CHECKS: Sequence[tuple[Trait | None, Callable[[Sample], Iterator[str]]]] = (
    (None, naming_faults),
    (None, estimate_faults),
    (Trait.EQUAL_STEPS, equal_step_faults),
    (Trait.ENUMERABLE, listing_faults),
    (Trait.REVERSIBLE, reversal_faults),
    (Trait.NUMBERED, numbering_faults),
    (Trait.EDITABLE, editing_faults),
    (Trait.DRAWABLE, drawing_faults),
    (Trait.LOCATED, location_faults),
    (Trait.GRID, move_faults),
    (Trait.LAYERED, layer_faults),
)


def topology_faults(topology: Topology) -> Iterator[str]:
    for name in ("axes", "directions", "named"):
        if not hasattr(topology, name):
            yield f"It lacks {name}."
            return
    shape = (4,) * 3 if len(topology.axes) == 3 else (6,) * len(topology.axes)
    kinds = np.random.default_rng(0).choice(3, shape, p=(0.15, 0.6, 0.25))
    for moves, wrap, dear in product(topology.named, (False, True), (1, 3.5)):
        rules = MoveRules(
            topology, topology.named[moves], "never", wrap, (), moves in topology.jumping
        )
        grid = GridSpace(Ground(kinds, (math.inf, 1, dear)), rules)
        yield from space_faults(grid, None)
