"""When a search must give up."""

import math
from collections.abc import Callable
from time import monotonic

from clew import limits
from clew.errors import LimitError, Spent


class Budget:
    """The caller's limit, timeout and stop signal, or else the guard against endless spaces.

    A loop calls `spent` only once it has expanded `due` states, so an idle budget costs one
    comparison a state.
    """

    __slots__ = ("deadline", "due", "guarded", "limit", "stopped", "taken")

    def __init__(
        self,
        limit: int | None = None,
        timeout: float | None = None,
        stopped: Callable[[], bool] | None = None,
        *,
        endless: bool = False,
    ) -> None:
        self.limit = math.inf if limit is None else limit
        self.deadline = math.inf if timeout is None else monotonic() + timeout
        self.stopped = stopped
        self.guarded = endless and limit is None and timeout is None
        self.due = self.taken = 0

    def take(self, expanded: int) -> None:
        """Count a search that has ended, so that the next one gets what is left."""
        self.limit, self.taken, self.due = max(0, self.limit - expanded), self.taken + expanded, 0

    def check(self) -> None:
        """Between searches, where no state is taken up: raise `Spent` if it is time to stop."""
        if self.seconds_left <= 0 or (self.stopped and self.stopped()):
            raise Spent

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    def spent(self, expanded: int, held: int) -> bool:
        """Whether to stop, with `expanded` states taken up and `held` states in memory."""
        if self.guarded and held >= limits.STATES:
            raise endless_space()
        if expanded >= self.limit or self.seconds_left <= 0 or (self.stopped and self.stopped()):
            return True
        # A caller's function may be slow, so a clock or a signal is read at every state. Else
        # the next look comes after about 4,096 more states, however many neighbours each has.
        watched = self.stopped or self.deadline < math.inf
        stride = 1 if watched else 1 + min(expanded, 4096 * expanded // (held + 1))
        self.due = int(min(expanded + stride, self.limit))
        return False


def endless_space() -> LimitError:
    return LimitError(
        f"The search reached {limits.STATES:,} states without ending, so this space may have no "
        "edge. Check that the neighbours function stops at the border. If the space really is "
        f"this big, raise the limit, such as limit={4 * limits.STATES:_}, or give a timeout."
    )
