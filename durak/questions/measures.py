"""Each measure of a game, declared once: its sums, its scale, what a player feels and its words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

from durak.questions.skill import SKILL_GAP
from reports.answer import Chart, Point
from reports.text.numbers import plus_minus, widest_margin
from simulator.batch.meters import MOST, UNIT, Meter
from simulator.game.shapes import Shape, example, shape_name
from simulator.game.state import LOSS_UNIT
from simulator.stats.intervals import UNKNOWN, Estimate
from simulator.stats.moments import DEALS, Contrast, Moments, Ratio
from simulator.stats.replicates import Replicates
from simulator.stats.unpaired import Unpaired

Sample = Moments | Replicates | Unpaired


@dataclass(frozen=True)
class Measure:
    name: str  # In tables.
    label: str  # Beside its figure.
    terms: Contrast  # Over the sums of one variant.
    heading: str = ""  # Of its row on a scorecard, or its column in a table.
    words: tuple[str, str] = ("more", "less")
    clauses: tuple[str, str] | None = (
        None  # What a headline may say of a variant with more or less.
    )
    superlative: str = ""  # Of the best rule set in a sweep.
    chart: str = ""  # The name of a chart that it shares with others.
    row: str = ""  # Its place in that chart.
    title: str = ""  # Of its chart.
    felt: float = 0.01  # The least change that a player would notice,
    felt_share: float = 0  # or this share of the figure, if that is more.
    scale: float = 100  # Shares are shown in 100.
    possible: tuple[float, float] = (0, 1)
    is_an_edge: bool = False  # Tables hold the fair share less a loss share; people see the loss.
    is_of_losses: bool = False  # Then teams change its scale.
    more_is_better: bool = False
    # For what a stall would swamp, with its many like bouts: the terms over the other games.
    unstalled_terms: Contrast = ()
    leaves_out_stalls: bool = False
    shape: Shape | None = None
    is_users: bool = False

    @property
    def family(self) -> str:
        return self.chart or self.name

    @property
    def is_a_rate(self) -> bool:
        return self.scale == 100

    @property
    def unit(self) -> str:
        return "in 100" if self.is_a_rate else "on average"

    @property
    def full_title(self) -> str:
        return self.title if self.title == self.name else f"{self.title} ({self.name})"

    @property
    def in_prose(self) -> str:
        return self.name if self.title == self.name else f"“{self.title}”"

    @property
    def axis(self) -> str:
        """For a user's measure, whose label may be too long for that."""
        return f"{self.name}, {self.unit}"

    def without_stalls(self) -> "Measure":
        if not self.unstalled_terms:
            return self
        return replace(self, terms=self.unstalled_terms, leaves_out_stalls=True)

    def on(self, side: str) -> Contrast:
        """Its terms over sums that hold several variants, each under the name of its side."""

        def named(name: str) -> str:
            return name if name == DEALS else f"{side} {name}".strip()

        return [(w, Ratio(named(top), named(under), unit)) for w, (top, under, unit) in self.terms]

    def level(self, sample: Sample, side: str = "", claims: int = 1, reach: float = 1) -> Estimate:
        """An edge still lacks its fair share. `reach` is what one extreme deal would add."""
        (weight, ratio), *more = terms = self.on(side)
        if not self.has_counted(sample, side):
            return UNKNOWN
        if more or reach > 1 or self.possible != (0, 1):
            return sample.estimate(terms, claims, reach).within(*self.possible)
        share = sample.share(ratio, claims)
        return share if weight > 0 else share.negated()

    def has_counted(self, sample: Sample, side: str = "") -> bool:
        return not self.is_users or sample.total(self.on(side)[0][1].bottom) > 0

    def least_felt(self, level: float) -> float:
        return max(self.felt, self.felt_share * abs(level))

    def figure(self, value: float) -> str:
        return "none" if math.isnan(value) else f"{value * self.scale:z.{self.places(value)}f}"

    def span(self, values: list[float]) -> str:
        """From the least figure of some tables to the greatest."""
        values = [each for each in values if not math.isnan(each)] or values
        ends = map(self.figure, [min(values), max(values)] if values else [])
        return "–".join(dict.fromkeys(ends))

    def with_margin(self, estimate: Estimate) -> str:
        return plus_minus(estimate, self.places(estimate.value), self.scale)

    def widest_margin(self, estimates: list[Estimate]) -> str:
        return widest_margin(estimates, self.scale, max(self.places(e.value) for e in estimates))

    def chart_of(self, points: list[Point], subtitle: str, x_label: str) -> Chart:
        """For a user's measure."""
        return Chart(
            self.name, "dots", self.title, subtitle, x_label, self.axis, points, scale=self.scale
        )

    def places(self, value: float) -> int:
        """A user's mean may be small, so it gets enough decimals to show a change that is felt."""
        return (
            1 + (abs(value) < 10) + (abs(value) < 1) if self.is_users and not self.is_a_rate else 1
        )


