"""Spaces that are a caller's own function or dict."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice, repeat
from math import inf
from numbers import Number
from types import GeneratorType
from typing import Any, TypeGuard

from clew import limits
from clew.errors import InputError, did_you_mean
from clew.search.problem import Cost, State, Step
from clew.spaces.space import Space

ONES = repeat(1)


class CostsVary(Exception):
    """A function that was taken to have equal steps has given costs."""


class Function(Space):
    """`function(state)` gives the neighbours, or a mapping from each to its cost."""

    endless = True

    def __init__(self, function: Callable[[State], Any]) -> None:
        self.function = function
        self.gave_costs = False

    def state(self, value: Any, role: str) -> State:
        return hashable(value, f"The {role}")

    def look_at(self, start: State) -> None:
        """Check the start's neighbours for the mistakes that would pass for "no path"."""
        found = self.settle(start, self.function(start))
        for neighbor in () if isinstance(found, dict) else found:
            grows = isinstance(start, tuple) and is_pair(neighbor) and neighbor[:1] == start
            if is_pair(neighbor) and shape(neighbor) != shape(start) and not grows:
                one, other = neighbor
                if isinstance(other, Number):
                    raise pairs_error(start, neighbor, one, other)
                if isinstance(one, Number) and (type(other) is type(start) or shape(other)):
                    raise pairs_error(start, neighbor, other, one)
            hashable(neighbor, f"A neighbour of {start!r}")

    def steps(self, state: State) -> Iterable[Step]:
        found = self.function(state)
        if type(found) is not list:
            if type(found) is not dict:
                found = self.settle(state, found)
            if type(found) is dict:
                self.gave_costs = True
                for cost in found.values():  # the usual costs pass without a copy
                    if not (
                        cost >= 0
                        if type(cost) is int
                        else type(cost) is float and 0.0 <= cost < inf
                    ):
                        return read_steps(state, found).items()
                return found.items()
        return zip(found, ONES)  # noqa: B905 (a keyword would slow the search by a tenth)

    def next_states(self, state: State) -> Iterable[State]:
        found = self.function(state)
        if type(found) is not list and type(found := self.settle(state, found)) is dict:
            self.gave_costs = True
            return read_steps(state, found)
        return found  # type: ignore[no-any-return]

    def equal_states(self, state: State) -> Iterable[State]:
        """As `next_states`, for a search that is right only while no costs are given."""
        found = self.function(state)
        if type(found) is not list and type(found := self.settle(state, found)) is dict:
            self.gave_costs = True
            raise CostsVary
        return found  # type: ignore[no-any-return]

    def settle(self, state: State, found: Any) -> Any:
        """Whatever the function gave, as a list or a dict."""
        if type(found) is not GeneratorType:
            if type(found) is tuple or type(found) is set:
                return list(found)
            if isinstance(found, Mapping):
                return dict(found)
            if isinstance(found, str) or not isinstance(found, Iterable):
                raise InputError(
                    f"The function gave {found!r} as the neighbours of {state!r}. It must give a "
                    "list of states, empty at a dead end, or a mapping from state to cost."
                )
        neighbors = [*islice(found, limits.STATES)]
        if len(neighbors) == limits.STATES:
            raise InputError(f"The neighbours of {state!r} seem never to end.")
        return neighbors

    def equal_steps(self) -> bool:
        # Only the steps seen so far. Those out of states that BFS had not yet taken up start no
        # nearer than the goal, so they cannot give a cheaper path.
        return not self.gave_costs

    def turned(self) -> Space:
        raise InputError(
            "A function cannot be searched backward: it says where a state leads, not what leads "
            "to it. Write the reverse function, or use a dict or a Network."
        )


