"""Listing the legal answers to whichever decision is due."""

import numpy as np

from simulator.errors import InputError
from simulator.game.beating import beating, beats_one_for_one
from simulator.game.cards import NOTHING, Cards, count, each, first_cards, next_subset
from simulator.game.leads import list_leads
from simulator.game.moves import TAKE, can_beat, cheapest_cover, playable, show_trump
from simulator.game.shapes import MAX_LEAD
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE, GameState
from simulator.game.view import View, game_behind, phase_of, view_of
from simulator.native.compiling import compilable, compiled_as, compiled_once, kernel
from simulator.native.records import Array

USUAL_MOVES = 64
MOST_MOVES = 1 << 21
MOST_TRIES = 1 << 22  # At defences. Only an attack that has grown huge can use them up.


@compiled_once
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
def list_defences(view: View, defences: Array) -> int:
    """Write the defences, `TAKE` first. Returns their number, negated if some were left out."""
    defences[0] = TAKE
    found, beaten, tries = 1, view.lead, 0
    # The search may give up on a huge attack, so its cheapest cover is made sure of.
    first = cheapest_cover(view) if count(beaten) > MAX_LEAD else TAKE
    if first and len(defences) > 1:
        defences[1], found = first, 2
    while beaten:
        tries += 1
        useful = _useful_against(view, beaten) if can_beat(view, view.hand, beaten) else NOTHING
        cover = first_cards(useful, count(beaten))
        while cover and (tries < MOST_TRIES or not first):
            if beats_one_for_one(game_behind(view), cover, beaten) and beaten | cover != first:
                if found == len(defences):
                    return -found
                defences[found] = beaten | cover
                found += 1
            cover, tries = next_subset(cover, useful), tries + 1
        if first and tries >= MOST_TRIES:
            return -found
        can_be_partial = view.partial_defence and (first or count(view.lead) <= MAX_LEAD)
        beaten = (beaten - 1) & view.lead if can_be_partial else NOTHING
    return found


@compilable
def _useful_against(view: View, lead: Cards) -> Cards:
    useful = NOTHING
    for card in each(lead):
        useful |= view.hand & beating(game_behind(view), card)
    return useful


@compilable
def _list_additions(view: View, additions: Array) -> int:
    """Nothing first, then any showing, and then by rising size."""
    additions[0] = NOTHING
    found, cards = 1, playable(view)
    if show_trump(view):
        if found == len(additions):
            return -found
        additions[found], found = show_trump(view), 2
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
