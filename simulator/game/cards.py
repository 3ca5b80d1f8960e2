"""Sets of cards, and the operations on them that need no game.

A set is an integer with four bits to a rank, from the twos upwards, and within a rank one bit for
each of clubs, diamonds, hearts and spades. A single card is a set of one. So `a | b` joins two
sets, `a & b` is what they share, `a & ~b` is `a` without `b`, and an empty set is false.
"""

from typing import TypeAlias

from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import inlined
from simulator.native.primitives import bit_length, lowest_index, wrapping_product
from simulator.native.primitives import count as count
from simulator.native.primitives import each as each

Cards: TypeAlias = int

JACK, QUEEN, KING, ACE = 11, 12, 13, 14

NOTHING: Cards = 0
ALL_CARDS: Cards = (1 << FULL_DECK_SIZE) - 1
CLUBS: Cards = ALL_CARDS // 15
DIAMONDS, HEARTS, SPADES = CLUBS << 1, CLUBS << 2, CLUBS << 3


@inlined
def deck_of(size: int) -> Cards:
    """The highest `size` cards."""
    return ALL_CARDS ^ (ALL_CARDS >> size)


@inlined
def lowest(cards: Cards) -> Cards:
    """The card of lowest rank, trump or not, or nothing."""
    return cards & -cards


@inlined
def highest(cards: Cards) -> Cards:
    """The card of highest rank, trump or not, or nothing."""
    return (1 << bit_length(cards)) >> 1


@inlined
def rank(card: Cards) -> int:
    """A card's rank, from 2 to `ACE` (14)."""
    return (lowest_index(card) >> 2) + 2


@inlined
def rank_total(cards: Cards) -> int:
    """The sum of the cards' ranks, added up a binary digit at a time."""
    total = count(cards & 0x0F0F0F0F0F0F0) + 2 * count(cards & 0x0FF00FF00FF00)
    total += 4 * count(cards & 0xF0000FFFF0000) + 8 * count(cards & 0xFFFFF00000000)
    return total + 2 * count(cards)


@inlined
def same_suit(card: Cards) -> Cards:
    """Every card of a card's suit."""
    return CLUBS << (lowest_index(card) & 3)


@inlined
def same_rank(cards: Cards) -> Cards:
    """Every card that shares a rank with one of these."""
    folded = cards | cards >> 2
    return ((folded | folded >> 1) & CLUBS) * 15


@inlined
def at_least(low: int) -> Cards:
    """Every card of this rank or a higher one."""
    return ALL_CARDS & -(1 << 4 * (min(max(low, 2), ACE + 1) - 2))


@inlined
def above(card: Cards) -> Cards:
    """The higher cards of a card's suit, and spare bits past the aces: intersect it with a set."""
    return wrapping_product(card, CLUBS << 4)


@inlined
def rank_counts(cards: Cards) -> int:
    """In each rank's four bits, the number of cards of that rank."""
    halves = cards - (cards >> 1 & CLUBS * 5)
    return (halves & CLUBS * 3) + (halves >> 2 & CLUBS * 3)


@inlined
def all_but_first(cards: Cards) -> Cards:
    """The cards without the first of each rank: empty unless they hold a pair."""
    return cards & ((cards | CLUBS * 8) - CLUBS)


@inlined
def lowest_group(cards: Cards) -> Cards:
    """All four cards of the lowest rank among these."""
    return 15 << (lowest_index(cards) & 60)


@inlined
def paired(cards: Cards) -> Cards:
    """The cards that have a twin in rank among them."""
    return cards & same_rank(all_but_first(cards))


@inlined
def count_pairs(cards: Cards) -> int:
    """Three of a kind holds one pair, and four of a kind two."""
    groups = rank_counts(cards)
    return count(groups & CLUBS * 2) + 2 * count(groups & CLUBS * 4)


@inlined
def first_cards(cards: Cards, number: int) -> Cards:
    """The lowest `number` of the cards, or all of them."""
    rest = cards
    for _ in range(number):
        rest &= rest - 1
    return cards ^ rest


@inlined
def next_subset(subset: Cards, cards: Cards) -> Cards:
    """The next subset of the cards of the same size, or nothing (Gosper's method)."""
    carried = ((subset | ~cards) + lowest(subset)) & cards
    return carried | first_cards(cards, count(subset) - count(carried)) if carried else NOTHING
