"""Better parameters for a strategy, and what they gain on fresh deals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from durak.inputs.grid import Grid
from durak.inputs.parsing import MAX_SEED
from durak.questions.matches import matches, mean_loss
from durak.questions.public import question
from durak.questions.tune.answer import Check, answer_from, how_to_use
from durak.questions.tune.options import TuneOptions
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import Play, Study, option, stored
from reports.answer import Answer
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.errors import InputError, named
from simulator.game.rng import derive
from simulator.players.player import Player
from simulator.words import counted
from strategies.registry import find_built_in
from strategies.tuning import Search, Steps

CHECK_FACTOR = 20  # The final check has this many times the games of one candidate.
# The check goes on with the first two of these that the tuning never met, and with fewer games.
OTHER_OPPONENTS, OTHERS_CHECK_FACTOR = ("master", "expert", "counter", "pairs"), 2


@question(TuneOptions)
def tune(asked: TuneOptions) -> Result:
    """Lower a strategy's loss share, averaged over the tables and the opponents.

    Each candidate plays `games` in all. `result.table.tuned[0]` is the strategy to use.
    """
    take_stored_options(asked, Tune)
    if not asked.strategy.parameters:
        raise InputError(f"{asked.strategy.label} has no parameters to tune.")
    met = {player.name for player in asked.against if not player.file}
    study = Tune(
        grid=Grid.of(asked).checked(),
        players=(asked.strategy, *asked.against),
        games=asked.games,
        generations=asked.generations,
        others=tuple(name for name in OTHER_OPPONENTS if name not in met)[:2],
    )
    return execute(study, asked)


@dataclass(frozen=True, kw_only=True)
class Tune(Study):
    """Its players are the start and the opponents. Its experiments are the final check."""

    asked = TuneOptions
    files = ("tuning.csv", "parameters.csv", "other_opponents.csv", "progress.png")
    topic = "Tuning"

    generations: int = option()
    losses: tuple[tuple[float, ...], ...] = stored(())  # Of the candidates, in each round so far.
    trials: tuple[tuple[Steps, ...], ...] = stored(())  # The candidates, since any restart.
    restart: Mapping[str, float] | None = stored(None)  # The values that it began again from.
    best: Mapping[str, float] | None = stored(None)
    is_settled: bool = stored(False, name="settled")
    others: tuple[str, ...] = stored(())  # Built-in opponents for the final check alone.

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
        # A finished run keeps its final check, which in an older one met no other opponents.
        return (
            (replace(study, others=before.others), tallies) if study._is_searched else (study, [])
        )

    @property
    def _is_searched(self) -> bool:
        return self.is_settled or len(self.losses) == self.generations

    def preliminaries(self, play: Play) -> Iterator[Self]:
        if self._is_searched:
            return
        study, search = self, self._search_so_far()
        per_round = search.population * self.games
        while not study._is_searched:
            number, trials = len(study.losses), search.next_trials()
            candidates = [search.candidate(steps) for steps in trials]
            jobs = self._trial(candidates, self.games, derive(self.seed, number) & MAX_SEED)
            play(jobs, number * per_round, self.generations * per_round, f"Round {number + 1}")
            lost = tuple(mean_loss(jobs, {place: 1}).value for place in range(len(candidates)))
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

    def so_far(self) -> str:
        if not self.losses:
            return ""
        rounds = counted(len(self.losses), "round")
        return f"The best so far, after {rounds} and unchecked:\n{how_to_use(self.tuned)}"

    def experiments(self) -> list[Experiment]:
        return [job.experiment for job in self.jobs()]

    def _checks(self, tallies: list[Tally]) -> list[Check]:
        both, opponents = [self.players[0], self.tuned], self.players[1:]
        checks = [Check(opponents, self._trial(both, self.games * CHECK_FACTOR, self.seed))]
        for other in map(find_built_in, self.others):
            games = self.games * OTHERS_CHECK_FACTOR
            checks.append(
                Check([other], matches(both, [other], self.grid.settings, games, self.seed))
            )
        for job, tally in zip((j for each in checks for j in each.jobs), tallies, strict=False):
            job.add(tally)
        return checks

    def jobs(self, tallies: list[Tally] | None = None) -> list[Job]:
        return [job for check in self._checks(tallies or []) for job in check.jobs]

    def _trial(self, candidates: list[Player], games: int, seed: int) -> list[Job]:
        return matches(candidates, self.players[1:], self.grid.settings, games, seed)

    def answer(self, tallies: list[Tally]) -> Answer:
        begun = (
            Check(who, [job for job in jobs if job.games]) for who, jobs in self._checks(tallies)
        )
        checks = [check for check in begun if check.jobs]
        if not checks or checks[0].opponents != self.players[1:]:
            raise InputError("This run is unfinished, with no results yet. Run it again.")
        answer = answer_from(self.players[0], self.tuned, self.grid.settings, self.losses, checks)
        if self.is_settled:
            rounds = len(self.losses)
            answer.notes.append(f"The search stopped after {rounds:,} rounds: more would not help.")
        return answer
