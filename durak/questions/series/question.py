"""Evenings in which the fool deals the next game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from durak.inputs.options import SeriesOptions
from durak.inputs.seating import Seating
from durak.questions.public import question
from durak.questions.series.measures import Evening, EveningScorer, Measure
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.runs.study import Study, option, stored
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.text.numbers import ABOUT_LUCK, losses, percent, plus_minus
from reports.text.rules import house_rule_notes, who_leads_first
from simulator.batch.experiment import Experiment
from simulator.batch.tally import Tally
from simulator.words import joined


@question(SeriesOptions)
def series(asked: SeriesOptions) -> Result:
    """Play evenings of `length` games, by default with the strongest fast strategy in every seat.

    A `lineup` is the order round the table; a pool is seated once an evening.
    """
    take_stored_options(asked, Series)
    seating = Seating.of(asked)
    study = Series(
        grid=seating.grid(asked),
        players=seating.players,
        games=asked.games,
        lineup=seating.lineup,
        length=asked.length,
    )
    return execute(study, asked)


@dataclass(frozen=True, kw_only=True)
class Series(Study):
    asked = SeriesOptions
    files = ("series.csv", "players.csv", "fool_again.png", "streaks.png", "times_fool.png")

    lineup: tuple[int, ...] = stored()
    length: int = option()

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.lineup)

    def player_options(self) -> dict[str, Any]:
        return self.seating.options()

    def experiments(self) -> list[Experiment]:
        experiments = []
        for setting in self.grid.settings:
            scorer = EveningScorer(setting.players, len(self.players))
            single = self.seating.experiment(setting, scorer, self.seed)
            experiments.append(replace(single, arms=single.arms[:1] * self.length, is_series=True))
        return experiments

    def answer(self, tallies: list[Tally]) -> Answer:
        evenings = [Evening(*each, self.length) for each in self.played_settings(tallies)]
        rows = [
            {
                **evening.setting.columns,
                "measure": measure.name,
                "series": evening.moments.deals,
                "games": evening.moments.deals * self.length,
                **with_interval("value", "value", measure.estimate),
                "chance": measure.chance,
            }
            for evening in evenings
            for measure in evening.measures
        ]
        verdict = self._verdict(evenings)
        return Answer(
            title=f"Does the fool, who deals next, stay the fool over {self.length} games?",
            preface=[
                *house_rule_notes(self.grid.variants),
                self.seating.describe(),
                *who_leads_first(self.grid.variants),
                f"Chance is what drawing each game's fool by lot would give. {ABOUT_LUCK}",
            ],
            tables={"series": pd.DataFrame(rows), "players": self._players(evenings)},
            sheets=[self._sheet(evening) for evening in evenings],
            charts=self._charts(evenings, verdict),
            verdict=verdict,
        )

    def _shares(self, evening: Evening) -> list[tuple[int | None, str, Measure]]:
        """Loss shares by player or, where the seating is drawn, by strategy."""
        if self.seating.is_drawn:
            return [
                (None, name, evening.loss_share("strategy", n))
                for n, name in enumerate(self.labels)
            ]
        lineup = self.lineup or (0,) * evening.setting.players
        return [
            (n + 1, self.labels[s], evening.loss_share("player", n)) for n, s in enumerate(lineup)
        ]

    def _players(self, evenings: list[Evening]) -> pd.DataFrame:
        return pd.DataFrame(
            {
                **evening.setting.columns,
                "player": player,
                "strategy": strategy,
                **with_interval("loss_share", "loss", share.estimate),
                "fair_loss": share.chance,
            }
            for evening in evenings
            for player, strategy, share in self._shares(evening)
        )

    def _sheet(self, evening: Evening) -> Sheet:
        shown = [measure for measure in evening.measures if not measure.family]
        if len(self.players) > 1:
            shown += [
                replace(
                    share, label=f"Games lost by {name}{f', player {player}' if player else ''} (%)"
                )
                for player, name, share in self._shares(evening)
            ]
        rows = [
            [m.label, plus_minus(m.estimate, 2, m.scale), f"{m.chance * m.scale:.2f}"]
            for m in shown
        ]
        return Sheet(evening.setting.title, ["", "Measured", "By chance"], rows)

    def conclusion(self, runs: Sequence[tuple[Self, list[Tally]]]) -> str:
        if any(study.length != self.length or not tallies[0].deals for study, tallies in runs):
            return ""
        setting = self.grid.settings[0]
        excess = [
            Evening(setting, own[0], self.length).excess_repeats(len(runs)) for _, own in runs
        ]
        depends = max(each.low for each in excess) > min(each.high for each in excess)
        figures = (
            f"{plus_minus(each, sign='+')} with {joined(study.labels)}"
            for each, (study, _) in zip(excess, runs, strict=True)
        )
        return (
            f"At {setting.title}, whether the fool stays the fool "
            f"{'depends' if depends else 'does not clearly depend'} on who plays. Of 100 fools, "
            f"this many more than by chance lose again: {'; '.join(figures)}."
        )

    def _verdict(self, evenings: list[Evening]) -> str:
        playing = f"With {joined(self.labels)} playing"
        clear = [each for each in evenings if each.excess_repeats(len(evenings)).excludes(0)]
        if not clear:
            return f"{playing}, the fool is not clearly more or less likely to lose the next game."
        more = sum(each.excess_repeats().value > 0 for each in clear)
        counts = {"more": more, "less": len(clear) - more}
        summary = joined(
            f"{word} often than by chance"
            + (f" in {count} of the {len(evenings)} tables" if len(evenings) > 1 else "")
            for word, count in counts.items()
            if count
        )
        most = max(clear, key=lambda each: abs(each.excess_repeats().value))
        again, streak = most.measures[:2]
        skill = " Unequal skill adds to this, whoever deals." if len(self.players) > 1 else ""
        return (
            f"{playing}, the fool stays the fool {summary}. "
            f"{'The effect is largest at' if len(clear) > 1 else 'At'} {most.setting.title}: "
            f"{percent(again.estimate)} of fools lose again, against {again.chance:.1%}, which is "
            f"{losses(most.excess_repeats().value)} for the fool. There a streak lasts "
            f"{plus_minus(streak.estimate, 2, 1)} games (by chance {streak.chance:.2f}).{skill}"
        )

    def _charts(self, evenings: list[Evening], verdict: str) -> list[Chart]:
        subtitle = (
            f"{self.seating.describe()} Evenings of {self.length} games. Bars are 95% intervals."
        )
        again = Chart(
            name="fool_again",
            kind="dots",
            title="Does the fool stay the fool?",
            subtitle=subtitle,
            x_label="Table",
            value_label="Fools who lose the next game too (%)",
            points=[
                Point(e.setting.game, "", f"{e.setting.players} players", m.estimate, m.chance)
                for e in evenings
                for m in e.measures[:1]
            ],
            finding=verdict,
            mark_label="by chance",
        )
        spreads = {
            "streaks": (
                "How long losing streaks last",
                "Games in the streak, at least",
                "Streaks (%)",
            ),
            "times_fool": ("How an evening's losses are spread", "Times the fool", "Players (%)"),
        }
        return [again] + [
            replace(
                again,
                name=family,
                kind="lines",
                title=title,
                x_label=x_label,
                value_label=value_label,
                points=[
                    Point(e.setting.title, "", m.x, m.estimate, m.chance)
                    for e in evenings
                    for m in e.measures
                    if m.family == family
                ],
                finding="",
            )
            for family, (title, x_label, value_label) in spreads.items()
        ]
