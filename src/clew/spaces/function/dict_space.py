"""A caller's dict, from each state to its neighbours or to a mapping from each to its cost."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from numbers import Number
from typing import Any

from clew.caching import cached_property
from clew.errors import InputError, did_you_mean
from clew.search.states import Cost, State, Step
from clew.search.traits import Trait
from clew.spaces.checks import hashable, is_pair, pairs_error, read_steps, shape
from clew.spaces.links import Links
from clew.spaces.network.network_space import NetworkSpace
from clew.spaces.space import Space

MOST_DRAWN = 100  # of a bigger dict, only the tree of a search is drawn
TRAITS = frozenset({Trait.FINITE, Trait.ENUMERABLE, Trait.REVERSIBLE, Trait.DRAWABLE})


class DictSpace(Space):
    def __init__(self, table: dict[State, dict[State, Cost]]) -> None:
        self.table = table
        self.equal = len({cost for steps in table.values() for cost in steps.values()}) <= 1

    @classmethod
    def read(cls, given: Mapping[State, Any]) -> "DictSpace":
        # All of it is checked: a negative cost that the search never saw could hide a better path.
        table: dict[State, dict[State, Cost]] = {}
        shapes = {shape(state) for state in given}
        letters = all(isinstance(state, str) and len(state) == 1 for state in given)
        for state, found in given.items():
            if isinstance(found, Mapping):
                table[state] = read_steps(state, found)
            elif isinstance(found, Iterable) and (letters or not isinstance(found, str)):
                table[state] = read_neighbors(state, found, given, shapes)
            else:
                raise InputError(
                    f"The neighbours of {state!r} must be a list of states, or a mapping from "
                    f"state to cost, not {found!r}."
                )
        for steps in list(table.values()):
            table.update((leaf, {}) for leaf in steps if leaf not in table)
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

    def states(self) -> Iterable[State]:
        return self.table

    def next_states(self, state: State) -> Iterable[State]:
        return self.table[state]

    @property
    def traits(self) -> Set[Trait]:
        return TRAITS | {Trait.EQUAL_STEPS} if self.equal else TRAITS

    def turned(self) -> Space:
        return self.back

    @cached_property
    def back(self) -> Space:
        table: dict[State, dict[State, Cost]] = {state: {} for state in self.table}
        for state, steps in self.table.items():
            for neighbor, cost in steps.items():
                table[neighbor][state] = cost
        return DictSpace(table)

    def board(self) -> None:
        return None

    def links(self, touched: Sequence[State]) -> Links | None:
        if len(self.table) > MOST_DRAWN:
            return None
        edges = [(a, b, float(cost)) for a in self.table for b, cost in self.steps(a)]
        directed = {*edges} != {(b, a, cost) for a, b, cost in edges}
        return NetworkSpace.joining(self.table, edges, directed).links(touched)


def read_neighbors(
    state: State, found: Iterable[Any], given: Mapping[State, Any], shapes: Set[Any]
) -> dict[State, Cost]:
    """Neighbours that cost 1. A pair that is not a key may be a state with its cost, by mistake."""
    steps: dict[State, Cost] = {}
    for neighbor in found:
        if is_pair(neighbor) and (isinstance(neighbor, list) or neighbor not in given):
            is_strange = isinstance(neighbor, list) or shape(neighbor) not in shapes
            for to, cost in (neighbor, neighbor[::-1]):
                is_known = isinstance(to, Hashable) and to in given
                if isinstance(cost, Number) and (is_known or is_strange):
                    raise pairs_error(state, neighbor, to, cost)
        steps[hashable(neighbor, f"A neighbour of {state!r}")] = 1
    return steps
