"""A straight bout, which is a lead and a defence, and the steps that all bouts share."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.going_out import go_out, stall_if_idle
from simulator.game.legality import is_legal_defence, is_legal_lead
from simulator.game.rules import code
from simulator.game.seats import left_of
from simulator.game.state import DEFEND, LEAD, GameState
from simulator.game.trumps import follow_the_turn_up
from simulator.native.compiling import inlined
from simulator.native.primitives import select, signed

# Raise this whenever a seed would give other games, through the engine or a built-in strategy.
ENGINE_VERSION = 1

DEFENDER_FIRST = code("refill", "defender_first")


class IllegalMove(Exception):
    """The move in `GameState.refused_move` breaks a rule. The position is as it was."""


@inlined
def begin_bout(game: GameState, attacker: int) -> None:
    game.opener = game.attacker = game.turn = attacker
    game.defender = left_of(attacker, game.still_in)
    game.lead, game.phase = NOTHING, LEAD


@inlined
def play_lead(game: GameState, cards: Cards) -> None:
    if not is_legal_lead(game, cards):
        game.refused_move = cards
        raise IllegalMove
    game.hands[game.attacker] ^= cards
    game.lead = cards
    game.shown |= cards
    game.turn, game.phase = game.defender, DEFEND


@inlined
def play_defence(game: GameState, cards: Cards) -> None:
    """Discard `cards`, take the rest of the lead, and finish the bout."""
    if not is_legal_defence(game, cards):
        game.refused_move = cards
        raise IllegalMove
    attacker, defender, stock_size = game.attacker, game.defender, game.stock_size
    beat_all = game.lead & ~cards == NOTHING
    attacking, defending = game.hands[attacker], game.hands[defender] ^ game.lead ^ cards
    left = stock_size
    if stock_size:
        if game.setup.refill == DEFENDER_FIRST:
            defending, left = draw(game, defending, left)
            attacking, left = draw(game, attacking, left)
        else:
            attacking, left = draw(game, attacking, left)
            defending, left = draw(game, defending, left)
    game.hands[attacker], game.hands[defender], game.stock_size = attacking, defending, left
    if not game.setup.has_usual_trumps and stock_size:
        follow_the_turn_up(game, signed(stock_size))
    game.discards |= cards
    game.bouts += 1
    game.idle_bouts = select(cards | (stock_size - left), 0, game.idle_bouts + 1)

    if (attacking == NOTHING) | (defending == NOTHING):
        go_out(game, (attacking == NOTHING) << attacker | (defending == NOTHING) << defender)
    stall_if_idle(game)
    # A defender who beat everything leads if still in, so then the search starts one seat back.
    begin_bout(game, left_of(defender - beat_all, game.still_in))


@inlined
def draw(game: GameState, hand: Cards, stock_size: int) -> tuple[Cards, int]:
    """The hand and the size of the stock after drawing up to the hand size."""
    left = stock_size - game.setup.hand_size + count(hand)
    left = select(left < stock_size, select(left > 0, left, 0), stock_size)
    return hand | (game.stock[np.uint64(stock_size)] ^ game.stock[np.uint64(left)]), left
