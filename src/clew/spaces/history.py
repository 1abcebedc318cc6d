"""Lets a result be drawn on its space as that was, however it has been edited since."""

from collections.abc import Callable
from typing import Any, NamedTuple

from clew.kernels.layout import Index
from clew.spaces.space import EDITING, Space


class History:
    """A stretch of edits, each as the arguments of the `paint` that undoes it.

    It ends with a copy of the space, so seldom that an edit's share of that is constant. An old
    result then keeps one stretch alive, and not every later edit.
    """

    def __init__(self) -> None:
        self.edits: list[tuple[int, Any, float]] = []
        self.ending: Any = None


class Version(NamedTuple):
    history: History
    edits: int

    def after(self, undo: tuple[int, Any, float], space: "Editable") -> "Version":
        self.history.edits.append(undo)
        if self.edits < max(4096, space.size // 256):
            return Version(self.history, self.edits + 1)
        return self.ended(space.copy())

    def ended(self, copy: Space) -> "Version":
        self.history.ending = copy
        return Version(History(), 0)


class Editable(Space):
    """A space whose `version` is a Version."""

    paint: Callable[[int, Any, float], None]

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"version": Version(History(), 0)}

    def keep(self, index: Index, version: Version) -> None:
        with EDITING:
            if version is self.version:  # another thread may have edited since
                super().keep(index, version)

    def as_of(self, version: Version) -> Space:
        with EDITING:
            history, edits = version
            if not (later := history.edits[edits:]) and history.ending is None:
                return self
            past: Any = (history.ending or self).copy()
            for undo in reversed(later):
                past.paint(*undo)
            return past  # type: ignore[no-any-return]
