"""A run's results as an answer, and as the sections of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from durak.questions.run import charts, on_the_deal, tables
from durak.questions.run.measured import Measured, table_of_measures
from durak.questions.run.on_strategies import on_strategies
from durak.questions.run.rows import Row, by_setting, rows_of
from durak.questions.seating import Seating
from reports.answer import Answer, Chart, Finding, paragraphs
from reports.html.contents import Section
from reports.text.names import titled
from reports.text.numbers import ABOUT_LUCK
from reports.text.players import are_strong, cast, seat_caution
from reports.text.rules import house_rule_notes, who_leads_first
from simulator.batch.cells import Grouping
from simulator.batch.meters import Meter
from simulator.batch.tally import Tally
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.shell import command_text
from simulator.words import capitalised
from strategies.measures.openings import OPENINGS

_TOPICS = {"strategy": "Who wins", "seat": "Seats", "trumps": "Trumps", "pairs": "Pairs"}
_QUESTIONS = {
    "strategy": "which way of playing wins most?",
    "seat": "which seat is safest?",
    "trumps": "what is a trump in the opening hand worth?",
    "pairs": "what is a pair in the opening hand worth?",
}


def kept_grouping(by: Grouping, seating: Seating) -> Grouping:
    """Where a row always has the same strategy, it names that strategy too."""
    is_fixed = seating.has_field or (not seating.is_drawn and "seat" in by)
    return ("strategy", *by) if is_fixed and "strategy" not in by else by


@dataclass(frozen=True)
class Results:
    seating: Seating
    by: Grouping
    variants: tuple[Rules, ...]
    played: list[tuple[Setting, Tally]]
    meters: tuple[Meter, ...]

    @cached_property
    def measured(self) -> list[Measured]:
        return [
            Measured(each, self.played, self.rows(*self.by), self.seating) for each in self.meters
        ]

    def title_of(self, factor: str) -> str:
        """For a factor that is a user's measure."""
        return next(each.measure.title for each in self.measured if each.meter.name == factor)

    @cached_property
    def settings(self) -> list[Setting]:
        return [setting for setting, _ in self.played]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(player.label for player in self.seating.pool)

    @property
    def has_rivals(self) -> bool:
        return len(self.seating.players) > 1

    @property
    def shown_by(self) -> Grouping:
        """A strategy that plays only itself gets its fair share, so its seats are shown instead."""
        return self.by if self.has_rivals or self.by != ("strategy",) else ("seat",)

    def rows(self, *by: str) -> list[Row]:
        kept = kept_grouping(by, self.seating)
        return [row for each in self.played for row in rows_of(*each, kept, self.labels)]

    def rows_by_one(self, factor: str) -> list[Row]:
        """One row for each seat or opening hand. With a field, they are the first strategy's."""
        rows = self.rows(factor)
        first = [row for row in rows if row.factors.get("strategy") == self.labels[0]]
        return first if self.seating.has_field else rows

    def who(self, factor: str) -> str:
        """Whose figures they are."""
        if self.seating.has_field and factor != "strategy":
            alone = (self.seating.players[0], self.seating.players[-1])
            return replace(self.seating, players=alone).describe()
        return self.seating.describe(self.settings)

    def findings(self, factor: str) -> list[Finding]:
        if factor == "strategy":
            return on_strategies(self.rows(factor), self.seating) if self.has_rivals else []
        if factor == "seat":
            return on_the_deal.on_seats(self.rows_by_one(factor), self.seating)
        if factor in OPENINGS:
            return [on_the_deal.on_openings(self.rows_by_one(factor), factor)]
        return [
            on_the_deal.on_a_factor(
                self.rows_by_one(factor), factor, self.title_of(factor), self.settings
            )
        ]

    @property
    def seat_caution(self) -> str:
        mixed = on_the_deal.MIXED if self.seating.lineup and self.has_rivals else ""
        return f"{mixed} {seat_caution(self.seating.players, self.settings)}".strip()

    def question(self, factor: str) -> str:
        if factor == "strategy" and self.seating.has_field and len(self.labels) == 1:
            return f"how does {self.labels[0]} do against {self.seating.players[-1].label}?"
        if factor == "seat" and all(setting.rules.has_teams for setting in self.settings):
            return "which side is safer?"
        return _QUESTIONS.get(factor, f"who wins, by {factor}?")

    def charts(self, factor: str) -> list[Chart]:
        who = self.who(factor)
        if factor == "strategy":
            is_by_seat = self.seating.lineup and self.by == ("seat",)
            return charts.of_strategies(
                self.rows("seat" if is_by_seat else factor), who, self.labels
            )
        if factor == "seat":
            who = f"{who} {self.seat_caution}".strip()
            return [charts.of_seats(self.rows_by_one(factor), who, self.variants)]
        rows, title = self.rows_by_one(factor), "" if factor in OPENINGS else self.title_of(factor)
        return [charts.of_a_factor(rows, factor, title, who)] if rows else []

    @property
    def asked(self) -> list[str]:
        """The factors that have an answer. A lineup's seats are also a match of its strategies."""
        factors = (
            ("strategy", "seat") if self.seating.lineup and self.by == ("seat",) else self.shown_by
        )
        return [each for each in factors if each != "strategy" or self.has_rivals]

    def _whole_games(self) -> list[Row]:
        """A seat takes part in every game, so its row speaks for the setting."""
        if self.seating.has_field:
            return self.rows("strategy")
        return [rows[0] for rows in by_setting(self.rows("seat"))]

    def answer(self) -> Answer:
        """The user's measures come first, unless the results are split by one of them."""
        answer = self.on_the_results()
        if not self.measured:
            return answer
        factors = kept_grouping(self.by, self.seating) if self.seating.has_field else self.by
        table = {"measures": table_of_measures(self.measured, factors)}
        verdict = "\n".join(str(each.finding(is_under_a_title=True)) for each in self.measured)
        sheets, who = [each.sheet() for each in self.measured], self.seating.describe(self.settings)
        drawn = [chart for each in self.measured for chart in each.charts()]
        answer = replace(answer, charts=[*answer.charts, *drawn])
        in_full = [*(answer.details or answer.sheets), *sheets]
        if any(each.name in self.by for each in self.meters):
            verdict = f"{answer.verdict}\n\n{verdict}"
            others = [each.sheet() for each in self.measured if each.meter.name not in self.by]
            answer = replace(answer, sheets=[*answer.sheets, *others], details=in_full)
            return replace(answer, verdict=verdict, tables=answer.tables | table)
        return replace(
            answer,
            title=titled(self.settings, "what do the measures show?"),
            verdict=verdict,
            tables=table | answer.tables,
            preface=[f"{who} {ABOUT_LUCK}"],
            background=[answer.verdict, *answer.preface, *house_rule_notes(self.variants)],
            afterword=[],
            sheets=sheets,
            details=in_full,
        )

    def on_the_results(self) -> Answer:
        asked, shown, whole_games = self.asked, self.rows(*self.shown_by), self._whole_games()
        findings = [self.findings(factor) for factor in asked]
        if self.seating.has_field and self.labels[1:] and asked != ["strategy"]:
            findings.append([Finding("Seats and hands are those of {who}.", who=self.labels[0])])
        findings.append(list(on_the_deal.on_length(self.played, self.seating)))
        summary = tables.summary_sheet(shown, self.shown_by) if shown else None
        in_full = [
            *(tables.result_sheets(shown) if shown else ()),
            tables.endings_sheet(whole_games),
        ]
        who = [self.seating.describe(self.settings)]
        who += who_leads_first(self.variants) if "seat" in asked else []
        first, *more = map(self.question, asked)
        openings = [factor for factor in self.by if factor not in ("strategy", "seat")]
        return Answer(
            title=" ".join([titled(self.settings, first), *map(capitalised, more)]),
            verdict=paragraphs(*findings),
            preface=[tables.key(self.shown_by, bool(summary), self.settings)],
            background=[*house_rule_notes(self.variants), " ".join(who)],
            afterword=[self.seat_caution] if "seat" in asked and self.seat_caution else [],
            tables={
                "results": tables.results(self.rows(*self.by)),
                "endings": tables.endings(whole_games),
            },
            sheets=[summary] if summary else in_full,
            details=in_full if summary else [],
            cast=cast(self.seating.players),
            charts=[c for factor in (*openings, "strategy", "seat") for c in self.charts(factor)],
            next_steps=[
                *("For how to play:", command_text("tips", *self.settings[0].flags)),
                *("For a game against master:", command_text("play", *self.settings[0].flags)),
            ],
        )


