"""Cards as text: `10♥` for people, `10H` in data."""

import re
import unicodedata
from collections.abc import Iterable

from simulator.errors import InputError, quoted
from simulator.game.cards import CLUBS, NOTHING, Cards, each, rank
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


def with_signs(codes: list[str]) -> str:
    """Card codes as a player would write them."""
    return card_names(sum(map(card_from_code, codes)))


# A rank comes first and a suit last, so D is a queen and then diamonds. A Latin T is a ten.
_RANK_SPELLINGS = ("2", "3", "4", "5", "6", "7", "8", "9", "10 t", "j b в", "q d д", "k к", "a а т")
_SUIT_SPELLINGS = (
    "c ♣ ♧ т к с clubs трефы крести",
    "d ♦ ♢ б diamonds бубны",
    "h ♥ ♡ ч hearts черви червы",
    "s ♠ ♤ п spades пики",
)
_RANKS, _SUITS = (
    {word: place for place, words in enumerate(spellings) for word in words.split()}
    for spellings in (_RANK_SPELLINGS, _SUIT_SPELLINGS)
)


def _plain(text: object) -> str:
    """Without letter case, and without the marks that turn a suit into an emoji."""
    return re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", str(text))).lower().strip()


def read_suit(text: str) -> Cards:
    if _plain(text) not in _SUITS:
        raise InputError(f"{quoted(text)} is not a suit. Write C, D, H or S, or ♣, ♦, ♥ or ♠.")
    return CLUBS << _SUITS[_plain(text)]


def read_cards(typed: str | Iterable[str]) -> Cards:
    """Cards as people type them, with commas or spaces between them."""
    cards = NOTHING
    is_list = isinstance(typed, Iterable) and not isinstance(typed, str)
    for word in re.findall(r"[^\s,;]+", _plain(" ".join(map(str, typed)) if is_list else typed)):
        if word[:-1] not in _RANKS or word[-1] not in _SUITS:
            raise InputError(
                f"{quoted(word)} is not a card. Write a rank and a suit, as in 10h or Q♠."
            )
        card = 1 << 4 * _RANKS[word[:-1]] + _SUITS[word[-1]]
        if card & cards:
            raise InputError(f"{card_names(card)} is given twice.")
        cards |= card
    return cards
