"""Whether a variant's seats are more even than the base's, and how to say so."""

from collections.abc import Iterator
from itertools import permutations

from durak.questions import felt
from durak.questions.compare.measures import Comparison
from durak.questions.compare.scoring import BASE, OTHER
from reports.answer import Finding
from reports.text.names import for_instance, where
from reports.text.numbers import whole
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Contrast, minus

TOO_VAGUE = felt.TOO_VAGUE * felt.LOSS_SHARE

FAIRER, LESS_FAIR, AS_FAIR, UNKNOWN = "fairer than", "less fair than", "about as fair as", ""


def at(some: list[Comparison], among: list[Comparison]) -> str:
    return where([each.setting for each in some], [each.setting for each in among])


def example_from(comparison: Comparison, among: list[Comparison]) -> str:
    return for_instance(comparison.setting, [each.setting for each in among])


def standing(comparison: Comparison, claims: int) -> str:
    if abs(_change_of_gap(comparison)) >= felt.LOSS_SHARE:
        if _is_more_even(comparison, OTHER, BASE, claims):
            return FAIRER
        if _is_more_even(comparison, BASE, OTHER, claims):
            return LESS_FAIR
    vaguest = max(comparison.change(seat).margin for seat in comparison.family("seat_edge"))
    return UNKNOWN if vaguest > TOO_VAGUE else AS_FAIR


def findings(comparisons: list[Comparison], claims: int) -> Iterator[Finding]:
    """For one variant, where it differs in fairness. Each claim lacks its subject."""
    standings = [standing(each, claims) for each in comparisons]
    for words in (FAIRER, LESS_FAIR):
        if found := [
            each for each, its in zip(comparisons, standings, strict=True) if its == words
        ]:
            most = max(found, key=lambda each: abs(_change_of_gap(each)))
            before, after = (whole(_worst_seat(most, side)) for side in (BASE, OTHER))
            worst = "worse side" if most.setting.rules.has_teams else "worst seat"
            example = f"{example_from(most, comparisons)}, " if len(found) > 1 else ""
            yield Finding(
                f"is {words} {most.names[0]}{at(found, comparisons)}",
                f"{example}the {worst} loses {after} games in 100{most.on_its_scale(OTHER)} "
                f"rather than {before}{most.on_its_scale(BASE)}",
                abs(_change_of_gap(most)) / felt.LOSS_SHARE,
            )


def _worst_seat(comparison: Comparison, side: str) -> Estimate:
    seats = comparison.family("seat_edge")
    worst = min((comparison.level(seat, side) for seat in seats), key=lambda edge: edge.value)
    return worst.negated().shifted(comparison.fair(seats[0], side))


def _change_of_gap(comparison: Comparison) -> float:
    before, after = (comparison.moments.estimate(_widest_gap(comparison, s)) for s in (BASE, OTHER))
    return after.value - before.value


def _is_more_even(comparison: Comparison, side: str, than: str, claims: int) -> bool:
    """Whether one side's widest gap between seats clearly exceeds every gap on the other."""
    widest, gaps = _widest_gap(comparison, than), _gaps(comparison, side)
    return all(comparison.moments.estimate(minus(widest, gap), claims).low > 0 for gap in gaps)


def _gaps(comparison: Comparison, side: str) -> list[Contrast]:
    seats = [measure.on(side) for measure in comparison.family("seat_edge")]
    # Beside a game without teams, a side's gap is shared out among its players.
    sides = {BASE: comparison.base.sides, OTHER: comparison.setting.sides}
    scale = sides[side] / max(sides.values())
    gaps = (minus(first, second) for first, second in permutations(seats, 2))
    return [[(weight * scale, ratio) for weight, ratio in gap] for gap in gaps]


def _widest_gap(comparison: Comparison, side: str) -> Contrast:
    return max(_gaps(comparison, side), key=lambda gap: comparison.moments.estimate(gap).value)
