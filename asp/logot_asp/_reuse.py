"""Grounding once for many instances, whose differing facts are passed as assumptions.

Every possible fact is assumed either true or false, so nothing of one instance binds the next.
An instance that doesn't fit the shared program is left to be ground on its own.
"""

from collections.abc import Sequence
from functools import lru_cache

from clingo import Control
from clingo.ast import ASTType

from logot_asp._ground import Ground
from logot_asp._job import BrokenError, Job, Remark
from logot_asp._source import Source, statements, vet

# So that which solution comes first doesn't depend on the instances before.
_FORGET = "--forget-on-step=varScores,signs,lemmaScores,lemmas"
# Each search leaves the solver a little larger.
_MOST_USES = 2000


class _Shared:
    def __init__(self, job: Job, text: str, options: Sequence[str]) -> None:
        choices, predicates = _choices(job.assume)
        # The detour keeps the meaning if the rules derive such facts too.
        bridges = "".join(f"{pattern} :- _assumed({pattern})." for pattern in predicates.values())
        self.ground = Ground(job, [text], choices + bridges, [_FORGET, *options])
        atoms = self.ground.control.symbolic_atoms.by_signature("_assumed", 1)
        self.literals = {str(atom.symbol)[len("_assumed(") : -1]: atom.literal for atom in atoms}
        self.sound = not (self.ground.undefined_atoms() or self.ground.undefined_operations())
        self.uses = 0


def shared_ground(
    job: Job, sources: Sequence[Source], more: str, options: Sequence[str]
) -> tuple[Ground, list[int]] | None:
    """A ground program and the assumptions that make it this instance, if there is one."""
    if not job.assume or not job.outputs:
        return None
    names = tuple(f"{name}(" for name, _ in _choices(job.assume)[1])
    varying: list[str] = []
    fixed, rules = [], [more]
    for source in sources:
        if source.facts is None:
            rules.append(source.text)
            continue
        for fact in source.facts:
            (varying if fact.startswith(names) else fixed).append(fact)
    frame = "".join(f"{fact}." for fact in fixed)
    if not _domain(job.assume, frame).issuperset(varying):
        return None
    bare = job._replace(codes=(), roles=(), by_model=(), most=0, explain=False, deepen=None)
    key = bare, "\n".join([*rules, frame]), tuple(options)
    shared = _shared(*key)
    if shared and shared.uses >= _MOST_USES:
        _shared.cache_clear()
        shared = _shared(*key)
    if not shared or not shared.sound or not all(map(shared.literals.__contains__, varying)):
        return None
    shared.uses += 1
    true = dict.fromkeys([shared.literals[fact] for fact in varying])
    return shared.ground, [
        *true,
        *[-other for other in shared.literals.values() if other not in true],
    ]


@lru_cache(maxsize=16)
def _shared(job: Job, text: str, options: Sequence[str]) -> _Shared | None:
    try:
        return _Shared(job, text, options)
    except BrokenError:
        return None


@lru_cache(maxsize=64)
def _domain(assume: Sequence[str], frame: str) -> frozenset[str]:
    """The facts that can be assumed, which is much cheaper to ground than the rules."""
    control = Control(logger=lambda *_: None)
    try:
        control.add(_choices(assume)[0] + frame)
        control.ground([("base", [])])
    except RuntimeError:
        return frozenset()
    atoms = control.symbolic_atoms.by_signature("_assumed", 1)
    return frozenset(str(atom.symbol)[len("_assumed(") : -1] for atom in atoms)


@lru_cache(maxsize=64)
def _choices(assume: Sequence[str]) -> tuple[str, dict[tuple[str, int], str]]:
    """A choice rule for each entry, and a most general atom for each predicate."""
    rules, predicates = [], {}
    for entry in assume:
        try:
            (choice,) = statements(vet([f"{{ {entry} }}."])[0].text)
            (element,) = choice.head.elements
            atom = element.literal.atom.symbol
            if atom.ast_type != ASTType.Function or not atom.arguments:
                raise ValueError
        except (BrokenError, ValueError, AttributeError):
            text = f"In [solving], {entry!r} is not of the form `atom(...) : condition`."
            raise BrokenError(Remark(text)) from None
        condition = ", ".join(map(str, element.condition)) or "#true"
        rules.append(f"{{ _assumed({atom}) }} :- {condition}.")
        variables = ",".join(f"X{place}" for place in range(len(atom.arguments)))
        predicates[atom.name, len(atom.arguments)] = f"{atom.name}({variables})"
    return "".join(rules), predicates
