"""Players who each take every seat or side in turn, among copies of one opponent."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from durak.inputs.parsing import MAX_SEED
from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.runner import Job
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products, total_of_last_axis
from simulator.batch.tally import Sums
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio


def matches(
    candidates: Sequence[Player],
    opponents: Sequence[Player],
    settings: Sequence[Setting],
    games: int,
    seed: int,
) -> list[Job]:
    """A job for each setting and opponent, on its own deals. A candidate has `games` in all."""
    pairings, jobs = list(product(settings, opponents)), []
    for number, (setting, opponent) in enumerate(pairings):
        arms = tuple(
            Arm(setting.rules, setting.lineup(side, candidate, len(candidates)))
            for candidate, side in product(range(len(candidates)), range(setting.sides))
        )
        scorer, own_seed = _Scorer(setting.sides), (seed + number) & MAX_SEED
        experiment = Experiment(setting.deck, (*candidates, opponent), arms, scorer, own_seed)
        jobs.append(Job(experiment, -(-games // (len(pairings) * setting.sides))))
    return jobs


@dataclass(frozen=True)
class _Scorer:
    sides: int

    def __call__(self, block: Block) -> Sums:
        lost = losses_by_seat(block.outcomes, self.sides)
        candidates = lost.shape[1] // self.sides
        by_arm_and_seat = lost.reshape(len(lost), candidates, self.sides, self.sides)
        # In a candidate's nth arm it has the nth side.
        by_candidate = total_of_last_axis(by_arm_and_seat.diagonal(axis1=2, axis2=3)).T
        return sums_of_products(
            "losses", {str(number): row for number, row in enumerate(by_candidate)}
        )


def loss_in(job: Job, candidate: int) -> Estimate:
    ratio = Ratio(str(candidate), unit=LOSS_UNIT * job.experiment.sides)
    return moments_of(job.tally, "losses").share(ratio)


def mean_loss(jobs: list[Job], weights: dict[int, float], shares: Sequence[float] = ()) -> Estimate:
    """A weighted sum of the candidates' loss shares, averaged over the independent jobs.

    The jobs count alike, unless each is given its share.
    """
    parts = []
    for job in jobs:
        unit = LOSS_UNIT * job.experiment.sides
        contrast = [(weight, Ratio(str(number), unit=unit)) for number, weight in weights.items()]
        parts.append(moments_of(job.tally, "losses").estimate(contrast))
    shared = list(zip(parts, shares or [1] * len(parts), strict=True))
    total = sum(share for _, share in shared)
    value = sum(part.value * share for part, share in shared) / total
    margin = sum((part.margin * share) ** 2 for part, share in shared) ** 0.5 / total
    return Estimate(value, value - margin, value + margin)
