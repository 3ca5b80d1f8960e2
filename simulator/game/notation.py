"""Cards as text: `10♥` for people, `10H` in data."""

from collections.abc import Iterable

import numpy as np

from simulator.game.cards import Cards, each, rank
from simulator.native.compiling import kernel
from simulator.native.primitives import lowest_index
from simulator.native.records import Array

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_LETTERS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"


def suit_index(cards: Cards) -> int:
    return lowest_index(cards) % 4


def _name(card: Cards, suits: str) -> str:
    return RANK_NAMES[rank(card) - 2] + suits[suit_index(card)]


def card_codes(cards: Cards) -> list[str]:
    return [_name(card, SUIT_LETTERS) for card in each(int(cards))]


_CODES = np.array(
    [[*f"{name}{suit} ".encode().ljust(4, b"\0")] for name in RANK_NAMES for suit in SUIT_LETTERS],
    np.uint8,
)


def codes_of_many(sets: Array) -> list[str]:
    """Each set as text, such as `7H 7S`. `card_codes` is too slow for millions of them."""
    text = np.empty(len(sets) + _CODES.shape[1] * int(np.bitwise_count(sets).sum()), np.uint8)
    return text[: _write_lines(sets, text)].tobytes().decode().splitlines()


@kernel
def _write_lines(sets: Array, text: Array) -> int:
    size = 0
    for cards in sets:
        for card in each(cards):
            for place in range(_CODES.shape[1]):
                text[size] = _CODES[lowest_index(card), place]
                size += text[size] != 0
        size -= cards != 0  # The last card's space.
        text[size] = ord("\n")
        size += 1
    return size


def card_names(cards: Cards) -> str:
    """The cards as a player would write them, such as `7♣ 7♥ Q♠`. Not for compiled code."""
    return " ".join(_name(card, SUIT_SIGNS) for card in each(int(cards))) or "nothing"


def card_from_code(code: str) -> Cards:
    return 1 << 4 * RANK_NAMES.index(code[:-1]) + SUIT_LETTERS.index(code[-1])


def cards_from_codes(codes: Iterable[str]) -> Cards:
    return sum(map(card_from_code, codes))


def suit_sign(cards: Cards) -> str:
    return SUIT_SIGNS[suit_index(cards)] if cards else ""


def suit_letter(cards: Cards) -> str:
    return SUIT_LETTERS[suit_index(cards)] if cards else ""
