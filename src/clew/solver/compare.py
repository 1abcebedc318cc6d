"""`compare`: one question under several algorithms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from clew.errors import InputError
from clew.search.problem import Cost
from clew.search.ties import cheaper
from clew.solver.options import TAKEN_BY, Options, algorithm_name
from clew.solver.query import Question
from clew.solver.result import figure, tidy
from clew.solver.trace import Trace, record

COLUMNS = "algorithm", "status", "steps", "cost", "visited", "reached"


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """A trace for each algorithm, by place or by name. It prints as a table."""

    names: tuple[str, ...]
    traces: tuple[Trace, ...]

    def __getitem__(self, key: int | str) -> Trace:
        if not isinstance(key, str):
            return self.traces[key]
        return dict(zip(self.names, self.traces, strict=True))[key]

    def __iter__(self) -> Iterator[Trace]:
        return iter(self.traces)

    def __len__(self) -> int:
        return len(self.traces)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For each algorithm, its result's fields and its counts of states."""
        return [
            each.result.as_dict()
            | {"name": name, "visited": len(each.visited), "reached": len(each.reached)}
            for name, each in zip(self.names, self.traces, strict=True)
        ]

    @property
    def verdict(self) -> str:
        """One sentence on which algorithm wins at what."""
        found = {name: each for name, each in zip(self.names, self, strict=True) if each.result}
        if not found:
            stopped = any(each.result.status == "stopped" for each in self)
            return "None of them found a path in time." if stopped else "There is no path."
        if len(found) == 1:
            return f"{'Only ' * (len(self) > 1)}{next(iter(found))} found a path."
        contests: dict[str, Callable[[Trace], Any]] = {
            "fewest steps": lambda each: each.result.steps,
            "least cost": lambda each: each.result.cost,
            "fewest states visited": lambda each: len(each.visited),
        }
        clauses = []
        for prize, score in contests.items():
            best: Cost = min(map(score, found.values()))
            winners = [name for name, each in found.items() if not cheaper(best, score(each))]
            if len(winners) == len(self):
                who = "both tie" if len(self) == 2 else "all tie"
            else:
                who = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
            clauses.append(f"on {prize} ({figure(best)}), {who}")
        return "O" + "; ".join(clauses)[1:] + "."

    def __repr__(self) -> str:
        table = [list(COLUMNS)]
        for name, row in zip(self.names, self.rows, strict=True):
            table.append([name, row["status"], *(figure(row[column]) for column in COLUMNS[2:])])
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                f"{text:{side}{width}}"
                for text, side, width in zip(row, "<<>>>>", widths, strict=True)
            )
            for row in table
        ]
        return "\n".join([*lines, self.verdict])


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def compare(
    space: Any,
    start: Any = None,
    goal: Any = None,
    algorithms: Iterable[str] = ("bfs", "dijkstra", "astar"),
    **options: Any,
) -> Comparison:
    """Trace each algorithm. An option such as `heuristic` goes to those that take it.

    A list of values is dealt out among them or, to just one, makes a run with each.

    >>> compare({"a": {"b": 1, "c": 5}, "b": {"c": 1}}, "a", "c", ["bfs", "dijkstra"])
    algorithm  status  steps  cost  visited  reached
    bfs        found       1     5        3        3
    dijkstra   found       2     2        3        3
    On fewest steps (1), bfs wins; on least cost (2), dijkstra wins; on fewest states visited (3), both tie.
    """  # noqa: E501
    given = algorithms.split(",") if isinstance(algorithms, str) else algorithms
    names = [*map(algorithm_name, given if isinstance(given, Iterable) else ())]
    if not names or "algorithm" in options:
        raise InputError("compare takes a list of names as algorithms=, such as ['bfs', 'astar'].")
    general = Options.of({key: value for key, value in options.items() if key not in TAKEN_BY})
    entrants: list[dict[str, Any]] = [{"algorithm": name} for name in names]
    for key in filter(TAKEN_BY.__contains__, options):
        # An option that no algorithm takes goes to them all, and the first refuses it.
        takers = [each for each in entrants if replace(general, **each).takes(key)] or entrants
        values = options[key] if isinstance(options[key], list) else [options[key]] * len(takers)
        if len(takers) == 1:
            at = next(at for at, each in enumerate(entrants) if each is takers[0])
            entrants[at : at + 1] = takers = [dict(takers[0]) for _ in values]
        if not values or len(values) not in (1, len(takers)):
            raise InputError(f"{len(takers)} of these take a {key}, and {len(values)} were given.")
        for each, value in zip(takers, cycle(values)):
            each[key] = value
    question, traces = Question.of(space, start, goal, general), list[Trace]()
    for each in entrants:
        # Each has an even share of the time that is left, so that a slow one starves no other.
        left = general.seconds_left
        share = left and max(left, 0) / (len(entrants) - len(traces))
        shared = {key: value for key, value in options.items() if key not in TAKEN_BY}
        traces.append(
            record(replace(question, options=Options.of(shared | each | {"timeout": share})))
        )
    return Comparison(names_of(entrants), tuple(traces))


def names_of(entrants: list[dict[str, Any]]) -> tuple[str, ...]:
    """Two runs of one algorithm are told apart by the options that differ, or else by number."""
    names: list[str] = []
    for each in entrants:
        twins = [other for other in entrants if other["algorithm"] == each["algorithm"]]
        marks = [
            str(getattr(value, "__name__", value)) if key == "heuristic" else f"{key} {tidy(value)}"
            for key, value in each.items()
            if any(twin[key] != value for twin in twins)
        ]
        names.append(each["algorithm"] + f" ({', '.join(marks)})" * bool(marks))
    return tuple(
        f"{name} #{names[:at].count(name) + 1}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    )
