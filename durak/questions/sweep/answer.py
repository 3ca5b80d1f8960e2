"""A sweep's tables and chart, as an answer and as the section of a page."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median

import pandas as pd

from durak.inputs.parsing import ORDERS
from durak.questions.sweep import verdicts
from durak.questions.sweep.ranking import Limits, Ranking, limits_broken
from durak.questions.sweep.rows import SweepRow, unbeaten
from durak.runs.learned import unpractised
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.html.contents import Section
from reports.text.names import capital, name_of, name_parts, titled
from reports.text.numbers import ABOUT_BARS, ABOUT_LUCK, plus_minus, widest_margin
from reports.text.players import cast, seat_caution, weak_in_words
from reports.text.rules import scale_note
from simulator.players.player import Player
from simulator.words import joined

VERY_LONG = 1.5  # Times the median length for as many players.

_STEMS = {"draw_rate": "draw", "stall_rate": "stall"}
_HEADINGS = {
    "seat_gap": "Seat gap",
    "skill_gap": "Skill",
    "draw_rate": "Draws",
    "stall_rate": "Stalls",
    "mean_bouts": "Bouts",
}


def _scale(column: str) -> int:
    return 1 if column == "mean_bouts" else 100


@dataclass(frozen=True)
class SweepResults:
    played: list[SweepRow]
    sort: str
    limits: Limits
    strong: Player
    weak: Player

    @cached_property
    def rows(self) -> list[SweepRow]:
        return sorted(self.played, key=lambda row: row.badness(ORDERS[self.sort]).value)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.played, ORDERS[self.sort], self.limits)

    @cached_property
    def _by_count(self) -> dict[int, list[SweepRow]]:
        counts = sorted({row.setting.players for row in self.rows})
        return {n: [row for row in self.rows if row.setting.players == n] for n in counts}

    @cached_property
    def _unbeaten(self) -> set[str]:
        return {row.setting.title for rows in self._by_count.values() for row in unbeaten(rows)}

    @cached_property
    def _recommended_game(self) -> str | None:
        best = verdicts.recommended(self.ranking)
        return best.setting.game if best else None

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
        bouts = [each.figures["mean_bouts"].value for each in self._by_count[row.setting.players]]
        remarks = {
            "recommended": row.setting.game == self._recommended_game,
            "over a limit": bool(limits_broken(row, self.limits)),
            "very long": row.figures["mean_bouts"].value > VERY_LONG * median(bouts),
            **{
                f"many {_STEMS[column]}s": row.figures[column].value >= many
                for column, many in verdicts.MANY.items()
            },
        }
        return ", ".join(remark for remark, applies in remarks.items() if applies)

    def answer(self) -> Answer:
        said = " ".join(map(str, verdicts.findings(self.ranking, self.limits)))
        return Answer(
            title=titled([row.setting for row in self.played], "which rules are best?"),
            verdict="\n\n".join(filter(None, [said, self._confirmation()])),
            preface=[f"{self._key()} {scale_note(row.setting for row in self.rows)}".strip()],
            tables={"sweep": pd.DataFrame(map(self._data, self.rows)), "ranking": self._ranked()},
            sheets=[*self._ranking_sheets(), *map(self._sheet, self._by_count.values())],
            cast=cast([self.strong]),
            charts=[self._chart()],
        )

    def section(self) -> Section:
        answer, (first, *more) = self.answer(), verdicts.findings(self.ranking, self.limits)
        return Section(
            topic="The best rules",
            question=answer.title,
            answer=[str(first)],
            charts=answer.charts,
            findings=[first],
            notes=[" ".join(map(str, more)), *self._confirmation().splitlines()],
            sortable=self._sortable_sheet(),
            key=answer.preface[0],
            sheets=self._ranking_sheets(),
        )

    def _confirmation(self) -> str:
        command = verdicts.confirmation(self.ranking, self.strong)
        is_unsure = unpractised(self.strong, (row.setting for row in self.rows))
        caution = "master has had little practice at some of these rules. " if is_unsure else ""
        return (caution + command).strip()

    def _key(self) -> str:
        caution = seat_caution([self.strong], [row.setting for row in self.rows])
        limits = [
            f"{most * _scale(column):g} {_HEADINGS[column].lower()}"
            for column, most in self.limits.items()
        ]
        return (f"The limits are {joined(limits)}. " if limits else "") + (
            f"{self.strong.label} plays every seat. The seat gap is how many more games in 100 the "
            "worst seat loses than the best, and skill is the extra losses of "
            f"{weak_in_words(self.strong, self.weak)}. Draws and stalls are in 100 games, and the "
            f"longest tenth of games last at least so many bouts. {ABOUT_LUCK} A * marks those "
            f"that nothing beats on both seat gap and skill. {caution}"
        ).strip()

    def _data(self, row: SweepRow) -> dict[str, object]:
        data = {**row.setting.columns, "deals": row.moments.deals, "games": 2 * row.moments.deals}
        for column, figure in row.figures.items():
            data |= with_interval(column, _STEMS.get(column, column), figure)
        data["unbeaten"] = row.setting.title in self._unbeaten
        return data | with_interval("longest_tenth", "longest_tenth", row.lengths.longest_tenth)

    def _ranked(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "rank": place,
                "variant": each.setting.rules.name,
                "deck": each.setting.deck,
                "recommended": each.setting.game == self._recommended_game,
                "within_limits": each.is_within(self.limits),
                **{column: abs(each.badness(column).value) for column in _HEADINGS},
            }
            for place, each in enumerate(self.ranking.order, 1)
        )

    def _ranking_sheets(self) -> list[Sheet]:
        """For one player count, its own sheet says it all."""
        lines = [
            [
                self._names[each.setting.game]
                + ("" if each.is_within(self.limits) else " (over a limit)"),
                *(f"{abs(each.badness(c).value) * _scale(c):.1f}" for c in _HEADINGS),
            ]
            for each in self.ranking.order
        ]
        title = "Best first, with the mean skill and otherwise the worst of the player counts"
        return (
            [Sheet(title, ["Rules", *_HEADINGS.values()], lines)] if len(self._by_count) > 1 else []
        )

    def _marked_name(self, row: SweepRow) -> str:
        star, remarks = " *" * (row.setting.title in self._unbeaten), self._remarks(row)
        return self._names[row.setting.game] + star + (f" ({remarks})" if remarks else "")

    def _sheet(self, rows: list[SweepRow]) -> Sheet:
        lines = [
            [
                self._marked_name(row),
                *(f"{row.figures[column].value * _scale(column):z.1f}" for column in _HEADINGS),
                row.lengths.cell,
            ]
            for row in rows
        ]
        margins = (widest_margin((row.figures[c] for row in rows), _scale(c)) for c in _HEADINGS)
        header = ["Rules", *_HEADINGS.values(), "Longest tenth"]
        lines += [[], ["each within", *margins, ""]]
        return Sheet(f"{rows[0].setting.players} players", header, lines)

    def _sortable_sheet(self) -> Sheet:
        lines = [
            [
                self._marked_name(row),
                str(row.setting.players),
                *(plus_minus(row.figures[column], 1, _scale(column)) for column in _HEADINGS),
                row.lengths.cell,
                plus_minus(row.figures["first_lead_edge"], 1, sign="+"),
            ]
            for row in self.rows
        ]
        figures = ["Players", *_HEADINGS.values(), "Longest tenth", "Games saved by leading first"]
        return Sheet("Every rule set; a heading sorts them", ["Rules", *figures], lines)

    def _chart(self) -> Chart:
        def series(row: SweepRow) -> str:
            if row.setting.game == self._recommended_game:
                return f"recommended: {self._names[row.setting.game]}"
            return "nothing beats it on both" if row.setting.title in self._unbeaten else ""

        points = []
        for count, rows in self._by_count.items():
            outliers = [
                max(rows, key=lambda row: row.badness(column).value)
                for column in ("seat_gap", "skill_gap")
            ]
            for row in rows:
                name, figures = self._names[row.setting.game], row.figures
                note = name if any(row is each for each in outliers) else ""
                place = Point(f"{count} players", series(row), name, figures["skill_gap"])
                points.append(place._replace(note=note, across=figures["seat_gap"]))
        return Chart(
            name="fairness_and_skill",
            kind="scatter",
            title="Fairness against skill",
            subtitle=f"{self.strong.label} plays. The top left is best, and the least fair and the "
            f"least skilful are named. {ABOUT_BARS}",
            x_label="Seat gap: the worst seat's extra losses in 100",
            value_label="The weak player's extra losses in 100",
            # The recommended series comes last in each panel, and so gets the brighter colour.
            points=sorted(points, key=lambda point: (point.panel, point.series)),
        )
