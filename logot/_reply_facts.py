"""Facts in a model's reply. They are parsed here, so none of its text reaches a program."""

import re
from collections.abc import Callable
from typing import TypeVar

from returns.result import Failure, Result, Success

from logot._atoms import Atom, parse_atoms
from logot._fault import Fault
from logot._replies import code_of
from logot._rule_blocks import without_comments
from logot._text import quoted

_T = TypeVar("_T")

NONE = "none"
_FACTS = re.compile(r"^\W*(?:[0-9]+[.)] )?((?:not )?\w+\(.*)$")


def facts_in(reply: str) -> tuple[Atom, ...]:
    """The facts on lines that start with one. Raises `ValueError`."""
    facts: list[Atom] = []
    lines = without_comments(code_of(reply)).splitlines()
    for line in lines:
        if found := _FACTS.match(line):
            try:
                facts += parse_atoms(re.sub(r"^not (.*\))", r"neg(\1)", found[1]))
            except ValueError as error:
                raise ValueError(f"{quoted(line)} is not a list of facts: {error}.") from None
    if not facts and NONE not in (line.strip(" .").lower() for line in lines):
        raise ValueError(f"The reply holds no facts: {quoted(reply)}")
    return tuple(facts)


def checking(check: Callable[[tuple[Atom, ...]], _T]) -> Callable[[str], Result[_T, Fault]]:
    """A check of a reply, from a check of its facts that raises `ValueError`."""

    def run(reply: str) -> Result[_T, Fault]:
        try:
            return Success(check(facts_in(reply)))
        except ValueError as error:
            return Failure(Fault("model", str(error)))

    return run
