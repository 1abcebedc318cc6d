"""Splits separated text into rows of fields, and reads the numbers in them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from clew.errors import Advice, InputError
from clew.formats.text.lines import SIZE

SAMPLE_ROWS = 60


class Row(NamedTuple):
    line: int
    fields: list[str]  # stripped, without the empty ones at the end; none in a blank row
    width: int = 0  # with those

    def error(self, message: str, *remedies: Advice) -> InputError:
        return InputError(f"line {self.line}: {message}", *remedies)

    def counts(self) -> list[int]:
        """Its numbers, if it may be a line that gives the size of what follows."""
        size = SIZE.fullmatch(" ".join(self.fields[:3]))
        return [int(number) for number in size.groups() if number] if size else []


@dataclass
class Table:
    text: str
    separator: str  # a space stands for any run of white space
    sample: list[Row]
    comma_is_decimal: bool = False

    @classmethod
    def of(cls, text: str, separator: str = "") -> "Table":
        """The separator is the one that splits the most rows into the same number of fields."""
        head = head_of(text)

        def agreement(separator: str) -> int:
            rows = list(split(head, separator, strict=False))
            if not any(sum(map(bool, row.fields)) > 1 for row in rows):
                return 0  # it only indents
            widths = Counter(row.width for row in rows if row.fields)
            return max((count for width, count in widths.items() if width > 1), default=0)

        if not separator:
            separator = max("\t;,|", key=agreement)
            # Names and titles hold spaces, so those separate only where nothing else comes close.
            if agreement(" ") >= 2 * agreement(separator):
                separator = " "
        sample = [row for row in split(head, separator, strict=False) if row.fields]
        # 1,234 is a decimal beside semicolons, or beside a number such as 1,5.
        decimal = separator == ";" or any(
            re.fullmatch(r"-?(\d+,(\d\d?|\d{4,})|0,\d+)", field)
            for row in sample
            for field in row.fields
        )
        return cls(text, separator, sample, decimal)

    def headers(self) -> Iterator[Row]:
        """The rows that could name the columns: words above all other rows of their width."""
        widths: set[int] = set()
        for place, row in enumerate(self.sample[:-1]):
            fields, below = row.fields, self.sample[place + 1 :]
            if fields[0].startswith("#"):
                fields = [fields[0].lstrip("# "), *fields[1:]][fields[0] == "#" :]
            body = [each for each in below if not each.fields[0].startswith("#")] or below
            apart = below[0].line > row.line + 1
            is_title = apart and (self.separator == " " or len(body[0].fields) > len(fields))
            words = len(fields) > 1 and not any(map(is_number, fields))
            # Where another row goes on from its second word, that is a node and no heading.
            recurs = any(fields[1:2] == each.fields[:1] for each in body) and len(fields) == 2
            if words and not is_title and not recurs and len(fields) not in widths:
                yield Row(row.line, fields)
            if not apart and not row.fields[0].startswith("#"):
                widths.add(len(row.fields))
        if len(self.sample) == 1 and not any(map(is_number, self.sample[0].fields)):
            yield self.sample[0]

    def rows(self) -> Iterator[Row]:
        return split(lines_of(self.text), self.separator)

    def first_rows(self) -> Iterator[Row]:
        """The sample, with its blank rows."""
        return split(head_of(self.text), self.separator, strict=False)

    def number(self, row: Row, field: str) -> float:
        if "," in field and re.fullmatch(r"[-+]?\d*,\d+([eE][-+]?\d+)?", field):
            if not self.comma_is_decimal and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", field):
                raise row.error(f"{field} could be thousands or a decimal. Write it with no comma.")
            field = field.replace(",", ".")
        try:
            return float(field.replace("\u2212", "-"))
        except ValueError:
            what = f"{field[:40]!r} is not a number" if field else "a number is missing"
            raise row.error(f"{what}.") from None

    def refuse_mixed_marks(self) -> None:
        """Beside decimal commas, 1.234 may well be a thousand and more."""
        if self.separator == ";" and re.search(
            r"(?:^|;)[ \"]*\d+,\d+[ \"]*(?:;|$)", self.text, re.M
        ):
            dotted = re.search(r"(?:^|;)[ \"]*([1-9]\d{0,2}\.\d{3})[ \"]*(?:;|$)", self.text, re.M)
            if dotted:
                raise Row(self.text.count("\n", 0, dotted.start(1)) + 1, []).error(
                    f"{dotted[1]} could be thousands or a decimal. Write it with no point."
                )


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """One at a time, with no copy of a text that may be huge."""
    return (line[0] for line in re.compile(".*\n|.+").finditer(text, start))


def head_of(text: str) -> list[str]:
    return list(islice(lines_of(text[:200_000]), SAMPLE_ROWS))


def split(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif separator != "\t":
        lines = (line.lstrip(" \t") for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            fields = list(map(str.strip, raw))
            while fields and not fields[-1]:
                fields.pop()
            yield Row(line, fields, len(raw))
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise Row(line, []).error("a field runs on too long. Is a quote left open?") from None


def is_number(field: str) -> bool:
    return bool(
        re.fullmatch(r"(?i)[-+\u2212]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf|nan)", field[:64])
    )


def as_coordinate(field: str) -> str:
    """With a plain point and minus. A coordinate's comma never marks thousands."""
    return field.replace(",", ".").replace("\u2212", "-")


def is_series(names: list[str]) -> bool:
    """Whether these only number the columns, as R's V1, V2 and V3 do."""
    stem = re.fullmatch(r"(?i)(v|x|c|col|column|var)?[ ._]?([01])", names[0]) if names else None
    if not stem or len(names) < 2:
        return False
    return all(name == f"{stem[0][:-1]}{at}" for at, name in enumerate(names, int(stem[2])))


def plain_name(header: str) -> str:
    """A column's name with its case and punctuation set aside."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header).casefold()))
