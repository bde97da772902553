"""Parsing Z3Py, and what each of Python's operators does."""

import ast
import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from logot_backends._smt._formulas import Broken

BINARY = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Mod: "mod",
    ast.FloorDiv: "floordiv",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
OPERATORS: dict[type, Callable[..., Any]] = {
    **{node: getattr(operator, f"__{name}__") for node, name in BINARY.items()},
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.Not: operator.not_,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
CONVERSIONS: dict[int, Callable[[Any], Any]] = {ord("s"): str, ord("r"): repr, ord("a"): ascii}
CONVERSIONS[-1] = lambda same: same
UNSET = object()
_OLD_PRINT = re.compile(
    r"^([ \t]*(?:(?:if|else|for)\b[^\n]*?:[ \t]*)?)print[ \t]+(?=[^\s=(])", re.M
)


def tree(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        # Python 2's `print a, b` becomes an assignment, which evaluates the same expressions.
        return ast.parse(_OLD_PRINT.sub(r"\1_printed = ", source))


def outside(node: ast.AST) -> Broken:
    return Broken(f"`{ast.unparse(node).splitlines()[0][:60]}` is outside the Z3Py subset.")


def unset(nodes: Iterable[ast.AST]) -> dict[str, Any]:
    """The names that a scope assigns. As in Python, they hide outer ones from its start."""
    names: dict[str, Any] = {}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names[name] = UNSET
            case ast.comprehension():
                pass
            case _:
                names |= unset(ast.iter_child_nodes(node))
    return names
