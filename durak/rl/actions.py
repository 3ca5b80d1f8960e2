"""Building a move one card at a time. A set of actions is a set of cards, with a bit for `DONE`."""

import numpy as np

from simulator.game.beating import beating, can_pair_off
from simulator.game.cards import CLUBS, NOTHING, Cards, count, each, lowest, rank_counts
from simulator.game.legality import (
    PARTIAL,
    is_legal_lead,
    playable_by,
    room_to_pass,
    room_to_throw_in,
)
from simulator.game.moves import show_trump
from simulator.game.shapes import MAX_LEAD, SHAPES
from simulator.game.state import DEFEND, LEAD, PASS_ON, GameState
from simulator.game.view import view_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import lowest_index
from simulator.native.records import Record

DONE = FULL_DECK_SIZE
ACTIONS = DONE + 1
UNFINISHED_MOVE = -1

_DONE_BIT = 1 << DONE
_GROUPS = np.array([shape + (0,) * (MAX_LEAD - len(shape)) for shape in SHAPES])
_SIZES = _GROUPS.sum(axis=1)


class Draft(Record):
    """A move as far as it is built."""

    picked: Cards  # From the hand.
    answered: Cards  # The attacking cards that a defender has been shown and has dealt with.
    covered: Cards  # The attacking cards that the defender has covered so far.


@inlined
def shown_card(game: GameState, draft: Draft) -> Cards:
    """The attacking card that a defender is to answer now."""
    return lowest(game.lead & ~draft.answered) if game.phase == DEFEND else NOTHING


@compilable
def allowed_actions(game: GameState, draft: Draft) -> int:
    if game.phase == LEAD:
        return _allowed_in_a_lead(game, draft.picked)
    if game.phase == DEFEND:
        return _allowed_in_a_defence(game, draft)
    room = room_to_pass(game) if game.phase == PASS_ON else room_to_throw_in(game)
    more = playable_by(game, game.turn) & ~draft.picked if count(draft.picked) < room else NOTHING
    trump = show_trump(view_of(game)) & ~int(game.lead)
    if trump and draft.picked == trump:  # An attacking card now shows it. `DONE` lays it.
        return more | int(game.lead) | (_DONE_BIT if room else NOTHING)
    return more | _DONE_BIT | (NOTHING if draft.picked else trump)


@compilable
def add_action(game: GameState, draft: Draft, action: int) -> Cards:
    """Returns the move, and clears the draft, once an allowed action completes it."""
    shown = shown_card(game, draft)
    draft.answered |= shown
    if action != DONE:
        draft.picked |= 1 << action
        draft.covered |= shown
    is_whole = action == DONE
    if game.phase == PASS_ON and draft.picked & game.lead:
        draft.covered, is_whole = game.lead, True
    if game.phase == DEFEND:
        is_whole = draft.answered == game.lead or (is_whole and game.setup.defence != PARTIAL)
    if not is_whole:
        return UNFINISHED_MOVE
    move = draft.picked | draft.covered
    draft.picked = draft.answered = draft.covered = NOTHING
    return move


@inlined
def _allowed_in_a_defence(game: GameState, draft: Draft) -> int:
    shown, hand = shown_card(game, draft), game.hands[game.turn] & ~draft.picked
    covers = hand & beating(game, shown)
    if game.setup.defence == PARTIAL:
        return int(covers | _DONE_BIT)
    allowed = NOTHING if draft.picked else _DONE_BIT
    for cover in each(covers):
        if can_pair_off(game, hand ^ cover, game.lead ^ draft.answered ^ shown):
            allowed |= cover
    return allowed


@inlined
def _allowed_in_a_lead(game: GameState, picked: Cards) -> int:
    hand = int(game.hands[game.turn])
    if not picked:
        return hand
    allowed = _DONE_BIT if is_legal_lead(game, picked) else NOTHING
    for card in each(hand ^ picked):
        if _can_become_a_lead(game, picked | card):
            allowed |= card
    return allowed


@inlined
def _can_become_a_lead(game: GameState, picked: Cards) -> bool:
    for bit in each(game.lead_shapes):
        shape = lowest_index(bit)
        fits = count(picked) <= _SIZES[shape] <= count(game.hands[game.defender])
        if fits and _can_grow_into(shape, picked, game.hands[game.turn]):
            return True
    return False


@inlined
def _can_grow_into(shape: int, picked: Cards, hand: Cards) -> bool:
    """Each group of the shape needs a rank of its own, and each picked rank needs a group.

    The groups get their ranks from the largest down. Each takes the rank with the most picked
    cards that it can hold, since that is the one which the smaller groups are least able to take.
    """
    taken = NOTHING
    for place in range(MAX_LEAD):
        size = _GROUPS[shape, place]
        if not size:
            break
        free = _ranks_with(hand, size) & ~_ranks_with(picked, size + 1) & ~taken
        if not free:
            return False
        while not free & _ranks_with(picked, size):
            size -= 1
        taken |= lowest(free & _ranks_with(picked, size))
    return not _ranks_with(picked, 1) & ~taken


@inlined
def _ranks_with(cards: Cards, least: int) -> Cards:
    """A bit for each rank that has so many of the cards. The sum carries into it from eight."""
    return (rank_counts(cards) + CLUBS * (8 - least)) & CLUBS * 8
