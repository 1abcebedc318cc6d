"""`clew grade`: grades pupils' searches."""

import sys
from collections.abc import Sequence
from contextlib import closing
from glob import glob
from pathlib import Path
from typing import Annotated

from clew.algorithms.user_code.form import read_choices
from clew.classroom.confinement.process import weakness
from clew.classroom.fault_groups import Mark
from clew.classroom.grade_source import task_named, task_of
from clew.classroom.pupils_files import Reference, parse_reference
from clew.classroom.submissions import Submission, grade_all
from clew.cli.annotated_options import option
from clew.cli.flags import FormFlag, Json, Language, Lessons, Out
from clew.cli.output import Exit, note, print_lines
from clew.cli.progress import progress
from clew.course.lessons import read_course
from clew.course.work import NAME as WORK_NAME
from clew.course.work import is_work
from clew.errors import InputError
from clew.language import speaking
from clew.views import data
from clew.views.class_report import report_csv, report_data, report_lines, tally
from clew.views.files import (
    check_writable,
    distinct_stems,
    exiting_on_signals,
    make_folder,
    replacing,
)
from clew.views.player.page import page_of_script
from clew.wording import language_named


def command(
    files: Annotated[list[str], option("FILES...")],
    like: Annotated[
        str,
        option(
            "--like NAME",
            "bfs (the default), dfs, dijkstra or astar; or the exercise knight, stations or "
            "heuristic, which is the default for a file of that name.",
        ),
    ] = "",
    function: Annotated[str, option("--function NAME", "The search's name in each file.")] = "",
    form: FormFlag = None,
    timeout: Annotated[float, option("--timeout SECONDS", "For each file; 20 by default.")] = 20,
    memory: Annotated[int, option("--memory MB", "For each file; 1,000 by default.")] = 1000,
    pages: Annotated[
        Path | None, option("--pages FOLDER", "Write a page of each file's first fault.")
    ] = None,
    trust: Annotated[
        bool, option("--trust", "Run each file in its own folder, with all your rights.")
    ] = False,
    lessons: Lessons = None,
    language: Language = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Mark pupils' searches. FILES are .py files, work saved from the course, or folders of them.

    Each file is confined: it may not read your files, write, start programs or reach a network.
    """
    like = like and task_named(like)
    read_choices(form)
    language = language_named(language)
    if not (0 < timeout < 1e6 and 300 <= memory < 1e9):
        raise InputError("--timeout must be above 0 and under a million, and --memory 300 or more.")
    if out:
        if out.suffix.lower() != ".csv":
            raise InputError(f"{out}: grade writes .csv.")
        check_writable(out)
    references = [each for text in expanded(files) for each in references_at(text)]
    if pages:
        make_folder(pages)
    course = read_course(lessons or ())
    bounds = timeout, memory, trust
    submissions = [
        Submission(
            file, name or function, like or task_of(file), form or "", course, language, *bounds
        )
        for file, name in references
    ]
    if not trust:
        note(weakness())
    with speaking(language):
        marks = grade_with_progress(submissions, pages)
        report(marks, like or "bfs", as_json, out)
    all_passed = all(mark.verdict.result == "pass" for mark in marks)
    sys.exit(Exit.FOUND if all_passed else Exit.NO_PATH)


def report(marks: list[Mark], like: str, as_json: bool, out: Path | None) -> None:
    if out:
        with replacing(out) as csv_file:
            csv_file.write(report_csv(marks))
    if as_json:
        print(data.as_json({"like": like} | report_data(marks)))
    else:
        print_lines(report_lines(marks))
    sys.stdout.flush()
    note(tally(marks))


def expanded(files: Sequence[str]) -> Sequence[str]:
    """Windows's shells leave wildcards to the program."""
    if sys.platform == "win32":
        return [name for text in files for name in sorted(glob(text)) or [text]]  # noqa: PTH207
    return files


def references_at(text: str) -> list[Reference]:
    """The files that one argument names: a folder, FILE.py or FILE.py:NAME."""
    if Path(text).is_dir():
        return [Reference(str(path)) for path in handed_in(text)]
    reference = Reference(text) if is_work(text) else parse_reference(text)
    if not reference:
        raise InputError(f"{text} is not a .py file, a file of work or a folder.")
    if not Path(reference.file).is_file():
        raise InputError(f"{reference.file}: there is no such file.")
    return [reference]


def handed_in(folder: str) -> list[Path]:
    """Hidden files are left out, since an archive from a Mac has a hidden twin of each file."""
    paths = []
    for path in sorted(Path(folder).rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not is_hidden and (path.suffix.lower() == ".py" or holds_work(path)):
            paths.append(path)
    if not paths:
        raise InputError(f"{folder}: there are no .py files, or files of work, in this folder.")
    return paths


def holds_work(path: Path) -> bool:
    """Homework may come with JSON of its own, such as a maze."""
    if not (is_work(path.name) and path.is_file()):
        return False
    with path.open("rb") as file:
        return WORK_NAME.encode() in file.read(200)


def grade_with_progress(submissions: list[Submission], pages: Path | None) -> list[Mark]:
    """Grade each file, and write the page of its first fault into the folder `pages`."""
    stems = distinct_stems([Path(each.file).stem for each in submissions])
    marks = []
    with exiting_on_signals(), progress() as advance, closing(grade_all(submissions)) as verdicts:
        for submission, stem, verdict in zip(submissions, stems, verdicts, strict=True):
            marks.append(Mark(submission.file, verdict))
            advance("Grading", len(marks), len(submissions))
            if pages and verdict.script:
                # The page is built here, since markup from a pupil's process could hold anything.
                with replacing(pages / f"{stem}.html") as file:
                    file.write(page_of_script(verdict.script, title=submission.file))
    return marks
