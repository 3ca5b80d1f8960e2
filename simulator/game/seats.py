"""Going round the table. A set of seats is an integer with a bit for each."""

from simulator.native.compiling import inlined
from simulator.native.primitives import lowest_index, select, signed


@inlined
def left_of(seat: int, still_in: int) -> int:
    """The next seat that is still in."""
    later = still_in & -(2 << signed(seat))
    return lowest_index(select(later, later, still_in))
