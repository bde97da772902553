"""ASP and D for a story: the solver decides, and the answer is put in the user's names."""

import re
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal

from attrs import evolve, frozen
from returns.result import Failure

from logot._atoms import Atom, Term, plain
from logot._effects import AnswerSets, Effects, Query
from logot._fault import Fault
from logot._options import Options
from logot._program import Piece, Program
from logot._solution import Rows, Solution
from logot._story._code import Translation, bare
from logot._story._outline import Column, Outline
from logot._text import counted, quoted

# Two translations are compared on up to this many solutions.
COMPARED = 50


class Stopped(Exception):
    """Ends the many runs of the solver that one translation takes."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


@frozen
class Verdict:
    """What follows from a translation. Two that agree have the same `gist`."""

    outcome: Solution | Fault
    gist: Hashable
    program: Program
    # Whether this is what a well-made problem gives.
    expected: bool = True


@frozen
class Runner:
    """Runs a model's program: what is wrong with it is the model's fault."""

    effects: Effects
    options: Options

    def __call__(self, program: Program, most: int = 1, *, explain: bool = False) -> AnswerSets:
        query = Query(program, most=most, explain=explain, time_limit=self.options.time_limit)
        ran = self.effects.solve(query)
        if isinstance(ran, Failure):
            fault: Fault = ran.failure()
            blame = "model" if fault.blame == "input" else fault.blame
            raise Stopped(evolve(fault, blame=blame, program=program))
        return ran.unwrap()

    def checked(self, program: Program, most: int) -> AnswerSets:
        sets = self(program, most)
        if sets.warnings and self.options.checks:
            raise Stopped(Fault("model", "\n".join(sets.warnings[:5]), program=program))
        if len(sets.cost) > 1:
            raise Stopped(Fault("model", "Optimise at one priority only.", program=program))
        return sets


def with_code(program: Program, code: str) -> Program:
    return evolve(program, pieces=(*program.pieces, Piece("A trial.", code, "background")))


def verdict_of(translation: Translation, run: Runner) -> Verdict:
    """Raises `Stopped`."""
    outline = translation.story.outline
    most = 1 if run.options.first else COMPARED
    if outline.ask == "plan":
        return _plan(translation, run, most)
    program = translation.program()
    sets = run.checked(program, most if outline.ask in ("grid", "table") else 1)
    if not sets.found:
        return Verdict(Solution(status="unsatisfiable"), "unsatisfiable", program, expected=False)
    if outline.ask in ("grid", "table"):
        return _tabled(outline, program, sets, run.options)

    def can(atom: str, truth: bool) -> bool:
        """Whether some solution, or some best one, makes the atom so."""
        trial = run(with_code(program, f":- {'not ' * truth}{atom}."))
        return bool(trial.found) and trial.cost == sets.cost

    decide = _option if outline.ask == "option" else _truth
    return decide(translation, program, can, _optimum(outline, program, sets))


def _meets(mode: str, atom: str, can: Callable[[str, bool], bool]) -> bool:
    truth = mode.endswith("true")
    return can(atom, truth) if mode.startswith("could") else not can(atom, not truth)


def _option(
    translation: Translation,
    program: Program,
    can: Callable[[str, bool], bool],
    reasons: tuple[str, ...],
) -> Verdict:
    story, outline = translation.story, translation.story.outline
    mode = outline.mode or "must be true"
    fitting = [
        number
        for number, letter in story.letters.items()
        if number != outline.otherwise
        and _meets(mode, f'holds("{letter}")', can) != outline.excepted
    ] or [number for number in story.letters if number == outline.otherwise]
    letters = tuple(story.letters[number] for number in fitting)
    test = f'{"fails" if outline.excepted else "meets"} "{mode}"'
    if len(fitting) != 1:
        which = f"each of {', '.join(letters)}" if letters else "no option"
        message = f"The question has no single answer: {which} {test}."
        return Verdict(Fault("input", message), letters, program, expected=False)
    which = "No other option" if fitting[0] == outline.otherwise else "No other option but this"
    reasons = (story.sentences[fitting[0]], f"{which} {test}.", *reasons)
    solution = Solution(status="solved", answer=letters[0], unique=True, reasons=reasons)
    return Verdict(solution, letters, program)


def _truth(
    translation: Translation,
    program: Program,
    can: Callable[[str, bool], bool],
    reasons: tuple[str, ...],
) -> Verdict:
    mode = translation.story.outline.mode
    answers = (
        [_meets(mode, "holds", can)] if mode else [t for t in (True, False) if can("holds", t)]
    )
    solution = Solution(status="solved", answer=answers[0], unique=True, reasons=reasons)
    if answers[1:]:
        reasons += ("The clues leave it open: it is true in one solution and false in another.",)
        solution = evolve(solution, unique=False, other=False, reasons=reasons)
    return Verdict(solution, tuple(answers), program, expected=not answers[1:])


def _plan(translation: Translation, run: Runner, most: int) -> Verdict:
    """Lengths are tried in turn, so the first plan is a shortest, whatever the model thought."""
    outline = translation.story.outline
    best: tuple[int, Program, AnswerSets] | None = None
    for steps in range(outline.steps + 1):
        program = translation.program(steps=steps)
        # With no step at all, sound code may be warned about.
        sets = run.checked(program, most) if steps else run(program, most)
        if sets.found and (not best or sum(sets.cost) < sum(best[2].cost)):
            best = steps, program, sets
        if best and steps and not outline.objective:
            break
    bound = f"of up to {counted(outline.steps, 'step')}"
    if not best:
        message = f"There is no plan {bound}, the model's bound. A longer one may exist."
        return Verdict(Fault("limit", message), "no plan", program, expected=False)
    steps, program, sets = best
    for atoms in sets.found:
        if sorted(plain(atom.args[0]) for atom in atoms) != sorted(map(str, range(1, steps + 1))):
            raise Stopped(Fault("model", "There must be one row for each step.", program=program))
    verdict = _tabled(outline, program, sets, run.options)
    solution = verdict.outcome
    assert isinstance(solution, Solution)
    reason = f"A shortest plan has {counted(steps, 'step')}."
    if outline.objective:
        reason = f"Of the plans {bound}, this is a best one, and a shortest of those."
    solution = evolve(solution, reasons=(*solution.reasons, reason))
    # Two translations may word one action differently.
    return Verdict(solution, (steps, sum(sets.cost)), program, expected=steps > 0)


def _tabled(outline: Outline, program: Program, sets: AnswerSets, options: Options) -> Verdict:
    columns = (Column("Step"),) * (outline.ask == "plan") + outline.columns
    try:
        if outline.ask == "grid":
            columns = tuple(Column(category.heading, category.id) for category in outline.grid)
            tables = [_rows(_matched(outline, atoms), columns, outline) for atoms in sets.found]
        else:
            tables = [_rows([a.args for a in atoms], columns, outline) for atoms in sets.found]
        if outline.ask != "plan" and not any(tables):
            raise ValueError("The code derives no row.")
    except ValueError as error:
        raise Stopped(Fault("model", str(error), program=program)) from None
    answers = sorted(set(tables))
    complete = sets.complete and not options.first
    reasons = _optimum(outline, program, sets)
    if answers[1:]:
        noun = {"plan": "such plans"}.get(outline.ask, f"{'best ' * bool(reasons)}solutions")
        reasons += (f"There are {'at least ' * (not complete)}{len(answers)} {noun}.",)
    solution = Solution(
        status="solved",
        answer=answers[0],
        unique=False if answers[1:] else (complete or None),
        other=answers[1] if answers[1:] else None,
        columns=tuple(column.heading for column in columns),
        reasons=reasons,
    )
    gist = (sum(sets.cost), tuple(answers) if complete else "many")
    return Verdict(solution, gist, program, expected=bool(outline.objective) or not answers[1:])


def _matched(outline: Outline, atoms: tuple[Atom, ...]) -> list[tuple[Term, ...]]:
    """A logic grid's rows, if each item stands in exactly one."""
    cells = {(atom.name, atom.args[0]): atom.args[1] for atom in atoms}
    entities = [Atom(f"e{n + 1}") for n in range(len(outline.grid[0].items))]
    for category in outline.grid:
        column = [plain(cells.get((category.id, entity), "")) for entity in entities]
        if sorted(column) != sorted(category.items) or len(atoms) != len(entities) * len(
            outline.grid
        ):
            raise ValueError("The code must leave each item in exactly one row.")
    return [tuple(cells[category.id, entity] for category in outline.grid) for entity in entities]


