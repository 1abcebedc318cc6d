"""Perfect mazes, which have one way between any two rooms.

Each generator gives the pairs of rooms to join. A room is row * columns + column.
"""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

Joins: TypeAlias = Iterator[tuple[int, int]]
STRIP = 16  # a strip is this many times as long as it is wide


def below(rng: Random, count: int) -> int:
    """Of Random's methods, only random() is promised to give the same numbers in every Python."""
    return int(rng.random() * count)


def beside(room: int, rows: int, columns: int) -> list[int]:
    row, column = divmod(room, columns)
    ways = (
        (row > 0, -columns),
        (row < rows - 1, columns),
        (column > 0, -1),
        (column < columns - 1, 1),
    )
    return [room + offset for inside, offset in ways if inside]


def backtracker(rows: int, columns: int, rng: Random) -> Joins:
    """Wander, and back up at dead ends: long, winding corridors."""
    joined, stack = bytearray(rows * columns), [0]
    while stack:
        joined[stack[-1]] = True
        if ways := [room for room in beside(stack[-1], rows, columns) if not joined[room]]:
            stack.append(ways[below(rng, len(ways))])
            yield stack[-2], stack[-1]
        else:
            stack.pop()


def prim(rows: int, columns: int, rng: Random) -> Joins:
    """Grow outward from one room: many short dead ends."""
    joined, first = bytearray(rows * columns), below(rng, rows * columns)
    frontier = [(first, first)]
    while frontier:
        chosen = below(rng, len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        old, new = frontier.pop()
        if not joined[new]:
            joined[new] = True
            yield old, new
            frontier += [(new, room) for room in beside(new, rows, columns) if not joined[room]]


def kruskal(rows: int, columns: int, rng: Random) -> Joins:
    """Knock down walls in a random order, unless that makes a loop."""
    leaders = list(range(rows * columns))

    def leader(room: int) -> int:
        while leaders[room] != room:
            leaders[room] = leaders[leaders[room]]
            room = leaders[room]
        return room

    walls = [(a, b) for a in leaders for b in beside(a, rows, columns) if a < b]
    for a, b in sorted(walls, key=lambda _: rng.random()):
        if (one := leader(a)) != (other := leader(b)):
            leaders[one] = other
            yield a, b


def wilson(rows: int, columns: int, rng: Random) -> Joins:
    """Random walks with their loops erased: every maze is equally likely.

    Along a strip, free walks take the square of its length. So there the maze grows from one end,
    and walks turn back STRIP widths ahead, which changes the odds by far less than a millionth.
    """
    if columns > STRIP * rows:
        for a, b in wilson(columns, rows, rng):
            yield a % rows * columns + a // rows, b % rows * columns + b // rows
        return
    joined, exits = bytearray(rows * columns), [0] * (rows * columns)
    joined[0 if rows > STRIP * columns else rows // 2 * columns + columns // 2] = True
    for start in range(rows * columns):
        room, within = start, min(rows, start // columns + STRIP * columns)
        while not joined[room]:  # a later exit overwrites an earlier one, which erases the loop
            ways = beside(room, within, columns)
            exits[room] = ways[below(rng, len(ways))]
            room = exits[room]
        room = start
        while not joined[room]:
            joined[room] = True
            yield room, exits[room]
            room = exits[room]


def division(rows: int, columns: int, rng: Random) -> Joins:
    """Split a chamber with a wall that has one door, then each half: long, straight walls."""
    chambers = [(0, rows, columns)]  # the top left room, the height and the width
    while chambers:
        corner, height, width = chambers.pop()
        if height > width:
            cut = 1 + below(rng, height - 1)
            door = corner + cut * columns + below(rng, width)
            yield door - columns, door
            chambers += (corner, cut, width), (corner + cut * columns, height - cut, width)
        elif width > 1:
            cut = 1 + below(rng, width - 1)
            door = corner + below(rng, height) * columns + cut
            yield door - 1, door
            chambers += (corner, height, cut), (corner + cut, height, width - cut)
