"""Every heuristic, and the tips that can be made of it."""

from collections.abc import Iterable

from simulator.game.setting import Setting
from simulator.game.state import PASS_ON, THROW_IN
from simulator.limits import FULL_DECK_SIZE
from strategies.tips import adding, defending, leading
from strategies.tips.heuristic import Heuristic, Tip, Tips

# In the order in which they change a move, so that a later one is an exception to an earlier one.
HEURISTICS = {
    name: value
    for module in (leading, defending, adding)
    for name, value in vars(module).items()
    if isinstance(value, Heuristic)
}

Stage = tuple[int, int]  # The fewest and the most cards in the stock.

_ROUND_STOCKS = (1, 3, 5, 7, 10, 12, 15, 20, 25, 30)  # A person can judge these at a glance.
_NEARBY = 2  # In steps of a threshold, or from one round stock to the next.


def in_order(tips: Iterable[Tip]) -> Tips:
    return tuple(sorted(tips, key=lambda tip: list(HEURISTICS).index(tip.name)))


def heuristics_at(setting: Setting) -> list[str]:
    """The heuristics for the decisions that the rules have."""
    rules = setting.rules
    is_asked = {THROW_IN: rules.throw_in != "none", PASS_ON: rules.passing != "none"}
    names = [name for name, each in HEURISTICS.items() if is_asked.get(each.phase, True)]
    return [name for name in names if HEURISTICS[name].applies_under(rules)]


def thresholds_of(name: str, setting: Setting) -> list[int]:
    """A rank must be above the deck's lowest, or the sentence would have an idle condition."""
    heuristic = HEURISTICS[name]
    least = setting.lowest_rank + 1 if heuristic.threshold_is_a_rank else 0
    return [threshold for threshold in heuristic.thresholds if threshold >= least]


def stages_at(setting: Setting) -> list[Stage]:
    """The whole game, and then its beginnings, its ends, and the last draws."""
    edges = [size for size in _ROUND_STOCKS if size < setting.first_stock]
    return [
        (0, FULL_DECK_SIZE),
        *((size, FULL_DECK_SIZE) for size in edges),
        *((0, size - 1) for size in edges),
        *((1, size - 1) for size in edges[1:]),
    ]


def variations_of(tip: Tip, setting: Setting) -> list[Tip]:
    """The same heuristic with a nearby threshold, or at a nearby stage."""
    thresholds, stages = thresholds_of(tip.name, setting), stages_at(setting)
    edges = sorted({edge for fewest, most in stages for edge in (fewest, most + 1)})

    def distance(other: Tip) -> int:
        return (
            abs(thresholds.index(other.threshold) - thresholds.index(tip.threshold))
            + abs(edges.index(other.fewest) - edges.index(tip.fewest))
            + abs(edges.index(other.most + 1) - edges.index(tip.most + 1))
        )

    others = [tip._replace(threshold=threshold) for threshold in thresholds]
    others += [tip._replace(fewest=fewest, most=most) for fewest, most in stages]
    return [other for other in others if 0 < distance(other) <= _NEARBY]
