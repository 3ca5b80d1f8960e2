"""Counter-based random numbers: SplitMix64's mixer over (seed, deal, purpose, counter).

No stream has a state that outlives a game, so any game can be played alone, on any thread.
"""

from simulator.native.compiling import inlined
from simulator.native.primitives import unsigned_shift, wrapping_product

# Purposes 1 to 7 are the seats' own streams.
SHUFFLE, SEATING, FIRST_DEALER, SAMPLES, HOARDING = 0, 8, 9, 10, 11

_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIXER = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIXER = 0x94D049BB133111EB - 2**64


@inlined
def derive(key: int, number: int) -> int:
    """The 64 random bits with this number under a key. They can serve as a key in turn."""
    bits = key ^ wrapping_product(number + 1, _GOLDEN_RATIO)
    bits = wrapping_product(bits ^ unsigned_shift(bits, 30), _FIRST_MIXER)
    bits = wrapping_product(bits ^ unsigned_shift(bits, 27), _SECOND_MIXER)
    return bits ^ unsigned_shift(bits, 31)


@inlined
def deal_key(seed: int, deal: int) -> int:
    return derive(derive(seed, 0), deal)
