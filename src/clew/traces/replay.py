"""What a search had seen after any number of its events. The player's replay.js is its twin."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.search.events import BACK, DISCOVER, EXPAND, GOAL, IMPROVE
from clew.search.states import State, place_and_stage, place_of
from clew.traces.log import KINDS, Log

UNSEEN, VISITED, FRONTIER = range(3)


class Replay:
    """A log as arrays, in which states and places are given by their numbers.

    A place is a state of the caller's space. Several states share one where they differ only in
    heading, stage or side. A `step` is a count of events.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self.holds = log.algorithm.frontier.holds
        self.all_states = list(log.numbers)
        numbers: dict[State, int] = {}
        places = [numbers.setdefault(place_of(state), len(numbers)) for state in log.numbers]
        self.all_places = list(numbers)
        self.places = np.array(places, int)  # for each state
        # For each event:
        self.kinds = np.array(log.kinds, np.uint8)
        self.states = np.array(log.states, int)
        self.entered = self.kinds == KINDS[EXPAND]
        self.queued = (self.kinds == KINDS[DISCOVER]) | (self.kinds == KINDS[IMPROVE])

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def ranks(self) -> Array:
        """For each event that queues a state, where it stands: the lowest goes first."""
        log = self.log
        events = np.flatnonzero(self.queued).tolist()
        priority = log.algorithm.frontier.priority
        if priority:
            events.sort(key=lambda at: priority(log.costs[at], log.estimates[log.states[at]]))
        ranks = np.zeros(len(self), int)
        ranks[events] = np.arange(len(events))
        return ranks

    @cached_property
    def repeats(self) -> Array:
        """For each event, whether its place was expanded before, with another heading or side.

        Such an event changes no colour.
        """
        numbers: dict[State, int] = {}
        keys = map(place_and_stage, self.all_states)
        group_of_state = [numbers.setdefault(key, len(numbers)) for key in keys]
        groups = np.array(group_of_state, int)[self.states]
        expansions = np.flatnonzero(self.entered)[::-1]
        first_of_group = np.full(len(numbers), len(self) - 1)
        first_of_group[groups[expansions]] = expansions  # the last write, the earliest event, stays
        first = first_of_group[groups]
        repeats: Array = (first < np.arange(len(self))) & (self.states[first] != self.states)
        return repeats

    def frontier(self, step: int) -> Array:
        """The states that wait, starting with the one that goes next."""
        if self.holds == "stack":
            return self.stack(step)[::-1]
        latest = np.full(len(self.all_states), -1)
        events = np.flatnonzero(self.kinds[:step] != KINDS[GOAL])
        latest[self.states[events]] = events
        waiting = latest[(latest >= 0) & self.queued[latest]]
        ordered: Array = self.states[waiting[np.argsort(self.ranks[waiting])]]
        return ordered

    def stack(self, step: int) -> Array:
        """The states entered and not yet backed out of, from the start."""
        entered = self.entered[:step]
        depths = np.cumsum(entered.astype(int) - (self.kinds[:step] == KINDS[BACK]))
        stack = np.zeros(depths.max(initial=0) + 1, int)
        stack[depths[entered]] = self.states[:step][entered]
        depth = depths[-1] if len(depths) else 0
        return stack[1 : 1 + depth]

    def visited(self, step: int) -> Array:
        """The places expanded, in order, each once."""
        places = self.places[self.states[:step][self.entered[:step]]]
        _, first_visits = np.unique(places, return_index=True)
        return np.take(places, np.sort(first_visits))

    def reached(self, step: int) -> int:
        """How many places have been seen. They are the first so many."""
        return int(self.places[self.states[:step]].max(initial=-1)) + 1

    def roles(self, step: int) -> Array:
        """For each place: UNSEEN, VISITED or FRONTIER."""
        shown = np.flatnonzero(~self.repeats[:step] & (self.kinds[:step] != KINDS[GOAL]))
        roles = np.zeros(len(self.all_places), np.uint8)
        roles[self.places[self.states[shown]]] = np.where(self.queued[shown], FRONTIER, VISITED)
        return roles

    def links(self) -> Iterator[tuple[State, State]]:
        """For each event, the places of its parent and its state. A start is its own parent."""
        places = [self.all_places[at] for at in self.places.tolist()]
        for parent, state in zip(self.log.parents, self.log.states, strict=True):
            yield places[state if parent < 0 else parent], places[state]

    def details(self, step: int) -> dict[str, Any]:
        """The details of the event that has just happened."""
        if not step:
            return {}
        detail_sets = list(self.log.detail_sets)
        return dict(detail_sets[self.log.details[step - 1]])
