"""Rules in a player's words."""

from reports.words import joined
from simulator.game.rules import KEYS, PRESETS, Rules
from simulator.game.shapes import Shape, shape_name

THE_GAME = (
    "The attacker lays a whole lead at once, with no more cards than the defender holds. The "
    "defender beats each card with a higher one of its suit or, on a plain card, any trump, and "
    "then leads; or else takes. The first player out wins, and the last with cards is the fool."
)

ABOUT_PRESETS = {
    "classic": "Fool with Couples: a lead is one card, or one or two pairs with or without a "
    "spare card.",
    "five": "Alexander Serebryakov's house version: pairs need an unpaired card, the spreader.",
    "prostoy": "Prostoy Durak: leads of one, three or five cards, and the defender takes only "
    "what is not beaten.",
    "simple": "Six cards in hand, and one card a bout.",
}

_CHOICES = {
    "all": "The defender beats the whole lead or takes all of it.",
    "partial": "The defender may beat part of the lead and take the rest.",
    "left_of_dealer": "Seat 1, on the dealer's left, leads first.",
    "right_of_dealer": "The seat on the dealer's right leads first, to the dealer.",
    "lowest_trump": "Whoever is dealt the lowest trump leads first.",
    "attacker_first": "After a bout the attacker draws first.",
    "defender_first": "After a bout the defender draws first.",
    "draw": "If the last two go out together, it is a draw.",
    "defender_loses": "If the last two go out together, the defender is the fool.",
}


def example(shape: Shape) -> str:
    """Such as `7 7 Q` for 2+1."""
    return " ".join(rank for rank, size in zip("79QKA6", shape, strict=False) for _ in range(size))


def shapes_with_examples(shapes: list[Shape] | tuple[Shape, ...], conjunction: str) -> str:
    return joined((f"{shape_name(shape)} ({example(shape)})" for shape in shapes), conjunction)


def sentence(rules: Rules, key: str) -> str:
    if key == "hand_size":
        return f"Players are dealt {rules.hand_size} and draw up to {rules.hand_size}."
    if key == "leads":
        return f"A lead may be {shapes_with_examples(rules.leads, 'or')}."
    if key == "max_players":
        return f"Up to {rules.max_players} can play."
    if key == "stall_limit":
        return f"Three or more stall after {rules.stall_limit:,} bouts with no discard or draw."
    return _CHOICES[getattr(rules, key)]


def describe(rules: Rules) -> list[str]:
    return [sentence(rules, key) for key in KEYS]


def difference(rules: Rules, base: Rules) -> str:
    """How one variant differs from another."""
    changes = []
    for key in rules.differences(base):
        if key != "leads":
            changes.append(sentence(rules, key))
            continue
        if added := [shape for shape in rules.leads if shape not in base.leads]:
            changes.append(f"It allows leads of {shapes_with_examples(added, 'and')}.")
        if dropped := [shape for shape in base.leads if shape not in rules.leads]:
            changes.append(f"It forbids leads of {shapes_with_examples(dropped, 'and')}.")
    if not changes:
        return f"{rules.name} has the same rules as {base.name}."
    return f"How {rules.name} differs from {base.name}: {' '.join(changes)}"


def house_rule_notes(variants: tuple[Rules, ...]) -> list[str]:
    """How each variant that is not a preset differs from its base."""
    return [
        difference(rules, PRESETS[rules.base]) for rules in variants if rules.spec not in PRESETS
    ]


def about(rules: Rules) -> str:
    return next(iter(house_rule_notes((rules,))), ABOUT_PRESETS[rules.base])


def who_leads_first(variants: tuple[Rules, ...]) -> list[str]:
    rules_in_use = dict.fromkeys(rules.first_lead for rules in variants)
    if len(rules_in_use) == 1:
        return [f"{sentence(variants[0], 'first_lead')} The last seat deals."]
    return [f"{rules.name}: {sentence(rules, 'first_lead')}" for rules in variants]
