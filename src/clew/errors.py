"""The errors that clew raises."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Self, TypeAlias

Spelling: TypeAlias = Callable[[Mapping[str, Any]], str]


class Advice:
    """A sentence with a {} for some options, which each front end spells in its own way.

    An option whose value is `...` is only named.
    """

    def __init__(self, sentence: str, /, **options: Any) -> None:
        self.sentence, self.options = sentence, options

    def worded(self, spell: Spelling) -> str:
        return spell(self.options).join(self.sentence.rsplit("{}", bool(self.options)))


class Form(str):
    """In place of a value, how one is typed on the command line."""

    __slots__ = ()


def as_arguments(options: Mapping[str, Any]) -> str:
    def shown(value: Any) -> str:
        if value is ... or isinstance(value, Form):
            return ""
        return "math.inf" if value == math.inf else repr(value)

    return " and ".join(f"{name}={shown(value)}" for name, value in options.items())


class ClewError(Exception):
    """The base of every error of clew's. It has a cause, and may have remedies."""

    def __init__(self, cause: str | Advice, *remedies: Advice) -> None:
        super().__init__(cause, *remedies)
        self.told = cause if isinstance(cause, Advice) else Advice(cause)
        self.remedies = remedies

    @property
    def cause(self) -> str:
        """What is wrong, in no front end's terms."""
        return self.told.worded(lambda options: " and ".join(options).replace("_", " "))

    def worded(self, spell: Spelling) -> str:
        return " ".join(part.worded(spell) for part in (self.told, *self.remedies))

    def amended(self, prefix: str = "", *remedies: Advice) -> Self:
        told = Advice(prefix + self.told.sentence, **self.told.options)
        return type(self)(told, *self.remedies, *remedies)

    def __str__(self) -> str:
        return self.worded(as_arguments)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class InputError(ClewError, ValueError):
    """A map, a file, a state or an option that clew cannot use."""


class LimitError(ClewError):
    """An input or a search that is past one of clew's stated limits."""


class Spent(LimitError):
    """A limit, a timeout or a stop signal ended work that is of no use unless it is finished."""

    def __init__(
        self,
        cause: str | Advice = "This was stopped before it had finished. Allow it more.",
        *remedies: Advice,
    ) -> None:
        super().__init__(cause, *remedies)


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


def require(holds: object) -> None:
    """For a reader that turns every ValueError into one answer of its own."""
    if not holds:
        raise ValueError
