"""The study behind `durak tips`: a search, and then a proof on deals that it never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import index
from pathlib import Path
from typing import Any, Self

from durak.inputs.grid import Grid
from durak.inputs.parsing import MAX_SEED
from durak.questions.matches import loss_in, mean_loss
from durak.questions.public import question
from durak.questions.tips.answer import TOPIC, LossShares, Proof, ProvedTip
from durak.questions.tips.charts import COLUMNS, charts_of
from durak.questions.tips.examples import TipExample, examples_of
from durak.questions.tips.masters_play import self_play
from durak.questions.tips.options import TipsOptions
from durak.questions.tips.search import ROUNDS, Round, trial
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.storage.own_files import Seal
from durak.study import Play, PlayedStudy, Study, option, stored
from reports.answer import Answer
from reports.html.contents import Section
from reports.text.escaping import printable
from reports.text.names import table_of
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.errors import InputError, named, quoted
from simulator.game.rng import derive
from simulator.game.setting import Setting
from simulator.shell import as_argument, command_text
from simulator.stats.intervals import Estimate
from simulator.writing import new_draft, write_whole
from strategies.registry import find
from strategies.tips.catalogue import HEURISTICS
from strategies.tips.heuristic import Tip, Tips, without
from strategies.tips.source import plug_in_source

OPPONENTS = ("pairs", "master", "counter")
IN_THE_MIX = 2  # The last has no part in choosing the tips.
SEARCH, PROOF, OUTSIDER, PICTURES, EXAMPLES = range(5)  # Each has deals of its own.
WITH_ALL, WITH_NONE, FIRST_LACKING_ONE = range(3)  # The followers in the proof.
LEAST_WORTH = 0.005  # A tip that saves less is not worth remembering.
PICTURED = 1 / 4  # The games of `master` against itself, as a share of `games`.

StoredTips = tuple[tuple[Any, ...], ...]  # A stored run gives back plain tuples.
_SEAL = Seal("\n\n# By this checksum durak tips knows an unedited file: ", "\n")


@question(TipsOptions)
def tips(asked: TipsOptions) -> Result:
    """Find rules of thumb for one table, and prove each by play.

    `bot` writes the player who follows them, as a plug-in.
    """
    take_stored_options(asked, TipsStudy)
    grid = Grid.of(asked).checked()
    setting = grid.only_setting("tips")
    study = TipsStudy(
        grid=grid,
        players=tuple(map(find, OPPONENTS)),
        games=asked.games,
        search_games=asked.search_games or asked.games,
        least_worth=LEAST_WORTH,
    )
    if not (bot := asked.bot):
        return execute(study, asked)
    refuse_if_unfit(bot)
    result = execute(study, asked, then=lambda done: write_bot(bot, done.tips, setting))
    duel = command_text("duel", as_argument(bot), "pairs", *setting.flags)
    result.notes.extend([f"Wrote the player to {bot}. Try it:", duel])
    return result


def _without_the_proof(tallies: list[Tally]) -> list[Tally]:
    """`master`'s own games come first, and do not depend on the tips."""
    return tallies[:1]


