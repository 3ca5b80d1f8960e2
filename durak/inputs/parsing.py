"""Reading options' values, whether they come as Python objects or as people type them.

A reader takes the value and the option's name for messages. Those that need the engine import it
only when called, so that --help stays quick.
"""

import math
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Union, cast, runtime_checkable

from simulator.errors import InputError, named, quoted, unknown
from simulator.files import is_file, plain_word, whole_number
from simulator.limits import DECK_SIZES, FULL_DECK_SIZE, MAX_PLAYERS
from simulator.shell import command_in

if TYPE_CHECKING:
    from simulator.batch.meters import Meter
    from simulator.game.rules import Rules
    from simulator.players.player import Player
    from simulator.players.strategy import Strategy

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1
MAX_LIST = 500
MAX_MEASURES = 32
LONGEST_PATH = 4096
LONGEST_TITLE = 200
FILE_SUFFIX = re.compile(r"\.(py|toml|npz)(?=\s*(:|,|$))", re.IGNORECASE)

FORMATS = ("table", "csv", "json", "markdown")
# The value of `out` that asks for a new numbered folder. It is compared by identity.
NEW_FOLDER = Path("durak-results", "*")

Count = int | float | str
Numbers = int | str | Iterable[int | str]
Name = str | os.PathLike[str]
Names = Name | Iterable[Name]
Bot = Union[Name, "Strategy"]
Bots = Bot | Iterable[Bot]
Variant = Name | Mapping[str, Any]
Variants = Variant | Iterable[Variant]
Measures = Name | Callable[..., Any] | Iterable[Name | Callable[..., Any]]
CardsText = str | Iterable[str]

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def listed(value: object, option: str, split: bool = True, folder: Path = Path()) -> list[Any]:
    """The items of a list, of a string with commas, or of a list of such strings."""
    is_single = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    items: list[Any] = []
    for item in [value] if is_single else value:  # type: ignore[attr-defined]
        if split and isinstance(item, str):
            items += islice(_split_at_commas(item, folder), MAX_LIST + 1)
        else:
            items.append(item)
        if len(items) > MAX_LIST:
            raise InputError(f"{option} takes at most {MAX_LIST} values.")
    if not items or "" in items:
        raise InputError(f"{option} has an empty value in {quoted(value)}. Remove or fill it.")
    return items


def _split_at_commas(text: str, folder: Path) -> Iterator[str]:
    """A comma in the path of a file that exists is part of that path."""
    if is_file(text):
        yield text
        return
    while True:
        if command_in(text) is not None:  # Its commas are its own.
            yield text.strip()
            return
        suffixes = FILE_SUFFIX.finditer(text[:LONGEST_PATH])
        paths = (text[: suffix.end()] for suffix in suffixes)
        path = next((each for each in paths if _names_a_file(each, folder)), "")
        rest, comma, text = text.removeprefix(path).partition(",")
        yield (path + rest).strip()
        if not comma:
            return


def _names_a_file(text: str, folder: Path) -> bool:
    """With or without an alias before it, which has no comma."""
    paths = (text, re.sub("^[^,=]*=", "", text))
    return any(is_file(beside(folder, each.strip())) for each in paths)


def beside(folder: Path, path: str) -> str:
    return path if path.startswith("~") else str(folder / path)


