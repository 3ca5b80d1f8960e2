"""A question with all of its options settled."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from reports.answer import Answer
from reports.grid import Grid
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from strategies.registry import Entrant


@dataclass(frozen=True)
class Study(ABC):
    """Says what to play, and what the tallies mean. It plays nothing itself."""

    command: ClassVar[str]
    files: ClassVar[tuple[str, ...]]  # All that its answer may put in a folder.

    grid: Grid
    strategies: tuple[Entrant, ...]
    games: int
    seed: int

    @abstractmethod
    def experiments(self) -> list[Experiment]: ...

    @abstractmethod
    def answer(self, tallies: list[Tally]) -> Answer:
        """The answer from one tally for each experiment."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(entrant.label for entrant in self.strategies)

    def wanted_deals(self, experiment: Experiment) -> int:
        return -(-self.games // len(experiment.arms))

    def jobs(self) -> list[Job]:
        return [Job(experiment, self.wanted_deals(experiment)) for experiment in self.experiments()]
