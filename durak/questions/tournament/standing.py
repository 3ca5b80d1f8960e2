"""The pairings at one setting: their tallies, and what those say."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from reports.answer import Sheet
from reports.text.names import table_of
from reports.text.numbers import plus_minus
from simulator.batch.experiment import Block
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products, total_of_last_axis
from simulator.batch.tally import Sums, Tally
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT
from simulator.stats.intervals import Estimate, RatioSums, proportion
from simulator.stats.moments import Ratio
from simulator.stats.ratings import Pair, cycles, pairing_signs, ratings

GAMES_A_PAIR = 2  # On each deal.
DEAL_LOSS = GAMES_A_PAIR * LOSS_UNIT
MATRIX_COLUMNS = 8


@dataclass(frozen=True)
class PairScorer:
    strategies: int
    sides: int

    def __call__(self, block: Block) -> Sums:
        lost = losses_by_seat(block.outcomes, self.sides)
        # A pair's first member holds the odd seats in one arm, and the even seats in the next.
        first_lost = total_of_last_axis(lost[:, ::2, ::2]) + total_of_last_axis(lost[:, 1::2, 1::2])
        by_pairing = first_lost.astype(np.int64)
        # Ratings depend only on each strategy's total, so no other products need be kept.
        totals = np.einsum(
            "dp,ps->sd", by_pairing, pairing_signs(self.strategies)[: by_pairing.shape[1]]
        )
        return {
            "pairings": np.stack([by_pairing.sum(axis=0), (by_pairing**2).sum(axis=0)], axis=1),
            **sums_of_products("totals", {str(n): total for n, total in enumerate(totals)}),
        }


class Standing:
    """The tournament at one setting."""

    def __init__(self, setting: Setting, tally: Tally, labels: tuple[str, ...]) -> None:
        self.setting, self.labels, self.moments = setting, labels, moments_of(tally, "totals")
        self.games, deals = GAMES_A_PAIR * tally.deals, tally.deals
        pairs = combinations(range(len(labels)), 2)  # A gauntlet has only the first of them.
        self.losses = {
            pair: RatioSums(
                lost, deals * DEAL_LOSS, squares, deals * DEAL_LOSS**2, lost * DEAL_LOSS
            )
            for pair, (lost, squares) in zip(pairs, tally.sums["pairings"].tolist(), strict=False)
        }

    def opponents(self, entrant: int) -> list[int]:
        """The strategies that `own` has met, the strongest first."""
        return [
            other
            for other in self.order
            if (min(entrant, other), max(entrant, other)) in self.losses
        ]

    @property
    def meetings(self) -> list[Pair]:
        return [(entrant, other) for entrant in self.order for other in self.opponents(entrant)]

    def loss_share(self, entrant: int, opponent: int, comparisons: int = 1) -> Estimate:
        if entrant > opponent:
            return self.loss_share(opponent, entrant, comparisons).negated().shifted(1)
        return proportion(self.losses[entrant, opponent], comparisons)

    @cached_property
    def ratings(self) -> list[Estimate]:
        totals = [Ratio(str(number), unit=DEAL_LOSS) for number in range(len(self.labels))]
        covariance = [[self.moments.covariance(a, b) for b in totals] for a in totals]
        shares = [sums.value for sums in self.losses.values()]
        return ratings(np.array(shares), np.array(covariance), self.games)

    @cached_property
    def order(self) -> list[int]:
        return sorted(range(len(self.labels)), key=lambda number: -self.ratings[number].value)

    def clear_wins(self, settings: int) -> set[Pair]:
        claims = settings * len(self.losses)
        return {(a, b) for a, b in self.meetings if self.loss_share(a, b, claims).high < 0.5}

    def clear_cycles(self, settings: int) -> list[list[str]]:
        return [[self.labels[n] for n in cycle] for cycle in cycles(self.clear_wins(settings))]

    def sheets(self) -> list[Sheet]:
        names = [f"{rank}. {self.labels[number]}" for rank, number in enumerate(self.order, 1)]
        rated = [
            [name, plus_minus(self.ratings[n], 1, scale=1, sign="+")]
            for name, n in zip(names, self.order, strict=True)
        ]
        sheets = [Sheet(f"Ratings: {table_of(self.setting)}", ["Strategy", "Elo"], rated)]
        widest = max(self.loss_share(*pair).margin for pair in self.losses)
        for start in range(0, len(names), MATRIX_COLUMNS):
            opponents = self.order[start : start + MATRIX_COLUMNS]
            rows = [
                [
                    name,
                    *(
                        "" if a == b else f"{self.loss_share(a, b).value * 100:.1f}"
                        for b in opponents
                    ),
                ]
                for name, a in zip(names, self.order, strict=True)
            ]
            header = ["Strategy", *(f"v {start + n}" for n in range(1, len(opponents) + 1))]
            title = (
                f"Games in 100 that the row loses to the column, each within ±{widest * 100:.2f}"
            )
            sheets.append(Sheet(title, header, rows))
        return sheets

    def gauntlet_sheet(self) -> Sheet:
        rows = [[self.labels[n], plus_minus(self.loss_share(0, n), 1)] for n in self.opponents(0)]
        header = ["Opponent", f"Games that {self.labels[0]} loses in 100"]
        return Sheet(table_of(self.setting), header, rows)
