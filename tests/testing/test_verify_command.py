"""`logot verify`, on a folder that a person edits."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from logot.cli import main
from tests.conftest import ROOT
from tests.fake_server import FakeServer

OWN = ("--reference", "latin.py", "--cases", "30")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures/verifying", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def edit(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new, 1))


def add_rule(code):
    edit("latin/rules.lp", "R < S.", f"R < S.\n\n%% One more rule.\n{code}")


def run(*args):
    return CliRunner().invoke(main, ["verify", *args], catch_exceptions=False)


def run_json(*args):
    result = run(*args, "--json")
    return result.exit_code, json.loads(result.stdout)


def test_a_built_in_kind_holds():
    status, told = run_json("hitori", "--cases", "10", "--seed", "3")
    assert (status, told["status"], told["agreement"]["cases"]) == (0, "verified", 10)


def test_with_no_reference_it_says_that_only_examples_were_checked():
    add_rule(":- fill(_,_,7).")
    result = run("latin")
    assert result.exit_code == 0
    assert "only the examples were checked" in result.stdout
    assert "No example exercises:\n  - One more rule.\n" in result.stdout


def test_a_failed_example():
    add_rule(":- fill(3,3,2).")
    status, told = run_json("latin")
    assert (status, told["status"], told["counterexample"]) == (1, "failed", None)
    assert told["failure"].startswith("Example 1")


def test_a_users_simulator_finds_what_the_example_does_not():
    assert run("latin", *OWN).exit_code == 0
    add_rule(":- fill(1,1,3), fill(1,2,2), fill(2,1,1).")
    status, told = run_json("latin", *OWN)
    assert (status, told["examples"]) == (1, 1)
    assert told["counterexample"] == {
        "puzzle": ". . .\n" * 3,
        "missing": [[list("321"), list("132"), list("213")]],
        "extra": [],
    }


def test_a_draft_is_told_how_to_clear_its_mark_only_once_it_passes():
    edit("latin/kind.toml", "format = 1", "format = 1\nverified = false")
    before = Path("latin/kind.toml").read_text()
    assert (
        f"Remove the line `verified = false` from {Path('latin/kind.toml')}" in run("latin").stdout
    )
    assert Path("latin/kind.toml").read_text() == before
    add_rule(":- fill(3,3,2).")
    assert "verified = false" not in run("latin").stdout


@pytest.mark.parametrize(
    ("change", "args", "mentions"),
    [
        (("latin/rules.lp", "R < S.", "R < ."), (), "syntax"),
        (("latin/kind.toml", "format = 1", 'format = 1\nreference = "lat"'), (), '"lat"'),
        (("latin.py", "reference =", "other ="), OWN, "must define `reference"),
        (("latin.py", "yield rows", "yield 1 / 0"), OWN, "line 18: ZeroDivisionError"),
        (("latin.py", "def text", "def def"), OWN, "SyntaxError"),
        (None, ("--reference", "absent.py"), "absent.py"),
        (None, ("--reference", "sodoku"), "sudoku"),
        (None, ("--rules-by", "model"), "--model"),
        (None, ("--cases", "0"), "--cases"),
    ],
)
def test_mistakes_are_not_counterexamples(change, args, mentions):
    if change:
        edit(*change)
    status, told = run_json("latin", *args)
    assert (status, told["status"]) == (2, "error")
    assert mentions in told["error"]["message"]


def test_a_kind_with_nothing_to_check_is_not_verified():
    toml = Path("latin/kind.toml")
    toml.write_text(toml.read_text().partition("[[examples]]")[0])
    result = run("latin")
    assert result.exit_code == 2
    assert "nothing to check" in result.stderr


def test_a_time_out_is_undecided():
    add_rule("n(0) :- size(_,_). n(X+1) :- n(X).")
    status, told = run_json("latin", "--time-limit", "0.5")
    assert (status, told["status"]) == (3, "undecided")


def test_a_models_faulty_rules_are_shown():
    reply = (
        "%% 1\n1 { fill(R,C,1..N) } 1 :- size(N,N), R = 1..N, C = 1..N.\n"
        "%% 2\n:- clue(R,C,V), not fill(R,C,V), R < 3.\n"
        "%% 3\n:- fill(R,C,V), fill(R,D,V), C < D.\n"
        "%% 4\n:- fill(R,C,V), fill(S,C,V), R < S.\n"
    )
    with FakeServer(reply) as server:
        result = run("latin", *OWN, "--rules-by", "model", "--model", "m", "--base-url", server.url)
    assert result.exit_code == 1
    for part in ("disagree on this puzzle", "not fill(R,C,V), R < 3.", "1 model call"):
        assert part in result.stdout
