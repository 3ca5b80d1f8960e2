"""How long games are: counts of them by length, and the longest tenth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from durak.questions.measures import LENGTH
from simulator.batch.tally import Tally
from simulator.game.state import STALL
from simulator.native.records import Array
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value

# The fewest bouts in each bin: every number up to 100, and then a tenth more each time. Stored runs
# depend on these.
_BINS = np.array([*range(100), *accumulate(range(72), lambda low, _: low + low // 10, initial=100)])
_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def counts_by_length(games: Array) -> Array:
    """Of one game from each deal. Those that stalled are left out."""
    bouts = games["bouts"][games["end"] != STALL]
    return np.bincount(np.searchsorted(_BINS, bouts, "right") - 1, minlength=len(_BINS))


@dataclass(frozen=True)
class Lengths:
    counts: Array | None  # Older runs did not record them.

    @classmethod
    def of(cls, tallies: Sequence[Tally], group: str) -> "Lengths":
        found = [tally.sums[group].astype(np.int64) for tally in tallies if group in tally.sums]
        return cls(np.sum(found, axis=0) if found else None)

    @property
    def games(self) -> int:
        return 0 if self.counts is None else int(self.counts.sum())

    @property
    def longest_tenth(self) -> Estimate:
        """The bouts that a tenth of the games reach, with an interval from order statistics.

        It is NaN where they were not recorded, or too few were.
        """
        middle, margin = 0.9 * self.games, critical_value() * math.sqrt(0.09 * self.games) + 0.5
        if self.counts is None or middle + margin > self.games:
            return _UNKNOWN
        ranks = [middle, middle - margin, middle + margin]
        value, low, high = np.searchsorted(np.cumsum(self.counts), ranks).tolist()
        top_of_high = _BINS[high + 1] - 1 if high + 1 < len(_BINS) else _BINS[high]
        return Estimate(float(_BINS[value]), float(_BINS[low]), float(top_of_high))

    @property
    def cell(self) -> str:
        """The longest tenth, for a table. Where it is vague, this gives its two ends."""
        if self.counts is None:
            return "not recorded"
        if math.isnan((bouts := self.longest_tenth).value):
            return "too few"
        is_vague = bouts.margin > LENGTH.least_felt(bouts.value)
        return f"{bouts.low:.0f}–{bouts.high:.0f}" if is_vague else f"{bouts.value:.0f}"
