"""Grounding once for many instances, whose differing facts are passed as assumptions.

Every possible fact is assumed either true or false, so nothing of one instance binds the next.
An instance that doesn't fit the shared program is left to be ground on its own.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from clingo import Control
from clingo.ast import ASTType

from logot_asp._ground import Ground
from logot_asp._job import BrokenError, Found, Job, Remark
from logot_asp._source import Source, statements, vet

# So that which solution comes first depends little on the instances before.
_FORGET = "--forget-on-step=varScores,signs,lemmaScores,lemmas"
# Each search leaves the solver a little larger.
_MOST_USES = 2000
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


class Instance:
    """A job's program, split into what instances share and the facts that are this one's own."""

    def __init__(self, job: Job, sources: Sequence[Source]) -> None:
        self._job = job
        self._rules = "\n".join([source.text for source in sources if source.facts is None])
        facts = [fact for source in sources if source.facts for fact in source.facts]
        self._originals: dict[str, str] = {}
        if any("_string(" in entry for entry in job.assume):
            facts = self._anonymous(facts)
        names = _choices(job.assume)[1]
        self._own = [fact for fact in facts if fact.startswith(names)]
        self._frame = ".".join([*(fact for fact in facts if not fact.startswith(names)), ""])

    def _anonymous(self, facts: list[str]) -> list[str]:
        """The facts with stand-ins, in the same order, for strings that the rules don't name."""
        if not facts or '"#' in self._rules:
            return facts
        text = "\n".join(facts)
        strings = sorted(each for each in set(_STRING.findall(text)) if each not in self._rules)
        stand_ins = {string: f'"#{rank:04}#"' for rank, string in enumerate(strings)}
        self._originals = {new: old for old, new in stand_ins.items()}
        listed = [f"_string({new},{len(strings)})" for new in self._originals]
        return [*_replaced(text, stand_ins).split("\n"), *listed]

    def search(
        self, more: str, options: Sequence[str], optimises: bool, so_far: Callable[[Found], None]
    ) -> Found | None:
        """The solutions, unless the shared program can't stand for this instance."""
        domain = _domain(self._job.assume, self._frame)
        if not (self._job.outputs and domain and domain.issuperset(self._own)):
            return None
        job = self._job._replace(
            codes=(), roles=(), by_model=(), most=0, explain=False, deepen=None
        )
        key = job, "\n".join([self._rules, more, self._frame]), tuple(options)
        if (shared := _shared(*key)) and shared.uses >= _MOST_USES:
            _shared.cache_clear()
            shared = _shared(*key)
        # A `#const` can rename what the domain alone would call a fact.
        if not shared or not all(map(shared.places.__contains__, self._own)):
            return None
        shared.uses += 1
        assumptions = shared.denials.copy()
        for fact in self._own:
            assumptions[shared.places[fact]] = -shared.denials[shared.places[fact]]
        found = shared.ground.search(
            self._job.most, optimises, assumptions, lambda found: so_far(self._named(found))
        )
        return self._named(found)

    def _named(self, found: Found) -> Found:
        if not self._originals:
            return found
        named = [[_replaced(atom, self._originals) for atom in atoms] for atoms in found.found]
        return found._replace(found=named)


def _replaced(text: str, strings: dict[str, str]) -> str:
    return _STRING.sub(lambda found: strings.get(found[0], found[0]), text)


class _Shared:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.uses = ground, 0
        literals = _assumable(ground.control)
        self.places = {fact: place for place, fact in enumerate(literals)}
        self.denials = [-literal for literal in literals.values()]


@lru_cache(maxsize=24)
def _shared(job: Job, text: str, options: Sequence[str]) -> _Shared | None:
    """None if clingo has anything to say, which it must then say about the instance itself."""
    try:
        ground = Ground(job, [text], _choices(job.assume)[0], [_FORGET, *options])
    except BrokenError:
        return None
    return None if ground.undefined_atoms() or ground.undefined_operations() else _Shared(ground)


@lru_cache(maxsize=64)
def _domain(assume: Sequence[str], frame: str) -> frozenset[str]:
    """The facts that can be assumed, which is much cheaper to ground than the rules."""
    control = Control(logger=lambda *_: None)
    try:
        control.add(_choices(assume)[0] + frame)
        control.ground([("base", [])])
    except RuntimeError:
        return frozenset()
    return frozenset(_assumable(control))


def _assumable(control: Control) -> dict[str, int]:
    atoms = control.symbolic_atoms.by_signature("_assumed", 1)
    return {str(atom.symbol)[len("_assumed(") : -1]: atom.literal for atom in atoms}


@lru_cache(maxsize=64)
def _choices(assume: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """Rules that make each entry's facts a free choice, and how such facts begin."""
    rules, names = [], []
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
        general = f"{atom.name}({','.join(f'X{place}' for place in range(len(atom.arguments)))})"
        # The detour keeps the meaning if the rules derive such facts too.
        rules += [f"{{ _assumed({atom}) }} :- {condition}.", f"{general} :- _assumed({general})."]
        names.append(f"{atom.name}(")
    return "".join(dict.fromkeys(rules)), tuple(names)
