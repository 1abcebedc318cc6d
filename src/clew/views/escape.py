"""Keeps users' text as text, in a terminal or a spreadsheet."""

import re
import unicodedata


def printable(value: object) -> str:
    """Spell out control characters, which a terminal would obey.

    >>> print(printable("a\\x1b[2Jb"))
    a\\x1b[2Jb
    """
    text = str(value)
    if text.isprintable():
        return text
    return "".join(each if is_harmless(each) else ascii(each)[1:-1] for each in text)


def is_harmless(character: str) -> bool:
    """Odd spaces, soft hyphens and joiners are parts of real names."""
    spacing = unicodedata.category(character) == "Zs" or character in "\xad\u200c\u200d"
    return spacing or character.isprintable()


def inert(value: object) -> object:
    """A field that a spreadsheet will not run as a formula."""
    if isinstance(value, int | float | None):
        return value
    text = printable(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(
        r"-[\d.]+", text
    )
    return f"'{text}" if is_formula else text


def width_of(text: str) -> int:
    """The columns that a text takes in a terminal, leaving out colour codes."""
    text = re.sub("\x1b\\[[0-9;]*m", "", text)
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(each) else 2 if unicodedata.east_asian_width(each) in "WF" else 1
        for each in text
    )
