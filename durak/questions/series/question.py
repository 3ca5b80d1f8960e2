"""Evenings in which the fool deals the next game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from durak.questions.public import question
from durak.questions.seating import Seating
from durak.questions.series import charts, verdicts
from durak.questions.series.measures import Evening, EveningScorer, Measured
from durak.questions.series.options import SeriesOptions
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import PlayedStudy, Study, option, stored
from reports.answer import Answer, Sheet, paragraphs, with_interval
from reports.html.contents import Section
from reports.text.names import table_of, titled
from reports.text.numbers import ABOUT_LUCK, plus_minus
from reports.text.players import cast, seat_caution
from reports.text.rules import house_rule_notes, who_leads_first
from simulator.batch.experiment import Experiment
from simulator.batch.tally import Tally
from simulator.words import capitalised, joined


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
    files = ("series.csv", "players.csv", "luck.csv", *(f"{name}.png" for name in charts.NAMES))
    topic = "Evenings"

    lineup: tuple[int, ...] = stored()
    length: int = option()

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.lineup)

    @property
    def _who(self) -> str:
        if self.seating.is_drawn:
            seats = "sides" if all(each.has_teams for each in self.grid.variants) else "seats"
            return f"The {seats} are drawn among {joined(self.labels)} for each evening."
        return self.seating.describe()

    def player_options(self) -> dict[str, Any]:
        return self.seating.options()

    def experiments(self) -> list[Experiment]:
        experiments = []
        for setting in self.grid.settings:
            scorer = EveningScorer(setting.players, len(self.players), setting.sides)
            single = self.seating.experiment(setting, scorer, self.seed)
            experiments.append(replace(single, arms=single.arms[:1] * self.length, is_series=True))
        return experiments

    def _evenings(self, tallies: list[Tally]) -> list[Evening]:
        return [Evening(*each, self.length) for each in self.played_settings(tallies)]

    def answer(self, tallies: list[Tally]) -> Answer:
        evenings, is_unequal = self._evenings(tallies), len(self.players) > 1
        rows = [
            {
                **evening.setting.columns,
                "measure": each.measure.name,
                "series": evening.moments.deals,
                "games": evening.moments.deals * self.length,
                **with_interval("value", "value", each.estimate),
                "chance": each.chance,
            }
            for evening in evenings
            for each in evening.measured
        ]
        tables = {"series": pd.DataFrame(rows), "players": self._players(evenings)}
        findings = [list(verdicts.on_the_fool(evenings, self.labels))]
        question = f"does the fool, who deals next, stay the fool over {self.length} games?"
        if all(rules.has_teams for rules in self.grid.variants):
            question = f"does the losing side keep losing over {self.length} games?"
        if is_unequal:
            tables["luck"] = self._luck(evenings)
            findings.insert(0, list(verdicts.on_luck(evenings, self.labels)))
            question = f"how much of an evening of {self.length} games is luck?"
        key = [
            self._who,
            *who_leads_first(self.grid.variants),
            seat_caution(self.players, self.grid.settings),
        ]
        return Answer(
            title=titled(self.grid.settings, question),
            verdict=paragraphs(*findings),
            findings=[each for group in findings for each in group],
            preface=[f"Chance is what drawing each game's loser by lot would give. {ABOUT_LUCK}"],
            background=[*house_rule_notes(self.grid.variants), " ".join(filter(None, key))],
            tables=tables,
            sheets=[sheet for evening in evenings for sheet in self._sheets(evening)],
            cast=cast(self.players),
            charts=charts.of_evenings(evenings, self._who, self.labels),
        )

    def _luck(self, evenings: list[Evening]) -> pd.DataFrame:
        rows = [
            {
                **evening.setting.columns,
                "better": self.labels[each.better],
                "worse": self.labels[each.worse],
                **with_interval("ahead", "ahead", each.ahead),
                **with_interval("behind", "behind", each.behind),
                **with_interval("games_until_sure", "games_until_sure", each.games_until_sure),
            }
            for evening in evenings
            for each in evening.rivalries
        ]
        return pd.DataFrame(rows or {name: [] for name in evenings[0].setting.columns})

    def _shares(self, evening: Evening) -> list[tuple[int | None, str, Measured]]:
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

    def _sheets(self, evening: Evening) -> Iterator[Sheet]:
        shown = [(each.measure.label, each) for each in evening.measured if not each.measure.chart]
        if len(self.players) > 1:
            shown += [
                (f"{share.measure.label} by {name}{f', player {player}' if player else ''}", share)
                for player, name, share in self._shares(evening)
            ]
        rows = [
            [
                capitalised(label),
                plus_minus(figure, 2, measure.scale),
                f"{chance * measure.scale:.2f}",
            ]
            for label, (measure, figure, chance, _) in shown
        ]
        yield Sheet(table_of(evening.setting), ["", "Measured", "By chance"], rows)
        lines = [
            [
                self.labels[each.better],
                self.labels[each.worse],
                plus_minus(each.ahead, 1),
                plus_minus(each.behind, 1),
                verdicts.games_until_sure(each) if each.lead().low > 0 else "not known",
            ]
            for each in evening.rivalries[: charts.MOST_RIVALRIES_CHARTED]
        ]
        if lines:
            header = ["Better", "Worse", "Ends ahead", "Ends behind", "Games until 95% sure"]
            yield Sheet("Of 100 evenings", header, lines, labels=2)

    def is_told_with(self, other: Study) -> bool:
        return self.has_other_players_than(other)

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        first, *others = super().sections(runs)
        if not others or any(study.length != self.length for study, *_ in runs):
            return [first, *others]
        firsts = [(study._evenings(tallies)[0], study.labels) for study, tallies, _ in runs]
        if len({evening.setting.title for evening, _ in firsts}) == 1:
            first = replace(first, notes=[str(verdicts.on_who_plays(firsts))])
        return [first, *others]
