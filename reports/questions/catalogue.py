"""What there is to choose from: `durak strategies` and `durak rules`."""

from reports.output.formats import wrapped
from reports.rule_words import ABOUT_PRESETS, describe, house_rule_notes
from simulator.game.house_rules import load_rules
from simulator.game.rules import CHOICES, KEYS, PRESETS, RANGES
from simulator.game.strategy import parameters_of
from strategies.registry import built_in

_THE_GAME = (
    "The attacker lays a whole lead at once, with no more cards than the defender holds. The "
    "defender beats each card with a higher one of its suit or, on a plain card, any trump, and "
    "then leads; or else takes. The first player out wins, and the last with cards is the fool."
)


def strategies_text() -> str:
    entries = []
    for name, strategy in built_in().items():
        lines = [name, wrapped(strategy.about, "    ")]
        if parameters := parameters_of(strategy).values():
            defaults = ", ".join(f"{each.name}={each.default:g}" for each in parameters)
            lines.append(wrapped(f"Parameters: {defaults}", "    "))
        entries.append("\n".join(lines))
    closing = "Set a parameter with -s hoarder:keep_from=12, or play your own with -s mine.py."
    return "\n\n".join([*entries, closing]) + "\n"


def rules_text(variant: str | None) -> str:
    if variant is None:
        return _overview()
    rules = load_rules(variant)
    about = house_rule_notes((rules,)) or [ABOUT_PRESETS[rules.base]]
    details = [wrapped(line, "    ").replace("    ", "  - ", 1) for line in describe(rules)]
    parts = [wrapped("\n".join([rules.name, *about])), wrapped(_THE_GAME), "\n".join(details)]
    return "\n\n".join(parts) + "\n"


def _overview() -> str:
    presets = [f"{name}\n{wrapped(ABOUT_PRESETS[name], '    ')}" for name in PRESETS]
    values = {key: f"{low} to {high:,}" for key, (low, high) in RANGES.items()}
    values |= {key: ", ".join(choices) for key, choices in CHOICES.items()}
    values["leads"] = 'shapes such as ["1", "2+1", "2+2+1"]'
    keys = [f"    {key:12} {values[key]}" for key in KEYS]
    house_rules = "A house-rule file is TOML, with a name, a base from above, and any of:"
    closing = "For one variant in full: durak rules five, or durak rules kitchen.toml"
    parts = [wrapped(_THE_GAME), "\n".join(presets), "\n".join([house_rules, *keys]), closing]
    return "\n\n".join(parts) + "\n"