def _rows(rows: list[tuple[Term, ...]], columns: tuple[Column, ...], outline: Outline) -> Rows:
    ranked = sorted(tuple(_cells(row, columns, outline)) for row in rows)
    return tuple(tuple(text for _, text in row) for row in ranked)


def _cells(
    row: tuple[Term, ...], columns: tuple[Column, ...], outline: Outline
) -> Iterator[tuple[int, str]]:
    """Each cell's rank in its column, and its text."""
    items = {category.id: category.items for category in outline.categories}
    for term, column in zip(row, columns, strict=True):
        if column.holds in ("number", "clock") and isinstance(term, int):
            yield term, _amount(term, column)
            continue
        every = [item for listed in items.values() for item in listed]
        allowed = [*items.get(column.holds, every * (column.holds == "words")), *outline.words]
        if plain(term) not in allowed:
            raise ValueError(f"A row has {quoted(plain(term))} under {quoted(column.heading)}.")
        yield allowed.index(plain(term)), plain(term)


def _amount(value: int, column: Column) -> str:
    if column.holds == "clock":
        return f"{value // 60}:{value % 60:02}"
    places = len(str(column.per)) - 1
    if column.per == 10**places:
        return f"{Decimal(value).scaleb(-places):f}"
    whole, rest = divmod(value, column.per)
    exact = Decimal(value) / column.per
    return f"{exact:f}" if len(str(exact)) < 20 else f"{whole} {rest}/{column.per}"


def _optimum(outline: Outline, program: Program, sets: AnswerSets) -> tuple[str, ...]:
    if not outline.objective:
        return ()
    greatest = any(re.search("#maximize", bare(piece.code)) for piece in program.pieces)
    value = _amount(-sum(sets.cost) if greatest else sum(sets.cost), outline.objective)
    return (
        f"{'Maximum' if greatest else 'Minimum'} of {quoted(outline.objective.heading)}: {value}.",
    )
