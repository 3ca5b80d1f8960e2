"""What a run keeps of its games."""

from dataclasses import dataclass

import numpy as np

from simulator.batch.experiment import Block
from simulator.batch.scoring import has_group, moments_of, sums_of_products
from simulator.batch.standings import Standings
from simulator.batch.tally import Sums, Tally
from simulator.game.state import STALL
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio


@dataclass(frozen=True)
class RunScorer:
    """The standings, and the length of each deal's first game unless it stalled."""

    standings: Standings

    def __call__(self, block: Block) -> Sums:
        game = block.outcomes[:, 0]
        ended = game["end"] != STALL
        length = sums_of_products("length", {"games": ended, "bouts": game["bouts"] * ended})
        return self.standings(block) | length


@dataclass(frozen=True)
class FieldScorer:
    """Each strategy has an arm for each side. Every grouping must begin with the strategy."""

    standings: Standings

    def __call__(self, block: Block) -> Sums:
        sides, by_strategy = self.standings.sides, []
        for first in range(0, block.outcomes.shape[1], sides):
            of_strategy = (
                each[:, first : first + sides] for each in (block.outcomes, block.details)
            )
            by_strategy.append(self.standings(Block(*map(np.ascontiguousarray, of_strategy))))
        return {
            grouping: np.stack(
                [sums[grouping][strategy] for strategy, sums in enumerate(by_strategy)]
            )
            for grouping in by_strategy[0]
        }


def mean_length(tally: Tally, comparisons: int = 1) -> Estimate | None:
    """In bouts. Older runs, and those with a field, did not record it."""
    if not has_group(tally, "length"):
        return None
    return moments_of(tally, "length").estimate([(1, Ratio("bouts", "games"))], comparisons, 2)
