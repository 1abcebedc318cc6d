"""The one choice of algorithm, engine and index, for a space and a kind of request."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from clew import algorithms, kernels
from clew.errors import Advice, InputError
from clew.language import tr, tr_later
from clew.planning.heuristics import estimate_for
from clew.planning.kernel_table import MOST_GUIDED_GOALS, Problem, fastest_kernel
from clew.planning.options import DEFAULTS
from clew.planning.request import Request
from clew.planning.result import Method
from clew.planning.twins import Twin, twins
from clew.search.algorithm import Algorithm, Outcome, Search
from clew.search.states import place_of
from clew.search.traits import Trait
from clew.spaces.metrics import ZERO, Estimate
from clew.spaces.protocols import numbered
from clew.spaces.transaction import EDITING

MOST_PLANS = 64
NOT_WITHIN_COST = tr_later("No path within that cost")


class Purpose(Enum):
    SOLVE = auto()
    TRACE = auto()
    FLOOD = auto()  # label every state, in any order
    SETTLE = auto()  # label states in order of cost, so that the search may end early

    __hash__ = object.__hash__  # Enum's own is written in Python, and every query takes one


SOLVE, TRACE, FLOOD, SETTLE = Purpose
USUAL_KIND = True, SOLVE, 1, 1, True, True  # of a query from one state to another, with no options


@dataclass(frozen=True, slots=True)
class Plan:
    finder: "kernels.compiled.Finder | None"  # without one, `loop` runs
    method: Method
    algorithm: Algorithm
    estimate: Estimate
    loop: Callable[[Search], Outcome]  # the algorithm's own or, on a function, its compiled twin
    takes_cells: bool = False  # whether the finder needs no nodes for its ends


def plan_for(request: Request, purpose: Purpose) -> Plan:
    """The plan for this kind of request, which its space keeps until an edit outdates it."""
    plans = request.space._plans  # an edit in another thread replaces it, and so drops this plan
    kind = (
        request.options is DEFAULTS or request.options,  # which take long to hash
        purpose,
        len(request.starts),
        len(request.goals),
        not request.test,
        not request.avoided.states,
    )
    plan = plans.get(kind)
    if plan is None:
        with EDITING:
            plan = new_plan(request, purpose)
        if len(plans) >= MOST_PLANS:
            plans.clear()
        if plan.algorithm.trusted and not callable(request.options.heuristic):
            plans[kind] = plan
    return plan


def new_plan(request: Request, purpose: Purpose) -> Plan:
    if has_free_choice(request, purpose):
        return fastest_plan(request, purpose)
    return with_engine(plain_plan(request, purpose), request, purpose)


def has_free_choice(request: Request, purpose: Purpose) -> bool:
    """Whether any exact kernel will do."""
    options = request.options
    if not kernels.AVAILABLE or options.engine == "python" or purpose not in (SOLVE, FLOOD):
        return False
    if options.algorithm or request.test or Trait.NUMBERED not in request.space.traits:
        return False
    # With no index, A* or Dijkstra touch only the states within a bound, and beat the others.
    return not options.bounded or numbered(request.space).index is not None


def fastest_plan(request: Request, purpose: Purpose) -> Plan:
    ends = len(request.starts), goal_place_count(request, purpose)
    problem = Problem(request.space, *ends, avoids=bool(request.avoided.states))
    kernel, dijkstra = fastest_kernel(problem), algorithms.record("dijkstra")
    no_path = NOT_WITHIN_COST if request.options.bounded else dijkstra.no_path
    method = Method(kernel.name, kernel.label, "compiled", exact=True, no_path=no_path)
    finder = kernel.build(problem).remembering()
    return Plan(finder, method, dijkstra, ZERO, dijkstra.loop, Trait.GRID in problem.traits)


def goal_count(request: Request, purpose: Purpose) -> int:
    return 0 if purpose in (FLOOD, SETTLE) else len(request.goals)


def goal_place_count(request: Request, purpose: Purpose) -> int:
    """A heuristic takes time for each place, however many layers it is a goal in."""
    goals = goal_count(request, purpose)
    is_layered = goals and Trait.LAYERED in request.space.traits
    return len({*map(place_of, request.goals)}) if is_layered else goals


def traits_of(request: Request, purpose: Purpose) -> set[Trait]:
    """The traits of the space, and of the request's ends."""
    goals = goal_count(request, purpose)
    holds = {
        Trait.BARE: Trait.LAYERED not in request.space.traits,
        Trait.ONE_START: len(request.starts) == 1,
        Trait.ONE_GOAL: goals == 1,
        Trait.KNOWN_GOALS: goals > 0,
    }
    return {*request.space.traits, *(trait for trait in holds if holds[trait])}


