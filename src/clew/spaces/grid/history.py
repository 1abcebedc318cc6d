"""Lets a result be drawn on its grid as that was, however it has been edited since."""

from typing import Any, NamedTuple


class History:
    """A stretch of edits, each a node with its old mark and cost.

    It ends with a copy of the grid, so seldom that an edit's share of that is constant. An old
    result then keeps one stretch alive, and not every later edit.
    """

    def __init__(self) -> None:
        self.edits: list[tuple[int, Any, float]] = []
        self.ending: Any = None


class Version(NamedTuple):
    history: History
    edits: int

    def after(self, undo: tuple[int, Any, float], grid: Any) -> "Version":
        self.history.edits.append(undo)
        if self.edits < max(4096, grid.size // 256):
            return Version(self.history, self.edits + 1)
        return self.ended(grid.copy())

    def ended(self, copy: Any) -> "Version":
        self.history.ending = copy
        return Version(History(), 0)

    def restore(self, grid: Any) -> Any:
        if not (later := self.history.edits[self.edits :]) and self.history.ending is None:
            return grid
        past = (self.history.ending or grid).copy()
        for undo in reversed(later):
            past.paint(*undo)
        return past
