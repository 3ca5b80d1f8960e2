"""Bouts in which an attack can grow and be passed on, and the one step that plays any move."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, count, same_rank
from simulator.game.going_out import NO_PASSING, go_out, seats_without_cards, stall_if_idle
from simulator.game.legality import (
    PARTIAL,
    is_legal_addition,
    is_legal_defence,
    next_defender,
    playable_by,
    room_to_pass,
    room_to_throw_in,
    showing_move,
)
from simulator.game.rules import code
from simulator.game.seats import left_of, side_of
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE, GameState
from simulator.game.steps import (
    DEFENDER_FIRST,
    IllegalMove,
    begin_bout,
    draw,
    play_defence,
    play_lead,
)
from simulator.game.teams import go_on_by_sides
from simulator.game.trumps import follow_the_turn_up
from simulator.native.compiling import inlined
from simulator.native.primitives import select, signed

ATTACKER, NEIGHBOURS, ALL = (code("throw_in", who) for who in ("attacker", "neighbours", "all"))
NOTHING_AFTER_TAKE = code("after_take", "nothing")
UNTIL_DISCARD = code("opening_limit", "until_discard")
ONCE_A_GAME = code("showing", "once_a_game")


@inlined
def apply_move(game: GameState, move: Cards) -> None:
    """Check and play the decision that is due, under any rules."""
    if game.phase == LEAD:
        play_lead(game, move)
        _offer_passing(game)
    elif not game.setup.is_open:  # A shortcut: the steps below would give the same position.
        play_defence(game, move)
    elif game.phase == PASS_ON:
        _pass_on(game, move)
    else:
        if game.phase == DEFEND:
            _defend(game, move)
        elif game.phase == THROW_IN:
            _throw_in(game, move)
        else:
            raise ValueError(UNKNOWN_PHASE)
        if game.phase == THROW_IN and not _ask_next(game):
            _end_bout(game)


@inlined
def _offer_passing(game: GameState) -> None:
    game.turn, game.phase = game.defender, DEFEND
    if game.may_pass and may_be_passed_on(game):
        game.phase = PASS_ON


@inlined
def may_be_passed_on(game: GameState) -> bool:
    """Whether the defender holds a card with which to pass on an attack that he has just met."""
    is_one_rank = count(same_rank(game.lead)) == 4
    if not is_one_rank or not playable_by(game, game.defender):
        return False
    return room_to_pass(game) > 0 or showing_move(game) != NOTHING


@inlined
def _add(game: GameState, cards: Cards, room: int) -> None:
    if not is_legal_addition(game, cards, room):
        game.refused_move = cards
        raise IllegalMove
    game.hands[game.turn] ^= cards
    game.lead |= cards
    game.shown |= cards


@inlined
def _pass_on(game: GameState, cards: Cards) -> None:
    if cards and cards == showing_move(game):
        game.spent_shows |= cards ^ game.lead
        game.shown |= cards
    else:
        _add(game, cards, room_to_pass(game))
    if cards:
        game.attacker, game.defender = game.defender, next_defender(game)
        _offer_passing(game)
    else:
        game.phase = DEFEND


@inlined
def _defend(game: GameState, cards: Cards) -> None:
    if not is_legal_defence(game, cards):
        game.refused_move = cards
        raise IllegalMove
    covers = cards & ~game.lead
    game.hands[game.defender] ^= covers
    game.beaten |= cards & game.lead
    game.covers |= covers
    game.shown |= covers
    game.lead &= ~cards
    game.is_taking = game.lead != NOTHING
    game.to_ask, game.phase = who_may_throw_in(game), THROW_IN


@inlined
def who_may_throw_in(game: GameState) -> int:
    """A bit for each such seat."""
    rule = game.setup.throw_in
    if game.setup.after_take == NOTHING_AFTER_TAKE and game.is_taking:
        return 0
    if rule == ALL:
        defending = side_of(game.defender) if game.setup.teams else 1 << signed(game.defender)
        return int(game.still_in & ~defending)
    if rule == NEIGHBOURS:
        return int(1 << game.attacker | 1 << next_defender(game))
    return int(1 << game.attacker) if rule == ATTACKER else 0


@inlined
def _throw_in(game: GameState, cards: Cards) -> None:
    _add(game, cards, room_to_throw_in(game))
    if cards and not game.is_taking:
        game.turn, game.phase = game.defender, DEFEND


@inlined
def next_to_ask(game: GameState) -> int:
    """The attacker, and then the others from the defender's left or, with teams, from his own."""
    last = select(game.setup.teams, game.attacker, game.defender)
    is_attackers_turn = game.to_ask >> game.attacker & 1
    return select(is_attackers_turn, game.attacker, left_of(last, game.to_ask))


@inlined
def _ask_next(game: GameState) -> bool:
    """Give the turn to the next who may throw in and holds a card for it, if anyone does."""
    if room_to_throw_in(game) == 0:
        return False
    # The loop would find the attacker too, but the processor can foresee this shorter way.
    if game.to_ask >> game.attacker & 1 and _ask(game, signed(game.attacker)):
        return True
    while game.to_ask:
        if _ask(game, next_to_ask(game)):
            return True
    return False


@inlined
def _ask(game: GameState, seat: int) -> bool:
    game.to_ask ^= 1 << seat
    if not playable_by(game, seat):
        return False
    game.turn = seat
    return True


@inlined
def _end_bout(game: GameState) -> None:
    defender, stock_size, answered = game.defender, game.stock_size, game.beaten | game.covers
    discarded = select(game.is_taking & (game.setup.defence != PARTIAL), NOTHING, answered)
    game.hands[defender] |= game.lead | (answered ^ discarded)
    game.discards |= discarded
    if stock_size:
        _refill(game)
    if not game.setup.has_usual_trumps:  # One test for showing, the swap and a second trump.
        game.spent_shows = select(game.setup.showing == ONCE_A_GAME, game.spent_shows, NOTHING)
        if stock_size:
            follow_the_turn_up(game, signed(stock_size))
    game.bouts += 1
    game.idle_bouts = select(discarded | (stock_size - game.stock_size), 0, game.idle_bouts + 1)
    if discarded or game.setup.opening_limit != UNTIL_DISCARD:
        game.attack_limit, game.lead_shapes = game.setup.attack_limit, game.setup.usual_leads
    game.may_pass = game.setup.passing != NO_PASSING
    was_taken = game.is_taking
    game.beaten = game.covers = game.is_taking = 0
    if game.setup.teams:
        go_on_by_sides(game, was_taken)
        return
    if not game.stock_size:
        go_out(game, seats_without_cards(game))
    stall_if_idle(game)
    # A defender who beat everything leads if still in, so then the search starts one seat back.
    begin_bout(game, left_of(defender - 1 + was_taken, game.still_in))


@inlined
def _refill(game: GameState) -> None:
    """Nobody is out while the stock lasts, so this goes round every seat."""
    seat, defender, players = signed(game.opener), signed(game.defender), game.setup.players
    if game.setup.refill == DEFENDER_FIRST:
        _fill_hand(game, defender)
    for _ in range(players):
        if seat != defender:
            _fill_hand(game, seat)
        seat = select(seat == players, 1, seat + 1)
    _fill_hand(game, defender)


@inlined
def _fill_hand(game: GameState, seat: int) -> None:
    place = np.uint64(seat)
    game.hands[place], game.stock_size = draw(game, game.hands[place], game.stock_size)