@dataclass(frozen=True, kw_only=True)
class TipsStudy(Study):
    """Its players are the opponents. Its experiments are `master`'s own games, and the proof."""

    asked = TipsOptions
    files = (
        "tips.csv",
        "opponents.csv",
        *(f"{n}.{end}" for n in COLUMNS for end in ("csv", "png")),
    )
    topic = TOPIC

    search_games: int = option()
    least_worth: float = stored(0.0)  # What a tip must clearly save.
    rounds: int = stored(0)  # Of the search, so far.
    found: StoredTips = stored(())
    dropped: StoredTips = stored(())  # The tips that a proof left in doubt.
    examples: tuple[tuple[int, ...] | None, ...] = stored(())

    @property
    def setting(self) -> Setting:
        return self.grid.settings[0]

    @property
    def tips(self) -> Tips:
        if any(name not in HEURISTICS for name, *_ in self.found):
            raise InputError("These tips are from a newer release. Upgrade durak-sim to open them.")
        # `index` refuses all but whole numbers, since --bot writes them into a Python file.
        kept = (each for each in self.found if each not in self.dropped)
        return tuple(Tip(name, *map(index, numbers)) for name, *numbers in kept)

    def player_options(self) -> dict[str, Any]:
        return {}

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        """More games prove the found tips again, and give the dropped ones another chance."""
        if self.games < before.games and before.rounds == ROUNDS:
            raise InputError(
                f"These tips were proved with {before.games:,} games. Give {named('games')} at "
                "least that many, or see them with durak show."
            )
        study = replace(before, players=self.players, games=self.games)
        if self.games > before.games and before.least_worth != self.least_worth:
            study = replace(study, least_worth=self.least_worth, examples=())
        if before.dropped and self.games > before.games:
            return replace(study, dropped=(), examples=()), _without_the_proof(tallies)
        return study, tallies

    def preliminaries(self, play: Play) -> Iterator[Self]:
        study, mix = self, self.players[:IN_THE_MIX]
        for number in range(self.rounds, ROUNDS):
            a_try = Round(self.setting, mix, self.search_games, self._seed(SEARCH, number), play)
            study = replace(study, rounds=number + 1, found=a_try.improve(study.tips, number))
            yield study

    def revised(self, tallies: list[Tally]) -> tuple[Self, list[Tally]] | None:
        """Two tips may do the same job, so only the most doubtful one goes before a new proof."""
        _own_games, *proof = self.jobs(tallies)
        worths = self._worths(proof[:IN_THE_MIX])
        if doubtful := [tip for tip in self.tips if worths[tip].low <= self.least_worth]:
            worst = min(doubtful, key=lambda tip: worths[tip].value)
            return replace(self, dropped=(*self.dropped, worst), examples=()), _without_the_proof(
                tallies
            )
        if len(self.examples) < len(self.tips):
            mix, seed = self.players[:IN_THE_MIX], self._seed(EXAMPLES)
            return replace(self, examples=examples_of(self.tips, mix, self.setting, seed)), tallies
        return None

    def experiments(self) -> list[Experiment]:
        return [job.experiment for job in self.jobs()]

    def jobs(self, tallies: list[Tally] | None = None) -> list[Job]:
        tips, setting, seed = self.tips, self.setting, self._seed(PROOF, len(self.dropped))
        lists = [tips, (), *(without(tips, tip) for tip in tips)]
        own_games = self_play(
            self.players[OPPONENTS.index("master")], setting, self._seed(PICTURES)
        )
        outsiders_seed = self._seed(OUTSIDER)
        jobs = [
            Job(own_games, max(1, round(self.games * PICTURED))),
            *trial(lists, self.players[:IN_THE_MIX], setting, self.games, seed),
            *trial(
                lists[:FIRST_LACKING_ONE],
                self.players[IN_THE_MIX:],
                setting,
                self.games,
                outsiders_seed,
            ),
        ]
        for job, tally in zip(jobs, tallies or [], strict=False):
            job.add(tally)
        return jobs

    def answer(self, tallies: list[Tally]) -> Answer:
        return self.proof(tallies).answer()

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        return [run.study.proof(run.tallies).section() for run in runs]

    def proof(self, tallies: list[Tally]) -> Proof:
        own_games, *jobs = self.jobs(tallies)
        if len(self.examples) < len(self.tips) or not all(job.games for job in [own_games, *jobs]):
            raise InputError("These tips are not proved yet. Run their command again.")
        worths = self._worths(jobs[:IN_THE_MIX])
        against = {name: self._worths([jobs[n]]) for n, name in enumerate(self.labels[:IN_THE_MIX])}
        proved = [
            ProvedTip(
                tip,
                worths[tip],
                {name: by_tip[tip] for name, by_tip in against.items()},
                TipExample(*example) if example else None,
            )
            for tip, example in zip(self.tips, self.examples, strict=True)
        ]
        outcomes = [
            LossShares(opponent, loss_in(job, WITH_ALL), loss_in(job, WITH_NONE))
            for opponent, job in zip(self.players, jobs, strict=True)
        ]
        return Proof(self.setting, proved, outcomes, charts_of(own_games.tally, self.setting))

    def _worths(self, jobs: list[Job]) -> dict[Tip, Estimate]:
        lacking = enumerate(self.tips, FIRST_LACKING_ONE)
        return {tip: mean_loss(jobs, {number: 1, WITH_ALL: -1}) for number, tip in lacking}

    def _seed(self, purpose: int, number: int = 0) -> int:
        return derive(derive(self.seed, purpose), number) & MAX_SEED


def refuse_if_unfit(path: Path) -> None:
    if path.suffix.lower() != ".py":
        raise InputError(f"{named('bot')} needs a name that ends in .py, not {quoted(str(path))}.")
    try:
        _SEAL.refuse_if_broken(path, f"give {named('bot')} another name")
        probe = new_draft(path.parent)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write_bot(path: Path, tips: Tips, setting: Setting) -> None:
    refuse_if_unfit(path)  # Again, since a search takes a while.
    remark = printable(f"The tips are for {table_of(setting)}. A later one overrides an earlier.")
    write_whole(path, _SEAL.on(plug_in_source(tips, remark)))
