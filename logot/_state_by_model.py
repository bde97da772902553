"""ST by a model: the whole state in one call, as in the paper, or unit by unit."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import define, evolve, field
from returns.result import Failure, Result, Success

from logot._atoms import Atom, plain
from logot._effects import Effects, Model
from logot._fault import Fault
from logot._grid_layout import Row
from logot._grid_reader import read_row
from logot._kind import GridReader, Kind, ProseReader
from logot._options import Options
from logot._program import Piece, Program
from logot._prose_reader import Statements, name_term, words_of
from logot._prose_text import Sentence
from logot._repair import ask_checked, forget
from logot._reply_facts import checking
from logot._row_checks import check_described, check_grid, check_rows
from logot._sentence_checks import (
    Lexicon,
    by_analogy,
    check_clause,
    check_expressible,
    check_prose,
    clauses_of,
    lexicon_of,
    renamed,
    tidy,
)
from logot._signature import NAME, declared
from logot._state_checks import check_possible
from logot._state_prompts import clause_request, row_request, whole_request
from logot._state_reader import GridState, ProseState, fact_pieces
from logot._text import one_line, quoted
from logot._trace import Request, Trace

_T = TypeVar("_T")
State = GridState | ProseState

# Sentences that differ in their names alone become one request, which a cache answers.
_STAND_INS = ("red", "blue", "green", "gold", "pink", "gray", "brown", "white")
_PASSED = (
    "The facts fit the signature, use only values of the text, leave nothing out, and make a "
    "possible state."
)


@define
class Job:
    """One translation of a state, and the exchanges that it has taken so far."""

    kind: Kind
    text: str
    model: Model
    effects: Effects
    options: Options
    trace: Trace = field(factory=Trace)

    def ask(
        self, request: Request, check: Callable[[Statements], _T], repairs: int | None = None
    ) -> Result[_T, Fault]:
        # A reply that fails is worth keeping if the fallback then succeeds.
        model = evolve(self.model, forget=lambda _: None)
        repairs = self.options.repairs if repairs is None else repairs
        asked = ask_checked(model, request, checking(check), repairs=repairs, stage="st")
        self.trace += asked.failure().trace if isinstance(asked, Failure) else asked.unwrap().trace
        return asked.map(lambda checked: checked.value)

    def finish(self, pieces: Sequence[Piece], notes: tuple[str, ...]) -> Result[Program, Fault]:
        program = Program(tuple(pieces), inputs=tuple(declared(self.kind.inputs)), notes=notes)
        if not self.options.checks:
            return Success(program)

        def doubted(fault: Fault) -> Fault:
            doubt = " Either the text is wrong or the model misread it."
            misread = evolve(fault, blame="model", message=fault.message + doubt, program=program)
            return misread if fault.blame == "input" else fault

        passed = evolve(program, checks=(_PASSED,))
        return check_possible(passed, self.kind, self.effects, self.options).alt(doubted)


def by_model(
    job: Job, state: State | None, readings: Sequence[Statements | None]
) -> Result[Program, Fault]:
    """Translate the units that have no reading. With no state, the text is a grid in words."""
    try:
        result = _described(job) if state is None else _translate(job, state, readings)
    except ValueError as error:
        result = Failure(Fault("input", str(error)))
    if isinstance(result, Success):
        return Success(evolve(result.unwrap(), trace=job.trace))
    fault: Fault = evolve(result.failure(), trace=job.trace)
    if fault.blame != "model":
        return Failure(fault)
    forget(job.model, job.trace)
    return Failure(evolve(fault, message=f"The model's reading is refused. {fault.message}"))


def _translate(
    job: Job, state: State, readings: Sequence[Statements | None]
) -> Result[Program, Fault]:
    if isinstance(state, ProseState) and job.options.checks:
        lexicon = lexicon_of(state.reader, ())
        for sentence, reading in zip(state.sentences, readings, strict=True):
            if reading is None:
                check_expressible(sentence.text, lexicon)
    calls = job.options.state_calls
    if job.options.state_by == "auto" or calls == "units" or (calls == "auto" and job.model.small):
        result = _by_units(job, state, readings)
    else:
        result = _whole(job, state, repairs=None if calls == "whole" else 0)
        if calls == "auto" and isinstance(result, Failure) and result.failure().blame == "model":
            result = _by_units(job, state, readings)
    return result.bind(lambda program: _vetoed(program, state)) if job.options.checks else result


def _whole(job: Job, state: State, repairs: int | None) -> Result[Program, Fault]:
    request = whole_request(job.kind, job.text)
    if not job.options.checks:
        trusted = job.ask(request, lambda facts: _as_given(facts, job.kind), repairs)
        return trusted.bind(lambda pieces: job.finish(pieces, state.notes))

    def check(facts: Statements) -> list[Statements]:
        _check_signature(facts, job.kind)
        if isinstance(state, GridState):
            return check_grid(state, facts)
        return check_prose(state.sentences, facts, lexicon_of(state.reader, state.sentences))

    return job.ask(request, check, repairs).bind(
        lambda said: _finish(job, state, said, [True] * len(said))
    )


def _described(job: Job) -> Result[Program, Fault]:
    reader = job.kind.reader
    assert isinstance(reader, GridReader)

    def check(facts: Statements) -> list[Piece]:
        _check_signature(facts, job.kind)
        check_described(job.text, facts, reader.most_lines)
        return _as_given(facts, job.kind)

    note = "The grid is given in words, so where each number stands was not checked. Compare it."
    asked = job.ask(whole_request(job.kind, job.text), check)
    return asked.bind(lambda pieces: job.finish(pieces, (note,)))


def _by_units(
    job: Job, state: State, readings: Sequence[Statements | None]
) -> Result[Program, Fault]:
    said: list[Statements] = []
    done: dict[str, Statements] = {}
    if isinstance(state, ProseState):
        lexicon = lexicon_of(state.reader, state.sentences, filter(None, readings))
    for i, reading in enumerate(readings):
        asked: Result[Statements, Fault]
        if reading is not None:
            asked = Success(reading)
        elif isinstance(state, GridState):
            asked = _row(job, state.layout.rows[i])
        else:
            asked = _sentence(job, state.sentences[i], lexicon, done)
        if isinstance(asked, Failure):
            return Failure(asked.failure())
        said.append(asked.unwrap())
    return _finish(job, state, said, [reading is None for reading in readings])


def _row(job: Job, row: Row) -> Result[Statements, Fault]:
    def check(facts: Statements) -> Statements:
        return check_rows([row], facts)[0] if job.options.checks else _spelt(facts, job.kind)

    return job.ask(row_request(job.kind, row), check)


def _sentence(
    job: Job, sentence: Sentence, lexicon: Lexicon, done: dict[str, Statements]
) -> Result[Statements, Fault]:
    reading: Statements = ()
    for clause in clauses_of(sentence):
        text, real = _with_stand_ins(clause, lexicon)
        local = evolve(lexicon, names=lexicon.names.difference(real.values()).union(real))

        def check(facts: Statements, text: str = text, local: Lexicon = local) -> Statements:
            said = tuple(
                dict.fromkeys(tidy(fact, sentence.section, local.reader) for fact in facts)
            )
            return check_clause(text, said, local) if job.options.checks and said else said

        if alike := by_analogy(text, done, local):
            done[text] = check(alike)
        else:
            asked = job.ask(clause_request(job.kind, text, sentence.section, local), check)
            if isinstance(asked, Failure):
                fault: Fault = asked.failure()
                names = ", ".join(f"{new} for {old}" for new, old in real.items() if new != old)
                context = f"In {quoted(clause)}{f' (asked with {names})' if names else ''}: "
                return Failure(evolve(fault, message=context + fault.message))
            if not asked.unwrap():
                return Failure(Fault("model", f"It found no facts that say {quoted(clause)}."))
            done[text] = asked.unwrap()
        reading += renamed(done[text], real, lexicon.reader)
    return Success(reading)


def _with_stand_ins(clause: str, lexicon: Lexicon) -> tuple[str, dict[str, str]]:
    """The clause as a sentence with standard names, and the real name for each."""
    text = one_line(clause).rstrip(".!;,")
    names = lexicon.named_in(text, lexicon.marked)
    free = [name for name in _STAND_INS if name in names or name not in words_of(text)]
    new = dict(zip(names, free, strict=False))
    if new:
        written = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
        text = re.sub(
            rf"(?<![\w-])(?:{written})(?![\w-])",
            lambda name: new.get(name[0].lower(), name[0]),
            text,
            flags=re.I,
        )
    return f"{text[:1].upper()}{text[1:]}.", {stand_in: name for name, stand_in in new.items()}


def _finish(
    job: Job, state: State, said: Sequence[Statements], asked: Sequence[bool]
) -> Result[Program, Fault]:
    notes = state.notes
    if isinstance(state, GridState):
        odd = [i for i, row in enumerate(state.layout.rows) if None in read_row(row)]
        notes += tuple(f"A model decided what {state.quote(i)} means." for i in odd)
    elif job.options.checks and (echo := _echo(state.sentences, said, asked)):
        return Failure(Fault("model", echo))
    return job.finish(state.pieces(said, asked), notes)


def _echo(
    sentences: Sequence[Sentence], said: Sequence[Statements], asked: Sequence[bool]
) -> str | None:
    """A model that can't express a sentence tends to repeat what another one says."""
    first: dict[object, int] = {}
    for i, sentence in enumerate(sentences):
        j = first.setdefault((sentence.section, said[i]), i)
        alike = words_of(sentence.text) == words_of(sentences[j].text)
        if (asked[i] or asked[j]) and not alike and not sentence.section.numbered:
            return f"It took {quoted(sentence.text)} to mean just {quoted(sentences[j].text)}."
    return None


