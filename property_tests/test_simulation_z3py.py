"""The interpreter against Python itself, on the fixtures and on generated programs."""

import json
from pathlib import Path

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from logot_backends._smt._formulas import Broken, Clock
from logot_backends._smt._interpreter import interpret
from logot_backends._smt._library import library
from logot_backends._smt._worker import handle

FOLDER = Path(__file__).parents[1] / "fixtures" / "z3py"
LABELS = json.loads((FOLDER / "labels.json").read_text())


def executed(source, monkeypatch):
    """Each query's verdict and formulas, when Python runs our own, trusted, source."""
    queries = []
    for solver in (z3.Solver, z3.Optimize):

        def check(self, *assumptions, real=solver.check):
            verdict = real(self, *assumptions)
            queries.append((str(verdict), [*self.assertions(), *assumptions]))
            return verdict

        monkeypatch.setattr(solver, "check", check)
    monkeypatch.setattr(z3.z3, "_main_ctx", None)
    exec(source, {})
    monkeypatch.undo()
    return queries


def test_half_of_the_fixtures_are_unsat():
    assert sorted(LABELS) == sorted(path.name for path in FOLDER.glob("*.py"))
    assert sorted(LABELS.values()) == ["sat"] * 30 + ["unsat"] * 30


@pytest.mark.parametrize("name", LABELS)
def test_a_fixture_makes_the_queries_that_it_really_makes(name, monkeypatch):
    source = (FOLDER / name).read_text()
    real = executed(source, monkeypatch)
    ours = handle({"z3py": source, "time_limit": 60}, lambda _: None)["queries"]
    assert [query["verdict"] for query in ours] == [verdict for verdict, _ in real]
    assert ours[-1]["verdict"] == LABELS[name]
    # Z3 shows a tracked assertion as an implication.
    if "assert_and_track" not in source:
        texts = [[" ".join(f.sexpr().split()) for f in formulas] for _, formulas in real]
        assert [query["assertions"] for query in ours] == texts


def joined(parts, *templates):
    return st.builds(str.format, st.sampled_from(templates), parts, parts, parts)


NUMBERS = st.recursive(
    st.sampled_from(["a", "b", "0", "1", "2", "-3", "xs[-1]", "len(xs)"]),
    lambda parts: joined(
        parts,
        *(f"({{}} {op} {{}})" for op in ("+", "-", "*", "//", "%", "&", "|", "^", "and", "or")),
        "({} < {} <= {})",
        "({} if {} else {})",
        "(not {})",
        "({} in xs[{}:])",
        "sum(a * {} for a in range(3) if a != {})",
        "[b for a in xs for b in (a, {})][{}]",
        "(lambda a, b={}: a - b)({})",
        "max(*xs, {}, key=lambda n: -n)",
        "f({}, b={})",
        "len(f'{{{}:3}}{{{}!r}}')",
    ),
    max_leaves=5,
)
SIMPLE = joined(
    NUMBERS, "a = {}", "b += {}", "a, b = b, {}", "xs.append({})", "xs[0] -= {}", "s.add(x != {})"
) | joined(NUMBERS, "s.add(x * 2 > {})", "s.push()", "s.check(x < {})", "break", "continue")


def indented(lines):
    return "".join(f"\n    {line}" for line in "\n".join(lines).split("\n"))


STATEMENTS = st.recursive(
    SIMPLE,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["if {}:{}\nelse:{}", "for b in (1, {}):{}\nelse:{}"]),
        NUMBERS,
        *[st.lists(inner, min_size=1, max_size=3).map(indented)] * 2,
    ),
    max_leaves=5,
)
START = """
a, b, xs, x, s = 1, 2, [3, 4], Int("x"), Solver()
def f(a, b=0):
    for n in xs:
        if n > a:
            return n + b
    return -1
for _ in (1, 2):"""


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(STATEMENTS, min_size=1, max_size=5))
def test_a_generated_program_does_what_python_does(statements):
    source = f"{START}{indented(statements)}\nreport(a, b, xs, s.assertions().sexpr(), s.check())"
    real, ours = [], []
    try:
        exec(source, vars(z3) | {"report": lambda *state: real.append(state)})
    except (ArithmeticError, LookupError, z3.Z3Exception):
        real = None
    names = library(lambda asked: Clock(10).decide(asked.solver, *asked.assumptions))
    names.names["report"] = lambda *state: ours.append(state)
    try:
        interpret(source, names)
    except Broken:
        ours = None
    assert ours == real
