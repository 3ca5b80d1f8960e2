"""From a record's text to its heading and its bouts. Nothing is played yet."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from durak.games.given_cards import TURN_UP_PLACES, checked_as_fixed
from durak.games.grammar import Verb
from durak.games.narration import clause, names_by_seat
from durak.games.records.lines import (
    Line,
    SourceLine,
    cards_written,
    is_a_move,
    read_lines,
    refuse_a_near_name,
)
from durak.inputs import parsing
from durak.inputs.grid import Grid, usual_players
from simulator.errors import InputError, quoted, unknown
from simulator.files import MAX_FILE_BYTES, is_file, plain_word, read_text, whole_number
from simulator.game.cards import Cards, count, deck_of
from simulator.game.house_rules import load_rules
from simulator.game.keys import NO
from simulator.game.notation import card_names
from simulator.game.rules import KEYS, PRESETS, Rules
from simulator.game.setting import Setting
from simulator.game.typed_cards import in_one_notation, read_cards, read_in_order, read_suit_or_card
from simulator.limits import MAX_PLAYERS

FORMAT = 2  # It added the rules about trumps. A record of other rules is still written as format 1.
MAX_MOVES = 3000
_LONGEST_LINE = 1000
_KEYS = ("format", "variant", "players", "deck", "seed", "deal", "me", "against", "leader")
_KEYS_OF_CARDS = ("hand", "stock", "turn_up", "second_trump")
_OTHER_NAMES = {
    "variant": "rules вариант правила игра",
    "players": "игроки игроков",
    "deck": "колода",
    "me": "i seat я",
    "hand": "my_hand рука",
    "turn_up": "turnup trump trumps козырь",
    "second_trump": "второй_козырь потайной_козырь",
}

Value = TypeVar("Value")


@dataclass(frozen=True)
class GameRecord:
    setting: Setting
    me: int
    hands: dict[int, Cards]  # By seat: that of `me` alone, or all of them.
    stock: list[Cards] | None  # In the order of drawing. Only a full record has it.
    turn_up: Cards  # Or the whole trump suit, for a position that was given without one.
    second_trump: Cards
    first_swap: Line | None  # Of a lowest trump that was dealt.
    leader: int | None
    bouts: list[list[Line]]
    seed: int | None
    deal: int
    against: list[str]

    @property
    def is_full(self) -> bool:
        return self.stock is not None

    @property
    def names(self) -> list[str]:
        return names_by_seat(self.opponents, self.me, self.setting.players)

    @property
    def opponents(self) -> list[str]:
        return _short_names(self.against)


def _short_names(against: list[str]) -> list[str]:
    """An opponent goes by his alias, or else by his strategy without parameters."""
    names = (re.split("[=:]", spec)[0].strip() for spec in against)
    plain = [Path(name).stem if parsing.FILE_SUFFIX.search(name) else name for name in names]
    return [name or "Opponent" for name in plain]


def load_record(given: str | os.PathLike[str]) -> GameRecord:
    """From a file, or from text of several lines."""
    if isinstance(given, str) and re.search(r"[\r\n]", given):
        return read_record(given, load_rules)
    path = os.fspath(given)

    def rules_beside_it(variant: str) -> Rules:
        beside = str(Path(path).parent / variant)
        return load_rules(beside if variant not in PRESETS and is_file(beside) else variant)

    return read_record(read_text(path, "game record"), rules_beside_it)


def read_record(text: str, find_rules: Callable[[str], Rules]) -> GameRecord:
    if len(text) > MAX_FILE_BYTES:
        raise InputError("This is over the limit of 1 MB for a game record.")
    sources, heading, others = list(_sources_in(text)), _Heading(), list[SourceLine]()
    against = next((_names_in(each) for each in sources if _key_of(each) == "against"), [])
    for source in sources:
        if _key_of(source) and not is_a_move(source.text, against):
            heading.add(source)
        else:
            others.append(source)
    if len(others) > MAX_MOVES:
        raise InputError(f"This record is over the limit of {MAX_MOVES:,} moves.")
    heading.read("format", _refuse_newer, None)
    setting = _setting(heading, find_rules, len(against))
    me = heading.number("me", 1, setting.players) or 1
    names = names_by_seat(_short_names(against), me, setting.players)
    for source in others:  # Only the names tell `Olga: leads 7C` from a heading that we don't know.
        if re.search("[:=]", source.text) and not is_a_move(source.text, names):
            _refuse_heading(source, names)
    played = (cards for each in others for cards in cards_written(each, names))
    with in_one_notation(chain(heading.cards, played)):
        hands, stock, turn_up = _cards(heading, setting, me)
        second_trump = _second_trump(heading, setting, hands, stock, turn_up)
        lines = [line for each in others for line in read_lines(each, me, names)]
    first_swap = lines.pop(0) if lines and lines[0].verb == Verb.SWAPS else None
    bouts = _bouts(lines)
    leader = heading.number("leader", 1, setting.players)
    if bouts and leader and leader != bouts[0][0].seat:
        raise bouts[0][0].source.error(
            f"the heading says that {clause(names[leader - 1], 'leads')}"
        )
    return GameRecord(
        setting,
        me,
        hands,
        stock,
        turn_up,
        second_trump,
        first_swap,
        bouts[0][0].seat if bouts else leader,
        bouts,
        heading.number("seed", 0, parsing.MAX_SEED),
        heading.number("deal", 1, parsing.MAX_GAMES) or 1,
        against,
    )


def _sources_in(text: str) -> Iterator[SourceLine]:
    """The lines that hold more than a comment."""
    for number, written in enumerate(re.sub(r"\r+\n?", "\n", text).splitlines(), 1):
        words = re.sub(r"#.*|(?:^|\s)//.*|[\ufeff\u200b\x1a]", "", written).split()
        source = SourceLine(number, " ".join(words))
        if len(source.text) > _LONGEST_LINE:
            raise source.error(f"a line may have at most {_LONGEST_LINE:,} characters")
        if words:
            yield source


class _Heading:
    """The `key: value` lines."""

    def __init__(self) -> None:
        self.sources: dict[str, SourceLine] = {}
        self._values: dict[str, str] = {}

    def add(self, source: SourceLine) -> None:
        if (key := _key_of(source)) in self.sources:
            raise source.error(f"line {self.sources[key].number} has given this already")
        self.sources[key], self._values[key] = source, _key_and_value(source)[1]

    @property
    def cards(self) -> list[str]:
        return [value for key, value in self._values.items() if key not in _KEYS]

    @property
    def seats_with_hands(self) -> list[int]:
        return sorted(int(key[-1]) for key in self.sources if key.startswith("hand_"))

    def read(self, key: str, reader: Callable[[str], Value], default: Value) -> Value:
        if key not in self.sources:
            return default
        with self.sources[key].blamed():
            return reader(self._values[key])

    def number(self, key: str, low: int, high: int) -> int | None:
        return self.read(key, lambda text: whole_number(text, key, low, high), None)


def _key_and_value(source: SourceLine) -> tuple[str, str]:
    written, *value = re.split(" ?[:=] ?", source.text, maxsplit=1)
    return plain_word(re.sub("[–‑]", "-", written)) if value else "", "".join(value)


def _key_of(source: SourceLine) -> str:
    """Empty for a line that is not one of our headings."""
    key, _ = _key_and_value(source)
    key = next((our_name for our_name, names in _OTHER_NAMES.items() if key in names.split()), key)
    if of_a_seat := re.fullmatch(rf"(?:hand|рука)_?([1-{MAX_PLAYERS}])", key):
        return f"hand_{of_a_seat[1]}"
    return key if key in _KEYS + _KEYS_OF_CARDS else ""


def _refuse_heading(source: SourceLine, names: list[str]) -> None:
    key, value = _key_and_value(source)
    with source.blamed():
        if key in KEYS:
            raise InputError(f"a rule goes with the variant, as in podkidnoy:{key}={value}")
        refuse_a_near_name(source, names)
        hint = ", or list a player of that name in against" * is_a_move(f"1 {value}")
        raise unknown("key", key, (*_KEYS, "hand", "stock", "turn-up"), hint)


def _names_in(source: SourceLine) -> list[str]:
    return [unquote(name.strip()) for name in _key_and_value(source)[1].split(",") if name.strip()]


def _refuse_newer(written: str) -> None:
    if whole_number(written, "format", 1, 10**9) > FORMAT:
        raise InputError("this record is from a newer release. Upgrade durak-sim to open it")


def _setting(heading: _Heading, find_rules: Callable[[str], Rules], opponents: int) -> Setting:
    rules = heading.read("variant", find_rules, PRESETS["classic"])
    decks = heading.read("deck", lambda text: parsing.read_decks(text, "deck"), None)
    seats = heading.seats_with_hands
    implied = seats[-1] if seats[1:] else opponents + 1
    usual = (implied,) if seats[1:] or implied > 2 else usual_players([rules])
    players = heading.read("players", lambda text: parsing.read_players(text, "players"), None)
    lines = [
        heading.sources[key] for key in ("players", "against", "deck") if key in heading.sources
    ]
    with lines[0].blamed() if lines else nullcontext():
        return Grid((rules,), decks or (36,), players or usual).checked().only_setting("A record")


def _cards(
    heading: _Heading, setting: Setting, me: int
) -> tuple[dict[int, Cards], list[Cards] | None, Cards]:
    """The hands, the stock and the turn-up."""
    is_full = bool(heading.seats_with_hands) or "stock" in heading.sources
    keys = {seat: f"hand_{seat}" for seat in range(1, setting.players + 1)}
    keys = keys if is_full else {me: "hand"}
    place = setting.rules.turn_up_place
    needed = ["stock"] if is_full else ["turn_up"] if place else []
    _refuse_if_incomplete(heading, [*keys.values(), *needed], is_full)
    hands = {seat: heading.read(key, read_cards, 0) for seat, key in keys.items()}
    stock = heading.read("stock", read_in_order, None)
    in_stock = stock[-place] if stock and 0 < place <= len(stock) else 0
    turn_up = heading.read("turn_up", read_suit_or_card if place else _suit_or_none, in_stock)
    if place and not turn_up:
        raise InputError("With no turn-up in the stock, a record needs a line such as trump: S.")
    named = {key: hands[seat] for seat, key in keys.items()} | {"stock": sum(stock or ())}
    is_all_dealt = setting.players * setting.rules.hand_size == setting.deck
    if not place:
        trumps = setting.rules.fixed_trumps
        turn_up = heading.read("turn_up", lambda _: checked_as_fixed(trumps, turn_up), trumps)
    elif stock and (in_stock or count(turn_up) == 1):
        if count(turn_up) == 1 and turn_up not in stock:
            stock.insert(len(stock) + 1 - place, turn_up)
            named["turn_up"] = turn_up
        if len(stock) < place or not stock[-place] & turn_up:
            last = TURN_UP_PLACES[place]
            raise heading.sources["turn_up"].error(f"the turn-up is the {last} of the stock")
        turn_up = stock[-place]
    elif not is_full:
        if count(turn_up) != 1:
            raise heading.sources["turn_up"].error("name the card, and not only its suit")
        is_mine = is_all_dealt and me == setting.players  # It is the dealer's last card.
        if is_mine and not turn_up & hands[me]:
            raise heading.sources["turn_up"].error("all is dealt, so it is in the dealer's hand")
        named["turn_up"] = 0 if is_mine else turn_up
    if not is_full and count(hands[me]) != setting.rules.hand_size:
        raise heading.sources["hand"].error(
            f"{setting.rules.name} deals {setting.rules.hand_size} cards, not "
            f"{count(hands[me])}. Give the hand as it was dealt, or name the variant"
        )
    _refuse_impossible_cards(heading, named, setting.deck)
    return hands, stock, turn_up


def _suit_or_none(text: str) -> Cards:
    return 0 if plain_word(text) in ("none", *NO) else read_suit_or_card(text)


def _second_trump(
    heading: _Heading,
    setting: Setting,
    hands: dict[int, Cards],
    stock: list[Cards] | None,
    turn_up: Cards,
) -> Cards:
    def read(text: str) -> Cards:
        if setting.rules.trumps != "two":
            raise InputError("a second trump needs trumps=two in the variant")
        if count(card := read_cards(text)) != 1 or card & ~deck_of(setting.deck):
            raise InputError("name one card of the deck")
        if stock is None and card & (sum(hands.values()) | turn_up):
            raise InputError(f"{card_names(card)} is named twice")
        if stock is not None and [card] != stock[-1:]:
            raise InputError("the second trump is the last card of the stock")
        return card

    return heading.read("second_trump", read, 0)


def _refuse_if_incomplete(heading: _Heading, needed: list[str], is_full: bool) -> None:
    shown = [quoted(f"{key.replace('_u', '-u').replace('_', ' ')}:") for key in needed]
    for key, name in zip(needed, shown, strict=True):
        if key not in heading.sources:
            kind = "A record with every hand" if is_full else "A game record"
            raise InputError(f"{kind} needs the lines {', '.join(shown)}, and {name} is missing.")
    for key, source in heading.sources.items():
        if key.startswith("hand") and key not in needed:
            raise source.error(f"the hands of this record are {', '.join(shown[:-1])}")


def _refuse_impossible_cards(heading: _Heading, named: dict[str, Cards], deck: int) -> None:
    seen = 0
    for key in filter(named.__contains__, heading.sources):
        if stray := named[key] & ~deck_of(deck):
            raise heading.sources[key].error(f"a deck of {deck} has no {card_names(stray)}")
        if twice := named[key] & seen:
            raise heading.sources[key].error(f"{card_names(twice)} is named twice")
        if key.startswith("hand") and not named[key]:
            raise heading.sources[key].error("a hand needs at least one card")
        seen |= named[key]


def _bouts(lines: list[Line]) -> list[list[Line]]:
    bouts: list[list[Line]] = []
    for line in lines:
        if line.verb == Verb.LEADS:
            bouts.append([])
        elif not bouts:
            raise line.source.error("the first move is a lead, as in 2 leads 7C")
        bouts[-1].append(line)
    return bouts
