"""The model path against a real llama-server with SmolLM2-360M, which .ci/real-model starts."""

import os
from pathlib import Path

import pytest

from logot import Options, Puzzle, solve
from logot_backends import connect, load_kind

URL = os.environ.get("REAL_MODEL_URL")
PUZZLES = Path(__file__).parent.parent / "fixtures" / "puzzles"
pytestmark = pytest.mark.skipif(not URL, reason="REAL_MODEL_URL names no server")


@pytest.fixture(scope="module")
def real():
    with connect("llamacpp/SmolLM2-360M-Instruct", base_url=URL, cache=False) as effects:
        yield effects


@pytest.mark.parametrize(
    "name", ["blocks-legality", "blocks-projection", "blocks-plan-verification", "sudoku", "hitori"]
)
def test_the_model_reads_a_state_as_the_reader_does(real, effects, name):
    puzzle = Puzzle(load_kind(name).unwrap(), (PUZZLES / f"{name}.txt").read_text(encoding="utf-8"))
    solution = solve(puzzle, real, Options(state_by="model")).unwrap()
    assert solution.answer == solve(puzzle, effects).unwrap().answer
    assert solution.usage.input_tokens > solution.usage.output_tokens > 0


def test_a_sentence_that_no_fact_can_say_is_refused(real):
    text = "State: The oak block is on the table. The oak block is painted shut.\nQuery: none"
    fault = solve(Puzzle(load_kind("blocks-legality").unwrap(), text), real).failure()
    assert fault.blame == "model"
