"""The lessons in the playground's menu."""

from typing import Any, NamedTuple

from clew.maps.load import load
from clew.playground.api import editable


class Lesson(NamedTuple):
    title: str
    example: str
    search: dict[str, Any]
    notice: str
    attempt: str
    ends: tuple[tuple[int, int], ...] = ()


LESSONS = [
    Lesson(
        "A maze is a table",
        "emoji",
        {"algorithms": ["bfs"]},
        "A search never sees the whole picture. It only asks a cell for its neighbours: the open "
        "cells up, down, left and right of it.",
        "Choose Look, and click cells to see their neighbours. Which has the fewest?",
    ),
    Lesson(
        "Brute force",
        "yard",
        {"algorithms": ["brute-force"]},
        "Trying every path does find the best one. But even this small yard takes 1,501 tries, "
        "and most of them repeat work that was already done.",
        "Rub out the wall, then make a bigger empty map. When does it give up?",
    ),
    Lesson(
        "Fewest steps or least cost",
        "swamp",
        {"algorithms": ["bfs", "dijkstra"]},
        "Floor costs 1 to enter, and swamp 4. BFS counts only steps, so it wades "
        "straight through. Dijkstra always goes on from the cheapest cell, and walks round.",
        "Dry out the swamp a cell at a time. When does Dijkstra change its mind?",
    ),
    Lesson("The dungeon game", "dungeon", {}, "", ""),
    Lesson(
        "The walker",
        "walker",
        {"algorithms": ["walker"]},
        "The walker sees one cell ahead, and marks where it has been. It steps forward when it "
        "can, turns right when it cannot, and backs out after four turns.",
        "Make it try right first. Then wall off the exit: where does it end up?",
    ),
    Lesson(
        "Depth first, with a stack",
        "stack",
        {"algorithms": ["dfs", "bfs"]},
        "DFS follows one way as far as it goes, and drops a cell from its stack "
        "at each dead end. At the goal the stack is the path: 18 steps, where 16 would do.",
        "Set the moves to 4, which tries up before down. Is the path any better?",
        ((1, 1), (8, 8)),
    ),
    Lesson(
        "Depth first, with labels",
        "labels",
        {"algorithms": ["relabel"]},
        "Each cell is labelled with its distance, and entered again whenever a shorter way turns "
        "up. The search goes on past the goal, until every label is true.",
        "Step through, and find the first label that changes. Then remove the inner walls.",
        ((1, 1), (1, 5)),
    ),
    Lesson(
        "Climbing a hill",
        "hill",
        {"algorithms": ["astar"], "heuristic": "euclidean"},
        "A step may climb by one at most. A* adds a guess of the rest to the cost so far. The "
        "straight line never guesses too high, so these 67 steps are the fewest.",
        "Choose the squared heuristic. How many cells does it save, and what does that cost?",
    ),
    Lesson(
        "Anything with neighbours",
        "knight",
        {"algorithms": ["bfs"]},
        "Nothing in the search has changed, but a square's neighbours are now a knight's jumps. "
        "The far corner is 6 moves away.",
        "Drag the goal next to the start, on the diagonal. Why does that take 4 moves?",
    ),
]


def lesson_data(lesson: Lesson) -> dict[str, Any]:
    scene = editable(load(f"example:{lesson.example}")) | {"search": lesson.search}
    if lesson.ends:
        scene |= {"starts": lesson.ends[:1], "goals": lesson.ends[1:]}
    return lesson._asdict() | {"scene": scene}
