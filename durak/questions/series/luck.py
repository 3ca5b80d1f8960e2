"""How often the better of two unequal players ends an evening ahead, and when that becomes sure."""

import math
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

import numpy as np

from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT
from simulator.native.records import Array
from simulator.stats.intervals import Estimate, RatioSums, proportion
from simulator.stats.moments import FEWEST_DEALS, critical_value

SURE = 0.95

# The sums for two strategies, over every two players of an evening who have one each. Stored runs
# depend on this order.
(
    _PAIRS,
    _AHEAD,  # The pairs in which the first player lost less.
    _LEAD,  # By how much he did.
    _LEAD_SQUARES,  # Squared for each pair, which gives the spread that one player meets.
    _PAIRS_SQUARED,  # These five are of an evening's totals, and give the intervals.
    _AHEAD_SQUARED,
    _LEAD_SQUARED,
    _AHEAD_BY_PAIRS,
    _LEAD_BY_PAIRS,
) = range(9)


def rivalry_sums(losses: Array, strategies: Array, pool_size: int, sides: int) -> Array:
    """By two strategies, from each player's losses and strategy in each evening."""
    places = np.arange(losses.shape[1])
    are_partners = (places[:, None] != places) & ((places[:, None] - places) % sides == 0)
    holds = (strategies[..., None] == np.arange(pool_size)).astype(np.int64)
    leads = (losses[:, None, :] - losses[:, :, None]).astype(np.int64)
    of_players = np.stack([np.ones_like(leads), leads > 0, leads, leads**2]) * ~are_partners
    totals = np.einsum("eai,keab,ebj->keij", holds, of_players, holds, optimize=True)
    pairs, ahead, lead, _ = totals
    products = pairs**2, ahead**2, lead**2, ahead * pairs, lead * pairs
    sums: Array = np.stack([*totals, *products], axis=-1).sum(axis=0)
    return sums


@dataclass(frozen=True)
class Rivalry:
    """Two strategies at one setting. The one that lost fewer games is the better."""

    setting: Setting
    better: int
    worse: int
    length: int
    sums: Array  # By two strategies.

    def _share_ahead(self, first: int, second: int) -> Estimate:
        counters = [_AHEAD, _PAIRS, _AHEAD_SQUARED, _PAIRS_SQUARED, _AHEAD_BY_PAIRS]
        return proportion(RatioSums(*self.sums[first, second, counters].tolist()))

    @property
    def ahead(self) -> Estimate:
        return self._share_ahead(self.better, self.worse)

    @property
    def behind(self) -> Estimate:
        return self._share_ahead(self.worse, self.better)

    def lead(self, comparisons: int = 1) -> Estimate:
        """How many fewer games the better one loses in an evening."""
        counters = [_LEAD, _PAIRS, _LEAD_SQUARED, _PAIRS_SQUARED, _LEAD_BY_PAIRS]
        ratio = RatioSums(*self.sums[self.better, self.worse, counters].tolist())
        value = ratio.value / LOSS_UNIT
        margin = critical_value(comparisons) * math.sqrt(ratio.variance) / LOSS_UNIT
        if ratio.bottom**2 < FEWEST_DEALS * ratio.bottom_squares:  # Too few evenings to judge by.
            margin = self.length
        return Estimate(value, value - margin, value + margin)

    @property
    def games_until_sure(self) -> Estimate:
        """By the normal approximation, from these evenings' spread. NaN without a clear lead."""
        lead, pair_sums = self.lead(), self.sums[self.better, self.worse]
        if lead.low <= 0:
            return Estimate(math.nan, math.nan, math.nan)
        variance = pair_sums[_LEAD_SQUARES] / pair_sums[_PAIRS] / LOSS_UNIT**2 - lead.value**2
        spread = NormalDist().inv_cdf(SURE) * math.sqrt(max(0, variance) / self.length)

        def games(evenings_lead: float) -> float:
            """Solves n × gain − 1/2 = spread × √n. The half is there since a tie is not a lead."""
            gain = evenings_lead / self.length
            return float(math.ceil(((spread + math.sqrt(spread**2 + 2 * gain)) / (2 * gain)) ** 2))

        return Estimate(games(lead.value), games(lead.high), games(lead.low))


def rivalries(setting: Setting, tally: Tally, length: int) -> list[Rivalry]:
    """Of the strategies that met, from the most unequal. Older runs did not record them."""
    if (sums := tally.sums.get("rivalries")) is None:
        return []
    met = (pair for pair in combinations(range(len(sums)), 2) if sums[pair][_PAIRS])
    ordered = (pair if sums[pair][_LEAD] >= 0 else pair[::-1] for pair in met)
    found = [Rivalry(setting, better, worse, length, sums) for better, worse in ordered]
    return sorted(found, key=lambda each: -each.lead().value)
