"""The options of a search, checked once."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Real
from time import monotonic
from typing import Any, Protocol, TypeAlias

from clew import limits
from clew.errors import InputError, did_you_mean
from clew.search.problem import Cost
from clew.spaces.moves import RULES

ALGORITHMS = (
    "auto",
    "bfs",
    "dijkstra",
    "astar",
    "greedy",
    "jps",
    "dfs",
    "relabel",
    "brute-force",
    "walker",
    "theta",
)
ALIASES = {"a*": "astar", "a-star": "astar", "theta*": "theta", "bruteforce": "brute-force"}
# The options that only some algorithms take.
TAKEN_BY = {
    "heuristic": ("astar", "greedy"),
    "weight": ("astar",),
    "heading": ("walker",),
    "first": ("walker",),
}

Heuristic: TypeAlias = str | Callable[..., Cost]


class Signal(Protocol):
    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Options:
    algorithm: str = "auto"
    heuristic: Heuristic | None = None
    weight: float | None = None
    limit: int | None = None
    timeout: float | None = None
    stop: Signal | None = None
    backward: bool = False
    heading: str | None = None
    first: str | None = None
    engine: str | None = None
    turn_cost: float | None = None
    via: Any = None
    all_goals: bool = False
    nearest: bool = False
    began: float = field(default_factory=monotonic)

    @property
    def seconds_left(self) -> float | None:
        return None if self.timeout is None else self.began + self.timeout - monotonic()

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Options":
        for name in given.keys() - NAMES:
            if name in RULES:
                raise InputError(
                    f"{name} is a rule of the grid. Give it when you build or load one."
                )
            raise InputError(f"There is no option {name!r}.{did_you_mean(name, NAMES)}")
        given = given | {"algorithm": algorithm_name(given.get("algorithm", "auto"))}
        options = cls(**given)
        for name in TAKEN_BY:
            if given.get(name) is not None and not options.takes(name):
                raise InputError(
                    f"{name} does not apply to {options.algorithm}. It goes with the algorithm "
                    f"{' or '.join(TAKEN_BY[name])}{', or with turn_cost' * (name == 'heading')}."
                )
        options.check_values()
        return options

    def takes(self, name: str) -> bool:
        if name == "heading" and self.turn_cost is not None:
            return True
        return self.algorithm in TAKEN_BY.get(name, ALGORITHMS)

    def check_values(self) -> None:
        for name in ("weight", "limit", "timeout", "turn_cost"):
            value: Any = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and operator.ge(value, 0)):
                raise InputError(f"{name} must be a number of 0 or more, not {value!r}.")
        if self.limit is not None and self.limit != math.inf and self.limit % 1:
            raise InputError(f"limit counts states, so it cannot be {self.limit!r}.")
        if self.weight is not None and self.weight > limits.COST:
            raise InputError("That weight is too large. To follow the estimate alone, use greedy.")
        if self.turn_cost is not None and self.turn_cost > limits.COST:
            raise InputError(f"turn_cost is past the limit of {limits.COST:g}.")
        if self.all_goals and (self.nearest or self.backward):
            raise InputError("all_goals has no one goal, so it takes neither nearest nor backward.")
        if self.backward and self.heading and self.turn_cost is not None:
            raise InputError(
                "A starting heading needs a search from the start. Leave out backward."
            )
        if self.engine not in (None, "python", "compiled"):
            raise InputError(f"engine is 'python' or 'compiled', not {self.engine!r}.")
        if self.stop is not None and not hasattr(self.stop, "is_set"):
            raise InputError(f"stop takes a threading.Event, not {self.stop!r}.")


NAMES = {each.name for each in fields(Options)} - {"began"}


def algorithm_name(given: object) -> str:
    name = str(given).strip().lower().replace("_", "-")
    name = ALIASES.get(name, name)
    if name not in ALGORITHMS:
        hint = did_you_mean(given, ALGORITHMS) or f" Choose from {', '.join(ALGORITHMS)}."
        raise InputError(f"There is no algorithm {given!r}.{hint}")
    return name
