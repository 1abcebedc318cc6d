"""What commands print, and the statuses that they end with."""

import os
import shlex
import sys
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NoReturn

from clew.wording import printable

if TYPE_CHECKING:
    from clew.answers.crowd import Crowd
    from clew.views.terminal.display import Display

CROWD_SECONDS = 20
STDOUT = 1
STDERR = 2


class Exit(IntEnum):
    FOUND = 0
    NO_PATH = 1
    BAD_INPUT = 2
    STOPPED = 3
    NOT_WRITTEN = 4
    FAILED = 5
    INTERRUPTED = 130


def note(message: str) -> None:
    """Print a line on standard error, unless the message is empty."""
    try:
        if message and sys.stderr:
            print(printable(message), file=sys.stderr, flush=True)
    except OSError:  # the answer matters more than a note on it
        silence(STDERR)


def silence(descriptor: int) -> None:
    """Give up on a stream, or Python would try again to flush it at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def can_animate() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def animate_crowd(crowd: "Crowd[Any]", display: "Display") -> None:
    """Play a plan, if the output is a terminal that can."""
    if can_animate():
        from clew.views.terminal.watch import watch

        watch(crowd, display.style, CROWD_SECONDS)


def finish(*statuses: str) -> NoReturn:
    """End with the best of these results' statuses."""
    if "found" in statuses:
        sys.exit(Exit.FOUND)
    sys.exit(Exit.STOPPED if "stopped" in statuses else Exit.NO_PATH)


# The library's options whose flags have other names.
FLAG_NAMES = {"start": "from", "goal": "to", "algorithms": "algorithm"}
# The flags that set an option to False.
OPPOSITES = {"directed": "--undirected", "header": "--no-header"}


def as_flags(options: Mapping[str, Any]) -> str:
    """How an error's advice is spelled on the command line."""
    parts = []
    for name, value in options.items():
        flag = f"--{FLAG_NAMES.get(name, name).replace('_', '-')}"
        if isinstance(value, dict):
            value = ",".join(f"{key}={meaning}" for key, meaning in value.items())
        if value is ... or isinstance(value, bool):
            parts.append(flag if value else OPPOSITES[name])
        else:
            parts.append(f"{flag} {shell_word(str(value))}")
    return " and ".join(parts)


def shell_word(text: str) -> str:
    """A value as it must be typed. Windows's Command Prompt knows only double quotes."""
    quoted = shlex.quote(text)
    if sys.platform == "win32" and quoted != text:
        return '"{}"'.format(text.replace('"', '""'))
    return quoted
