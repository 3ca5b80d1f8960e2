"""A comparison's table, as data and for reading."""

import pandas as pd

from reports.answer import Sheet, with_interval
from reports.questions.compare.measures import BASE, OTHER, Comparison, Measure
from reports.text.numbers import plus_minus

KEY = (
    "In percent, but for counts of bouts and cards; ± a 95% interval. An edge is how far a "
    "loss share is below the fair one. The skill gap is the weak player's loss share less the "
    "strong one's."
)


WITHOUT_STALLS = "Length, takes and leads leave out the games that stalled."


def data(comparisons: list[Comparison]) -> dict[str, pd.DataFrame]:
    tables = {"differences": _rows([(each, each.measures_of_all_games) for each in comparisons])}
    unstalled = [(c, [m for m in c.measures if m.leaves_out_stalls]) for c in comparisons]
    if any(measures for _, measures in unstalled):
        tables["without_stalls"] = _rows(unstalled)
    return tables


def _rows(measured: list[tuple[Comparison, list[Measure]]]) -> pd.DataFrame:
    rows = []
    for comparison, measures in measured:
        for measure in measures:
            deals = comparison.moments_for(measure).deals
            base, other, change = comparison.estimates(measure)
            rows.append(
                {
                    **comparison.setting.columns,
                    "base": comparison.base.name,
                    "measure": measure.name,
                    "deals": deals,
                    "games": deals * (1 + comparison.setting.players),
                    **with_interval("base_value", "base", base),
                    **with_interval("value", "value", other),
                    **with_interval("difference", "difference", change),
                }
            )
    return pd.DataFrame(rows)


def sheet(comparison: Comparison) -> Sheet:
    rows = []
    for measure in comparison.measures:
        base, other, change = comparison.estimates(measure)
        levels = [
            "not legal"
            if comparison.is_forbidden(measure, side)
            else plus_minus(level, 2, measure.scale)
            for side, level in ((BASE, base), (OTHER, other))
        ]
        is_unused = measure.family == "lead_shapes" and not base.value and not other.value
        difference = "never led" if is_unused else plus_minus(change, 2, measure.scale, "+")
        rows.append([measure.label, *levels, difference])
    header = ["", comparison.base.name, comparison.setting.rules.name, "Difference"]
    return Sheet(comparison.setting.title, header, rows)
