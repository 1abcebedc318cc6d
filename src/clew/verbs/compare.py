"""`compare`: one question under several algorithms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, Generic, Unpack

from clew.algorithms import AUTO, named
from clew.errors import InputError
from clew.planning.options import OWN, AlgorithmName, AnyHeuristic, Options, RouteOptions, takes
from clew.planning.request import S, Searchable, ask
from clew.search.rounding import cheaper
from clew.tabulating import table
from clew.verbs.trace import Trace
from clew.wording import figure, listed, printable, tidy

COUNTS = "steps", "cost", "visited", "reached"


class RaceOptions(RouteOptions, total=False):
    heuristic: AnyHeuristic | list[AnyHeuristic] | None
    weight: float | list[float] | None


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Generic[S]):
    """A trace for each algorithm, by place or by name. It prints as a table."""

    names: tuple[str, ...]
    labels: tuple[str, ...]  # the same, for the screen
    traces: tuple[Trace[S], ...]
    step: int | None = None  # at which it is shown, where that is not its end
    pointed: tuple[S, ...] = ()  # the states to mark then, in the first trace

    def __getitem__(self, key: int | str) -> Trace[S]:
        if not isinstance(key, str):
            return self.traces[key]
        return dict(zip(self.names, self.traces, strict=True))[key]

    def __iter__(self) -> Iterator[Trace[S]]:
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
    def _reenters(self) -> bool:
        """A count of states would hide the work of one that enters each many times."""
        return any(each.replay.log.algorithm.reenters for each in self)

    @property
    def verdict(self) -> str:
        """One sentence on which algorithm wins at what."""
        found = {name: each for name, each in zip(self.labels, self, strict=True) if each.result}
        if not found:
            if any(each.result.reason for each in self):
                return "None of them found a path."
            stopped = any(each.result.status == "stopped" for each in self)
            return "None of them found a path in time." if stopped else "There is no path."
        if len(found) == 1:
            return f"{'Only ' * (len(self) > 1)}{next(iter(found))} found a path."
        contests: dict[str, Callable[[Trace[S]], Any]] = {
            "fewest steps": lambda each: each.result.steps,
            "least cost": lambda each: each.result.cost,
        }
        if self._reenters:
            contests["fewest entries"] = lambda each: each.result.expanded
        else:
            contests["fewest states visited"] = lambda each: len(each.visited)
        clauses = []
        for prize, score in contests.items():
            best = min(map(score, found.values()))
            winners = [name for name, each in found.items() if not cheaper(best, score(each))]
            if len(winners) == len(self):
                who = "both tie" if len(self) == 2 else "all tie"
            else:
                who = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
            clauses.append(f"on {prize} ({figure(best)}), {who}")
        return "O" + "; ".join(clauses)[1:] + "."

    def __repr__(self) -> str:
        counts = {name: name for name in COUNTS} | (
            {"entries": "expanded"} if self._reenters else {}
        )
        rows = [
            (label, row["status"], *(figure(row[field]) for field in counts.values()))
            for label, row in zip(self.labels, self.rows, strict=True)
        ]
        lines = table([("algorithm", "status", *counts), *rows], "<<" + ">" * len(counts))
        flawed = zip(self.labels, (each.result.reason for each in self), strict=True)
        reasons = [f"{label}: {why}" for label, why in flawed if why and why != self.verdict]
        return "\n".join([*lines, *map(printable, [*reasons, self.verdict])])


def compare(
    space: Searchable[S],
    start: Any = None,
    goal: Any = None,
    algorithms: Iterable[AlgorithmName] | str = ("bfs", "dijkstra", "astar"),
    **options: Unpack[RaceOptions],
) -> Comparison[S]:
    """Trace each algorithm. An option such as `heuristic` goes to those that take it.

    A list of values is dealt out among them or, to just one, makes a run with each.

    >>> compare({"a": {"b": 1, "c": 5}, "b": {"c": 1}}, "a", "c", ["bfs", "dijkstra"])
    algorithm  status  steps  cost  visited  reached
    BFS        found       1     5        3        3
    Dijkstra   found       2     2        3        3
    On fewest steps (1), BFS wins; on least cost (2), Dijkstra wins; on fewest states visited (3), both tie.
    """  # noqa: E501
    given = algorithms.split(",") if isinstance(algorithms, str) else algorithms
    runs = [{"algorithm": each} for each in given] if isinstance(given, Iterable) else []
    if not runs or "algorithm" in options:
        raise InputError("compare takes a list of names as algorithms=, such as ['bfs', 'astar'].")
    shared: dict[str, Any] = dict(options)
    for key in filter(shared.__contains__, OWN):
        # An option that no algorithm takes goes to them all, and the first refuses it.
        takers = [run for run in runs if takes(named(run["algorithm"]), key, shared)] or runs
        values = values if isinstance(values := shared.pop(key), list) else [values]
        if len(takers) == 1:
            at = runs.index(takers[0])
            runs[at : at + 1] = takers = [dict(takers[0]) for _ in values]
        if not values or len(values) not in (1, len(takers)):
            raise InputError(f"{len(takers)} of these take a {key}, and {len(values)} were given.")
        for run, value in zip(takers, cycle(values)):
            run[key] = value
    request, traces = ask(space, start, goal, shared), list[Trace[S]]()
    for each in [Options.of(shared | run) for run in runs]:
        # With even shares of the time, no slow one starves the rest.
        budget = request.budget.share(len(runs) - len(traces))
        traces.append(Trace(replace(request, options=each, budget=budget)))
    names = [getattr(named(run.pop("algorithm")), "name", AUTO) for run in runs]
    labels = [each.result.method.label for each in traces]
    return Comparison(told_apart(names, runs), told_apart(labels, runs), tuple(traces))


def told_apart(names: list[str], runs: list[dict[str, Any]]) -> tuple[str, ...]:
    """Two runs of one algorithm gain the options that differ, or else numbers."""
    marked = []
    for name, run in zip(names, runs, strict=True):
        twins = [other for each, other in zip(names, runs, strict=True) if each == name]
        marks = [
            name_of(value) if key == "heuristic" else f"{key} {tidy(value)}"
            for key, value in run.items()
            if value is not None and any(differ(twin.get(key), value) for twin in twins)
        ]
        marked.append(name + f" ({', '.join(marks)})" * bool(marks))
    return tuple(
        f"{name} #{marked[:at].count(name) + 1}" if marked.count(name) > 1 else name
        for at, name in enumerate(marked)
    )


def name_of(heuristic: Any) -> str:
    return heuristic if isinstance(heuristic, str) else getattr(heuristic, "__name__", "table")


def differ(one: Any, other: Any) -> bool:
    """A table may be an array, which has no one answer to !=."""
    return one is not other and (hasattr(one, "__array__") or (one != other) is not False)
