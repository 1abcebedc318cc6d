"""Sets out text in columns, by the width that it takes in a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence


def width_of(text: str) -> int:
    """The columns that a text takes in a terminal, leaving out colour codes."""
    text = re.sub("\x1b\\[[0-9;]*m", "", text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(rows: Iterable[Sequence[str]], sides: str, gap: int = 2) -> Iterator[str]:
    """`sides` has a < or a > for each column. Rich's own takes minutes over a long log."""
    rows = list(rows)
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        fields = (
            (field.ljust if side == "<" else field.rjust)(len(field) + width - width_of(field))
            for field, width, side in zip(row, widths, sides, strict=True)
        )
        yield (" " * gap).join(fields).rstrip(" ")
