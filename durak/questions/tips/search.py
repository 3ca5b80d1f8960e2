"""Finding tips: `master` proposes, and play decides."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from durak.inputs.parsing import MAX_SEED
from durak.questions.matches import matches, mean_loss
from durak.study import Play
from simulator.batch.runner import Job
from simulator.game.rng import derive
from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from strategies.tips.catalogue import (
    heuristics_at,
    in_order,
    stages_at,
    thresholds_of,
    variations_of,
)
from strategies.tips.heuristic import Tip, Tips, without
from strategies.tips.player import MOST_TIPS, TipsPlayer
from strategies.tips.proposals import TipPricer, gains_of

ADDING_ROUNDS = MOST_TIPS + 1  # A round may find nothing.
ROUNDS = ADDING_ROUNDS + MOST_TIPS  # Each of the rest adjusts one tip.

MORE_AGAINST_SIMPLE = 4  # Games against `pairs` cost far less than those against `master`.
# Of `pairs` and `master`. With equal shares the search picks tricks that only fool `pairs`.
OPPONENT_SHARES = (0.4, 0.6)
PROPOSED = 30
EARLY_STOCK = 5  # A heuristic may be proposed for stages above this stock, and again for others.

# As shares of the search's games.
PRICED = 1 / 100
HEATS = ((1 / 50, 8), (1 / 16, 2))  # With how many lists go on from each.
FINAL = 1 / 5
LEAST_GAIN = 0.75  # In margins of the final. The proof has more games, and so the last word.


def trial(
    lists: Sequence[Tips], opponents: Sequence[Player], setting: Setting, games: int, seed: int
) -> list[Job]:
    """A job for each opponent, in which a follower of each list plays the same deals."""
    followers, jobs = [TipsPlayer.of(tips) for tips in lists], []
    for number, opponent in enumerate(opponents):
        own_games = games * (1 if opponent.is_learned else MORE_AGAINST_SIMPLE)
        own_seed = derive(seed, number) & MAX_SEED
        jobs += matches(followers, [opponent], [setting], own_games, own_seed)
    return jobs


def _score(jobs: list[Job], weights: dict[int, float]) -> Estimate:
    return mean_loss(jobs, weights, OPPONENT_SHARES)


class Round:
    """One try at a better list. Every trial in it has deals of its own."""

    def __init__(
        self, setting: Setting, opponents: Sequence[Player], games: int, seed: int, play: Play
    ) -> None:
        self._setting, self._opponents, self._games, self._play = setting, opponents, games, play
        self._seeds = (derive(seed, number) for number in count())

    def improve(self, tips: Tips, number: int) -> Tips:
        """The tips after the round of this number."""
        rivals: list[Tips] = []
        if number < ADDING_ROUNDS and len(tips) < MOST_TIPS:
            rivals = [in_order([*tips, new]) for new in self._proposals(tips)]
        elif 0 <= number - ADDING_ROUNDS < len(tips):
            old = tips[number - ADDING_ROUNDS]
            others = without(tips, old)
            rivals = [in_order([*others, new]) for new in variations_of(old, self._setting)]
        return self._race(tips, rivals) if rivals else tips

    def _proposals(self, tips: Tips) -> list[Tip]:
        """The new tips from which `master` expects most, each with its best threshold and stage."""
        setting, used = self._setting, {tip.name for tip in tips}
        names = [name for name in heuristics_at(setting) if name not in used]
        candidates = [Tip(name, each) for name in names for each in thresholds_of(name, setting)]
        jobs, pricer = self._trial([tips], PRICED), TipPricer(tips, candidates)
        deals = min(job.most_deals for job in jobs)  # So that the opponents count alike.
        jobs = [
            Job(replace(job.experiment, watcher=pricer, scorer=gains_of), deals) for job in jobs
        ]
        self._play(jobs, 0, 0, "Asking master for tips")
        by_stock = np.sum([job.tally.sums["gains"] for job in jobs], axis=0)
        gains = {
            tip._replace(fewest=fewest, most=most): row[fewest : most + 1].sum()
            for tip, row in zip(candidates, by_stock, strict=True)
            for fewest, most in stages_at(setting)
        }
        best: dict[tuple[str, bool], Tip] = {}
        for tip in sorted(gains, key=lambda tip: -gains[tip]):
            if gains[tip] > 0:
                best.setdefault((tip.name, tip.fewest >= EARLY_STOCK), tip)
        return list(best.values())[:PROPOSED]

    def _race(self, holder: Tips, rivals: list[Tips]) -> Tips:
        """Short heats thin out the rivals. The best must then beat the holder by more than luck."""
        for share, going_on in HEATS:
            if len(rivals) > going_on:
                jobs = self._played(rivals, share)
                order = sorted(range(len(rivals)), key=lambda place: _score(jobs, {place: 1}).value)
                rivals = [rivals[place] for place in order[:going_on]]
        jobs = self._played([holder, *rivals], FINAL)
        gains = {each: _score(jobs, {0: 1, place: -1}) for place, each in enumerate(rivals, 1)}
        best = max(rivals, key=lambda each: gains[each].low)
        return best if gains[best].value > LEAST_GAIN * gains[best].margin else holder

    def _played(self, lists: Sequence[Tips], share: float) -> list[Job]:
        jobs = self._trial(lists, share)
        self._play(jobs, 0, 0, "Trying tips")
        return jobs

    def _trial(self, lists: Sequence[Tips], share: float) -> list[Job]:
        games = max(1, round(self._games * share))
        return trial(lists, self._opponents, self._setting, games, next(self._seeds))
