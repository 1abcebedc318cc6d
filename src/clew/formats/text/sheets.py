"""One sheet of a workbook (.xlsx, .ods or .xls), as the CSV that it would be saved as."""

import csv
import io
from functools import partial
from typing import Any, BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from clew import limits
from clew.errors import Advice, InputError, unknown
from clew.formats.text.lines import MARKS
from clew.wording import label


def read_sheet(file: BinaryIO, name: str | None) -> tuple[str, str]:
    """The text, and a note that says where in the workbook it is from."""
    try:
        book = CalamineWorkbook.from_filelike(file)
        sheet_named = partial(book.get_sheet_by_name, load_merged_cells=False)
        if name is not None and name not in book.sheet_names:
            raise unknown("sheet", name, book.sheet_names)
        shown = [
            each.name
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
        names = shown if name is None else [name]
        filled = [each for each in names if len(names) == 1 or sheet_named(each).start]
        if len(filled) > 1:
            advice = (Advice(f"For {each}, give {{}}.", sheet=each) for each in filled[:3])
            raise InputError(f"this workbook has the sheets {', '.join(filled)}.", *advice)
        sheet = sheet_named(filled[0]) if filled else None
    except CalamineError as error:
        raise InputError(f"this is no workbook that clew can read ({error}).") from None
    limits.check_cells(*(sheet.height, sheet.width) if sheet else (0, 0))
    rows = [[*map(typed, row)] for row in sheet.to_python(preserve_errors=True)] if sheet else []
    if not sheet or not sheet.start or {field for row in rows for field in row} <= {"", *MARKS}:
        raise InputError("this sheet has no walls. clew reads values, not colours or borders.")
    if len(rows) > 2 and len(rows[0][0]) > 1 and not any(rows[0][1:] + rows[1]):
        rows[:2] = rows[0][:1], []  # a title, and a blank line to set it off
    text = io.StringIO()
    text.write("\n" * sheet.start[0])  # so that an error's line is the sheet's row
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue(), f", from {label(sheet.start)} of the sheet {sheet.name}"


def typed(value: Any) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else getattr(value, "value", value))
