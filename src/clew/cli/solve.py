"""`clew solve`"""

from typing import Annotated, Any

import clew
from clew.cli.commands import option
from clew.cli.options import Algorithm, Ends, Json, Map, Out, Search, Style
from clew.cli.output import finish, note, print_lines
from clew.solver.best_paths import all_ties
from clew.solver.options import Options
from clew.solver.query import Question
from clew.solver.routes import answer
from clew.solver.trace import record
from clew.views import data, report
from clew.views.save import needs_trace


def command(
    map: Map,
    ends: Ends,
    search: Search,
    algorithm: Algorithm = "auto",
    style: Style = None,
    visited: Annotated[
        bool, option("--visited", help="Also draw the cells that were visited.")
    ] = False,
    log: Annotated[bool, option("--log", help="Print each step of the search.")] = False,
    all_best: Annotated[
        bool, option("--all-best", help="Count all the best paths, and mark their cells.")
    ] = False,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Find a path, and draw it on the map."""
    look = report.Look.of_terminal(style)
    animated = bool(out and needs_trace(out))
    map.check_output(out, clew.Trace if animated else clew.Result)
    with map.opened(out) as space:
        asked = space, *ends.on(space)
        options: dict[str, Any] = search.on(space) | {"algorithm": algorithm}
        question = Question.of(*asked, Options.of(options))  # one question, so one clock
        trace = record(question) if visited or log or animated else None
        result = trace.result if trace else answer(question)
        ties = all_ties(question) if all_best and result.status != "stopped" else None
    note(trace.message if trace else "")
    shown = trace if trace and visited else result if ties is None else ties
    if out:
        clew.save(trace if animated else result if out.suffix.lower() == ".csv" else shown, out)
    if as_json:
        fields = data.fields_of(trace if trace and (visited or log) else result)
        print(data.as_json(fields if ties is None else fields | data.fields_of(ties)))
    else:
        if trace and log:
            print_lines([*report.log(trace), ""])
        print_lines(report.describe(shown, look))
        if ties is not None and shown is not ties:
            print(report.tied(ties))
    finish(result.status)
