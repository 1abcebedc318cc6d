"""`CrowdTimeline`: a crowd's plan on a base map, which gives the drawing at any time."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from clew.caching import cached_property
from clew.kernels.layout import Array
from clew.language import grouped, tr, trn
from clew.presenting import palette
from clew.presenting.base_map import BaseMap, leaps
from clew.presenting.crowd_frame import FEW, CrowdFrame, Trail, UnitMarker
from clew.presenting.drawing import Drawing
from clew.spaces.grid.board import Board

TRAIL_TICKS = 3
CROWD_ROOM = 1400, 760  # in pixels: more than other figures have, since the units are small


class PlanFault(NamedTuple):
    """Where a checked plan first goes wrong."""

    tick: int
    units: list[int]


@dataclass
class CrowdTimeline:
    base_map: BaseMap
    places: Array  # a row for each unit, and a column for each tick
    goals: Array
    arrivals: list[int]
    summary: str  # how the planning ended
    remark: str  # why a plan may not be the best
    fault: PlanFault | None

    @property
    def last_tick(self) -> int:
        return int(self.places.shape[1] - 1)

    @property
    def title(self) -> str:
        return trn("{count} unit", "{count} units", len(self.places))

    @cached_property
    def colours(self) -> list[palette.Colour]:
        """Many units are coloured by where they are bound, so they sort themselves as they go."""
        count = len(self.goals)
        if count <= FEW:
            return palette.UNITS[:count]
        if isinstance(self.base_map, Board):
            points = self.base_map.centres(self.base_map.cells(self.goals))
        else:
            points = self.base_map.points[self.goals]
        left_to_right = np.lexsort(points.T[::-1]).argsort() / (count - 1)
        return [*map(tuple, palette.gradient(palette.SPECTRUM, left_to_right).tolist())]

    def at(self, time: float) -> Drawing:
        """The drawing at a tick or, at a fractional time, between two."""
        tick = int(min(time, self.last_tick))
        faults = []
        if self.fault and tick == min(self.fault.tick, self.last_tick):
            faults = self.places[self.fault.units, tick].tolist()
        is_last = tick == self.last_tick
        trail_start = tick if is_last else max(0, tick - TRAIL_TICKS)
        return Drawing(
            self.base_map,
            title=self.title,
            caption=self.summary if faults or is_last else self.progress_at(tick),
            faults=faults,
            crowd=self.frame(tick, slice(trail_start, tick + 1))._replace(progress=time % 1),
        )

    def overview(self) -> Drawing:
        """Every unit's path, from its start; or else the moment at which the plan goes wrong."""
        if self.fault:
            return self.at(self.fault.tick)
        frame = self.frame(0, slice(None))._replace(has_whole_paths=True)
        return replace(self.at(0), caption=self.summary, crowd=frame)

    def progress_at(self, tick: int) -> str:
        home = sum(tick >= arrival for arrival in self.arrivals)
        away = len(self.arrivals) - home
        return tr(
            "Tick {tick} of {last}: {home} home, {away} on the way",
            tick=grouped(tick),
            last=grouped(self.last_tick),
            home=grouped(home),
            away=grouped(away),
        )

    def frame(self, tick: int, trail_ticks: slice) -> CrowdFrame:
        here = self.places[:, tick]
        there = self.places[:, min(tick + 1, self.last_tick)]
        there = np.where(leaps(self.base_map, here, there), here, there)  # a leap does not glide
        numbers = range(len(here))
        are_home = [tick >= arrival for arrival in self.arrivals]
        goals = self.goals.tolist()
        return CrowdFrame(
            is_few=len(here) <= FEW,
            units=[
                *map(UnitMarker, numbers, self.colours, here.tolist(), there.tolist(), are_home)
            ],
            goals=[*map(UnitMarker, numbers, self.colours, goals, goals, are_home)],
            trails=self.trails(trail_ticks),
        )

    def trails(self, ticks: slice) -> list[Trail]:
        paths = self.places[:, ticks]
        all_leaps = leaps(self.base_map, paths[:, :-1], paths[:, 1:])
        trails = []
        for colour, path, is_leap in zip(self.colours, paths, all_leaps, strict=True):
            stretches = np.split(path, 1 + np.flatnonzero(is_leap)) if is_leap.any() else [path]
            for stretch in stretches:
                if (stretch != stretch[0]).any():
                    trails.append(Trail(colour, stretch.tolist()))
        return trails
