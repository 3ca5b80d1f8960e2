"""A row of results: one strategy, seat or the like at one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from simulator.batch import standings
from simulator.batch.standings import Cell, Grouping, cells_of
from simulator.batch.tally import Tally
from simulator.game.setting import Setting


@dataclass(frozen=True)
class Row:
    setting: Setting
    factors: dict[str, int | str]
    cell: Cell

    def fair_share(self, counter: int) -> float:
        """What each of equal players would get of the wins, fools or losses in the row's games."""
        with_one = {
            standings.WINS: self.cell.mean(standings.WITH_WINNER),
            standings.FOOLS: 1 - self.cell.mean(standings.DRAWS) - self.cell.mean(standings.STALLS),
            standings.LOSSES: 1.0,
        }
        return max(0.0, with_one[counter]) / self.setting.players

    @property
    def excess_losses(self) -> float:
        return self.cell.rate(standings.LOSSES).value - 1 / self.setting.players


def rows_of(setting: Setting, tally: Tally, by: Grouping, labels: tuple[str, ...]) -> list[Row]:
    cells = sorted(cells_of(tally, by), key=lambda entry: entry[0].get("seat", 0))
    rows = []
    for numbers, cell in cells:
        factors: dict[str, int | str] = dict(numbers)
        if "strategy" in numbers:
            factors["strategy"] = labels[numbers["strategy"]]
        rows.append(Row(setting, factors, cell))
    return rows


def by_setting(rows: list[Row]) -> Iterator[list[Row]]:
    return (list(own) for _, own in groupby(rows, lambda row: row.setting.title))
