"""A model's recorded replies give the folders under fixtures/learned/kinds."""

from pathlib import Path

import pytest

from logot_backends import load_kind

LEARNED = Path(__file__).parents[2] / "fixtures" / "learned"
FLAGS = {"dyeworks": ["--several"], "diagonal-sudoku": ["--from", "sudoku"]}


@pytest.mark.parametrize("name", sorted(p.parent.name for p in LEARNED.glob("*/recording.jsonl")))
def test_a_replay_gives_the_same_kind(logot_command, name):
    lesson, flags = LEARNED / name, [*FLAGS.get(name, [])]
    for puzzle in sorted(lesson.glob("example-?.txt")):
        flags += ["--example", puzzle, puzzle.with_suffix(".solution.txt")]
    flags += ["--replay", lesson / "recording.jsonl", "--out", name]
    result = logot_command("learn", lesson / "rules.txt", *flags)
    assert result.exit_code == 0, result.output
    assert result.stderr.count("Repair") == (name == "trail")
    kept = LEARNED / "kinds" / name
    if "--from" in flags:
        # The rest is a copy of a built-in kind, which may have been retuned since.
        assert load_kind(Path(name)).unwrap().rules[-1] == load_kind(kept).unwrap().rules[-1]
    else:
        assert texts(Path(name)) == texts(kept)


def texts(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
