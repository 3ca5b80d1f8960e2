"""A chart of the paired differences in each measure."""

from reports.answer import Chart, Point
from reports.questions.compare.measures import Comparison, Measure
from reports.questions.compare.tables import WITHOUT_STALLS
from reports.questions.compare.verdicts import Findings

_TITLES = {
    "seat_edge": ("The edge of each seat", "Change in losses saved in 100 games"),
    "first_lead_edge": ("The edge of whoever leads first", "Change in losses saved in 100 games"),
    "skill_gap": ("How much skill counts", "Change in the skill gap (points)"),
    "mean_bouts": ("The length of a game", "Change in bouts a game"),
    "draw_rate": ("Draws", "Change in draws in 100 games"),
    "stall_rate": ("Stalls", "Change in stalls in 100 games"),
    "take_rate": ("How often the defender takes", "Change in takes in 100 bouts"),
    "mean_attack": ("The size of an attack", "Change in cards a bout"),
    "pass_rate": ("How often an attack is passed on", "Change in passes in 100 bouts"),
    "lead_shapes": ("Which leads get played", "Change in leads in 100 bouts"),
}
NAMES = tuple(_TITLES)


def of_measures(comparisons: list[Comparison], who: str, findings: Findings) -> list[Chart]:
    base = comparisons[0].base.name
    return [
        Chart(
            name=family,
            kind="dots",
            title=f"{title}: the change from {base}",
            subtitle=f"{who} Bars are 95% intervals of the difference on the same shuffles."
            + (f" {WITHOUT_STALLS}" if measures[0].leaves_out_stalls else ""),
            x_label={"seat_edge": "Seat", "lead_shapes": "Lead"}.get(family, "Table"),
            value_label=value_label,
            points=[_point(each, m) for each in comparisons for m in each.family(family)],
            finding=findings.on(family),
            mark_label="no change",
            scale=measures[0].scale,
        )
        for family, (title, value_label) in _TITLES.items()
        if (measures := [m for each in comparisons for m in each.family(family)])
    ]


def _point(comparison: Comparison, measure: Measure) -> Point:
    (rules, deck, players), change = comparison.setting, comparison.change(measure)
    if measure.family == measure.name:
        return Point(f"{deck} cards", rules.name, f"{players} players", change, 0.0)
    row = measure.label.removesuffix("'s edge").removeprefix("Leads of ")
    return Point(f"{deck} cards, {players} players", rules.name, row, change, 0.0)
