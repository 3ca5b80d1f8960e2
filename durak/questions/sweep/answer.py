"""A sweep's tables and chart, as an answer and as the section of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from statistics import median

import pandas as pd

from durak.questions.comparison import Opinion
from durak.questions.measures import DRAWS, FIRST_LEAD, LENGTH, SEAT_GAP, SKILL, STALLS, Measure
from durak.questions.scorecard import Scoring
from durak.questions.sweep import charts, verdicts
from durak.questions.sweep.ranking import Candidate, Limits, Ranking, limits_broken
from durak.questions.sweep.rows import MEASURES, SweepRow, unbeaten
from durak.runs.learned import unpractised
from reports.answer import VARIANTS_ABREAST, Answer, Scorecard, Sheet, paragraphs, with_interval
from reports.html.contents import Section
from reports.text.names import capital, name_of, name_parts, titled
from reports.text.numbers import ABOUT_LUCK, plus_minus
from reports.text.players import cast, seat_caution, weak_in_words
from reports.text.rules import scale_note
from simulator.players.player import Player
from simulator.stats.moments import FEWEST_DEALS

VERY_LONG = 1.5  # Times the median length for as many players.

_STEMS = {"draw_rate": "draw", "stall_rate": "stall"}
_SHOWN = (SEAT_GAP, SKILL, DRAWS, STALLS, LENGTH)


@dataclass(frozen=True)
class SweepResults:
    played: list[SweepRow]
    start: list[SweepRow]  # Of the starting variant, which may be none of the rule sets.
    sort: Measure
    limits: Limits
    strong: Player
    weak: Player

    @cached_property
    def rows(self) -> list[SweepRow]:
        return sorted(self.played, key=lambda row: row.badness(self.sort).value)

    @property
    def _users(self) -> Sequence[Measure]:
        return self.played[0].users_measures

    @property
    def _shown(self) -> list[Measure]:
        return [*_SHOWN, *self._users]

    @property
    def _headings(self) -> list[str]:
        return [each.heading for each in self._shown]

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.played, self.sort, self.limits)

    @cached_property
    def _by_count(self) -> dict[int, list[SweepRow]]:
        counts = sorted({row.setting.players for row in self.rows})
        return {n: [row for row in self.rows if row.setting.players == n] for n in counts}

    @cached_property
    def _unbeaten(self) -> set[str]:
        return {row.setting.title for rows in self._by_count.values() for row in unbeaten(rows)}

    @cached_property
    def _standings(self) -> dict[str, str]:
        """By game, for those that are the answer. A tie of them all singles out none."""
        ranking = self.ranking
        is_open = ranking.deals < FEWEST_DEALS or len(ranking.best) == len(ranking.order) > 1
        word = "recommended" if ranking.recommended else "tied for best"
        return {} if is_open else {each.setting.game: word for each in ranking.best}

    @cached_property
    def _contenders(self) -> tuple[Candidate, list[Candidate]] | None:
        """The start, or the runner-up if the start cannot be dealt, with the best others."""
        best, counts = self.ranking.best, {r.setting.players for r in self.ranking.order[0].rows}
        if not best or self.ranking.deals < FEWEST_DEALS:
            return None
        start = [row for row in self.start if row.setting.players in counts]
        bases = [Candidate(start)] if len(start) == len(counts) else self.ranking.order[1:]
        for base, field in product(bases[:1], (best, self.ranking.order[1:2])):
            if others := [each for each in field if each.setting[:2] != base.setting[:2]]:
                return base, others[:VARIANTS_ABREAST]
        return None

    @cached_property
    def _names(self) -> dict[str, str]:
        """By game. They leave out the variant and the deck if all have the same."""
        has_games = len({name_parts(row.setting.rules)[0] for row in self.rows}) > 1
        has_decks = len({row.setting.deck for row in self.rows}) > 1
        names = {}
        for rules, deck, _ in (settings := [row.setting for row in self.rows]):
            name = (
                name_of(rules) if has_games else ", ".join(name_parts(rules)[1]) or name_of(rules)
            )
            names[rules.name, deck] = capital(name) + (f", {deck} cards" if has_decks else "")
        return {each.game: names[each.rules.name, each.deck] for each in settings}

    def _remarks(self, row: SweepRow) -> str:
        """What stands out about a rule set."""
        bouts = [each.figures[LENGTH.name].value for each in self._by_count[row.setting.players]]
        remarks = {
            self._standings.get(row.setting.game, ""): row.setting.game in self._standings,
            "over a limit": bool(limits_broken(row, self.limits)),
            "very long": row.figures[LENGTH.name].value > VERY_LONG * median(bouts),
            **{
                f"many {_STEMS[column]}s": row.figures[column].value >= many
                for column, many in verdicts.MANY.items()
            },
        }
        return ", ".join(remark for remark, applies in remarks.items() if applies)

    def answer(self) -> Answer:
        findings = list(verdicts.findings(self.ranking, self.limits))
        limits = [
            f"{MEASURES[c].label}, {most * MEASURES[c].scale:g}" for c, most in self.limits.items()
        ]
        who = f"{self.strong.label} plays."
        return Answer(
            title=titled([row.setting for row in self.played], "which rules are best?"),
            verdict=paragraphs(findings),
            findings=findings,
            scorecard=self._scorecard(),
            preface=[f"The limits are: {'; '.join(limits)}."] if limits else [],
            tables={"sweep": pd.DataFrame(map(self._data, self.rows)), "ranking": self._ranked()},
            sheets=[
                *self._ranking_sheets(),
                *map(self._sheet, self._by_count.values()),
                *map(self._users_sheet, self._users),
            ],
            afterword=[self._key(), *self._confirmation()],
            cast=cast([self.strong]),
            charts=[
                charts.of_fairness_and_skill(
                    self.ranking, self.rows, self._names, self._standings, who
                ),
                *charts.of_users_measures(self.rows, self._names, who),
            ],
        )

    def sections(self) -> Iterator[Section]:
        answer = self.answer()
        yield Section(
            topic="The best rules",
            question=answer.title,
            answer=[answer.verdict],
            scorecard=answer.scorecard,
            charts=answer.charts[:1],
            findings=answer.findings[:1],
            notes=[*answer.preface, *self._confirmation()],
            sortable=self._sortable_sheet(),
            key=self._key(),
            sheets=self._ranking_sheets(),
        )
        for measure in self._users:
            yield Section(
                topic=measure.title,
                question=f"{measure.title}: do the rules change it?",
                answer=[str(verdicts.on_a_range(self.rows, measure))],
                charts=[each for each in answer.charts if each.name == measure.name],
            )

    def _scorecard(self) -> Scorecard | None:
        if not self._contenders:
            return None
        base, others = self._contenders
        pairs = (pair for each in others for pair in zip(each.rows, base.rows, strict=True))
        opinion = Opinion(
            self.strong, self.weak, [row.against(its_base) for row, its_base in pairs]
        )
        scoring, notes = Scoring([opinion]), []
        if not any(base.rows[0] is row for row in self.start):
            notes.append(
                "The starting variant cannot be dealt here, so another rule set stands in."
            )
        return scoring.card(2 * self.ranking.deals, [*notes, *scoring.on_a_weak_strong_player()])

    def _confirmation(self) -> list[str]:
        is_unsure = unpractised(self.strong, (row.setting for row in self.rows))
        lines = ["master has had little practice at some of these rules."] if is_unsure else []
        if self._contenders and (command := verdicts.confirmation(*self._contenders, self.strong)):
            lines += ["To confirm it with players who have learned these rules:", command]
        return lines

    def _key(self) -> str:
        settings = [row.setting for row in self.rows]
        key = (
            f"{self.strong.label} plays every seat. The seat gap is how many more games in 100 the "
            "worst seat loses than the best, and skill is the extra losses of "
            f"{weak_in_words(self.strong, self.weak)}. Draws and stalls are in 100 games. Length "
            f"is in bouts, and the longest tenth of games last at least so many. {ABOUT_LUCK} A * "
            "marks those that nothing beats on both seat gap and skill."
        )
        cautions = [seat_caution([self.strong], settings), scale_note(settings)]
        return " ".join(filter(None, [key, *cautions]))

    def _data(self, row: SweepRow) -> dict[str, object]:
        data = {**row.setting.columns, "deals": row.moments.deals, "games": 2 * row.moments.deals}
        for column in MEASURES:
            data |= with_interval(column, _STEMS.get(column, column), row.figures[column])
        data["unbeaten"] = row.setting.title in self._unbeaten
        data |= with_interval("longest_tenth", "longest_tenth", row.lengths.longest_tenth)
        for each in self._users:
            data |= with_interval(each.name, each.name, row.figures[each.name])
        return data

    def _ranked(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "rank": place,
                "variant": each.setting.rules.name,
                "deck": each.setting.deck,
                "recommended": each is self.ranking.recommended,
                "within_limits": each.is_within(self.limits),
                **{measure.name: each.figure(measure) for measure in self._shown},
            }
            for place, each in enumerate(self.ranking.order, 1)
        )

    def _ranking_sheets(self) -> list[Sheet]:
        """For one player count, its own sheet says it all."""
        lines = [
            [
                self._names[each.setting.game]
                + ("" if each.is_within(self.limits) else " (over a limit)")
                + (f" ({word})" if (word := self._standings.get(each.setting.game)) else ""),
                *(measure.figure(each.figure(measure)) for measure in self._shown),
            ]
            for each in self.ranking.order
        ]
        title = "The best or tied first, with the mean skill and otherwise the worst player count"
        return [Sheet(title, ["Rules", *self._headings], lines)] if len(self._by_count) > 1 else []

    def _marked_name(self, row: SweepRow) -> str:
        star, remarks = " *" * (row.setting.title in self._unbeaten), self._remarks(row)
        return self._names[row.setting.game] + star + (f" ({remarks})" if remarks else "")

    def _sheet(self, rows: list[SweepRow]) -> Sheet:
        lines = [
            [
                self._marked_name(row),
                *(each.figure(row.figures[each.name].value) for each in _SHOWN),
                row.lengths.cell,
            ]
            for row in rows
        ]
        margins = (m.widest_margin([row.figures[m.name] for row in rows]) for m in _SHOWN)
        header = ["Rules", *(each.heading for each in _SHOWN), "Longest tenth"]
        lines += [[], ["each within", *margins, ""]]
        return Sheet(f"{rows[0].setting.players} players", header, lines)

    def _users_sheet(self, measure: Measure) -> Sheet:
        lines = [
            [
                self._names[row.setting.game],
                str(row.setting.players),
                measure.with_margin(row.figures[measure.name]),
            ]
            for row in self.rows
        ]
        header = ["Rules", "Players", measure.unit.capitalize()]
        return Sheet(measure.full_title, header, lines)

    def _sortable_sheet(self) -> Sheet:
        lines = [
            [
                self._marked_name(row),
                str(row.setting.players),
                *(each.with_margin(row.figures[each.name]) for each in self._shown),
                row.lengths.cell,
                plus_minus(row.figures[FIRST_LEAD.name], 1, sign="+"),
            ]
            for row in self.rows
        ]
        figures = ["Players", *self._headings, "Longest tenth", "Games saved by leading first"]
        best = [n for n, row in enumerate(self.rows) if row.setting.game in self._standings]
        title = "Every rule set; a heading sorts them"
        return Sheet(title, ["Rules", *figures], lines, highlighted=best)
