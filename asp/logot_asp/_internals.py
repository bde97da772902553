"""Every use of clingo's private Python interface, each where the public one crashes or is slow."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from clingo import Control, Model, Symbol

_core: Any = import_module("clingo.core")
_internal: Any = import_module("clingo._internal")
_statistics: Any = import_module("clingo.statistics")
_Symbol: Any = Symbol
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
            _TEXTS[handle] = str(_Symbol(handle))
    return [_TEXTS[handle] for handle in symbols._p_symbols]


def exact_costs(control: Control) -> list[int]:
    """`Model.cost` wraps at 32 bits, and `Control.statistics` copies hundreds of other figures."""
    call, lib = _statistics._c_call, _statistics._lib
    figures = call("clingo_statistics_t*", lib.clingo_control_statistics, control._rep)
    key = call("uint64_t", lib.clingo_statistics_root, figures)
    key = call("uint64_t", lib.clingo_statistics_map_at, figures, key, b"summary.costs")
    return [int(cost) for cost in _statistics._statistics(figures, key)]


def literals(control: Control, name: str) -> dict[str, int]:
    """The literal of each atom `name(T)`, by the text of T. `SymbolicAtoms` is far slower."""
    ffi, lib = _core._ffi, _core._lib
    atoms = control.symbolic_atoms
    first = next(atoms.by_signature(name, 1), None)
    if first is None:
        return {}
    table, place = atoms._rep, ffi.new("clingo_symbolic_atom_iterator_t*", first._it)
    symbol, literal, valid = (
        ffi.new("clingo_symbol_t*"),
        ffi.new("int32_t*"),
        ffi.new("bool*", True),
    )
    size, found = ffi.new("size_t*"), {}
    while valid[0]:
        done = (
            lib.clingo_symbolic_atoms_symbol(table, place[0], symbol)
            and lib.clingo_symbolic_atoms_literal(table, place[0], literal)
            and lib.clingo_symbol_to_string_size(symbol[0], size)
            and lib.clingo_symbol_to_string(symbol[0], text := ffi.new("char[]", size[0]), size[0])
            and lib.clingo_symbolic_atoms_next(table, place[0], place)
            and lib.clingo_symbolic_atoms_is_valid(table, place[0], valid)
        )
        _internal._handle_error(done)
        found[ffi.string(text).decode()[len(name) + 1 : -1]] = literal[0]
    return found
