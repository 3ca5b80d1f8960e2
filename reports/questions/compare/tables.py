"""A comparison's table, as data and for reading."""

import pandas as pd

from reports.answer import Sheet, with_interval
from reports.questions.compare.measures import BASE, OTHER, Comparison
from reports.text.numbers import plus_minus

KEY = (
    "In percent, but for the bouts in a game; ± a 95% interval. An edge is how far a loss share "
    "is below the fair one. The skill gap is the weak player's loss share less the strong one's."
)


def differences(comparisons: list[Comparison]) -> pd.DataFrame:
    rows = []
    for comparison in comparisons:
        for measure in comparison.measures:
            base, other, change = comparison.estimates(measure)
            rows.append(
                {
                    **comparison.setting.columns,
                    "base": comparison.base.name,
                    "measure": measure.name,
                    "deals": comparison.moments.deals,
                    "games": comparison.moments.deals * (1 + comparison.setting.players),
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
