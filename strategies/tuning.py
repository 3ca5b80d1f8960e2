"""Searching a strategy's parameters with CMA-ES."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from simulator.players.player import Player
from simulator.players.strategy import Parameter, parameters_of

FIRST_STEP = 0.4
MOST_CANDIDATES = 24
DIGITS = 3

LossesOf = Callable[[int, list[Player]], Sequence[float]]  # From the generation and candidates.


def population_size(player: Player) -> int:
    """Twice the usual for CMA-ES, since the losses are noisy."""
    return min(MOST_CANDIDATES, 2 * (4 + int(3 * math.log(len(player.parameters)))))


def tuned(player: Player, generations: int, seed: int, losses_of: LossesOf) -> Player:
    """The centre of the last generation, which is steadier than its luckiest member."""
    from cmaes import CMA

    parameters = list(parameters_of(player.strategy()).values())

    def candidate(steps: np.ndarray) -> Player:
        moved = zip(parameters, steps, strict=False)
        return player.with_values(
            {p.name: _moved(p, player.parameters[p.name], s) for p, s in moved}
        )

    # The optimiser needs two dimensions; with one parameter the second is idle.
    start = np.zeros(max(2, len(parameters)))
    optimiser = CMA(start, FIRST_STEP, seed=seed % 2**32, population_size=population_size(player))
    for generation in range(generations):
        steps = [optimiser.ask() for _ in range(optimiser.population_size)]
        losses = losses_of(generation, [candidate(step) for step in steps])
        optimiser.tell(list(zip(steps, losses, strict=True)))
    return candidate(optimiser.mean)


def _moved(parameter: Parameter, start: float, steps: float) -> float:
    """A step is the size of the starting value, or at least 1; 3 for a whole number."""
    is_whole, allowed = isinstance(parameter.default, int), parameter.allowed
    size = min(max(abs(start), 3 if is_whole else 1), allowed.high - allowed.low)
    value = start + float(steps) * size
    if is_whole:
        return min(max(round(value), math.ceil(allowed.low)), math.floor(allowed.high))
    return float(min(max(float(f"{value:.{DIGITS}g}"), allowed.low), allowed.high))
