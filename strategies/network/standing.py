"""The facts that all the moves of one decision share, and how a card stands among them."""

from typing import NamedTuple

from simulator.game.cards import NOTHING, Cards, above, count, first_cards, same_suit
from simulator.game.view import View
from simulator.native.compiling import inlined


class SharedFeatures(NamedTuple):
    rival: int  # Who answers your cards or, when you defend, who attacks.
    theirs: Cards  # What the rival is known to hold, or is about to take.
    hidden: int  # How many more cards the rival holds.
    unseen: Cards
    attack_limit: int  # Or zero, if an attack cannot grow.
    stage: int


@inlined
def highest_of(cards: Cards, most: int) -> Cards:
    return cards if count(cards) <= most else cards ^ first_cards(cards, count(cards) - most)


@inlined
def card_class(view: View, shared: SharedFeatures, card: Cards) -> int:
    """How a card stands in its suit."""
    higher, lower = above(card), same_suit(card) & (card - 1)
    kind = 7 * int(card & view.trumps != NOTHING) + min(count(shared.unseen & higher), 6)
    kind = 3 * kind + min(count(shared.theirs & higher), 2)
    return 3 * kind + min(count(shared.theirs & lower), 2)
