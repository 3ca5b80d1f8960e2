"""Wins, fools and losses by strategy and seat, with the sums that their intervals need."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simulator.batch.experiment import Block
from simulator.batch.tally import LOSS_UNIT, Sums, Tally
from simulator.game.state import DRAW, MAX_PLAYERS, STALL
from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import count, either
from simulator.native.records import Array
from simulator.stats.intervals import Estimate, RatioSums, proportion

# A cell's counters. The first six come again as sums over deals of their squares, and of their
# products with the seats played. Stored runs depend on this order.
SEATS, WINS, FOOLS, LOSSES, DRAWS, STALLS, WITH_WINNER, HALF_PLACES, BOUTS, GAMES = range(10)
_WITH_INTERVAL, _COUNTED = STALLS + 1, GAMES + 1
_SQUARES = _COUNTED
_PRODUCTS = _SQUARES + _WITH_INTERVAL
_DEALS = _PRODUCTS + _WITH_INTERVAL

TRAITS = ("strategy", "seat")
Grouping = tuple[str, ...]

LOSS_BY_SHARERS = np.array([0] + [LOSS_UNIT // n for n in range(1, MAX_PLAYERS + 1)])


@inlined
def loss_of(losers: int, seat: int) -> int:
    return either(losers >> seat & 1, LOSS_BY_SHARERS[np.uint64(count(losers))], 0)


@kernel
def _add_standings(outcomes: Array, players: int, strides: Array, cells: Array) -> None:
    """Add the deals to the cells. A seat's cell is the sum of its traits times the strides."""
    in_deal = np.zeros((len(cells), _WITH_INTERVAL), np.int64)
    last_game = np.full(len(cells), -1)
    touched = np.empty(outcomes.shape[1] * players + 1, np.uint64)
    strategy_stride, seat_stride = strides[0], strides[1]
    game = 0
    for row in range(len(outcomes)):
        cells_touched = 0
        for arm in range(outcomes.shape[1]):
            outcome = outcomes[row, arm]
            has_winner = (outcome.end != STALL) & (players > 2) | (count(outcome.losers) < players)
            for seat in range(1, players + 1):
                place = np.uint64(seat)
                cell = np.uint64(outcome.lineup[place] * strategy_stride + (seat - 1) * seat_stride)
                touched[np.uint64(cells_touched)] = cell
                cells_touched += in_deal[cell, SEATS] == 0
                half_place = outcome.half_places[place]
                in_deal[cell, SEATS] += 1
                in_deal[cell, WINS] += half_place == 2
                in_deal[cell, FOOLS] += half_place == 2 * players
                in_deal[cell, LOSSES] += loss_of(outcome.losers, seat)
                in_deal[cell, DRAWS] += outcome.end == DRAW
                in_deal[cell, STALLS] += outcome.end == STALL
                cells[cell, WITH_WINNER] += has_winner
                cells[cell, HALF_PLACES] += half_place
                cells[cell, BOUTS] += outcome.bouts
                cells[cell, GAMES] += last_game[cell] != game
                last_game[cell] = game
            game += 1
        for index in range(cells_touched):
            cell = touched[index]
            seats = in_deal[cell, SEATS]
            cells[cell, _DEALS] += 1
            for counter in range(_WITH_INTERVAL):
                value = in_deal[cell, counter]
                in_deal[cell, counter] = 0
                cells[cell, counter] += value
                cells[cell, _SQUARES + counter] += value * value
                cells[cell, _PRODUCTS + counter] += value * seats


@dataclass(frozen=True)
class Cell:
    """The record of one strategy, one seat, or the like."""

    counters: Array

    @property
    def deals(self) -> int:
        return int(self.counters[_DEALS])

    def total(self, counter: int) -> int:
        return int(self.counters[counter])

    def mean(self, counter: int) -> float:
        return self.total(counter) / self.total(SEATS)

    def rate(self, counter: int, comparisons: int = 1) -> Estimate:
        """A counter's share of the seats played."""
        unit = LOSS_UNIT if counter == LOSSES else 1
        sums = RatioSums(
            deals=self.deals,
            top=self.total(counter),
            bottom=self.total(SEATS) * unit,
            top_squares=self.total(_SQUARES + counter),
            bottom_squares=self.total(_SQUARES + SEATS) * unit**2,
            products=self.total(_PRODUCTS + counter) * unit,
        )
        return proportion(sums, comparisons)


@dataclass(frozen=True)
class Standings:
    """Keeps a cell for each combination of traits, in each of some groupings."""

    strategies: int
    players: int
    groupings: tuple[Grouping, ...]

    def score(self, block: Block) -> Sums:
        sums = {}
        for grouping in self.groupings:
            sizes = {"strategy": self.strategies, "seat": self.players}
            cells = np.zeros([*(sizes[trait] for trait in grouping), _DEALS + 1], np.int64)
            steps = dict(zip(grouping, np.array(cells.strides) // cells.strides[-2], strict=False))
            strides = np.array([steps.get(trait, 0) for trait in TRAITS])
            _add_standings(block.outcomes, self.players, strides, cells.reshape(-1, _DEALS + 1))
            sums[",".join(grouping)] = cells
        return sums


def cells_of(tally: Tally, grouping: Grouping) -> Iterator[tuple[dict[str, int], Cell]]:
    """The cells that were played, with their traits. Seats count from 1, strategies from 0."""
    cells = tally.sums[",".join(grouping)]
    for index in np.ndindex(cells.shape[:-1]):
        if cells[index][SEATS]:
            traits = {
                trait: at + (trait == "seat") for trait, at in zip(grouping, index, strict=True)
            }
            yield traits, Cell(cells[index])
