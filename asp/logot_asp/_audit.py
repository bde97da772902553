"""Running a program once more with its arithmetic watched, since clingo goes wrong in silence.

Numbers wrap at 32 bits, division rounds toward zero, and a sum counts equal weights once. The
first is always a fault. The others are faults only if the usual reading changes the result.
"""

import operator
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from clingo import Number, Symbol, SymbolType, ast
from clingo.ast import AST, AggregateFunction, ASTType, BinaryOperator, Sign

from logot_asp._ground import Ground
from logot_asp._job import BrokenError, Found, Job, Remark
from logot_asp._source import LARGEST, Source, at, nodes, statements

_OPERATIONS = {
    BinaryOperator.Plus: operator.add,
    BinaryOperator.Minus: operator.sub,
    BinaryOperator.Multiplication: operator.mul,
    BinaryOperator.Division: operator.floordiv,
    BinaryOperator.Power: lambda a, b: a ** min(b, 64 + b % 2) if b >= 0 else 0,
}
_SUMS = (AggregateFunction.Sum, AggregateFunction.SumPlus)
_OVERFLOW = f"can pass the largest number, {LARGEST}, and wrap around. Use a larger unit."
_ROUNDED = "A negative number is divided here. That rounds toward zero, and changes the result."
_MERGED = (
    "Equal weights count only once here, and that changes the result. After each weight, "
    "list the variables that tell its items apart, as in W,X : weight(X,W)."
)


