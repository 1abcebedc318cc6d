"""Command lines on real files, against the answers of a separate solver."""

import json

import pytest

from clew import kernels


@pytest.mark.parametrize("group", ["solve", "lessons", "files", "routes", "worlds", "roads"])
def test_published_answers(group, data, cli, monkeypatch):
    answers = data.parent / "answers.json"
    if not answers.exists():
        pytest.skip("there is no answers.json beside CLEW_DATA")
    monkeypatch.chdir(data.parent)
    for case in json.loads(answers.read_text())[group]:
        expected, ran = case["expect"], cli(*case["args"], "--json")
        if expected.get("cost") is not None:
            expected["cost"] = pytest.approx(expected["cost"], rel=1e-9)
        if not kernels.AVAILABLE:
            expected.pop("engine", None)
        assert ran.out, (case["args"], ran.err)
        assert {key: ran.json[key] for key in expected} == expected, case["args"]
        assert (
            ran.status == {"found": 0, "no_path": 1, "stopped": 3}[expected.get("status", "found")]
        )
