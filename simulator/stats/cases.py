"""Estimates of a measure that counts any number of cases on a deal, perhaps none."""

import math

from scipy.special import stdtrit

from simulator.stats.intervals import ERROR_RATE, Estimate
from simulator.stats.moments import UNSEEN_DEALS, Contrast, Moments, Ratio

# A deal's total is observed in two halves, whose products cannot overflow.
HALF = 2**24
OBSERVED = ("high", "low", "counted", "others")  # The last counts values other than 0 and 1.


class Cases(Moments):
    """It adds the observation `total`. As in `Moments`, each name may have a side before it."""

    def product(self, left: str, right: str) -> int:
        for name, other in ((left, right), (right, left)):
            if (side := name.removesuffix("total")) != name:
                return HALF * self.product(f"{side}high", other) + self.product(f"{side}low", other)
        return super().product(left, right)

    def estimate(self, contrast: Contrast, comparisons: int = 1, reach: float = 1) -> Estimate:
        """Student's interval, over the deals that had cases. It adds some unseen ones, which lie
        a whole `reach` away or, for a mean that is smaller than that, as far as the mean itself.
        """
        value, variance = self.sum_and_variance(contrast)
        if (deals := min(self._even_deals(ratio) for _, ratio in contrast)) < 2:
            return Estimate(value, -math.inf, math.inf)
        if any(self._is_a_mean(ratio) for _, ratio in contrast):
            reach = min(reach, max(abs(self.value(ratio)) for _, ratio in contrast))
        variance = variance * deals / (deals - 1) + UNSEEN_DEALS * (reach / deals) ** 2
        margin = float(stdtrit(deals - 1, 1 - ERROR_RATE / 2 / comparisons)) * math.sqrt(variance)
        return Estimate(value, value - margin, value + margin)

    def _is_a_mean(self, ratio: Ratio) -> bool:
        return self.total(ratio.top.removesuffix("total") + "others") > 0

    def _even_deals(self, ratio: Ratio) -> float:
        """How many deals with equally many cases would say as much."""
        return self.total(ratio.bottom) ** 2 / (self.product(ratio.bottom, ratio.bottom) or 1)
