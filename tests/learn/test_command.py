import json
from pathlib import Path

import pytest
from returns.result import Failure

import logot_backends
from logot import Fault
from tests.fake_server import FakeServer
from tests.learn.posts import EXAMPLES, REPLY, RULES, TOO_LAX

FILES = ("rules.txt", "--example", "1.txt", "1.sol", "--example", "2.txt", "2.sol")


@pytest.fixture
def run(logot_command):
    Path("rules.txt").write_text(RULES)
    for number, example in enumerate(EXAMPLES, 1):
        Path(f"{number}.txt").write_text(example.puzzle)
        Path(f"{number}.sol").write_text(example.solution)

    def run(server, *args, files=FILES):
        return logot_command("learn", *files, "--model", "m", "--base-url", server.url, *args)

    return run


def test_learn_then_solve_and_verify(run, logot_command):
    with FakeServer(TOO_LAX, REPLY) as server:
        result = run(server, "--out", "kinds/posts")
    assert result.exit_code == 0 and "Repair 1: Example 1: nothing forbids" in result.stderr
    assert result.stdout.startswith("Learned posts: 4 rules. It solves 2 examples")
    assert "2 model calls" in result.stdout
    assert "%% No post stands in a pond.\n:- post" in Path("kinds/posts/rules.lp").read_text()
    solved = logot_command("solve", "2.txt", "--kind", "kinds/posts", "--json").json
    assert (solved["answer"], solved["usage"]["calls"]) == ([["o", "-"], ["-", "o"]], 0)
    assert logot_command("verify", "kinds/posts").exit_code == 0


def test_a_failed_draft_is_saved_as_such(run, logot_command):
    with FakeServer(TOO_LAX) as server:
        result = run(server, "--out", "posts", "--repairs", "0")
    assert result.exit_code == 3 and "nothing forbids" in result.stdout
    assert "--several" in result.stdout and "logot verify ./posts" in result.stdout
    assert "verified = false" in Path("posts/kind.toml").read_text()
    assert "unverified" in logot_command("solve", "2.txt", "--kind", "posts").stdout


def test_json_has_one_shape(run):
    with FakeServer(REPLY, TOO_LAX, "No.") as server:
        flags = "--repairs", "0", "--json", "--no-cache"
        results = [run(server, "--out", out, *flags) for out in "abca"]
    assert [(r.exit_code, r.json["status"], r.json["folder"]) for r in results] == [
        (0, "verified", "a"),
        (3, "unverified", "b"),
        (3, "error", None),
        (2, "error", None),
    ]
    assert len({tuple(result.json) for result in results}) == 1
    assert [result.json["usage"]["calls"] for result in results] == [1, 1, 1, 0]
    assert not Path("c").exists()


@pytest.mark.parametrize(
    ("files", "flags", "told"),
    [
        (FILES, ["--out", "."], "not empty"),
        (FILES, ["--out", "1.txt/k"], "is a file"),
        (FILES, ["--out", "k", "--record", "k/r.jsonl"], "recording"),
        (FILES, ["--out", "k", "--from", "sudoko"], "Did you mean sudoku?"),
        (FILES[:1], ["--out", "k"], "--example PUZZLE SOLUTION"),
        ((*FILES[:3], "lost.txt"), ["--out", "k"], "lost.txt"),
        (("-", "--example", "-", "1.sol"), ["--out", "k"], "standard input"),
    ],
)
def test_mistakes_cost_no_call(run, files, flags, told):
    with FakeServer(REPLY) as server:
        result = run(server, *flags, files=files)
    assert (result.exit_code, server.bodies) == (2, []) and told in result.stderr
    assert not Path("k").exists()


@pytest.mark.usefixtures("run")
def test_with_no_model_it_says_how_to_get_one(logot_command):
    result = logot_command("learn", *FILES, "--out", "k", "--json")
    assert result.exit_code == 2 and "--model" in json.loads(result.stdout)["error"]["message"]


def test_what_was_paid_for_outlives_a_failed_save(run, monkeypatch):
    with FakeServer(REPLY, REPLY) as server:
        with monkeypatch.context() as patch:
            patch.setattr(logot_backends, "save_kind", lambda *_: Failure(Fault("input", "Full.")))
            assert REPLY.strip() in run(server, "--out", "a", "--no-cache").stderr
            assert "cached" in run(server, "--out", "a").stderr
        again = run(server, "--out", "b", "--json")
    assert (again.exit_code, again.json["usage"]["calls"]) == (0, 0)
