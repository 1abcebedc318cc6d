"""Paints a diagram of nodes and links."""

import math
from itertools import pairwise

import numpy as np

from clew.kernels.layout import Array
from clew.views.drawing import palette
from clew.views.drawing.drawing import Drawing
from clew.views.drawing.shading import COLOURS
from clew.views.drawing.stage import Diagram
from clew.views.image.marks import (
    arrow,
    draw_bad_steps,
    draw_ends,
    draw_faults,
    draw_stops,
    farthest,
    heat_colours,
)
from clew.views.image.sheet import Point, Sheet, text_width
from clew.views.image.tokens import draw_throng
from clew.wording import figure

MARGIN = 56, 30  # round a diagram, for its names


def diagram_size(diagram: Diagram, width: float, height: float) -> Point:
    """The room that it takes, of what is offered."""
    across, down = np.maximum(diagram.points.max(axis=0, initial=0), 0.05)
    scale = min(
        (width - 2 * MARGIN[0]) / across, (height - 2 * MARGIN[1]) / down, 160 * diagram.size**0.5
    )
    return across * scale + 2 * MARGIN[0], down * scale + 2 * MARGIN[1]


def draw_diagram(
    sheet: Sheet, drawing: Drawing, diagram: Diagram, corner: Point, size: Point
) -> None:
    span = np.maximum(diagram.points.max(axis=0, initial=0), 0.05)

    def placed(spots: Array) -> list[Point]:
        scaled: list[Point] = (
            spots * (size[0] - 2 * MARGIN[0]) / span[0] + corner + MARGIN
        ).tolist()
        return scaled

    def bends(tail: int, head: int) -> list[Point]:
        return placed(diagram.bends(tail, head)) if diagram.lines else []

    points = placed(diagram.points)
    radius = diagram.spacing() * (size[0] - 2 * MARGIN[0]) / span[0]
    radius = min(max(0.2 * radius, 1.2), 11)
    small = len(diagram.links) <= 60
    pairs = {*map(tuple, diagram.links.tolist())} if diagram.directed and radius > 4 else set()
    labels, fills = (
        [],
        COLOURS[np.zeros(diagram.size, int) if drawing.seen is None else drawing.seen, 0],
    )
    known = np.zeros(diagram.size, bool) if drawing.heat is None else drawing.heat < math.inf
    if drawing.heat is not None:
        fills[known] = heat_colours(drawing.heat[known], farthest(drawing.heat))
    for a, b in diagram.links.tolist():
        tail, head = complex(*points[a]), complex(*points[b])
        way = (head - tail) / (abs(head - tail) or 1)
        # Where there is a way back, each direction keeps to its own right.
        aside = 1j * way * ((b, a) in pairs)
        tail, head = tail + 4 * aside, head + 4 * aside
        line = [(tail.real, tail.imag), *bends(a, b), (head.real, head.imag)]
        if radius <= 4 and known[a] and known[b]:  # the nodes are too small to show their costs
            sheet.line(line, tuple(fills[b].tolist()), 2.5)
        else:
            sheet.line(line, palette.LINK, 1.5 if small else 0.7)
        if pairs:
            tip = head - way * 1.6 * radius
            arrow(sheet, (tip.real, tip.imag), (way.real, way.imag), radius / 2, palette.LINK)
        labels.append((tail + head) / 2 + 9 * aside)
    for drawn in (range(diagram.size), path := drawing.path.tolist()):
        if drawn is path and len(drawn) > 1:
            way_on = (at for a, b in pairwise(path) for at in (*bends(a, b), points[b]))
            sheet.line([points[path[0]], *way_on], palette.PATH, max(4, radius / 2.2))
        for place in drawn if drawn is not path or radius > 4 else ():
            fill = tuple(fills[place].tolist())
            sheet.circle(points[place], radius, fill, palette.FAINT if radius > 2 else None)
    steps = [[points[at] for at in step] for step in drawing.bad_steps]
    draw_bad_steps(sheet, steps, max(radius, 6) * 1.3)
    if small and set(diagram.costs) - {1}:
        for at, cost in zip(labels, diagram.costs, strict=True):
            middle = at.real, at.imag
            sheet.circle(middle, 8, palette.PAPER)
            sheet.text(middle, figure(cost), 11, palette.FAINT)
    draw_stops(sheet, [points[at] for at in drawing.stops], max(radius, 6))
    draw_ends(
        sheet,
        [points[at] for at in drawing.starts],
        [points[at] for at in drawing.goals],
        max(radius, 6) * 1.15,
    )
    if drawing.throng:
        draw_throng(
            sheet, drawing.throng, np.reshape(points, (-1, 2)).__getitem__, max(radius, 3) * 1.1
        )
    draw_faults(sheet, [points[at] for at in drawing.faults], max(radius, 6) * 1.3)

    # The ends are named first, and a name is left out where it would cover another.
    taken: list[tuple[float, float, float]] = []
    named = [*drawing.starts, *drawing.goals, *range(diagram.size if diagram.size <= 80 else 0)]
    for place in list(dict.fromkeys(named))[:400]:
        name = (
            diagram.names[place]
            if len(diagram.names[place]) <= 30
            else diagram.names[place][:29] + "…"
        )
        if drawing.heat is not None and drawing.heat[place] < math.inf:
            name += f": {figure(drawing.heat.item(place))}"
        half, y = text_width(name, 12) / 2, points[place][1] + max(radius, 6) + 10
        x = min(max(points[place][0], corner[0] + half), corner[0] + size[0] - half)
        if all(abs(x - u) > half + width + 3 or abs(y - v) > 13 for u, v, width in taken):
            taken.append((x, y, half))
            sheet.polygon(
                [(x - half, y - 6), (x + half, y - 6), (x + half, y + 7), (x - half, y + 7)],
                palette.PAPER,
            )
            sheet.text((x, y), name, 12, palette.INK)
