"""The errors that clew raises."""

from collections.abc import Collection, Iterable


class ClewError(Exception):
    """The base of every error of clew's."""


class InputError(ClewError, ValueError):
    """A map, a file, a state or an option that clew cannot use."""


class LimitError(ClewError):
    """An input or a search that is past one of clew's stated limits."""


class Spent(LimitError):
    """A limit, a timeout or a stop signal ended work that is of no use unless it is finished."""

    def __init__(self, message: str = "This was stopped before it had finished. Allow it more."):
        super().__init__(message)


def did_you_mean(word: object, known: Iterable[object]) -> str:
    """A sentence that offers the closest known words, or nothing where none is close."""
    from difflib import get_close_matches

    spellings = {str(name).casefold(): name for name in known}
    close = get_close_matches(str(word).casefold(), spellings, n=3)
    if not close:
        return ""
    return f" Did you mean {' or '.join(repr(spellings[name]) for name in close)}?"


def unknown(what: str, word: object, known: Collection[str]) -> InputError:
    hint = did_you_mean(word, known) or f" Choose from {', '.join(known)}."
    return InputError(f"There is no {what} {word!r}.{hint}")
