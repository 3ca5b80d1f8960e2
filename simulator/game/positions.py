"""Positions for looking ahead: made up from a view, saved, and put back."""

from simulator.game.cards import NOTHING, Cards, count, first_cards, lowest
from simulator.game.dealing import MOST_DEALS, calls_for_a_redeal
from simulator.game.open_bouts import apply_move
from simulator.game.recent_moves import note_move
from simulator.game.rng import derive
from simulator.game.state import UNFINISHED, GameState, Position
from simulator.game.trumps import awaited_low_trump, face_up, prepare_the_swap
from simulator.game.view import View, game_behind
from simulator.native.compiling import compiled_once, inlined
from simulator.native.facade import record_copier
from simulator.native.primitives import high_product, select

# In compiled code: `copy_position(source, target)`, where either may be a whole game.
copy_position = record_copier(Position)


@compiled_once
def play_move(game: GameState, move: Cards) -> None:
    """`apply_move`, noted, for callers that need not each have a copy of it."""
    note_move(game, move)
    apply_move(game, move)


@compiled_once
def determinize(view: View, game: GameState, key: int) -> None:
    """Set `game` to a position that fits the view, with the unseen cards dealt by `key`.

    A view that was typed in may leave open the turn-up, and which cards were discarded.
    """
    for redeals in range(MOST_DEALS):
        _deal_the_unseen(view, game, derive(key, redeals) if redeals else key)
        if not _would_have_been_redealt(game, view.seat):
            break
    if game.setup.may_swap:
        prepare_the_swap(game)


@inlined
def _deal_the_unseen(view: View, game: GameState, key: int) -> None:
    seen = game_behind(view)
    copy_position(seen, game)  # Every hidden card in it is replaced below.
    game.setup, game.end = seen.setup, UNFINISHED
    unseen, turn_up_place = view.unseen, game.setup.turn_up_place
    if 0 < turn_up_place <= view.stock_size and not view.turn_up:
        game.turn_up = _pick(unseen & view.trumps, key)
        game.shown |= game.turn_up
    low, low_place = awaited_low_trump(game) & unseen, 0
    if low:
        low_place = 1 + high_product(derive(key, low), view.stock_size - count(face_up(game)))
        low_place += low_place >= turn_up_place
    unseen &= ~(game.turn_up | low)
    for seat in range(1, view.players + 1):
        hand = view.hand if seat == view.seat else view.known(seat)
        for _ in range(view.cards_held(seat) - count(hand)):
            card = _pick(unseen, key)
            hand, unseen = hand | card, unseen ^ card
        game.hands[seat] = hand
    game.stock[0] = NOTHING
    for place in range(1, view.stock_size + 1):
        card = select(place == low_place, low, _pick(unseen, key))
        card = select(place == turn_up_place, game.turn_up, card)
        game.stock[place], unseen = game.stock[place - 1] | card, unseen & ~card
    game.discards |= unseen


@inlined
def _would_have_been_redealt(game: GameState, own_seat: int) -> bool:
    """A position does not keep who laid what, so this looks only at the first bout's table."""
    setup = game.setup
    full_stock = setup.deck_size - setup.players * setup.hand_size
    if not setup.may_redeal or game.bouts or game.discards or game.stock_size != full_stock:
        return False
    for seat in range(1, setup.players + 1):
        dealt = game.hands[seat]
        if count(dealt) < setup.hand_size:
            dealt |= select(seat == game.defender, game.covers, game.lead | game.beaten)
        is_whole = seat != own_seat and count(dealt) == setup.hand_size
        if is_whole and calls_for_a_redeal(game, dealt, game.trumps):
            return True
    return False


@inlined
def stall_within(game: GameState, bouts: int) -> None:
    """For looking ahead: so many more idle bouts end the game, if the rules have not by then."""
    game.setup.stall_limit = min(game.setup.stall_limit, game.idle_bouts + bouts)


@inlined
def _pick(cards: Cards, key: int) -> Cards:
    """One of the cards. They are fewer each time, so they serve as the stream's counter."""
    return lowest(cards ^ first_cards(cards, high_product(derive(key, cards), count(cards))))
