"""The kinds that a model wrote, against Python simulators that it never saw."""

import runpy
from pathlib import Path
from random import Random

import pytest
from returns.result import Success

import logot
from logot.testing import verify
from logot_backends import load_kind

LEARNED = Path(__file__).parent.parent / "fixtures" / "learned"
NAMES = sorted(folder.name for folder in (LEARNED / "kinds").iterdir())


def kind_and_simulator(name):
    simulator = runpy.run_path(str(LEARNED / name / "simulator.py"))
    return load_kind(LEARNED / "kinds" / name).unwrap(), simulator


@pytest.mark.parametrize("name", NAMES)
def test_all_solutions_agree_at_small_sizes(name, effects):
    kind, simulator = kind_and_simulator(name)
    outcome = verify(kind, effects, reference=simulator["reference"], cases=30)
    assert isinstance(outcome, Success), outcome.failure().message
    assert outcome.unwrap().cases == 30


@pytest.mark.parametrize("name", ["courier", "embers", "tides"])
def test_a_grid_far_larger_than_the_examples(name, effects):
    kind, simulator = kind_and_simulator(name)
    puzzle = simulator["planted"](Random(0), 10, 10, 0.6)
    text = simulator["text"](puzzle)
    solution = logot.solve(logot.Puzzle(kind, text), effects, logot.Options(first=True)).unwrap()
    assert simulator["obeys"](puzzle, solution.answer)
