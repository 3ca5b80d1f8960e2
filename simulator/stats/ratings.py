"""Bradley-Terry ratings on the Elo scale, and the cycles that they hide."""

import math
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

import numpy as np

from simulator.stats.intervals import Estimate
from simulator.stats.moments import Moments, Ratio, critical_value

ELO_POINTS = 400 / math.log(10)

Pair = tuple[int, int]


def ratings(moments: Moments, losses: Mapping[Pair, Ratio], games: int) -> list[Estimate]:
    """Ratings with a mean of zero, from each pair's share of losses that fell on its first member.

    All pairs play the same deals, so the intervals use their full covariance (a sandwich).
    """
    from scipy.optimize import root
    from scipy.special import expit

    size = 1 + max(map(max, losses))
    signs = np.zeros((len(losses), size))
    for row, (first, second) in enumerate(losses):
        signs[row, [first, second]] = -1, 1
    # A clean sweep counts as half a game lost, or the ratings would be infinite.
    shares = np.array([moments.value(ratio) for ratio in losses.values()])
    shares = np.where(shares == 0, 0.5 / games, np.where(shares == 1, 1 - 0.5 / games, shares))

    def gradient(strengths: np.ndarray) -> np.ndarray:
        return np.asarray(signs.T @ (expit(signs @ strengths) - shares) + strengths.sum())

    def curvature(strengths: np.ndarray) -> np.ndarray:
        expected = expit(signs @ strengths)
        return np.asarray(signs.T * (expected * (1 - expected)) @ signs + 1)

    strengths = root(gradient, np.zeros(size), jac=curvature, method="lm", tol=1e-14).x
    covariance = np.array(
        [[moments.covariance(a, b) for b in losses.values()] for a in losses.values()]
    )
    covariance += np.eye(len(losses)) / games**2  # One unseen game, as for any rate.
    influence = np.linalg.solve(curvature(strengths), signs.T)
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
