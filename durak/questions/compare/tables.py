"""A comparison's tables, as data and for reading."""

import math
from itertools import groupby

import pandas as pd

from durak.questions.compare.measures import Comparison, Measure, Opinion
from durak.questions.compare.scoring import BASE, OTHER
from reports.answer import Sheet, with_interval
from reports.text.numbers import ABOUT_LUCK, plus_minus

NAMES = ("differences", "without_stalls", "panel")
WITHOUT_STALLS = "Length, takes and leads leave out the games that stalled."

Measured = list[tuple[Comparison, list[Measure]]]


def key(comparisons: list[Comparison]) -> str:
    stalls = f" {WITHOUT_STALLS}" if any(each.unstalled for each in comparisons) else ""
    return f"Losses and draws are in 100 games. {ABOUT_LUCK}{stalls}"


def data(opinions: list[Opinion]) -> dict[str, pd.DataFrame]:
    by_member = [
        _rows([(each, each.measures_of_all_games) for each in opinion.comparisons])
        for opinion in opinions
    ]
    tables = {"differences": by_member[0]}
    unstalled = [
        (c, [m for m in c.measures if m.leaves_out_stalls]) for c in opinions[0].comparisons
    ]
    if any(measures for _, measures in unstalled):
        tables["without_stalls"] = _rows(unstalled)
    named = (
        rows.assign(strategy=each.strong) for rows, each in zip(by_member, opinions, strict=True)
    )
    return tables | {"panel": pd.concat(named, ignore_index=True)}


def _rows(measured: Measured) -> pd.DataFrame:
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
                    "games": deals * comparison.games_a_deal,
                    **with_interval("base_value", "base", base),
                    **with_interval("value", "value", other),
                    **with_interval("difference", "difference", change),
                }
            )
    return pd.DataFrame(rows)


def summaries(comparisons: list[Comparison]) -> list[Sheet]:
    """For each variant and deck, the main figures with a line for each player count."""

    def game(comparison: Comparison) -> str:
        return comparison.setting.game

    order = list(dict.fromkeys(map(game, comparisons)))
    header = [
        "Players",
        "First leader loses",
        "Dealer loses",
        "Weak player's extra",
        "Bouts",
        "Draws",
    ]
    sheets = []
    for title, found in groupby(
        sorted(comparisons, key=lambda each: order.index(game(each))), game
    ):
        own = list(found)
        cells = [[each.shown(measure) for measure in _main_measures(each)] for each in own]
        scales = [measure.scale for measure in _main_measures(own[0])]
        rows = [
            [str(each.setting.players)]
            + [
                f"{a.value * by:z.1f} → {b.value * by:z.1f}"
                for (a, b, _), by in zip(line, scales, strict=True)
            ]
            for each, line in zip(own, cells, strict=True)
        ]
        margins = (max(line[n][2].margin for line in cells) * by for n, by in enumerate(scales))
        rows.append(["change", *(f"±{math.ceil(margin * 10) / 10}" for margin in margins)])
        sheets.append(Sheet(f"{own[0].base.name} → {title}", header, rows))
    return sheets


def _main_measures(comparison: Comparison) -> list[Measure]:
    families = ("first_lead_edge", "seat_edge", "skill_gap", "mean_bouts", "draw_rate")
    return [comparison.family(family)[-1] for family in families]


def details(opinions: list[Opinion]) -> list[Sheet]:
    return [_sheet(each, opinion.strong) for opinion in opinions for each in opinion.comparisons]


def _sheet(comparison: Comparison, strong: str) -> Sheet:
    rows = []
    for measure in comparison.measures:
        base, other, change = comparison.shown(measure)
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
    return Sheet(f"{comparison.setting.title}, with {strong}", header, rows)
