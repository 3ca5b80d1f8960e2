"""A position from cards that a user lists."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from simulator.errors import InputError
from simulator.game.cards import ALL_CARDS, NOTHING, Cards, count, deck_of, same_suit
from simulator.game.dealing import clear_history, first_attacker
from simulator.game.move_lists import legal_moves
from simulator.game.notation import card_names
from simulator.game.state import DEFEND, Game
from simulator.game.steps import begin_bout
from simulator.game.typed_cards import read_cards, read_in_order, read_suit, refuse_repeats
from simulator.game.view import View, phase_of

Written = Cards | str | Iterable[str]


def lay_out(game: Game, hands: Sequence[Written], stock: str | Iterable[str], trump: str) -> None:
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
    if not isinstance(written, int):
        return read_cards(written)
    if written & ~ALL_CARDS:
        raise InputError("A hand is text such as '7h 7s', or a set from durak.cards.")
    return written


def _trumps(turn_up: Cards, trump: str) -> Cards:
    if not turn_up and not trump:
        raise InputError("With no stock there is no turn-up, so give trump, as in trump='S'.")
    trumps = read_suit(trump) if trump else same_suit(turn_up)
    if turn_up & ~trumps:
        raise InputError(f"The stock's last card, {card_names(turn_up)}, must be a trump.")
    return trumps


def with_the_beaten(view: View, cards: Cards) -> Cards:
    """People name only their covers, but a defence also holds the cards that those beat."""
    if phase_of(view) != DEFEND or not cards or cards & view.lead:
        return cards
    if not view.partial_defence or count(cards) >= count(view.lead):
        return cards | view.lead
    fitting = [move for move in legal_moves(view).tolist() if move & ~view.lead == cards]
    if len(fitting) != 1:
        problem = "could beat different cards, so name those too" if fitting else "beats too little"
        raise InputError(f"{card_names(cards)} {problem}.")
    return int(fitting[0])
