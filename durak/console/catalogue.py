"""What there is to choose from: `durak strategies` and `durak rules`."""

from reports.text.rules import about, the_basics, the_game
from reports.text.wrapping import wrapped
from simulator.game.house_rules import load_rules
from simulator.game.rules import ABOUT_PRESETS, KEYS, PRESETS
from simulator.players.strategy import parameters_of
from strategies.registry import built_in


def strategies_text() -> str:
    entries = []
    for name, strategy in built_in().items():
        lines = [name, wrapped(strategy.about, "    ")]
        if parameters := parameters_of(strategy).values():
            defaults = ", ".join(f"{each.name}={each.default:g}" for each in list(parameters)[:8])
            if len(parameters) > 8:
                defaults += f", and {len(parameters) - 8} more (see docs/strong-play.md)"
            lines.append(wrapped(f"Parameters: {defaults}", "    "))
        entries.append("\n".join(lines))
    closing = "Set a parameter with -s hoarder:keep_from=12, or play your own with -s mine.py."
    return "\n\n".join([*entries, closing]) + "\n"


def rules_text(variant: str | None) -> str:
    if variant is None:
        return _overview()
    rules = load_rules(variant)
    details = [wrapped(line, "    ").replace("    ", "  - ", 1) for line in rules.sentences()]
    game = " ".join(the_basics(rules))
    parts = [wrapped("\n".join([rules.name, about(rules)])), wrapped(game), "\n".join(details)]
    parts.append(wrapped(f"In a rule file or a command, its leads are {rules.written('leads')}."))
    return "\n\n".join(parts) + "\n"


def _overview() -> str:
    presets = [f"{name}\n{wrapped(ABOUT_PRESETS[name], '    ')}" for name in PRESETS]
    keys = [f"    {name:13} {key.values}" for name, key in KEYS.items()]
    house_rules = "A house-rule file is TOML, with a name, a base from above, and any of:"
    closing = "For one variant in full: durak rules five, or durak rules kitchen.toml"
    parts = [
        wrapped(the_game(PRESETS.values())),
        "\n".join(presets),
        "\n".join([house_rules, *keys]),
        closing,
    ]
    return "\n\n".join(parts) + "\n"
