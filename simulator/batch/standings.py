"""Wins, fools and losses by strategy and seat, with the sums that their intervals need."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from simulator.batch.cells import Grouping, Layout, layout_of
from simulator.batch.experiment import Block
from simulator.batch.tally import Sums, Tally
from simulator.game.state import DRAW, ENDS, FOOL, LOSS_UNIT, STALL
from simulator.limits import MAX_PLAYERS
from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import count
from simulator.native.records import Array
from simulator.stats.intervals import Estimate, RatioSums, proportion

# A cell's counters. The first six come again as sums over deals of their squares, and of their
# products with the seats played. Stored runs depend on this order.
SEATS, WINS, FOOLS, LOSSES, DRAWS, STALLS, WITH_WINNER, HALF_PLACES, BOUTS, GAMES = range(10)
_WITH_INTERVAL, _COUNTED = STALLS + 1, GAMES + 1
_SQUARES = _COUNTED
_PRODUCTS = _SQUARES + _WITH_INTERVAL
_DEALS = _PRODUCTS + _WITH_INTERVAL

# Within a deal, a cell's counters are packed into two words, so that a seat costs two additions.
# GAMES is a bit for each arm.
_WORD = (0, 0, 0, 0, 0, 0, 1, 1, 1, 0)
_SHIFT = (0, 8, 16, 24, 40, 48, 0, 8, 24, 56)
_WIDTH = (8, 8, 8, 16, 8, 8, 8, 16, 32, 7)
_DEALS_AT_A_TIME = 256


@cache
def _packed_scores(players: int, sides: int) -> Array:
    """A seat's two words, but for its loss and the bouts: by end, losers and half place."""
    words = np.zeros((len(ENDS), MAX_PLAYERS + 1, 2 * MAX_PLAYERS + 2, 2), np.int64)
    partners = players // sides - 1  # Who share a seat's places.
    half_places = range(2 + partners, 2 * players - partners + 1)
    for end, losers, half_place in product(range(len(ENDS)), range(1, players + 1), half_places):
        counters = {
            SEATS: 1,
            WINS: half_place == half_places[0],
            FOOLS: half_place == half_places[-1],
            DRAWS: end == DRAW,
            STALLS: end == STALL,
            WITH_WINNER: end == FOOL if partners else losers < players,
            HALF_PLACES: half_place,
        }
        for counter, value in counters.items():
            words[end, losers, half_place, _WORD[counter]] += value << _SHIFT[counter]
    return words


@kernel
def _add_standings(
    outcomes: Array,
    players: int,
    scores: Array,
    strides: tuple[int, int],
    offsets: Array,
    cells: Array,
) -> None:
    """Add the deals to the cells of a `Layout`."""
    packed = np.zeros((len(cells), 2, _DEALS_AT_A_TIME), np.int64)
    strategy_stride, seat_stride = strides
    for first in range(0, len(outcomes), _DEALS_AT_A_TIME):
        deals = min(_DEALS_AT_A_TIME, len(outcomes) - first)
        for arm in range(outcomes.shape[1]):
            arm_bit = 1 << _SHIFT[GAMES] + arm
            for seat in range(1, players + 1):
                for row in range(deals):
                    outcome = outcomes[np.uint64(first + row), arm]
                    strategy, half_place = outcome.lineup[seat], outcome.half_places[seat]
                    cell = np.uint64(strategy * strategy_stride + (seat - 1) * seat_stride)
                    if len(offsets):
                        if offsets[first + row, arm, seat] < 0:
                            continue
                        cell += np.uint64(offsets[first + row, arm, seat])
                    kind = outcome.end, outcome.losers, half_place
                    loss = np.int64(outcome.losses[seat]) << _SHIFT[LOSSES]
                    score = packed[cell, 0, row] + scores[(*kind, 0)] + loss
                    length = scores[(*kind, 1)] + (outcome.bouts << _SHIFT[BOUTS])
                    packed[cell, 0, row] = score | arm_bit
                    packed[cell, 1, row] += length
        for place in range(len(cells)):
            _unpack(packed, place, deals, cells)


@inlined
def _unpack(packed: Array, cell: int, deals: int, cells: Array) -> None:
    """Move a cell's packed deals into its sums, in loops that the compiler turns into vectors."""
    for counter in range(_WITH_INTERVAL):
        shift, mask = _SHIFT[counter], (1 << _WIDTH[counter]) - 1
        total = squares = products = 0
        for row in range(deals):
            value = packed[cell, 0, row] >> shift & mask & 0xFFFF  # Narrow products are quicker.
            total += value
            squares += value * value
            products += value * (packed[cell, 0, row] & 0xFF)
        cells[cell, counter] += total
        cells[cell, _SQUARES + counter] += squares
        cells[cell, _PRODUCTS + counter] += products
    for counter in range(_WITH_INTERVAL, GAMES):
        shift, mask = _SHIFT[counter], (1 << _WIDTH[counter]) - 1
        total = 0
        for row in range(deals):
            total += packed[cell, 1, row] >> shift & mask
        cells[cell, counter] += total
    games = deals_played = 0
    for row in range(deals):
        games += count(packed[cell, 0, row] >> _SHIFT[GAMES])
        deals_played += packed[cell, 0, row] != 0
        packed[cell, 0, row] = packed[cell, 1, row] = 0
    cells[cell, GAMES] += games
    cells[cell, _DEALS] += deals_played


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
            top=self.total(counter),
            bottom=self.total(SEATS) * unit,
            top_squares=self.total(_SQUARES + counter),
            bottom_squares=self.total(_SQUARES + SEATS) * unit**2,
            products=self.total(_PRODUCTS + counter) * unit,
        )
        return proportion(sums, comparisons)


@dataclass(frozen=True)
class Standings:
    """Keeps a cell for each combination of factors, in each of some groupings."""

    strategies: int
    players: int
    sides: int
    groupings: tuple[Grouping, ...]
    meters: tuple[str, ...] = ()  # The names of the experiment's.

    def layout(self, block: Block, grouping: Grouping) -> Layout:
        return layout_of(block, grouping, self.strategies, self.players, self.meters)

    def __call__(self, block: Block) -> Sums:
        sums, scores = {}, _packed_scores(self.players, self.sides)
        for grouping in self.groupings:
            shape, strides, offsets = self.layout(block, grouping)
            cells = np.zeros((*shape, _DEALS + 1), np.int64)
            flat = cells.reshape(-1, _DEALS + 1)
            _add_standings(block.outcomes, self.players, scores, strides, offsets, flat)
            sums[",".join(grouping)] = cells
        return sums


def cells_of(tally: Tally, grouping: Grouping) -> Iterator[tuple[dict[str, int], Cell]]:
    """The cells that were played, with their factors. Seats count from 1, strategies from 0."""
    cells = tally.sums[",".join(grouping)]
    for index in np.ndindex(cells.shape[:-1]):
        if cells[index][SEATS]:
            factors = {
                factor: at + (factor == "seat") for factor, at in zip(grouping, index, strict=True)
            }
            yield factors, Cell(cells[index])
