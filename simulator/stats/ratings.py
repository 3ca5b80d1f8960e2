"""Bradley-Terry ratings on the Elo scale, and the cycles that they hide."""

import math
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations

import numpy as np
from scipy.special import expit

from simulator.native.records import Array
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value

ELO_POINTS = 400 / math.log(10)

Pair = tuple[int, int]


@cache
def pairing_signs(strategies: int) -> Array:
    """By pairing and strategy: 1 for its first member, and -1 for its second."""
    pairs = list(combinations(range(strategies), 2))
    signs = np.zeros((len(pairs), strategies), np.int64)
    for row, pair in enumerate(pairs):
        signs[row, pair] = 1, -1
    return signs


def ratings(shares: Array, covariance: Array, games: int) -> list[Estimate]:
    """Ratings with a mean of zero, from each pairing's share of losses for its first member.

    All pairs play the same deals, so the intervals are a sandwich around the `covariance` of the
    strategies' totals, which are `shares @ pairing_signs`. The later pairings may be left out.
    """
    from scipy.optimize import root  # It is slow to import, and only ratings need it.

    size = len(covariance)
    signs = -pairing_signs(size)[: len(shares)].astype(float)
    # A clean sweep counts as half a game lost, or the ratings would be infinite.
    shares = np.where(shares == 0, 0.5 / games, np.where(shares == 1, 1 - 0.5 / games, shares))

    def gradient(strengths: np.ndarray) -> np.ndarray:
        return np.asarray(signs.T @ (expit(signs @ strengths) - shares) + strengths.sum())

    def curvature(strengths: np.ndarray) -> np.ndarray:
        expected = expit(signs @ strengths)
        return np.asarray(signs.T * (expected * (1 - expected)) @ signs + 1)

    strengths = root(gradient, np.zeros(size), jac=curvature, method="lm", tol=1e-14).x
    covariance = covariance + signs.T @ signs / games**2  # One unseen game for each pairing.
    influence = np.linalg.inv(curvature(strengths))
    margins = critical_value() * np.sqrt(np.diag(influence @ covariance @ influence.T))
    return [
        Estimate(
            *(
                round(float(x) * ELO_POINTS, 4) + 0.0
                for x in (value, value - margin, value + margin)
            )
        )
        for value, margin in zip(strengths, margins, strict=True)
    ]


def cycles(beats: set[Pair]) -> list[tuple[int, ...]]:
    """Every circle of three in which each beats the next or, failing that, one longer circle."""
    members = sorted({member for pair in beats for member in pair})
    triangles: list[tuple[int, ...]] = [
        (a, b, c)
        for a, b, c in permutations(members, 3)
        if a < min(b, c) and {(a, b), (b, c), (c, a)} <= beats
    ]
    beaten_by = {loser: [a for a, b in sorted(beats) if b == loser] for loser in members}
    try:
        TopologicalSorter(beaten_by).prepare()
    except CycleError as error:
        return triangles or [tuple(error.args[1][:-1])]
    return []
