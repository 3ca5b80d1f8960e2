"""The changes that a comparison judges, and how large each must be for a player to feel it."""

from typing import NamedTuple

from durak.questions.compare.measures import Comparison, Measure
from durak.questions.compare.scoring import BASE
from durak.questions.felt import LENGTH, LOSS_SHARE
from simulator.stats.intervals import Estimate


class Topic(NamedTuple):
    subject: str
    more: str  # What a variant does, if it raises the measure.
    less: str
    figure: str  # With a place for the figure.
    felt: float = LOSS_SHARE


TOPICS = {
    "first_lead_edge": Topic(
        "the first lead",
        "makes leading first worse",
        "makes leading first better",
        "the first leader loses {} games in 100",
    ),
    "skill_gap": Topic(
        "skill",
        "rewards skill more",
        "rewards skill less",
        "weak play costs {} games in 100",
        0.02,
    ),
    "mean_bouts": Topic(
        "length", "makes games longer", "makes games shorter", "they last {} bouts", 1
    ),
    "draw_rate": Topic("draws", "has more draws", "has fewer draws", "draws are {} in 100 games"),
    "stall_rate": Topic(
        "stalls", "has more stalls", "has fewer stalls", "stalls are {} in 100 games"
    ),
    "take_rate": Topic(
        "taking",
        "makes defenders take more",
        "makes defenders take less",
        "they take {} bouts in 100",
        0.03,
    ),
    "mean_attack": Topic(
        "attacks", "has larger attacks", "has smaller attacks", "they average {} cards", 0.2
    ),
    "pass_rate": Topic(
        "passing", "has more passing", "has less passing", "{} bouts in 100 are passed on", 0.03
    ),
}
SEATS = Topic("the seats", "", "", "")


class Change(NamedTuple):
    comparison: Comparison
    measure: Measure
    estimate: Estimate  # As people count it, with an interval that allows for all the claims.
    felt: float

    @property
    def weight(self) -> float:
        return abs(self.estimate.value) / self.felt

    @property
    def direction(self) -> int:
        """1 or -1 for a change that is clear and can be felt, and otherwise 0."""
        is_felt = self.estimate.excludes(0) and self.weight >= 1
        return (1 if self.estimate.value > 0 else -1) if is_felt else 0


def changes_in(family: str, comparisons: list[Comparison], claims: int) -> list[Change]:
    changes = []
    for comparison in comparisons:
        if family in ("skill_gap", "first_lead_edge") and comparison.has_two_scales:
            continue  # A side's figure is larger than a player's by its scale alone.
        for measure in comparison.family(family):
            felt = TOPICS.get(family, SEATS).felt
            if family == "mean_bouts":
                felt = max(felt, LENGTH * comparison.level(measure, BASE).value)
            changes.append(Change(comparison, measure, comparison.shown(measure, claims)[2], felt))
    return changes
