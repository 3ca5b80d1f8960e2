"""Rule sets ranked over all the player counts, within a designer's limits."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from durak.questions.sweep.rows import SweepRow, is_clearly_less
from simulator.game.setting import Setting
from simulator.stats.intervals import Estimate

Limits = dict[str, float]  # The most that is allowed, by column.


class Candidate(NamedTuple):
    """A variant and a deck, with a row for each player count."""

    rows: list[SweepRow]

    @property
    def setting(self) -> Setting:
        return self.rows[0].setting

    def badness(self, column: str) -> Estimate:
        """Skill is averaged, since it always falls with more players. The rest take their worst."""
        combine = fmean if column == "skill_gap" else max
        figures = [row.badness(column) for row in self.rows]
        return Estimate(
            *(combine([getattr(f, end) for f in figures]) for end in ("value", "low", "high"))
        )

    def worst(self, column: str) -> SweepRow:
        return max(self.rows, key=lambda row: row.figures[column].value)

    def is_within(self, limits: Limits) -> bool:
        return not any(limits_broken(row, limits) for row in self.rows)


def limits_broken(row: SweepRow, limits: Limits) -> list[str]:
    return [column for column, most in limits.items() if row.figures[column].value > most]


@dataclass(frozen=True)
class Ranking:
    """Among those that tie for the best on the first column, a clear lead on the second wins."""

    columns: tuple[str, str]
    order: list[Candidate]  # Candidates beyond the limits come last.
    allowed: int  # How many are within the limits.
    tied_first: int  # How many of those tie on the first column.
    tied_on_both: list[Candidate]  # The best, and those that cannot be told from it.
    left_out: list[Candidate]  # They cannot seat as many as the others.

    @classmethod
    def of(cls, rows: list[SweepRow], column: str, limits: Limits) -> "Ranking":
        by_game: dict[str, list[SweepRow]] = {}
        for row in sorted(rows, key=lambda row: row.setting.players):
            by_game.setdefault(row.setting.game, []).append(row)
        counts = max(map(len, by_game.values()))
        candidates = [Candidate(of_game) for of_game in by_game.values() if len(of_game) == counts]
        left_out = [Candidate(of_game) for of_game in by_game.values() if len(of_game) < counts]
        second = "seat_gap" if column == "skill_gap" else "skill_gap"
        allowed = [each for each in candidates if each.is_within(limits)]
        tied, behind = _split_at_the_best(allowed, column)
        best, rest = _split_at_the_best(tied, second)
        best = _in_order(best, column)
        beyond = _in_order([each for each in candidates if not each.is_within(limits)], column)
        order = [*best, *rest, *behind, *beyond]
        return cls((column, second), order, len(allowed), len(tied), best, left_out)


def _in_order(candidates: list[Candidate], column: str) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.badness(column).value)


def _split_at_the_best(
    candidates: list[Candidate], column: str
) -> tuple[list[Candidate], list[Candidate]]:
    """The candidates that the best does not clearly beat, and the others, both in order."""
    tied, behind, order = list[Candidate](), list[Candidate](), _in_order(candidates, column)
    for each in order:
        is_behind = is_clearly_less(order[0].badness(column), each.badness(column))
        (behind if is_behind else tied).append(each)
    return tied, behind
