"""Integer sums over deals. They merge exactly, so the way that work is split never shows."""

from dataclasses import dataclass, field

from simulator.errors import DurakError
from simulator.native.records import Array

Sums = dict[str, Array]


@dataclass(frozen=True)
class Tally:
    """A stored run may predate a group of sums. That group then covers the later deals alone."""

    deals: int = 0
    sums: Sums = field(default_factory=dict)

    def __add__(self, other: "Tally") -> "Tally":
        if lost := self.sums.keys() - other.sums.keys():
            raise DurakError(f"This run kept sums that are no longer made: {min(lost)}.")
        # Python's integers take over from int64 here, since a long run would overflow it.
        sums = {
            name: self.sums.get(name, 0) + new.astype(object) for name, new in other.sums.items()
        }
        return Tally(self.deals + other.deals, sums)
