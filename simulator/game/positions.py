"""Positions for looking ahead: made up from a view, saved, and put back."""

from simulator.game.cards import NOTHING, Cards, count, first_cards, lowest
from simulator.game.open_bouts import apply_move
from simulator.game.rng import derive
from simulator.game.state import UNFINISHED, GameState, Position
from simulator.game.view import View, game_behind
from simulator.native.compiling import compilable, inlined
from simulator.native.facade import record_copier
from simulator.native.primitives import high_product

# In compiled code: `copy_position(source, target)`, where either may be a whole game.
copy_position = record_copier(Position)


@compilable
def play_move(game: GameState, move: Cards) -> None:
    """`apply_move` for callers that need not each have a copy of it."""
    apply_move(game, move)


@compilable
def determinize(view: View, game: GameState, key: int) -> None:
    """Set `game` to a position that fits the view, with the unseen cards dealt by `key`.

    A view that was typed in may leave open the turn-up, and which cards were discarded.
    """
    seen = game_behind(view)
    copy_position(seen, game)  # Every hidden card in it is replaced below.
    game.setup, game.end = seen.setup, UNFINISHED
    unseen, turn_up = view.unseen, view.turn_up
    if view.stock_size and not turn_up:
        turn_up = _pick(unseen & view.trumps, key)
        unseen ^= turn_up
    game.turn_up = game.stock[1] = turn_up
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
def stall_within(game: GameState, bouts: int) -> None:
    """For looking ahead: so many more idle bouts end the game, if the rules have not by then."""
    game.setup.stall_limit = min(game.setup.stall_limit, game.idle_bouts + bouts)


@inlined
def _pick(cards: Cards, key: int) -> Cards:
    """One of the cards. They are fewer each time, so they serve as the stream's counter."""
    return lowest(cards ^ first_cards(cards, high_product(derive(key, cards), count(cards))))
