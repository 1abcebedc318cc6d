"""A coordinate reference system: what the numbers of a point mean on the Earth."""

import math
import re
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import Advice, InputError
from clew.extras import extra
from clew.kernels.layout import Array

EQUATOR, ECCENTRICITY = 6_378_137.0, 0.081819190842622  # of WGS 84; the first is a radius in metres
MEAN_RADIUS = 6_371_009.0
LONGITUDES, LATITUDES = ("longitude", "lon", "lng", "long"), ("latitude", "lat")  # in headers
WGS_84 = r"(?is)epsg:4326$|(ogc:)?crs:?84$|geogc\w+\[\"\w*wgs.?(19)?84|projection\s+geo.*wgs84"
# Well-known text, or the older form of ESRI's .prj.
SPELLED_OUT = r"(?i)\w+\[|projection\s"


@dataclass(frozen=True)
class Crs:
    """It holds all that a search needs, so that a saved space opens without rasterio."""

    text: str
    degrees: bool  # x is a longitude, and y a latitude
    metres: float = 1  # in a unit of x and y, unless that is a degree

    @classmethod
    def of(cls, given: Any) -> "Crs | None":
        """From a code such as "EPSG:4326", well-known text, or rasterio's or pyproj's own CRS."""
        if isinstance(given, Crs):
            return given
        if isinstance(given, Integral):
            given = f"EPSG:{given}"
        text = (given.to_string() if hasattr(given, "to_wkt") else str(given)).strip()
        if text.lower() in ("", "none"):
            return None
        if re.match(WGS_84, text):
            return cls(text, degrees=True)
        if not (hasattr(given, "to_wkt") or re.match(SPELLED_OUT, text)):
            given = parsed(text)
        spelled = (text if isinstance(given, str) else given.to_wkt()).partition("VERT")[0]
        if re.search("(?i)GEOGC|GEOGRAPHIC", spelled) and "PROJC" not in spelled.upper():
            return cls(text, degrees=True)
        units = re.findall(r'UNIT\["[^"]*",\s*(\d{1,9}\.?\d*)', spelled)
        return cls(text, False, float(units[-1] if units else 1) or 1)

    @classmethod
    def stored(cls, fields: Any) -> "Crs | None":
        """From the fields that a file holds."""
        match fields:
            case None:
                return None
            case {"text": str(text), "degrees": bool(degrees), "metres": int() | float() as metres}:
                if 0 < metres < 1e10:
                    return cls(text, degrees, metres)
        raise InputError("A saved crs has its text, whether it is in degrees, and its metres.")

    def to_degrees(self, points: Array) -> Array:
        """Rows of (x, y), as longitude and latitude in WGS 84."""
        if not re.match(WGS_84, self.text) and len(points):
            warp = extra("rasterio.warp", "To turn these coordinates into degrees")
            own = parsed(self.text)
            try:
                points = np.transpose(warp.transform(own, "EPSG:4326", *points.T))
            except Exception as error:  # GDAL's errors share no public base
                raise InputError(f"These points have no place on the globe: {error}") from None
        if not (np.isfinite(points).all() and (np.abs(points[:, 1]) <= 90).all()):
            raise InputError(f"Some of these points have no place on the globe, in {self.text}.")
        return np.where(np.abs(points) > 180, (points + 180) % 360 - 180, points)


DEGREES = Crs("EPSG:4326", degrees=True)
NO_CRS = Advice("Say what its coordinates are, as in {}.", crs=DEGREES.text)


def parsed(text: str) -> Any:
    """GDAL would take any other text for the name of a file, or of a page to fetch."""
    rasterio = extra("rasterio", f"The crs {text[:40]!r}")
    try:
        with rasterio.Env():  # which keeps GDAL from printing its own errors
            if re.match(SPELLED_OUT, text):
                return rasterio.CRS.from_wkt(text)
            if code := re.fullmatch(r"(?i)(?:([a-z]+):)?(\d{1,9})", text):
                return rasterio.CRS.from_authority(code[1] or "EPSG", code[2])
            if text.startswith("+"):
                return rasterio.CRS.from_proj4(text)
    except ValueError:
        pass
    raise InputError(f"{text[:60]!r} is not a known crs. Give a code, such as EPSG:4326.")


def metres_a_degree(latitudes: Any) -> tuple[Any, Any]:
    """Northward and eastward, on the ellipsoid.

    >>> [round(each) for each in metres_a_degree(60)]
    [111412, 55800]
    """
    angles = np.radians(latitudes)
    squash = 1 - (ECCENTRICITY * np.sin(angles)) ** 2
    across = math.radians(EQUATOR) / np.sqrt(squash)
    return across * (1 - ECCENTRICITY**2) / squash, across * np.cos(angles)
