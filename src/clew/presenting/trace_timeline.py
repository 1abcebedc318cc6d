"""`TraceTimeline`: one search's events on a base map, which gives the drawing at any step."""

from dataclasses import dataclass, replace

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.language import tr, trn
from clew.presenting.drawing import Drawing
from clew.traces.replay import Replay


@dataclass
class TraceTimeline:
    replay: Replay
    outcome: Drawing  # of the result alone, with the search's label as its title
    status: str
    sought: str  # what the player's sentences call the goal
    guidance: str  # the heuristic and its weight, in words
    message: str  # says so if the trace was cut short

    @property
    def last_step(self) -> int:
        return len(self.replay)

    @cached_property
    def places(self) -> Array:
        """For each of the replay's places, the same place on the base map."""
        return self.outcome.base_map.places(self.replay.all_places)

    def at(self, step: int) -> Drawing:
        """The drawing after so many events. Past the end, it stays as it ended."""
        replay = self.replay
        step = min(step, self.last_step)
        roles = np.zeros(self.outcome.base_map.size, np.uint8)
        roles[self.places] = replay.roles(step)
        is_depth_first = replay.holds == "stack"
        stack = self.places[replay.places[replay.stack(step if is_depth_first else 0)]]
        heading = replay.details(step).get("heading")
        drawing = replace(
            self.outcome,
            roles=roles,
            role_names=(tr("visited"),) if is_depth_first else (tr("visited"), tr("frontier")),
            walker=(int(stack[-1]), heading) if heading else None,
        )
        counts = self.counts_at(step)
        if step == self.last_step:
            return replace(drawing, caption=f"{drawing.caption}; {counts}")
        latest = self.places[replay.places[replay.log.states[step - 1]]] if step else None
        return replace(drawing, path=stack, caption=counts, faults=(), bad_steps=(), latest=latest)

    def counts_at(self, step: int) -> str:
        replay = self.replay
        entries = replay.log.algorithm.reenters  # the word for them, if states are entered again
        count = int(np.count_nonzero(replay.entered[:step]))
        if entries == "tries":
            return trn("{count} try", "{count} tries", count)
        if entries:
            return trn("{count} entry", "{count} entries", count)
        visited = trn("{count} visited", "{count} visited", len(replay.visited(step)))
        reached = trn("{count} reached", "{count} reached", replay.reached(step))
        return f"{visited}, {reached}"
