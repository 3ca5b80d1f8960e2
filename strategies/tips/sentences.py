"""A tip as one would say it."""

from simulator.game.cards import ACE, JACK
from simulator.game.rules import Rules
from simulator.limits import FULL_DECK_SIZE
from simulator.words import capitalised, joined, spelled_out
from strategies.tips.catalogue import HEURISTICS
from strategies.tips.heuristic import Tip

FACES = ("jack", "queen", "king", "ace")

# What a heuristic's sentence would otherwise say at the ends of its thresholds.
_SMOOTHED = {
    ", if it is no higher than ace": "",
    "but none higher than ace": "the cheaper the better",
    "but none higher than king": "but keep your aces",
    "all ace or higher": "all aces",
    "a card of ace or higher": "an ace",
    "card of ace or higher": "ace",
    "pair of ace or higher": "pair of aces",
    "a trump of ace or higher": "the ace of trumps",
    "attack of ace or higher": "attack of aces",
    "too, up to ace": "too",
    "a trump up to ace": "a trump",
    "no more than one cards": "only one card",
    "a trump and keep fewer than one": "your last trump",
    "one or fewer": "one card",
}


def sentence(tip: Tip) -> str:
    rank = FACES[tip.threshold - JACK] if JACK <= tip.threshold <= ACE else None
    number = spelled_out(tip.threshold)
    words = HEURISTICS[tip.name].words.format(rank=rank or number, number=number)
    for rough, smooth in _SMOOTHED.items():
        words = words.replace(rough, smooth)
    stage = _stage(tip.fewest, tip.most)
    return capitalised(f"{stage}, {words[0].lower()}{words[1:]}") if stage else words


def _stage(fewest: int, most: int) -> str:
    if most == FULL_DECK_SIZE:
        deep = f"while {spelled_out(fewest)} or more cards are in the stock"
        return {0: "", 1: "while the stock lasts"}.get(fewest, deep)
    if fewest:
        return f"while the last {spelled_out(most)} cards of the stock are being drawn"
    if most:
        return f"once the stock is down to {spelled_out(most)} cards"
    return "once the stock is gone"


def usual_play(rules: Rules) -> str:
    """What usual.py does."""
    words = "lead your lowest card, and beat with your lowest, but use trumps last"
    adding = {"throw in": rules.throw_in, "pass on with": rules.passing}
    if verbs := [verb for verb, value in adding.items() if value != "none"]:
        words += f"; {joined(verbs)} all that you can, but no trumps while the stock lasts"
    return words