class Table(Space):
    """A dict from each state to its neighbours, or to a mapping from each to its cost."""

    def __init__(self, table: dict[State, dict[State, Cost]]) -> None:
        self.table = table

    @classmethod
    def read(cls, given: Mapping[State, Any]) -> "Table":
        # All of it is checked: a negative cost that the search never saw could hide a better path.
        table: dict[State, dict[State, Cost]] = {}
        shapes = {shape(state) for state in given}
        letters = all(isinstance(state, str) and len(state) == 1 for state in given)
        for state, found in given.items():
            if isinstance(found, Mapping):
                table[state] = read_steps(state, found)
                continue
            if not isinstance(found, Iterable) or (isinstance(found, str) and not letters):
                raise InputError(
                    f"The neighbours of {state!r} must be a list of states, or a mapping from "
                    f"state to cost, not {found!r}."
                )
            table[state] = {}
            for neighbor in found:
                if is_pair(neighbor) and (isinstance(neighbor, list) or neighbor not in given):
                    for to, cost in (neighbor, neighbor[::-1]):
                        known = isinstance(to, Hashable) and to in given
                        strange = isinstance(neighbor, list) or shape(neighbor) not in shapes
                        if isinstance(cost, Number) and (known or strange):
                            raise pairs_error(state, neighbor, to, cost)
                table[state][hashable(neighbor, f"A neighbour of {state!r}")] = 1
        for found in list(table.values()):
            table.update((leaf, {}) for leaf in found if leaf not in table)
        return cls(table)

    def state(self, value: Any, role: str) -> State:
        if hashable(value, f"The {role}") not in self.table:
            raise InputError(
                f"The {role} {value!r} is not in the dict.{did_you_mean(value, self.table)}"
            )
        return value

    def is_test(self, goal: Any) -> bool:
        return callable(goal) and not (isinstance(goal, Hashable) and goal in self.table)

    def steps(self, state: State) -> Iterable[Step]:
        return self.table[state].items()

    def next_states(self, state: State) -> Iterable[State]:
        return self.table[state]

    def equal_steps(self) -> bool:
        return self.prices <= 1

    def turned(self) -> Space:
        return self.back

    @cached_property
    def prices(self) -> int:
        return len({cost for steps in self.table.values() for cost in steps.values()})

    @cached_property
    def back(self) -> Space:
        table: dict[State, dict[State, Cost]] = {state: {} for state in self.table}
        for state, steps in self.table.items():
            for neighbor, cost in steps.items():
                table[neighbor][state] = cost
        return Table(table)


def read_steps(state: State, costs: Mapping[State, Any]) -> dict[State, Cost]:
    """Check the costs out of a state, and drop the infinite ones."""
    steps: dict[State, Any] = {}
    for neighbor, cost in costs.items():
        number: Any = cost.item() if hasattr(cost, "dtype") else cost  # a uint8 would overflow
        if not isinstance(number, Number) or isinstance(number, complex) or number != number:
            raise InputError(
                f"The step from {state!r} to {neighbor!r} costs {cost!r}: not a number."
            )
        if cost < 0:
            raise InputError(
                f"The step from {state!r} to {neighbor!r} has the negative cost {cost}."
            )
        if cost != inf:
            steps[neighbor] = number
    return steps


def hashable(value: Any, what: str) -> State:
    try:
        hash(value)
    except TypeError:
        raise InputError(f"{what}, {value!r}, cannot be hashed. Use tuples, not lists.") from None
    return value


def is_pair(neighbor: Any) -> TypeGuard[Sequence[Any]]:
    return isinstance(neighbor, tuple | list) and len(neighbor) == 2


def shape(state: State, depth: int = 3) -> Any:
    """How its tuples nest."""
    if isinstance(state, tuple | list):
        return tuple(shape(part, depth - 1) for part in state) if depth else tuple
    return None


def pairs_error(state: State, pair: Any, to: Any, cost: Any) -> InputError:
    return InputError(
        f"The neighbour {pair!r} of {state!r} looks like a state paired with its cost. Give costs "
        f"as a mapping from state to cost: {{{to!r}: {cost!r}, ...}}."
    )
