"""Logot's pure core."""

from logot._atoms import Atom
from logot._effects import AnswerSets, Effects, Model, Query
from logot._fault import Fault
from logot._kind import Example, Kind
from logot._options import Options
from logot._program import Piece, Program
from logot._solution import Inference, Solution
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
    "Message",
    "Model",
    "Options",
    "Piece",
    "Program",
    "Query",
    "Reply",
    "Request",
    "Solution",
    "Trace",
    "Usage",
]
