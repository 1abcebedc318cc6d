"""The one definition of the options that commands share."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from clew.cli.commands import option
from clew.cli.output import note
from clew.errors import ClewError, InputError
from clew.formats.load import FORMATS, load
from clew.formats.places import read_cell, read_place
from clew.search.problem import State
from clew.solver.heuristics import HEURISTICS
from clew.solver.options import ALGORITHMS
from clew.spaces.grid import Grid
from clew.spaces.network import Network
from clew.views.files import check_writable
from clew.views.save import writer_for

Text = str | None
Texts = list[str] | None
Number = float | None
Numbers = list[float] | None


Algorithm = Annotated[
    str, option("--algorithm", "-a", value="NAME", help=f"{', '.join(ALGORITHMS)}.")
]
Algorithms = Annotated[
    Texts, option("--algorithm", "-a", value="NAME", help=f"May repeat: {', '.join(ALGORITHMS)}.")
]
Json = Annotated[bool, option("--json", help="Print one JSON object.")]
Out = Annotated[
    Path | None, option("--out", "-o", value="FILE", help="Write a file, by its suffix.")
]
Style = Annotated[Text, option("--style", value="STYLE", help="colour, plain or emoji.")]


def given(group: object) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(group).items()
        if value is not None and value is not False
    }


@dataclass(eq=False, repr=False)
class Map:
    path: Annotated[
        str,
        option(value="MAP"),
    ]
    moves: Annotated[
        Text,
        option("--moves", value="MOVES", help="4, 8, king, knight, or a list such as up,left."),
    ] = None
    corners: Annotated[
        Text,
        option(
            "--corners", value="RULE", help="When a diagonal may pass walls: never, one or always."
        ),
    ] = None
    wrap: Annotated[bool, option("--wrap", help="Join opposite edges.")] = False
    portals: Annotated[
        Texts, option("--portal", value="A:B", help="Join two cells, such as 0,0:5,7.")
    ] = None
    radius: Annotated[
        Number,
        option("--radius", value="SIZE", help="Keep this far from walls, in the map's units."),
    ] = None
    legend: Annotated[
        Texts,
        option(
            "--legend",
            value="KEY=COST",
            help="A character or colour, and its cost, or wall, start or goal.",
        ),
    ] = None
    wall: Annotated[
        Numbers, option("--wall", value="NUMBER", help="Marks a wall in a matrix. May repeat.")
    ] = None
    climb: Annotated[
        Number,
        option(
            "--climb", value="NUMBER", help="Read numbers as heights; a step rises by this at most."
        ),
    ] = None
    directed: Annotated[bool, option("--directed", help="Edges go one way.")] = False
    names: Annotated[
        Text, option("--names", value="FILE", help="A table of node ids and names.")
    ] = None
    from_column: Annotated[
        Text, option("--from-column", value="NAME", help="An edge list's column of tails.")
    ] = None
    to_column: Annotated[Text, option("--to-column", value="NAME", help="Its column of heads.")] = (
        None
    )
    cost_column: Annotated[
        Text,
        option("--cost-column", value="NAME", help="Its column of costs, or none to count stops."),
    ] = None
    exact_names: Annotated[
        bool, option("--exact-names", help="Keep names apart that differ only in case.")
    ] = False
    format: Annotated[Text, option("--format", value="NAME", help=f"{', '.join(FORMATS)}.")] = None
    encoding: Annotated[
        Text, option("--encoding", value="NAME", help="The text's encoding, if not UTF-8.")
    ] = None

    def load(self) -> Grid | Network:
        options = given(self)
        if legend := options.pop("legend", None):
            options["legend"] = {}
            for key, meaning in (pair for entry in legend for pair in legend_pairs(entry)):
                if options["legend"].setdefault(key, meaning) != meaning:
                    raise InputError(f"--legend gives {key!r} two meanings. Keep one.")
        if portals := options.pop("portals", None):
            options["portals"] = [[read_cell(end) for end in each.split(":")] for each in portals]
        return load(**options)

    @contextmanager
    def opened(self, out: Path | None = None) -> Iterator[Grid | Network]:
        """Says how the map was read, on the same line as the error if there is one."""
        space = self.load()
        try:
            refuse_overwriting(out, space.files)
            yield space
        except ClewError as error:
            raise type(error)(f"{error} ({self.path} was read as {space.note})") from None
        note(f"read as {space.note}")

    def check_output(self, out: Path | None, kind: type | None, *inputs: str) -> None:
        """Refuse a file that could not be written, before the work of filling it."""
        if out is None:
            return
        if kind:
            writer_for(kind, out)
        check_writable(out)
        refuse_overwriting(
            out, ["/dev/stdin" if name == "-" else name for name in (self.path, *inputs)]
        )


def refuse_overwriting(out: Path | None, inputs: Iterable[str | Path]) -> None:
    for name in inputs:
        if out and out.exists() and os.path.exists(name) and out.samefile(name):  # noqa: PTH110
            raise InputError(f"--out would write over the input, {out}. Choose another name.")


def legend_pairs(entry: str) -> list[tuple[str, str]]:
    pair = r"(.[^=]*)=([^,=]+)"
    if not re.fullmatch(rf"{pair}(,{pair})*", entry):
        raise InputError(f"--legend takes KEY=COST, such as w=5, not {entry!r}.")
    return re.findall(rf"{pair}(?:,|$)", entry)


PLACE = "ROW,COL from 0, a label such as B2, a mark, @X,Y or a node's name. May repeat."


@dataclass(eq=False, repr=False)
class Ends:
    starts: Annotated[Texts, option("--from", value="PLACE", help=f"The start: {PLACE}")] = None
    goals: Annotated[Texts, option("--to", value="PLACE", help="The goal, likewise.")] = None

    def on(self, space: Grid | Network) -> tuple[list[State] | None, list[State] | None]:
        return places(space, self.starts), places(space, self.goals)


def one_place(space: Grid | Network, text: str) -> State:
    if len(found := read_place(space, text)) > 1:
        raise InputError(f"{len(found)} cells are marked {text!r}. Give one as ROW,COL.")
    return found[0]


def places(space: Grid | Network, texts: Texts) -> list[State] | None:
    return [state for text in texts for state in read_place(space, text)] if texts else None


@dataclass(eq=False, repr=False)
class Search:
    heuristic: Annotated[
        Texts,
        option("--heuristic", value="NAME", help=f"For astar and greedy: {', '.join(HEURISTICS)}."),
    ] = None
    weight: Annotated[
        Numbers, option("--weight", value="NUMBER", help="Multiplies astar's estimate.")
    ] = None
    backward: Annotated[bool, option("--backward", help="Search from the goal.")] = False
    heading: Annotated[
        Text, option("--heading", value="WAY", help="The way faced at the start.")
    ] = None
    first: Annotated[
        Text,
        option("--first", value="WAY", help="The way that the walker tries first in each cell."),
    ] = None
    turn_cost: Annotated[
        Number, option("--turn-cost", value="COST", help="What a quarter turn costs.")
    ] = None
    via: Annotated[
        Texts, option("--via", value="PLACE", help="A stop on the way. May repeat, in order.")
    ] = None
    all_goals: Annotated[
        bool, option("--all-goals", help="Visit every goal, in the best order.")
    ] = False
    nearest: Annotated[
        bool, option("--nearest", help="If the goal is out of reach, get as close as can be.")
    ] = False
    limit: Annotated[
        int | None, option("--limit", value="COUNT", help="Stop after expanding this many states.")
    ] = None
    timeout: Annotated[
        Number, option("--timeout", value="SECONDS", help="Stop after this long.")
    ] = None
    engine: Annotated[Text, option("--engine", value="NAME", help="compiled or python.")] = None

    def on(self, space: Grid | Network, racing: bool = False) -> dict[str, Any]:
        options = given(self)
        for name in options.keys() & {"heuristic", "weight"}:
            values = list(options[name])
            if len(set(values)) > 1 and not racing:
                raise InputError(
                    f"--{name} takes one value here. To try several, use clew compare."
                )
            options[name] = values if racing else values[0]
        via = {"via": [one_place(space, stop) for stop in self.via]} if self.via else {}
        return options | via
