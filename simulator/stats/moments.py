"""Estimates from the sums of products of per-deal observations: rates and paired differences."""

import math
from collections.abc import Sequence
from copy import copy
from statistics import NormalDist
from typing import NamedTuple

from simulator.native.records import Array
from simulator.stats.intervals import ERROR_RATE, Estimate, RatioSums, proportion

DEALS = "deals"  # The observation that is always 1.

# Added to a difference's variance, so that one made of rare events is not taken to be exact.
UNSEEN_DEALS = 4
FEWEST_DEALS = 30  # Fewer say too little of their own spread for a normal interval.


class Ratio(NamedTuple):
    """The sum of one observation, over `unit` times the sum of another."""

    top: str
    bottom: str = DEALS
    unit: int = 1


Contrast = Sequence[tuple[float, Ratio]]  # A sum of ratios, each with a weight.


def minus(first: Contrast, second: Contrast) -> Contrast:
    return [*first, *((-weight, ratio) for weight, ratio in second)]


def critical_value(comparisons: int = 1) -> float:
    return NormalDist().inv_cdf(1 - ERROR_RATE / 2 / comparisons)


class Moments:
    def __init__(self, names: Sequence[str], products: Array) -> None:
        """`products` is a lower triangle, in the order of the names."""
        self._places = {name: place for place, name in enumerate(names)}
        self._products = products
        self.deals = self.total(DEALS)

    def with_alias(self, alias: str, name: str) -> "Moments":
        aliased = copy(self)
        aliased._places = self._places | {alias: self._places[name]}
        return aliased

    def product(self, left: str, right: str) -> int:
        low, high = sorted((self._places[left], self._places[right]))
        return int(self._products[high, low])

    def total(self, name: str) -> int:
        return self.product(name, DEALS)

    def value(self, ratio: Ratio) -> float:
        return self.total(ratio.top) / (self.total(ratio.bottom) * ratio.unit or 1)

    def covariance(self, left: Ratio, right: Ratio) -> float:
        """The covariance of two ratio estimators, exact up to the last division."""
        a, b, c, d = map(self.total, (left.top, left.bottom, right.top, right.bottom))
        residuals = (
            self.product(left.top, right.top) * b * d
            - self.product(left.top, right.bottom) * b * c
            - self.product(left.bottom, right.top) * a * d
            + self.product(left.bottom, right.bottom) * a * c
        )
        return residuals / (b**2 * d**2 * left.unit * right.unit or 1)

    def share(self, ratio: Ratio, comparisons: int = 1) -> Estimate:
        """A ratio that lies between 0 and 1."""
        top, bottom, unit = ratio
        if not self.total(bottom):
            return Estimate(0.0, 0.0, 1.0)
        sums = RatioSums(
            top=self.total(top),
            bottom=self.total(bottom) * unit,
            top_squares=self.product(top, top),
            bottom_squares=self.product(bottom, bottom) * unit**2,
            products=self.product(top, bottom) * unit,
        )
        return proportion(sums, comparisons)

    def sum_and_variance(self, contrast: Contrast) -> tuple[float, float]:
        value = math.fsum(weight * self.value(ratio) for weight, ratio in contrast)
        variance = math.fsum(
            weight * other_weight * self.covariance(ratio, other)
            for weight, ratio in contrast
            for other_weight, other in contrast
        )
        return value, max(variance, 0.0)

    def estimate(self, contrast: Contrast, comparisons: int = 1, reach: float = 1) -> Estimate:
        """A normal interval, by the delta method. `reach` is what one extreme deal would add."""
        value, variance = self.sum_and_variance(contrast)
        margin = critical_value(comparisons) * math.sqrt(
            variance + UNSEEN_DEALS * (reach / self.deals) ** 2
        )
        if self.deals < FEWEST_DEALS:  # Then each term is in doubt by all of its size.
            margin = max(margin, sum(abs(weight * self.value(each)) for weight, each in contrast))
        return Estimate(value, value - margin, value + margin)
