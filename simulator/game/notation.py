"""Cards as text: `10♥` for people, `10H` in data."""

from collections.abc import Iterable

from simulator.game.cards import Cards, each, rank
from simulator.native.primitives import lowest_index

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_LETTERS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"


def suit_index(cards: Cards) -> int:
    return lowest_index(cards) % 4


def _name(card: Cards, suits: str) -> str:
    return RANK_NAMES[rank(card) - 2] + suits[suit_index(card)]


def card_codes(cards: Cards) -> list[str]:
    return [_name(card, SUIT_LETTERS) for card in each(int(cards))]


def card_names(cards: Cards) -> str:
    """The cards as a player would write them, such as `7♣ 7♥ Q♠`. Not for compiled code."""
    return " ".join(_name(card, SUIT_SIGNS) for card in each(int(cards))) or "nothing"


def card_from_code(code: str) -> Cards:
    return 1 << 4 * RANK_NAMES.index(code[:-1]) + SUIT_LETTERS.index(code[-1])


def cards_from_codes(codes: Iterable[str]) -> Cards:
    return sum(map(card_from_code, codes))


def with_signs(codes: Iterable[str]) -> str:
    """Card codes as a player would write them."""
    return card_names(cards_from_codes(codes))