def sections_of(runs: Sequence[Results]) -> Iterator[Section]:
    """For runs with the same settings. The strongest players speak for the seats and the deck."""
    strongest_first = sorted(runs, key=lambda run: not are_strong(run.seating.players))
    # A lineup or a field confounds the seat with the strategy, so its seats stand apart.
    even = [run for run in strongest_first if not (run.seating.lineup or run.seating.has_field)]
    seats = next((run for run in even if "seat" in run.asked), None)
    for run in runs:
        for factor in run.asked:
            if factor == "seat" and any(run is each for each in even):
                continue
            section = _section(run, factor)
            if factor == "strategy" and not seats and "seat" not in run.asked:
                section = replace(section, charts=[*section.charts, *run.charts("seat")])
            yield section
    if seats:
        yield _seats_by_who_plays(seats, [run for run in even if run is not seats])
    yield from _on_the_deck(strongest_first[0])
    taken: dict[object, list[Measured]] = {}
    for each in (each for run in strongest_first for each in run.measured):
        taken.setdefault((each.meter.name, each.meter.source_hash), []).append(each)
    for first, *others in taken.values():
        yield first.section(others)


def _section(run: Results, factor: str) -> Section:
    findings, answer = run.findings(factor), run.on_the_results()
    notes = house_rule_notes(run.variants) if factor == "strategy" else []
    return Section(
        topic=_TOPICS.get(factor, f"By {factor}"),
        question=capitalised(run.question(factor)),
        answer=[paragraphs(findings[:2])],
        charts=run.charts(factor),
        findings=findings[:1],
        notes=notes,
        more=[paragraphs(findings[2:]), *answer.background[len(notes) :], *answer.preface],
        sheets=answer.sheets,
    )


def _seats_by_who_plays(run: Results, others: list[Results]) -> Section:
    section = _section(run, "seat")
    if not others:
        return section
    by_seat = [(each.rows("seat"), each.seating) for each in (run, *others)]
    return replace(
        section,
        notes=[str(on_the_deal.on_seats_by_who_plays(by_seat))],
        charts=[*section.charts, *(chart for each in others for chart in each.charts("seat"))],
    )


def _on_the_deck(run: Results) -> Iterator[Section]:
    for finding in on_the_deal.on_length(run.played, run.seating):
        yield Section(
            topic="The deck",
            question="What does the deck change?",
            answer=[str(finding)],
            charts=[charts.of_lengths(run.played, run.seating.describe())],
            findings=[finding],
        )
