"""One rule set's figures, and how it stands against the others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from durak.questions.comparison import BASE, OTHER, Comparison, measure_group
from durak.questions.lengths import Lengths, counts_by_length
from durak.questions.measures import DRAWS, FIRST_LEAD, LENGTH, SEAT_GAP, SKILL, STALLS, Measure
from durak.questions.skill import skill_observations
from simulator.batch.experiment import Block
from simulator.batch.measured import sums_by_side
from simulator.batch.meters import MOST, Meter
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products
from simulator.batch.tally import Sums, Tally
from simulator.game.setting import Setting
from simulator.game.state import DRAW, LOSS_UNIT, STALL
from simulator.stats.cases import Cases
from simulator.stats.gaps import widest_gap
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Moments, Ratio
from simulator.stats.unpaired import Unpaired

MEASURES = {each.name: each for each in (SEAT_GAP, FIRST_LEAD, SKILL, LENGTH, DRAWS, STALLS)}
ORDERS = {"fairness": SEAT_GAP, "skill": SKILL, "length": LENGTH, "draws": DRAWS, "stalls": STALLS}
ORDERS |= {"first_lead": FIRST_LEAD}
_WORST = Estimate(*[2 * MOST] * 3)  # Past any value that a measure may give.


@dataclass(frozen=True)
class SweepScorer:
    """The first arm has strong players in every seat, and the second has strong and weak ones."""

    players: int
    meters: tuple[Meter, ...]  # They read the first.

    def __call__(self, block: Block) -> Sums:
        game = block.outcomes[:, 0]
        losses, ended = losses_by_seat(game, self.players), game["end"] != STALL
        observations = {
            **{f"seat {seat + 1}": losses[:, seat] for seat in range(self.players)},
            "leader": losses[np.arange(len(game)), game["first_attacker"] - 1],
            "draws": game["end"] == DRAW,
            "stalls": ~ended,
            "ended": ended,
            "bouts": game["bouts"] * ended,
            **skill_observations(block.outcomes[:, 1:], self.players),
        }
        sums = sums_of_products("sweep", observations) | {"lengths": counts_by_length(game)}
        for meter, readings in zip(self.meters, block.readings, strict=True):
            sums |= sums_by_side(measure_group(meter.name, 0), {"": readings[:, 0]})
        return sums


def cases_of(tally: Tally, name: str) -> Moments:
    return moments_of(tally, measure_group(name, 0), Cases)


@dataclass(frozen=True)
class SweepRow:
    setting: Setting
    tally: Tally
    rivals: int  # The rule sets that it is picked from.
    users_measures: Sequence[Measure] = ()
    has_solo_rivals: bool = False  # Whether some of those have no teams.

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.tally, "sweep").with_alias("games", "ended")

    @cached_property
    def lengths(self) -> Lengths:
        return Lengths.of([self.tally], "lengths")

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        """With plain 95% intervals."""
        return self._figures(1)

    @cached_property
    def judged(self) -> dict[str, Estimate]:
        """With intervals that hold for all the rule sets at once, whichever is picked."""
        return self._figures(self.rivals)

    def _figures(self, claims: int) -> dict[str, Estimate]:
        seats = [Ratio(f"seat {seat + 1}", unit=LOSS_UNIT) for seat in range(self.setting.sides)]
        figures = {SEAT_GAP.name: widest_gap(self.moments, seats, claims)}
        for measure in (each.without_stalls() for each in MEASURES.values() if each.terms):
            level = measure.level(self.moments, "", claims, 2 if measure.leaves_out_stalls else 1)
            figures[measure.name] = level.shifted(self.setting.fair_loss * measure.is_an_edge)
        for measure in self.users_measures:
            figures[measure.name] = measure.level(cases_of(self.tally, measure.name), "", claims)
        return figures

    def badness(self, measure: Measure) -> Estimate:
        """A figure turned so that less is better. To have counted nothing is worst of all."""
        figure = self.judged[measure.name]
        if not figure.is_known:
            return _WORST
        if self.has_solo_rivals and measure.is_of_losses:
            figure = figure.scaled(self.setting.sides / self.setting.players)
        is_turned = figure.value <= 0 if measure.is_an_edge else measure.more_is_better
        return figure.negated() if is_turned else figure

    def beats(self, other: "SweepRow") -> bool:
        """On both fairness and skill: clearly on one of them, and no worse on the other."""
        both = (SEAT_GAP, SKILL)
        is_no_worse = all(self.badness(each).value <= other.badness(each).value for each in both)
        return is_no_worse and any(
            is_clearly_less(self.badness(each), other.badness(each)) for each in both
        )

    def against(self, base: "SweepRow") -> Comparison:
        """A sweep keeps no products between rule sets, so their luck counts as independent."""
        sums = Unpaired({BASE: base.moments, OTHER: self.moments})
        cases = {
            name: Unpaired({BASE: cases_of(base.tally, name), OTHER: cases_of(self.tally, name)})
            for name in (each.name for each in self.users_measures)
        }
        lengths = base.lengths, self.lengths
        return Comparison(
            base.setting, self.setting, sums, sums, lengths, 2, cases, self.users_measures
        )


def is_clearly_less(ours: Estimate, theirs: Estimate) -> bool:
    return theirs.value - ours.value > math.hypot(ours.high - ours.value, theirs.value - theirs.low)


def unbeaten(rows: list[SweepRow]) -> list[SweepRow]:
    """Among rule sets for one number of players."""
    return [row for row in rows if not any(other.beats(row) for other in rows)]
