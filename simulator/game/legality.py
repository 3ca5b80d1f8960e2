"""Which moves the rules allow. Every move is checked, so the usual tests have no loops."""

import numpy as np

from simulator.game.beating import beating, beats_one_for_one
from simulator.game.cards import NOTHING, Cards, count, same_rank
from simulator.game.rules import code
from simulator.game.seats import left_of, next_partner
from simulator.game.shapes import shape_of
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE, GameState
from simulator.native.compiling import inlined
from simulator.native.primitives import select

PARTIAL = code("defence", "partial")


@inlined
def has_legal_shape(game: GameState, cards: Cards) -> bool:
    return game.lead_shapes >> shape_of(cards) & 1 != 0


@inlined
def is_legal_lead(game: GameState, cards: Cards) -> bool:
    if cards & ~game.hands[game.attacker]:
        return False
    if count(cards) == 1:
        return True
    return count(cards) <= count(game.hands[game.defender]) and has_legal_shape(game, cards)


@inlined
def is_legal_defence(game: GameState, cards: Cards) -> bool:
    """A defence is the set that leaves the game: the beaten cards and their covers."""
    if cards == NOTHING:
        return True
    lead, hand = game.lead, game.hands[game.defender]
    beaten, cover = cards & lead, cards & ~lead
    if cover & ~hand or count(cover) != count(beaten):
        return False
    if count(lead) == 1:
        return cover & beating(game, lead) != NOTHING
    enough = beaten == lead or game.setup.defence == PARTIAL
    return enough and beats_one_for_one(game, cover, beaten)


@inlined
def playable_by(game: GameState, seat: int) -> Cards:
    """A seat's cards whose ranks are on the table."""
    return int(game.hands[np.uint64(seat)] & same_rank(game.lead | game.beaten | game.covers))


@inlined
def room_to_throw_in(game: GameState) -> int:
    """The defender's covers were part of the hand that limits the bout."""
    limit = min(game.attack_limit, count(game.hands[game.defender] | game.covers))
    return int(limit) - count(game.lead | game.beaten)


@inlined
def next_defender(game: GameState) -> int:
    """Whom a pass would go to."""
    if game.setup.teams:
        return next_partner(game.attacker, game.still_in)
    return left_of(game.defender, game.still_in)


@inlined
def room_to_pass(game: GameState) -> int:
    limit = min(game.attack_limit, count(game.hands[next_defender(game)]))
    return int(limit) - count(game.lead)


@inlined
def showing_move(game: GameState) -> Cards:
    """For an attack of one rank: the move that passes it on by showing a trump, or nothing."""
    if not game.setup.may_show or room_to_pass(game) < 0:
        return NOTHING
    trump = playable_by(game, game.defender) & int(game.trumps & ~game.spent_shows)
    return trump | int(game.lead) if trump else NOTHING


@inlined
def shown_by(phase: int, move: Cards, unbeaten: Cards) -> Cards:
    """The trump, if the move passes an attack on by showing it."""
    return move & ~unbeaten if phase == PASS_ON and move & unbeaten else NOTHING


@inlined
def added_by(move: Cards, unbeaten: Cards) -> Cards:
    """The cards that a lead, throw-in or pass lays. Showing names the attack, and lays none."""
    return select(move & unbeaten, NOTHING, move)


@inlined
def is_legal_addition(game: GameState, cards: Cards, room: int) -> bool:
    """For throwing in and for passing on. Adding nothing declines."""
    return not cards & ~playable_by(game, game.turn) and count(cards) <= room


@inlined
def is_legal_move(game: GameState, cards: Cards) -> bool:
    """Whether the cards answer the decision that is due."""
    if game.phase == LEAD:
        return is_legal_lead(game, cards)
    if game.phase == DEFEND:
        return is_legal_defence(game, cards)
    if game.phase == THROW_IN:
        return is_legal_addition(game, cards, room_to_throw_in(game))
    if game.phase == PASS_ON:
        return cards == showing_move(game) or is_legal_addition(game, cards, room_to_pass(game))
    raise ValueError(UNKNOWN_PHASE)
