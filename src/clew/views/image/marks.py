"""The marks that boards, diagrams and legends share."""

import math
from collections.abc import Sequence

import numpy as np

from clew.kernels.layout import Array
from clew.views.drawing import palette
from clew.views.image.sheet import Point, Sheet


def draw_stops(sheet: Sheet, stops: Sequence[Point], radius: float) -> None:
    for x, y in stops:
        diamond = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        sheet.polygon(diamond, palette.GOAL, palette.PAPER)


def draw_stair(sheet: Sheet, at: Point, level: str, radius: float) -> None:
    """Where a path leaves for another level."""
    sheet.circle(at, radius, palette.PATH, palette.PAPER)
    sheet.text(at, level, radius * min(1.4, 2.2 / len(level)), palette.PAPER)


def draw_ends(sheet: Sheet, starts: Sequence[Point], goals: Sequence[Point], radius: float) -> None:
    """A start is a disc, and a goal a star."""
    for point in starts:
        sheet.circle(point, radius * 0.9, palette.START, palette.PAPER)
    for x, y in goals:
        reaches = [(radius * (0.55 if tip % 2 else 1.25), math.pi * tip / 5) for tip in range(10)]
        star = [
            (x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in reaches
        ]
        sheet.polygon(star, palette.GOAL, palette.PAPER)


def arrow(sheet: Sheet, at: Point, way: Point, size: float, colour: palette.Colour) -> None:
    corners = [
        complex(*at) + complex(*way) * size * each for each in (1, -0.8 + 0.8j, -0.35, -0.8 - 0.8j)
    ]
    sheet.polygon([(corner.real, corner.imag) for corner in corners], colour, palette.PAPER)


def farthest(costs: Array) -> float:
    return float(costs.max(where=costs < math.inf, initial=0))


def heat_colours(costs: Array, most: float) -> Array:
    stops = np.linspace(0, most or 1, len(palette.HEAT))
    channels = [np.interp(costs, stops, channel) for channel in np.transpose(palette.HEAT)]
    return np.stack(channels, axis=-1).round().astype(np.uint8)


def draw_bad_steps(sheet: Sheet, steps: Sequence[Sequence[Point]], radius: float) -> None:
    for tail, head in ((complex(*a), complex(*b)) for a, b in steps):
        way = (head - tail) / (abs(head - tail) or 1)
        ends = [(at.real, at.imag) for at in (tail + way * radius * 0.7, head - way * radius * 1.2)]
        sheet.line(ends, palette.FAULT, max(2, radius / 4))
        arrow(sheet, ends[1], (way.real, way.imag), max(4, radius / 2), palette.FAULT)


def draw_faults(sheet: Sheet, points: Sequence[Point], radius: float) -> None:
    """A cross sits at a place's corner, so that its writing can be read."""
    for x, y in points:
        draw_cross(sheet, (x + 0.8 * radius, y - 0.8 * radius), max(4, 0.5 * radius))


def draw_cross(sheet: Sheet, at: Point, radius: float) -> None:
    (x, y), arm = at, 0.4 * radius
    sheet.circle(at, radius, palette.FAULT, palette.PAPER)
    for side in (-arm, arm):
        sheet.line([(x - arm, y - side), (x + arm, y + side)], palette.PAPER, radius / 4)
