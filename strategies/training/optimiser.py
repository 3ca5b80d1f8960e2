"""Gradient descent on the cross-entropy between the network's loss shares and their targets.

A batch touches few rows, so only those move, each scaled by its own recent gradients (RMSProp).
"""

import math

import numpy as np

from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import lowest_index, signed
from simulator.native.records import Array
from simulator.native.vectors import Pointer, Vector, stack_space, store, total, where_positive
from strategies.network.inputs import GATE_ROWS, HEAD_ROWS
from strategies.network.layers import (
    BIAS_ROW,
    FIRST_HEAD_ROW,
    OUTPUT_ROW,
    UNITS,
    WIDTH,
    floats_at,
    load_row,
    sum_rows,
)
from strategies.training.self_play import Example

BATCH = 2048
MEMORY = 0.99  # How much of a row's mean square gradient is kept from one step to the next.
DECAY = 0.03  # Weight decay, which keeps sums of rows inside 16 bits.

_unit_space = stack_space(np.float32, UNITS)


@inlined
def _add_gradient(weights: Pointer, gradient: Pointer, example: Example) -> float:
    """Returns the logit."""
    rows, size, head = (
        example.rows,
        example.size,
        (FIRST_HEAD_ROW + example.head * HEAD_ROWS) * WIDTH,
    )
    biases, output = head + BIAS_ROW * WIDTH, head + OUTPUT_ROW * WIDTH
    first, gates = sum_rows(weights, rows, size), sum_rows(weights, example.gates, GATE_ROWS) + 1.0
    first = where_positive(first, first)
    active, second, logit = first * gates, _unit_space(), weights[output + UNITS]
    firing = 0  # As bits, since a branch on each unit is often mispredicted.
    for unit in range(UNITS):
        value = total(active * load_row(weights, head + unit * WIDTH)) + weights[biases + unit]
        second[unit] = max(value, np.float32(0))
        firing |= (value > 0) << unit
        logit += second[unit] * weights[output + unit]

    error = np.float32(1 / (1 + math.exp(-logit)) - example.target)
    gradient[output + UNITS] += error
    blame = active * 0.0
    while firing:
        unit = lowest_index(firing)
        unit_error, start = error * weights[output + unit], head + unit * WIDTH
        gradient[output + unit] += error * second[unit]
        gradient[biases + unit] += unit_error
        store(gradient, start, load_row(gradient, start) + active * unit_error)
        blame = blame + load_row(weights, start) * unit_error
        firing &= firing - 1
    _add_to_rows(gradient, example.gates, GATE_ROWS, blame * first)
    _add_to_rows(gradient, rows, size, where_positive(first, blame * gates))
    return float(logit)


@inlined
def _add_to_rows(gradient: Pointer, rows: Array, size: int, slope: Vector) -> None:
    for place in range(size):
        start = signed(rows[place]) * WIDTH
        store(gradient, start, load_row(gradient, start) + slope)


@kernel
def gradient_of(weights: Array, gradient: Array, example: Example) -> float:
    """One example's share of a step, which the tests hold to finite differences."""
    return _add_gradient(floats_at(weights.ctypes.data), floats_at(gradient.ctypes.data), example)


@kernel
def descend(
    weights: Array,
    squares: Array,
    gradient: Array,
    examples: Array,
    order: Array,
    rate: float,
) -> None:
    """Take steps over the examples at the places in `order`.

    A batch strides through them, so it has some of every game, and its reads stay close together.
    `squares` has each row's mean square gradient. `gradient` is zero before and after.
    """
    values, slopes = floats_at(weights.ctypes.data), floats_at(gradient.ctypes.data)
    is_touched, batches = np.zeros(len(squares), np.bool_), max(1, len(order) // BATCH)
    for batch in range(batches):
        for place in range(batch, len(order), batches):
            example = examples[order[place]]
            _add_gradient(values, slopes, example)
            _mark_rows(example, is_touched)
        for row in range(len(squares)):
            if is_touched[row]:
                squares[row] = _step(values, slopes, row * WIDTH, squares[row], rate)
                is_touched[row] = False


@inlined
def _mark_rows(example: Example, is_touched: Array) -> None:
    for row in range(example.size):
        is_touched[example.rows[row]] = True
    for row in range(GATE_ROWS):
        is_touched[example.gates[row]] = True
    for row in range(HEAD_ROWS):
        is_touched[np.uint64(FIRST_HEAD_ROW + example.head * HEAD_ROWS + row)] = True


@inlined
def _step(weights: Pointer, gradient: Pointer, start: int, square: float, rate: float) -> float:
    """Move one row, and return its new mean square gradient."""
    slope = load_row(gradient, start)
    now = total(slope * slope) / WIDTH
    square = MEMORY * square + (1 - MEMORY) * now if square else now
    step = slope * (-rate / math.sqrt(max(square, now / 4) + 1e-10))
    store(weights, start, load_row(weights, start) * (1 - DECAY * rate) + step)
    store(gradient, start, slope * 0.0)
    return float(square)
