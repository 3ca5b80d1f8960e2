"""Estimates that contrast two independent experiments, such as games with different decks."""

import math
from collections.abc import Mapping

from simulator.stats.intervals import Estimate
from simulator.stats.moments import DEALS, Contrast, Moments, Ratio
from simulator.stats.replicates import Replicates


class Unpaired:
    """Like `Moments`. An observation's name is a side's name, a space, and its own name there."""

    def __init__(self, sides: Mapping[str, Moments | Replicates]) -> None:
        self._sides = sides
        self.deals = min(sample.deals for sample in sides.values())

    def total(self, name: str) -> int:
        side, _, own_name = name.partition(" ")
        return self._sides[side].total(own_name)

    def value(self, ratio: Ratio) -> float:
        side, within_side = _split(ratio)
        return self._sides[side].value(within_side)

    def share(self, ratio: Ratio, comparisons: int = 1) -> Estimate:
        side, within_side = _split(ratio)
        return self._sides[side].share(within_side, comparisons)

    def estimate(self, contrast: Contrast, comparisons: int = 1, reach: float = 1) -> Estimate:
        """The sides share no luck, so their variances add."""
        by_side: dict[str, list[tuple[float, Ratio]]] = {}
        for weight, ratio in contrast:
            side, within_side = _split(ratio)
            by_side.setdefault(side, []).append((weight, within_side))
        parts = [
            self._sides[s].estimate(within_side, comparisons, reach)
            for s, within_side in by_side.items()
        ]
        value, margin = sum(p.value for p in parts), math.hypot(*(p.margin for p in parts))
        return Estimate(value, value - margin, value + margin)


def _split(ratio: Ratio) -> tuple[str, Ratio]:
    side, _, top = ratio.top.partition(" ")
    bottom = DEALS if ratio.bottom == DEALS else ratio.bottom.partition(" ")[2]
    return side, Ratio(top, bottom, ratio.unit)