class Audit(ast.Transformer):
    """Rewrites a program to call back into this object, and grounds it if there is any need."""

    def __init__(self, job: Job, sources: Sequence[Source]) -> None:
        self._job = job
        self._large = any(source.large for source in sources)
        # Where each callback stands.
        self._sites: list[Remark] = []
        self._weights: dict[int, dict[tuple[Symbol, ...], int]] = defaultdict(dict)
        self._doubts: list[Remark] = []
        self._fresh = count()
        self._ground: Ground | None = None
        self.overflows: list[Remark] = []
        try:
            texts = [self._watched(piece, source) for piece, source in enumerate(sources)]
            if self._sites or self._doubts:
                self._ground = Ground(job, texts, context=self)
        except (BrokenError, RecursionError):
            # A callback can't be solved for its variable as X+1 can. Such a program goes unwatched.
            return
        for site, weights in self._weights.items():
            for side in (
                [w for w in weights.values() if w > 0],
                [w for w in weights.values() if w < 0],
            ):
                if abs(sum(side)) > LARGEST:
                    self.overflows.append(self._sites[site]._replace(text=f"This sum {_OVERFLOW}"))

    def differences(self, found: Found, optimises: bool) -> list[Remark]:
        """The doubtful places, if their usual reading has other solutions than `found`."""
        if not self._ground or not self._doubts:
            return []
        other = self._ground.search(self._job.most, optimises)
        fewer, more = sorted((found, other), key=lambda each: (not each.complete, len(each.found)))
        solutions, others = ({frozenset(atoms) for atoms in each.found} for each in (fewer, more))
        differs = fewer.complete and (
            len(others) > len(solutions) or not self._within(others, solutions)
        )
        return self._doubts if differs or list(found.cost) != list(other.cost) else []

    def _within(self, some: set[frozenset[str]], all_: set[frozenset[str]]) -> bool:
        # Extras may differ between two runs that agree.
        names = {output.split("/")[0] for output in self._job.outputs}
        some, all_ = (
            {frozenset(a for a in atoms if not names or a.split("(")[0] in names) for atoms in each}
            for each in (some, all_)
        )
        return some <= all_

    def _watched(self, piece: int, source: Source) -> str:
        self._piece, self._suspect = piece, self._job.by_model[piece]
        if source.facts is not None or not (self._suspect or self._large):
            return source.text
        return " ".join(str(self(statement)) for statement in statements(source.text))

    def _call(self, name: str, node: AST, *terms: AST, site: int | None = None) -> AST:
        if site is None:
            site = self._site(node)
        where = node.location
        return ast.Function(where, name, [ast.SymbolicTerm(where, Number(site)), *terms], True)

    def _site(self, node: AST) -> int:
        self._sites.append(at(node, "", self._piece))
        return len(self._sites) - 1

    # The rewriting

    def visit_Rule(self, rule: AST) -> AST:
        head = rule.head
        if head.ast_type == ASTType.Literal:
            head = head.update(atom=self(head.atom))
        else:
            head = self(head)
        return rule.update(head=head, body=self.visit_sequence(rule.body))

    def visit_Literal(self, literal: AST) -> AST:
        # A positive atom is matched against, not computed.
        matched = literal.sign == Sign.NoSign and literal.atom.ast_type == ASTType.SymbolicAtom
        return literal if matched else literal.update(atom=self(literal.atom))

    def visit_BinaryOperation(self, node: AST) -> AST:
        node = node.update(**self.visit_children(node))
        sign = node.operator_type
        # Callbacks are slow, and the rules of a kind are ground over large grids.
        risky = sign == BinaryOperator.Power or not self._job.inputs
        if sign == BinaryOperator.Division:
            watched = risky and self._suspect
        else:
            watched = self._large or (
                risky and sign not in (BinaryOperator.Plus, BinaryOperator.Minus)
            )
        if not watched or sign not in _OPERATIONS:
            return node
        code = ast.SymbolicTerm(node.location, Number(sign))
        return self._call("_compute", node, code, node.left, node.right)

    def visit_BodyAggregate(self, node: AST) -> AST:
        node = node.update(**self.visit_children(node))
        if node.function not in _SUMS:
            return node
        elements = list(node.elements)
        bare = [i for i, element in enumerate(elements) if len(element.terms) == 1]
        for i in bare if self._suspect else ():
            condition, variables = self._told_apart(elements[i].terms[0], elements[i].condition)
            if variables or len(bare) > 1:
                self._doubts.append(at(node, _MERGED, self._piece))
                place = ast.SymbolicTerm(node.location, Number(i))
                terms = [*elements[i].terms, place, *variables]
                elements[i] = elements[i].update(terms=terms, condition=condition)
        if self._large:
            site = self._site(node)
            for i, element in enumerate(elements):
                if element.terms:
                    weight = self._call("_weigh", node, *element.terms, site=site)
                    elements[i] = element.update(terms=[weight, *element.terms[1:]])
        return node.update(elements=elements)

    def visit_Minimize(self, node: AST) -> AST:
        node = node.update(**self.visit_children(node))
        if node.terms or not self._suspect:
            return node
        body, variables = self._told_apart(node.weight, node.body)
        # A fixed price for `late(_)` is one price, however many are late.
        fixed = not _variables(node.weight)
        if not variables or (fixed and all(v.name.startswith("Anon_") for v in variables)):
            return node
        self._doubts.append(at(node, _MERGED, self._piece))
        return node.update(terms=variables, body=body)

    def _told_apart(self, weight: AST, condition: Sequence[AST]) -> tuple[list[AST], list[AST]]:
        """The condition with each `_` named, and those of its variables that the weight lacks."""
        namer, named, variables = _Namer(self._fresh), [], {}
        for literal in condition:
            if literal.ast_type == ASTType.Literal and literal.sign == Sign.NoSign:
                if literal.atom.ast_type == ASTType.SymbolicAtom:
                    literal = namer(literal)
                    variables |= _variables(literal)
            named.append(literal)
        own = _variables(weight)
        return named, [variable for name, variable in variables.items() if name not in own]

    # The callbacks

    def _compute(self, site: Symbol, sign: Symbol, left: Symbol, right: Symbol) -> Any:
        if left.type != SymbolType.Number or right.type != SymbolType.Number:
            return []
        a, b, operation = left.number, right.number, BinaryOperator(sign.number)
        if operation == BinaryOperator.Division and b == 0:
            return []
        value = _OPERATIONS[operation](a, b)
        if not -LARGEST - 1 <= value <= LARGEST:
            self.overflows.append(self._sites[site.number]._replace(text=f"A value {_OVERFLOW}"))
            return []
        if operation == BinaryOperator.Division and value < 0 and a % b:
            self._doubts.append(self._sites[site.number]._replace(text=_ROUNDED))
        return Number(value)

    def _weigh(self, site: Symbol, weight: Symbol, *rest: Symbol) -> Symbol:
        if weight.type == SymbolType.Number:
            self._weights[site.number][weight, *rest] = weight.number
        return weight


class _Namer(ast.Transformer):
    def __init__(self, fresh: "count[int]") -> None:
        self._fresh = fresh

    def visit_Variable(self, node: AST) -> AST:
        return node.update(name=f"Anon_{next(self._fresh)}") if node.name == "_" else node


def _variables(root: AST) -> dict[str, AST]:
    return {node.name: node for node in nodes(root) if node.ast_type == ASTType.Variable}
