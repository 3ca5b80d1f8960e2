"""What prose calls a variant or a setting. Commands and data use the short names instead."""

import re
from collections.abc import Container, Iterable, Sequence

from reports.text.numbers import players_in_words
from simulator.game.rules import KEYS, PRESETS, Rules
from simulator.game.setting import Setting
from simulator.game.shapes import Shape, example
from simulator.words import NUMBER_WORDS, capitalised, joined

MOST_GAMES_NAMED = 3

_COPY = r" \(\d+\)$"  # What tells apart two variants of one name.
_TITLES = {"classic": "Fool with Couples", "five": "Five", "simple": "one-card Durak"}

# Each is singular, so that it can be the subject of a verdict.
_RULE_PHRASES: dict[str, str | dict[str, str]] = {
    "hand_size": "a hand of {}",
    "leads": "leading {}",
    "defence": {"all": "beating all or nothing", "partial": "a partial defence"},
    "first_lead": {
        "left_of_dealer": "starting on the dealer's left",
        "right_of_dealer": "starting on the dealer's right",
        "lowest_trump": "starting with the lowest trump",
    },
    "refill": {
        "attacker_first": "the attacker drawing first",
        "defender_first": "the defender drawing first",
    },
    "last_bout": {"draw": "allowing draws", "defender_loses": "playing without draws"},
    "max_players": "room for {}",
    "stall_limit": "a stall after {} bouts",
    "throw_in": {
        "none": "playing without throw-ins",
        "attacker": "throwing in by the attacker",
        "neighbours": "throwing in by neighbours",
        "all": "throwing in by everyone",
    },
    "after_take": {"throw_in": "throwing in after a take", "nothing": "ending the bout at a take"},
    "attack_limit": "an attack of up to {}",
    "opening_limit": {
        "none": "a full first bout",
        "first_bout": "a short first bout",
        "until_discard": "a limit until the first discard",
    },
    "passing": {
        "none": "playing without passes",
        "always": "passing on",
        "after_first_bout": "passing on after the first bout",
    },
    "full_deal": {"no": "keeping a card to turn up", "yes": "dealing the whole deck"},
    "teams": {"no": "playing without teams", "yes": "playing in teams"},
    "later_lead": {
        "same": "starting every game alike",
        "left_of_dealer": "starting later games on the fool's left",
        "right_of_dealer": "starting later games on the fool's right",
    },
    "trumps": {
        "turn_up": "turning up the trump",
        "diamonds": "playing with diamonds as trumps",
        "none": "playing without trumps",
        "two": "a second trump",
    },
    "safe_suit": {"none": "trumping any suit", "spades": "beating spades only with spades"},
    "trump_swap": {"no": "leaving the turn-up alone", "yes": "swapping the lowest trump"},
    "showing": {
        "no": "playing without showing",
        "once_a_bout": "showing a trump once a bout",
        "once_a_game": "showing a trump once a game",
    },
    "redeal": {
        "none": "playing every deal",
        "five_of_a_suit": "a redeal for five of a suit",
        "one_colour": "a redeal for one colour",
        "no_trump": "a redeal for no trump",
    },
}
_OUR_WORDS = (
    *PRESETS.keys() - _TITLES.keys(),
    *_TITLES.values(),
    "a deck of ",
    *(
        phrase.partition("{")[0]
        for phrases in _RULE_PHRASES.values()
        for phrase in ([phrases] if isinstance(phrases, str) else phrases.values())
    ),
)


def rule_phrase(rules: Rules, key: str) -> str:
    phrases, value = _RULE_PHRASES[key], getattr(rules, key)
    if key == "teams" and rules.seats:
        return f"playing in teams of {NUMBER_WORDS[rules.seats // 2]}"
    if isinstance(phrases, dict):
        return phrases[value]
    return phrases.format(_leads_phrase(rules) if key == "leads" else value)


def _leads_phrase(rules: Rules) -> str:
    """By its changes from the preset, if those are fewer than its leads."""

    def listed(shapes: Iterable[Shape]) -> str:
        return joined((example(shape).replace(" ", "-") for shape in shapes), "or")

    allowed, usual = rules.leads, PRESETS[rules.base].leads
    changes = {
        "also": [shape for shape in allowed if shape not in usual],
        "never": [shape for shape in usual if shape not in allowed],
    }
    if not 0 < sum(map(len, changes.values())) < len(allowed):
        return f"only {listed(allowed)}"
    return " but ".join(f"{word} {listed(shapes)}" for word, shapes in changes.items() if shapes)


