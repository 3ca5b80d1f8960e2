"""The tables that `master` learns at: the presets, and a wide random spread of house rules."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np

from simulator.game.keys import Choice
from simulator.game.rules import KEYS, PRESETS, Rules, Setup
from simulator.game.shapes import SHAPES
from simulator.native.records import Array

Table = tuple[Rules, int, int]  # With the deck and the number of players.

HAND_SIZES = (3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8)
DECKS = (20, 24, 24, 28, 32, 40, 44, 48, *[36] * 10, *[52] * 4)
PLAYERS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7)
ATTACK_LIMITS = (1, 2, 3, 4, 5, 5, 7, 8, 10, 52, 52)
CHANCE_OF_A_CHANGE = 0.25  # For each rule.
# Two who may pass can go round in circles, which a network comes to like unless they end in stalls.
LONGEST_STALL, LONGEST_STALL_OF_TWO = 100, 10

# Of 100,000 rounds: two players and 36 cards under each preset, and then all its tables.
_SHARES = {
    "classic": (6500, 5500),
    "five": (3000, 800),
    "prostoy": (600, 600),
    "simple": (1000, 600),
    "podkidnoy": (10_000, 2000),
    "perevodnoy": (2200, 1400),
}
# House rules: for two players and 36 cards, and then at any table.
_HOUSE_RULES = (42_000, 23_000)
# There is less to learn among four or more, or if attacks cannot grow. These shares are kept.
_SHARE_OF_CROWDS, _SHARE_OF_FIXED_ATTACKS = 0.4, 0.6


def house_rules(rng: random.Random) -> Table:
    """A preset with some rules changed, at a table that can be dealt."""
    while True:
        base = rng.choice(list(PRESETS.values()))
        changes = {
            name: rng.choice(list(key.sentences))
            for name, key in KEYS.items()
            if isinstance(key, Choice)
        }
        drawn = {
            **changes,
            "hand_size": rng.choice(HAND_SIZES),
            "attack_limit": rng.choice(ATTACK_LIMITS),
            "leads": _leads(rng, base),
        }
        kept = {name: value for name, value in drawn.items() if rng.random() < _chance(name)}
        rules = replace(base, max_players=7, **kept)  # type: ignore[arg-type]
        deck, players = rng.choice(DECKS), rng.choice(PLAYERS)
        if not rules.obstacle(deck, players):
            return replace(rules, name=rules.spec), deck, players


def _chance(key: str) -> float:
    return CHANCE_OF_A_CHANGE * (2 if key in ("hand_size", "leads") else 1)


def _leads(rng: random.Random, base: Rules) -> tuple[tuple[int, ...], ...]:
    """The base's shapes, with a few or with many of them switched."""
    switching = rng.choice((0.05, 0.1, 0.3))
    return tuple(
        shape
        for shape in SHAPES
        if shape == (1,) or (shape in base.leads) != (rng.random() < switching)
    )


def wide_spread(seed: int) -> list[Table]:
    """Each is as likely as the next to be played, so the usual tables come many times."""
    rng, tables = random.Random(seed), list[Table]()
    for name, (for_two, for_all) in _SHARES.items():
        rules = PRESETS[name]
        sizes = [size for size in product((36, 52), range(2, 8)) if not rules.obstacle(*size)]
        tables += [(rules, 36, 2)] * for_two + [(rules, *size) for size in sizes] * (
            for_all // len(sizes)
        )
    for_two, for_any = _HOUSE_RULES
    drawn = filter(partial(_is_kept, rng), iter(partial(house_rules, rng), None))
    tables += islice(drawn, for_any)
    return tables + [(rules, 36, 2) for rules, _, _ in islice(drawn, for_two)]


def harder_spread(seed: int) -> list[Table]:
    """The wide spread, with more of the tables at which a trained network has most to learn."""
    return [table for table in wide_spread(seed) for _ in range(_repeats(table))]


def _repeats(table: Table) -> int:
    rules, _, players = table
    return 2 ** ((rules.passing != "none") + (rules.throw_in == "none")) if players == 2 else 1


def _is_kept(rng: random.Random, table: Table) -> bool:
    rules, _, players = table
    share = 1.0 if rules.attack_can_grow else _SHARE_OF_FIXED_ATTACKS
    return rng.random() < share * (1.0 if players < 4 else _SHARE_OF_CROWDS)


def setups_of(tables: Sequence[Table]) -> Array:
    """As training plays them, with no patience for a long stall."""
    setups = np.array([rules.setup(*size) for rules, *size in tables], Setup.dtype())
    longest = np.where(setups["players"] == 2, LONGEST_STALL_OF_TWO, LONGEST_STALL)
    setups["stall_limit"] = np.minimum(setups["stall_limit"], longest)
    return setups


def is_within_the_spread(rules: Rules, deck: int) -> bool:
    return rules.hand_size >= min(HAND_SIZES) and deck >= min(DECKS)


def is_well_practised(rules: Rules, deck: int, players: int) -> bool:
    """Whether it plays like a preset. Elsewhere in the spread, a short training gains clearly."""
    if rules.attack_can_grow and (deck, players) == (52, 2):
        return False  # Its games are the longest of all, and few were played.
    minor = {"first_lead", "last_bout", "refill", "max_players", "stall_limit", "full_deal"}
    return deck in (36, 52) and any(minor >= {*rules.differences(own)} for own in PRESETS.values())
