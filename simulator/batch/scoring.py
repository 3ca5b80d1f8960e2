"""Per-deal observations from outcomes, and the sums of their products."""

from collections.abc import Mapping

import numpy as np

from simulator.batch.tally import Sums, Tally
from simulator.native.compiling import kernel
from simulator.native.records import Array
from simulator.stats.moments import DEALS, Moments

_DEALS_AT_A_TIME = 512


def losses_by_seat(outcomes: Array, players: int) -> Array:
    """Each seat's loss in 420ths, on a new last axis that starts with seat 1."""
    losses: Array = outcomes["losses"][..., 1 : players + 1]
    return losses


def losses_of(outcomes: Array, players: int, strategy: int) -> Array:
    """By deal, what a strategy lost in all its seats of all the arms."""
    is_own = outcomes["lineup"][..., 1 : players + 1] == strategy
    own_losses = losses_by_seat(outcomes, players) * is_own
    return total_of_last_axis(own_losses.reshape(len(outcomes), outcomes.shape[1] * players))


def total_of_last_axis(values: Array) -> Array:
    """Like `values.sum(axis=-1)`, which is several times slower on an axis this short."""
    totals: Array = np.einsum("...i->...", values, dtype=np.int32)
    return totals


@kernel
def _sum_products(columns: Array, products: Array) -> None:
    for first in range(0, columns.shape[1], _DEALS_AT_A_TIME):
        deals = min(_DEALS_AT_A_TIME, columns.shape[1] - first)
        for left in range(len(columns)):
            for right in range(left + 1):
                total = np.int64(0)
                for deal in range(deals):
                    at = np.uint64(first + deal)
                    total += np.int64(columns[left, at]) * columns[right, at]
                products[left, right] += total


def sums_of_products(group: str, observations: Mapping[str, Array]) -> Sums:
    """The sums of all products of some named integers, of which each deal gives one apiece.

    Stored runs hold these names, so a released group never changes: put new ones in a new group.
    """
    deals = len(next(iter(observations.values())))
    columns = np.ones((1 + len(observations), deals), np.int32)
    for place, values in enumerate(observations.values(), 1):
        columns[place] = values
    products = np.zeros((len(columns), len(columns)), np.int64)
    _sum_products(columns, products)
    return {f"{group}: {', '.join([DEALS, *observations])}": products}


def has_group(tally: Tally, group: str) -> bool:
    return any(key.startswith(f"{group}: ") for key in tally.sums)


def moments_of(tally: Tally, group: str, kind: type[Moments] = Moments) -> Moments:
    key = next(key for key in tally.sums if key.startswith(f"{group}: "))
    return kind(key.removeprefix(f"{group}: ").split(", "), tally.sums[key])
