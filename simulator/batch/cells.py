"""Splitting a block's seats into cells, one for each combination of some factors."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.batch.experiment import Block
from simulator.batch.meters import UNIT
from simulator.errors import InputError
from simulator.native.records import Array
from simulator.words import joined

MOST_CELLS = 100_000
LEFT_OUT = -(2**40)  # The offset of a seat that a factor skipped. Adding to it leaves it negative.

Grouping = tuple[str, ...]  # Each factor is the strategy, the seat, or the name of a meter.


class Layout(NamedTuple):
    """A seat's cell is its strategy and its place from 0 times their strides, plus its offset."""

    shape: tuple[int, ...]
    strides: tuple[int, int]
    offsets: Array  # By deal, arm and seat. It is empty if no factor is a meter.


def layout_of(
    block: Block, grouping: Grouping, strategies: int, players: int, meters: Sequence[str]
) -> Layout:
    readings = {name: block.readings[meters.index(name)] for name in grouping if name in meters}
    values = {name: each["total"] // UNIT for name, each in readings.items()}
    sizes = {"strategy": strategies, "seat": players}
    sizes |= {name: int(each.max(initial=0)) + 1 for name, each in values.items()}
    shape = tuple(sizes[factor] for factor in grouping)
    if math.prod(shape) > MOST_CELLS:
        raise InputError(
            f"Results by {joined(grouping)} would have over {MOST_CELLS:,} rows. Use fewer factors."
        )
    strides = {factor: math.prod(shape[place + 1 :]) for place, factor in enumerate(grouping)}
    offsets = [
        np.where(readings[name]["counted"], each * strides[name], LEFT_OUT)
        for name, each in values.items()
    ]
    return Layout(
        shape,
        (strides.get("strategy", 0), strides.get("seat", 0)),
        sum(offsets[1:], offsets[0]) if offsets else np.empty((0, 0, 0), np.int64),
    )
