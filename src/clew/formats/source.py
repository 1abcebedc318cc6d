"""A file to be read, with the caller's options on how to read it."""

import io
import math
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, BinaryIO, Literal, TypeAlias, TypedDict

from clew import limits
from clew.caching import cached_property
from clew.errors import Advice, ClewError, InputError, in_file, reworded
from clew.formats.notes import with_details, with_size
from clew.formats.text.lines import Lines, find_map
from clew.formats.text.table import Table
from clew.language import tr
from clew.spaces.grid.arrays import with_slope
from clew.spaces.grid.features import Slope
from clew.spaces.grid.grid_space import GridSpace
from clew.spaces.grid.rules import RuleOptions
from clew.spaces.grid.terrain import Ground
from clew.spaces.network.network_space import NetworkSpace

Map: TypeAlias = GridSpace | NetworkSpace
HEAD_BYTES = 65_536
MAGIC_BYTES = 1024
CHUNK_BYTES = 10**6
GZIP = b"\x1f\x8b"
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # ZIP, and the container of Excel's old .xls


class Fit(IntEnum):
    """How well a file fits a format."""

    NOT = 0
    HARDLY = 1  # enough to be suggested, or to be chosen by an option that it takes
    POORLY = 2  # it may be such a file, with a fault in it
    WELL = 3
    SURELY = 4

    @classmethod
    def given(cls, evidence: object, fit: int = SURELY) -> "Fit":
        """`fit` where the evidence is true, and otherwise `NOT`."""
        return cls(fit) if evidence else cls.NOT


class FormatOptions(TypedDict, total=False):
    """The options of `load` that only some formats take."""

    legend: Mapping[Any, Any] | None
    wall: float | Sequence[float] | None
    climb: float | None
    slope: Slope | None
    crs: Any
    map_units: bool | None
    height_unit: str | float | None
    coordinates: str | Path | None
    directed: bool | None
    names: str | Path | None
    from_column: str | None
    to_column: str | None
    cost_column: str | None
    exact_names: bool | None
    header: bool | None
    cells: Literal["blocks", "thin", "pixels"] | None
    floors: bool | None


class LoadOptions(FormatOptions, RuleOptions, total=False):
    """All the options of `load`, which `help(clew.load)` describes."""

    format: str | None
    encoding: str | None
    sheet: str | None
    radius: float | None
    size: int | None


