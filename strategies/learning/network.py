"""The network: sparse inputs, two hidden layers, and the logit of the mover's loss share.

The first layer is a sum of rows, of which the positive part is scaled by one plus a sum of gate
rows. All the weights are rows of one matrix. First come the inputs' rows, and then each head's: one
for each unit of the second layer, one for their biases, and one for the output with its bias.
It plays in 16-bit whole numbers, as Stockfish's does, which is quick and the same on any machine.
"""

import numpy as np

from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import signed
from simulator.native.records import Array
from simulator.native.vectors import (
    Pointer,
    Vector,
    fixed_product,
    loader,
    pair_products,
    pointer_maker,
    total,
    where_positive,
    widened,
)
from strategies.learning.families import FAMILIES
from strategies.learning.inputs import (
    COMMON_ROWS,
    FAMILY_ROWS,
    GATE_ROWS,
    HAND_RANKS,
    HAND_SIZE_GATE,
    HEADS,
    INPUTS,
    MOVED_RANK,
    RANK_STATES,
)

WIDTH = 64
UNITS = 16  # Of the second layer.
BIAS_ROW, OUTPUT_ROW = UNITS, UNITS + 1
HEAD_ROWS = UNITS + 2
SHAPE = (INPUTS + HEADS * HEAD_ROWS, WIDTH)

SCALE_BITS = 10
SCALE = 1 << SCALE_BITS  # The whole number that stands for 1.
LOGIT_SCALE = SCALE**2
LARGEST_WEIGHT = 8 * SCALE

load_row, load_units, _load_unit_pairs = loader(WIDTH), loader(UNITS), loader(2 * UNITS)
network_at = pointer_maker(np.int16)


@inlined
def add_rows(weights: Pointer, rows: Pointer, size: int, start: Vector) -> Vector:
    for place in range(size):
        start = start + load_row(weights, signed(rows[place]) * WIDTH)
    return start


@inlined
def add_pairs(weights: Pointer, rows: Pointer, place: int, stop: int, start: Vector) -> Vector:
    """For a few rows. A loop that the compiler cannot count is one that it does not unroll."""
    while place != stop:
        start = start + load_row(weights, signed(rows[place]) * WIDTH)
        start = start + load_row(weights, signed(rows[place + 1]) * WIDTH)
        place += 2
    return start


@inlined
def sum_rows(weights: Pointer, rows: Pointer, size: int) -> Vector:
    return add_rows(weights, rows, size - 1, load_row(weights, signed(rows[size - 1]) * WIDTH))


@inlined
def gates_of(network: Pointer, rows: Pointer) -> Vector:
    return sum_rows(network, rows, GATE_ROWS) + SCALE


@inlined
def activated(first_layer: Vector, gates: Vector) -> Vector:
    return fixed_product(where_positive(first_layer, first_layer), gates, SCALE_BITS)


@inlined
def logit(network: Pointer, head: int, active: Pointer, at: int) -> int:
    """In units of 1 / `LOGIT_SCALE`, from the first layer's units at a place in `active`."""
    start = (INPUTS + head * HEAD_ROWS) * WIDTH
    second = widened(load_units(network, start + BIAS_ROW * WIDTH)) * SCALE
    for pair in range(WIDTH // 2):
        second = second + pair_products(
            _load_unit_pairs(network, start + 2 * UNITS * pair), active, (at >> 1) + pair
        )
    output = start + OUTPUT_ROW * WIDTH
    weighted = (where_positive(second, second) >> SCALE_BITS) * widened(load_units(network, output))
    return int(total(weighted)) + int(network[output + UNITS]) * SCALE


def for_play(weights: Array) -> Array:
    """Whole-number weights, with each head's second layer ordered by pairs of inputs."""
    room = np.empty(weights.size + 32, np.int16)
    network = room[-room.ctypes.data % 64 // 2 :][: weights.size].reshape(SHAPE)  # On a cache line.
    network[:] = weights
    heads = network[INPUTS:].reshape(HEADS, HEAD_ROWS, WIDTH)
    by_pairs = heads[:, :UNITS].copy().view(np.int32).transpose(0, 2, 1)
    heads[:, :UNITS] = np.ascontiguousarray(by_pairs).view(np.int16).reshape(HEADS, UNITS, WIDTH)
    return network


@inlined
def _whole(weight: float) -> int:
    largest = np.float32(LARGEST_WEIGHT)
    return int(np.int32(min(max(np.rint(weight * np.float32(SCALE)), -largest), largest)))


@kernel
def _round(weights: Array, whole: Array) -> None:
    for place in range(len(weights)):
        whole[place] = _whole(weights[place])


def rounded(weights: Array) -> Array:
    """The weights of training as those of a file."""
    whole = np.empty(SHAPE, np.int16)
    _round(weights.ravel(), whole.ravel())
    return whole


@kernel
def refresh(network: Array, weights: Array, has_moved: Array) -> None:
    """Make a network `for_play(rounded(weights))` again, given the rows that may have moved."""
    for row in range(len(weights)):
        if not has_moved[row]:
            continue
        unit = (row - INPUTS) % HEAD_ROWS
        if row < INPUTS or unit >= UNITS:
            for column in range(WIDTH):
                network[row, column] = _whole(weights[row, column])
        else:
            for column in range(WIDTH):
                place = 2 * (column // 2 * UNITS + unit) + column % 2
                network[row - unit + place // WIDTH, place % WIDTH] = _whole(weights[row, column])


def untrained(seed: int) -> Array:
    """The families and the heads all start alike, so that they use the first layer in one way."""
    rng, weights = np.random.RandomState(seed % 2**32), np.zeros(SHAPE, np.float32)
    common, own = weights[:COMMON_ROWS], rng.uniform(-0.03, 0.033, (FAMILY_ROWS, WIDTH))
    common[: HAND_SIZE_GATE.first] = rng.uniform(-0.03, 0.033, (HAND_SIZE_GATE.first, WIDTH))
    # A rank that you don't hold has no input, so its row must stay zero for `weigh` to exchange it.
    own[: MOVED_RANK.first - HAND_RANKS.first : RANK_STATES] = 0
    weights[COMMON_ROWS:INPUTS] = np.concatenate([*[own] * (FAMILIES - 1), common, own])
    heads = weights[INPUTS:].reshape(HEADS, HEAD_ROWS, WIDTH)
    heads[:, :UNITS] = rng.normal(0, (2 / WIDTH) ** 0.5, (UNITS, WIDTH))
    heads[:, BIAS_ROW, :UNITS] = 0.1
    heads[:, OUTPUT_ROW, :UNITS] = np.resize([0.3, -0.3], UNITS)
    return weights
