"""Opens a picture as people see it: upright, and with transparency laid on white."""

import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from clew import limits
from clew.errors import ClewError, InputError, LimitError
from clew.formats.source import Source

KINDS = ["PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP"]


def open_image(source: Source) -> Image.Image:
    """The picture in its own mode."""
    with source.open() as file, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=KINDS)
            limits.check_cells(image.height, image.width)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return image
        except Image.DecompressionBombError:
            raise LimitError(f"the picture is past the limit of {limits.CELLS:,} pixels.") from None
        except UnidentifiedImageError:
            raise InputError("this is no PNG, JPEG, GIF, BMP, WebP or PGM picture.") from None
        except (ClewError, MemoryError):
            raise
        except Exception as error:  # Pillow's decoders raise all kinds
            raise InputError(f"the picture is cut off or damaged ({error}).") from None


def on_white(image: Image.Image) -> Image.Image:
    """The picture in RGB."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip 16-bit grey, and not scale it
        levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
        image = Image.fromarray((levels * (255 / max(float(levels.max()), 1))).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
