"""`Fleet`: units that keep getting new goals, and move a tick at a time."""

from collections import deque
from collections.abc import Iterable, Mapping, Set
from copy import copy
from itertools import islice
from numbers import Integral
from typing import Any, Generic, Literal

import numpy as np

from clew import limits
from clew.answers.crowd import Crowd
from clew.answers.fleet_history import FleetHistory
from clew.crowds.randomness import random_bits
from clew.crowds.solver import Options
from clew.errors import InputError, LimitError
from clew.fleets.floor import Floor
from clew.fleets.guidance import IDLE
from clew.fleets.steering import Steering
from clew.fleets.turning import Poses
from clew.kernels.layout import Array
from clew.planning.request import S, Searchable, as_space
from clew.search.states import State
from clew.search.traits import Trait
from clew.spaces.protocols import gridded, numbered, refuse_turns
from clew.spaces.space import Space
from clew.spaces.transaction import EDITING, Transaction
from clew.verbs.crowd import add_end, check_width


class Fleet(Generic[S]):
    """Units that move a tick at a time, never collide, and can be sent somewhere new at any time.

    This is lifelong multi-agent path finding, under the rules of `crowd`. Any number of units may
    share a goal, and idle units give way. The fleet follows edits to its space, and a unit on a
    cell that closes may still leave it. The same seed and the same calls give the same run.

    Parameters
    ----------
    space : Grid or Network
        A step takes one tick whatever it costs. Costs only steer, so they can paint lanes.
    starts : list of states
        Where each unit stands, all different. Units are numbered from 0, in this order.
    turns : bool, default False
        On a flat grid, give each unit a heading. It moves only the way that it faces, and a turn
        of up to a quarter takes a tick. All begin by facing the way of the grid's first move.
    seed : int, default 0
        Settles ties.
    engine : {"compiled", "python"}, optional
        Insist on one engine. Both give the same run.

    Attributes
    ----------
    places : list of states
        Where each unit is.
    headings : list of str or None
        With `turns`, the way that each faces.
    tick : int
        How many ticks have passed.
    stuck : list of int
        The units whose next goal is out of reach.

    Raises
    ------
    InputError
        If the space is no grid or network, or a start is not in it or is taken.
    LimitError
        If units × states is past 300,000,000.

    References
    ----------
    Z. Chen, D. Harabor, J. Li and P. J. Stuckey, "Traffic flow optimisation for lifelong
    multi-agent path finding", AAAI, 2024.

    Examples
    --------
    >>> import clew
    >>> fleet = clew.Fleet(clew.load("board:3x3"), [(0, 0), (0, 1)])
    >>> fleet.send(0, (0, 2), (0, 0))
    >>> [fleet.step() for _ in range(4)]
    [[], [0], [], [0]]
    >>> fleet.places[0], fleet.tick, fleet.stuck, fleet.headings
    ((0, 0), 4, [], None)
    """

    _floor: Floor
    _steering: Steering

    def __init__(
        self,
        space: Searchable[S],
        starts: Iterable[Any],
        *,
        turns: bool = False,
        seed: int = 0,
        engine: Literal["compiled", "python"] | None = None,
    ) -> None:
        self._space = as_space(space)
        options = Options.checked(improve=0, optimal=False, seed=seed, engine=engine)
        self._seed, self._compiled, self._turns = options.seed, options.compiled, bool(turns)
        places = checked_starts(self._space, starts, self._turns)
        count = len(places)
        # Places and goals are kept as the space's own nodes, which no edit numbers afresh.
        self._places = np.array(numbered(self._space).nodes_of(places), np.int32)
        self._goals = np.full(count, IDLE, np.int32)
        self._orders: list[tuple[int, ...]] = [()] * count
        self._ages = np.zeros(count, np.int64)  # the ticks for which each has had a way to its goal
        self._headings = np.zeros(count, np.int32)
        self._tick = 0
        # The places at each tick, with the number of goals that were reached at it.
        self._past = deque([(self._places, 0)], ticks_kept(count) + 1)
        self._lay_out()

    def __repr__(self) -> str:
        return f"<Fleet of {len(self._places):,} units, at tick {self._tick:,}>"

    def __getstate__(self) -> dict[str, Any]:
        """A copy has orders of its own, and works out its steering afresh."""
        state = {
            name: value for name, value in vars(self).items() if name not in ("_floor", "_steering")
        }
        return state | {name: copy(state[name]) for name in ("_goals", "_orders", "_ages", "_past")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._lay_out()

    def send(self, unit: int, *goals: Any) -> None:
        """Replace what a unit has to do.

        Parameters
        ----------
        unit : int
            Its number.
        *goals : state
            Where it is to go, in order. With none, it is idle, and only gives way.

        Raises
        ------
        InputError
            If there is no such unit, or a goal is not in the space. Nothing is then changed.

        Examples
        --------
        >>> import clew
        >>> fleet = clew.Fleet(clew.load("board:1x3"), [(0, 0)])
        >>> fleet.send(0, (0, 2))
        >>> fleet.step(), fleet.places
        ([], [(0, 1)])
        """
        space, count = self._space, len(self._places)
        if not isinstance(unit, Integral) or isinstance(unit, bool) or not 0 <= unit < count:
            raise InputError(
                f"The units are numbered from 0 to {count - 1}, so there is no {unit!r}."
            )
        states = [goal if space.surely_has(goal) else space.state(goal, "goal") for goal in goals]
        transaction = Transaction()
        self._set_orders(transaction, int(unit), tuple(numbered(space).nodes_of(states)))
        if not states or numbered(space).node(states[0]) != self._goals[unit]:
            transaction.set_item(self._ages, unit, 0)
        transaction.commit()

    def step(self) -> list[int]:
        """Move every unit by one tick.

        Returns
        -------
        list of int
            The units that now stand on their next goal, which is then struck off.

        Examples
        --------
        >>> import clew
        >>> fleet = clew.Fleet(clew.load("board:2x2"), [(0, 0)], turns=True)
        >>> fleet.send(0, (0, 1))
        >>> fleet.step(), fleet.headings, fleet.step()
        ([], ['right'], [0])
        """
        places, goals = self._on_floor()
        seed = random_bits(self._seed, self._tick >> 32, self._tick % 2**32)
        before = Poses(places, self._headings)
        poses = self._steering.next_poses(before, goals, self._ages, self._tick, seed)
        after = self._floor.space_nodes[poses.places]
        has_arrived = after == self._goals
        arrived: list[int] = np.flatnonzero(has_arrived).tolist()
        ages = np.where(has_arrived, 0, self._ages + self._steering.guidance.has_way)

        transaction = Transaction()
        transaction.set(self, _places=after, _headings=poses.headings)
        transaction.set(self, _ages=ages, _tick=self._tick + 1)
        for unit in arrived:
            self._set_orders(transaction, unit, self._orders[unit][1:])
        transaction.call(self._past.append, (after, len(arrived)))
        transaction.commit()
        return arrived

    @property
    def places(self) -> list[S]:
        """Where each unit is.

        Examples
        --------
        >>> import clew
        >>> clew.Fleet(clew.load("example:stations"), ["Zoo", "Harbour"]).places
        ['Zoo', 'Harbour']
        """
        return numbered(self._space).states_of(self._places)

    @property
    def headings(self) -> list[str] | None:
        """With `turns`, the way that each unit faces, such as "up"; otherwise None.

        Examples
        --------
        >>> import clew
        >>> clew.Fleet(clew.load("board:2x2"), [(0, 0)], turns=True).headings
        ['up']
        """
        if not self._turns:
            return None
        names = gridded(self._space).headings
        return [names[heading] for heading in self._headings.tolist()]

    @property
    def tick(self) -> int:
        """How many ticks have passed.

        Examples
        --------
        >>> import clew
        >>> clew.Fleet(clew.load("board:2x2"), [(0, 0)]).tick
        0
        """
        return self._tick

    @property
    def stuck(self) -> list[int]:
        """The units whose next goal is out of reach. They give way, until an edit opens a way.

        Examples
        --------
        >>> import clew
        >>> fleet = clew.Fleet(clew.Grid.from_text(".#."), [(0, 0)])
        >>> fleet.send(0, (0, 2))
        >>> fleet.stuck
        [0]
        """
        places, goals = self._on_floor()
        has_way = self._steering.guidance.reaches(places, goals)
        units: list[int] = np.flatnonzero((self._goals != IDLE) & ~has_way).tolist()
        return units

    def history(self, ticks: int) -> Crowd[S]:
        """Give the latest ticks as a plan, which `check`, `save` and `show` take.

        Parameters
        ----------
        ticks : int
            How many, or all if fewer have passed. The latest 10,000 are kept, or for a large
            fleet, 20,000,000 divided by its units.

        Returns
        -------
        Crowd
            On the map as it now is. Its `goals` are those that the units are now bound for.

        Raises
        ------
        LimitError
            If some of those ticks are no longer kept.

        Examples
        --------
        >>> import clew
        >>> fleet = clew.Fleet(clew.load("board:1x3"), [(0, 0)])
        >>> fleet.send(0, (0, 2))
        >>> fleet.step(), fleet.step()
        ([], [0])
        >>> fleet.history(1).paths
        [[(0, 1), (0, 2)]]
        """
        if not isinstance(ticks, Integral) or ticks < 0:
            raise InputError(f"ticks is a whole number of 0 or more, not {ticks!r}.")
        ticks, kept = min(ticks, self._tick), len(self._past) - 1
        if ticks > kept:
            raise LimitError(f"This fleet keeps its latest {kept:,} ticks, and not {ticks:,}.")
        rows, counts = zip(*islice(self._past, kept - ticks, None), strict=True)
        space, states_of = self._space, numbered(self._space).states_of
        goals = states_of(np.where(self._goals == IDLE, self._places, self._goals))
        engine: Any = "compiled" if self._compiled else "python"
        ends = states_of(rows[0]), goals
        blank = FleetHistory(
            "found", *ends, engine, space, space.version, _goals_reached=sum(counts[1:])
        )
        return blank._with_plan(np.array(rows), states_of)

    def _set_orders(self, transaction: Transaction, unit: int, goals: tuple[int, ...]) -> None:
        transaction.set_item(self._orders, unit, goals)
        transaction.set_item(self._goals, unit, goals[0] if goals else IDLE)

    def _lay_out(self, old: Steering | None = None) -> None:
        with EDITING:
            floor = Floor.of(self._space, self.places, self._turns, self._compiled)
        steering = Steering(floor, len(self._places), self._compiled)
        if old:
            steering.take_over(old)
        transaction = Transaction()
        transaction.set(self, _floor=floor, _steering=steering)
        transaction.commit()

    def _on_floor(self) -> tuple[Array, Array]:
        """The places and the goals as nodes of the floor as it now is. A closed goal is none."""
        if self._floor.version != self._space.version:
            self._lay_out(self._steering)
        floor_nodes = self._floor.floor_nodes
        goals = np.where(self._goals == IDLE, IDLE, floor_nodes[self._goals])
        return floor_nodes[self._places], goals


def ticks_kept(units: int) -> int:
    return min(limits.FLEET_TICKS, limits.FLEET_HISTORY // units)


def checked_starts(space: Space, starts: Any, turns: bool) -> list[State]:
    if Trait.NUMBERED not in space.traits:
        raise InputError(f"A fleet needs {Trait.NUMBERED.value}.")
    refuse_turns(space, "A fleet")
    check_width(space)
    if turns and not (Trait.GRID in space.traits and len(gridded(space).topology.axes) == 2):
        raise InputError("turns needs a flat grid.")
    if isinstance(starts, str | Set | Mapping) or not isinstance(starts, Iterable):
        raise InputError("starts is a list, with a state for each unit.")
    unit_by_start: dict[State, int] = {}
    for unit, start in enumerate(starts):
        add_end(space, unit, start, "start", unit_by_start)
    if not unit_by_start:
        raise InputError("A fleet needs one unit or more.")
    return [*unit_by_start]
