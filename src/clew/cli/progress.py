"""A bar for work that takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(lines: int, hidden: bool) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, unless that is a pipe or the rows themselves are on show."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=hidden or not (sys.stderr and sys.stderr.isatty()),
    ) as bar:
        task = bar.add_task("Solving", total=lines)
        yield lambda line: bar.update(task, completed=line)
