"""The rules and the opponents that a request may choose. None of its words is taken for a file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from durak.inputs.parsing import read_decks
from reports.text.names import capital, name_of, rule_phrase
from simulator.errors import InputError, quoted, spelled
from simulator.files import plain_word, whole_number
from simulator.game.house_rules import changed, load_rules, preset_named
from simulator.game.keys import Number, OneOf
from simulator.game.rules import ABOUT_PRESETS, KEYS, PRESETS, Rules
from simulator.game.setting import Setting
from simulator.game.shapes import SHAPES, example, shape_name
from simulator.limits import DECK_SIZES, FULL_DECK_SIZE, MAX_PLAYERS
from simulator.players.player import Player
from simulator.words import capitalised
from strategies.registry import built_in, find, split_alias

Json = dict[str, Any]

# The simple strategies change places from one variant to another, but these stay in order.
LEVELS = {
    "master:slips=0.5": "Beginner",
    "master:slips=0.25": "Amateur",
    "master:slips=0.1": "Regular",
    "master": "Master",
    "grandmaster": "Grandmaster",
}
_BETWEEN_CHANGES = r"[:;,\s]+(?=[^\W\d][\w-]*\s*=)"


def _control(name: str) -> Json:
    """What the page needs to offer a rule key."""
    key, control = KEYS[name], {"name": name, "title": KEYS[name].title}
    if isinstance(key, Number):
        return control | {"min": key.low, "max": key.high}
    if isinstance(key, OneOf):
        words = {each: rule_phrase(changed(Rules(), name, each), name) for each in key.sentences}
        return control | {
            "oneOf": [{"value": v, "label": capitalised(w)} for v, w in words.items()]
        }
    return control | {"anyOf": [{"value": shape_name(s), "label": example(s)} for s in SHAPES]}


class Menu:
    """The built-ins, and what was named on the command line."""

    def __init__(
        self,
        variants: Sequence[Rules],
        opponents: Sequence[Player],
        deck: int = 36,
        players: int = 2,
    ) -> None:
        self._variants, self._deck, self._players = variants, deck, players
        self._opponents = {each.spec: each for each in opponents}

    def listed(self) -> Json:
        offered = {spec: each.label for spec, each in self._opponents.items()}
        return {
            "variants": [
                {
                    "value": replace(rules, file="").spec,
                    "label": capital(name_of(rules)),
                    "about": ABOUT_PRESETS[rules.base] if rules == PRESETS[rules.base] else "",
                    "rules": {key: rules.written(key) for key in KEYS},
                }
                for rules in dict.fromkeys([*self._variants, *PRESETS.values()])
            ],
            "opponents": [
                {"value": spec, "label": name} for spec, name in (LEVELS | offered).items()
            ],
            "usualOpponent": next(iter(offered), "master"),
            "usualDeck": self._deck,
            "usualPlayers": self._players,
            "decks": list(DECK_SIZES),
            # `later_lead` needs an evening, and the page plays single games.
            "keys": [_control(key) for key in KEYS if key != "later_lead"],
        }

    def opponent(self, spec: str) -> Player:
        if spec in self._opponents:
            return self._opponents[spec]
        if (bare := split_alias(spec)[1]) in LEVELS or bare in built_in():
            return find(f"{LEVELS[spec]}={spec}" if spec in LEVELS else spec)
        raise InputError(
            f"This server does not offer the opponent {quoted(spec)}. To play it, start durak "
            "serve with that name in --against."
        )

    def rules(self, variant: str) -> Rules:
        """A preset or a rule file that is on offer, with any changes. Later ones override."""
        base, *changes = re.split(_BETWEEN_CHANGES, variant.strip(": "))
        for offered in self._variants:
            if base in (offered.name, offered.file, Path(offered.file).name) and not preset_named(
                base
            ):
                return self.rules(":".join([replace(offered, file="").spec, *changes]))
        if not preset_named(base.partition(":")[0]):
            for nearest in get_close_matches(plain_word(base), PRESETS, 1, cutoff=0.8):
                raise InputError(f"There are no rules {quoted(base)}. Did you mean {nearest}?")
            raise InputError(
                f"This server does not offer the rules {quoted(base)}. Use a preset with any "
                "key=value changes, or start durak serve with your rule file in --variant."
            )
        base = re.sub(r"^(\w+):\1$", r"\1", base)  # A refusal suggests changes with their preset.
        if ":" in base:
            raise InputError("Write each house rule as key=value, as in hand_size=7.")
        pairs = (change.partition("=") for change in changes)
        rules = load_rules({"base": base} | {plain_word(key): value for key, _, value in pairs})
        alike = (each for each in self._variants if each == rules and each.seats == rules.seats)
        return next(alike, rules)

    def seats(self, asked: Json) -> Json:
        """The numbers of players that some rules and a deck can seat, and what each rule says."""
        rules, deck = self._game(asked)
        return {
            "name": capital(name_of(rules)),
            "players": [n for n in range(2, MAX_PLAYERS + 1) if not rules.obstacle(deck, n)],
            "sentences": {key: rules.sentence(key) for key in KEYS},
        }

    def setting(self, asked: Json) -> Setting:
        rules, deck = self._game(asked)
        players = whole_number(asked.get("players", 2), "“Players”", 2, MAX_PLAYERS)
        if rules.obstacle(deck, players):
            raise InputError(
                f"These rules cannot seat {players} players with {deck} cards. Change “Players”, "
                "“Deck” or the house rules."
            )
        return Setting(rules, deck, players)

    def _game(self, asked: Json) -> tuple[Rules, int]:
        size = whole_number(asked.get("deck", 36), "“Deck”", 1, FULL_DECK_SIZE)
        with spelled({name: f"“{key.title}”" for name, key in KEYS.items()}):
            return self.rules(str(asked.get("variant", "classic"))), read_decks(size, "“Deck”")[0]
