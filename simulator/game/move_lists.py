"""Listing the legal answers to whichever decision is due."""

import numpy as np

from simulator.errors import InputError
from simulator.game.cards import NOTHING, count, first_cards, next_subset
from simulator.game.defences import list_defences
from simulator.game.leads import list_leads
from simulator.game.moves import playable
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE, GameState
from simulator.game.view import View, game_behind, phase_of, view_of
from simulator.native.compiling import compilable, compiled_as, kernel
from simulator.native.records import Array

USUAL_MOVES = 64
MOST_MOVES = 1 << 21


@compilable
def write_moves(view: View, moves: Array) -> int:
    """Write the moves, and return their number, negated if some were left out."""
    if phase_of(view) == LEAD:
        found = list_leads(view, view.hand, moves)
        return found if found <= len(moves) else -len(moves)
    if phase_of(view) == DEFEND:
        return list_defences(view, moves)
    if phase_of(view) in (THROW_IN, PASS_ON):
        return _list_additions(view, moves)
    raise ValueError(UNKNOWN_PHASE)


@compilable
def _list_additions(view: View, additions: Array) -> int:
    """Nothing first, and then by rising size."""
    additions[0] = NOTHING
    found, cards = 1, playable(view)
    for size in range(1, min(view.room, count(cards)) + 1):
        addition = first_cards(cards, size)
        while addition:
            if found == len(additions):
                return -found
            additions[found] = addition
            found, addition = found + 1, next_subset(addition, cards)
    return found


@compilable
def list_moves(view: View, most: int) -> Array:
    """The legal moves, or the first `most` of them."""
    moves = np.empty(most, np.int64)
    return moves[: abs(write_moves(view, moves))]


@compilable
def every_move(view: View) -> Array:
    most = USUAL_MOVES
    while not view.is_over:
        moves = np.empty(most, np.int64)
        found = write_moves(view, moves)
        if found >= 0:
            return moves[:found]
        if most >= MOST_MOVES or -found < most:
            raise InputError("This position has too many legal moves to list.")
        most *= 8
    return np.empty(0, np.int64)


@kernel
def _every_move_of(game: GameState) -> Array:
    return every_move(view_of(game))


@compiled_as(every_move)
def legal_moves(view: View) -> Array:
    """Every legal answer to the decision at hand. Over two million raise an `InputError`."""
    return _every_move_of(game_behind(view))
