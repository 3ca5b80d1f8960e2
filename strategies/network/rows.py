"""Finding the row of weights that stands for an input."""

from simulator.game.cards import Cards, rank_counts
from simulator.game.view import View
from simulator.native.compiling import inlined
from simulator.native.primitives import lowest_index
from simulator.native.vectors import Pointer
from strategies.network import inputs
from strategies.network.inputs import InputBlock
from strategies.network.measures import rank_heights


@inlined
def row(block: InputBlock, a: int, b: int, c: int, d: int) -> int:
    """Numbers beyond a block's range share its last rows."""
    sizes = block.sizes
    place = min(a, sizes[0] - 1) * sizes[1] + min(b, sizes[1] - 1)
    return block.first + (place * sizes[2] + min(c, sizes[2] - 1)) * sizes[3] + min(d, sizes[3] - 1)


@inlined
def rank_states(view: View, cards: Cards) -> int:
    """In each rank's four bits, the number of its plain cards, and four more for the trump."""
    trumps = (cards & view.trumps) >> (lowest_index(view.trumps) & 3)
    return rank_counts(cards & ~view.trumps) | trumps << 2


@inlined
def rank_row(view: View, first_row: int, states: int, shift: int) -> int:
    """The row of the rank whose four bits begin at `shift`."""
    height = rank_heights(view) >> shift & 15
    return first_row + inputs.RANK_STATES * height + (states >> shift & 7)


@inlined
def write_ranks(view: View, cards: Cards, first_row: int, rows: Pointer, size: int) -> int:
    """A row for each rank among the cards, naming no plain suit. Returns the new size."""
    states = rank_states(view, cards)
    while states:
        shift = lowest_index(states) & 60
        rows[size] = rank_row(view, first_row, states, shift)
        states, size = states & ~(15 << shift), size + 1
    return size
