"""The budget of a call: its limit, timeout and stop signal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from math import inf
from numbers import Real
from threading import Event
from time import perf_counter
from types import SimpleNamespace
from typing import Any, Protocol

from clew import limits
from clew.errors import Advice, InputError, LimitError, Spent


class Signal(Protocol):
    """A stop signal, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class Budget:
    """The caller's limit, timeout and stop signal, which all the phases of a call share.

    A loop calls `spent` only once it has expanded `due` states, so an idle budget costs one
    comparison a state.
    """

    # These defaults are the class's, so that a budget with no bounds costs next to nothing to make.
    limit = inf  # the expansions that are left
    deadline = inf  # by `time.perf_counter`, since `monotonic` may tick only every 16 ms on Windows
    max_cost: Any = inf  # nothing dearer is sought
    stop: Signal | None = None
    due = 0  # the count of expansions at which a loop must next call `spent`
    taken = 0  # the expansions of the searches that have ended
    guarded = False  # whether to raise once a search holds too many states, as on an endless space
    # Hears the progress of long work: what is being done, how much is done, and out of how much.
    tell: Callable[[str, int, int], None] = staticmethod(lambda doing, done, total: None)

    def set(self, limit: float | None, timeout: float | None, stop: Signal | None) -> "Budget":
        """Check and take a caller's options. The timeout runs from now."""
        self.limit = inf if limit is None else amount(limit, "limit")
        self.deadline = inf if timeout is None else perf_counter() + amount(timeout, "timeout")
        self.stop = stop
        if limit is not None and limit != inf and limit % 1:
            raise InputError(f"limit counts states, so it cannot be {limit!r}.")
        if stop is not None and not hasattr(stop, "is_set"):
            raise InputError(f"stop takes a threading.Event, not {stop!r}.")
        return self

    def share(self, runs: int) -> "Budget":
        """A budget for one of so many runs: the whole limit, and an even part of the time left."""
        part = Budget().set(self.limit, max(0, self.deadline - perf_counter()) / runs, self.stop)
        part.max_cost = self.max_cost
        return part

    def within(self, seconds: float) -> "Budget":
        """A copy that ends within so many seconds from now."""
        part = copy(self)
        part.deadline = min(self.deadline, perf_counter() + seconds)
        return part

    @contextmanager
    def cancellable(self) -> Iterator["Budget"]:
        """A copy for other threads, which also ends when this block is left, as by Ctrl-C."""
        part = copy(self)
        left = Event()
        part.stop = SimpleNamespace(is_set=lambda: left.is_set() or self.is_up())
        try:
            yield part
        finally:
            left.set()

    def take(self, expanded: int) -> None:
        """Count a search that has ended, so that the next one gets what is left."""
        self.limit = max(0, self.limit - expanded)
        self.taken += expanded
        self.due = 0

    def is_up(self) -> bool:
        """Whether the time has run out, or the stop signal is set."""
        return perf_counter() >= self.deadline or (self.stop is not None and self.stop.is_set())

    def check(self) -> None:
        """Raise `Spent` if the budget is up. For work that expands no states."""
        if self.is_up():
            raise Spent

    def spent(self, expanded: int, held: int) -> bool:
        """Whether to stop, after `expanded` expansions and with `held` states in memory."""
        if self.guarded and held >= limits.STATES:
            raise endless_space()
        if expanded >= self.limit or self.is_up():
            return True
        # A caller's function may be slow, so a clock or a signal is read at every state. Else
        # the next look comes after about 4,096 more states, however many neighbours each has.
        watched = self.stop is not None or self.deadline < inf
        stride = 1 if watched else 1 + min(expanded, 4096 * expanded // (held + 1))
        self.due = int(min(expanded + stride, self.limit))
        return False


def amount(value: Any, name: str) -> float:
    """An option's value as a float of 0 or more."""
    is_number = isinstance(value, (int, float, Real)) and value == value  # which NaN is not
    if not is_number or value < 0:
        raise InputError(f"{name} must be a number of 0 or more, not {value!r}.")
    try:
        number = float(value)
    except OverflowError:
        return inf
    return number if number < 1e300 else inf


def endless_space() -> LimitError:
    return LimitError(
        f"The search reached {limits.STATES:,} states without ending, so this space may have no "
        "edge. Check that the neighbours function stops at the border.",
        Advice("If it really is this big, give a timeout or {}.", limit=4 * limits.STATES),
    )
