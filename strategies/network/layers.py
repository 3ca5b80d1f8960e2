"""The network: sparse inputs, two hidden layers, and the logit of the mover's loss share.

The first layer is a sum of rows, of which the positive part is scaled by one plus a sum of gate
rows. All the weights are rows of one matrix. inputs.py lays them out. A head has a row
for each unit of the second layer, one for their biases, and one for the output with its bias.
It plays in 16-bit whole numbers, as Stockfish's does, which is quick and the same on any machine.
"""

import math

import numpy as np

from simulator.native.compiling import inlined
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
from strategies.network.inputs import (
    GATE_ROWS,
    HAND_RANKS,
    HAND_SIZE_GATE,
    HEAD_LAYERS,
    HEAD_ROWS,
    HEADS,
    LAYOUT,
    MOVE,
    RANK_STATES,
    rows_of,
)

WIDTH = 64
UNITS = HEAD_ROWS - 2  # Of the second layer.
BIAS_ROW, OUTPUT_ROW = UNITS, UNITS + 1
FIRST_HEAD_ROW = HEAD_LAYERS.first
SHAPE = (rows_of(LAYOUT), WIDTH)

SCALE_BITS = 10
SCALE = 1 << SCALE_BITS  # The whole number that stands for 1.
LOGIT_SCALE = SCALE**2

load_row, load_units, _load_unit_pairs = loader(WIDTH), loader(UNITS), loader(2 * UNITS)
network_at, floats_at = pointer_maker(np.int16), pointer_maker(np.float32)


@inlined
def network_in(array: Array) -> Pointer:
    return network_at(array.ctypes.data)


@inlined
def add_rows(weights: Pointer, rows: Pointer, size: int, start: Vector) -> Vector:
    for place in range(size):
        start = start + load_row(weights, signed(rows[place]) * WIDTH)
    return start


@inlined
def add_pairs(weights: Pointer, rows: Pointer, place: int, stop: int, start: Vector) -> Vector:
    """For a small, even number of rows.

    The compiler cannot count this loop, and so does not unroll it.
    """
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
    """In a sure win a unit can outgrow 16 bits. Cut short, it still gives a sure win."""
    return fixed_product(where_positive(first_layer, first_layer), gates, SCALE_BITS)


@inlined
def logit(network: Pointer, head: int, active: Pointer, at: int) -> int:
    """In units of 1 / `LOGIT_SCALE`, from the first layer's units at a place in `active`."""
    start = (FIRST_HEAD_ROW + head * HEAD_ROWS) * WIDTH
    second = widened(load_units(network, start + BIAS_ROW * WIDTH)) * SCALE
    for pair in range(WIDTH // 2):
        second = second + pair_products(
            _load_unit_pairs(network, start + 2 * UNITS * pair), active, (at >> 1) + pair
        )
    output = start + OUTPUT_ROW * WIDTH
    weighted = (where_positive(second, second) >> SCALE_BITS) * widened(load_units(network, output))
    return int(total(weighted)) + int(network[output + UNITS]) * SCALE


@inlined
def loss_share_of(whole_logit: int) -> float:
    return 1 / (1 + math.exp(-whole_logit / LOGIT_SCALE))


def _heads_of(network: Array) -> Array:
    return network[FIRST_HEAD_ROW:][: HEADS * HEAD_ROWS].reshape(HEADS, HEAD_ROWS, WIDTH)


def order_for_play(network: Array) -> None:
    """Put each head's second layer in the order in which `logit` reads it: by pairs of inputs."""
    layers = _heads_of(network)[:, :UNITS]
    by_pairs = layers.reshape(HEADS, UNITS, WIDTH // 2, 2).swapaxes(1, 2)
    layers[:] = by_pairs.reshape(layers.shape)


def blank_networks(number: int, dtype: type = np.int16) -> Array:
    """Room for networks, which begins on a cache line: a row that straddles one more is slow."""
    size = number * SHAPE[0] * WIDTH * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(dtype).reshape(number, *SHAPE)


def untrained(seed: int) -> Array:
    """The heads all start alike, so that they use the first layer in one way."""
    rng, weights = np.random.RandomState(seed % 2**32), np.zeros(SHAPE, np.float32)
    weights[: HAND_SIZE_GATE.first] = rng.uniform(-0.03, 0.033, (HAND_SIZE_GATE.first, WIDTH))
    # A rank that is not held has no input, so its row must be zero for `evaluate` to exchange it.
    weights[HAND_RANKS.first : MOVE.first : RANK_STATES] = 0
    heads = _heads_of(weights)
    heads[:, :UNITS] = rng.normal(0, (2 / WIDTH) ** 0.5, (UNITS, WIDTH))
    heads[:, BIAS_ROW, :UNITS] = 0.1
    heads[:, OUTPUT_ROW, :UNITS] = np.resize([0.3, -0.3], UNITS)
    return weights
