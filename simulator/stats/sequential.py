"""An interval that holds however often it is looked at."""

import math

from simulator.stats.intervals import ERROR_RATE, Estimate
from simulator.stats.moments import Contrast, Moments

# The mixture's spread, as a sum of squares. It makes the interval tightest after some thousands of
# deals, and keeps it wide while only a few deals have told the players apart.
MIXTURE_VARIANCE = 50.0


def anytime_estimate(moments: Moments, contrast: Contrast) -> Estimate:
    """Robbins's normal-mixture confidence sequence, for a per-deal difference within ±1."""
    value, variance = moments.sum_and_variance(contrast)
    spread = variance * moments.deals**2 + MIXTURE_VARIANCE
    bound = math.sqrt(spread * math.log(spread / (MIXTURE_VARIANCE * ERROR_RATE**2)))
    margin = bound / moments.deals
    return Estimate(value, value - margin, value + margin).within(-1, 1)
