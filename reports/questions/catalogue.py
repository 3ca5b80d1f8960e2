"""What there is to choose from: `durak strategies` and `durak rules`."""

from reports.output.formats import wrapped
from reports.rule_words import ABOUT_PRESETS, THE_GAME, about, describe
from simulator.game.house_rules import load_rules
from simulator.game.rules import CHOICES, KEYS, PRESETS, RANGES
from simulator.game.strategy import parameters_of
from strategies.registry import built_in


def strategies_text() -> str:
    entries = []
    for name, strategy in built_in().items():
        lines = [name, wrapped(strategy.about, "    ")]
        if parameters := parameters_of(strategy).values():
            defaults = ", ".join(f"{each.name}={each.default:g}" for each in list(parameters)[:8])
            defaults += f", and {len(parameters) - 8} more (see docs/strong-play.md)" * (
                len(parameters) > 8
            )
            lines.append(wrapped(f"Parameters: {defaults}", "    "))
        entries.append("\n".join(lines))
    closing = "Set a parameter with -s hoarder:keep_from=12, or play your own with -s mine.py."
    return "\n\n".join([*entries, closing]) + "\n"


def rules_text(variant: str | None) -> str:
    if variant is None:
        return _overview()
    rules = load_rules(variant)
    details = [wrapped(line, "    ").replace("    ", "  - ", 1) for line in describe(rules)]
    parts = [wrapped("\n".join([rules.name, about(rules)])), wrapped(THE_GAME), "\n".join(details)]
    return "\n\n".join(parts) + "\n"


def _overview() -> str:
    presets = [f"{name}\n{wrapped(ABOUT_PRESETS[name], '    ')}" for name in PRESETS]
    values = {key: f"{low} to {high:,}" for key, (low, high) in RANGES.items()}
    values |= {key: ", ".join(choices) for key, choices in CHOICES.items()}
    values["leads"] = 'shapes such as ["1", "2+1", "2+2+1"]'
    keys = [f"    {key:12} {values[key]}" for key in KEYS]
    house_rules = "A house-rule file is TOML, with a name, a base from above, and any of:"
    closing = "For one variant in full: durak rules five, or durak rules kitchen.toml"
    parts = [wrapped(THE_GAME), "\n".join(presets), "\n".join([house_rules, *keys]), closing]
    return "\n\n".join(parts) + "\n"
