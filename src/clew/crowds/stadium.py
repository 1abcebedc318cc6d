"""An arena as the plain engine reads it, and a plan as its paths."""

from collections.abc import Hashable, Sequence
from typing import TypeAlias

import numpy as np

from clew.kernels.layout import FAR, Arena, Array

Path: TypeAlias = Sequence[int]  # a node for each tick, up to the one from which it stays


class Stadium:
    def __init__(self, arena: Arena) -> None:
        self.size, self.units = len(arena.first) - 1, range(len(arena.starts))
        self.starts, self.goals = arena.starts.tolist(), arena.goals.tolist()
        # For each unit, from each node to its goal.
        self.steps: list[Sequence[int]] = [row.data for row in arena.steps]
        self.first, self.targets = arena.first.data, arena.targets.data
        self.crossings = None if arena.crossings is None else arena.crossings.data

    def ways(self, node: int) -> list[int]:
        return self.targets[self.first[node] : self.first[node + 1]].tolist()

    def choices(self, unit: int, node: int) -> list[int]:
        """Where a unit may be after a step or a wait, and still get home."""
        return [to for to in (*self.ways(node), node) if self.steps[unit][to] != FAR]

    def passage(self, tail: int, head: int) -> Hashable:
        """What a step goes through. Two that swap or cross would be in it at once."""
        if self.crossings is not None:
            crossing = self.crossings[self.first[tail] + self.ways(tail).index(head)]
            if crossing >= 0:
                return crossing
        return min(tail, head), max(tail, head)


def noise(salt: int, one: int, other: int) -> int:
    """32 bits that pass for random, and are the same in the kernels."""
    mixed = (salt + (one << 32) + other) * 0x9E3779B97F4A7C15 % 2**64
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 % 2**64 >> 32


def arrivals(plan: Array) -> Array:
    """For each unit, the tick from which it never moves again."""
    away = (plan != plan[-1])[::-1]
    return np.where(away.any(axis=0), len(plan) - away.argmax(axis=0), 0)


def cost_of(plan: Array) -> int:
    return int(arrivals(plan).sum())


def ticks_in(paths: Sequence[Path]) -> int:
    return sum(map(len, paths)) - len(paths)


def paths_of(plan: Array) -> list[Path]:
    return [path[: last + 1].tolist() for path, last in zip(plan.T, arrivals(plan), strict=True)]


def plan_of(paths: Sequence[Path]) -> Array:
    plan = np.empty((max(map(len, paths)), len(paths)), np.int32)
    for column, path in zip(plan.T, paths, strict=True):
        column[: len(path)], column[len(path) :] = path, path[-1]
    return plan
