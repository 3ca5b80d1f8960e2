"""Rules in a player's words."""

from collections.abc import Iterable
from dataclasses import replace

from reports.text.names import capital, name_of, rule_phrase
from simulator.game.rules import ABOUT_PRESETS, KEYS, PRESETS, Rules
from simulator.game.setting import Setting
from simulator.words import joined

_THE_END = "The first player out wins, and the last with cards is the fool."
_THE_BOUT = (
    "In each bout the attacker leads, with no more cards than the defender holds. If the defender "
    "beats each card, all are discarded and he leads next. Otherwise he takes them."
)
_BEATING = "A card is beaten by a higher one of its suit, and aces are high."
_TRUMPING = "One suit is trumps, and beats the others{}."


def the_basics(rules: Rules) -> list[str]:
    """The aim, what beats what and how a bout goes."""
    aim = "Partners take turns, and win once they are all out." if rules.has_teams else _THE_END
    trumping = _TRUMPING.format(" except spades" * rules.has_safe_suit)
    beating = _BEATING if rules.trumps == "none" else f"{_BEATING} {trumping}"
    return [f"Get rid of your cards. {aim}", beating, _THE_BOUT]


def the_game(variants: Iterable[Rules]) -> str:
    """The basics that they share, or else the usual ones. It leaves teams aside."""
    first, *others = {" ".join(the_basics(replace(rules, teams="no"))) for rules in variants}
    return the_game([Rules()]) if others else first


def for_a_newcomer(rules: Rules, players: int) -> list[str]:
    """The basics, and only then the details."""
    aim, beating, bout = the_basics(rules)
    left_out = {"max_players", "later_lead", "teams", "full_deal", "trumps", "hand_size"}
    left_out |= {"stall_limit"} if players == 2 and rules.passing == "none" else set()
    keys = [key for key in rules.keys_worth_telling if key not in left_out]
    keys.sort(key=lambda key: key in ("first_lead", "stall_limit"))
    stock = f"{rules.sentence('hand_size')} The cards that are left to draw are the stock."
    return [aim, f"{beating} {rules.sentence('trumps')}", bout, stock, *map(rules.sentence, keys)]


def difference(rules: Rules, base: Rules) -> str:
    """How one variant differs from another."""
    changes = [
        sentence
        for key in rules.differences(base)
        for sentence in KEYS[key].changes(getattr(rules, key), getattr(base, key))
    ]
    if idle := rules.idle_trump_keys:
        changes.append(
            f"But nothing comes of {joined(rule_phrase(rules, key) for key in idle)} here."
        )
    if not changes:
        return f"{capital(name_of(rules))} has the same rules as {name_of(base)}."
    return f"{capital(name_of(rules))} differs from {name_of(base)} as follows. {' '.join(changes)}"


def house_rule_notes(variants: tuple[Rules, ...]) -> list[str]:
    """How each variant that is not a preset differs from its base."""
    return [
        difference(rules, PRESETS[rules.base]) for rules in variants if rules.spec not in PRESETS
    ]


def about(rules: Rules) -> str:
    return next(iter(house_rule_notes((rules,))), ABOUT_PRESETS[rules.base])


def scale_note(settings: Iterable[Setting]) -> str:
    """For figures that set games with teams beside games without."""
    if len({setting.rules.has_teams for setting in settings}) < 2:
        return ""
    return (
        "Loss shares with and without teams have different scales: a fair side loses 50 games in "
        "100, but a fair player of four loses 25. So each is judged against its fair share."
    )


def who_leads_first(variants: tuple[Rules, ...]) -> list[str]:
    rules_in_use = dict.fromkeys(rules.first_lead for rules in variants)
    if len(rules_in_use) == 1:
        return [f"{variants[0].sentence('first_lead')} The last seat deals."]
    return [f"{capital(name_of(rules))}: {rules.sentence('first_lead')}" for rules in variants]


def seat_name(seat: int, setting: Setting) -> str:
    """By its part in the game, if it has one."""
    leaders = {"left_of_dealer": 1, "right_of_dealer": setting.players - 1}
    if setting.rules.has_teams:  # Both of those leaders sit on an odd seat, and the dealer doesn't.
        odd_side = (
            "the first leader's side" if setting.rules.first_lead in leaders else "seat 1's side"
        )
        return odd_side if seat % 2 else "the dealer's side"
    if seat == leaders.get(setting.rules.first_lead):
        return "the first leader"
    return "the dealer" if seat == setting.players else f"seat {seat}"
