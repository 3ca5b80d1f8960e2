"""The sums of a review: means over its deals, and the moves that are worth the judge's time."""

from typing import NamedTuple

import numpy as np

from simulator.batch.experiment import Block
from simulator.batch.tally import Sums, Tally
from simulator.native.records import Array
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value
from strategies.watchers.prices import HABITS

UNIT = 2**64  # A float times this is a whole number, so that sums merge exactly.

# Stored runs hold these names, and the order of the numbers in their rows.
_SUSPECTS = "least 40 suspects"
_EXAMPLES = "least 101 examples of habit {}"

_as_integers = np.frompyfunc(int, 1, 1)


class Suspect(NamedTuple):
    price: float
    deal: int
    side: int  # Without teams, the seat.
    turn: int


def sums_of(block: Block) -> Sums:
    games, sums = block.watched, {}
    figures = {
        "loss": games["loss"],
        "cost": games["costs"].sum(axis=(2, 3, 4)),
        "decisions": games["decisions"],
        "cost by stage": games["costs"].sum(axis=4),
        "cost by fault": games["costs"].sum(axis=3),
        "gains": games["gains"],
    }
    for name, by_deal_and_side in figures.items():
        by_deal = by_deal_and_side.mean(axis=1)
        sums[name] = _as_integers(UNIT * np.stack([by_deal, by_deal**2])).sum(axis=1)
    deal, side, price, turn = _moves(games, games["worst_cost"], games["worst_turn"])
    sums[_SUSPECTS] = np.column_stack([-price, deal, side, turn])
    for habit in range(HABITS):
        prices, turns = games["example_costs"][..., habit], games["example_turns"][..., habit]
        sums[_EXAMPLES.format(habit)] = np.column_stack(_moves(games, prices, turns))
    return sums


def _moves(games: Array, prices: Array, turns: Array) -> list[Array]:
    """The deal, side, price and turn of each move that has a price."""
    where = prices.nonzero()
    return [games["deal"][where], where[1] + 1, _as_integers(UNIT * prices[where]), turns[where]]


def mean(tally: Tally, name: str, *place: int, least: float = 0) -> Estimate:
    """Its interval stops at 1, as for a share of the games. A count's interval is not used."""
    value, square = (tally.sums[name][power, *place] / (UNIT * tally.deals) for power in (0, 1))
    # One unseen deal keeps a few quiet ones from looking certain.
    variance = max(0.0, square - value**2) / tally.deals + 1 / tally.deals**2
    margin = critical_value() * variance**0.5
    return Estimate(value, value - margin, value + margin).within(least, 1)


def dearest_moves(tally: Tally) -> list[Suspect]:
    """By `master`'s price, and one at most from a game."""
    return [Suspect(-price / UNIT, *place) for price, *place in tally.sums[_SUSPECTS]]


def first_cases(tally: Tally, habit: int) -> list[Suspect]:
    rows = tally.sums[_EXAMPLES.format(habit)]
    return [Suspect(price / UNIT, deal, side, turn) for deal, side, price, turn in rows]
