"""Runs each page's examples in order, in a folder that has only three sample maps.

In a console block, `$ cat FILE` writes that file. A command's output is checked where it is given.
"""

import doctest
import re
import shlex
from pathlib import Path

import osmnx
import pytest
from PIL import Image
from places import hill, town, write_tif

from clew import kernels

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|pycon|python)\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize(
    "page",
    [each for each in PAGES if BLOCK.search(each.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples_run_as_shown(page, cli, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Image.new("L", (40, 20), 254).save("floor.pgm")
    osmnx.save_graphml(town(), "town.graphml")
    write_tif("hill.tif", hill())
    text, names = page.read_text("utf-8"), {}
    for kind, block in BLOCK.findall(
        text if kernels.AVAILABLE else text.replace(", compiled", ", python")
    ):
        if kind == "python":
            exec(block, names)
        elif kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            failed, _ = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
                examples, clear_globs=False
            )
            assert not failed, capsys.readouterr().out
            names = examples.globs
        for entry in re.split(r"^\$ ", block, flags=re.M)[1:] if kind == "console" else ():
            command, _, shown = entry.partition("\n")
            program, *arguments = shlex.split(command, comments=True)
            if program == "cat":
                Path(arguments[0]).write_text(shown, "utf-8")
                continue
            capsys.readouterr()
            ran = cli(*arguments)
            assert "error:" not in ran.err
            matches = doctest.OutputChecker().check_output(
                shown, ran.err + ran.out, doctest.ELLIPSIS
            )
            assert matches or not shown, f"{command}\n{ran.err}{ran.out}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
