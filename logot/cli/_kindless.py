"""`logot solve` with no `--kind`: a word problem for a model, or a flag that was forgotten."""

import re

from attrs import evolve
from returns.result import Failure, Result, Success

import logot
from logot import Effects, Fault, Options, Solution
from logot._effects import need_model
from logot_backends import builtin_kinds


def solve_without_kind(text: str, effects: Effects, options: Options) -> Result[Solution, Fault]:
    if not text.strip():
        return Failure(Fault("input", "There is no puzzle: the text is empty."))
    if _is_grid(text):
        message = "This looks like a grid, not a word problem, so name its kind.\n"
        return Failure(Fault("input", message + _advice(text, effects)))
    if fault := lacking_model(text, effects):
        return Failure(fault)
    return logot.solve_story(text, effects, options)


def _is_grid(text: str) -> bool:
    """Rows of tokens under no more than a title, or a text with next to no words."""
    lines = [line for line in text.splitlines() if line.strip()]
    letters = [sum(map(len, re.findall(r"[^\W\d_]{3,}", line))) for line in lines]
    return sum(letters) < (80 if letters.count(0) >= 3 else 1)


def lacking_model(text: str, effects: Effects) -> Fault | None:
    """With no model, a fault that shows both ways on: name a kind, or set a model up."""
    model = need_model(effects, "With no --kind, the text is a word problem. That")
    if isinstance(model, Success):
        return None
    fault = model.failure()
    return evolve(fault, message=f"{fault.message}\n{_advice(text, effects)}")


def _advice(text: str, effects: Effects) -> str:
    reader = Options(state_by="reader", time_limit=2)
    likely = [
        f"--kind {kind.name}"
        for kind in builtin_kinds()
        if isinstance(logot.translate_state(logot.Puzzle(kind, text), effects, reader), Success)
    ]
    names = ", ".join(kind.name for kind in builtin_kinds())
    hint = f"This text can be read with {' or '.join(likely)}.\n" if likely else ""
    return f"{hint}The built-in kinds need no model, only --kind NAME: {names}."
