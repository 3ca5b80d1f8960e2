"""The settings that `master` learns at: the presets, and a wide random spread of house rules."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np

from simulator.game.keys import OneOf
from simulator.game.rules import KEYS, PRESETS, TEAM_SIZES, TRUMP_KEYS, Rules, Setup
from simulator.game.setting import Setting
from simulator.game.shapes import SHAPES
from simulator.native.records import Array

HAND_SIZES = (3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8)
DECKS = (20, 24, 24, 28, 32, 40, 44, 48, *[36] * 10, *[52] * 4)
PLAYERS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7)
ATTACK_LIMITS = (1, 2, 3, 4, 5, 5, 7, 8, 10, 52, 52)
CHANCE_OF_A_CHANGE = 0.25  # For each rule.
# Players can take or pass in circles, which a network comes to like unless they end in stalls.
LONGEST_STALL = 10

# Of 100,000 rounds: each preset for two with 36 cards, for two with 52, and at all its settings.
_SHARES = {
    "classic": (5500, 500, 4500),
    "five": (2400, 250, 800),
    "prostoy": (600, 150, 600),
    "simple": (1000, 150, 600),
    "podkidnoy": (7500, 1200, 1700),
    "perevodnoy": (2200, 800, 1200),
}
# House rules: for two players and 36 cards, and then at any setting.
_HOUSE_RULES = (51_000, 17_350)
_MOST_NEED = 4
# Other keys change no move, or have a curriculum of their own.
_DRAWN = (
    *("defence", "first_lead", "refill", "last_bout", "throw_in", "after_take", "opening_limit"),
    *("passing", "full_deal"),
)

# Of 10,000 rounds in teams: each preset for four with 36 cards, and at each of its other settings.
_TEAM_SHARES = {
    "classic": (1500, 100),
    "five": (300, 50),
    "prostoy": (300, 50),
    "simple": (200, 50),
    "podkidnoy": (2400, 400),
    "perevodnoy": (1100, 200),
}
_TEAM_HOUSE_RULES = 1650

# The rules about trumps, each by how much there is to learn of it.
_TRUMP_RULES = (
    ({"trumps": "none"}, 24),
    ({"trumps": "two"}, 16),
    ({"safe_suit": "spades"}, 12),
    ({"trumps": "diamonds", "safe_suit": "spades"}, 12),
    ({"showing": "once_a_bout"}, 12),
    ({"showing": "once_a_game"}, 8),
    ({"trumps": "diamonds"}, 3),
    ({"trump_swap": "yes"}, 5),
)
_USUAL_BASES = ("podkidnoy", "podkidnoy", "perevodnoy", "perevodnoy", "classic")
_USUAL_PLAYERS = (2, 2, 2, 2, 3, 4, 4, 4)
TRUMP_SETTINGS = 10_000


def house_rules(rng: random.Random) -> Setting:
    """A preset with some rules changed, at a setting that can be dealt."""
    while True:
        base = rng.choice(list(PRESETS.values()))
        changes = {
            name: rng.choice(list(key.sentences))
            for name, key in KEYS.items()
            if isinstance(key, OneOf) and name in _DRAWN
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
            return Setting(replace(rules, name=rules.spec), deck, players)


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


def master_curriculum(seed: int) -> list[Setting]:
    """Each is as likely as the next to be played, so the usual settings come many times."""
    rng, settings = random.Random(seed), list[Setting]()
    for name, (with_36, with_52, for_all) in _SHARES.items():
        rules = PRESETS[name]
        sizes = [size for size in product((36, 52), range(2, 8)) if not rules.obstacle(*size)]
        settings += [Setting(rules, 36, 2)] * with_36 + [Setting(rules, 52, 2)] * with_52
        settings += [Setting(rules, *size) for size in sizes] * (for_all // len(sizes))
    for_two, for_any = _HOUSE_RULES
    drawn = iter(partial(house_rules, rng), None)
    settings += islice(_by_need(drawn, rng), for_any)
    return [
        *settings,
        *islice(_by_need((Setting(rules, 36, 2) for rules, _, _ in drawn), rng), for_two),
    ]


def team_curriculum(seed: int) -> list[Setting]:
    rng, settings = random.Random(seed), list[Setting]()
    for name, (usual, others) in _TEAM_SHARES.items():
        rules = replace(PRESETS[name], teams="yes", max_players=max(TEAM_SIZES))
        for size in product((36, 52), TEAM_SIZES):
            if not rules.obstacle(*size):
                settings += [Setting(rules, *size)] * (usual if size == (36, 4) else others)
    drawn = (
        Setting(replace(rules, teams="yes"), deck, rng.choice((4, 4, 6)))
        for rules, deck, _ in iter(partial(house_rules, rng), None)
    )
    return [*settings, *islice((each for each in drawn if not each.obstacle), _TEAM_HOUSE_RULES)]


def trump_curriculum(seed: int) -> list[Setting]:
    """Mostly one such rule on a usual preset; else two, other house rules as well, or teams."""
    rng, settings = random.Random(seed), list[Setting]()
    changes, shares = zip(*_TRUMP_RULES, strict=True)
    while len(settings) < TRUMP_SETTINGS:
        usual = PRESETS[rng.choice(_USUAL_BASES)], 36, rng.choice(_USUAL_PLAYERS)
        rules, deck, players = house_rules(rng) if rng.random() < 0.2 else usual
        for change in rng.choices(changes, shares, k=1 + (rng.random() < 0.15)):
            rules = replace(rules, **change)
        if rules.showing != "no" and rules.passing == "none":
            rules = replace(rules, passing="always")
        if players in TEAM_SIZES and rng.random() < 0.25:
            rules = replace(rules, teams="yes")
        if not (rules.obstacle(deck, players) or rules.has_usual_trumps):
            settings.append(Setting(rules, deck, players))
    return settings


def _by_need(settings: Iterable[Setting], rng: random.Random) -> Iterator[Setting]:
    return (setting for setting in settings if rng.random() * _MOST_NEED < _need(setting))


def _need(setting: Setting) -> float:
    """How much there is to learn there, where 1 is usual. It is most far from the presets."""
    rules, _, players = setting
    need = 2.5 if rules.hand_size == min(HAND_SIZES) else 1.0
    need *= 1.6 if rules.passing != "none" and rules.throw_in == "none" else 1.0
    return need * (0.4 if players >= 4 else 1.0)


def setups_of(settings: Sequence[Setting]) -> Array:
    """The settings as training plays them: a game that goes in circles soon stalls."""
    setups = np.array([each.setup for each in settings], Setup.dtype())
    setups["stall_limit"] = np.minimum(setups["stall_limit"], LONGEST_STALL)
    return setups


def is_within_the_curriculum(rules: Rules, deck: int) -> bool:
    return rules.hand_size >= min(HAND_SIZES) and deck >= min(DECKS)


def is_well_practised(rules: Rules, deck: int, players: int) -> bool:
    """Whether it plays like a preset. Elsewhere, a short training gains clearly."""
    if rules.attack_can_grow and (deck, players) == (52, 2):
        return False  # Its games are the longest of all, and few were played.
    if len({*rules.differences(Rules())} & {"trumps", "trump_swap", "showing"}) > 1:
        return False  # They seldom came together.
    minor = {"first_lead", "last_bout", "refill", "max_players", "stall_limit", "full_deal"}
    minor |= {"teams", "later_lead", *TRUMP_KEYS}
    return deck in (36, 52) and any(
        minor >= {*rules.differences(preset)} for preset in PRESETS.values()
    )
