"""What is observed of an evening, and what drawing each fool by lot would give instead."""

import math
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr

from durak.questions.measures import Measure
from durak.questions.series.luck import rivalries, rivalry_sums
from simulator.batch.experiment import Block
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products
from simulator.batch.tally import Sums, Tally
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio

LONGEST_STREAK = 6
MOST_BINS = 21

FOOL_AGAIN = Measure(
    "fool_again",
    "fools in 100 who lose the next game too",
    [(1, Ratio("repeats", "fools who deal"))],
)
LOSS_SHARE = Measure("loss_share", "games lost in 100", [(1, Ratio("losses", "games", LOSS_UNIT))])


def _streak_lengths(length: int) -> range:
    return range(1, min(length, LONGEST_STREAK) + 1)


def _bins(length: int) -> range:
    """The lowest number of losses in each bin."""
    return range(0, length + 1, -(-(length + 1) // MOST_BINS))


@dataclass(frozen=True)
class EveningScorer:
    players: int
    strategies: int
    sides: int

    def __call__(self, block: Block) -> Sums:
        games, players = block.outcomes, self.players
        length = games.shape[1]
        # From seats, which are numbered afresh from each dealer, to places round the table.
        seats = (np.arange(players) - games["dealer"][..., None] - 1) % players
        lost = np.take_along_axis(losses_by_seat(games, players), seats, axis=2)
        strategies = np.take_along_axis(games["lineup"][:, 0], seats[:, 0] + 1, axis=1)
        is_fool = lost == LOSS_UNIT
        times, evening_losses = is_fool.sum(axis=1), lost.sum(axis=1)
        columns = {
            "fools": times.sum(axis=1),
            "fools who deal": is_fool[:, :-1].sum(axis=(1, 2)),
            "repeats": (is_fool[:, :-1] & is_fool[:, 1:]).sum(axis=(1, 2)),
            "never": (times == 0).sum(axis=1),
            "spread": players * (times**2).sum(axis=1) - times.sum(axis=1) ** 2,
        }
        streaks = is_fool.copy()  # Marks where each begins, while it lasts at least so long.
        streaks[:, 1:] &= ~is_fool[:, :-1]
        for least in _streak_lengths(length):
            streaks = streaks[:, : length - least + 1] & is_fool[:, least - 1 :]
            columns[f"streaks {least}"] = streaks.sum(axis=(1, 2))
        for number, low in enumerate(bins := _bins(length)):
            columns[f"times {low}"] = (times // bins.step == number).sum(axis=1)
        sums = sums_of_products("evening", columns)
        for player in range(players):
            observed = {"losses": evening_losses[:, player], "games": np.full(len(games), length)}
            sums |= sums_of_products(f"player {player}", observed)
        for strategy in range(self.strategies):
            holds = strategies == strategy
            observed = {"losses": (evening_losses * holds).sum(1), "games": length * holds.sum(1)}
            sums |= sums_of_products(f"strategy {strategy}", observed)
        if self.strategies > 1:
            sums["rivalries"] = rivalry_sums(
                evening_losses, strategies, self.strategies, self.sides
            )
        return sums


class Measured(NamedTuple):
    measure: Measure
    estimate: Estimate
    chance: float
    x: int = 0  # Its place in a chart that it shares.


class Evening:
    """The series at one table."""

    def __init__(self, setting: Setting, tally: Tally, length: int) -> None:
        self.setting, self.length, self._tally = setting, length, tally
        self.moments = moments_of(tally, "evening")
        self.rivalries = rivalries(setting, tally, length)
        self._fool_by_lot = Ratio("fools", unit=length * setting.players)

    def excess_repeats(self, comparisons: int = 1) -> Estimate:
        contrast = [*FOOL_AGAIN.terms, (-1, self._fool_by_lot)]
        return self.moments.estimate(contrast, comparisons)

    def loss_share(self, factor: str, number: int) -> Measured:
        share = LOSS_SHARE.level(moments_of(self._tally, f"{factor} {number}"))
        return Measured(LOSS_SHARE, share, self.setting.fair_loss)

    @cached_property
    def measured(self) -> list[Measured]:
        length, players, bins = self.length, self.setting.players, _bins(self.length)
        lot = self.moments.value(self._fool_by_lot)

        def streaks_by_lot(least: int) -> float:
            """For each unit of a player's chance: a streak starts the evening or follows a miss."""
            return lot ** (least - 1) * (1 + (length - least) * (1 - lot))

        def by_lot_below(times: int) -> float:
            return float(bdtr(min(times - 1, length), length, lot)) if times else 0.0

        def of(measure: Measure, chance: float, x: int = 0) -> Measured:
            return Measured(measure, measure.level(self.moments), chance, x)

        def count(name: str, label: str, ratio: Ratio, most: float) -> Measure:
            return Measure(name, label, [(1, ratio)], scale=1, possible=(0, most))

        def share(name: str, chart: str, ratio: Ratio) -> Measure:
            return Measure(name, "", [(1, ratio)], chart=chart)

        streak = count(
            "mean_streak", "games in a losing streak", Ratio("fools", "streaks 1"), length
        )
        label = "players in 100 who are never the fool"
        never = Measure("never_fool", label, [(1, Ratio("never", unit=players))])
        label = "spread of the players' losses, in games"
        spread = count("spread", label, Ratio("spread", unit=players**2), length**2 / 4)
        deviation = Estimate(*map(math.sqrt, astuple(spread.level(self.moments))))
        return [
            of(FOOL_AGAIN, lot),
            of(streak, length / streaks_by_lot(1)),
            of(never, by_lot_below(1)),
            Measured(spread, deviation, math.sqrt(length * lot * (1 - self.setting.fair_loss))),
            *(
                of(
                    share(f"streak_at_least_{n}", "streaks", Ratio(f"streaks {n}", "streaks 1")),
                    streaks_by_lot(n) / streaks_by_lot(1),
                    n,
                )
                for n in _streak_lengths(length)[1:]
            ),
            *(
                of(
                    share(f"times_fool_{low}", "times_fool", Ratio(f"times {low}", unit=players)),
                    by_lot_below(low + bins.step) - by_lot_below(low),
                    low,
                )
                for low in bins
            ),
        ]
