"""Searching a strategy's parameters with CMA-ES."""

import math
from collections.abc import Sequence

import numpy as np
from threadpoolctl import ThreadpoolController

from simulator.players.player import Player
from simulator.players.strategy import Parameter, parameters_of

FIRST_STEP = 0.4
MOST_STEPS = 20  # How far a parameter may move, where its own bounds allow more.
MOST_CANDIDATES = 24
DIGITS = 3

Steps = tuple[float, ...]  # How far a candidate is from the start, in each parameter's own step.


class Search:
    """Its state follows from the start, the seed, and the trials that it has been told of.

    It draws trials along eigenvectors, which linear algebra may pick otherwise on another processor
    or with more threads. So a stored search keeps its trials, and this one computes on one thread.
    """

    def __init__(self, start: Player, seed: int) -> None:
        from cmaes import CMA

        self._start = start
        every = parameters_of(start.strategy()).values()
        self._parameters = [each for each in every if each.name not in start.untuned]
        bounds = [self._bounds(parameter) for parameter in self._parameters]
        if len(bounds) == 1:  # The optimiser needs two dimensions, so a second one idles.
            bounds.append((-MOST_STEPS, MOST_STEPS))
        # Twice the usual for CMA-ES, since the losses are noisy.
        self.population = min(MOST_CANDIDATES, 2 * (4 + int(3 * math.log(len(self._parameters)))))
        self._optimiser = CMA(
            np.zeros(len(bounds)),
            FIRST_STEP,
            np.array(bounds, float),
            seed=seed % 2**32,
            population_size=self.population,
        )
        self._blas = ThreadpoolController()
        self.is_settled = False  # Whether further rounds can change nothing, or would go astray.

    @property
    def best(self) -> Player:
        """The centre of the search, which is steadier than its luckiest candidate."""
        return self.candidate(self._optimiser.mean.tolist())

    def next_trials(self) -> tuple[Steps, ...]:
        with self._blas.limit(limits=1):
            return tuple(tuple(self._optimiser.ask().tolist()) for _ in range(self.population))

    def tell(self, trials: Sequence[Steps], losses: Sequence[float]) -> None:
        # Each round has new deals. Without their luck, flat losses are seen to be flat.
        excess = [loss - min(losses) for loss in losses]
        with self._blas.limit(limits=1):
            self._optimiser.tell(list(zip(map(np.array, trials), excess, strict=True)))
            self.is_settled = bool(self._optimiser.should_stop())

    def candidate(self, steps: Steps) -> Player:
        moved = zip(self._parameters, steps, strict=False)
        values = {each.name: self._moved(each, by) for each, by in moved}
        fixed = {name: v for name, v in self._start.values.items() if name in self._start.untuned}
        return self._start.with_values(values | fixed)

    def _step(self, parameter: Parameter) -> float:
        """The size of the starting value, or at least 1; 3 for a whole number."""
        least, allowed = 3 if isinstance(parameter.default, int) else 1, parameter.allowed
        size = max(abs(self._start.parameters[parameter.name]), least)
        return min(size, allowed.high - allowed.low) or 1

    def _bounds(self, parameter: Parameter) -> tuple[float, float]:
        """In steps. A whole number at a bound has the same half to each side as any other."""
        start, step = self._start.parameters[parameter.name], self._step(parameter)
        allowed = parameter.allowed
        slack = 0.5 if isinstance(parameter.default, int) or allowed.low == allowed.high else 0
        low, high = (allowed.low - slack - start) / step, (allowed.high + slack - start) / step
        return min(0, max(low, -MOST_STEPS)), max(0, min(high, MOST_STEPS))

    def _moved(self, parameter: Parameter, steps: float) -> float:
        allowed = parameter.allowed
        value = self._start.parameters[parameter.name] + float(steps) * self._step(parameter)
        if isinstance(parameter.default, int):
            return min(max(round(value), math.ceil(allowed.low)), math.floor(allowed.high))
        return float(min(max(float(f"{value:.{DIGITS}g}"), allowed.low), allowed.high))
