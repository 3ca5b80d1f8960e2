"""Variants as users give them: a preset, a TOML file, `PRESET:key=value` or a dict."""

import os
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from simulator.errors import InputError, quoted, unknown
from simulator.files import is_file, parse_toml, plain_word, read_text, with_known_keys
from simulator.game.keys import NO, YES
from simulator.game.rules import KEYS, OTHER_NAMES, PRESETS, SIZED_TEAMS, Rules
from simulator.warnings import warn

MAX_NAME_LENGTH = 200

# Well-known rules that have no key, by the words that people try for them.
_RULES_WE_LACK = {
    "joker|джокер": "jokers",
    "^(?:decks|колоды|колод)(?:=|$)|(?:two|double|две)_(?:deck|колод)": "more than one deck",
}
# What players call some house rules. Each word serves as a key, and as a variant.
_NICKNAMES = {
    name: settings
    for names, settings in {
        "проездной переводной_с_проездным proezdnoy": {"showing": "once_a_bout"},
        "бескозырка бескозырный без_козырей no_trumps": {"trumps": "none"},
        "двойной_козырь два_козыря потайной_козырь two_trumps": {"trumps": "two"},
        "пики_пиками": {"safe_suit": "spades"},
        "японский japanese": {"trumps": "diamonds", "safe_suit": "spades"},
        "обмен обмен_козыря swap exchange": {"trump_swap": "yes"},
        "пересдача misdeal": {"redeal": "five_of_a_suit"},
    }.items()
    for name in names.split()
}
_DURAK = "durak|дурак"
_WORDS_FOR_TEAMS = "partner|alliance|2v2|2x2|3v3|команд"

Variant = str | os.PathLike[str] | Mapping[str, Any]


def load_rules(variant: Variant | Rules) -> Rules:
    if isinstance(variant, Rules):
        return variant
    if isinstance(variant, Mapping):
        return _from_settings(variant)
    text = str(variant).strip()
    head, *changes = text.split(":")
    if preset_named(head):
        return _from_settings(_inline_settings(head, changes))
    if is_file(text) or text.lower().endswith(".toml"):
        return _from_file(text)
    _refuse_rules_we_lack(text)
    raise _unknown_preset("variant", head, ", or give a .toml file")


def changed(rules: Rules, key: str, value: object) -> Rules:
    """The rules with one key set, named after the change."""
    varied = _with_settings(rules, settings := _known_settings({key: value}, KEYS))
    return replace(varied, file="", name=":".join(map(varied.as_typed, settings)) or rules.name)


def _with_settings(rules: Rules, settings: Mapping[str, Any]) -> Rules:
    values = {key: KEYS[key].read(key, value) for key, value in settings.items()}
    if "teams" in settings:
        values["seats"] = seats = SIZED_TEAMS.get(plain_word(settings["teams"]), 0)
        values.setdefault("max_players", max(rules.max_players, seats))
    rules = replace(rules, **values)
    if rules.seats > rules.max_players:
        raise InputError(
            f"{rules.as_typed('teams')} seats {rules.seats} players, but max_players is "
            f"{rules.max_players}. Remove one of them."
        )
    return rules


def preset_named(name: object) -> Rules | None:
    """Or the preset that a nickname's house rule is played with. Either may be called Durak."""
    word = re.sub(f"^(?:{_DURAK})_|_(?:{_DURAK})$", "", plain_word(name))
    if settings := _NICKNAMES.get(word):
        return _with_settings(
            PRESETS["perevodnoy" if "showing" in settings else "podkidnoy"], settings
        )
    return PRESETS.get(OTHER_NAMES.get(word, word))


def _unknown_preset(kind: str, name: object, advice: str = "") -> InputError:
    if re.fullmatch(_DURAK, plain_word(name)):
        return InputError(
            f"{quoted(name)} is several games. The usual one is podkidnoy (подкидной), and "
            f"classic is Fool with Couples (дурак с пар). Choose from: {', '.join(PRESETS)}."
        )
    return unknown(kind, name, PRESETS, advice)


def _known_settings(written: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    given = {key: value for key, value in written.items() if value is not None}
    for key in given:
        _refuse_rules_we_lack(key)
    nicknames = [key for key in given if plain_word(key) in _NICKNAMES]
    meant = [pair for key in nicknames for pair in _meaning_of(key, given.pop(key)).items()]
    settings = with_known_keys(given, known)
    for key, value in meant:
        if settings.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice, once by another name. Give each rule once.")
    return settings


def _meaning_of(nickname: str, value: object) -> dict[str, object]:
    settings, word = _NICKNAMES[plain_word(nickname)], plain_word(value)
    if word in NO:
        return {}
    return dict(settings) if word in YES else dict.fromkeys(settings, value)


def _refuse_rules_we_lack(word: object) -> None:
    if re.search(_WORDS_FOR_TEAMS, plain_word(word)):
        raise InputError(f"For partnerships, add teams=yes to a preset in place of {quoted(word)}.")
    for pattern, rule in _RULES_WE_LACK.items():
        if re.search(pattern, plain_word(word)):
            raise InputError(f"Playing with {rule} is not supported, so remove {quoted(word)}.")


def _inline_settings(base: str, changes: list[str]) -> dict[str, str]:
    settings = {"base": base}
    for change in changes:
        key, equals, value = change.partition("=")
        _refuse_rules_we_lack(key)
        if not equals and plain_word(key) in _NICKNAMES:
            equals, value = "=", "yes"
        if not equals and (near := get_close_matches(plain_word(key), _NICKNAMES, 1, 0.8)):
            raise InputError(f"Cannot read {quoted(change)}. Did you mean {near[0]}?")
        if not equals or key in settings:
            raise InputError(f"Cannot read {quoted(change)}. Give each rule once, as key=value.")
        settings[key] = value
    return settings


def _from_file(path: str) -> Rules:
    text = read_text(path, "rule file")
    try:
        settings = parse_toml(text)
        rules = _from_settings(settings, Path(path).stem)
    except InputError as error:
        raise InputError(f"{quoted(path)}: {error}") from None
    if not set(map(plain_word, settings)) - {"name"}:
        warn(f"The rule file {quoted(path)} sets no rule, so it is the same as classic.")
    return replace(rules, file=path, file_text=text)


def _from_settings(written: Mapping[str, Any], default_name: str = "") -> Rules:
    settings = _known_settings(written, ("name", "base", *KEYS))
    base = settings.pop("base", "classic")
    if not (preset := preset_named(base)):
        raise _unknown_preset("base", base)
    name = settings.pop("name", default_name)
    rules = _with_settings(preset, settings)
    return replace(rules, name=_checked_name(name) or default_name or rules.spec)


def _checked_name(name: object) -> str:
    if not isinstance(name, str | int):
        raise InputError(f"name must be text in quotes, not {quoted(name)}.")
    text = unicodedata.normalize("NFC", " ".join(str(name).split()))
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"The name is over the limit of {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in text):
        raise InputError(f"The name {quoted(text)} holds a control character. Remove it.")
    return text
