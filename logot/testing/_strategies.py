"""Hypothesis strategies for small instances with no solution, one, or many.

Random instances are nearly all hopeless, and so test little. Each strategy starts from something
that obeys the rules, and then may spoil it a little. Every draw shrinks towards a smaller instance.
"""

from collections.abc import Sequence
from typing import TypeVar

from hypothesis import strategies as st

from logot.testing import _blocks as blocks
from logot.testing import _grids as grids
from logot.testing._blocks import TABLE, Literal, Move, Scene, State
from logot.testing._grids import Cell, Grid, Numbers

_T = TypeVar("_T")
_NAMES = ("red", "blue", "green", "white", "black")
# For each side, as many blanks as leave a few hundred solutions at most.
_SUDOKU_BLANKS = {4: 16, 6: 24, 9: 36}


def _pick(draw: st.DrawFn, choices: Sequence[_T]) -> _T:
    return draw(st.sampled_from(choices))


def _one_in(draw: st.DrawFn, n: int) -> bool:
    return _pick(draw, range(n)) == n - 1


def _shape(draw: st.DrawFn, most_cells: int) -> tuple[int, int]:
    shapes = [(r + 1, c + 1) for r, c in grids.cells(5, 5) if (r + 1) * (c + 1) <= most_cells]
    return _pick(draw, sorted(shapes, key=lambda shape: shape[0] * shape[1]))


def _clues(draw: st.DrawFn, solved: Numbers, most_blanks: int, largest: int) -> dict[Cell, int]:
    """A solution with some cells blanked, and at times a clue or two that may not belong."""
    area = sorted(solved)
    blanks = _pick(draw, range(min(most_blanks, len(area)) + 1))
    clues = {cell: solved[cell] for cell in draw(st.permutations(area))[blanks:]}
    for _ in range(_pick(draw, (0, 0, 0, 1, 1, 2))):
        clues[_pick(draw, area)] = _pick(draw, range(1, largest + 1))
    return clues


def _banded(draw: st.DrawFn, side: int, band: int) -> list[int]:
    """An order of lines that keeps each band of boxes together."""
    starts = draw(st.permutations(range(0, side, band)))
    return [start + line for start in starts for line in draw(st.permutations(range(band)))]


@st.composite
def sudoku(draw: st.DrawFn) -> Grid:
    side = _pick(draw, (4, 4, 4, 6, 6, 9))
    height, width = grids.box_shape(side)
    rows, columns = _banded(draw, side, height), _banded(draw, side, width)
    digits = draw(st.permutations(range(1, side + 1)))
    solved = {
        (r, c): digits[(rows[r] % height * width + rows[r] // height + columns[c]) % side]
        for r, c in grids.cells(side, side)
    }
    return grids.grid_of(_clues(draw, solved, _SUDOKU_BLANKS[side], side), side, side)


@st.composite
def hitori(draw: st.DrawFn) -> Grid:
    height, width = _shape(draw, 16)
    area, side = grids.cells(height, width), max(height, width)
    # No line has a repeat until cells are overwritten.
    least = _pick(draw, (1, 1, 1, 8))
    held = {(r, c): least + (r + c) % side for r, c in area}
    for _ in range(_pick(draw, range(len(area) + 1))):
        held[_pick(draw, area)] = least + _pick(draw, range(side + 1))
    return grids.grid_of(held, height, width)


@st.composite
def fillomino(draw: st.DrawFn) -> Grid:
    height, width = _shape(draw, 12)
    solved = {cell: _pick(draw, (1, 2, 3)) for cell in grids.cells(height, width)}
    # Patches of one size that touch merge, until every number is its patch's size.
    while solved != (sizes := grids.patch_sizes(solved)):
        solved = sizes
    return grids.grid_of(_clues(draw, solved, 8, len(solved) + 1), height, width)


def _state(draw: st.DrawFn) -> State:
    names = _NAMES[: _pick(draw, (1, 2, 3, 3, 4, 4, 5))]
    state: dict[str, str] = {}
    for block in draw(st.permutations(names)):
        state[block] = _pick(draw, [TABLE, *(top for top in state if blocks.clear(state, top))])
    return {block: state[block] for block in names}


def _walk(draw: st.DrawFn, state: State, steps: int) -> tuple[list[Move], State]:
    """Legal moves, and where they lead."""
    moves: list[Move] = []
    while len(moves) < steps and (choices := blocks.legal_moves(state)):
        moves.append(_pick(draw, choices))
        state = blocks.moved(state, moves[-1])
    return moves, state


def _slip(draw: st.DrawFn, state: State) -> Move:
    """A move that breaks one precondition alone, where the state allows, so that none hides."""
    places = [TABLE, *state]
    by_fault: dict[tuple[bool, ...], list[Move]] = {}
    for move in (Move(x, y, z) for x in state for y in places for z in places):
        x, y, z = move
        covered = [
            place != TABLE and place != y and not blocks.clear(state, place) for place in move
        ]
        faults = (state[x] != y, not blocks.clear(state, x), covered[2], z == x, z == y)
        by_fault.setdefault(faults, []).append(move)
    alone = [moves for faults, moves in sorted(by_fault.items()) if sum(faults) == 1]
    return _pick(draw, _pick(draw, alone))


def _moves(draw: st.DrawFn, state: State, slips: int) -> tuple[list[Move], State]:
    """Some moves, with an illegal one among them once in `slips`, and where they seem to lead."""
    moves, state = _walk(draw, state, _pick(draw, range(4)))
    if _one_in(draw, slips):
        moves.append(_slip(draw, state))
        state = blocks.moved(state, moves[-1])
    more, state = _walk(draw, state, _pick(draw, range(2)) if moves else 1)
    return moves + more, state


def _goal(draw: st.DrawFn, state: State, most: int, flaws: int) -> list[Literal]:
    """Literals that hold in the state, but for one that is denied once in `flaws`."""
    goal = []
    for _ in range(_pick(draw, range(1, most + 1))):
        block = _pick(draw, list(state))
        others = [place for place in (TABLE, *state) if place != block]
        topics: list[Sequence[str | None]] = [[state[block]], [None], others]
        place = _pick(draw, _pick(draw, topics))
        goal.append(Literal(block, place, blocks.holds(state, Literal(block, place))))
    if _one_in(draw, flaws):
        goal[0] = goal[0]._replace(affirmed=not goal[0].affirmed)
    return goal


@st.composite
def legality(draw: st.DrawFn) -> Scene:
    state = _state(draw)
    return Scene(state, _moves(draw, state, slips=2)[0])


@st.composite
def plan(draw: st.DrawFn) -> Scene:
    """For projection and plan verification."""
    state = _state(draw)
    moves, end = _moves(draw, state, slips=3)
    return Scene(state, moves, _goal(draw, end, most=3, flaws=3))


@st.composite
def goal_recognition(draw: st.DrawFn) -> Scene:
    start = _state(draw)
    goal = _goal(draw, _walk(draw, start, _pick(draw, range(1, 9)))[1], most=5, flaws=4)
    best = blocks.shortest_plan(start, goal) or ()
    moves = list(best[: _pick(draw, range(len(best) + 1))])
    if _one_in(draw, 2):
        state = blocks.outcome(start, moves) or start
        moves += [_slip(draw, state)] if _one_in(draw, 2) else _walk(draw, state, 1)[0]
    return Scene(start, moves, goal)
