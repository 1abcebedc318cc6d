"""Checks the states and the costs that a caller's function or dict gives."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from numbers import Number
from typing import Any, TypeGuard

from clew.errors import InputError
from clew.search.states import Cost, State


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


def is_iterable(value: Any) -> bool:
    """An array with no axes has the method, but it raises."""
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
