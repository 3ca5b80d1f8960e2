"""A user's measure in a run: its rows, its sentence, its sheet and its chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from durak.questions.measures import Measure, users_measure
from durak.questions.run.rows import Row, factor_heading
from durak.questions.run.scoring import measure_key
from durak.questions.run.tables import MOST_SETTINGS_IN_FULL, MOST_SUMMARY_COLUMNS
from durak.questions.seating import Seating
from reports.answer import Chart, Finding, Point, Sheet, with_interval
from reports.html.contents import Section
from reports.text.names import game_of, table_of, where
from reports.text.numbers import ABOUT_BARS
from simulator.batch.measured import cases_in
from simulator.batch.meters import Meter, Subject
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.stats.cases import Cases
from simulator.stats.intervals import Estimate


class Figure(NamedTuple):
    setting: Setting
    factors: dict[str, int | str]
    counted: int
    estimate: Estimate


@dataclass(frozen=True)
class Measured:
    meter: Meter
    played: list[tuple[Setting, Tally]]
    rows: list[Row]  # Of the results, by which a measure of a seat or a move is split.
    seating: Seating

    @cached_property
    def _whole(self) -> list[Cases]:
        return [cases_in(tally.sums[measure_key(self.meter, ())]) for _, tally in self.played]

    @cached_property
    def measure(self) -> Measure:
        return users_measure(self.meter, self._whole)

    def _figure(self, setting: Setting, factors: dict[str, int | str], cases: Cases) -> Figure:
        return Figure(setting, factors, cases.total("counted"), self.measure.level(cases))

    @cached_property
    def by_table(self) -> list[Figure]:
        pairs = zip(self.played, self._whole, strict=True)
        return [self._figure(setting, {}, cases) for (setting, _), cases in pairs]

    @cached_property
    def by_row(self) -> list[Figure]:
        """A table whose seats were all skipped by a factor still gets its figure."""
        figures = []
        for (setting, tally), whole in zip(self.played, self.by_table, strict=True):
            rows = [row for row in self.rows if row.setting.title == setting.title]
            if self.meter.subject == Subject.GAME or not rows:
                figures.append(whole)
                continue
            cells = tally.sums[measure_key(self.meter, tuple(rows[0].factors))]
            figures += (self._figure(setting, r.factors, cases_in(cells[r.index])) for r in rows)
        return figures

    @property
    def _shown(self) -> list[Figure]:
        """Split by itself, a measure would say nothing."""
        is_own_factor = not self.rows or self.meter.name in self.rows[0].factors
        return (
            self.by_table
            if is_own_factor
            else [f for f in self.by_row if f.factors] or self.by_table
        )

    def finding(self, is_under_a_title: bool = False) -> Finding:
        """A title names a lone table, so the sentence need not."""
        measure, known = self.measure, [each for each in self.by_table if each.counted]
        tables = [setting for setting, _ in self.played]
        if not known:
            template = "{name} counted nothing {where}, since it returned None every time."
            return Finding(template, name=measure.name, where=where(tables))
        least, most = (pick(known, key=lambda each: each.estimate.value) for pick in (min, max))
        gap, felt = most.estimate.less(least.estimate), measure.least_felt(most.estimate.value)
        if is_under_a_title and not tables[1:]:
            template = "{title}: {about}{most} {unit}."
        elif gap.excludes(0) and gap.value >= felt:
            template = "{title}: from {about}{least} to {most} {unit}, and most {where_most}."
        else:
            template = "{title}: {about}{span} {unit} {where}."
        return Finding(
            template,
            title=measure.title,
            about="about " * (max(least.estimate.margin, most.estimate.margin) > 1.5 * felt),
            least=measure.figure(least.estimate.value),
            most=measure.figure(most.estimate.value),
            span=measure.span([least.estimate.value, most.estimate.value]),
            unit=measure.unit,
            where=where([each.setting for each in known], tables),
            where_most=where([most.setting]),
        )

    def sheet(self) -> Sheet:
        """A line for each figure or, where there are many tables, for each of those."""
        measure, shown = self.measure, self._shown
        factors, title = list(shown[0].factors), measure.full_title
        columns = list(dict.fromkeys(_row_name(each.factors) for each in shown))
        if len(self.played) > MOST_SETTINGS_IN_FULL and 1 < len(columns) <= MOST_SUMMARY_COLUMNS:
            cells = {(s.title, _row_name(f)): measure.figure(e.value) for s, f, _, e in shown}
            lines = [
                [
                    game_of(each),
                    str(each.players),
                    *(cells.get((each.title, c), "") for c in columns),
                ]
                for each, _ in self.played
            ]
            margin = measure.widest_margin([each.estimate for each in shown])
            return Sheet(
                f"{title} {measure.unit}, each within {margin}",
                ["Game", "Players", *columns],
                lines,
                labels=2,
            )
        lines = [
            [
                game_of(setting),
                *map(str, [setting.players, *values.values()]),
                measure.with_margin(estimate),
                f"{counted:,}",
            ]
            for setting, values, counted, estimate in shown
        ]
        header = [
            "Game",
            "Players",
            *map(factor_heading, factors),
            measure.unit.capitalize(),
            "Counted",
        ]
        return Sheet(title, header, lines, labels=2 + len(factors))

    @property
    def _who(self) -> str:
        return self.seating.describe(setting for setting, _ in self.played)

    def section(self, others: Sequence["Measured"]) -> Section:
        """Other runs that took it, with other players, add only their figures."""
        return Section(
            topic=self.measure.title,
            question=f"{self.measure.title}: how {'often' if self.measure.is_a_rate else 'much'}?",
            answer=[str(self.finding())],
            charts=self.charts(),
            more=[f"{each._who} {each.finding()}" for each in others],
            sheets=[
                replace(sheet := each.sheet(), title=f"{sheet.title}. {each._who}")
                for each in (self, *others)
            ],
        )

    def charts(self) -> list[Chart]:
        points = [_point(each) for each in self._shown if each.counted]
        chart = self.measure.chart_of(points, f"{self._who} {ABOUT_BARS}", "Row")
        labels = tuple(player.label for player in self.seating.pool)
        return [replace(chart, strategies=labels)] if points else []


def _row_name(factors: dict[str, int | str]) -> str:
    words = (str(v) if k == "strategy" else f"{factor_heading(k)} {v}" for k, v in factors.items())
    return ", ".join(words)


def _point(figure: Figure) -> Point:
    setting, factors, _, estimate = figure
    strategy = str(factors.get("strategy", ""))
    if others := {name: value for name, value in factors.items() if name != "strategy"}:
        return Point(table_of(setting), strategy, _row_name(others), estimate)
    return Point(game_of(setting), strategy, f"{setting.players} players", estimate)


def table_of_measures(measured: Sequence[Measured], factors: Sequence[str]) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            **setting.columns,
            **{factor: values.get(factor) for factor in factors},
            "measure": each.meter.name,
            "counted": counted,
            **with_interval("value", "value", estimate),
        }
        for each in measured
        for setting, values, counted, estimate in each.by_row
    )
    return table.astype({factor: "Int64" for factor in factors if factor != "strategy"})