def plain_plan(request: Request, purpose: Purpose) -> Plan:
    """Choose the algorithm and its estimate, and refuse any that cannot serve the request."""
    traits, bounded = traits_of(request, purpose), request.options.bounded
    floods = purpose in (FLOOD, SETTLE)
    algorithm = request.options.algorithm
    if algorithm is None:
        algorithm = simplest(traits, goal_count(request, purpose), floods or bounded)
    if floods and algorithm.flood is None:
        raise InputError(f"{algorithm.label} does not find distances. Use auto or Dijkstra.")

    require(algorithm, traits | {Trait.ESTIMATE})  # the other needs come first
    estimate = estimate_for(request, algorithm) if algorithm.guided else None
    if estimate is None:
        require(algorithm, traits)
        estimate = ZERO
    if estimate.lower_bound:
        traits.add(Trait.LOWER_BOUND)

    exact = algorithm.exact_given is not None and traits.issuperset(algorithm.exact_given)
    if bounded and not exact:
        check_max_cost(algorithm)
    no_path = NOT_WITHIN_COST if bounded else algorithm.no_path
    method = Method(
        algorithm.name,
        algorithm.label,
        "python",
        exact,
        algorithm.any_angle,
        no_path,
        form=algorithm.form,
    )
    return Plan(None, method, algorithm, estimate, algorithm.loop)


def simplest(traits: set[Trait], goals: int, needs_costs: bool) -> Algorithm:
    """What auto runs on the plain engine."""
    if Trait.GRID in traits and 0 < goals <= MOST_GUIDED_GOALS:
        return algorithms.record("astar")
    if Trait.EQUAL_STEPS in traits and not needs_costs:
        return algorithms.record("bfs")
    return algorithms.record("dijkstra")


def require(algorithm: Algorithm, traits: set[Trait]) -> None:
    for need in algorithm.needs:
        if need not in traits:
            raise InputError(
                tr("{algorithm} needs {what}.", algorithm=tr(algorithm.label), what=tr(need.value)),
                Advice("Otherwise, use auto."),
            )


def check_max_cost(algorithm: Algorithm) -> None:
    """An inexact search could pass over a way within the bound, and then say that there is none.

    One that is exact but for the caller's own heuristic is allowed.
    """
    if not algorithm.guided or algorithm.exact_given is None:
        raise InputError(
            Advice(f"{{}} needs the least cost, which {algorithm.label} may miss.", max_cost=...)
        )


def with_engine(plan: Plan, request: Request, purpose: Purpose) -> Plan:
    """The plan on the compiled engine, where that is allowed and has a kernel for it."""
    engine = request.options.engine
    twin = twins().get(plan.algorithm)
    compiled = None
    if twin and engine != "python" and purpose is not TRACE:
        if Trait.IMPLICIT in request.space.traits:
            compiled = on_function(plan, twin, request, purpose)
        elif not request.test and traits_of(request, purpose) >= {Trait.NUMBERED, *twin.needs}:
            compiled = on_graph(plan, twin, request, purpose)
    if compiled:
        return replace(compiled, method=compiled.method._replace(engine="compiled"))
    if engine == "compiled":
        reason = "has no kernel for this search" if kernels.AVAILABLE else "is not installed"
        raise InputError(f"The compiled engine {reason}.", Advice("Leave out {}.", engine=engine))
    return plan


def on_function(plan: Plan, twin: Twin, request: Request, purpose: Purpose) -> Plan | None:
    if twin.on_function is None or purpose is not SOLVE or request.options.bounded:
        return None
    return replace(plan, loop=partial(twin.on_function, space=request.space, plain=plan.loop))


def on_graph(plan: Plan, twin: Twin, request: Request, purpose: Purpose) -> Plan | None:
    space, options = numbered(request.space), request.options
    if purpose is SETTLE:
        return replace(plan, finder=kernels.compiled.AStar(space.graph))
    if purpose is FLOOD:
        return fastest_plan(request, purpose)
    if plan.estimate.compiled is None or (options.bounded and not twin.heeds_max_cost):
        return None
    return replace(plan, finder=twin.on_graph(space.graph, plan.estimate.compiled))
