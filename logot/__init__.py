"""Logot's pure core: answer = D(ASP(RT(rules) ∪ ST(instance))).

Nothing here touches the world but through the `Effects` that it is given, and every failure is a
`Failure(Fault)`. `logot_backends` has the real effects. Names that start with `_` are private.
"""

from logot._atoms import Atom
from logot._decode import decode
from logot._effects import AnswerSets, Effects, Model, Query
from logot._fault import Fault
from logot._kind import Example, Kind
from logot._learn import Learned, learn
from logot._options import Options
from logot._pipeline import infer, solve, solve_many
from logot._program import Piece, Program
from logot._report import report
from logot._rt._rules import translate_rules
from logot._solution import Inference, Solution
from logot._st._state import Puzzle, translate_state
from logot._story import solve_story
from logot._trace import Exchange, Message, Reply, Request, Trace, Usage

__all__ = [
    "AnswerSets",
    "Atom",
    "Effects",
    "Example",
    "Exchange",
    "Fault",
    "Inference",
    "Kind",
    "Learned",
    "Message",
    "Model",
    "Options",
    "Piece",
    "Program",
    "Puzzle",
    "Query",
    "Reply",
    "Request",
    "Solution",
    "Trace",
    "Usage",
    "decode",
    "infer",
    "learn",
    "report",
    "solve",
    "solve_many",
    "solve_story",
    "translate_rules",
    "translate_state",
]
