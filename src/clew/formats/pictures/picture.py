"""The format of pictures. Pillow takes a while to import, so text is turned away first."""

import re

from clew.formats.source import Fit, Map, Source


def fit(source: Source) -> Fit:
    # Netpbm's pictures may be all text, and every other kind has a control code early on.
    if not re.search(rb"\AP[1-7f]\s|[\0-\x08]", source.magic):
        return Fit.NOT
    from clew.formats.pictures.pixels import is_picture

    return Fit.given(is_picture(source))


def read(source: Source) -> Map:
    from clew.formats.pictures.maze import read_maze

    return read_maze(source)