def read_path(value: object, option: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{option} takes a path, not a {type(value).__name__}.")
    return Path(value).expanduser()


def read_paths(value: object, option: str) -> list[Path]:
    return [read_path(item, option) for item in listed(value, option, split=False)]


def read_count(value: Count, option: str, most: int = MAX_GAMES) -> int:
    """A positive number such as `1M`, `200k`, `1e6` or `1_000_000`."""
    is_huge = isinstance(value, int) and abs(value) > most
    text = "" if is_huge else re.sub(r"[_\s]|,(?=\d{3}(?!\d))", "", str(value).lower())
    written = re.fullmatch(r"([0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,3})?)([kmbg]?)", text)
    number = Decimal(written[1]) * _MULTIPLES[written[2]] if written else Decimal(0)
    if 1 <= number <= most and number == int(number):
        return int(number)
    raise InputError(
        f"{option} must be a whole number from 1 to {most:,}, such as 200k or 1M, "
        f"not {quoted(value)}."
    )


def read_range(value: object, option: str, low: int, high: int) -> range:
    """One number, or `FIRST-LAST`."""
    ends = re.split(r"(?<=\d)\s*(?:-|–|\.\.)\s*", value) if isinstance(value, str) else [value]
    if len(ends) > 2 or "" in ends:
        raise InputError(f"{option} has the malformed range {quoted(value)}. Write it like 2-5.")
    first, last = (whole_number(end, option, low, high) for end in (ends[0], ends[-1]))
    if first > last:
        raise InputError(f"{option} has the reversed range {quoted(value)}. Write {last}-{first}.")
    return range(first, last + 1)


def whole_from(low: int, high: int) -> Callable[[Any, str], int]:
    return lambda value, option: whole_number(value, option, low, high)


def as_written(value: object, _option: str) -> object:
    """For a value that only the question can judge."""
    return value


def read_switch(value: object, _option: str) -> bool:
    return bool(value)


def read_format(value: object, _option: str) -> str:
    if plain_word(value) not in FORMATS:
        raise unknown("format", plain_word(value), FORMATS)
    return plain_word(value)


def read_destination(value: object, option: str) -> Path:
    """A place to write. Its name may be a number, as in a study file's `out = 2024`."""
    if not str(value).strip():
        raise InputError(f"Cannot write to {quoted(value)}: it is empty. Give {option} a name.")
    return NEW_FOLDER if value is NEW_FOLDER else Path(str(value)).expanduser()


def read_players(value: Numbers, option: str) -> tuple[int, ...]:
    ranges = (read_range(item, option, 2, MAX_PLAYERS) for item in listed(value, option))
    return tuple(sorted({players for counts in ranges for players in counts}))


def read_decks(value: Numbers, option: str) -> tuple[int, ...]:
    return tuple(sorted(decks_in_order(value, option)))


def decks_in_order(value: Numbers, option: str) -> tuple[int, ...]:
    if any(str(item) in ("38", "54") for item in listed(value, option)):
        raise InputError(f"durak does not play with jokers. Give {option} 36 or 52.")
    sizes = [
        whole_number(item, option, DECK_SIZES[0], FULL_DECK_SIZE) for item in listed(value, option)
    ]
    if odd := [size for size in sizes if size not in DECK_SIZES]:
        raise InputError(f"{option} must be a multiple of four, such as 36 or 52, not {odd[0]}.")
    return tuple(dict.fromkeys(sizes))


def read_seconds(value: object, option: str) -> float:
    pattern = r"(\d{1,9}(?:\.\d{1,9})?) ?(?:([smh])(?:ec|econd|in|inute|our|r)?s?)?"
    if not (written := re.fullmatch(pattern, str(value).strip().lower())):
        raise InputError(f"{option} takes a time such as 90s, 20m or 2h, not {quoted(value)}.")
    return float(written[1]) * {"s": 1, "m": 60, "h": 3600}[written[2] or "s"]


def fresh_seed() -> int:
    """One that is short enough to type."""
    return secrets.randbelow(10**9)


def read_words(value: object, option: str) -> tuple[str, ...]:
    return tuple(read_word(each, option) for each in listed(value, option))


def read_word(value: object, _option: str) -> str:
    """A measure's function stands for its name."""
    return plain_word(getattr(value, "__name__", value))


def read_measures(value: Measures, option: str) -> tuple["Meter", ...]:
    from durak.inputs.measure_names import with_free_names
    from strategies.measures.loading import find_meters

    meters = [meter for each in listed(value, option) for meter in find_meters(each)]
    if len(meters := with_free_names(meters)) > MAX_MEASURES:
        raise InputError(f"A study can hold at most {MAX_MEASURES} measures.")
    return tuple(meters)


def read_variants(value: Variants, option: str) -> tuple["Rules", ...]:
    from simulator.game.house_rules import load_rules

    return with_distinct_names(map(load_rules, listed(value, option)))


def with_distinct_names(variants: Iterable["Rules"]) -> tuple["Rules", ...]:
    by_name: dict[str, Rules] = {}
    for rules in variants:
        name, copies = rules.name, 1
        while name in by_name:
            copies += 1
            name = f"{rules.name} ({copies})"
        by_name[name] = replace(rules, name=name)
    return tuple(by_name.values())


def read_strategies(value: Bots, option: str) -> tuple["Player", ...]:
    from simulator.players.player import Player
    from simulator.players.strategy import Strategy
    from strategies.registry import find_all

    names = listed(value, option)
    if any(map(callable, names)):
        raise InputError(
            f"{option} takes a strategy, not a function. Pass durak.Strategy(lead=..., defend=...),"
            " or durak.policy(function)."
        )
    return tuple(
        find_all(each if isinstance(each, Strategy | Player) else str(each) for each in names)
    )


def read_pool(value: Bots, option: str) -> tuple["Player", ...]:
    pool = read_strategies(value, option)
    for player in pool:
        if pool.count(player) > 1:
            raise InputError(
                f"{player.label} is in the pool twice. Name it once, or use {named('lineup')}."
            )
    return pool


def read_strategy(value: Bot, option: str) -> "Player":
    player, *others = read_strategies(value, option)
    if others:
        raise InputError(f"{option} takes one strategy.")
    return player


def read_start(value: Name, option: str) -> "Player | None":
    """A learned player, or none for `scratch`."""
    if [plain_word(word) for word in listed(value, option)] == ["scratch"]:
        return None
    if (
        not (player := read_strategy(value, option)).is_learned
        or player.values
        or any(player.parameters.values())
    ):
        raise InputError(f"{option} takes master, scratch or an .npz file, not {player.spec}.")
    return player


def _percentage_or_fraction(value: object) -> tuple[float, str]:
    """The share, which is NaN if it is no number, and its text without spaces."""
    text = "" if isinstance(value, int) and value else "".join(str(value).split()).replace(",", ".")
    try:
        return float(Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)), text
    except (ArithmeticError, ValueError):
        return math.nan, text