def _edge(name: str, label: str, losses: str) -> Measure:
    terms = [(-1, Ratio(losses, unit=LOSS_UNIT))]
    return Measure(name, label, terms, is_an_edge=True, is_of_losses=True)


def _per_bout(name: str, label: str, observation: str, title: str) -> Measure:
    terms = [(1, Ratio(observation, "bouts"))]
    return Measure(name, label, terms, title=title, unstalled_terms=terms)


def seat_edge(seat: int) -> Measure:
    edge = _edge(f"seat_{seat}_edge", f"seat {seat} loses", f"seat {seat}")
    return replace(
        edge, chart="seat_edge", row=f"Seat {seat}", title="What each seat costs or saves"
    )


def leads_of(shape: Shape) -> Measure:
    name, row = shape_name(shape), f"{shape_name(shape)} ({example(shape)})"
    leads = _per_bout(f"lead_{name}", f"leads of {row}", name, "Which leads get played")
    return replace(leads, chart="lead_shapes", row=row, shape=shape)


def users_measure(meter: Meter, samples: Iterable[Sample], sides: Iterable[str] = ("",)) -> Measure:
    """It is a rate if all that it counted, in all the study's samples, was 0 or 1."""
    rate = Measure(
        meter.name,
        f"{meter.about}, in 100" if meter.about else "in 100",
        [(1, Ratio("total", "counted", UNIT))],
        heading=meter.name,
        superlative=f"the lowest in {meter.name}",
        title=meter.about or meter.name,
        is_users=True,
    )
    if not any(each.total(f"{side} others".strip()) for each, side in product(samples, sides)):
        return rate
    label = f"{meter.about}, on average" if meter.about else "on average"
    return replace(
        rate, label=label, felt=1 / UNIT, felt_share=0.05, scale=1, possible=(-MOST, MOST)
    )


# These two have no terms of their own, since they pick among the seats' edges.
FAIRNESS = replace(
    seat_edge(1),
    name="worst_seat",
    label="the worst seat loses, in 100",
    terms=(),
    heading="Fairness",
    words=("less fair", "fairer"),
)
SEAT_GAP = Measure(
    "seat_gap",
    "the worst seat's extra losses in 100, over the best's",
    (),
    heading="Seat gap",
    superlative="the fairest",
    is_of_losses=True,
)
FIRST_LEAD = replace(
    _edge("first_lead_edge", "the first leader loses", "leader"),
    heading="First lead",
    words=("worse", "better"),
    clauses=("leading first is worse", "leading first is better"),
    superlative="the fairest to the first leader",
    title="What it costs or saves to lead first",
)
SKILL = Measure(
    "skill_gap",
    "weak play costs",
    SKILL_GAP,
    heading="Skill",
    clauses=("skill counts for more", "skill counts for less"),
    superlative="the most skilful",
    title="How much skill counts",
    felt=0.02,
    possible=(-1, 1),
    is_of_losses=True,
    more_is_better=True,
)
LENGTH = Measure(
    "mean_bouts",
    "bouts in a game",
    [(1, Ratio("bouts"))],
    heading="Length",
    words=("longer", "shorter"),
    clauses=("its games are longer", "its games are shorter"),
    superlative="the shortest",
    title="The length of a game",
    felt=1,
    felt_share=0.05,
    scale=1,
    possible=(1, math.inf),
    unstalled_terms=[(1, Ratio("bouts", "games"))],
)
DRAWS = Measure(
    "draw_rate",
    "draws in 100 games",
    [(1, Ratio("draws"))],
    heading="Draws",
    superlative="the least drawn",
    title="Draws",
)
STALLS = Measure(
    "stall_rate",
    "stalls in 100 games",
    [(1, Ratio("stalls"))],
    heading="Stalls",
    superlative="the least stalled",
    title="Stalls",
)
NO_FOOL = Measure(
    "no_fool",
    "draws and stalls, in 100",
    [*DRAWS.terms, *STALLS.terms],
    heading="No fool",
    words=("commoner", "rarer"),
    clauses=("more of its games have no fool", "fewer of its games have no fool"),
    chart=DRAWS.name,
)
TAKES = _per_bout("take_rate", "takes in 100 bouts", "takes", "How often the defender takes")
ATTACK_SIZE = replace(
    _per_bout("mean_attack", "cards in an attack", "attack_cards", "The size of an attack"),
    scale=1,
    possible=(1, 26),
)
PASSES = _per_bout("pass_rate", "passes in 100 bouts", "passes", "How often an attack is passed on")

ON_A_SCORECARD = (FAIRNESS, FIRST_LEAD, SKILL, LENGTH, NO_FOOL)

# Of the claims that `run` makes, which no scorecard holds.
FELT_WIN_RATE = 0.03
FELT_SHARE_OF_SKILL = 0.2
