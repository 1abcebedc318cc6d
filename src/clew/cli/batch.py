"""`clew batch`"""

import csv
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import tee
from pathlib import Path
from typing import IO, Annotated, Any

import clew
from clew.cli.commands import option
from clew.cli.options import Algorithm, Map, Out, Search, Text
from clew.cli.output import Exit, note
from clew.errors import ClewError, InputError
from clew.formats.queries import Asked, read_queries
from clew.formats.source import Source
from clew.solver.batch import Answer, stream
from clew.views import data, report
from clew.views.escape import inert
from clew.views.files import replacing

COLUMNS = (
    "line",
    "start",
    "goal",
    "status",
    "cost",
    "steps",
    "expanded",
    "published",
    "matches",
    "error",
)


def command(
    map: Map,
    queries: Annotated[str, option()],
    search: Search,
    algorithm: Algorithm = "auto",
    prepare: Annotated[bool, option("--prepare", help="Index the map first.")] = False,
    workers: Annotated[
        int | None, option("--workers", value="COUNT", help="Threads; one a processor by default.")
    ] = None,
    scheduler: Annotated[
        Text, option("--scheduler", value="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: Annotated[
        bool, option("--json", help="Print JSON Lines, with paths, in place of CSV.")
    ] = False,
    out: Out = None,
) -> None:
    """Answer many queries, in order.

    QUERIES is a Moving AI scenario, or a CSV of starts and goals.
    """
    if out and out.suffix.lower() not in ((".jsonl",) if as_json else (".csv", ".jsonl")):
        raise InputError(f"{out}: batch writes .csv, or JSON Lines as .jsonl.")
    map.check_output(out, None, queries, map.names or queries)
    source = Source("standard input") if queries == "-" else Source(queries, Path(queries))
    source.encoding = map.encoding
    space = map.load()
    total = source.count_lines()
    options = search.on(space) | {"algorithm": algorithm}
    counts: Counter[str] = Counter()

    with ExitStack() as cleanup:
        executor = cleanup.enter_context(cluster(scheduler)) if scheduler else None
        ahead, behind = tee(read_queries(source, space))
        pairs = (asked.ends for asked in ahead)
        searched = clew.prepare(space) if prepare else space  # type: ignore[type-var]
        answers = cleanup.enter_context(
            closing(stream(searched, pairs, workers, executor, options))
        )
        file = cleanup.enter_context(replacing(out)) if out else sys.stdout
        as_json = as_json or bool(out and out.suffix.lower() == ".jsonl")
        write = json_writer(file) if as_json else csv_writer(file)
        advance = cleanup.enter_context(progress(total, hidden=not out and sys.stdout.isatty()))
        for answer, asked in zip(answers, behind, strict=True):
            row = row_of(asked, answer, with_path=as_json)
            write(row)
            counts.update([row["status"], f"matches {row.get('matches')}"])
            advance(asked.line)
        if not counts:
            raise InputError(f"{source.name}: there are no queries here.")
    note(f"read as {space.note}")
    note(summary(counts))
    if counts["error"]:
        sys.exit(Exit.BAD_INPUT)
    missed = counts["no_path"] or counts["nearest"] or counts["matches False"]
    sys.exit(Exit.STOPPED if counts["stopped"] else Exit.NO_PATH if missed else Exit.FOUND)


def row_of(asked: Asked, answer: Answer, with_path: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"line": asked.line}
    if not isinstance(asked.ends, ClewError):
        row["start"], row["goal"] = asked.ends
    if isinstance(answer, ClewError):
        return row | {"status": "error", "error": str(answer)}
    row |= answer.as_dict(with_path)
    if asked.published is not None:
        row |= {"published": asked.published, "matches": asked.matches(answer.cost)}
    return row


def json_writer(file: IO[str]) -> Callable[[dict[str, Any]], object]:
    return lambda row: print(data.as_json(row), file=file)


def csv_writer(file: IO[str]) -> Callable[[dict[str, Any]], None]:
    writer, header = csv.writer(file, lineterminator="\n"), [COLUMNS]

    def write(row: dict[str, Any]) -> None:
        fields = (row.get(column) for column in COLUMNS)
        named = (report.state_name(each) if type(each) is tuple else each for each in fields)
        writer.writerows([*header, map(inert, named)])
        header.clear()

    return write


def summary(counts: Counter[str]) -> str:
    words = {
        "found": "found",
        "nearest": "nearest",
        "no_path": "with no path",
        "stopped": "stopped",
        "error": "bad",
    }
    total = sum(counts[status] for status in words)
    parts = ", ".join(
        f"{counts[status]:,} {word}" for status, word in words.items() if counts[status]
    )
    text = f"{total:,} {'query' if total == 1 else 'queries'}: {parts}."
    if counts["matches True"] or counts["matches False"]:
        text += f" {counts['matches True']:,} of {total:,} match the published lengths."
    return text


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


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In clew\'s folder, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
