"""A picture's colours: its two main ones, and those that a legend names."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from clew.errors import InputError
from clew.formats.pictures.masks import sampled
from clew.formats.text.characters import Meaning, read_meaning
from clew.kernels.layout import Array

# Colours are handled by bins of 5 bits a channel. This is the colour of each bin.
BINS = np.indices((32, 32, 32), np.float32).reshape(3, -1).T * (255 / 31)
BLACK, WHITE = BINS[0], BINS[-1]
DISTINCT = 64  # in RGB, colours this far apart are plainly two
ALIKE = DISTINCT / 2  # and JPEG's noise moves one up to this far
LIKE_ITS_NAME = 2 * DISTINCT  # people call a wide range of colours green
MOST_NAMED = 100
SWAMP, SWAMP_COST = (189, 156, 99), 4.0  # in the pictures that `clew generate` writes


class Named(NamedTuple):
    colour: Array
    meaning: Meaning


def bins_of(bands: Iterable[Any]) -> Array:
    red, green, blue = (np.asarray(band) >> 3 for band in bands)
    bins: Array = red.astype(np.uint16)
    for band in (green, blue):
        bins <<= 5
        bins |= band
    return bins


def census(bins: Array) -> Array:
    """The share of the pixels in each bin, from whole rows and columns so as to miss no line."""
    sample = np.append(sampled(bins), sampled(bins.T)) if bins.ndim > 1 else bins
    shares: Array = np.bincount(sample, minlength=len(BINS)) / sample.size
    return shares


def apart(colour: Array, colours: Array = BINS) -> Array:
    distances: Array = np.linalg.norm(colours - colour, axis=-1)
    return distances


def blend_of(one: Array, other: Array, colours: Array = BINS) -> tuple[Array, Array]:
    """How far along the way from one to the other each colour is, from 0 to 1, and how far off."""
    span = other - one
    along = (colours - one) @ span / max(span @ span, 1)
    return along, apart(one + along[..., None] * span, colours)


def commonest(weights: Array) -> Array:
    """The weightiest colour, allowing for noise that spreads it over neighbouring bins."""
    likely = np.argsort(weights)[-(3**3) :]  # as many as a bin and its neighbours
    near = apart(BINS[likely, None], BINS[likely]) < ALIKE
    totals = (near @ weights[likely] + weights[likely]) * (weights[likely] > 0)
    colour: Array = BINS[likely[np.argmax(totals)]]
    return colour


def main_colours(shares: Array) -> tuple[Array, Array]:
    """The two colours that most of a picture is drawn in. A blur between them is neither."""
    away = apart(first := commonest(shares))
    weights = shares * away**2 * (away > ALIKE)
    if not weights.any():
        return first, max(BLACK, WHITE, key=lambda colour: float(apart(first, colour)))
    return first, commonest(weights)


def is_green(colours: Array) -> Array:
    red, green, blue = colours.T
    found: Array = green > np.maximum(red, blue) + ALIKE
    return found


def is_red(colours: Array) -> Array:
    """Orange and pink are not."""
    red, green, blue = colours.T
    found: Array = (red > np.maximum(green, blue) + DISTINCT) & (np.abs(green - blue) < DISTINCT)
    return found


def read_legend(legend: Mapping[Any, Any] | None, bins: Array) -> list[Named]:
    """Each colour of a legend as the picture has it, which may be some way off the name."""
    if not isinstance(legend, Mapping | None) or len(legend or ()) > MOST_NAMED:
        raise InputError(f"A legend is a dict of up to {MOST_NAMED} colours and their costs.")
    shares, named = census(bins.ravel() if legend else bins), []
    for key, value in (legend or {}).items():
        try:
            colour = np.array(rgb_of(key), float)[:3]
            distances = apart(colour)
        except (ValueError, TypeError, IndexError):
            raise InputError(
                f"{key!r} is not a colour. Give a name, or a code like #00ff00."
            ) from None
        if (nearest := distances[shares > 0].min()) > LIKE_ITS_NAME:
            raise InputError(f"the picture has no colour like {key!r}.")
        named.append(
            Named(commonest(shares * (distances < nearest + ALIKE)), read_meaning(str(key), value))
        )
    swamp = np.argmin(apart(np.array(SWAMP)))
    # Such a picture has only these, black, white and two marks.
    generated = shares[swamp] and shares[0] and np.count_nonzero(shares) <= 5
    return [Named(BINS[swamp], SWAMP_COST), *named] if generated else named


def rgb_of(key: Any) -> Any:
    """What `name_of` gives is read without Pillow, which a browser lacks."""
    if not isinstance(key, str):
        return key
    if re.fullmatch("#[0-9a-f]{6}", code := {"black": "#000000", "white": "#ffffff"}.get(key, key)):
        return [*bytes.fromhex(code[1:])]
    from PIL import ImageColor

    return ImageColor.getrgb(key)


def name_of(colour: Array) -> str:
    for name, each in (("black", BLACK), ("white", WHITE)):
        if apart(each, colour) < DISTINCT:
            return name
    return "#{:02x}{:02x}{:02x}".format(*colour.round().astype(int))
