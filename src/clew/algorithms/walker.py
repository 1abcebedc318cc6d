"""The walker: a depth-first search by someone who sees one cell ahead."""

from collections.abc import Callable
from functools import lru_cache

from clew.errors import InputError
from clew.search.algorithm import Algorithm, Frontier, Outcome, Search
from clew.search.events import BACK, EXPAND, GOAL, TURN
from clew.search.states import NOWHERE, State
from clew.search.traits import Trait

TO_THE_RIGHT = {"up": "right", "right": "down", "down": "left", "left": "up"}


def walker(search: Search) -> Outcome:
    """In each cell, four times: step ahead if it is open and unmarked, then turn right."""
    grid, budget = search.space, search.budget
    heading = grid.topology.direction(search.options.heading or "down")
    first = search.options.first and grid.topology.direction(search.options.first)
    if heading not in TO_THE_RIGHT or (first and first not in TO_THE_RIGHT):
        raise InputError("The walker faces up, down, left or right.")

    @lru_cache(maxsize=4096)  # it looks round each cell up to four times
    def around(cell: State) -> dict[str, State]:
        return {grid.headings[move]: to for to, _, move in grid.moves(cell)}

    tell: Callable[..., None] = search.report or (lambda *event, **details: None)
    stack: list[tuple[State, State, str, int]] = []  # cell, parent, heading on entry, turns
    marked: set[State] = set()
    ahead, cell = search.starts[0], NOWHERE

    while True:
        if ahead is not None and ahead not in marked:
            if len(marked) >= budget.due and budget.spent(len(marked), len(marked)):
                return Outcome("stopped", len(marked))
            marked.add(ahead)
            stack.append((ahead, cell, heading, 0))
            tell(EXPAND, ahead, cell, heading=heading)
            if search.is_goal(ahead):
                tell(GOAL, ahead, cell, heading=heading)
                return Outcome("found", len(marked), [frame[0] for frame in stack])
            if first and first != heading:
                heading = first
                tell(TURN, ahead, cell, heading=heading, cue="first")
        else:
            cell, parent, entered, turns = stack.pop()
            heading = TO_THE_RIGHT[heading]
            tell(TURN, cell, parent, heading=heading, cue="look" if turns < 3 else "round")
            if turns < 3:
                stack.append((cell, parent, entered, turns + 1))
            elif stack:
                heading = entered
                tell(BACK, cell, parent, heading=heading)
            else:
                return Outcome("no_path", len(marked))
        cell = stack[-1][0]
        ahead = around(cell).get(heading)  # after backing out, this is the marked dead end


ALGORITHM = Algorithm(
    "walker",
    "Walker",
    walker,
    Frontier("stack"),
    {
        "in each cell, face any first way; then": "first",
        "four times:": None,
        "  if ahead is open and unmarked:": None,
        "    step in, mark it, and search on": EXPAND,
        "    if it is the exit: stop": GOAL,
        "    on failure: back out": BACK,
        "  turn right": TURN,
    },
    {
        EXPAND: "{it} is open and unmarked, so the walker steps {heading} into it.",
        TURN: "The walker turns to face {heading}, to see whether that way is open.",
        "first": "In each cell the walker tries {heading} first, so it faces that way.",
        "round": "That is its fourth turn in {it}, so every way from there has been tried.",
    },
    needs=(Trait.BARE, Trait.GRID, Trait.FOUR_MOVES, Trait.NO_PORTALS, Trait.ONE_START),
    takes=("heading", "first"),
    no_path="No path, and the walker is back on its start",
)
