"""Integer sums over deals. They merge exactly, so the way that work is split never shows."""

import re
from dataclasses import dataclass, field

import numpy as np

from simulator.errors import DurakError
from simulator.native.records import Array

# An array with a name such as "least 40 suspects" keeps its 40 least rows, and is not summed.
Sums = dict[str, Array]


def merged(earlier: Sums, later: Sums) -> Sums:
    sums = {}
    for name, added in later.items():
        if kept := re.match(r"least (\d+) ", name):
            rows = sorted(map(tuple, [*earlier.get(name, ()), *added]))
            sums[name] = np.array(rows[: int(kept[1])], object)
        else:
            sums[name] = _sum(earlier[name], added) if name in earlier else added
    return sums


def _sum(first: Array, second: Array) -> Array:
    """An axis for the values of a factor is only as long as the greatest that was met."""
    total = np.zeros(np.maximum(first.shape, second.shape), np.result_type(first, second))
    for each in (first, second):
        total[tuple(map(slice, each.shape))] += each
    return total


@dataclass(frozen=True)
class Tally:
    """A stored run may predate a group of sums. That group then covers the later deals alone."""

    deals: int = 0
    sums: Sums = field(default_factory=dict)

    def __add__(self, other: "Tally") -> "Tally":
        if lost := self.sums.keys() - other.sums.keys():
            raise DurakError(f"This run kept sums that are no longer made: {min(lost)}.")
        # Python's integers take over from int64 here, since a long run would overflow it.
        added = {name: sums.astype(object) for name, sums in other.sums.items()}
        return Tally(self.deals + other.deals, merged(self.sums, added))
