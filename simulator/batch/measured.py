"""The sums of meters' readings: by cell for a run, and side by side for variants."""

from collections.abc import Mapping

import numpy as np

from simulator.batch.cells import Layout
from simulator.batch.experiment import Block
from simulator.batch.scoring import sums_of_products
from simulator.batch.tally import Sums
from simulator.native.compiling import kernel
from simulator.native.records import Array
from simulator.stats.cases import HALF, OBSERVED, Cases
from simulator.stats.moments import DEALS

_SIZE = 1 + len(OBSERVED)


def sums_by_side(group: str, sides: Mapping[str, Array]) -> Sums:
    """From each side's readings by deal and seat. `moments_of` makes `Cases` of them."""
    columns: dict[str, Array] = {}
    for side, readings in sides.items():
        total, *counts = (readings[name].sum(1) for name in ("total", "counted", "others"))
        observed = (*divmod(total, HALF), *counts)
        columns |= {side + name: each for name, each in zip(OBSERVED, observed, strict=True)}
    # Python's integers take over at once, since a few blocks could overflow int64.
    return {name: sums.astype(object) for name, sums in sums_of_products(group, columns).items()}


def sums_by_cell(block: Block, meter: int, layout: Layout) -> Array:
    """For each cell, what `cases_in` takes."""
    cells = np.zeros((*layout.shape, _SIZE, _SIZE), np.int64)
    flat = cells.reshape(-1, _SIZE, _SIZE)
    _add_cases(block.outcomes, block.readings[meter], layout.strides, layout.offsets, flat)
    return cells.astype(object)


def cases_in(cell: Array) -> Cases:
    return Cases([DEALS, *OBSERVED], cell)


@kernel
def _add_cases(
    outcomes: Array, readings: Array, strides: tuple[int, int], offsets: Array, cells: Array
) -> None:
    of_the_deal, touched = np.zeros((len(cells), 3), np.int64), np.empty(len(cells), np.int64)
    for deal in range(len(readings)):
        number = 0
        for arm in range(readings.shape[1]):
            for seat in range(readings.shape[2]):
                reading = readings[deal, arm, seat]
                cell = outcomes[deal, arm].lineup[seat] * strides[0] + (seat - 1) * strides[1]
                cell += offsets[deal, arm, seat] if len(offsets) else 0
                if reading.counted and cell >= 0:
                    if not of_the_deal[cell, 1]:
                        touched[number] = cell
                        number += 1
                    of_the_deal[cell, 0] += reading.total
                    of_the_deal[cell, 1] += reading.counted
                    of_the_deal[cell, 2] += reading.others
        for place in range(number):
            cell = touched[place]
            high, low = divmod(of_the_deal[cell, 0], HALF)
            observed = 1, high, low, of_the_deal[cell, 1], of_the_deal[cell, 2]
            for left in range(_SIZE):
                for right in range(left + 1):
                    cells[cell, left, right] += observed[left] * observed[right]
            of_the_deal[cell, 0] = of_the_deal[cell, 1] = of_the_deal[cell, 2] = 0
