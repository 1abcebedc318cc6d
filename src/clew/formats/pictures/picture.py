"""The format of pictures. Pillow takes a while to import, so text is turned away first."""

import re

from clew.formats.source import Fit, Map, Source


def fit(source: Source) -> Fit:
    if source.bands is not None:
        return Fit.SURELY
    # Netpbm's pictures may be all text, and every other kind has a control code early on.
    if not re.search(rb"\AP[1-7f]\s|[\0-\x08]", source.magic):
        return Fit.NOT
    from clew.formats.pictures.pixels import is_picture

    return Fit.given(is_picture(source))


def read(source: Source) -> Map:
    from clew.formats.pictures.enclosed import CHUNK, unpacked
    from clew.formats.pictures.maze import read_maze

    if source.bands is not None:
        head, name, rest = (source.given or b"").partition(CHUNK)
        # The length that stands before a true chunk leads to the start of the next.
        if name and rest[(size := int.from_bytes(head[-4:])) + 8 :][:4].isalpha():
            return unpacked(source, rest[:size])
        return read_maze(source, source.bands)
    from clew.formats.pictures.pixels import on_white, open_image

    image = open_image(source)
    for name, data, *_ in getattr(image, "private_chunks", ()):
        if name == CHUNK:
            return unpacked(source, data)
    frames = ", from its first frame" * image.info["more frames"]
    return read_maze(source, (image := on_white(image)).split(), image, frames)
