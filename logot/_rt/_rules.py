"""RT: a kind's English rules as ASP, stored or by a model."""

from attrs import evolve
from returns.result import Result, Success

from logot._effects import Effects, need_model
from logot._fault import Fault
from logot._kind import Kind
from logot._misuse import expect
from logot._options import Options
from logot._program import Program
from logot._rt._stored_rules import stored_rules


def translate_rules(
    kind: Kind, effects: Effects, options: Options = Options()
) -> Result[Program, Fault]:
    """RT: the rules as a program. A model's must first solve the kind's examples."""
    expect(kind, Kind)
    expect(effects, Effects)
    if options.rules_by == "stored":
        return Success(stored_rules(kind))
    from logot._rt._rules_by_model import by_model

    return (
        need_model(effects, "Translating the rules by a model")
        .bind(lambda model: by_model(kind, model, effects, options))
        .alt(lambda fault: evolve(fault, stage="rt"))
    )
