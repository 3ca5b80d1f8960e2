"""The gap between the highest and the lowest of some means, which noise alone would open."""

import math
from collections.abc import Sequence
from itertools import combinations

from simulator.stats.intervals import Estimate
from simulator.stats.moments import Moments, Ratio


def widest_gap(moments: Moments, means: Sequence[Ratio], comparisons: int = 1) -> Estimate:
    """The interval holds for every pair at once.

    The value is the plain gap, shrunk until the pairs' squared gaps have lost what noise adds to
    them on average.
    """
    contrasts = [[(1.0, one), (-1.0, other)] for one, other in combinations(means, 2)]
    gaps = [moments.estimate(each, comparisons * len(contrasts)) for each in contrasts]
    squares = sum(gap.value**2 for gap in gaps)
    noise = sum(moments.sum_and_variance(each)[1] for each in contrasts)
    shrinking = math.sqrt(1 - noise / squares) if squares > noise else 0.0
    low = max(0.0, *(abs(gap.value) - gap.margin for gap in gaps))
    high = min(1.0, max(abs(gap.value) + gap.margin for gap in gaps))
    return Estimate(max(low, shrinking * max(abs(gap.value) for gap in gaps)), low, high)
