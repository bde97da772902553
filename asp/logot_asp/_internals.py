"""Every use of clingo's private Python interface, each where the public one crashes or is slow."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from clingo import Control, Model, Symbol

_core: Any = import_module("clingo.core")
_statistics: Any = import_module("clingo.statistics")
# What `str` gives for a symbol. Symbols are never freed, so their handles stay valid.
_TEXTS: dict[int, str] = {}


def decode_leniently() -> None:
    """A lexer error can quote half a UTF-8 character, and a logger that raises ends the process."""
    _core._to_str = lambda pointer: _core._ffi.string(pointer).decode(errors="replace")


def shown_atoms(model: Model) -> list[str]:
    """Printing a grid's atoms anew would take longer than solving it."""
    symbols: Any = model.symbols(shown=True)
    with suppress(KeyError):
        return [_TEXTS[handle] for handle in symbols._p_symbols]
    for handle in symbols._p_symbols:
        if handle not in _TEXTS:
            _TEXTS[handle] = str(Symbol(handle))
    return [_TEXTS[handle] for handle in symbols._p_symbols]


def exact_costs(control: Control) -> list[int]:
    """`Model.cost` wraps at 32 bits, and `Control.statistics` copies hundreds of other figures."""
    call, lib = _statistics._c_call, _statistics._lib
    figures = call("clingo_statistics_t*", lib.clingo_control_statistics, control._rep)
    key = call("uint64_t", lib.clingo_statistics_root, figures)
    key = call("uint64_t", lib.clingo_statistics_map_at, figures, key, b"summary.costs")
    return [int(cost) for cost in _statistics._statistics(figures, key)]
