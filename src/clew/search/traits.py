"""What a space or a request declares of itself, and an algorithm or a kernel may need."""

from enum import Enum


class Trait(Enum):
    """Each value ends the sentence "This algorithm needs …"."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and a plan takes many

    FINITE = "a space that is known to end"
    NUMBERED = "a grid or a network"  # it has arrays for the kernels
    REVERSIBLE = "to know what leads to a state: a grid, a network or a dict"
    EQUAL_STEPS = "all steps to cost the same"
    BARE = "a search with neither turn_cost nor all_goals, nor via in a trace"

    GRID = "a grid"
    PLAIN_WALLS = "plain walls, with no heights, thin walls, arrows, wrap or portals"
    NO_PORTALS = "a grid with no portals"
    NO_WRAP = "a grid that does not wrap"
    SQUARE_CELLS = "cells that are square and in no degrees, and no slope"
    EQUAL_CELLS = "all cells to cost the same"
    WHOLE_STEPS = "each step to pay a whole 1 to 255, for the cell that it enters and no other"
    FOUR_MOVES = "a flat grid of 4 moves"
    EIGHT_MOVES = "a flat grid of 8 moves"
    STRAIGHT_LINES = "a flat grid of 4 or 8 moves"
    NO_CUTTING = "corners='never'"
    ROOMY = "a grid that is not a thread"  # a line of a bit board takes 24 bytes, however short

    ONE_START = "one start"
    ONE_GOAL = "one goal"
    KNOWN_GOALS = "to know the goals, so they cannot be a test"
    ESTIMATE = "a heuristic: give a function of the state"
    LOWER_BOUND = "an estimate that is never too high"