def _vetoed(program: Program, state: State) -> Result[Program, Fault]:
    """The last word, with no repair: where the reader can read a sentence, the two must agree."""
    if isinstance(state, ProseState) and None not in (readings := state.read()):
        read = state.pieces([reading or () for reading in readings], [False] * len(readings))
        for ours, theirs in zip(read, program.pieces, strict=True):
            if ours.code != theirs.code:
                message = f"The reader disagrees that {quoted(ours.sentence)} is {theirs.code}"
                return Failure(Fault("model", message, program=program))
    return Success(program)


def _check_signature(facts: Statements, kind: Kind) -> None:
    allowed = declared(kind.inputs)
    if stray := [fact for fact in facts if fact.predicate not in allowed]:
        raise ValueError(f"{quoted(plain(stray[0]))} is none of {', '.join(allowed)}.")


def _as_given(facts: Statements, kind: Kind) -> list[Piece]:
    return fact_pieces(_spelt(facts, kind), kind, by_model=True)


def _spelt(facts: Statements, kind: Kind) -> Statements:
    """Unchecked facts, with names spelt so that they are at least ASP."""

    def spell(atom: Atom) -> Atom:
        if not NAME.fullmatch(atom.name):
            raise ValueError(f"{quoted(atom.name)} is not a predicate.")
        return Atom(atom.name, tuple(map(spell_term, atom.args)))

    def spell_term(term: int | str | Atom) -> int | str | Atom:
        if isinstance(term, Atom) and term.args:
            return spell(term)
        if isinstance(kind.reader, ProseReader):
            return name_term(plain(term).lower(), kind.reader)
        return plain(term) if isinstance(term, Atom) and not NAME.fullmatch(term.name) else term

    return tuple(map(spell, facts))
