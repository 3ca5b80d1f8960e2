"""Which of two strategies is stronger, played only until that is known."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Any

import pandas as pd

from durak.inputs.grid import Grid
from durak.questions.duel.options import DuelOptions
from durak.questions.public import question
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import Study, option
from reports.answer import Answer, Chart, Finding, Point, Sheet, with_interval
from reports.text.names import table_of, titled, where
from reports.text.numbers import ABOUT_LUCK, between, plus_minus
from reports.text.players import cast
from reports.text.rules import house_rule_notes
from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.scoring import losses_of, moments_of, sums_of_products
from simulator.batch.tally import Sums, Tally
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio
from simulator.stats.sequential import anytime_estimate
from simulator.words import counted
from strategies.registry import with_distinct_labels

FIRST, SECOND, FIELD = range(3)

# A duel stops as soon as its answer is known, which flatters the figure but not its range.
_FINDINGS = {
    "stronger": "{first} is stronger than {second} {where}: after {games}, it loses {gap} fewer in "
    "100.",
    "equal": "{first} and {second} are equal within {margin:g}% {where}, after {games}.",
    "undecided": "{first} against {second} is undecided {where}: after {games}, it may lose up to "
    "{more:.1f} more or {fewer:.1f} fewer in 100, and more --games may tell.",
}


@question(DuelOptions)
def duel(asked: DuelOptions) -> Result:
    """Play mirrored deals until one is stronger, they are equal within `margin`, or `games` end.

    With more than two players the two take turns in each seat, among players of `field`.
    With teams each plays a whole side.
    """
    take_stored_options(asked, Duel)
    grid = Grid.of(asked).checked()
    players = [asked.first, asked.second, asked.field][: grid.only_setting("duel").sides]
    if len(players) == 2:
        asked.ignore(
            "field",
            f"with two players or two sides, {asked.first.label} meets {asked.second.label}",
        )
    study = Duel(
        grid=grid,
        players=tuple(with_distinct_labels(players)),
        games=asked.games,
        margin=asked.margin,
    )
    return execute(study, asked)


def mirrored_arms(setting: Setting) -> tuple[Arm, ...]:
    """The first strategy on each side and, unless those are the same games, the second."""
    turns = [(FIRST, SECOND)] if setting.sides == 2 else [(FIRST, FIELD), (SECOND, FIELD)]
    return tuple(
        Arm(setting.rules, setting.lineup(side, player, others))
        for player, others in turns
        for side in range(setting.sides)
    )


@dataclass(frozen=True)
class _Scorer:
    sides: int

    def __call__(self, block: Block) -> Sums:
        first, second = (losses_of(block.outcomes, self.sides, each) for each in (FIRST, SECOND))
        return sums_of_products("duel", {"first": first, "second": second})


@dataclass(frozen=True, kw_only=True)
class Duel(Study):
    asked = DuelOptions
    files = ("duel.csv", "difference.png")
    topic = "The duel"

    margin: float = option()

    @property
    def setting(self) -> Setting:
        return self.grid.settings[0]

    def player_options(self) -> dict[str, Any]:
        return dict(zip(("first", "second", "field"), self.players, strict=False))

    def experiments(self) -> list[Experiment]:
        setting = self.setting
        scorer = _Scorer(setting.sides)
        return [Experiment(setting.deck, self.players, mirrored_arms(setting), scorer, self.seed)]

    def loss_share(self, side: str) -> Ratio:
        return Ratio(side, unit=LOSS_UNIT * self.setting.sides)

    def difference(self, tally: Tally) -> Estimate:
        contrast = [(1, self.loss_share("first")), (-1, self.loss_share("second"))]
        return anytime_estimate(moments_of(tally, "duel"), contrast)

    def _shares(self, tally: Tally) -> list[Estimate]:
        if self.setting.sides == 2:  # The shares add up to 1, so the difference gives both.
            gap = self.difference(tally)
            return [Estimate(*((1 + end) / 2 for end in astuple(e))) for e in (gap, gap.negated())]
        moments = moments_of(tally, "duel")
        return [
            anytime_estimate(moments, [(1, self.loss_share(side))]).within(0, 1)
            for side in ("first", "second")
        ]

    def stopping_rule(self, number: int) -> Callable[[Tally], float]:
        def shortfall(tally: Tally) -> float:
            difference = self.difference(tally)
            if self._outcome(difference) != "undecided":
                return 0.0
            size = abs(difference.value)
            return max(1.01, difference.margin / max(size, self.margin - size))

        return shortfall

    def _outcome(self, difference: Estimate) -> str:
        if difference.excludes(0):
            return "first" if difference.value < 0 else "second"
        return (
            "equal"
            if -self.margin < difference.low and difference.high < self.margin
            else "undecided"
        )

    def answer(self, tallies: list[Tally]) -> Answer:
        (tally,), setting, (first, second, *field) = tallies, self.setting, self.labels
        difference, games = self.difference(tally), tally.deals * len(mirrored_arms(setting))
        shares = self._shares(tally)
        row = {
            "verdict": self._outcome(difference),
            **setting.columns,
            "first": first,
            "second": second,
            "field": field[0] if field else None,
            "deals": tally.deals,
            "games": games,
            **with_interval("first_loss_share", "first_loss", shares[0]),
            **with_interval("second_loss_share", "second_loss", shares[1]),
            **with_interval("difference", "difference", difference),
            "margin": self.margin,
        }
        finding = self._finding(difference, games)
        among = f", each among players of {field[0]}" if field else ""
        lines = [[first, plus_minus(shares[0], 2)], [second, plus_minus(shares[1], 2)]]
        lines.append(["Difference", plus_minus(difference, 2, sign="+")])
        chart = Chart(
            name="difference",
            kind="dots",
            title=f"{first} against {second}",
            subtitle=f"Mirrored deals{among}. The bar is a 95% interval. "
            f"Left of the line {first} is stronger, and right of it {second}.",
            x_label="Measure",
            value_label="Difference in games lost in 100",
            points=[Point(table_of(setting), "", "Difference", difference, 0.0)],
            mark_label="equal",
        )
        return Answer(
            title=titled([setting], f"is {first} or {second} stronger{among}?"),
            preface=[f"Figures are games in 100, counting a draw as half. {ABOUT_LUCK}"],
            background=house_rule_notes(self.grid.variants),
            tables={"duel": pd.DataFrame([row])},
            sheets=[Sheet("", ["Strategy", "Loses"], lines)],
            charts=[chart],
            cast=cast(self.players),
            verdict=str(finding),
            findings=[finding],
            is_one_row=True,
        )

    def _finding(self, difference: Estimate, games: int) -> Finding:
        (first, second), outcome = self.labels[:2], self._outcome(difference)
        if outcome == "second":
            first, second, difference = second, first, difference.negated()
        return Finding(
            _FINDINGS.get(outcome, _FINDINGS["stronger"]),
            first=first,
            second=second,
            where=where([self.setting]),
            games=counted(games, "game"),
            gap=between(difference.negated()),
            more=difference.high * 100,
            fewer=-difference.low * 100,
            margin=self.margin * 100,
        )
