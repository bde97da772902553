"""Whether an encoding solves a kind's examples to exactly their solutions."""

import re
from collections.abc import Sequence

from attrs import evolve
from returns.result import Failure, Result, Success

from logot._atoms import plain
from logot._decode import answer_of
from logot._effects import AnswerSets, Effects, Query
from logot._expected import as_text, difference, expected_answer, pinned
from logot._fault import Fault
from logot._kind import Example, Kind
from logot._options import Options
from logot._program import Program
from logot._rule_blocks import without_comments
from logot._solution import Answer
from logot._state import Puzzle, facts_of, translate_state
from logot._stored_rules import rules_program
from logot._text import counted, quoted

_MOST_FACTS_SHOWN = 60


def check_examples(
    kind: Kind, rules: Program, effects: Effects, options: Options = Options()
) -> Result[Program, Fault]:
    """The rules, if each example's solution is a model and, unless several may be, the only one.

    A failed example blames the input, and says which rule forbids the right solution or which
    solution nothing forbids.
    """
    for number, example in enumerate(kind.examples, 1):
        checked = _check(example, kind, rules, effects, options, strict=True)
        if isinstance(checked, Failure):
            fault: Fault = checked.failure()
            return Failure(evolve(fault, message=f"Example {number}: {fault.message}"))
    if not kind.examples:
        return Success(rules)
    only = "" if kind.several else ", and to no other"
    passed = (
        f"The rules solve {counted(len(kind.examples), 'example')} to the given solution{only}."
    )
    return Success(evolve(rules, checks=(*rules.checks, passed)))


def unexercised(
    kind: Kind, rules: Program, effects: Effects, options: Options = Options()
) -> tuple[str, ...]:
    """The rules that could be wrong unnoticed: every example comes out the same without them."""
    pieces = [piece for piece in rules.pieces if piece.code not in (kind.hints, kind.reasons)]
    idle = []
    for i, piece in enumerate(pieces):
        if piece.role == "rule":
            # Other rules may need its definitions, so a rule that has constraints loses only those.
            code, count = re.subn(r"(\A|\.)\s*:-", r"\1\n:- #false,", without_comments(piece.code))
            weaker = [*pieces[:i], evolve(piece, code=code if count else ""), *pieces[i + 1 :]]
            program = rules_program(kind, weaker)
            outcomes = (
                _check(e, kind, program, effects, options, strict=False) for e in kind.examples
            )
            if all(isinstance(outcome, Success) for outcome in outcomes):
                idle.append(piece.sentence)
    return tuple(idle)


def _check(
    example: Example, kind: Kind, rules: Program, effects: Effects, options: Options, strict: bool
) -> Result[None, Fault]:
    """With `strict`, warnings fail too, and a failure is explained."""

    def run(program: Program, most: int, explain: bool = False) -> Result[AnswerSets, Fault]:
        query = Query(program, most=most, explain=explain, time_limit=options.time_limit)
        return effects.solve(query).bind(_no_warnings if strict else Success)

    def against(state: Program) -> Result[None, Fault]:
        program = rules | state
        if example.solution is None:
            return run(program, 2).bind(lambda found: _expect_none(found, kind, state))
        try:
            wanted = expected_answer(example.solution, kind, facts_of(state))
        except ValueError as error:
            return _failed(f"its solution can't be read. {error}")
        forced = program | pinned(wanted, kind)

        def judge(found: AnswerSets) -> Result[None, Fault]:
            decoded = [answer_of(atoms, kind) for atoms in found.found]
            if broken := [result.failure() for result in decoded if isinstance(result, Failure)]:
                return _failed(f"{broken[0].message}{_shown(state)}")
            answers = [result.unwrap() for result in decoded]
            if kind.several and answers:
                return run(forced, 1, strict).bind(lambda pin: compare(found, pin))
            if answers == [wanted] and found.complete:
                return Success(None)
            if answers == [wanted]:
                return Failure(Fault("limit", "time ran out before its solution proved unique."))
            others = [answer for answer in answers if answer != wanted]
            if not strict or wanted in answers or (others and kind.view.type != "grid"):
                return _wrong(wanted, others, state)
            return run(forced, 1, True).bind(
                lambda pin: _wrong(wanted, others, state) if pin.found else _forbidden(pin, forced)
            )

        def compare(found: AnswerSets, pin: AnswerSets) -> Result[None, Fault]:
            if not pin.found:
                return _forbidden(pin, forced)
            if pin.cost != found.cost:
                return _failed(f"its solution costs {pin.cost}, but one costs {found.cost}.")
            return Success(None)

        return run(program, 1 if kind.several else 2).bind(judge)

    by_reader = evolve(options, state_by="reader")
    return translate_state(Puzzle(kind, example.puzzle), effects, by_reader).bind(against)


def _failed(message: str) -> Result[None, Fault]:
    return Failure(Fault("input", message))


def _no_warnings(found: AnswerSets) -> Result[AnswerSets, Fault]:
    return Failure(Fault("input", "\n".join(found.warnings))) if found.warnings else Success(found)


def _expect_none(found: AnswerSets, kind: Kind, state: Program) -> Result[None, Fault]:
    for atoms in found.found:
        if shown := [plain(atom) for atom in atoms if atom.name == kind.view.predicate]:
            given = " ".join(shown[:_MOST_FACTS_SHOWN])
            return _failed(f"it has no answer, but the rules give {given}.{_shown(state)}")
    return Success(None)


def _wrong(wanted: Answer, others: Sequence[Answer], state: Program) -> Result[None, Fault]:
    if not others:
        return _failed("the rules allow no solution.")
    if not isinstance(wanted, tuple):
        given = f"the answer is {as_text(wanted)}, but the rules allow {as_text(others[0])}."
        return _failed(given + _shown(state))
    return _failed(
        f"nothing forbids this wrong solution:\n{as_text(others[0])}\n"
        f"{difference(others[0], wanted)}{_shown(state)}"
    )


def _forbidden(pin: AnswerSets, program: Program) -> Result[None, Fault]:
    clash = [program.pieces[i] for i in sorted(pin.conflict)]
    rules = [quoted(piece.sentence, 400) for piece in clash if piece.role == "rule"]
    clues = " ".join([piece.code for piece in clash if piece.role == "clue"][:_MOST_FACTS_SHOWN])
    given = f"\nThe facts involved: {clues}" if clues else ""
    if not rules:
        return _failed(f"no choice or definition in the rules can give its right solution.{given}")
    return _failed(f"its right solution is forbidden by the code for {' with '.join(rules)}{given}")


def _shown(state: Program) -> str:
    facts = [piece.code for piece in state.pieces]
    more = " …" if len(facts) > _MOST_FACTS_SHOWN else ""
    return f"\nThe example's facts: {' '.join(facts[:_MOST_FACTS_SHOWN])}{more}"
