"""`Space`: anything that has neighbours. clew.spaces.protocols has its further abilities."""

from collections.abc import Iterable, Iterator, Sequence, Set
from operator import itemgetter
from typing import Any

from clew.caching import cached_property
from clew.search.states import Cost, State, Step
from clew.search.traits import Trait
from clew.spaces.metrics import Estimate, by_coordinates


class Space:
    """The base of everything that clew searches. Subclass it to add a kind of your own.

    `steps` alone is enough to search a space, and to show any answer. Each trait that it
    declares opens more, and some stand for a protocol in `clew.spaces.protocols`, whose members it
    must then have. `clew.check_space` says what is missing or untrue.

    Attributes
    ----------
    starts, goals : sequence of states
        The default ends, for a verb that is given none.
    noun : str
        What messages call a state, such as "cell".
    version : int
        How many times the space has been edited. It stays 0 unless the space is editable.

    Examples
    --------
    >>> import clew
    >>> class Clock(clew.Space):
    ...     traits = {clew.Trait.FINITE, clew.Trait.EQUAL_STEPS}
    ...     def steps(self, hour):
    ...         return [(hour % 12 + 1, 1), ((hour - 2) % 12 + 1, 1)]
    >>> clew.solve(Clock(), 12, 9).path
    [12, 11, 10, 9]
    >>> clock = Clock()
    >>> clock.starts, clock.goals, clock.noun = [12], [2], "hour"
    >>> clew.solve(clock).path, clock.version
    ([12, 1, 2], 0)
    """

    starts: Sequence[State] = ()
    goals: Sequence[State] = ()
    noun = "state"
    version = 0
    _turns: Any = None  # a network's `Turns`. Every query looks, so this is no trait.

    @property
    def traits(self) -> Set[Trait]:
        """What is true of this space, as a set of `Trait`. By default, nothing is promised.

        Examples
        --------
        >>> Space().traits
        frozenset()
        """
        return frozenset()

    def steps(self, state: State) -> Iterable[Step]:
        """Give the steps out of a state. Every subclass must define this.

        Parameters
        ----------
        state : hashable
            A state of this space.

        Returns
        -------
        iterable of (state, cost)
            The same each time that it is asked. A cost is a finite number of 0 or more, and a
            neighbour may come more than once.

        Examples
        --------
        >>> class Doubling(Space):
        ...     def steps(self, number):
        ...         return [(number + 1, 1), (2 * number, 3)]
        >>> Doubling().steps(5)
        [(6, 1), (10, 3)]
        """
        raise NotImplementedError(f"{type(self).__name__} must define steps.")

    def next_states(self, state: State) -> Iterable[State]:
        """Give the ends of `steps`, in order. Override this if that is quicker without costs.

        Parameters
        ----------
        state : hashable
            A state of this space.

        Examples
        --------
        >>> from clew.spaces.function.dict_space import DictSpace
        >>> [*DictSpace.read({"a": {"b": 4, "c": 1}}).next_states("a")]
        ['b', 'c']
        """
        return [neighbor for neighbor, _ in self.steps(state)]

    def neighbors(self, value: Any) -> list[State]:
        """Check a caller's state, and list each of its neighbours once.

        Parameters
        ----------
        value : hashable
            A state, in any form that `state` accepts.

        Examples
        --------
        >>> from clew.spaces.function.function_space import FunctionSpace
        >>> FunctionSpace(lambda number: [number + 1, 2 * number]).neighbors(1)
        [2]
        """
        return list(dict.fromkeys(self.next_states(self.state(value, self.noun))))

    def exits(self, state: State) -> dict[State, Cost]:
        """Map each neighbour of a state to the cost of the cheapest step there.

        Parameters
        ----------
        state : hashable
            A state of this space.

        Examples
        --------
        >>> class Doubling(Space):
        ...     def steps(self, number):
        ...         return [(number + 1, 1), (2 * number, 3)]
        >>> Doubling().exits(1)
        {2: 1}
        """
        return dict(sorted(self.steps(state), key=itemgetter(1), reverse=True))

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        """Give a heuristic by its name or, with no name, the space's own lower bound.

        Parameters
        ----------
        name : str or None
            Such as "manhattan". By default, that measures between states that are coordinates.
        weight : float
            What the heuristic is multiplied by.

        Returns
        -------
        Estimate or None
            None where the space has no lower bound of its own.

        Examples
        --------
        >>> Space().estimate("manhattan", 1).toward([(0, 0)])((3, 4))
        7
        """
        return None if name is None else by_coordinates(name, weight, {})

    # Checking what a caller gives.

    def state(self, value: Any, role: str) -> State:
        """Check a state that a caller gave, and give it in its usual form.

        Parameters
        ----------
        value : object
            What the caller gave. By default, anything passes.
        role : str
            What it was given as, such as "start", for the message of an error.

        Raises
        ------
        InputError
            If the value is no state of this space, or cannot be entered.

        Examples
        --------
        >>> Space().state(7, "start")
        7
        """
        return value

    def place(self, value: Any, role: str) -> State:
        """Check a value as `state` does, but allow one that cannot be entered, such as a wall.

        Parameters
        ----------
        value : object
            What the caller gave.
        role : str
            What it was given as, for the message of an error.

        Examples
        --------
        >>> Space().place(7, "place to avoid")
        7
        """
        return self.state(value, role)

    def surely_has(self, value: Any) -> bool:
        """Say quickly whether `state` would give a value back as it is. False is always safe.

        Parameters
        ----------
        value : object
            What the caller gave.

        Examples
        --------
        >>> Space().surely_has(7)
        False
        """
        return False

    def is_many(self, value: Any) -> bool:
        """Say whether a caller's start or goal is a collection of states, and not one.

        Parameters
        ----------
        value : object
            What the caller gave.

        Examples
        --------
        >>> Space().is_many([1, 2]), Space().is_many((1, 2))
        (True, False)
        """
        return isinstance(value, list | set | Iterator)

    def is_test(self, goal: Any) -> bool:
        """Say whether a caller's goal is a function that tests states, and not a state.

        Parameters
        ----------
        goal : object
            What the caller gave.

        Examples
        --------
        >>> Space().is_test(lambda state: state > 9)
        True
        """
        return callable(goal)

    @cached_property
    def _plans(self) -> dict[Any, Any]:
        """The planner's cache, which an edit replaces if it outdates them."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_plans": {}}
