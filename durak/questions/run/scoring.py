"""What a run keeps of its games."""

from dataclasses import dataclass

import numpy as np

from simulator.batch.cells import Grouping
from simulator.batch.experiment import Block
from simulator.batch.measured import sums_by_cell
from simulator.batch.meters import Meter, Subject
from simulator.batch.scoring import has_group, moments_of, sums_of_products
from simulator.batch.standings import Standings
from simulator.batch.tally import Sums, Tally, merged
from simulator.game.state import STALL
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio


@dataclass(frozen=True)
class RunScorer:
    """The standings, and the length of each deal's first game unless it stalled."""

    standings: Standings
    meters: tuple[Meter, ...]

    def __call__(self, block: Block) -> Sums:
        game = block.outcomes[:, 0]
        ended = game["end"] != STALL
        length = sums_of_products("length", {"games": ended, "bouts": game["bouts"] * ended})
        return self.standings(block) | length | _measured(block, self.standings, self.meters)


@dataclass(frozen=True)
class FieldScorer:
    """Each strategy has an arm for each side. Every grouping must begin with the strategy."""

    standings: Standings
    meters: tuple[Meter, ...]

    def __call__(self, block: Block) -> Sums:
        sides, sums = self.standings.sides, _measured(block, self.standings, self.meters)
        for strategy in range(block.outcomes.shape[1] // sides):
            arms = slice(strategy * sides, (strategy + 1) * sides)
            outcomes = np.ascontiguousarray(block.outcomes[:, arms])
            own = self.standings(Block(outcomes, block.details, block.readings[:, :, arms]))
            # The field's cells come last, and are cut off. Those of earlier strategies are empty.
            sums |= merged(sums, {name: cells[: strategy + 1] for name, cells in own.items()})
        return sums


def measure_key(meter: Meter, grouping: Grouping) -> str:
    return f"measure {meter.name} by {','.join(grouping)}"


def _measured(block: Block, standings: Standings, meters: tuple[Meter, ...]) -> Sums:
    """The user's meters come first among the experiment's."""
    groupings = ((), *standings.groupings) if meters else ()
    layouts = {grouping: standings.layout(block, grouping) for grouping in groupings}
    return {
        measure_key(meter, grouping): sums_by_cell(block, number, layout)
        for number, meter in enumerate(meters)
        for grouping, layout in layouts.items()
        if meter.subject != Subject.GAME or not grouping
    }


def mean_length(tally: Tally, comparisons: int = 1) -> Estimate | None:
    """In bouts. Older runs, and those with a field, did not record it."""
    if not has_group(tally, "length"):
        return None
    return moments_of(tally, "length").estimate([(1, Ratio("bouts", "games"))], comparisons, 2)
