"""What a tuning gained, in tables, a chart and words."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import pandas as pd

from durak.questions.matches import mean_loss
from reports.answer import Answer, Chart, Finding, Point, Sheet, paragraphs, with_interval
from reports.text.names import titled, where
from reports.text.numbers import plus_minus
from reports.text.players import cast
from simulator.batch.runner import Job
from simulator.game.setting import Setting
from simulator.players.player import SCRIPT, Player
from simulator.shell import Command, shell_word
from simulator.stats.intervals import Estimate
from simulator.words import joined

MOST_ROUNDS_CHARTED = 60
_FIGURES = ["games", "base_loss_share", "base_loss_low", "base_loss_high"]
_FIGURES += ["loss_share", "loss_low", "loss_high", "gain", "gain_low", "gain_high"]


class Check(NamedTuple):
    """The start and the tuned strategy against some opponents, on fresh deals."""

    opponents: Sequence[Player]
    jobs: list[Job]

    @property
    def against(self) -> str:
        return joined(opponent.label for opponent in self.opponents)

    @property
    def games(self) -> int:
        return sum(job.games for job in self.jobs)

    @property
    def losses(self) -> list[Estimate]:
        return [mean_loss(self.jobs, {number: 1}).within(0, 1) for number in (0, 1)]

    @property
    def gain(self) -> Estimate:
        return mean_loss(self.jobs, {0: 1, 1: -1}).within(-1, 1)

    @property
    def figures(self) -> dict[str, float]:
        before, after = self.losses
        return {
            "games": self.games,
            **with_interval("base_loss_share", "base_loss", before),
            **with_interval("loss_share", "loss", after),
            **with_interval("gain", "gain", self.gain),
        }


def answer_from(
    start: Player,
    best: Player,
    settings: Sequence[Setting],
    rounds: Sequence[Sequence[float]],
    checks: list[Check],
) -> Answer:
    """The first check is against the opponents of the tuning, and the rest against others."""
    main_check, *others = checks
    tuned = [name for name in best.parameters if name not in start.untuned]
    values = [(name, start.parameters[name], best.parameters[name]) for name in tuned]
    changes = [[name, f"{old:g}", f"{new:g}"] for name, old, new in values]
    lines = [
        [
            each.against,
            *(plus_minus(loss, 2) for loss in each.losses),
            plus_minus(each.gain, 2, sign="+"),
        ]
        for each in checks
    ]
    findings = list(_findings(start, where(settings), main_check, others))
    return Answer(
        title=titled(settings, f"tuning {start.label} against {main_check.against}"),
        tables={
            "tuning": pd.DataFrame(
                [{"strategy": start.spec, "tuned": best.spec} | main_check.figures]
            ),
            "parameters": pd.DataFrame(values, columns=["parameter", "base_value", "value"]),
            "other_opponents": pd.DataFrame(
                [{"opponent": each.against} | each.figures for each in others],
                columns=["opponent", *_FIGURES],
            ),
        },
        sheets=[
            Sheet("", ["Parameter", "Before", "Tuned"], changes),
            Sheet("Games lost in 100", ["Against", "Before", "Tuned", "Gain"], lines),
        ],
        verdict=paragraphs(findings),
        findings=findings,
        afterword=["To use the tuned values:", how_to_use(best)],
        cast=cast([start, *(opponent for each in checks for opponent in each.opponents)]),
        charts=[_progress_chart(rounds, main_check.against)],
        is_one_row=True,
    )


def _findings(start: Player, tables: str, main: Check, others: list[Check]) -> Iterator[Finding]:
    doubtful = [each.against for each in others if each.gain.low <= 0]
    if main.gain.low <= 0:
        template = (
            "Tuning does not clearly help {who} against {opponent} {where}: it saves {gain} games "
            "in 100."
        )
    elif doubtful:
        template = (
            "Tuning saves {who} {gain} games in 100 against {opponent} {where}, but that does not "
            "clearly carry over to {doubtful}."
        )
    else:
        template = "Tuning saves {who} {gain} games in 100 against {opponent} {where}."
    yield Finding(
        template,
        who=start.label,
        opponent=main.against,
        where=tables,
        gain=plus_minus(main.gain, 2),
        doubtful=doubtful and joined(doubtful, "or"),
    )
    yield Finding("That is from {games:,} fresh games.", games=main.games)
    if others:
        gains = joined(f"{plus_minus(each.gain, 2)} against {each.against}" for each in others)
        yield Finding("With opponents that it was not tuned on, it saves {gains}.", gains=gains)


def _progress_chart(losses: Sequence[Sequence[float]], against: str) -> Chart:
    step = -(-len(losses) // MOST_ROUNDS_CHARTED)
    rounds = list(enumerate(losses, 1))[::-step][::-1]
    return Chart(
        name="progress",
        kind="lines",
        title="How the tuning went",
        subtitle="The middle candidate of each round, with a bar from the best to the worst. "
        "Each round has new deals.",
        x_label="Round",
        value_label="Games lost in 100, lower is better",
        points=[
            Point(
                f"Against {against}",
                "",
                number,
                Estimate(median(candidates), min(candidates), max(candidates)),
            )
            for number, candidates in rounds
        ],
    )


def how_to_use(player: Player) -> Command:
    """A strategy from a notebook has no name that could be typed, so it gets new defaults."""
    if player.file == SCRIPT:
        return Command(", ".join(f"{name}={value}" for name, value in player.parameters.items()))
    return Command(f"-s {shell_word(player.spec)}")
