"""Rule sets ranked over all the player counts, within a designer's limits."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from durak.questions.measures import SEAT_GAP, SKILL, Measure
from durak.questions.sweep.rows import SweepRow, is_clearly_less
from simulator.game.setting import Setting
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS

Limits = dict[str, float]  # The most that is allowed, by column.


class Candidate(NamedTuple):
    """A variant and a deck, with a row for each player count."""

    rows: list[SweepRow]

    @property
    def setting(self) -> Setting:
        return self.rows[0].setting

    def badness(self, measure: Measure) -> Estimate:
        """Skill is averaged, since it always falls with more players. The rest take their worst."""
        combine = fmean if measure is SKILL else max
        figures = [row.badness(measure) for row in self._counting(measure)]
        return Estimate(
            *(combine([getattr(f, end) for f in figures]) for end in ("value", "low", "high"))
        )

    def figure(self, measure: Measure) -> float:
        """The one that it is ranked by."""
        if not measure.is_users:
            return abs(self.badness(measure).value)
        worst = max(self._counting(measure), key=lambda row: row.badness(measure).value)
        return worst.figures[measure.name].value

    def has(self, measure: Measure) -> bool:
        return any(row.figures[measure.name].is_known for row in self.rows)

    def _counting(self, measure: Measure) -> list[SweepRow]:
        """A user's measure may count nothing with some numbers of players."""
        return [row for row in self.rows if row.figures[measure.name].is_known] or self.rows

    def worst(self, column: str) -> SweepRow:
        return max(self.rows, key=lambda row: row.figures[column].value)

    def is_ahead_of(self, other: "Candidate", measure: Measure) -> bool:
        """Clearly, and by enough to feel."""
        ours, theirs = self.badness(measure), other.badness(measure)
        is_felt = theirs.value - ours.value >= measure.least_felt(abs(theirs.value))
        return is_felt and is_clearly_less(ours, theirs)

    def is_level_with(self, other: "Candidate", measure: Measure) -> bool:
        """Whether it is surely not behind by enough to feel, so that more games cannot say so."""
        ours, theirs = self.badness(measure), other.badness(measure)
        return is_clearly_less(ours, theirs.shifted(measure.least_felt(abs(ours.value))))

    def is_within(self, limits: Limits) -> bool:
        return not any(limits_broken(row, limits) for row in self.rows)


def limits_broken(row: SweepRow, limits: Limits) -> list[str]:
    return [column for column, most in limits.items() if row.figures[column].value > most]


@dataclass(frozen=True)
class Ranking:
    """The second measure decides only between rule sets that are level on the first."""

    measures: tuple[Measure, Measure]
    order: list[Candidate]  # Candidates beyond the limits come last.
    allowed: int  # How many are within the limits, and have a figure to be ranked by.
    best: list[Candidate]  # The one that is recommended, or those that tie, by the second measure.
    left_out: list[Candidate]  # They cannot seat as many as the others.

    @classmethod
    def of(cls, rows: list[SweepRow], first: Measure, limits: Limits) -> "Ranking":
        by_game: dict[str, list[SweepRow]] = {}
        for row in sorted(rows, key=lambda row: row.setting.players):
            by_game.setdefault(row.setting.game, []).append(row)
        counts = max(map(len, by_game.values()))
        candidates = [Candidate(of_game) for of_game in by_game.values() if len(of_game) == counts]
        left_out = [Candidate(of_game) for of_game in by_game.values() if len(of_game) < counts]
        second = SEAT_GAP if first is SKILL else SKILL

        def beats(one: Candidate, other: Candidate) -> bool:
            is_level = one.is_level_with(other, first)
            return one.is_ahead_of(other, first) or (is_level and one.is_ahead_of(other, second))

        candidates.sort(key=lambda each: (not each.is_within(limits), each.badness(first).value))
        allowed = [each for each in candidates if each.is_within(limits) and each.has(first)]
        unbeaten = [each for each in allowed if not any(beats(other, each) for other in allowed)]
        best = unbeaten or allowed[:1]
        if len(best) == 1:  # To be recommended, it must itself beat each of the others.
            best += [each for each in allowed if each is not best[0] and not beats(best[0], each)]
        best.sort(key=lambda each: each.badness(second).value)
        order = [*best, *(each for each in candidates if not any(each is b for b in best))]
        return cls((first, second), order, len(allowed), best, left_out)

    @property
    def deals(self) -> int:
        return min(row.moments.deals for each in self.order for row in each.rows)

    @property
    def recommended(self) -> Candidate | None:
        return self.best[0] if len(self.best) == 1 and self.deals >= FEWEST_DEALS else None