@dataclass
class Source:
    """A file as bytes, text, lines or a table. Each is made once, when a reader first asks."""

    name: str
    path: Path | None = None
    given: bytes | None = None  # the content, where it comes from no file
    encoding: str | None = None
    options: Any = None  # each field of FormatOptions, or None
    rules: dict[str, Any] = field(default_factory=dict)  # the caller's rules for moves
    bands: Any = None  # the red, green and blue of a picture that a browser has decoded
    for_crowd: bool = False  # whether a format's usual moves are cut down to the straight ones
    most_bytes: int | None = None  # a limit on the unpacked size, below the usual one
    is_unpacked: bool = field(default=False, init=False)  # whether gzip has been looked for

    @classmethod
    def named(cls, name: str, encoding: str | None = None) -> "Source":
        """A file or, for "-", standard input."""
        if name == "-":
            return cls("standard input", encoding=encoding)
        return cls(name, Path(name), encoding=encoding)

    @property
    def plain_name(self) -> str:
        """The file's name, without its folder or .gz."""
        return re.sub(r"(?i)\.gz$", "", Path(self.name).name)

    @property
    def suffix(self) -> str:
        """The suffix before any .gz, in lower case."""
        return Path(self.plain_name).suffix.lower()

    def beside(self, name: str) -> "Source | None":
        """A file that lies next to this one, perhaps gzipped."""
        if self.path:
            for path in (self.path.with_name(name), self.path.with_name(f"{name}.gz")):
                if path.is_file():
                    return Source(str(path), path, encoding=self.encoding)
        return None

    def open(self) -> BinaryIO:
        """The bytes from their start, unpacked if they are gzipped."""
        if self.given is None and not (self.path and self.path.is_file()):
            self.given = self.read_pipe()
        if not self.is_unpacked:
            with self.open_as_stored() as file:
                if file.read(2) == GZIP:
                    file.seek(0)
                    self.given = self.gunzipped(file)
            self.is_unpacked = True
        return self.open_as_stored()

    def open_as_stored(self) -> BinaryIO:
        """The bytes as they are, if they are within the limit."""
        if self.given is not None:
            limits.check_size(len(self.given))
            return io.BytesIO(self.given)
        assert self.path
        limits.check_size(self.path.stat().st_size)
        return self.path.open("rb")

    def read_pipe(self) -> bytes:
        """All that a pipe holds, since it has no size to check and can be read only once."""
        if self.path:
            with self.path.open("rb") as pipe:
                return self.read_within_limit(pipe)
        if not sys.stdin:
            raise InputError("it is closed.")
        return self.read_within_limit(sys.stdin.buffer)

    def read_within_limit(self, stream: Any, what: str = "the file") -> bytes:
        """A whole stream, which is refused as soon as it passes the limit."""
        whole = io.BytesIO()
        while whole.write(stream.read(CHUNK_BYTES)):
            limits.check_size(whole.tell(), what, self.most_bytes)
        return whole.getvalue()

    def gunzipped(self, file: BinaryIO) -> bytes:
        """What a gzipped file unpacks to."""
        import gzip
        import zlib

        try:
            return self.read_within_limit(gzip.GzipFile(fileobj=file), "once unpacked, the file")
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise InputError(tr("this gzipped file is cut short or damaged.")) from None

    @cached_property
    def magic(self) -> bytes:
        """The first few bytes."""
        with self.open() as file:
            return file.read(MAGIC_BYTES)

    def open_sheet(self) -> None:
        """Make a workbook stand for its one sheet, where the caller has no way to choose."""
        try:
            self.open_chosen_sheet(None)
        except InputError as error:
            if not error.remedies:
                raise
            raise InputError(f"{error.cause} Save the cells that you mean as CSV.") from None

    def open_chosen_sheet(self, name: str | None) -> list[str]:
        """Make a workbook stand for one of its sheets, as text. Returns details for a note."""
        if not self.magic.startswith(WORKBOOKS):
            if name is not None:
                raise InputError(Advice("{} is for workbooks, and this is none.", sheet=...))
            return []
        from clew.formats.workbooks.child_process import read_workbook

        with self.open() as file:
            most_bytes = self.most_bytes or limits.FILE_BYTES
            text, details, is_exact = read_workbook(file, name, most_bytes)
        self.given = text.encode()
        self.encoding = None
        self.table = Table.of(text, ",")
        self.table.keeps_empty_edges = is_exact
        del self.magic  # the cached one is the workbook's
        return details

    def count_lines(self) -> int:
        """The number of lines, without holding the whole text."""
        with self.blamed(), self.open() as file:
            chunks = iter(lambda: file.read(CHUNK_BYTES), b"")
            return 1 + sum(chunk.count(b"\n") for chunk in chunks)

    @cached_property
    def head(self) -> str:
        """The start of the text, for refusing a file by its header before reading the rest."""
        with self.open() as file:
            return self.decoded(file.read(HEAD_BYTES), "ignore")

    @cached_property
    def text(self) -> str:
        """The whole text."""
        with self.open() as file:
            return self.decoded(file.read(), "strict")

    def decoded(self, data: bytes, errors: str) -> str:
        """Bytes as text, without a byte order mark or the fences of a paste from Markdown."""
        with self.decoding():
            reader = io.TextIOWrapper(io.BytesIO(data), self.encoding or "utf-8", errors)
            text = reader.read().removeprefix("\ufeff")
            if "\0" in text:
                raise UnicodeError
        if len(data) != HEAD_BYTES and (not text or text.isspace()):
            raise InputError(tr("the file is empty."))
        return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Turn a failure to decode into an error that says what to do."""
        try:
            yield
        except UnicodeError:
            raise InputError(
                tr(
                    "this is not {encoding} text, nor a picture or a workbook.",
                    encoding=self.encoding or "UTF-8",
                ),
                Advice(
                    "If it is text in utf-16, cp1252 or the like, save it as UTF-8, or name its "
                    "encoding with {}.",
                    encoding=...,
                ),
            ) from None
        except LookupError:
            raise InputError(f"{self.encoding} is not a known text encoding.") from None

    @property
    def legend_marks(self) -> str:
        """The characters that the caller's legend names."""
        return "".join(map(str, self.options.legend or ()))

    @cached_property
    def lines(self) -> Lines:
        """The rows of the map that is drawn in the text."""
        return find_map(self.text, self.legend_marks)

    @cached_property
    def sample(self) -> list[str]:
        """The first rows of `lines`, to judge the format by."""
        return find_map(self.head, self.legend_marks, check_size=False).rows

    @cached_property
    def table(self) -> Table:
        """The text as separated fields."""
        return Table.of(self.text)

    @cached_property
    def literal(self) -> Any:
        """The list or the dict that the text holds in JSON or Python, or else None."""
        import ast
        import json

        text = self.text.strip()
        if text[0] not in "[{":
            return None
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(text)
        return None

    def grid(self, ground: Ground, note: str, *details: str, **usual_rules: Any) -> GridSpace:
        """The grid on some ground, by the caller's rules and then the format's usual ones.

        `note` says what was read, and has a place open for `with_size`. The `details` follow it.
        """
        if str(self.rules.get("moves", "hex")).strip().lower() != "hex":
            usual_rules.pop("layout", None)  # the layout belongs to the file's own hex moves
        if self.for_crowd and "moves" not in self.rules and usual_rules.get("moves") in (8, 26):
            usual_rules["moves"] = 2 * len(ground.shape)
            details = *details, f"with {usual_rules['moves']} moves"
        grid = GridSpace.of(with_slope(ground, self.options.slope), usual_rules | self.rules)
        grid.note = with_details(with_size(note, grid.shape), *details)
        return grid

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this file's name on the errors that reading it raises."""
        try:
            yield
        except ClewError as error:
            raise reworded(error, in_file(self.name, error.diagnosis.sentence)) from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}.") from None


def climbing(options: Any) -> list[str]:
    """The details of a height map's note that say how slopes are priced and limited."""
    climb = 1 if options.climb is None else options.climb
    limit = tr("climbing {climb} at most", climb=f"{climb:g}")
    if options.slope is None:
        return [limit]
    priced = "priced by slope" if callable(options.slope) else "in a walker's seconds"
    return [priced, limit] if climb < math.inf else [priced]
