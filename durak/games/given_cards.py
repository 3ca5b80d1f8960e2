"""A position from cards that a user lists."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from numbers import Integral
from typing import Any

from simulator.errors import InputError
from simulator.game.cards import ALL_CARDS, NOTHING, Cards, count, deck_of, same_suit
from simulator.game.dealing import clear_history, first_attacker
from simulator.game.notation import card_names
from simulator.game.state import GameState
from simulator.game.steps import begin_bout
from simulator.game.trumps import begin_with_turn_up, prepare_the_swap
from simulator.game.typed_cards import (
    in_one_notation,
    read_cards,
    read_in_order,
    read_suit_or_card,
    refuse_repeats,
)

Written = Cards | str | Iterable[str]
TURN_UP_PLACES = {1: "last card", 2: "last card but one"}


def lay_out(
    game: GameState, hands: Sequence[Written], stock: str | Iterable[str], trump: str
) -> None:
    """The cards that are not named have been discarded. If any have, seat 1 leads."""
    texts: list[Any] = [[*each] if isinstance(each, Iterator) else each for each in (*hands, stock)]
    with in_one_notation([*texts, trump]):
        held, to_draw = list(map(_card_set, texts[:-1])), read_in_order(texts[-1])
        shown = read_suit_or_card(trump) if trump else NOTHING
    setup = game.setup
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
    begin_with_turn_up(
        game, to_draw[-place] if 0 < (place := setup.turn_up_place) <= len(to_draw) else 0
    )
    game.discards = deck & ~named
    game.trumps, game.still_in = _trumps(game, shown), (2 << len(held)) - 2
    clear_history(game)
    if game.discards:
        game.attack_limit, game.lead_shapes = setup.attack_limit, setup.usual_leads
        game.may_pass = setup.passing != 0
    begin_bout(game, 1 if game.discards else first_attacker(game))
    if setup.may_swap:
        prepare_the_swap(game)


def _card_set(written: Written) -> Cards:
    if not isinstance(written, int | Integral):
        return read_cards(written)
    if int(written) & ~ALL_CARDS:
        raise InputError("A hand is text such as '7h 7s', or a set from durak.cards.")
    return int(written)


def _trumps(game: GameState, trump: Cards) -> Cards:
    """`trump` is a suit, a card or nothing."""
    if not game.setup.turn_up_place:
        return checked_as_fixed(int(game.trumps), trump)
    turn_up, last = int(game.turn_up), TURN_UP_PLACES[int(game.setup.turn_up_place)]
    if not turn_up and not trump:
        raise InputError("The stock holds no turn-up, so give trump, as in trump='S'.")
    if turn_up and count(trump) == 1 and trump != turn_up:
        raise InputError(
            f"trump names {card_names(trump)}, but the turn-up is the stock's {last}, "
            f"{card_names(turn_up)}. Put that card there, or name only the suit."
        )
    trumps = same_suit(trump or turn_up)
    if turn_up & ~trumps:
        raise InputError(f"The stock's {last}, {card_names(turn_up)}, must be a trump.")
    return trumps


def checked_as_fixed(trumps: Cards, named: Cards) -> Cards:
    """Under rules with no turn-up, naming a suit can only repeat them."""
    if named & ~trumps:
        rule = "Diamonds are always trumps" if trumps else "There are no trumps"
        raise InputError(f"{rule} under these rules, so leave out the trump suit and the turn-up.")
    return trumps
