"""Traces a search on the maps that were found against it, and says what went wrong there."""

from typing import Any, NamedTuple

from clew import algorithms
from clew.algorithms.user_code.attempt import Attempt, beside
from clew.algorithms.user_search import algorithm_of
from clew.answers.comparison import Comparison
from clew.answers.trace import Trace
from clew.caching import cached_property
from clew.classroom.cases import Case
from clew.classroom.examiner import FULL_PATIENCE, Examiner
from clew.classroom.fault import Fault
from clew.classroom.impostors import CORRIDOR, reads_all
from clew.classroom.judge import Finding, Judge
from clew.classroom.mistakes import summary_of
from clew.language import joined, tr, tr_later
from clew.planning.options import Options, read_heuristic
from clew.planning.request import Request
from clew.search.algorithm import Algorithm
from clew.search.printed import captured
from clew.spaces.space import Space

MOST_RERUNS = 20  # of a search that makes random choices, for its mistake to show again
KEEPS_STATE = tr_later(
    "Your search keeps something between calls, for it got this map right only at first."
)
TOO_HIGH = tr_later("Is your estimate ever higher than the cost that really remains?")
# What the search's reads add to "gave None, but there is a path".
WAYS_OF_MISSING = {
    "stuck": tr_later("It asked for the start's neighbours, and never went on to any of them."),
    "passed": tr_later(
        "It reached the goal, {goal}, and asked for its neighbours too. Does it test for "
        "the goal, and return the path there?"
    ),
}


class Run(NamedTuple):
    """The pupil's search beside a correct one, and what the pupil's printed."""

    comparison: Comparison[Any]
    printed: str


class Explainer:
    """Makes faults of an examiner's witnesses. `corridor` is the search's run in the corridor."""

    def __init__(self, examiner: Examiner, corridor: Attempt) -> None:
        self.examiner = examiner
        self.corridor = corridor
        self.search = algorithm_of(examiner.function, examiner.form, True, FULL_PATIENCE)
        self.has_own_estimate = examiner.standard.aim.is_guided and not examiner.form.takes_estimate
        self.correct_search = algorithms.record(examiner.like)

    def fault(self, case: Case, kind: str) -> Fault | None:
        """None if the mistake does not show again."""
        for _ in range(MOST_RERUNS):
            self.examiner.snapshot.restore()
            run = self.run(case)
            judge = self.judge(run)
            finding = judge.wrong_answer()
            if finding:
                return self.as_fault(run, self.explained(finding, kind, case, judge))
        return None

    def explained(self, finding: Finding, kind: str, case: Case, judge: Judge) -> Finding:
        if kind in WAYS_OF_MISSING and finding.kind == "gave up":
            way = tr(WAYS_OF_MISSING[kind], goal=repr(case.goal))
            return finding._replace(kind=kind, message=joined(finding.message, way))
        if finding.kind == "items":
            return finding
        if kind in ("dear", "number") and self.has_own_estimate:
            return finding._replace(kind=kind, message=joined(finding.message, tr(TOO_HIGH)))
        cause = None
        if kind in ("dear", "number", "repeats") and self.shows_order(case):
            cause = judge.departure(repeats=kind == "repeats")
        if cause is None:
            return finding._replace(kind=kind)
        return cause._replace(message=joined(finding.message, cause.message))

    def shows_order(self, case: Case) -> bool:
        """Whether each read of the map is surely an expansion, and not a listing or a look-up."""
        is_listing = reads_all(self.corridor) and not self.corridor.watchdog.halted
        if is_listing or not self.corridor.seen or self.has_own_estimate:
            return False
        if self.examiner.form.is_maze:
            return self.is_followed_in_maze
        attempt = self.examiner.attempt(case, FULL_PATIENCE, with_sites=True)
        return len((attempt.sites or set()) | (self.corridor.sites or set())) == 1

    @cached_property
    def is_followed_in_maze(self) -> bool:
        """Whether the trace, in the corridor, has an expansion beside each cell that was read."""
        self.examiner.snapshot.restore()
        taken = set(self.run(CORRIDOR).comparison[0].visited)
        explained = taken | {near for cell in taken for near in beside(cell)}
        return self.corridor.seen <= explained | {CORRIDOR.goal} and len(taken) > 2

    def fault_of_kept_state(self, case: Case) -> Fault | None:
        self.examiner.attempt(case, FULL_PATIENCE)
        run = self.run(case)
        finding = self.judge(run).wrong_answer()
        if finding is None:
            return None
        message = joined(tr(KEEPS_STATE), finding.message)
        return self.as_fault(run, finding._replace(kind="keeps", message=message))

    def fault_of_impostor(self, case: Case, finding: Finding) -> Fault:
        self.examiner.snapshot.restore()
        return self.as_fault(self.run(case), finding)

    def as_fault(self, run: Run, finding: Finding) -> Fault:
        comparison = run.comparison
        return Fault(
            comparison.names,
            comparison._labels,
            comparison._traces,
            len(comparison[0]._replay) if finding.step is None else finding.step,
            tuple(state for state in finding.states if state in comparison[0].reached),
            message=finding.message,
            summary=summary_of(finding.kind),
            printed=run.printed,
        )

    def judge(self, run: Run) -> Judge:
        pupils, correct = run.comparison
        return Judge(pupils, self.examiner.standard, correct.result, self.examiner.form.is_maze)

    def run(self, case: Case) -> Run:
        space = case.space()
        with captured() as printed:
            pupils = self.trace(space, case, self.search)
        correct = self.trace(space, case, self.correct_search)
        labels = (
            tr("Your {name}", name=self.search.label),
            tr("A right {name}", name=self.correct_search.label),
        )
        return Run(Comparison(("yours", "right"), labels, (pupils, correct)), printed.text)

    def trace(self, space: Space, case: Case, search: Algorithm) -> Trace[Any]:
        options = Options(search, read_heuristic(case.heuristic) if search.guided else None)
        budget = self.examiner.budget.share(1)
        trace = Trace[Any](Request(space, [case.start], [case.goal], None, (), options, budget))
        self.examiner.budget.check()
        return trace
