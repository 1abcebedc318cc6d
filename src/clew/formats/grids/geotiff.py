"""A GeoTIFF of costs or heights, through rasterio."""

import math
import warnings
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from clew import limits
from clew.errors import InputError
from clew.extras import extra
from clew.formats.source import Fit, Source
from clew.spaces.grid.grid_space import GridSpace

TIFFS = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
PLACING_TAGS = {33550, 33922, 34264}  # the scale of a pixel, tie points, and a transform


def fit(source: Source) -> Fit:
    """Pillow reads the tags, so that a plain picture needs no rasterio."""
    if not source.magic.startswith(TIFFS):
        return Fit.NOT
    from PIL.TiffImagePlugin import ImageFileDirectory_v2

    with source.open() as file, warnings.catch_warnings(action="ignore"):
        try:
            tags = ImageFileDirectory_v2(file.read(16 if b"+" in source.magic[:4] else 8))
            file.seek(tags.next)
            tags.load(file)
        except Exception:  # Pillow's decoders raise all kinds
            return Fit.NOT
    return Fit.given(PLACING_TAGS & {*tags} or source.beside(f"{Path(source.name).stem}.tfw"))


def read(source: Source) -> GridSpace:
    from clew.formats.grids.placed import NO_DATA, read_raster

    rasterio = extra("rasterio", "a GeoTIFF")
    source.open().close()  # which checks its size, and takes in a pipe
    with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
        try:
            # The driver is named, since some of GDAL's other formats fetch what they point to.
            if source.path and source.given is None:
                file = stack.enter_context(rasterio.open(source.path.resolve(), driver="GTiff"))
            else:
                memory = stack.enter_context(rasterio.MemoryFile(source.given))
                file = stack.enter_context(memory.open(driver="GTiff"))
            limits.check_cells(*file.shape)
            if (bands := sum(each.name != "alpha" for each in file.colorinterp)) != 1:
                raise InputError(
                    f"this GeoTIFF has {bands} bands. Save the one of costs or heights."
                )
            if "complex" in file.dtypes[0]:
                raise InputError(
                    "this GeoTIFF holds complex numbers, which are no costs or heights."
                )
            if file.gcps[0] and file.transform.is_identity:
                raise InputError(
                    "this GeoTIFF has control points, and no transform. Warp it first."
                )
            band = file.read(1, masked=True)
        except (rasterio.errors.RasterioError, rasterio.errors.CRSError, UnicodeError):
            raise InputError("this GeoTIFF is cut off or damaged.") from None
        values = band.astype(np.promote_types(band.dtype, np.float32)).filled(math.nan)
        missing = NO_DATA if file.nodata is None else file.nodata
        if (scale := file.scales[0], offset := file.offsets[0]) != (1, 0):
            values, missing = values.astype(np.float64) * scale + offset, missing * scale + offset
        transform, crs = (*file.transform,)[:6], file.crs or None
    return read_raster(source, values, missing, transform, crs)
