"""A question with all of its options settled."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from pathlib import Path
from typing import Any, ClassVar, Self

from reports.answer import Answer
from reports.inputs.grid import Grid, Setting
from reports.render.progress import Progress
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.game.rules import Rules
from simulator.players.player import Player
from simulator.shell import as_argument, command_text

Play = Callable[[list[Job], int, int, str], None]  # With the games done and in all, and a label.


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """Says what to play, and what the tallies mean. It plays nothing itself."""

    command: ClassVar[str]
    files: ClassVar[tuple[str, ...]]  # All that its answer may put in a folder.
    announces_its_time: ClassVar[bool] = False

    grid: Grid
    strategies: tuple[Player, ...]
    games: int
    seed: int = 0
    precision: float | None = None

    @abstractmethod
    def own_options(self) -> dict[str, Any]:
        """The command's options beyond the shared ones. Its arguments go under the empty name."""

    @abstractmethod
    def experiments(self) -> list[Experiment]: ...

    @abstractmethod
    def answer(self, tallies: list[Tally]) -> Answer:
        """The answer from one tally for each experiment."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(player.label for player in self.strategies)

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

    def jobs(self, tallies: list[Tally] | None = None) -> list[Job]:
        """The work to do, going on from any tallies."""
        jobs = [
            Job(each, -(-self.games // self.games_a_deal(each)), self.stopping_rule(number))
            for number, each in enumerate(self.experiments())
        ]
        for job, tally in zip(jobs, tallies or [], strict=False):
            job.add(tally)
        return jobs

    def settled_options(self) -> dict[str, Any]:
        """Its options as a question reads them, for a resumed run that leaves some out."""
        grid = {
            "variant": self.grid.variants,
            "deck": self.grid.decks,
            "players": self.grid.players,
        }
        return grid | {"games": self.games, "precision": self.precision}

    def players_to_vouch_for(self) -> tuple[Player, ...]:
        """Those of which the user should hear if they never learned these settings."""
        return self.strategies

    def attachments(self) -> dict[str, bytes]:
        """Files to keep in the run's folder."""
        return {}

    def conclusion(self, runs: Sequence[tuple[Self, list[Tally]]]) -> str:
        """One verdict on this and other runs that differ only in their players, if it has one."""
        return ""

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        """What to keep of a stored study of the same identity."""
        return self, tallies

    def prepared(self, folder: Path | None, threads: int, shown: Progress) -> Self:
        """Ready to be played, after any long work that must wait until nothing can be refused."""
        return self

    def preliminaries(self, play: Play) -> Iterator[Self]:
        """Games that decide what the experiments are. It yields itself as each step leaves it."""
        return iter(())

    def so_far(self) -> str:
        """What is worth telling when the run is stopped."""
        return ""

    def played_settings(self, tallies: list[Tally]) -> list[tuple[Setting, Tally]]:
        """An unfinished run may not have reached them all."""
        return [each for each in zip(self.grid.settings, tallies, strict=True) if each[1].deals]

    def conclude(self, tallies: list[Tally], is_finished: bool = True) -> Answer:
        """The answer, with what every question says about its run."""
        answer = self.answer(tallies)
        verdict = answer.verdict
        if self.precision is not None and is_finished:
            widest = max(starmap(self.widest_margin, enumerate(tallies)))
            if widest > self.precision:
                verdict += (
                    f" The cap of {self.games:,} games came before the precision of "
                    f"±{self.precision * 100:g}%: the widest interval is ±{widest * 100:.3g}%."
                )
        notes = [*self.grid.skipped, *answer.notes]
        return replace(
            answer, verdict=verdict, notes=notes, seed=self.seed, is_finished=is_finished
        )

    def _options(self, name: Callable[[Any], str]) -> dict[str, Any]:
        """The options but for `games`, with `name` standing for each variant and strategy."""
        options = {
            **self.own_options(),
            "variant": self.grid.variants,
            "deck": self.grid.decks,
            "players": self.grid.players,
            "precision": self.precision,
            "seed": self.seed,
        }

        def written(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(written, value))
            if isinstance(value, float):
                return f"{value * 100:.12g}%"
            return name(value) if isinstance(value, Rules | Player) else value

        return {key: written(value) for key, value in options.items() if value not in (None, ())}

    def identity(self) -> dict[str, Any]:
        """What two runs must share for one to go on from the other."""
        return self._options(lambda each: getattr(each, "label", each.name))

    def command_line(self) -> str:
        words = [self.command]
        for key, value in {**self._options(_as_typed), "games": self.games}.items():
            values = [str(each) for each in (value if isinstance(value, tuple) else [value])]
            flag = f"--{key.replace('_', '-')}"
            if value is True:
                words.append(flag)
            else:
                words += [flag, ",".join(values)] if key else map(as_argument, values)
        if any(player.is_plain_python for player in self.strategies):
            words.append("--no-compile")
        return command_text(*words)


def _as_typed(each: Rules | Player) -> str:
    """A sweep's `classic:hand_size=5` is `classic`, but only the longer form keeps its name."""
    is_spelled_out = isinstance(each, Rules) and re.fullmatch(rf"{each.base}(:\w+=\S+)+", each.name)
    return each.name if is_spelled_out and not each.file else each.spec
