"""Where paths collide. A unit whose path has ended stays where it is."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from clew.crowds.stadium import Path

Passage: TypeAlias = Callable[[Any, Any], Hashable]  # the same for two steps that swap or cross


class Collision(NamedTuple):
    tick: int  # at which the two steps end
    units: tuple[int, int]
    in_passing: bool  # or else they are at one place


def place_at(path: Sequence[Any], tick: int) -> Any:
    return path[min(tick, len(path) - 1)]


def collisions(paths: Sequence[Sequence[Any]], passage: Passage) -> Iterator[Collision]:
    """The earliest first."""
    for tick in range(max(map(len, paths), default=0)):
        places: dict[Any, int] = {}
        passages: dict[Hashable, int] = {}
        for unit, path in enumerate(paths):
            here = path[tick] if tick < len(path) else path[-1]
            if (other := places.setdefault(here, unit)) != unit:
                yield Collision(tick, (other, unit), False)
            elif 0 < tick < len(path) and path[tick - 1] != here:
                other = passages.setdefault(passage(path[tick - 1], here), unit)
                if other != unit:
                    yield Collision(tick, (other, unit), True)


class Traffic:
    """Some paths, for a search that must or would rather keep out of their way."""

    def __init__(self, paths: Iterable[Path], passage: Passage) -> None:
        self.passage, self.horizon = passage, 0
        self.uses = Counter[Hashable]()
        self.parked: dict[int, int] = {}  # from which tick
        for path in paths:
            self.book(path, 1)

    def book(self, path: Path, change: int) -> None:
        """Add one, or with -1 take it out."""
        for tick in range(1, len(path)):
            self.uses[tick, path[tick]] += change
            if path[tick - 1] != path[tick]:
                self.uses[-tick, self.passage(path[tick - 1], path[tick])] += change
        self.horizon = max(self.horizon, len(path))
        if change > 0:
            self.parked[path[-1]] = len(path) - 1
        else:
            del self.parked[path[-1]]

    def meets(self, tail: int, head: int, tick: int) -> bool:
        """Whether a step or a wait that ends at this tick would be a collision."""
        if self.uses.get((tick, head)) or self.parked.get(head, tick + 1) <= tick:
            return True
        return tail != head and bool(self.uses.get((-tick, self.passage(tail, head))))

    def free_from(self, node: int) -> int:
        return next(
            (tick + 1 for tick in range(self.horizon, 0, -1) if self.uses.get((tick, node))), 0
        )
