"""The steps that a search reports, and the listener that hears them."""

from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from clew.search.states import Cost, State


class Kind(StrEnum):
    DISCOVER = "discover"  # a state joins the frontier
    EXPAND = "expand"  # a state is taken up, or entered
    IMPROVE = "improve"  # a cheaper way to a known state turns up
    BACK = "back"  # the search backs out of a state, to its parent
    TURN = "turn"  # the walker turns on the spot
    GOAL = "goal"  # the state just taken up is a goal

    __hash__ = str.__hash__  # an enum's own is slow


DISCOVER, EXPAND, IMPROVE, BACK, TURN, GOAL = Kind


class Event(NamedTuple):
    """One step of a search. A start's `parent` is None, and only the walker has a `heading`."""

    kind: Kind
    state: State
    parent: State
    cost: Cost
    estimate: Cost
    heading: str | None = None


class Report(Protocol):
    """A listener. Algorithms that keep no costs leave `cost` out.

    `details` may fill the slots of a sentence. A `cue` among them picks the sentence and the line
    of pseudocode in place of the kind, and a `heading` is drawn as an arrow.
    """

    def __call__(
        self, kind: Kind, state: State, parent: State, cost: Cost | None = None, **details: Any
    ) -> None: ...
