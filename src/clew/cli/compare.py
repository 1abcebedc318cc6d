"""`clew compare`"""

import clew
from clew.cli.options import Algorithms, Ends, Json, Map, Out, Search, Style
from clew.cli.output import finish, note, print_lines
from clew.views import data, report


def command(
    map: Map,
    ends: Ends,
    search: Search,
    algorithms: Algorithms = None,
    style: Style = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Run several algorithms side by side: by default bfs, dijkstra and astar."""
    look = report.Look.of_terminal(style)
    map.check_output(out, clew.Comparison)
    with map.opened(out) as space:
        options = search.on(space, racing=True) | (
            {"algorithms": ",".join(algorithms)} if algorithms else {}
        )
        comparison = clew.compare(space, *ends.on(space), **options)
    note(max(trace.message for trace in comparison))
    if out:
        clew.save(comparison, out)
    print_lines(
        [data.as_json(data.fields_of(comparison))] if as_json else report.compared(comparison, look)
    )
    finish(*(trace.result.status for trace in comparison))
