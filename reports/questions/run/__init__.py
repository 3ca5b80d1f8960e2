"""Who wins and who is the fool, over a grid of tables."""

from dataclasses import dataclass
from typing import Unpack

from reports.answer import Answer
from reports.conduct import Running, conduct
from reports.grid import Grid
from reports.options import Count, Names, Numbers, Variants, read_count, read_seed, read_words
from reports.questions.run import charts, tables, verdicts
from reports.questions.run.rows import Row, rows_of
from reports.result import Result
from reports.rule_words import house_rule_notes, who_leads_first
from reports.seating import Seating
from reports.study import Study
from simulator.batch.experiment import Experiment
from simulator.batch.standings import TRAITS, Grouping, Standings
from simulator.batch.tally import Tally


def run(
    *,
    strategies: Names | None = None,
    lineup: Names | None = None,
    players: Numbers | None = None,
    deck: Numbers = (36, 52),
    variant: Variants = ("classic", "five"),
    by: Names | None = None,
    games: Count = 250_000,
    seed: int | str | None = None,
    **running: Unpack[Running],
) -> Result:
    """Win rates for a pool of `strategies` or a fixed `lineup`, with `games` at each table.

    `players` defaults to 2 to 5. `by` defaults to "strategy" for a pool and "seat" for a lineup.
    """
    seating = Seating.read(strategies, lineup)
    default_by = "seat" if seating.lineup else "strategy"
    study = Run(
        grid=Grid.read(variant, deck, seating.player_counts(players, "2-5")),
        strategies=seating.strategies,
        games=read_count(games, "--games"),
        seed=read_seed(seed),
        lineup=seating.lineup,
        by=read_words(default_by if by is None else by, "--by", TRAITS),
    )
    return conduct(study, **running)


@dataclass(frozen=True)
class Run(Study):
    command = "run"
    files = ("results.csv", "endings.csv", *(f"{name}.png" for name in charts.NAMES))

    lineup: tuple[int, ...]
    by: Grouping

    @property
    def seating(self) -> Seating:
        return Seating(self.strategies, self.lineup)

    def experiments(self) -> list[Experiment]:
        usual = [("strategy",), ("seat",), ("strategy", "seat")]
        groupings = tuple(dict.fromkeys(map(self._grouping, [*usual, self.by])))
        return [
            self.seating.experiment(
                table, Standings(len(self.strategies), table.players, groupings), self.seed
            )
            for table in self.grid.tables
        ]

    def _grouping(self, by: Grouping) -> Grouping:
        """Where a seat always has the same strategy, its row names that strategy too."""
        is_fixed = self.lineup or len(self.strategies) == 1
        return ("strategy", *by) if is_fixed and "seat" in by and "strategy" not in by else by

    def answer(self, tallies: list[Tally]) -> Answer:
        def rows(by: Grouping) -> list[Row]:
            return [
                row
                for table, tally in zip(self.grid.tables, tallies, strict=True)
                for row in rows_of(table, tally, self._grouping(by), self.labels)
            ]

        asked, by_strategy, by_seat = rows(self.by), rows(("strategy",)), rows(("seat",))
        who = self.seating.describe()
        preface = [*house_rule_notes(self.grid.variants), who]
        if "seat" in self.by:
            preface += who_leads_first(self.grid.variants)
        about_seats = verdicts.on_seats(by_seat, self.labels, bool(self.lineup))
        about_strategies = verdicts.on_strategies(by_strategy, self.labels, bool(self.lineup))
        findings = [
            about_strategies if "strategy" in self.by else "",
            about_seats if "seat" in self.by or not about_strategies else "",
        ]
        return Answer(
            title=f"Results by {' and '.join(self.by)}",
            preface=[*preface, tables.KEY],
            tables={"results": tables.results(asked), "endings": tables.endings(by_seat)},
            sheets=[*tables.result_sheets(asked), tables.endings_sheet(by_seat)],
            charts=[
                *charts.of_strategies(by_strategy, who, self.labels, about_strategies),
                charts.of_seats(by_seat, who, self.grid.variants, about_seats),
            ],
            verdict=" ".join(filter(None, findings)),
        )
