"""Reading options, whether they come as Python values or as people type them."""

import os
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from simulator.errors import InputError, quoted, unknown
from simulator.files import is_file, plain_word, whole_number
from simulator.game.cards import FULL_DECK_SIZE
from simulator.game.house_rules import Variant, load_rules
from simulator.game.rules import Rules
from simulator.game.state import MAX_PLAYERS
from simulator.game.strategy import Strategy
from strategies.registry import Entrant, find_all

MAX_GAMES = 10**12
CAP_WITH_PRECISION = 10**9
MAX_SEED = 2**63 - 1
MAX_LIST = 500

Count = int | float | str
Numbers = int | str | Iterable[int | str]
Name = str | os.PathLike[str]
Names = Name | Iterable[Name]
Variants = Variant | Iterable[Variant]

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def listed(value: object, option: str, split: bool = True) -> list[Any]:
    """The items of a list, of a string with commas, or of a list of such strings."""
    is_single = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    items: list[Any] = []
    for item in [value] if is_single else value:  # type: ignore[attr-defined]
        if split and isinstance(item, str) and not is_file(item):
            items += [part.strip() for part in item.split(",")]
        else:
            items.append(item)
        if len(items) > MAX_LIST:
            raise InputError(f"{option} takes at most {MAX_LIST} values.")
    if not items or "" in items:
        raise InputError(f"{option} has an empty value in {quoted(value)}. Remove or fill it.")
    return items


def read_path(value: object, option: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{option} takes a path, not a {type(value).__name__}.")
    return Path(value).expanduser()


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


def read_players(value: Numbers) -> tuple[int, ...]:
    ranges = (read_range(item, "--players", 2, MAX_PLAYERS) for item in listed(value, "--players"))
    return tuple(sorted({players for counts in ranges for players in counts}))


def read_decks(value: Numbers) -> tuple[int, ...]:
    sizes = {whole_number(item, "--deck", 8, FULL_DECK_SIZE) for item in listed(value, "--deck")}
    if odd := [size for size in sizes if size % 4]:
        raise InputError(f"--deck must be a multiple of four, such as 36 or 52, not {odd[0]}.")
    return tuple(sorted(sizes))


def read_seed(value: int | str | None) -> int:
    """The seed given, or a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if value is None else whole_number(value, "--seed", 0, MAX_SEED)


def read_words(value: object, option: str, known: tuple[str, ...]) -> tuple[str, ...]:
    """Some of the known words, in their own order."""
    words = [plain_word(word) for word in listed(value, option)]
    for word in words:
        if word not in known:
            raise unknown(f"{option} value", word, known)
    return tuple(word for word in known if word in words)


def read_variants(value: Variants) -> tuple[Rules, ...]:
    return with_distinct_names(map(load_rules, listed(value, "--variant")))


def with_distinct_names(variants: Iterable[Rules]) -> tuple[Rules, ...]:
    named: dict[str, Rules] = {}
    for rules in variants:
        name, copies = rules.name, 1
        while name in named:
            copies += 1
            name = f"{rules.name} ({copies})"
        named[name] = replace(rules, name=name)
    return tuple(named.values())


def read_strategies(value: Names, option: str) -> tuple[Entrant, ...]:
    names = listed(value, option)
    if any(callable(name) or isinstance(name, Strategy) for name in names):
        raise InputError(
            "A strategy of your own is played from a file, so that it can be stored and sent. "
            "Save it as mine.py (in Jupyter, with %%writefile mine.py) and pass that name."
        )
    return tuple(find_all(map(str, names)))


def read_pool(value: Names) -> tuple[Entrant, ...]:
    pool = read_strategies(value, "-s")
    for entrant in pool:
        if pool.count(entrant) > 1:
            raise InputError(
                f"{entrant.label} is in the pool twice. Name it once, or use --lineup."
            )
    return pool


def read_share(value: float | str, option: str) -> float:
    """A small positive share, such as `0.1%` or `0.001`."""
    text = "" if isinstance(value, int) else "".join(str(value).split()).replace(",", ".")
    try:
        share = float(Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
    except (ArithmeticError, ValueError):
        share = 0.0
    if not 0 < share < (0.5 if text.endswith("%") else 0.1):
        guess = f" Did you mean {text}%?" if 0 < share < 50 and not text.endswith("%") else ""
        raise InputError(
            f"{option} must be a percentage above zero and under 50%, such as 0.1%, "
            f"or a fraction under 0.1, such as 0.001. It is {quoted(value)}.{guess}"
        )
    return share


def read_effort(games: Count | None, precision: float | str | None, usual: int) -> dict[str, Any]:
    """A study's games and precision. With a precision, the games are only a cap."""
    default = usual if precision is None else CAP_WITH_PRECISION
    return {
        "games": read_count(default if games is None else games, "--games"),
        "precision": None if precision is None else read_share(precision, "--precision"),
    }


def read_strategy(value: Name, option: str) -> Entrant:
    entrant, *others = read_strategies(value, option)
    if others:
        raise InputError(f"{option} takes one strategy.")
    return entrant
