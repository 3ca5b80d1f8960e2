"""How a trained player does on deals that it was not trained on."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import pandas as pd

from durak.inputs.grid import Grid
from durak.questions.learn.training_run import CURVE, EXAM, epoch_games, seed_for
from durak.questions.matches import matches, mean_loss
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.render.progress import Progress
from reports.text.names import table_of, titled
from reports.text.numbers import ABOUT_LUCK, plus_minus
from reports.text.rules import house_rule_notes
from simulator.batch.runner import Job, run_jobs
from simulator.batch.workers import Workers
from simulator.players.player import Player
from simulator.shell import Command, shell_word
from simulator.stats.intervals import Estimate
from simulator.words import counted
from strategies.network.player import LearnedPlayer
from strategies.network.weights_file import TrainingConfig, WeightsFile

FILES = ("exam.csv", "curve.csv", "learning_curve.png")
MOST_EXAM_GAMES, MOST_CURVE_GAMES = 100_000, 4000
MOST_GAMES_AGAINST_THE_UNTRAINED = 2000  # That match is too one-sided to need more.
MOST_POINTS_CHARTED = 40


@dataclass(frozen=True)
class Exam:
    grid: Grid
    config: TrainingConfig
    start: Player
    expert: Player
    trained_against: tuple[Player, ...]
    workers: Workers
    shown: Progress

    @cached_property
    def fair_share(self) -> float:
        return fmean(setting.fair_loss for setting in self.grid.settings)

    @property
    def _yardstick(self) -> Player:
        return (*self.trained_against, self.expert)[0]

    def point(self, file: WeightsFile) -> Estimate:
        """One point of the learning curve. Every point is measured on the same deals."""
        games = min(MOST_CURVE_GAMES, epoch_games(self.config) // 6)
        jobs = self._match(LearnedPlayer.of(file, "learner"), self._yardstick, games, CURVE)
        run_jobs(jobs, self.workers, lambda: None)
        return _loss(jobs)

    def _match(self, player: Player, opponent: Player, games: int, purpose: int) -> list[Job]:
        seed = seed_for(purpose, self.config)
        return matches([player], [opponent], self.grid.settings, games, seed)

    def _games(self, opponent: Player) -> int:
        games = min(MOST_EXAM_GAMES, -(-self.config.games // 5))
        is_untrained = opponent is self.start and self.config.start == "scratch"
        return min(games, MOST_GAMES_AGAINST_THE_UNTRAINED) if is_untrained else games

    def answer(self, file: WeightsFile, player: Player) -> Answer:
        opponents = dict.fromkeys([self.start, self.expert, *self.trained_against])
        played = {each: self._match(player, each, self._games(each), EXAM) for each in opponents}
        jobs = [job for matches in played.values() for job in matches]
        total = sum(job.expected_games for job in jobs)
        run_jobs(
            jobs,
            self.workers,
            lambda: self.shown.update(sum(job.games for job in jobs), total, "Examining"),
        )
        results = [
            (setting, opponent.label, job.games, _loss([job]))
            for opponent, matches in played.items()
            for setting, job in zip(self.grid.settings, matches, strict=True)
        ]
        rows = [
            {**setting.columns, "strategy": player.label, "opponent": opponent, "games": games}
            | with_interval("loss_share", "loss", loss)
            | {"fair_loss": setting.fair_loss}
            | with_interval("gain", "gain", loss.negated().shifted(setting.fair_loss))
            for setting, opponent, games, loss in results
        ]
        lines = [
            [table_of(setting), opponent, plus_minus(loss, 1), f"{100 * setting.fair_loss:.1f}"]
            for setting, opponent, _, loss in results
        ]
        training = counted(file.games_done, "game")
        curve = pd.DataFrame(file.curve, columns=["games", "loss_share", "loss_low", "loss_high"])
        return Answer(
            title=titled(self.grid.settings, f"{player.label} after {training} of training"),
            preface=[
                "It takes each seat or side in turn against the opponent, on fresh deals. The "
                f"figures are games lost in 100, counting a draw as half. {ABOUT_LUCK}",
            ],
            tables={"exam": pd.DataFrame(rows), "curve": curve.astype({"games": int})},
            sheets=[Sheet("", ["Table", "Opponent", "Loses", "Equals lose"], lines, labels=2)],
            charts=[self._chart(file, player)] if file.curve else [],
            afterword=[
                *house_rule_notes(self.grid.variants),
                "To use it:",
                Command(f"-s {shell_word(player.spec)}"),
            ],
            verdict=self._verdict(
                player, {each: _loss(matches) for each, matches in played.items()}
            ),
            seed=self.config.seed,
        )

    def _verdict(self, player: Player, losses: dict[Player, Estimate]) -> str:
        fair, from_start = self.fair_share, losses[self.start]
        standing = "is not clearly better than"
        if from_start.excludes(fair):
            standing = "is better than" if from_start.value < fair else "is worse than"
        sentences = [
            f"{player.label} {standing} {self.start.label}: it loses {plus_minus(from_start)} "
            f"games of 100 to it, where equals lose {fair * 100:.1f}.",
            f"Against {self.expert.label} it loses {plus_minus(losses[self.expert])}.",
        ]
        for opponent in self.trained_against:
            gain = losses[opponent].negated().shifted(fair)
            found = "found no clear weakness"
            found = "found a way to beat it" if gain.low > 0 else found
            sentences.append(
                f"Training against {opponent.label} shows how exploitable it is. This training "
                f"{found}, and gains {plus_minus(gain, sign='+')} games in 100; a longer one may "
                "gain more."
            )
        return " ".join(sentences)

    def _chart(self, file: WeightsFile, player: Player) -> Chart:
        step = -(-len(file.curve) // MOST_POINTS_CHARTED)
        panel = f"Against {self._yardstick.label}"
        return Chart(
            name="learning_curve",
            kind="lines",
            title=f"How {player.label} learned",
            subtitle="Every point is played on the same deals, which training never sees. "
            "Bars are 95% intervals.",
            x_label="Training games",
            value_label="Games lost in 100, lower is better",
            points=[
                Point(panel, "", int(games), Estimate(*loss), self.fair_share)
                for games, *loss in file.curve[::-step][::-1]
            ],
            mark_label="what equals lose",
        )


def _loss(jobs: list[Job]) -> Estimate:
    return mean_loss(jobs, {0: 1}).within(0, 1)
