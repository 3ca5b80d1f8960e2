"""Measures of cards that mean the same under any rules, so that skill carries over between them."""

import numpy as np

from simulator.game.cards import Cards, all_but_first, count
from simulator.game.shapes import MAX_LEAD, SHAPES, shape_mask
from simulator.game.view import View, game_behind
from simulator.native.compiling import inlined
from simulator.native.primitives import bit_length
from strategies.network.inputs import LATE_STOCK, RANKS

_SIZE_CLASSES = np.digitize(np.arange(64), [*range(1, 14), 15, 17, 20, 23, 27, 32]).astype(np.uint8)

_HEIGHTS = np.array(
    [
        sum(
            round((RANKS - 1) * place / max(ranks - 1, 1)) << 4 * (RANKS - ranks + place)
            for place in range(ranks)
        )
        for ranks in range(RANKS + 1)
    ]
)

# By the ranks of which a hand has one card or more, two or more, three or more, and four.
_MOST_RANKS = _MOST_FIRSTS, _MOST_SECONDS, _MOST_THIRDS, _MOST_FOURTHS = (6, 3, 2, 1)
_SHAPES_HELD = np.array(
    [
        shape_mask(
            shape
            for shape in SHAPES
            if all(sum(size > least for size in shape) <= held for least, held in enumerate(ranks))
        )
        for ranks in np.ndindex(*(most + 1 for most in _MOST_RANKS))
    ]
)
_SHAPES_WITHIN = np.array(
    [shape_mask(shape for shape in SHAPES if sum(shape) <= room) for room in range(MAX_LEAD + 1)]
)
_LENGTHS = np.array([0, *map(sum, SHAPES)], np.uint8)


@inlined
def stage_of(view: View) -> int:
    return int(view.stock_size <= LATE_STOCK) + int(view.stock_size == 0)


@inlined
def size_class(cards: int) -> int:
    """A hand's size, exact up to twelve and coarser above."""
    return int(_SIZE_CLASSES[np.uint64(cards)])


@inlined
def rank_heights(view: View) -> int:
    """In each rank's four bits, how high it is in this deck: 0 for the lowest, 12 for the aces."""
    return int(_HEIGHTS[np.uint64(game_behind(view).setup.deck_size >> 2)])


@inlined
def longest_lead(view: View, hand: Cards, room: int) -> int:
    """The most cards that this hand could lead to a defender who holds `room`."""
    seconds = all_but_first(hand)
    thirds = all_but_first(seconds)
    fourths = all_but_first(thirds)
    place = min(count(hand ^ seconds), _MOST_FIRSTS)
    place = place * (_MOST_SECONDS + 1) + min(count(seconds ^ thirds), _MOST_SECONDS)
    place = place * (_MOST_THIRDS + 1) + min(count(thirds ^ fourths), _MOST_THIRDS)
    place = place * (_MOST_FOURTHS + 1) + min(count(fourths), _MOST_FOURTHS)
    shapes = _SHAPES_HELD[np.uint64(place)] & _SHAPES_WITHIN[np.uint64(min(room, MAX_LEAD))]
    return int(_LENGTHS[np.uint64(bit_length(shapes & game_behind(view).setup.usual_leads))])
