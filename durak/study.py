"""A question with all of its options settled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from itertools import starmap
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from durak.inputs.commands import command_for
from durak.inputs.grid import Grid
from durak.inputs.measure_names import factor_chart
from durak.inputs.option import Options
from reports.answer import Answer, paragraphs
from reports.html.contents import Section
from reports.render.progress import Progress
from simulator.batch.experiment import Experiment
from simulator.batch.meters import Meter
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.players.player import Player

Play = Callable[[list[Job], int, int, str], None]  # With the games done and in all, and a label.
SENTENCES_SHOWN = 2


def option(default: Any = MISSING) -> Any:
    """A study's field for the option of the same name. It is stored, resumed and shown in commands.

    One that stored runs may lack needs a default.
    """
    return field(default=default, metadata={"stored_as": "", "is_option": True})


def stored(default: Any = MISSING, name: str = "") -> Any:
    """A study's field that is stored, under `name` or its own, but is not itself an option."""
    return field(default=default, metadata={"stored_as": name, "is_option": False})


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """Says what to play, and what the tallies mean. It plays nothing itself.

    Stored runs hold the names of its `option` and `stored` fields, so those names never change.
    """

    asked: ClassVar[type[Options]]  # The options of its question.
    files: ClassVar[tuple[str, ...]]  # What its answer may put in a folder, without measures.
    topic: ClassVar[str]  # Its entry in a page's contents.
    announces_its_time: ClassVar[bool] = False

    grid: Grid
    players: tuple[Player, ...]
    meters: tuple[Meter, ...] = ()  # The user's measures.
    precision: float | None = option(None)
    seed: int = option(0)
    games: int = option()

    @abstractmethod
    def player_options(self) -> dict[str, Any]:
        """The options that name its players."""

    @abstractmethod
    def experiments(self) -> list[Experiment]: ...

    @abstractmethod
    def answer(self, tallies: list[Tally]) -> Answer:
        """The answer from one tally for each experiment."""

    @property
    def command(self) -> str:
        return self.asked.command

    @property
    def changeable(self) -> set[str]:
        """The options in which a run may differ from the stored one that it goes on from."""
        return {"games"}

    @property
    def extra_sums(self) -> set[str]:
        """What it keeps beyond the usual. Stored deals are played again for any that they lack."""
        return {each.name for each in self.meters}

    @property
    def all_files(self) -> tuple[str, ...]:
        charts = (name for each in self.meters for name in (each.name, factor_chart(each.name)))
        return (*self.files, *["measures.csv"] * bool(self.meters), *(f"{n}.png" for n in charts))

    @property
    def is_plain_python(self) -> bool:
        return any(each.is_plain_python for part in (self.players, self.meters) for each in part)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(player.label for player in self.players)

    def games_a_deal(self, experiment: Experiment) -> int:
        """How many of a deal's games count towards `games`."""
        return experiment.games_a_deal

    def widest_margin(self, number: int, tally: Tally) -> float:
        """The widest ± among an experiment's loss shares, for questions that take a precision."""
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

    def players_to_vouch_for(self) -> tuple[Player, ...]:
        """The players who get a warning if they were never trained for these settings."""
        return self.players

    def attachments(self) -> dict[str, bytes]:
        """Files to keep in the run's folder."""
        return {}

    def is_told_with(self, other: "Study") -> bool:
        """Whether a page tells two runs together."""
        return False

    def has_other_players_than(self, other: "Study") -> bool:
        """Whether it is the same question, put to other players."""
        is_same_question = (self.command, self.grid) == (other.command, other.grid)
        return is_same_question and self.players != other.players

    def sections(self, runs: Sequence["PlayedStudy[Self]"]) -> list[Section]:
        """A page's sections on this run and on the others that it is told with."""
        return [section_of(run.answer, self.topic) for run in runs]

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        """What to keep of the stored study that it goes on from."""
        return self, tallies

    def prepared(self, folder: Path | None, threads: int, shown: Progress) -> Self:
        """Ready to be played, after any long work that must wait until nothing can be refused."""
        return self

    def preliminaries(self, play: Play) -> Iterator[Self]:
        """Games that decide what the experiments are. It yields itself as each step leaves it."""
        return iter(())

    def revised(self, tallies: list[Tally]) -> tuple[Self, list[Tally]] | None:
        """What to play on with, if its finished experiments call for a change."""
        return None

    def is_finished(self, jobs: list[Job]) -> bool:
        return all(job.done for job in jobs)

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

    @classmethod
    def stored_names(cls) -> dict[str, str]:
        """The name of each stored field, by the name under which it is stored."""
        kept = (each for each in fields(cls) if each.metadata)
        return {each.metadata["stored_as"] or each.name: each.name for each in kept}

    def options(self) -> dict[str, Any]:
        """The options that would ask for this study again, as its question reads them."""
        names = [each.name for each in fields(self) if each.metadata.get("is_option")]
        # A command lists the question's own options before the grid, and the shared ones after it.
        particular = [name for name in names if name not in Study.stored_names()]
        grid = self.grid
        options = (
            self.player_options()
            | {"measure": self.meters}
            | {name: getattr(self, name) for name in particular}
            | {"variant": grid.variants, "deck": grid.decks, "players": grid.players}
            | {name: getattr(self, name) for name in names}
        )
        return {name: value for name, value in options.items() if value not in (None, ())}

    def command_line(self) -> str:
        return command_for(self.asked, self.options() | {"no_compile": self.is_plain_python})


Kind = TypeVar("Kind", bound=Study)


class PlayedStudy(NamedTuple, Generic[Kind]):
    """A study as far as it was played."""

    study: Kind
    tallies: list[Tally]
    answer: Answer


def section_of(answer: Answer, topic: str) -> Section:
    """The section of a page that suits most answers."""
    shown, more = answer.findings[:SENTENCES_SHOWN], answer.findings[SENTENCES_SHOWN:]
    return Section(
        topic=topic,
        question=answer.title,
        answer=[paragraphs(shown)],
        charts=answer.charts,
        findings=shown[:1],
        more=[paragraphs(more), *answer.preface, *answer.background, *answer.afterword],
        sheets=answer.sheets,
    )
