"""Says what each pixel is: floor, wall, a mark or something that the legend names."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from clew.errors import InputError
from clew.formats.grids.thin_walls import gaps
from clew.formats.text.characters import Meaning, read_meaning
from clew.kernels.layout import Array

FLOOR, WALL, GREEN, RED, OTHER, NAMED = range(6)

# Colours are handled by bins of 5 bits a channel. This is the colour of each bin.
BINS = np.indices((32, 32, 32), np.float32).reshape(3, -1).T * (255 / 31)
DISTINCT = 60  # how far apart two colours are, at least, in RGB
MOST_NAMED = 100
SWAMP = (189, 156, 99)  # in the pictures that `clew generate` writes, where it costs 4


@dataclass(frozen=True)
class Inks:
    labels: Array  # for each pixel; NAMED and above are places in `meanings`
    meanings: list[Meaning]
    wall: str  # the colour's name
    crisp: bool  # there is no blur and no noise, so every pixel counts


def bins_of(image: Image.Image) -> Array:
    red, green, blue = (np.asarray(band) >> 3 for band in image.split())
    bins: Array = red.astype(np.uint16)
    for band in (green, blue):
        bins <<= 5
        bins |= band
    return bins


def census(bins: Array) -> Array:
    """The share of the pixels in each bin, from whole rows and columns so as to miss no line."""
    stride = bins.size // 300_000 | 1
    sample = bins if stride == 1 else np.append(bins[::stride], bins[:, ::stride])
    shares: Array = np.bincount(sample.ravel(), minlength=len(BINS)) / sample.size
    return shares


def apart(colour: Array) -> Array:
    distances: Array = np.linalg.norm(BINS - colour, axis=1)
    return distances


def commonest(shares: Array) -> Array:
    """The commonest colour, allowing for noise that spreads it over neighbouring bins."""
    likely = np.argsort(shares)[-24:]
    near = np.linalg.norm(BINS[likely, None] - BINS[likely], axis=2) < DISTINCT / 2
    colour: Array = BINS[
        likely[np.argmax((near @ shares[likely] + shares[likely]) * (shares[likely] > 0))]
    ]
    return colour


def main_colours(shares: Array) -> tuple[Array, Array]:
    """The two colours that most of a picture is drawn in. A blur between them is neither."""
    first = commonest(shares)
    away = apart(first)
    weights = shares * away**2 * (away > DISTINCT / 2)
    if not weights.any():
        return first, np.where(first.mean() < 128, BINS[-1], BINS[0])
    return first, commonest(weights)


def rim(layer: Array) -> Array:
    """The outermost pixels, in order round the edge."""
    return np.concatenate([layer[0], layer[1:, -1], layer[-1, -2::-1], layer[-2:0:-1, 0]])


def box_of(mask: Array) -> tuple[slice, slice]:
    rows, columns = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    return (
        np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        if len(rows)
        else np.s_[0:1, 0:1]
    )


def without_surround(bins: Array) -> tuple[slice, slice]:
    """Where the maze is, if it lies on a background of a colour that it does not use itself."""
    whole = np.s_[0 : bins.shape[0], 0 : bins.shape[1]]
    own = apart(commonest(census(rim(bins)[None]))) < DISTINCT / 2
    if not own[rim(bins)].all():
        return whole
    box = box_of(~own[bins])
    shares = census(bins[box])
    first, second = main_colours(shares)
    between = np.abs(apart(first) + apart(second) - np.linalg.norm(first - second)) < 8
    # A grey surround may turn up inside as the blur between black and white.
    unused = shares[own].sum() < 0.02 + 0.1 * between[own].any()
    unused &= min(apart(first)[own].min(), apart(second)[own].min()) > 0
    # What is left must hold walls of its own, which run across it as no mark does.
    spans = box_of((apart(second) < DISTINCT / 2)[bins[box]])
    walled = all(
        2 * (part.stop - part.start) > size
        for part, size in zip(spans, bins[box].shape, strict=True)
    )
    return box if unused and walled else whole


def marks_lie_on(
    bins: Array, shares: Array, is_inner: Array, mains: tuple[Array, Array]
) -> bool | None:
    """Whether a green and a red mark both lie wholly on the inner colour, or both on the other."""
    red, green, blue = BINS.T
    third = np.minimum(*map(apart, mains)) > 1.5 * DISTINCT
    verdicts = set()
    for ink in (
        green > np.maximum(red, blue) + DISTINCT,
        red > np.maximum(green, blue) + 2 * DISTINCT,
    ):
        if not shares[ink & third].any():
            return None
        rows, columns = box_of((ink & third)[bins])
        around = rim(
            bins[
                max(rows.start - 2, 0) : rows.stop + 2, max(columns.start - 2, 0) : columns.stop + 2
            ]
        )
        verdicts.add(round(float(is_inner[around].mean()), 1))
    return {0.0: False, 1.0: True}.get(verdicts.pop()) if len(verdicts) == 1 else None


def wall_and_floor(bins: Array, shares: Array) -> tuple[Array, Array]:
    """The border's main colour is wall, unless it is the paper that the maze is drawn on."""
    outer, inner = main_colours(shares)
    is_inner = apart(inner) < apart(outer)
    if is_inner[rim(bins)].mean() > 0.5:
        outer, inner, is_inner = inner, outer, ~is_inner
    if (on_inner := marks_lie_on(bins, shares, is_inner, (outer, inner))) is not None:
        return (outer, inner) if on_inner else (inner, outer)
    is_inner &= apart(inner) < 0.6 * np.linalg.norm(inner - outer)
    border = is_inner[rim(bins)]
    black_on_paper = np.ptp(inner) < DISTINCT and inner.mean() < min(outer.mean(), 140)
    if 0 < border.mean() < 0.15 and not black_on_paper and outer.mean() < 200:
        return outer, inner
    mask = is_inner[bins]
    mask = mask[box_of(mask)]
    sparse, outline = mask.mean() < 0.35, rim(mask)
    if not sparse and len(gaps(~border)) == 2 and outline.mean() < 0.5:
        return outer, inner  # the inner colour only leaks out through two openings
    doors = len(gaps(outline))
    encloses = outline.mean() > 0.8 and doors <= 2
    if border.mean() >= 0.15 and not black_on_paper and not encloses:
        return outer, inner
    if outer.min() > 200:
        is_paper = black_on_paper or sparse or encloses
    else:
        busy = np.count_nonzero(mask[:, 1:] & ~mask[:, :-1]) > 4 * len(mask)
        # A dark border may close a maze whose outer corridor happens to be almost whole.
        is_paper = (black_on_paper and outer.mean() > 170) or (
            encloses and (sparse or (doors == 2 and busy))
        )
    return (inner, outer) if is_paper else (outer, inner)


