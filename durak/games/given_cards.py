"""A position from cards that a user lists."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from numbers import Integral

from simulator.errors import InputError
from simulator.game.cards import ALL_CARDS, NOTHING, Cards, deck_of, same_suit
from simulator.game.dealing import clear_history, first_attacker
from simulator.game.notation import card_names
from simulator.game.state import GameState
from simulator.game.steps import begin_bout
from simulator.game.typed_cards import read_cards, read_in_order, read_suit, refuse_repeats

Written = Cards | str | Iterable[str]


def lay_out(
    game: GameState, hands: Sequence[Written], stock: str | Iterable[str], trump: str
) -> None:
    """The cards that are not named have been discarded. If any have, seat 1 leads."""
    held, to_draw, setup = list(map(_card_set, hands)), read_in_order(stock), game.setup
    refuse_repeats([*held, *to_draw])
    named, deck = sum(held) + sum(to_draw), deck_of(int(setup.deck_size))
    if not all(held):
        raise InputError("Every hand needs at least one card.")
    if stray := named & ~deck:
        raise InputError(f"A deck of {setup.deck_size} has no {card_names(stray)}. Give deck=52.")
    game.hands[1 : len(held) + 1] = held
    game.stock_size, game.stock[:] = len(to_draw), NOTHING
    game.stock[1 : len(to_draw) + 1] = list(accumulate(reversed(to_draw)))
    game.stock[setup.deck_size] = named  # By this, the rule for the first lead finds the hands.
    game.shown, game.discards = game.stock[1], deck & ~named
    game.trumps, game.still_in = _trumps(int(game.shown), trump), (2 << len(held)) - 2
    clear_history(game)
    if game.discards:
        game.attack_limit, game.lead_shapes = setup.attack_limit, setup.usual_leads
        game.may_pass = setup.passing != 0
    begin_bout(game, 1 if game.discards else first_attacker(game))


def _card_set(written: Written) -> Cards:
    if not isinstance(written, int | Integral):
        return read_cards(written)
    if int(written) & ~ALL_CARDS:
        raise InputError("A hand is text such as '7h 7s', or a set from durak.cards.")
    return int(written)


def _trumps(turn_up: Cards, trump: str) -> Cards:
    if not turn_up and not trump:
        raise InputError("With no stock there is no turn-up, so give trump, as in trump='S'.")
    trumps = read_suit(trump) if trump else same_suit(turn_up)
    if turn_up & ~trumps:
        raise InputError(f"The stock's last card, {card_names(turn_up)}, must be a trump.")
    return trumps
