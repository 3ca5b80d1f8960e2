"""A lead's shape: its cards counted by rank, largest group first. 7 7 Q is `2+1`."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement

import numpy as np

from simulator.game.cards import CLUBS, Cards, count, rank_counts
from simulator.native.compiling import inlined
from simulator.words import NUMBER_WORDS, joined

Shape = tuple[int, ...]

MAX_LEAD = 6
MAX_GROUP = 4

SHAPES: tuple[Shape, ...] = tuple(
    sorted(
        (
            groups
            for ranks in range(1, MAX_LEAD + 1)
            for groups in combinations_with_replacement(range(MAX_GROUP, 0, -1), ranks)
            if sum(groups) <= MAX_LEAD
        ),
        key=lambda groups: (sum(groups), len(groups)),
    )
)
NO_SHAPE = len(SHAPES)
NO_CARDS = NO_SHAPE + 1


def _grown(shape: Shape, size: int) -> int:
    return SHAPES.index((*shape, size)) if (*shape, size) in SHAPES else NO_SHAPE


# By shape and size: the shape that one more group of that size makes.
GROWN = np.array(
    [[_grown(shape, size) for size in range(MAX_GROUP + 1)] for shape in (*SHAPES, (0,), ())]
)


def shape_name(shape: Shape) -> str:
    return "+".join(map(str, shape))


def example(shape: Shape) -> str:
    """Such as `7 7 9` for 2+1."""
    return " ".join(rank for rank, size in zip("79QKA6", shape, strict=False) for _ in range(size))


def _in_words(shape: Shape) -> str:
    """Such as `two pairs with a spare card`."""
    single = "spare card" if shape[0] > 1 else "unmatched card"
    nouns = {4: "four of a kind", 3: "three of a kind", 2: "pair", 1: single}
    parts = [
        f"{'a ' if size < 3 else ''}{nouns[size]}"
        if times == 1
        else f"{NUMBER_WORDS[times]} {'threes of a kind' if size == 3 else nouns[size] + 's'}"
        for size, times in Counter(shape).items()
    ]
    first, *rest = ["one card"] if shape == (1,) else parts
    return f"{first} with {joined(rest)}" if rest else first


def shapes_in_words(shapes: Iterable[Shape], conjunction: str) -> str:
    return joined(map(_in_words, shapes), conjunction)


def shape_mask(shapes: Iterable[Shape]) -> int:
    """A bit for each of the shapes, at its place in `SHAPES`."""
    return sum(1 << SHAPES.index(shape) for shape in set(shapes))


@inlined
def _signature(cards: Cards) -> int:
    """Three counts that tell all shapes apart: cards, ranks, and groups of two or three."""
    groups = rank_counts(cards)
    ranks = count((groups + CLUBS * 3) & CLUBS * 4)
    return count(cards) * 32 + ranks * 4 + count(groups & CLUBS * 2)


def _shapes_by_signature() -> np.ndarray:
    table = np.full(4096, NO_SHAPE, np.uint8)
    for number, shape in enumerate(SHAPES):
        example = sum(((1 << size) - 1) << 4 * place for place, size in enumerate(shape))
        table[_signature(example)] = number
    return table


_SHAPES_BY_SIGNATURE = _shapes_by_signature()


@inlined
def shape_of(cards: Cards) -> int:
    """The place of the cards' shape in `SHAPES`, or `NO_SHAPE` for none or too many."""
    return int(_SHAPES_BY_SIGNATURE[_signature(cards)])