def read_colours(legend: Mapping[Any, Any] | None, shares: Array) -> list[tuple[Array, Meaning]]:
    """Each colour of a legend as the picture has it, which may be some way off the name."""
    if not isinstance(legend, Mapping | None) or len(legend or ()) > MOST_NAMED:
        raise InputError(f"A legend is a dict of up to {MOST_NAMED} colours and their costs.")
    named = []
    for key, value in (legend or {}).items():
        try:
            colour = np.array(ImageColor.getrgb(key) if isinstance(key, str) else key, float)[:3]
            distances = apart(colour)
        except (ValueError, TypeError, IndexError):
            raise InputError(
                f"{key!r} is not a colour. Give a name, or a code like #00ff00."
            ) from None
        nearest = distances[shares > 0].min()
        if nearest > 2.2 * DISTINCT:
            raise InputError(f"the picture has no colour like {key!r}.")
        likeness = np.exp(-(distances - nearest).clip(0) / 15) * (distances <= 2.2 * DISTINCT)
        named.append((BINS[np.argmax(shares * likeness)], read_meaning(str(key), value)))
    return named


def read_inks(bins: Array, legend: Mapping[Any, Any] | None) -> Inks:
    shares = census(bins)
    present = shares > 0
    if legend:  # it may name a colour that is too rare for the census
        present[bins] = True
        shares += present * 1e-9
    named, swamp = read_colours(legend, shares), apart(np.array(SWAMP)) < 4
    if present[swamp].any() and present[0] and present.sum() <= 5:
        named.insert(0, (BINS[swamp][0], 4.0))
        shares = np.where(swamp, 0, shares) + 0.1 * (np.arange(len(BINS)) == len(BINS) - 1)
    wall, floor = wall_and_floor(bins, shares)
    walls_named = any(meaning == math.inf for _, meaning in named)
    for colour, meaning in named:
        if math.dist(colour, floor if meaning == math.inf else wall) < DISTINCT and (
            meaning == math.inf or not walls_named
        ):
            wall, floor = floor, wall
            break

    # How far each colour is along the way from floor to wall, and how far off that way.
    span = wall - floor
    along = (BINS - floor) @ span / (span @ span)
    aside = np.linalg.norm(BINS - floor - along[:, None] * span, axis=1)
    # A thin line that falls between two pixels leaves each half dark.
    labels = (along > (0.38 if shares[along > 0.5].sum() < 0.3 else 0.5)).astype(np.uint8)
    red, green, blue = BINS.T
    labels[aside > DISTINCT * 1.2] = OTHER
    # The blurred rim of a mark is paler than the mark, and must not pass for wall.
    tinted = (labels == OTHER) | ((aside > DISTINCT / 2) & (along > 0.2) & (along < 0.7))
    labels[tinted & (green > red + 25) & (green > blue + 20)] = GREEN
    labels[tinted & (red > green + np.where(labels == OTHER, 80, 35)) & (red > blue + 30)] = RED

    nearest = np.minimum(apart(wall), apart(floor))
    for place, (colour, meaning) in enumerate(named):
        closer = (apart(colour) <= nearest + 1) & (apart(colour) < 1.5 * DISTINCT)
        labels[closer] = WALL if meaning == math.inf else FLOOR if meaning == 1 else NAMED + place
        nearest = np.minimum(nearest, apart(colour))
    crisp = present.sum() <= 6 + len(named) and not (present & (labels < 2) & (nearest > 20)).any()
    return Inks(labels[bins], [meaning for _, meaning in named], name_of(wall), bool(crisp))


def name_of(colour: Array) -> str:
    if np.ptp(colour) < 30 and not 50 < colour.mean() < 220:
        return "black" if colour.mean() < 128 else "white"
    return "#{:02x}{:02x}{:02x}".format(*colour.round().astype(int))
