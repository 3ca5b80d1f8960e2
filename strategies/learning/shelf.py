"""The networks of the tables at which a player was lately asked to move.

Adding up a table's parts takes as long as several games, so the sum is kept in a slot. Threads
share the slots as in a seqlock: a writer claims a slot by its stamp and leaves a new one, and a
reader who finds the stamp changed after using the network starts again.
"""

import os

import numpy as np

from simulator.native.atomics import read_shared, swap_if
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import signed
from simulator.native.vectors import Pointer, pointer_maker
from strategies.learning.network import SHAPE, WIDTH, blank_networks, network_at, order_for_play
from strategies.learning.traits import TRAIT_BITS, applies
from strategies.learning.weights import Weights

# A thread may play two tables by turns. A slot that is never used takes no memory.
SLOTS = 2 * (os.cpu_count() or 1) + 2

# Compiled code is given the address of these words. After them come the stamps, and then the parts.
_SLOTS, _PARTS, _NETWORKS, _FILLED, _STAMPS = range(5)
_NEEDS, _SIZE, _ROWS, _STEPS, _VALUES = range(_PART_WORDS := 5)

# A stamp is a table's traits, below a count of the slots that were filled before.
_TRAITS = (1 << TRAIT_BITS) - 1
_COUNTS = (1 << 63 - TRAIT_BITS) - 1
_BEING_FILLED = -1 << TRAIT_BITS
_NETWORK_SIZE = SHAPE[0] * WIDTH

_words_at, _rows_at = pointer_maker(np.int64), pointer_maker(np.uint16)
_steps_at, _values_at = pointer_maker(np.uint8), pointer_maker(np.int8)


class Shelf:
    """Its `address` holds for as long as it lives."""

    def __init__(self, weights: Weights, slots: int = SLOTS) -> None:
        self._weights, self._networks = weights, blank_networks(slots)
        words = [slots, len(weights), self._networks.ctypes.data, 0, *[0] * slots]
        for needs, part in weights.items():
            columns = part.rows, part.steps, part.values
            words += [needs, len(part.rows), *(column.ctypes.data for column in columns)]
        self._words = np.array(words, np.int64)
        self.address: int = self._words.ctypes.data


@inlined
def slot_for(shelf: int, traits: int) -> tuple[int, int]:
    """A slot with the network for these traits, and its stamp."""
    words = _words_at(shelf)
    for slot in range(words[_SLOTS]):
        stamp = read_shared(words, _STAMPS + slot)
        if stamp & _TRAITS == traits:
            return slot, stamp
    return _fill_a_slot(shelf, traits)


@inlined
def network_in(shelf: int, slot: int) -> Pointer:
    return network_at(_words_at(shelf)[_NETWORKS] + 2 * _NETWORK_SIZE * slot)


@inlined
def is_unchanged(shelf: int, slot: int, stamp: int) -> bool:
    return read_shared(_words_at(shelf), _STAMPS + slot) == stamp


@compilable
def _fill_a_slot(shelf: int, traits: int) -> tuple[int, int]:
    """The one that was filled longest ago."""
    words = _words_at(shelf)
    while True:
        filled = read_shared(words, _FILLED)
        slot = filled % words[_SLOTS]
        old = read_shared(words, _STAMPS + slot)
        is_free = swap_if(words, _FILLED, filled, filled + 1) and old != _BEING_FILLED
        if is_free and swap_if(words, _STAMPS + slot, old, _BEING_FILLED):
            break
    _add_up(words, traits, network_in(shelf, slot))
    stamp = (filled & _COUNTS) << TRAIT_BITS | traits
    swap_if(words, _STAMPS + slot, _BEING_FILLED, stamp)
    return slot, stamp


@inlined
def _add_up(words: Pointer, traits: int, network: Pointer) -> None:
    for place in range(_NETWORK_SIZE):
        network[place] = 0
    for part in range(words[_PARTS]):
        at = _STAMPS + words[_SLOTS] + part * _PART_WORDS
        if not applies(words[at + _NEEDS], traits):
            continue
        rows, steps = _rows_at(words[at + _ROWS]), _steps_at(words[at + _STEPS])
        values = _values_at(words[at + _VALUES])
        for place in range(words[at + _SIZE]):
            start, step = signed(rows[place]) * WIDTH, signed(steps[place])
            for column in range(WIDTH):
                network[start + column] += values[place * WIDTH + column] * step
    order_for_play(network)
