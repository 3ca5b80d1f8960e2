"""Better parameters for a strategy, and what they gain on fresh deals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, Self

import pandas as pd

from durak.inputs.grid import Grid
from durak.inputs.options import TuneOptions
from durak.inputs.parsing import MAX_SEED
from durak.questions.matches import matches, mean_loss
from durak.questions.public import question
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.runs.study import Play, Study, option, stored
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.text.names import titled
from reports.text.numbers import losses, plus_minus
from reports.text.players import cast
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.errors import InputError, named
from simulator.game.rng import derive
from simulator.players.player import SCRIPT, Player
from simulator.shell import shell_word
from simulator.stats.intervals import Estimate
from simulator.warnings import warn
from simulator.words import counted, joined
from strategies.tuning import Search, Steps

CHECK_FACTOR = 20  # The final check has this many times the games of one candidate.
MOST_ROUNDS_CHARTED = 60


@question(TuneOptions)
def tune(asked: TuneOptions) -> Result:
    """Lower a strategy's loss share, averaged over the tables and the opponents.

    Each candidate plays `games` in all. `result.table.tuned[0]` is the strategy to use.
    """
    take_stored_options(asked, Tune)
    if not asked.strategy.parameters:
        raise InputError(f"{asked.strategy.label} has no parameters to tune.")
    study = Tune(
        grid=Grid(asked.variant, asked.deck, asked.players).checked(),
        players=(asked.strategy, *asked.against),
        games=asked.games,
        generations=asked.generations,
    )
    return execute(study, asked)


@dataclass(frozen=True, kw_only=True)
class Tune(Study):
    """Its players are the start and the opponents. Its experiments are the final check."""

    asked = TuneOptions
    files = ("tuning.csv", "parameters.csv", "progress.png")
    topic = "Tuning"

    generations: int = option()
    losses: tuple[tuple[float, ...], ...] = stored(())  # Of the candidates, in each round so far.
    trials: tuple[tuple[Steps, ...], ...] = stored(())  # The candidates, since any restart.
    restart: Mapping[str, float] | None = stored(None)  # The values that it began again from.
    best: Mapping[str, float] | None = stored(None)
    is_settled: bool = stored(False, name="settled")

    @property
    def tuned(self) -> Player:
        start = self.players[0]
        return start if self.best is None else start.with_values(self.best)

    def player_options(self) -> dict[str, Any]:
        return {"strategy": self.players[0], "against": self.players[1:]}

    @property
    def changeable(self) -> set[str]:
        """A tuning is extended by more rounds, not by more games."""
        return {"generations"}

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        if len(before.losses) > self.generations:
            raise InputError(
                f"The stored run already has {counted(len(before.losses), 'round')}, more than "
                f"{named('generations')}. Ask for at least that many."
            )
        found = ("losses", "trials", "restart", "best", "is_settled")
        study = replace(self, **{name: getattr(before, name) for name in found})
        return study, tallies if study._is_searched else []

    @property
    def _is_searched(self) -> bool:
        return self.is_settled or len(self.losses) == self.generations

    def preliminaries(self, play: Play) -> Iterator[Self]:
        if self._is_searched:
            return
        study = self if self.trials or self.restart else self._retraced()
        search = study._search_so_far()
        per_round = search.population * self.games
        while not study._is_searched:
            number, trials = len(study.losses), search.next_trials()
            candidates = [search.candidate(steps) for steps in trials]
            jobs = self._trial(candidates, self.games, derive(self.seed, number) & MAX_SEED)
            play(jobs, number * per_round, self.generations * per_round, f"Round {number + 1}")
            lost = tuple(mean_loss(jobs, {own: 1}).value for own in range(len(candidates)))
            search.tell(trials, lost)
            study = replace(
                study,
                losses=(*study.losses, lost),
                trials=(*study.trials, trials),
                best=search.best.values,
                is_settled=search.is_settled,
            )
            yield study

    def _search_so_far(self) -> Search:
        start = self.players[0]
        search = Search(start.with_values(self.restart) if self.restart else start, self.seed)
        told = self.losses[len(self.losses) - len(self.trials) :]
        for trials, lost in zip(self.trials, told, strict=True):
            search.next_trials()  # Only to use up its random numbers.
            search.tell(trials, lost)
        return search

    def _retraced(self) -> Self:
        """Older runs kept no trials. Drawn again, they fit the losses only if they are the same."""
        search, trials = Search(self.players[0], self.seed), []
        for lost in self.losses:
            trials.append(search.next_trials())
            search.tell(trials[-1], lost)
        if not self.losses or search.best.values == self.best:
            return replace(self, trials=tuple(trials))
        warn("The stored search cannot be retraced here, so it goes on from its best values.")
        return replace(self, restart=self.best)

    def so_far(self) -> str:
        if not self.losses:
            return ""
        rounds = counted(len(self.losses), "round")
        return f"The best so far, after {rounds} and unchecked:\n{_how_to_use(self.tuned)}"

    def experiments(self) -> list[Experiment]:
        return [job.experiment for job in self.jobs()]

    def jobs(self, tallies: list[Tally] | None = None) -> list[Job]:
        check = self._trial([self.players[0], self.tuned], self.games * CHECK_FACTOR, self.seed)
        for job, tally in zip(check, tallies or [], strict=False):
            job.add(tally)
        return check

    def _trial(self, candidates: list[Player], games: int, seed: int) -> list[Job]:
        return matches(candidates, self.players[1:], self.grid.settings, games, seed)

    def answer(self, tallies: list[Tally]) -> Answer:
        check = [job for job in self.jobs(tallies) if job.games]
        return _answer(self, check)


def _progress_chart(study: Tune, against: str) -> Chart:
    step = -(-len(study.losses) // MOST_ROUNDS_CHARTED)
    rounds = list(enumerate(study.losses, 1))[::-step][::-1]
    return Chart(
        name="progress",
        kind="lines",
        title="How the tuning went",
        subtitle="The middle candidate of each round, with a bar from the best to the worst. "
        "Each round has new deals.",
        x_label="Round",
        value_label="Games lost in 100, lower is better",
        points=[
            Point(f"Against {against}", "", number, Estimate(median(own), min(own), max(own)))
            for number, own in rounds
        ],
    )


def _answer(study: Tune, check: list[Job]) -> Answer:
    (start, *opponents), best = study.players, study.tuned
    before, after = (mean_loss(check, {number: 1}).within(0, 1) for number in (0, 1))
    gain, games = mean_loss(check, {0: 1, 1: -1}).within(-1, 1), sum(job.games for job in check)
    against = joined(opponent.label for opponent in opponents)
    row = {
        "strategy": start.spec,
        "tuned": best.spec,
        "games": games,
        **with_interval("base_loss_share", "base_loss", before),
        **with_interval("loss_share", "loss", after),
        **with_interval("gain", "gain", gain),
    }
    values = [(name, start.parameters[name], value) for name, value in best.parameters.items()]
    lines = [[name, f"{old:g}", f"{new:g}"] for name, old, new in values]
    lines += [[], ["Games lost in 100", plus_minus(before, 2), plus_minus(after, 2)]]
    size = f"{plus_minus(gain, 2, sign='+')} games in 100"
    outcome = f"is {size}, or {losses(-gain.value)}"
    if gain.low <= 0:
        outcome = f"is not shown: {size}. Keep {start.label}, or try more --games"
    notes = []
    if study.is_settled:
        notes.append(f"The search stopped after {len(study.losses):,} rounds: more would not help.")
    return Answer(
        title=titled(study.grid.settings, f"tuning {start.label} against {against}"),
        tables={
            "tuning": pd.DataFrame([row]),
            "parameters": pd.DataFrame(values, columns=["parameter", "base_value", "value"]),
        },
        sheets=[Sheet("", ["Parameter", "Before", "Tuned"], lines)],
        verdict=f"On {games:,} fresh games, the gain {outcome}.\n{_how_to_use(best)}",
        cast=cast(study.players),
        charts=[_progress_chart(study, against)],
        notes=notes,
        is_one_row=True,
    )


def _how_to_use(player: Player) -> str:
    """A strategy from a notebook has no name that could be typed, so it gets new defaults."""
    if player.file == SCRIPT:
        return ", ".join(f"{name}={value}" for name, value in player.parameters.items())
    return f"-s {shell_word(player.spec)}"
