"""Sees at once what a search would take for ever to prove: nobody can overtake in single file."""

import numpy as np

from clew.kernels.layout import Arena, Edges


def out_of_order(arena: Arena) -> list[int]:
    """The units of a lone corridor or ring, if they would have to end up in another order."""
    edges = Edges(arena.first, arena.targets, np.zeros(len(arena.targets)))
    back, seen = edges.turned(), set[int]()
    starts, goals = (
        {node: unit for unit, node in enumerate(ends.tolist())}
        for ends in (arena.starts, arena.goals)
    )

    def beside(node: int) -> set[int]:
        rows = (each.targets[each.first[node] : each.first[node + 1]] for each in (edges, back))
        return {other for row in rows for other in row[:3].tolist()}

    def walk(line: list[int]) -> bool:
        """Lengthen it, and say whether it came to its end with no fork."""
        while len(ways := beside(line[-1])) <= 2:
            if not (onward := ways - seen):
                return ways <= {*line[-2:], line[0]}
            seen.add(node := onward.pop())
            line.append(node)
        return False

    for start in starts:
        if start in seen:
            continue
        seen.add(start)
        is_plain = walk(line := [start])
        line.reverse()
        if is_plain and walk(line):
            before, after = (
                [ends[node] for node in line if node in ends] for ends in (starts, goals)
            )
            if len(line) > 2 and line[0] in beside(line[-1]):
                after = after[(turn := after.index(before[0])) :] + after[:turn]
            if before != after:
                return sorted(before)
    return []
