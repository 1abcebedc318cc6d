"""`prepare`: an index that makes later searches of one space faster."""

from typing import TypeVar

from clew import kernels, limits
from clew.errors import InputError, LimitError
from clew.planning.options import DEFAULTS
from clew.planning.plan import plan_for
from clew.planning.request import Request, as_space
from clew.search.budget import Budget, Signal
from clew.search.traits import Trait

Prepared = TypeVar("Prepared")


def prepare(
    space: Prepared, *, timeout: float | None = None, stop: Signal | None = None
) -> Prepared:
    """Index a grid or a network for later calls of `solve`, and give it back.

    An edit drops the index. Without the compiled engine there is none to build. If `timeout` or
    `stop` ends it, it raises `LimitError`, and the space is as it was.
    """
    from clew.planning.indexes import index_for

    budget, inner = Budget().set(None, timeout, stop), as_space(space)
    if Trait.NUMBERED not in inner.traits:
        raise InputError(f"prepare needs {Trait.NUMBERED.value}.")
    if (size := board.size if (board := inner.board()) else inner.size) > limits.PREPARED_STATES:
        raise LimitError(
            f"prepare takes up to {limits.PREPARED_STATES:,} cells or nodes, not {size:,}. "
            "solve works without it."
        )
    if kernels.AVAILABLE and inner.index is None:
        version = inner.version
        inner.keep(index_for(inner, budget), version)
        # The kernel unpacks the index now, and not in the first search.
        plan_for(Request(inner, [None], [None], None, (), DEFAULTS, budget), "solve")
    return space