def read_share(value: float | str, option: str) -> float:
    """A small positive share, such as `0.1%` or `0.001`."""
    share, text = _percentage_or_fraction(value)
    if not 0 < share < (0.5 if text.endswith("%") else 0.1):
        guess = f" Did you mean {text}%?" if 0 < share < 50 and not text.endswith("%") else ""
        raise InputError(
            f"{option} must be a percentage above zero and under 50%, such as 0.1%, "
            f"or a fraction under 0.1, such as 0.001. It is {quoted(value)}.{guess}"
        )
    return share


def read_rate(value: float | str, option: str) -> float:
    """A share of the games, such as `5%`, `0.05` or `0`. A bare 0.5 or 5 may mean either."""
    share, text = _percentage_or_fraction(value)
    if not 0 <= share <= (1 if text.endswith("%") else 0.49):
        raise InputError(
            f"{option} must be a percentage, such as 5%, or a fraction under 0.5, such as 0.05. "
            f"It is {quoted(value)}."
        )
    return share


def read_title(value: object, option: str) -> str:
    title = " ".join(str(value).split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise InputError(f"{option} must have from 1 to {LONGEST_TITLE} characters.")
    return title


def read_card_set(value: CardsText, _option: str) -> int:
    from simulator.game.typed_cards import read_cards

    return read_cards(value)


@runtime_checkable
class GameInPlay(Protocol):
    """`durak.Game`, which this layer may not import."""

    def loss_chance(self) -> float: ...


def read_hand_or_game(value: CardsText | GameInPlay, option: str) -> int | GameInPlay:
    return value if isinstance(value, GameInPlay) else read_card_set(value, option)


class RecordSource(NamedTuple):
    """A record's file or its text, which a higher layer reads."""

    source: str


def read_game_record(value: Name, option: str) -> RecordSource:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{option} takes a game record: a file, or its text.")
    return RecordSource(os.fspath(value))


def read_strategy_or_record(value: Bot, option: str) -> "Player | RecordSource":
    from strategies.registry import is_built_in

    text = os.fspath(value).lower() if isinstance(value, str | os.PathLike) else ""
    is_data = is_file(str(value)) and not text.endswith((".py", ".npz")) and not is_built_in(text)
    if (is_data or text.endswith(".txt") or "\n" in text.strip()) and command_in(text) is None:
        return read_game_record(cast(Name, value), option)
    return read_strategy(value, option)


def read_hands(value: Any, option: str) -> list[int]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return [read_card_set(hand, option) for hand in (value if is_list else [value])]


def read_trumps(value: str, _option: str) -> int:
    from simulator.game.typed_cards import read_suit_or_card

    return read_suit_or_card(value)
