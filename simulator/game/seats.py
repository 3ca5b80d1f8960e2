"""Going round the table. A set of seats is an integer with a bit for each."""

from simulator.native.compiling import inlined
from simulator.native.primitives import lowest_index, select, signed

EVEN_SEATS = 0b01010101


@inlined
def left_of(seat: int, still_in: int) -> int:
    """The next seat that is still in."""
    later = still_in & -(2 << signed(seat))
    return lowest_index(select(later, later, still_in))


@inlined
def side_of(seat: int) -> int:
    """With teams: the odd seats or the even ones."""
    return EVEN_SEATS << (signed(seat) & 1)


@inlined
def next_partner(seat: int, still_in: int) -> int:
    """The first of a seat's side who is still in, going to its left. It may be the seat itself."""
    return left_of(seat, still_in & side_of(seat))