def name_parts(rules: Rules) -> tuple[str, list[str]]:
    """The game and the changes to it that its name spells out. Either may be empty."""
    name = re.sub(_COPY, "", rules.name)
    pieces, changes = name.split(":"), list[str]()
    while pieces and (key := pieces[-1].partition("=")[0]) in KEYS and "=" in pieces[-1]:
        changes.insert(0, rule_phrase(rules, key))
        pieces.pop()
    game, changes = ":".join(pieces), list(dict.fromkeys(changes))  # A key may be set twice.
    if game in PRESETS and (changes or rules == PRESETS[game]):
        game = _TITLES.get(game, game)
    elif game in _TITLES.values():  # A user's name must not pass for the preset's.
        changes.insert(0, "house rules")
    return game, changes


def name_of(rules: Rules) -> str:
    """Such as `Five`, `a hand of 4` or `podkidnoy (a hand of 4)`. A user's own name is kept."""
    game, changes = name_parts(rules)
    name = f"{game} ({', '.join(changes)})" if game and changes else game or ", ".join(changes)
    return name + "".join(re.findall(_COPY, rules.name))


def capital(name: str) -> str:
    """For the start of a sentence or a heading. A name that a user chose stays as it is."""
    return capitalised(name) if name.startswith(_OUR_WORDS) else name


def game_of(setting: Setting) -> str:
    return f"{capital(name_of(setting.rules))}, {setting.deck} cards"


def table_of(setting: Setting) -> str:
    return f"{game_of(setting)}, {setting.players} players"


def games_named(variants: Iterable[Rules]) -> str:
    """Of several variants it names only the games, without their changes."""
    variants = list({rules.name: rules for rules in variants}.values())
    games = dict.fromkeys(name_parts(r)[0] or name_of(PRESETS[r.base]) for r in variants)
    if len(variants) == 1 and name_parts(variants[0])[0]:
        return name_of(variants[0])
    return joined(games) if len(games) <= MOST_GAMES_NAMED else "Durak"


def titled(settings: Sequence[Setting], question: str) -> str:
    """Such as `Five: who beats whom?`. A lone setting is named in full."""
    games = capital(games_named(setting.rules for setting in settings))
    return f"{table_of(settings[0]) if len(settings) == 1 else games}: {question}"


def where(some: Sequence[Setting], among: Sequence[Setting] = ()) -> str:
    """The tables of a claim, such as `in Five with two players`. It always names the game."""
    among, games = among or some, games_named(each.rules for each in among or some)
    if len(some) == 1:
        return f"in {name_of(some[0].rules)} {_with(some, ('players', 'deck'))}"
    if len(some) == len(among):
        return f"at {'both' if len(some) == 2 else f'all {len(some)}'} tables of {games}"
    if (telling := _telling(some, among)) is None:
        return f"at {len(some)} of the {len(among)} tables of {games}"
    if "variant" in telling:
        games = joined(dict.fromkeys(name_of(setting.rules) for setting in some), "or")
    return f"in {games} {_with(some, telling)}".strip()


def with_whom(some: Sequence[Setting], among: Sequence[Setting]) -> str:
    """The tables of a claim that names its game itself, such as `with two or three players`."""
    if (telling := _telling(some, among)) is None:
        return f"at {len(some)} of the {len(among)} tables"
    return _with(some, {"players", *telling})


def _telling(some: Sequence[Setting], among: Sequence[Setting]) -> list[str] | None:
    """The columns whose values set some settings apart from the others, if any do."""
    values = {name: {each.columns[name] for each in some} for name in some[0].columns}
    fitting = [s for s in among if all(s.columns[name] in values[name] for name in values)]
    if len(fitting) > len(some):
        return None
    return [name for name in values if values[name] != {s.columns[name] for s in among}]


def _with(settings: Sequence[Setting], columns: Container[str]) -> str:
    sizes = {
        "players": players_in_words(setting.players for setting in settings),
        "deck": f"{joined(dict.fromkeys(setting.deck for setting in settings), 'or')} cards",
    }
    told = [words for name, words in sizes.items() if name in columns]
    return f"with {' and '.join(told)}" if told else ""
