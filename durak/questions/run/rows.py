"""A row of results: one strategy, seat or the like at one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from durak.inputs.measure_names import is_ours
from simulator.batch import standings
from simulator.batch.cells import Grouping
from simulator.batch.standings import Cell, cells_of
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.stats.intervals import Estimate


@dataclass(frozen=True)
class Row:
    setting: Setting
    factors: dict[str, int | str]
    cell: Cell
    index: tuple[int, ...]  # Its place among the sums.

    def fair_share(self, counter: int) -> float:
        """What each of equal players would get of the wins, fools or losses in the row's games."""
        with_one = {
            standings.WINS: self.cell.mean(standings.WITH_WINNER),
            standings.FOOLS: 1 - self.cell.mean(standings.DRAWS) - self.cell.mean(standings.STALLS),
            standings.LOSSES: 1.0,
        }
        return max(0.0, with_one[counter]) / self.setting.sides

    def excess(self, counter: int, comparisons: int = 1) -> Estimate:
        """The rate less the fair share."""
        return self.cell.rate(counter, comparisons).shifted(-self.fair_share(counter))


def rows_of(setting: Setting, tally: Tally, by: Grouping, labels: tuple[str, ...]) -> list[Row]:
    cells = sorted(cells_of(tally, by), key=lambda entry: entry[0].get("seat", 0))
    rows = []
    for numbers, cell in cells:
        factors: dict[str, int | str] = dict(numbers)
        if "strategy" in numbers:
            factors["strategy"] = labels[numbers["strategy"]]
        index = tuple(at - (factor == "seat") for factor, at in numbers.items())
        rows.append(Row(setting, factors, cell, index))
    return rows


def by_setting(rows: list[Row]) -> Iterator[list[Row]]:
    return (list(at_setting) for _, at_setting in groupby(rows, lambda row: row.setting.title))


def ranked(rows: list[Row], counter: int) -> list[Row]:
    """From the best, which has the most wins or the fewest losses."""
    return sorted(
        rows, key=lambda row: row.excess(counter).value, reverse=counter == standings.WINS
    )


def are_clearly_apart(row: Row, other: Row, counter: int, comparisons: int) -> bool:
    ours, theirs = row.excess(counter, comparisons), other.excess(counter, comparisons)
    return ours.high < theirs.low or theirs.high < ours.low


def clear_leaders(rows: list[Row], counter: int) -> list[Row]:
    """The best row of each setting at which it is clearly better than all the others."""
    return [
        best
        for best, *others in (ranked(at_setting, counter) for at_setting in by_setting(rows))
        if others and all(are_clearly_apart(best, other, counter, len(rows)) for other in others)
    ]


def settings_of(rows: list[Row]) -> list[Setting]:
    return [at_setting[0].setting for at_setting in by_setting(rows)]


def factor_heading(factor: str) -> str:
    """A name that a user chose stays as it is."""
    return factor.capitalize() if is_ours(factor) else factor
