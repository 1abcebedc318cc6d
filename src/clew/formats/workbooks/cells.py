"""The values in one range of a sheet, with each merged range's value in all of its cells."""

from dataclasses import dataclass
from typing import Any

from python_calamine import CalamineSheet, CellError

from clew.caching import cached_property
from clew.errors import InputError, LimitError
from clew.formats.text.table import is_number
from clew.formats.workbooks.markup import SHOWS_ERROR, Markup
from clew.formats.workbooks.ranges import Place, Range
from clew.language import grouped, joined, tr, tr_later
from clew.wording import label

SHRINK_IT = tr_later("Delete any stray value far from the map, or save the sheet as CSV.")


class Grouped(int):
    """A number that parts its thousands when it is shown, in the language of that process."""

    def __format__(self, spec: str) -> str:
        return grouped(int(self))


@dataclass
class Cells:
    """The values in a range, with None for an empty cell."""

    sheet: str
    area: Range
    rows: list[list[Any]]

    def text_at(self, place: Place) -> str:
        """What a cell shows, which is nothing outside the range."""
        row, column = place[0] - self.area.top, place[1] - self.area.left
        is_inside = 0 <= row < self.area.height and 0 <= column < self.area.width
        return as_text(self.rows[row][column]) if is_inside else ""

    def error(self, place: Place, problem: str, **values: str) -> InputError:
        """An error that names a cell. `problem` is for `tr`, and has a {cell} and a {sheet}."""
        return InputError(tr(problem, cell=label(place), sheet=self.sheet, **values))

    def resized(self, area: Range, most_cells: int) -> "Cells":
        """The values in another range."""
        if area == self.area:
            return self
        check_size(self.sheet, area, most_cells)
        rows: list[list[Any]] = [[None] * area.width for _ in range(area.height)]
        kept = area.within(self.area)
        if kept:
            old_left, new_left = kept.left - self.area.left, kept.left - area.left
            for row in range(kept.top, kept.bottom + 1):
                values = self.rows[row - self.area.top][old_left : old_left + kept.width]
                rows[row - area.top][new_left : new_left + kept.width] = values
        return Cells(self.sheet, area, rows)

    def fill(self, cells: Range, value: Any) -> None:
        """Put one value in some cells, as far as they are in the range."""
        part = cells.within(self.area)
        if part:
            left = part.left - self.area.left
            for row in range(part.top, part.bottom + 1):
                self.rows[row - self.area.top][left : left + part.width] = [value] * part.width

    @cached_property
    def body(self) -> Range:
        """The range, without a title."""
        return self.area._replace(top=self.area.top + 2) if has_title(self.rows) else self.area

    @cached_property
    def grid_texts(self) -> set[str] | None:
        """The different texts in the body, if each is a mark or a number, as on a grid."""
        texts: set[str] = set()
        for row in self.rows[self.body.top - self.area.top :]:
            for text in map(as_text, set(row)):
                if is_word(text):
                    return None
                if len(texts) < 100 or not text:  # enough to tell that there are many
                    texts.add(text)
        return texts


def typed_range(sheet: CalamineSheet) -> Range:
    """The range from a sheet's first value to its last."""
    return Range(*(sheet.start or (0, 0)), *(sheet.end or (0, 0)))


def read_cells(sheet: CalamineSheet, markup: Markup, chosen: Range | None, most: int) -> Cells:
    """The values in the `chosen` range or, with none, from the sheet's first value to its last."""
    typed = typed_range(sheet)
    rows = sheet.to_python(preserve_errors=True, empty_as_none=True) or [[None]]
    cells = Cells(sheet.name, typed, rows)

    merged = [(each, cells.text_at((each.top, each.left))) for each in markup.merged]
    merged = [(each, text) for each, text in merged if not is_caption(cells, each, text)]
    area = typed
    for each, text in merged:
        if text:
            area = area.joined(each)
    cells = cells.resized(chosen or area, most)
    refuse_faults(cells, markup, is_whole_sheet=chosen is None)
    for each, text in merged:
        cells.fill(each, text or None)
    return cells


def check_size(sheet: str, area: Range, most_cells: int) -> None:
    """Refuse a range of too many cells."""
    if area.height * area.width > most_cells:
        problem = tr(
            "the sheet {sheet} spans {rows}×{columns} cells, which is past the limit of {limit}.",
            sheet=sheet,
            rows=Grouped(area.height),
            columns=Grouped(area.width),
            limit=Grouped(most_cells),
        )
        raise LimitError(joined(problem, tr(SHRINK_IT)))


def is_caption(cells: Cells, merged: Range, text: str) -> bool:
    """Whether a merged range is words with a row to themselves, and so no value of each cell."""
    if not is_word(text):
        return False
    return sum(value not in (None, "") for value in cells.rows[merged.top - cells.area.top]) == 1


def refuse_faults(cells: Cells, markup: Markup, is_whole_sheet: bool) -> None:
    """Refuse an error, or a formula with no result, which may lie beyond the last value."""
    for row, values in enumerate(cells.rows, cells.area.top):
        kinds = list(map(type, values))
        if CellError in kinds:
            column = kinds.index(CellError)
            place = row, cells.area.left + column
            raise cells.error(place, SHOWS_ERROR, error=values[column].value)
    for faulty, problem in markup.faults:
        part = faulty if is_whole_sheet else faulty.within(cells.area)
        if part:
            raise cells.error((part.top, part.left), problem)


def has_title(rows: list[list[Any]]) -> bool:
    """Whether the first two rows hold only some words in their first cell."""
    if len(rows) <= 2:
        return False
    other_cells = rows[0][1:] + rows[1]
    return len(as_text(rows[0][0])) > 1 and not any(map(as_text, other_cells))


def is_word(text: str) -> bool:
    """Whether a text is more than a mark or a number."""
    return len(text.strip(" \ufe0f")) > 1 and not is_number(text) and text not in ("True", "False")


def as_text(value: Any) -> str:
    """A cell's value as someone would type it."""
    if value is None:
        return ""
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else getattr(value, "value", value))
