"""Estimates over independent repeats of a whole experiment, such as separate trainings."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from scipy.special import stdtrit

from simulator.stats.intervals import ERROR_RATE, Estimate
from simulator.stats.moments import Contrast, Moments, Ratio


class Replicates:
    """Like `Moments`, but with Student's intervals from the spread between the repeats.

    They are never narrower than the luck of the deals alone would make them.
    """

    def __init__(self, repeats: Sequence[Moments]) -> None:
        self._repeats = repeats
        self.deals = sum(each.deals for each in repeats)

    def total(self, name: str) -> int:
        return sum(each.total(name) for each in self._repeats)

    def value(self, ratio: Ratio) -> float:
        return fmean(each.value(ratio) for each in self._repeats)

    def share(self, ratio: Ratio, comparisons: int = 1) -> Estimate:
        return self.estimate([(1, ratio)], comparisons).within(0, 1)

    def estimate(self, contrast: Contrast, comparisons: int = 1, reach: float = 1) -> Estimate:
        estimates = [each.estimate(contrast, comparisons, reach) for each in self._repeats]
        values, count = [each.value for each in estimates], len(estimates)
        luck = math.hypot(*(each.margin for each in estimates)) / count
        critical = float(stdtrit(count - 1, 1 - ERROR_RATE / 2 / comparisons))
        value, margin = fmean(values), max(luck, critical * stdev(values) / math.sqrt(count))
        return Estimate(value, value - margin, value + margin)
