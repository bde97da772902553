"""Effects are arguments: all that the core can do to the world, as a record of functions.

An effect reports trouble as a `Failure` and does not raise. It may be called from many threads.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from attrs import field, frozen
from returns.result import Failure, Result, Success

from logot._atoms import Atom
from logot._fault import Fault
from logot._kind import Kind
from logot._program import Program
from logot._trace import Reply, Request

_A = TypeVar("_A")
_B = TypeVar("_B")


@frozen
class Query:
    """A program to solve, and how much to find out about it."""

    program: Program
    # How many solutions to look for; 0 for all. Under `#minimize`, only optimal ones count.
    most: int = field(default=2, kw_only=True)
    # With no solution, also find which pieces clash.
    explain: bool = field(default=False, kw_only=True)
    time_limit: float = field(default=60.0, kw_only=True)


@frozen
class AnswerSets:
    """What a solver found. Nothing found is a proof that there is no solution.

    A solver that has neither a solution nor that proof gives a `Fault` instead: `input` for a
    broken program, `limit` for time or memory, `backend` for a crash.
    """

    # Each holds the atoms of the program's outputs and extras.
    found: tuple[tuple[Atom, ...], ...]
    # Whether it is proved that there are no others.
    complete: bool
    # Indexes of rule and clue pieces that have no solution together.
    conflict: tuple[int, ...] = field(default=(), kw_only=True)
    # False if time ran out before the conflict was shrunk to the full.
    minimal: bool = field(default=True, kw_only=True)
    # The optimum, highest priority first.
    cost: tuple[int, ...] = field(default=(), kw_only=True)
    # Signs of a silently wrong program, such as an undefined predicate or operation.
    warnings: tuple[str, ...] = field(default=(), kw_only=True)


@frozen
class Model:
    """A language model."""

    name: str
    ask: Callable[[Request], Result[Reply, Fault]]
    # Told of a request whose reply led nowhere, so that no cache serves that reply again.
    forget: Callable[[Request], None] = field(default=lambda _: None, kw_only=True)
    # A small model translates a state unit by unit from the start.
    small: bool = field(default=False, kw_only=True)


class Mapper(Protocol):
    """Like the built-in `map`: lazy and in order, but free to work ahead in parallel."""

    def __call__(self, work: Callable[[_A], _B], items: Iterable[_A], /) -> Iterator[_B]: ...


@frozen(kw_only=True)
class Effects:
    """`logot_backends.connect` gives real ones; a test passes plain functions."""

    solve: Callable[[Query], Result[AnswerSets, Fault]]
    model: Model | None = None
    # Fan out at one level only: nested use of one bounded pool deadlocks.
    map: Mapper = map
    # The kinds at hand, from which few-shot examples are drawn.
    kinds: Callable[[], Sequence[Kind]] = tuple
    # Runs a Z3 job, plain data in and out. Only `logot.simulation` uses it.
    z3: Callable[[dict[str, Any]], Result[dict[str, Any], Fault]] | None = None


def need_model(effects: Effects, purpose: str) -> Result[Model, Fault]:
    """The model, or a fault that says how to set one up. `purpose` starts the sentence."""
    if effects.model:
        return Success(effects.model)
    return Failure(
        Fault(
            "config",
            f"{purpose} needs a language model, and none is configured. Name one with "
            "--model PROVIDER/MODEL (such as openai/gpt-6-luna or ollama/qwen3), with "
            "LOGOT_MODEL, or in logot.toml; `logot models --check` tries it.",
        )
    )
