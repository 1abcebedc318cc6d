"""`load`: a file as a Grid or a Network."""

import os
from typing import TYPE_CHECKING, Any, Unpack, cast

from clew.formats.chooser import open_map
from clew.formats.source import LoadOptions
from clew.maps.grid import Grid
from clew.maps.network import Network
from clew.spaces.grid.grid_space import GridSpace

if TYPE_CHECKING:

    class Loaded(Grid, Network):  # type: ignore[misc,override]
        """Only the file can say which it is, so a type checker allows the members of both."""

        def neighbors(self, state: Any) -> list[Any]: ...
        def reversed(self) -> "Loaded": ...
        def copy(self) -> "Loaded": ...
        def __getitem__(self, key: Any) -> Any: ...
        def __setitem__(self, key: Any, value: Any) -> None: ...


def load(path: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> "Loaded":
    """Read a space from a file, "-" (standard input), "example:NAME" or "board:ROWSxCOLUMNS".

    It keeps the start and goal marks, and its `note` says how it was read. The options are a
    grid's rules, and those of the format: see docs/formats.md.

    >>> load("board:3x4", moves="knight").neighbors((0, 0))
    [(1, 2), (2, 1)]
    """
    return wrapped(open_map(path, options))


def wrapped(space: Any) -> "Loaded":
    return cast("Loaded", Grid(space) if isinstance(space, GridSpace) else Network(space))
