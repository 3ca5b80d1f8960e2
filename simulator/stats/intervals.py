"""95% intervals with the deal as the unit. docs/statistics.md gives the reasons."""

import math
from dataclasses import dataclass

from scipy.special import betaincinv

ERROR_RATE = 0.05


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.high - self.value, self.value - self.low)

    def shifted(self, by: float) -> "Estimate":
        return Estimate(self.value + by, self.low + by, self.high + by)

    def negated(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference, as if the two were independent."""
        value, margin = self.value - other.value, math.hypot(self.margin, other.margin)
        return Estimate(value, value - margin, value + margin)

    def within(self, low: float, high: float) -> "Estimate":
        """Cut to the values that are possible."""
        return Estimate(
            self.value, min(self.value, max(self.low, low)), max(self.value, min(self.high, high))
        )

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.value)


UNKNOWN = Estimate(math.nan, math.nan, math.nan)  # Of a measure that counted nothing.


@dataclass(frozen=True)
class RatioSums:
    """Sums over deals, as Python integers, for the ratio top / bottom."""

    top: int
    bottom: int
    top_squares: int
    bottom_squares: int
    products: int

    @property
    def value(self) -> float:
        return self.top / self.bottom

    @property
    def variance(self) -> float:
        """The ratio estimator's variance, exact up to the last division."""
        squared_residuals = (
            self.top_squares * self.bottom**2
            - 2 * self.products * self.top * self.bottom
            + self.bottom_squares * self.top**2
        )
        return squared_residuals / self.bottom**4


def proportion(sums: RatioSums, comparisons: int = 1) -> Estimate:
    """Korn and Graubard's interval: Clopper-Pearson's, at the effective number of trials.

    With `comparisons`, that many such intervals all hold together (Bonferroni).
    """
    share = sums.value
    fewest_trials = sums.bottom**2 / sums.bottom_squares  # If each deal were all or nothing.
    # One unseen all-or-nothing deal keeps a rare event from looking better known than it is.
    variance = sums.variance + max(share, 1 - share) ** 2 / fewest_trials**2
    trials = max(fewest_trials, share * (1 - share) / variance)
    hits, misses, tail = share * trials, (1 - share) * trials, ERROR_RATE / 2 / comparisons
    low = float(betaincinv(hits, misses + 1, tail)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses else 1.0
    return Estimate(share, min(low, share), max(high, share))
