"""The stated limits, and the refusals that go with them."""

import math

from clew.errors import LimitError

CELLS = 100_000_000
EDGES = 50_000_000
FILE_BYTES = 1_000_000_000
STATES = 5_000_000
EVENTS = 2_000_000
ENTRIES = 120_000
PREPARED_STATES = 5_000_000
LAYERED_STATES = 1_000_000_000
SLOPED_STEPS = 400_000_000
CROWD_STATES = 5_000_000
CROWD_ENTRIES = 500_000_000
CROWD_TRIP = 60_000
CROWD_SECONDS = 20
CROWD_BYTES = 500_000_000
TOUR_GOALS = 15
TOUR_ENTRIES = 100_000_000
FREE_WAYS = 2_000_000
DRAWN_NODES = 1_000_000
GENERATED_SIDE = 4001
MOVES = 256
REACH = 32
# Sums and products of costs this size stay finite.
COST = 1e100


def check_cells(*shape: int) -> None:
    if math.prod(shape) > CELLS:
        size = "×".join(f"{side:,}" for side in shape)
        raise LimitError(f"{size} is past the limit of {CELLS:,} cells or pixels.")


def check_edges(count: int) -> None:
    if count > EDGES:
        raise LimitError(f"{count:,} edges is past the limit of {EDGES:,}.")
