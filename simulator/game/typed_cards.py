"""Reading cards as people write them, in English and in Russian."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, reduce
from itertools import product
from numbers import Integral
from operator import or_
from typing import Any, cast

from simulator.errors import InputError, quoted
from simulator.game.cards import ACE, ALL_CARDS, CLUBS, JACK, NOTHING, QUEEN, Cards, same_suit
from simulator.game.notation import SUIT_SIGNS, card_names
from simulator.limits import FULL_DECK_SIZE

MAX_LENGTH = 2000


def _forms(stems: str, endings: str) -> str:
    return " ".join(map("".join, product(stems.split(), endings.split())))


def _numeral(stem: str) -> str:
    return _forms(stem, "ка ку ки ке кой")


def _adjectives(stems: str) -> str:
    return _forms(stems, "ый ая ую ого ой ые ым ому")


# D is a queen as a rank and diamonds as a suit. A Cyrillic Т is an ace.
_RANK_SPELLINGS = (
    f"2 two deuce два {_numeral('двой')}",
    f"3 three три {_numeral('трой')}",
    f"4 four четыре {_numeral('четвер')}",
    f"5 five пять {_numeral('пятер')}",
    f"6 six шесть {_numeral('шестер')}",
    f"7 seven семь {_numeral('семер')}",
    f"8 eight восемь {_numeral('восьмер')}",
    f"9 nine девять {_numeral('девят')}",
    f"10 ten десять {_numeral('десят')}",
    "j jack knave валет валета валету валетом вальта вальту вальтом",
    "q queen дама даму дамы даме дамой",
    "k к king король короля королю королем",
    "a а т ace туз туза тузу тузом",
    # A Latin T is a ten, but an ace if B or D is a rank too. So these three are read as ranks above
    # the ace, which `_in_the_deck` replaces once the whole text is known.
    "b в",
    "d д",
    "t",
)
_B, _D, _T = (15 << FULL_DECK_SIZE + 4 * place for place in range(3))
_SUIT_SPELLINGS = (
    "c ♣ ♧ т к с club clubs тр кр треф трефа трефы трефей крести кресты крестей крест "
    + _adjectives("трефов крестов"),
    "d ♦ ♢ б diamond diamonds буб буби бубей бубен бубна бубны бубни бубней "
    + _adjectives("бубнов бубен"),
    "h ♥ ♡ ❤ ч heart hearts черв черва черви червы червей " + _adjectives("червов червон"),
    "s ♠ ♤ п spade spades пик пика пики пикей вини виней " + _adjectives("пиков"),
)
_RANKS, _SUITS = (
    {word: place for place, words in enumerate(spellings) for word in words.split()}
    for spellings in (_RANK_SPELLINGS, _SUIT_SPELLINGS)
)
_FILLERS = ("of", "and", "the", "и", "nothing")  # The last is how no cards are printed.

Reading = tuple[Cards, ...]

_others_use_b_or_d: ContextVar[Callable[[], bool]] = ContextVar("notation", default=lambda: False)


@contextmanager
def in_one_notation(texts: Iterable[object]) -> Iterator[None]:
    """Within it, a B or a D that is a rank in one of these texts makes a Latin T an ace in all."""
    token = _others_use_b_or_d.set(cache(lambda: any(map(_uses_b_or_d, texts))))
    try:
        yield
    finally:
        _others_use_b_or_d.reset(token)


def _uses_b_or_d(typed: Any) -> bool:
    with suppress(InputError):
        return any(card & (_B | _D) for card in _as_spelled(typed))
    return False


def _in_the_deck(spelled: Reading) -> list[Cards]:
    letters = reduce(or_, spelled, NOTHING)
    is_ace = letters & _T and (letters & (_B | _D) or _others_use_b_or_d.get()())
    ranks = {_B: JACK, _D: QUEEN, _T: ACE if is_ace else 10}
    return [
        next((same_suit(card) & 15 << 4 * (ranks[bit] - 2) for bit in ranks if card & bit), card)
        for card in spelled
    ]


def read_suit_or_card(text: str) -> Cards:
    """A whole suit, or the one card by which someone has named it."""
    words = _words(text)
    if " ".join(words) in _SUITS:
        return CLUBS << _SUITS[words[0]]
    match _readings(words, suit_first=False) or _readings(words):
        case [(card,)]:
            return _in_the_deck((card,))[0]
    raise InputError(f"{quoted(text)} is not a suit. Write C, D, H or S, or ♣, ♦, ♥ or ♠.")


def cards(typed: str | Iterable[str]) -> Cards:
    """A set of cards from text such as `7h 7s Q♦`. Not for compiled code."""
    return read_cards(typed)


def read_cards(typed: str | Iterable[str] | None) -> Cards:
    return sum(read_in_order(typed))


def read_in_order(typed: str | Iterable[str] | None) -> list[Cards]:
    reading = _in_the_deck(_as_spelled(typed))
    refuse_repeats(reading)
    return reading


def _as_spelled(typed: str | Iterable[str] | None) -> Reading:
    """A text that reads with each rank before its suit means that, whatever else it could."""
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    text = " ".join(_as_text(item) for item in items if item is not None)
    words = _words(text)
    readings = (
        _under_headings(text)
        or _readings(words, suit_first=False)
        or (_by_suits(words) if set(words) <= _RANKS.keys() | _SUITS.keys() else [])
        or _readings(words)
        or _by_suits(words)
    )
    if not readings:
        raise InputError(
            f"{quoted(_first_stray(words))} is not a card. "
            "Write a rank and a suit, as in 10h, Q♠ or ace of clubs."
        )
    reading, *others = readings
    if others:
        pairs = zip(_in_the_deck(reading), _in_the_deck(others[0]), strict=False)
        one, other = next(pair for pair in pairs if len(set(pair)) > 1)
        raise InputError(
            f"{quoted(' '.join(words))} is ambiguous: it may hold {card_names(one)} or "
            f"{card_names(other)}. Write each rank before its suit."
        )
    return reading


def _as_text(item: object) -> str:
    """A list may hold sets of cards. The least of them are more likely ranks, typed as numbers."""
    is_a_set = isinstance(item, Integral) and ACE < int(item) <= ALL_CARDS
    return card_names(cast(Cards, item)) if is_a_set else str(item)


def refuse_repeats(sets: Iterable[Cards]) -> None:
    seen = NOTHING
    for cards in sets:
        if cards & seen:
            raise InputError(f"{card_names(cards & seen)} is given twice.")
        seen |= cards


def _words(typed: object) -> list[str]:
    text = unicodedata.normalize("NFKC", str(typed))
    if len(text.strip()) > MAX_LENGTH:
        raise InputError(f"A list of cards may have at most {MAX_LENGTH:,} characters.")
    text = re.sub("[\U0001f0a1-\U0001f0de]", _name_of_picture, text)
    text = re.sub("[\ufe0e\ufe0f]", "", text).lower().replace("ё", "е")  # U+FE0F makes emoji.
    words = re.findall(r"""[^\s,;:.|/+&_()\[\]{}'"«»“”‘’–—-]+""", text)
    return [word for word in words if word not in _FILLERS]


def _name_of_picture(found: re.Match[str]) -> str:
    return f" {unicodedata.name(found[0], '?').removeprefix('PLAYING CARD')} "


def _readings(words: list[str], suit_first: bool = True) -> list[Reading]:
    """Up to two ways to cut the words into cards."""
    text = " ".join(words)
    from_place: dict[int, list[Reading]] = {len(text): [()]}
    for start in reversed(range(len(text))):
        found = [
            (card, *rest)
            for card, end in _cards_at(text, start, suit_first)
            for rest in from_place[end + text.startswith(" ", end)]
        ]
        from_place[start] = list(dict.fromkeys(found))[:2]
    return from_place[0]


def _cards_at(text: str, start: int, suit_first: bool) -> Iterator[tuple[Cards, int]]:
    """Each card that is written from `start` on, with where it ends."""
    for rank, end in _words_at(text, start, _RANKS):
        for suit, stop in _words_at(text, end + text.startswith(" ", end), _SUITS):
            yield _card(rank, suit), stop
    for suit, end in _words_at(text, start, _SUITS if suit_first else {}):
        for rank, stop in _words_at(text, end + text.startswith(" ", end), _RANKS):
            yield _card(rank, suit), stop


def _words_at(text: str, start: int, known: dict[str, int]) -> Iterator[tuple[int, int]]:
    return ((n, start + len(word)) for word, n in known.items() if text.startswith(word, start))


def _under_headings(text: str) -> list[Reading]:
    """After `пики:`, the letters `К Т` are two ranks and not the king of clubs."""

    def sign(heading: re.Match[str]) -> str:
        word = " ".join(_words(heading[1]))
        return f" {SUIT_SIGNS[_SUITS[word]]} " if word in _SUITS else heading[0]

    with_signs = re.sub(r"([^\s,;:]+)\s*:", sign, text)
    return _by_suits(_words(with_signs)) if with_signs != text else []


def _by_suits(words: list[str]) -> list[Reading]:
    """Each suit followed by its ranks, as in `♠AKQ ♥10 9` or `пики 6 7 В`."""
    groups: list[tuple[int, list[str]]] = []
    for word in re.findall(r"[♣♦♥♠❤]|[^♣♦♥♠❤ ]+", " ".join(words)):
        ranks = [word] if word in _RANKS else re.findall("10|.", word)
        if word in _SUITS and word not in _RANKS:
            groups.append((_SUITS[word], []))
        elif groups and _RANKS.keys() >= set(ranks):
            groups[-1][1].extend(ranks)
        else:
            return []
    cards = tuple(_card(_RANKS[rank], suit) for suit, ranks in groups for rank in ranks)
    return [cards] if all(ranks for _, ranks in groups) else []


def _first_stray(words: list[str]) -> str:
    """The word at which reading has to stop."""
    place = 0
    while taken := next(
        (n for n in (1, 2) if words[place:] and _readings(words[place : place + n])), 0
    ):
        place += taken
    return " ".join(words[place : place + 1] or words)


def _card(rank: int, suit: int) -> Cards:
    return 1 << 4 * rank + suit
