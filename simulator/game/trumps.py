"""Which suit is trumps, and what becomes of the turn-up.

Moves never write to the stock, since searches share it. So where the lowest trump is to be swapped,
it changes places with the turn-up as soon as the cards are dealt. Whoever would have drawn it then
draws the turn-up, and only at that moment does the swap become public.
"""

from simulator.game.cards import NOTHING, Cards, count, deck_of, lowest, same_suit
from simulator.game.rules import code
from simulator.game.state import GameState, Position
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import select, signed

TWO_TRUMPS = code("trumps", "two")


@inlined
def in_turn_up_place(game: GameState) -> Cards:
    """The stock's card there, even once it is drawn: the lowest trump, if a swap is prepared.

    After a full deal it is the dealer's last card.
    """
    place = game.setup.turn_up_place
    return int(game.stock[place] ^ game.stock[place - 1]) if place else NOTHING


@inlined
def begin_with_turn_up(game: GameState, card: Cards) -> None:
    """The card may be `NOTHING`."""
    game.shown = game.turn_up = game.first_turn_up = card
    game.trumps = first_trumps(game, card)


@inlined
def first_trumps(game: GameState, card: Cards) -> Cards:
    """Those of a turn-up or, with none, of the rules."""
    return select(card, same_suit(card), int(game.setup.fixed_trumps))


@inlined
def face_up(game: GameState) -> Cards:
    """The turn-up, if it is still in the stock."""
    return select(signed(game.stock_size) >= game.setup.turn_up_place, int(game.turn_up), NOTHING)


@inlined
def is_second_trump_to_come(game: GameState) -> bool:
    return bool(game.setup.trumps == TWO_TRUMPS and game.stock_size)


@inlined
def low_trump(game: GameState) -> Cards:
    return lowest(int(game.trumps) & deck_of(int(game.setup.deck_size)))


@inlined
def awaited_low_trump(game: GameState) -> Cards:
    """The lowest trump, if all know that it is in the stock, since nobody has swapped it."""
    is_awaited = game.setup.may_swap and game.turn_up and game.stock_size > count(face_up(game))
    return low_trump(game) & ~int(game.shown | game.discards) if is_awaited else NOTHING


@inlined
def exchanged(cards: Cards, pair: Cards) -> Cards:
    """The cards, with either of the pair in place of the other."""
    return cards ^ select(count(cards & pair) == 1, pair, NOTHING)


@compilable
def prepare_the_swap(game: GameState) -> None:
    """Once the cards are dealt. A hand that holds the lowest trump swaps it now."""
    low, size = low_trump(game), signed(game.stock_size)
    if not face_up(game) or low & (
        game.stock[game.setup.turn_up_place] | game.shown | game.discards
    ):
        return
    pair, game.is_restacked = low | game.turn_up, True
    for seat in range(1, game.setup.players + 1):
        game.hands[seat] = exchanged(game.hands[seat], pair)
    for place in range(1, size + 1):
        game.stock[place] = exchanged(game.stock[place], pair)
    follow_the_turn_up(game, size)


@inlined
def low_trump_swapped(game: GameState, stock_before: int, stock_after: int) -> Cards:
    """The lowest trump, if drawing so far swaps it for the turn-up."""
    if not game.setup.may_swap or stock_before < game.setup.turn_up_place:
        return NOTHING
    is_drawn = not game.stock[stock_after] & game.turn_up
    return in_turn_up_place(game) & ~int(game.turn_up) if is_drawn else NOTHING


@inlined
def as_dealt(game: GameState, start: Position, cards: Cards) -> Cards:
    """Some cards of a game's first position, as they lay before the swap was prepared."""
    if not game.setup.may_swap or signed(start.stock_size) < game.setup.turn_up_place:
        return cards
    return exchanged(cards, int(start.first_turn_up) ^ in_turn_up_place(game))


@compilable
def follow_the_turn_up(game: GameState, stock_before: int) -> None:
    """After a refill, show any swap and any second trump."""
    low = low_trump_swapped(game, stock_before, signed(game.stock_size))
    game.turn_up = select(low, low, game.turn_up)
    if game.setup.trumps == TWO_TRUMPS and not game.stock_size:
        game.turn_up, game.trumps = game.stock[1], same_suit(game.stock[1])
    game.shown |= low | game.turn_up
