"""Who wins and who is the fool, over a grid of tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from durak.inputs.options import RunOptions
from durak.inputs.seating import Seating
from durak.inputs.shared_options import games_or_cap
from durak.questions.public import question
from durak.questions.run import charts, tables, verdicts
from durak.questions.run.rows import Row, rows_of
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.runs.study import Study, option, stored
from reports.answer import Answer
from reports.text.rules import house_rule_notes, who_leads_first
from simulator.batch.experiment import Experiment
from simulator.batch.standings import LOSSES, OPENING_FACTORS, Grouping, Standings, cells_of
from simulator.batch.tally import Tally
from simulator.errors import InputError, named


@question(RunOptions)
def run(asked: RunOptions) -> Result:
    """Win rates for a pool of `strategies` or a fixed `lineup`, with `games` at each table."""
    take_stored_options(asked, Run)
    seating = Seating.of(asked)
    study = Run(
        grid=seating.grid(asked),
        players=seating.players,
        lineup=seating.lineup,
        by=asked.by or (("seat",) if seating.lineup else ("strategy",)),
        games=games_or_cap(asked),
        precision=asked.precision,
    )
    return execute(study, asked, asked.save_games)


@dataclass(frozen=True, kw_only=True)
class Run(Study):
    asked = RunOptions
    files = ("results.csv", "endings.csv", *(f"{name}.png" for name in charts.NAMES))

    lineup: tuple[int, ...] = stored()
    by: Grouping = option()

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.lineup)

    def experiments(self) -> list[Experiment]:
        usual = [("strategy",), ("seat",), ("strategy", "seat")]
        openings = [(factor,) for factor in self._opening_factors]
        groupings = tuple(dict.fromkeys(map(self._grouping, [*usual, *openings, self.by])))
        experiments = []
        for setting in self.grid.settings:
            scorer = Standings(
                len(self.players), setting.players, setting.rules.hand_size, groupings
            )
            experiment = self.seating.experiment(setting, scorer, self.seed)
            experiments.append(replace(experiment, detailed=bool(openings)))
        return experiments

    def player_options(self) -> dict[str, Any]:
        return self.seating.options()

    @property
    def changeable(self) -> set[str]:
        """Tallies by strategy and seat are always kept, so `by` seldom changes what is played."""
        return {"games"} if self._opening_factors or self.precision else {"games", "by"}

    def regrouped(self, wanted: Grouping) -> "Run":
        kept = [self.by, *((factor,) for factor in self._opening_factors)]
        if set(wanted) & set(OPENING_FACTORS) and wanted not in kept:
            raise InputError(
                f"This run kept no results by {','.join(wanted)}. Play it with that {named('by')}."
            )
        # The precision was asked of the rows that were played for, not of these.
        return replace(self, by=wanted, precision=self.precision if wanted == self.by else None)

    def widest_margin(self, number: int, tally: Tally) -> float:
        # A lone strategy's loss share is fixed, so its answer is about the seats.
        by = ("seat",) if len(self.players) == 1 and self.by == ("strategy",) else self.by
        return max(cell.rate(LOSSES).margin for _, cell in cells_of(tally, self._grouping(by)))

    @property
    def _opening_factors(self) -> list[str]:
        return [factor for factor in self.by if factor in OPENING_FACTORS]

    def _grouping(self, by: Grouping) -> Grouping:
        """Where a seat always has the same strategy, its row names that strategy too."""
        is_fixed = not self.seating.is_drawn
        return ("strategy", *by) if is_fixed and "seat" in by and "strategy" not in by else by

    def _rows(self, tallies: list[Tally], by: Grouping) -> list[Row]:
        return [
            row
            for setting, tally in self.played_settings(tallies)
            for row in rows_of(setting, tally, self._grouping(by), self.labels)
        ]

    def conclusion(self, runs: Sequence[tuple[Self, list[Tally]]]) -> str:
        if any(study.lineup for study, _ in runs):  # A lineup confounds seat and strategy.
            return ""
        by_seat = [(study._rows(tallies, ("seat",)), study.labels) for study, tallies in runs]
        return verdicts.on_seats_by_who_plays(by_seat)

    def _question(self) -> str:
        questions = {
            "strategy": "Who loses least?" if len(self.players) > 1 else "",
            "seat": "Which seat is safest?",
            "trumps": "What is a trump in the opening hand worth?",
            "pairs": "What is a pair in the opening hand worth?",
        }
        return " ".join(filter(None, map(questions.get, self.by))) or questions["seat"]

    def answer(self, tallies: list[Tally]) -> Answer:
        rows = partial(self._rows, tallies)
        asked, by_strategy, by_seat = rows(self.by), rows(("strategy",)), rows(("seat",))
        who = self.seating.describe()
        preface = [*house_rule_notes(self.grid.variants), who]
        if "seat" in self.by:
            preface += who_leads_first(self.grid.variants)
        about_seats = verdicts.on_seats(by_seat, self.labels, bool(self.lineup))
        about_strategies = verdicts.on_strategies(by_strategy, self.labels, bool(self.lineup))
        openings = {factor: rows((factor,)) for factor in self._opening_factors}
        findings = {
            factor: verdicts.on_openings(openings[factor], factor, self.labels)
            for factor in openings
        }
        findings |= {"strategy": about_strategies, "seat": about_seats}
        caution = verdicts.MIXED if len(set(self.lineup)) > 1 else ""
        charted = by_seat if self.lineup and self.by == ("seat",) else by_strategy
        in_full = [*tables.result_sheets(asked), tables.endings_sheet(by_seat)]
        summary = tables.summary_sheet(asked, self.by)
        return Answer(
            title=self._question(),
            preface=[*preface, tables.KEY],
            tables={"results": tables.results(asked), "endings": tables.endings(by_seat)},
            sheets=[summary] if summary else in_full,
            details=in_full if summary else [],
            charts=[
                *(charts.of_openings(openings[t], t, who, findings[t]) for t in openings),
                *charts.of_strategies(charted, who, self.labels, about_strategies),
                charts.of_seats(by_seat, who + caution, self.grid.variants, about_seats),
            ],
            verdict=" ".join(filter(None, map(findings.get, self.by))) or about_seats,
        )
