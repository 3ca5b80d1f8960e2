"""Reading cards as people write them, in English and in Russian."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product

from simulator.errors import InputError, quoted
from simulator.game.cards import CLUBS, NOTHING, Cards
from simulator.game.notation import card_names

MAX_LENGTH = 2000


def _forms(stems: str, endings: str) -> str:
    return " ".join(map("".join, product(stems.split(), endings.split())))


def _numeral(stem: str) -> str:
    return _forms(stem, "ка ку ки")


def _adjectives(stems: str) -> str:
    return _forms(stems, "ый ая ую ого ой ые")


# D is a queen as a rank and diamonds as a suit. A Latin T is a ten, and a Cyrillic one an ace.
_RANK_SPELLINGS = (
    f"2 two deuce два {_numeral('двой')}",
    f"3 three три {_numeral('трой')}",
    f"4 four четыре {_numeral('четвер')}",
    f"5 five пять {_numeral('пятер')}",
    f"6 six шесть {_numeral('шестер')}",
    f"7 seven семь {_numeral('семер')}",
    f"8 eight восемь {_numeral('восьмер')}",
    f"9 nine девять {_numeral('девят')}",
    f"10 t ten десять {_numeral('десят')}",
    "j b в jack knave валет валета вальта",
    "q d д queen дама даму дамы",
    "k к king король короля",
    "a а т ace туз туза",
)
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
_FILLERS = ("of", "and", "the", "и")

Reading = tuple[Cards, ...]


def read_suit(text: str) -> Cards:
    if (word := " ".join(_words(text))) not in _SUITS:
        raise InputError(f"{quoted(text)} is not a suit. Write C, D, H or S, or ♣, ♦, ♥ or ♠.")
    return CLUBS << _SUITS[word]


def cards(typed: str | Iterable[str]) -> Cards:
    """A set of cards from text such as `7h 7s Q♦`. Not for compiled code."""
    return read_cards(typed)


def read_cards(typed: str | Iterable[str] | None) -> Cards:
    return sum(read_in_order(typed))


def read_in_order(typed: str | Iterable[str] | None) -> list[Cards]:
    """A text that reads with each rank before its suit means that, whatever else it could."""
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    words = _words(" ".join(str(item) for item in items if item is not None))
    readings = _readings(words, suit_first=False) or _readings(words) or _by_suits(words)
    if not readings:
        raise InputError(
            f"{quoted(_first_stray(words))} is not a card. "
            "Write a rank and a suit, as in 10h, Q♠ or ace of clubs."
        )
    reading, *others = readings
    if others:
        one, other = next(
            pair for pair in zip(reading, others[0], strict=False) if len(set(pair)) > 1
        )
        raise InputError(
            f"{quoted(' '.join(words))} is ambiguous: it may hold {card_names(one)} or "
            f"{card_names(other)}. Write each rank before its suit."
        )
    refuse_repeats(reading)
    return list(reading)


def refuse_repeats(sets: Iterable[Cards]) -> None:
    seen = NOTHING
    for own in sets:
        if own & seen:
            raise InputError(f"{card_names(own & seen)} is given twice.")
        seen |= own


def _words(typed: object) -> list[str]:
    text = unicodedata.normalize("NFKC", str(typed))
    if len(text.strip()) > MAX_LENGTH:
        raise InputError(f"A list of cards may have at most {MAX_LENGTH:,} characters.")
    text = re.sub("[\U0001f0a1-\U0001f0de]", _name_of_picture, text)
    text = re.sub("[\ufe0e\ufe0f]", "", text).lower().replace("ё", "е")  # Those marks make emoji.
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


def _by_suits(words: list[str]) -> list[Reading]:
    """As bridge players write a hand: `♠AKQ ♥10 9`."""
    text = "".join(words)
    groups = re.findall(r"([♣♦♥♠❤])((?:10|[2-9tjqkaвдкт])+)", text)
    cards = tuple(
        _card(_RANKS[rank], _SUITS[suit])
        for suit, ranks in groups
        for rank in re.findall("10|.", ranks)
    )
    return [cards] if "".join(map("".join, groups)) == text else []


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
