"""Between the parts that are being trained and the network of one setting, which is their sum."""

import numpy as np

from simulator.native.compiling import inlined, kernel
from simulator.native.records import Array
from simulator.native.vectors import Pointer, Vector, stack_space, store
from strategies.network.layers import (
    SCALE,
    SHAPE,
    WIDTH,
    floats_at,
    load_row,
    network_at,
    order_for_play,
)

_PART_SIZE = SHAPE[0] * WIDTH
_LARGEST_WEIGHT = np.float32(np.iinfo(np.int16).max)

_row_space = stack_space(np.float32, WIDTH)


@inlined
def _row_of_sum(fixed: Pointer, parts: Pointer, chosen: Array, start: int) -> Vector:
    row = load_row(fixed, start)
    for part in chosen:
        row = row + load_row(parts, part * _PART_SIZE + start)
    return row


@kernel
def add_up(fixed: Array, parts: Array, chosen: Array, weights: Array) -> None:
    """Make `weights` the sum of `fixed` and the `chosen` parts."""
    base, trained = floats_at(fixed.ctypes.data), floats_at(parts.ctypes.data)
    total = floats_at(weights.ctypes.data)
    for start in range(0, _PART_SIZE, WIDTH):
        store(total, start, _row_of_sum(base, trained, chosen, start))


@kernel
def share_out(fixed: Array, parts: Array, chosen: Array, weights: Array) -> None:
    """Move the `chosen` parts equally, so that with `fixed` they add up to `weights`."""
    base, trained = floats_at(fixed.ctypes.data), floats_at(parts.ctypes.data)
    total = floats_at(weights.ctypes.data)
    for start in range(0, _PART_SIZE, WIDTH):
        share = (load_row(total, start) - _row_of_sum(base, trained, chosen, start)) * (
            1 / len(chosen)
        )
        for part in chosen:
            place = part * _PART_SIZE + start
            store(trained, place, load_row(trained, place) + share)


def add_up_for_play(fixed: Array, parts: Array, chosen: Array, network: Array) -> None:
    """`add_up`, in whole numbers and in the order of play."""
    _add_up_rounded(fixed, parts, chosen, network)
    order_for_play(network)


@kernel
def _add_up_rounded(fixed: Array, parts: Array, chosen: Array, network: Array) -> None:
    base, trained, row = floats_at(fixed.ctypes.data), floats_at(parts.ctypes.data), _row_space()
    whole = network_at(network.ctypes.data)
    for start in range(0, _PART_SIZE, WIDTH):
        store(row, 0, _row_of_sum(base, trained, chosen, start) * SCALE)
        for column in range(WIDTH):
            whole[start + column] = np.int32(
                min(max(np.rint(row[column]), -_LARGEST_WEIGHT), _LARGEST_WEIGHT)
            )
