"""Shuffling, redeals, and the start of a game."""

import numpy as np

from simulator.game.cards import CLUBS, DIAMONDS, HEARTS, NOTHING, Cards, count, lowest
from simulator.game.rng import SHUFFLE, deal_key, derive
from simulator.game.rules import code
from simulator.game.state import MEMORY_SIZE, SEAT_SLOTS, UNFINISHED, GameState
from simulator.game.steps import begin_bout
from simulator.game.trumps import (
    begin_with_turn_up,
    first_trumps,
    in_turn_up_place,
    prepare_the_swap,
)
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import high_product, select, wrapping_product

RIGHT_OF_DEALER = code("first_lead", "right_of_dealer")
_LATER_LEADS = (-1, code("first_lead", "left_of_dealer"), RIGHT_OF_DEALER)  # By their own codes.
LOWEST_TRUMP = code("first_lead", "lowest_trump")
ALWAYS = code("passing", "always")
ONE_COLOUR, NO_TRUMP = code("redeal", "one_colour"), code("redeal", "no_trump")
MOST_DEALS = 100  # The last one stands, whatever the hands are.
_RED = DIAMONDS | HEARTS


@inlined
def shuffle(game: GameState, seed: int, deal: int) -> None:
    """Only the deck's size matters, so variants share their shuffles."""
    game.deal = deal
    game.deal_key = deal_key(seed, deal)
    _stack(game, 0)


@inlined
def _stack(game: GameState, redeals: int) -> None:
    """Stack the whole deck as the stock, by the inside-out Fisher-Yates shuffle."""
    stream, game.is_restacked = derive(game.deal_key, SHUFFLE), redeals > 0
    size, stock = game.setup.deck_size, game.stock
    for group in range(size >> 2):
        # Enough for four cards, with a bias under one in 10^12.
        bits = derive(stream, FULL_DECK_SIZE * redeals + group)
        for suit in range(4):
            stacked = 4 * group + suit + 1
            place = np.uint64(1 + high_product(bits, stacked))
            bits = wrapping_product(bits, stacked)
            stock[np.uint64(stacked)] = stock[place]
            stock[place] = 1 << (FULL_DECK_SIZE - stacked)
    cards = NOTHING
    for stacked in range(1, size + 1):
        cards |= stock[np.uint64(stacked)]
        stock[np.uint64(stacked)] = cards


@inlined
def deal_hands(game: GameState) -> None:
    """Start a game on the deal that was shuffled. The next game may be on the same one."""
    setup = game.setup
    if game.is_restacked | setup.may_redeal:
        _stack_a_deal_that_stands(game)
    game.stock_size = setup.deck_size
    for seat in range(1, setup.players + 1):
        top = game.stock[game.stock_size]
        game.stock_size -= setup.hand_size
        game.hands[seat] = top ^ game.stock[game.stock_size]
    begin_with_turn_up(game, in_turn_up_place(game))
    game.discards = NOTHING
    game.still_in = (2 << setup.players) - 2
    clear_history(game)
    begin_bout(game, first_attacker(game))
    if setup.may_swap:
        prepare_the_swap(game)


@compilable
def _stack_a_deal_that_stands(game: GameState) -> None:
    setup = game.setup
    for redeals in range(MOST_DEALS):
        if redeals or game.is_restacked:
            _stack(game, redeals)
        trumps, is_rejected = first_trumps(game, in_turn_up_place(game)), False
        for seat in range(setup.players):
            top = setup.deck_size - seat * setup.hand_size
            hand = game.stock[top] ^ game.stock[top - setup.hand_size]
            is_rejected |= calls_for_a_redeal(game, hand, trumps)
        if not is_rejected:
            return


@inlined
def calls_for_a_redeal(game: GameState, hand: Cards, trumps: Cards) -> bool:
    if not game.setup.may_redeal:
        return False
    if game.setup.redeal == NO_TRUMP:
        return hand & trumps == NOTHING
    if game.setup.redeal == ONE_COLOUR:
        return not (hand & _RED and hand & ~_RED)
    longest = 0
    for suit in range(4):
        longest = max(longest, count(hand >> suit & CLUBS))
    return longest >= 5


@inlined
def clear_history(game: GameState) -> None:
    """Leave nothing of the game before."""
    game.end = UNFINISHED
    game.moves_made = 0
    game.spent_shows = NOTHING
    game.bouts = game.idle_bouts = game.beaten = game.covers = game.is_taking = 0
    game.attack_limit, game.lead_shapes = game.setup.opening_cards, game.setup.opening_leads
    game.may_pass = game.setup.passing == ALWAYS
    for seat in range(SEAT_SLOTS):
        game.half_places[seat] = game.losses[seat] = 0
        game.random_numbers_used[seat] = 0
        for slot in range(MEMORY_SIZE):
            game.memory[seat, slot] = 0


@inlined
def first_attacker(game: GameState) -> int:
    setup = game.setup
    if setup.first_lead == RIGHT_OF_DEALER:
        return setup.players - 1
    if setup.first_lead == LOWEST_TRUMP:
        dealt = game.stock[setup.deck_size] ^ game.stock[game.stock_size]
        deciding = lowest(select(game.trumps, dealt & game.trumps, dealt))
        first = 1
        for seat in range(2, setup.players + 1):
            first = select(game.hands[seat] & deciding, seat, first)
        return first
    return 1


@inlined
def lead_after_a_fool(game: GameState) -> int:
    """The code of the `first_lead` that holds in an evening's next game."""
    setup = game.setup
    return _LATER_LEADS[setup.later_lead] if setup.later_lead else setup.first_lead
