"""Counts and lists the loop-free paths along the steps that lie on best ways."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

Key: TypeAlias = Any


class Ties:
    """Paths run from `starts` to `goals`, and `before` gives the keys that step to each key.

    A loop comes back to a `spot`, which several keys may share. Only free steps make one, and the
    spots that they tie together are a knot. Counting the ways through a knot is as hard as listing
    them, so there they are listed, with a call of `tick` for each; elsewhere counts just add up.
    """

    def __init__(
        self,
        starts: Collection[Key],
        goals: Collection[Key],
        before: Mapping[Key, list[Key]],
        spot: Mapping[Key, Hashable],
        tick: Callable[[bool], None],
    ) -> None:
        self.starts, self.goals, self.spot = starts, goals, spot
        knots = list(knots_of(before, spot, tick))
        knot = {key: number for number, keys in enumerate(knots) for key in keys}
        outside = {key: [old for old in before[key] if knot[old] != knot[key]] for key in knot}
        exits = {*goals, *(old for olds in outside.values() for old in olds)}

        def ways_to(key: Key) -> Iterator[list[Key]]:
            """Back from a key, within its knot."""
            if len(knots[knot[key]]) == 1:
                yield [key]
                return
            for way in self.walk([key], lambda at: (k for k in before[at] if knot[k] == knot[at])):
                tick(True)
                yield way

        entries: dict[Key, int] = {}
        counts: dict[Key, int] = {}
        for keys in knots:
            tick(False)
            for key in keys:
                entries[key] = (key in starts) + sum(counts[old] for old in outside[key])
            for key in exits.intersection(keys):
                counts[key] = sum(entries[way[-1]] for way in ways_to(key))
        self.count = sum(counts[goal] for goal in goals)

        self.keys: set[Key] = set()  # those on any of the paths
        wanted = set(goals)
        for keys in reversed(knots):
            tick(False)
            for way in (way for key in wanted.intersection(keys) for way in ways_to(key)):
                if entries[way[-1]]:
                    self.keys.update(way)
                    wanted.update(outside[way[-1]])
        self.before = {key: [old for old in before[key] if old in self.keys] for key in self.keys}

    def __iter__(self) -> Iterator[list[Key]]:
        """Each path, from its goal back to its start."""
        ways = self.walk(filter(self.keys.__contains__, self.goals), self.before.__getitem__)
        return (way[:] for way in ways if way[-1] in self.starts)

    def walk(
        self, firsts: Iterable[Key], onward: Callable[[Key], Iterable[Key]]
    ) -> Iterator[list[Key]]:
        """Every way on from the first keys that repeats no spot, in one list that changes."""
        way: list[Key] = []
        spots, untried = set[Hashable](), [iter(firsts)]
        while untried:
            for key in untried[-1]:
                if self.spot[key] not in spots:
                    way.append(key)
                    spots.add(self.spot[key])
                    untried.append(iter(onward(key)))
                    yield way
                    break
            else:
                untried.pop()
                if way:
                    spots.remove(self.spot[way.pop()])


def knots_of(
    before: Mapping[Key, list[Key]], spot: Mapping[Key, Hashable], tick: Callable[[bool], None]
) -> Iterator[list[Key]]:
    """The keys of each strong component of the spots, earliest first (Gabow, 2000)."""
    keys_at: dict[Hashable, list[Key]] = {}
    for key in before:
        keys_at.setdefault(spot[key], []).append(key)
    depth: dict[Hashable, int | None] = {}  # a place in `unsettled`, and None once it has a knot
    unsettled: list[Hashable] = []
    roots: list[int] = []
    stack: list[tuple[int, Iterator[Hashable]]] = [(-1, iter(keys_at))]
    while stack:
        for each in stack[-1][1]:
            if each not in depth:
                tick(False)
                roots.append(len(unsettled))
                depth[each] = roots[-1]
                unsettled.append(each)
                olds = [spot[old] for key in keys_at[each] for old in before[key]]
                stack.append((roots[-1], iter(olds)))
                break
            while (met := depth[each]) is not None and roots[-1] > met:
                roots.pop()
        else:
            if roots[-1:] == [first := stack.pop()[0]]:
                knot, unsettled[first:] = unsettled[roots.pop() :], []
                depth.update(dict.fromkeys(knot))
                yield [key for each in knot for key in keys_at[each]]
