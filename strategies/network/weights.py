"""A learned player's weights: parts, each with only the rows of the network that it changes."""

import hashlib
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from simulator.game.rules import Setup
from simulator.native.records import Array
from strategies.network.layers import SCALE, SHAPE, WIDTH, blank_networks, order_for_play
from strategies.network.traits import applies, traits_of

LARGEST_VALUE, LARGEST_STEP = 127, 255
_BYTES_A_ROW = 2 + 1 + WIDTH


@dataclass(frozen=True, eq=False)
class Part:
    """To each of its `rows` of the network it adds that row's `values`, times that row's step."""

    rows: Array
    steps: Array
    values: Array

    @classmethod
    def of(cls, exact: Array, finest_steps: Array | int = 1) -> "Part":
        """From weights in floats. Coarser steps leave fewer rows, which also compress better."""
        needed = np.ceil(np.abs(exact).max(axis=1) * (SCALE / LARGEST_VALUE))
        steps = np.clip(np.maximum(needed, finest_steps), 1, LARGEST_STEP).astype(np.uint8)
        values = np.rint(exact * (np.float32(SCALE) / steps[:, None]))
        values = np.clip(values, -LARGEST_VALUE, LARGEST_VALUE).astype(np.int8)
        rows = np.flatnonzero(values.any(axis=1))
        return cls(rows.astype(np.uint16), steps[rows], values[rows])

    @classmethod
    def decompressed(cls, compressed: bytes) -> "Part":
        """Raises `ValueError` or `zlib.error` at damage, since compiled code trusts the rows."""
        stream = zlib.decompressobj()
        content = np.frombuffer(stream.decompress(compressed, SHAPE[0] * _BYTES_A_ROW + 1), "u1")
        size = len(content) // _BYTES_A_ROW
        rows, steps, values = np.split(content, (2 * size, 3 * size))
        rows = rows.view("<u2").astype(np.uint16)
        if not stream.eof or (rows >= SHAPE[0]).any():
            raise ValueError
        return cls(rows, steps, values.view(np.int8).reshape(size, WIDTH))

    @cached_property
    def compressed(self) -> bytes:
        # Weights repeat only by chance, and looking for repeats makes it both slower and larger.
        stream = zlib.compressobj(strategy=zlib.Z_RLE)
        return stream.compress(self._content()) + stream.flush()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._content()).hexdigest()

    # By content, since a cluster's worker gets a fresh copy with each task and caches their sums.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def _content(self) -> bytes:
        return self.rows.astype("<u2").tobytes() + self.steps.tobytes() + self.values.tobytes()

    def __reduce__(self) -> tuple[Callable[[bytes], "Part"], tuple[bytes]]:
        return Part.decompressed, (self.compressed,)


# By the traits that a setting needs for the part.
Weights = Mapping[int, Part]


@dataclass
class TrainingState:
    """All that a training needs in order to go on, beyond the parts that it leaves alone."""

    parts: Array  # The parts that are being trained, by the traits that they need.
    exact: Array  # Their weights in floats.
    squares: Array  # Each row's mean square gradient.
    # Within an epoch, the network that plays the next round. It lags a round behind `exact`.
    next_network: Array | None = None

    def copy(self) -> "TrainingState":
        network = None if self.next_network is None else self.next_network.copy()
        return TrainingState(self.parts, self.exact.copy(), self.squares.copy(), network)

    def laid_over(self, weights: Weights) -> Weights:
        return {**weights, **dict(zip(self.parts.tolist(), map(Part.of, self.exact), strict=True))}


def in_floats(*parts: Part) -> Array:
    """The sum of the parts, as a matrix of floats."""
    total = np.zeros(SHAPE, np.float32)
    for part in parts:
        total[part.rows] += part.values * (part.steps[:, None] / np.float32(SCALE))
    return total


def at_setting(weights: Weights, traits: int) -> Array:
    """The network of a setting with these traits, in floats."""
    return in_floats(*(part for needs, part in weights.items() if applies(needs, traits)))


def network_for(weights: Weights, setup: Setup) -> Array:
    """The network that plays at a setting. Keep it for as long as its address is in use."""
    traits = traits_of(setup)
    return _sum_for_play(*(part for needs, part in weights.items() if applies(needs, traits)))


@lru_cache(maxsize=64)  # Each takes about 2 MB, and as long to add up as a hundred games.
def _sum_for_play(*parts: Part) -> Array:
    network: Array = blank_networks(1)[0]
    for part in parts:
        network[part.rows] += part.values * part.steps[:, None].astype(np.int16)
    order_for_play(network)
    return network


def weights_hash(weights: Weights) -> str:
    digests = sorted((needs, part.digest) for needs, part in weights.items())
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:20]
