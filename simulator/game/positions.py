"""Positions for looking ahead: made up from a view, saved, and put back."""

from typing import Annotated

import numpy as np

from simulator.game.cards import NOTHING, Cards, count, first_cards, lowest
from simulator.game.open_bouts import apply_move
from simulator.game.rng import derive
from simulator.game.state import SEAT_SLOTS, UNFINISHED, BySeat, Game
from simulator.game.view import View, game_behind
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import high_product
from simulator.native.records import Array, Index, Record


class Snapshot(Record):
    """The fields of a game that moves change."""

    hands: BySeat
    stock_size: Index
    attacker: Index
    defender: Index
    turn: Index
    phase: Index
    opener: Index
    lead: Cards
    beaten: Cards
    covers: Cards
    is_taking: int
    to_ask: int
    attack_limit: int
    lead_shapes: int
    may_pass: int
    shown: Cards
    discards: Cards
    still_in: int
    idle_bouts: int
    end: int
    half_places: Annotated[Array, np.uint8, SEAT_SLOTS]


@inlined
def copy_position(source: Game | Snapshot, target: Game | Snapshot) -> None:
    for seat in range(SEAT_SLOTS):
        target.hands[seat] = source.hands[seat]
        target.half_places[seat] = source.half_places[seat]
    target.stock_size, target.lead = source.stock_size, source.lead
    target.attacker, target.defender, target.turn = source.attacker, source.defender, source.turn
    target.phase, target.opener, target.to_ask = source.phase, source.opener, source.to_ask
    target.beaten, target.covers, target.is_taking = source.beaten, source.covers, source.is_taking
    target.attack_limit, target.lead_shapes = source.attack_limit, source.lead_shapes
    target.may_pass = source.may_pass
    target.shown, target.discards = source.shown, source.discards
    target.still_in, target.idle_bouts, target.end = source.still_in, source.idle_bouts, source.end


@compilable
def play_move(game: Game, move: Cards) -> None:
    """`apply_move` for callers that need not each have a copy of it."""
    apply_move(game, move)


@compilable
def determinize(view: View, game: Game, key: int) -> None:
    """Set `game` to a position that fits the view, with the unseen cards dealt by `key`.

    A view that was typed in may leave open the turn-up, and which cards were discarded.
    """
    seen = game_behind(view)
    copy_position(seen, game)  # Every hidden card in it is replaced below.
    game.setup, game.trumps, game.end = seen.setup, view.trumps, UNFINISHED
    unseen, turn_up = view.unseen, view.turn_up
    if view.stock_size and not turn_up:
        turn_up = _pick(unseen & view.trumps, key)
        unseen ^= turn_up
    game.stock[1] = turn_up
    game.shown |= turn_up
    for seat in range(1, view.players + 1):
        hand = view.hand if seat == view.seat else view.known(seat)
        for _ in range(view.cards_held(seat) - count(hand)):
            card = _pick(unseen, key)
            hand, unseen = hand | card, unseen ^ card
        game.hands[seat] = hand
    for size in range(2, view.stock_size + 1):
        card = _pick(unseen, key)
        game.stock[size], unseen = game.stock[size - 1] | card, unseen ^ card
    game.stock[0] = NOTHING
    game.discards |= unseen


@inlined
def _pick(cards: Cards, key: int) -> Cards:
    """One of the cards. They are fewer each time, so they serve as the stream's counter."""
    return lowest(cards ^ first_cards(cards, high_product(derive(key, cards), count(cards))))
