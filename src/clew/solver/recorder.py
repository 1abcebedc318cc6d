"""Writes down the events of a search."""

from collections.abc import Callable

from clew import limits
from clew.search.events import Event, Kind
from clew.search.problem import NOWHERE, Cost, State
from clew.spaces.functions import Function
from clew.spaces.space import Space


class Recorder:
    """Adds the estimate to each event, and the cost where the algorithm keeps none."""

    def __init__(self) -> None:
        self.start_again()

    def start_again(self) -> None:
        self.events: list[Event] = []
        self.costs: dict[State, Cost] = {}
        self.priced: tuple[State, dict[State, Cost]] = NOWHERE, {}

    def listen_to(self, space: Space, estimate: Callable[[State], Cost] | None) -> None:
        self.space, self.estimate = space, estimate

    def is_full(self) -> bool:
        return len(self.events) >= limits.EVENTS

    def __call__(
        self,
        kind: Kind,
        state: State,
        parent: State,
        cost: Cost | None = None,
        heading: str | None = None,
    ) -> None:
        if self.is_full():
            return
        if cost is None:
            if state not in self.costs:
                self.costs[state] = self.first_cost(state, parent)
            cost = self.costs[state]
        estimate = self.estimate(state) if self.estimate else 0
        parent = None if parent is NOWHERE else parent
        self.events.append(Event(kind, state, parent, cost, estimate, heading))

    def first_cost(self, state: State, parent: State) -> Cost:
        if parent is NOWHERE:
            return 0
        if isinstance(self.space, Function) and not self.space.gave_costs:
            return self.costs[parent] + 1
        if self.priced[0] is not parent:  # a parent's children tend to come together
            self.priced = parent, self.space.exits(parent)
        step = self.priced[1].get(state)
        return self.costs[parent] + (self.space.cost_of([parent, state]) if step is None else step)
