"""A learned kind whose answer is a plan."""

from pathlib import Path

from attrs import evolve

import logot
from logot_backends import load_kind

DYEWORKS = load_kind(Path(__file__).parents[2] / "fixtures/learned/kinds/dyeworks").unwrap()


def test_no_plan_is_unsatisfiable_only_under_a_bound_that_the_rules_state(effects):
    text = "Works: Vat Oak has strength 0.\nOrder: Vat Oak must have strength 1."
    assert logot.solve(logot.Puzzle(DYEWORKS, text), effects).unwrap().status == "unsatisfiable"
    rules = [evolve(p, sentence=p.sentence.replace("at most 5 ", "")) for p in DYEWORKS.rules]
    unstated = evolve(DYEWORKS, rules=tuple(rules))
    assert logot.solve(logot.Puzzle(unstated, text), effects).failure().blame == "limit"
