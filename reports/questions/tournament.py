"""Every pair of strategies head to head, with ratings."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

import numpy as np
import pandas as pd

from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.inputs.asking import question
from reports.inputs.grid import Grid, Setting
from reports.inputs.options import TournamentOptions
from reports.inputs.shared_options import games_or_cap
from reports.runs.execute import execute
from reports.runs.result import Result
from reports.runs.resuming import take_stored_options
from reports.runs.study import Study
from reports.text.numbers import ABOUT_LUCK, of_100, plus_minus
from reports.text.rules import house_rule_notes
from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products, total_of_last_axis
from simulator.batch.tally import LOSS_UNIT, Sums, Tally
from simulator.errors import InputError, named
from simulator.stats.intervals import Estimate, RatioSums, proportion
from simulator.stats.moments import Ratio
from simulator.stats.ratings import Pair, cycles, pairing_signs, ratings
from simulator.words import joined
from strategies.registry import fast_built_in, find_all

GAMES_A_PAIR = 2  # On each deal.
DEAL_LOSS = GAMES_A_PAIR * LOSS_UNIT
MATRIX_COLUMNS = 8
CYCLES_NAMED = 3
_IN_A_CROWD = (
    "With three or more players the two take alternate seats, and the losses of all of "
    "a strategy's seats are added up, so 50 is still even."
)


@question(TournamentOptions)
def tournament(asked: TournamentOptions) -> Result:
    """Play `games` between each pair of `strategies`; by default the fast built-in ones.

    With more than two players the two take alternate seats, and then swap.
    """
    take_stored_options(asked, Tournament)
    pool = asked.strategies or tuple(find_all(fast_built_in()))
    if len(pool) < 2:
        raise InputError(f"A tournament needs two strategies or more in {named('strategies')}.")
    study = Tournament(
        grid=Grid(asked.variant, asked.deck, asked.players).checked(),
        strategies=pool,
        games=games_or_cap(asked),
        precision=asked.precision,
    )
    return execute(study, asked)


@dataclass(frozen=True)
class _Scorer:
    strategies: int
    players: int

    def __call__(self, block: Block) -> Sums:
        lost = losses_by_seat(block.outcomes, self.players)
        # A pair's first member holds the odd seats in one arm, and the even seats in the next.
        first_lost = total_of_last_axis(lost[:, ::2, ::2]) + total_of_last_axis(lost[:, 1::2, 1::2])
        by_pairing = first_lost.astype(np.int64)
        # Ratings depend only on each strategy's total, so no other products need be kept.
        totals = np.einsum("dp,ps->sd", by_pairing, pairing_signs(self.strategies))
        return {
            "pairings": np.stack([by_pairing.sum(axis=0), (by_pairing**2).sum(axis=0)], axis=1),
            **sums_of_products("totals", {str(n): total for n, total in enumerate(totals)}),
        }


class _Standing:
    """The tournament at one setting."""

    def __init__(self, setting: Setting, tally: Tally, labels: tuple[str, ...]) -> None:
        self.setting, self.labels, self.moments = setting, labels, moments_of(tally, "totals")
        self.games, deals = GAMES_A_PAIR * tally.deals, tally.deals
        pairs = combinations(range(len(labels)), 2)
        self.losses = {
            pair: RatioSums(
                lost, deals * DEAL_LOSS, squares, deals * DEAL_LOSS**2, lost * DEAL_LOSS
            )
            for pair, (lost, squares) in zip(pairs, tally.sums["pairings"].tolist(), strict=True)
        }

    def loss_share(self, own: int, opponent: int, comparisons: int = 1) -> Estimate:
        if own > opponent:
            return self.loss_share(opponent, own, comparisons).negated().shifted(1)
        return proportion(self.losses[own, opponent], comparisons)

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
        pairs, claims = permutations(self.order, 2), settings * len(self.losses)
        return {(a, b) for a, b in pairs if self.loss_share(a, b, claims).high < 0.5}

    def clear_cycles(self, settings: int) -> list[list[str]]:
        return [[self.labels[n] for n in cycle] for cycle in cycles(self.clear_wins(settings))]

    def sheets(self) -> list[Sheet]:
        names = [f"{rank}. {self.labels[number]}" for rank, number in enumerate(self.order, 1)]
        rated = [
            [name, plus_minus(self.ratings[n], 1, scale=1, sign="+")]
            for name, n in zip(names, self.order, strict=True)
        ]
        sheets = [Sheet(f"Ratings at {self.setting.title}", ["Strategy", "Elo"], rated)]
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

    def verdict(self, settings: int) -> str:
        (best, second, *_), wins = self.order, self.clear_wins(settings)
        name, rating = self.labels[best], plus_minus(self.ratings[best], 1, scale=1, sign="+")
        unbeaten = [self.labels[other] for other in self.order[1:] if (best, other) not in wins]
        reach = (
            f"does not clearly beat {joined(unbeaten, 'or')}" if unbeaten else "beats every other"
        )
        text = (
            f"At {self.setting.title}, {name} has the highest rating ({rating} Elo) and {reach}. "
            f"Against {self.labels[second]}, the next, it loses "
            f"{of_100(self.loss_share(best, second))}."
        )
        found = self.clear_cycles(settings)
        told = [" beats ".join([*cycle, cycle[0]]) for cycle in found[:CYCLES_NAMED]]
        if len(found) > CYCLES_NAMED:
            told.append(f"and {len(found) - CYCLES_NAMED} more")
        return f"{text} The ratings hide a cycle: {'; '.join(told)}." if found else text


@dataclass(frozen=True, kw_only=True)
class Tournament(Study):
    command = "tournament"
    files = ("ratings.csv", "head_to_head.csv", "cycles.csv", "ratings.png", "head_to_head.png")

    def settled_options(self) -> dict[str, Any]:
        return super().settled_options() | {"strategies": self.strategies}

    def own_options(self) -> dict[str, Any]:
        return {"strategy": self.strategies}

    def experiments(self) -> list[Experiment]:
        experiments = []
        for rules, deck, players in self.grid.settings:
            arms = tuple(
                Arm(rules, tuple(pair[(seat + swap) % 2] for seat in range(players)))
                for pair in combinations(range(len(self.strategies)), 2)
                for swap in range(GAMES_A_PAIR)
            )
            scorer = _Scorer(len(self.strategies), players)
            experiments.append(Experiment(deck, self.strategies, arms, scorer, self.seed))
        return experiments

    def games_a_deal(self, experiment: Experiment) -> int:
        return GAMES_A_PAIR

    def widest_margin(self, number: int, tally: Tally) -> float:
        standing = _Standing(self.grid.settings[number], tally, self.labels)
        return max(standing.loss_share(*pair).margin for pair in standing.losses)

    def answer(self, tallies: list[Tally]) -> Answer:
        labels, settings = self.labels, self.grid.settings
        standings = [_Standing(*each, labels) for each in self.played_settings(tallies)]
        verdicts = (each.verdict(len(settings)) for each in standings)
        verdict = "\n".join([f"{joined(labels)} played each other.", *verdicts])
        return Answer(
            title="Who beats whom?",
            preface=[
                *house_rule_notes(self.grid.variants),
                "Elo ratings are as in chess, around zero: a player who is 100 points ahead loses "
                f"36 games of 100, counting a draw as half. {ABOUT_LUCK}",
                *([_IN_A_CROWD] if max(self.grid.players) > 2 else []),
            ],
            tables=self._tables(standings),
            sheets=[sheet for standing in standings for sheet in standing.sheets()],
            charts=self._charts(standings, verdict),
            verdict=verdict,
        )

    def _tables(self, standings: list[_Standing]) -> dict[str, pd.DataFrame]:
        rated, pairings, in_cycles = [], [], []
        for each in standings:
            setting, size = each.setting.columns, {"deals": each.moments.deals, "games": each.games}
            for own in each.order:
                row = {**setting, "strategy": self.labels[own]}
                in_all = {**size, "games": each.games * (len(self.labels) - 1)}
                rated.append(
                    {**row, **in_all, **with_interval("rating", "rating", each.ratings[own])}
                )
                for other in (other for other in each.order if other != own):
                    share = with_interval("loss_share", "loss", each.loss_share(own, other))
                    pairings.append({**row, "opponent": self.labels[other], **size, **share})
            in_cycles += [
                {**setting, "cycle": " > ".join(c)} for c in each.clear_cycles(len(standings))
            ]
        return {
            "ratings": pd.DataFrame(rated),
            "head_to_head": pd.DataFrame(pairings),
            "cycles": pd.DataFrame(in_cycles, columns=[*standings[0].setting.columns, "cycle"]),
        }

    def _charts(self, standings: list[_Standing], verdict: str) -> list[Chart]:
        labels = self.labels
        return [
            Chart(
                name="ratings",
                kind="dots",
                title="How strong each strategy is",
                subtitle="Ratings from every pairing, with a mean of zero. Bars are 95% intervals.",
                x_label="Strategy",
                value_label="Elo rating",
                points=[
                    Point(each.setting.title, "", labels[own], each.ratings[own])
                    for each in standings
                    for own in each.order
                ],
                finding=verdict,
                scale=1,
                strategies=labels,
            ),
            Chart(
                name="head_to_head",
                kind="heat",
                title="Head to head",
                subtitle="Games in 100 that the row loses to the column. Under 50, in blue, "
                "the row is stronger.",
                x_label="Opponent",
                value_label="Games lost in 100",
                points=[
                    Point(each.setting.title, labels[a], labels[b], each.loss_share(a, b), 0.5)
                    for each in standings
                    for a, b in permutations(each.order, 2)
                ],
            ),
        ]
