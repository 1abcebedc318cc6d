"""What the solver asks of every space."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from clew import kernels
from clew.errors import InputError
from clew.kernels.layout import Array
from clew.search.problem import Cost, State, Step


class Space(ABC):
    starts: Sequence[State] = ()  # the marks that came with it
    goals: Sequence[State] = ()
    note = ""  # how its file was read
    files: Sequence[str] = ()  # the other files that were read with that one
    endless = False  # it may have no edge

    @abstractmethod
    def steps(self, state: State) -> Iterable[Step]:
        """Each neighbour in order, with the cost of the step. One may come more than once."""

    def next_states(self, state: State) -> Iterable[State]:
        return [neighbor for neighbor, _ in self.steps(state)]

    @abstractmethod
    def state(self, value: Any, role: str) -> State:
        """Check a state that a caller gave as `role`, and give it in its usual form."""

    @abstractmethod
    def turned(self) -> "Space":
        """The same space with every step turned round, which follows later edits."""

    @abstractmethod
    def equal_steps(self) -> bool:
        """Whether all steps cost the same, so that the fewest are the cheapest."""

    def advice(self, role: str, option: str) -> str:
        """How to give a start or a goal."""
        return f"Give one with {option}, or {role}= in Python."

    def is_many(self, value: Any) -> bool:
        return isinstance(value, list | set | Iterator)

    def is_test(self, goal: Any) -> bool:
        return callable(goal)

    def states(self, value: Any, role: str, check: Callable[[Any, str], State]) -> list[State]:
        """Check one state or a collection of them, and drop repeats."""
        if not self.is_many(value):
            return [check(value, role)]
        states = list(dict.fromkeys(check(each, role) for each in value))
        if not states:
            raise InputError(f"No {role} was given: the collection is empty.")
        if isinstance(value, set | frozenset):  # whose order changes from one run to the next
            states.sort(key=repr)
        return states

    def exits(self, state: State) -> dict[State, Cost]:
        """Each neighbour once, at its cheapest."""
        return dict(sorted(self.steps(state), key=itemgetter(1), reverse=True))

    def cost_of(self, path: Sequence[State]) -> Cost:
        total: Cost = 0
        for state, neighbor in pairwise(path):
            cost = self.exits(state).get(neighbor)
            if cost is None:
                raise InputError(
                    f"{neighbor!r} was a neighbour of {state!r} during the search, and is none "
                    "now. A space must give the same neighbours each time that it is asked."
                )
            total += cost
        return total

    # A space that wraps another has several states at each of the other's states, its places.

    def entry(self, place: State) -> State:
        """The state in which a route that starts at this place starts."""
        return place

    def states_at(self, place: State) -> Sequence[State]:
        return [place]

    def ends_at(self, place: State) -> Sequence[State]:
        """Those in which a route may end."""
        return self.states_at(place)

    def may_end(self, state: State) -> bool:
        return True


class Finite(Space):
    """A space whose states are numbered as nodes, so that the kernels can search it."""

    def __init__(self) -> None:
        self.derived: dict[Any, Any] = {}  # what has been worked out from it; an edit clears this

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "derived": {}, "_graph": None}

    _graph: "kernels.compiled.Graph | None" = None

    @property
    def graph(self) -> "kernels.compiled.Graph":
        if self._graph is None:
            self._graph = self.lower()
        return self._graph

    @abstractmethod
    def lower(self) -> "kernels.compiled.Graph": ...

    size: int  # how many nodes

    @abstractmethod
    def node(self, state: State) -> int: ...

    @abstractmethod
    def state_of(self, node: int) -> State: ...

    def states_of(self, nodes: Array) -> list[State]:
        return list(map(self.state_of, nodes.tolist()))

    @abstractmethod
    def typical_step(self) -> float:
        """Roughly what a step costs, and above 0. It affects speed alone."""
