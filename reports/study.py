"""A question with all of its options settled."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import starmap
from typing import ClassVar

from reports.answer import Answer
from reports.grid import Grid
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from strategies.registry import Entrant


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """Says what to play, and what the tallies mean. It plays nothing itself."""

    command: ClassVar[str]
    files: ClassVar[tuple[str, ...]]  # All that its answer may put in a folder.

    grid: Grid
    strategies: tuple[Entrant, ...]
    games: int
    seed: int
    precision: float | None = None

    @abstractmethod
    def experiments(self) -> list[Experiment]: ...

    @abstractmethod
    def answer(self, tallies: list[Tally]) -> Answer:
        """The answer from one tally for each experiment."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(entrant.label for entrant in self.strategies)

    def games_a_deal(self, experiment: Experiment) -> int:
        """How many of a deal's games count towards `games`."""
        return len(experiment.arms)

    def widest_margin(self, number: int, tally: Tally) -> float:
        """Of the loss shares of an experiment, for the questions that take a precision."""
        raise NotImplementedError

    def stopping_rule(self, number: int) -> Callable[[Tally], float] | None:
        if (precision := self.precision) is None:
            return None
        return lambda tally: self.widest_margin(number, tally) / precision

    def jobs(self) -> list[Job]:
        return [
            Job(each, -(-self.games // self.games_a_deal(each)), self.stopping_rule(number))
            for number, each in enumerate(self.experiments())
        ]

    def conclude(self, tallies: list[Tally]) -> Answer:
        """The answer, with what every question says about its run."""
        answer = self.answer(tallies)
        verdict = answer.verdict
        if self.precision is not None:
            widest = max(starmap(self.widest_margin, enumerate(tallies)))
            if widest > self.precision:
                verdict += (
                    f" The cap of {self.games:,} games came before the precision of "
                    f"±{self.precision * 100:g}%: the widest interval is ±{widest * 100:.3g}%."
                )
        notes = [*self.grid.skipped, *answer.notes]
        return replace(answer, verdict=verdict, notes=notes, seed=self.seed)
