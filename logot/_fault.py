"""The one type of failure."""

from typing import Literal

from attrs import evolve, field, frozen

from logot._program import Program
from logot._trace import Stage, Trace, Usage

Blame = Literal["input", "config", "model", "backend", "limit"]


@frozen
class Fault:
    """Why there is no answer, and whom to blame. `limit` means undecided, never unsatisfiable."""

    blame: Blame
    message: str
    stage: Stage | None = field(default=None, kw_only=True)
    trace: Trace = field(default=Trace(), kw_only=True, repr=False)
    # The program as far as it was built.
    program: Program | None = field(default=None, kw_only=True, repr=False)

    @property
    def usage(self) -> Usage:
        return self.trace.usage


def after(earlier: Trace, fault: Fault) -> Fault:
    """The fault, with the exchanges that were paid for before it."""
    return evolve(fault, trace=earlier + fault.trace)
