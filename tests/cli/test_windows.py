"""What is done only on Windows, with the system's name changed."""

import io
import sys
from types import SimpleNamespace

import pytest

import clew
from clew.cli import output
from clew.cli.commands import grade
from clew.views.terminal import display


def as_on_windows(module, monkeypatch):
    """Only for one module, since libraries would look for what Windows alone has."""
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))


@pytest.mark.parametrize(
    ("value", "typed"), [("Maze!A1:C3", '"Maze!A1:C3"'), ("a b", '"a b"'), ("Maze", "Maze")]
)
def test_advice_is_in_double_quotes(value, typed, monkeypatch):
    as_on_windows(output, monkeypatch)
    assert output.as_flags({"sheet": value}) == f"--sheet {typed}"


def test_a_console_is_told_to_heed_escape_codes(monkeypatch):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append("fixed"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    as_on_windows(display, monkeypatch)
    display.Display.of_terminal()
    assert calls == ["fixed"]


def test_grade_expands_wildcards(cli, file, tmp_path, monkeypatch):
    for name in "ada.py", "bob.py":
        file("def bfs(start, goal, neighbors):\n    return None\n", name)
    as_on_windows(grade, monkeypatch)
    graded = cli("grade", tmp_path / "*.py", "--like", "bfs").out
    assert "ada" in graded and "bob" in graded


def test_show_can_print_to_a_file_in_a_code_page(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", redirected)
    clew.show(clew.solve({"a": "b"}, "a", "b"))
    redirected.seek(0)
    assert "a ? b" in redirected.read()
