"""Shuffling, and the start of a game."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, lowest, same_suit
from simulator.game.rng import SHUFFLE, deal_key, derive
from simulator.game.rules import code
from simulator.game.state import MEMORY_SIZE, SEAT_SLOTS, UNFINISHED, GameState
from simulator.game.steps import begin_bout
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import inlined
from simulator.native.primitives import high_product, wrapping_product

RIGHT_OF_DEALER = code("first_lead", "right_of_dealer")
_LATER_LEADS = (-1, code("first_lead", "left_of_dealer"), RIGHT_OF_DEALER)  # By their own codes.
LOWEST_TRUMP = code("first_lead", "lowest_trump")
ALWAYS = code("passing", "always")


@inlined
def shuffle(game: GameState, seed: int, deal: int) -> None:
    """Stack the whole deck as the stock, by the inside-out Fisher-Yates shuffle.

    Only the deck's size matters, so variants share their shuffles.
    """
    game.deal = deal
    game.deal_key = deal_key(seed, deal)
    stream = derive(game.deal_key, SHUFFLE)
    size, stock = game.setup.deck_size, game.stock
    for group in range(size >> 2):
        bits = derive(stream, group)  # Enough for four cards, with a bias under one in 10^12.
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
    """Start a game on the stock as it was shuffled, which play leaves in place for the next."""
    setup = game.setup
    game.stock_size = setup.deck_size
    for seat in range(1, setup.players + 1):
        top = game.stock[game.stock_size]
        game.stock_size -= setup.hand_size
        game.hands[seat] = top ^ game.stock[game.stock_size]
    turn_up(game, game.stock[1])  # After a full deal this is the dealer's last card.
    game.discards = NOTHING
    game.still_in = (2 << setup.players) - 2
    clear_history(game)
    begin_bout(game, first_attacker(game))


@inlined
def turn_up(game: GameState, card: Cards) -> None:
    """Show the first card of a game, whose suit is trumps."""
    game.shown = game.turn_up = card
    game.trumps = same_suit(card)


@inlined
def clear_history(game: GameState) -> None:
    """Leave nothing of the game before."""
    game.end = UNFINISHED
    game.moves_made = 0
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
        for seat in range(1, setup.players + 1):
            if game.hands[seat] & lowest(dealt & game.trumps):
                return seat
    return 1


@inlined
def lead_after_a_fool(game: GameState) -> int:
    """The code of the `first_lead` that holds in an evening's next game."""
    setup = game.setup
    return _LATER_LEADS[setup.later_lead] if setup.later_lead else setup.first_lead
