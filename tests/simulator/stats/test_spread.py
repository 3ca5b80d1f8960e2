"""Intervals over repeated trainings, and the gap between seats."""

import numpy as np
import pytest

from simulator.batch.scoring import moments_of, sums_of_products
from simulator.batch.tally import Tally
from simulator.stats.gaps import widest_gap
from simulator.stats.moments import Ratio
from simulator.stats.replicates import Replicates

pytestmark = pytest.mark.usefixtures("without_pictures")


def sample(rng, means, deals=400):
    seen = {str(n): rng.random(deals) < mean for n, mean in enumerate(means)}
    return moments_of(Tally(deals, sums_of_products("all", seen)), "all")


def test_intervals_over_trainings_cover_the_spread_between_them():
    rng = np.random.default_rng(1)
    repeats = ([sample(rng, [rng.normal(0.5, 0.06)]) for _ in range(6)] for _ in range(600))
    held = [not Replicates(each).share(Ratio("0")).excludes(0.5) for each in repeats]
    assert 0.93 <= np.mean(held) <= 0.98


@pytest.mark.parametrize("means", [[0.25] * 4, [0.2, 0.25, 0.25, 0.3]])
def test_the_gap_between_seats_allows_for_noise(means):
    rng, seats, truth = np.random.default_rng(1), [Ratio(str(n)) for n in range(4)], np.ptp(means)
    samples = [sample(rng, means) for _ in range(500)]
    gaps = [widest_gap(each, seats) for each in samples]
    plain = np.mean([np.ptp([each.value(seat) for seat in seats]) for each in samples])
    assert np.mean([not gap.excludes(truth) for gap in gaps]) >= 0.93
    assert abs(np.mean([gap.value for gap in gaps]) - truth) < max(0.015, (plain - truth) / 2)
