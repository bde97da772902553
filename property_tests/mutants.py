"""Encodings with one thing left out, found through clingo's syntax tree."""

from attrs import evolve, frozen
from clingo import ast
from clingo.ast import ASTType

from logot import Kind, Piece


@frozen
class Mutant:
    """A kind with one change to what was `piece`."""

    piece: Piece
    change: str
    kind: Kind


def statements(code):
    parsed = []
    ast.parse_string(code, parsed.append)
    # The parser starts with a `#program base.` of its own.
    return [statement for statement in parsed[1:] if statement.ast_type != ASTType.Comment]


def is_constraint(rule):
    head = rule.head
    return head.ast_type == ASTType.Literal and head.atom.ast_type == ASTType.BooleanConstant


def forces_answer(rule, view):
    """A rule such as `fill(R,C,V) :- clue(R,C,V).` does a constraint's work."""
    atom = rule.head.atom if rule.head.ast_type == ASTType.Literal else None
    return getattr(getattr(atom, "symbol", None), "name", None) == view.predicate


def weakenings(rule, view):
    """Each way to weaken a rule: its description, and what takes the rule's place."""
    head = rule.head
    if is_constraint(rule) or forces_answer(rule, view) or view.type == "truth":
        yield f"drop {rule}", []
    is_choice = head.ast_type in (ASTType.Aggregate, ASTType.HeadAggregate)
    if is_choice and (head.left_guard or head.right_guard):
        yield f"unbound {rule}", [rule.update(head=head.update(left_guard=None, right_guard=None))]


def mutants(kind):
    """Drop each constraint, each rule that forces part of the answer, and each choice's bounds.

    A kind that answers true or false derives a failure where a grid has a constraint, so there
    every rule is dropped in turn.
    """
    # Hints restate what the rules imply, and so would cover for what is dropped.
    kind = evolve(kind, hints="", reasons="")
    for at, piece in enumerate(kind.rules):
        parsed = statements(piece.code) if piece.role == "rule" else []
        for index, rule in enumerate(parsed):
            if rule.ast_type != ASTType.Rule:
                continue
            for change, instead in weakenings(rule, kind.view):
                code = "\n".join(map(str, [*parsed[:index], *instead, *parsed[index + 1 :]]))
                rules = (*kind.rules[:at], evolve(piece, code=code), *kind.rules[at + 1 :])
                yield Mutant(piece, change, evolve(kind, rules=rules))
