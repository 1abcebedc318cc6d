"""Paints a crowd's units, with their trails and their goals."""

from collections.abc import Callable

import numpy as np

from clew.kernels.layout import Array
from clew.views.drawing import palette
from clew.views.drawing.throng import Throng
from clew.views.image.sheet import Point, Sheet


def draw_throng(
    sheet: Sheet, throng: Throng, points: Callable[[Array], Array], radius: float
) -> None:
    """`points` gives the middle of each of some places."""

    def spots(places: list[int]) -> Array:
        return points(np.array(places, int))

    for home, at in zip(
        throng.homes, spots([each.place for each in throng.homes]).tolist(), strict=True
    ):
        draw_home(sheet, at, radius, home.colour, throng.is_few)
    ways = np.split(
        spots([at for _, way in throng.trails for at in way]),
        np.cumsum([len(way) for _, way in throng.trails], dtype=int),
    )
    for number, ((colour, _), way) in enumerate(zip(throng.trails, ways, strict=False)):
        # Side by side, where they would hide each other.
        aside = radius * 0.16 * (number % 5 - 1) * throng.is_few
        width = max(1, radius * (0.3 if throng.is_few or throng.is_whole else 0.7))
        sheet.line((way + aside).tolist(), paled(colour, 0.5), width)
    here = spots([token.place for token in throng.tokens])
    there = spots([token.to for token in throng.tokens])
    for token, at in zip(
        throng.tokens, (here + (there - here) * throng.share).tolist(), strict=True
    ):
        if token.is_home and not throng.is_few:
            sheet.polygon(square(at, 0.8 * radius), token.colour)
            continue
        sheet.circle(at, radius, token.colour, palette.PAPER if radius >= 6 else None)
        if radius >= 7:
            label = str(token.unit)
            sheet.text(at, label, min(radius * min(1.25, 2.4 / len(label)), 22), palette.PAPER)


def draw_home(sheet: Sheet, at: Point, radius: float, colour: palette.Colour, is_few: bool) -> None:
    if not is_few:
        sheet.polygon(square(at, 0.8 * radius), paled(colour, 0.75))
    else:
        corners = square(at, radius * 1.05)
        sheet.line([*corners, corners[0]], colour, max(1.5, radius / 8))


def square(at: Point, half: float) -> list[Point]:
    return [(at[0] + x * half, at[1] + y * half) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def paled(colour: palette.Colour, share: float) -> palette.Colour:
    red, green, blue = (
        round(own + (floor - own) * share) for own, floor in zip(colour, palette.FLOOR, strict=True)
    )
    return red, green, blue
