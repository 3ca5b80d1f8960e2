"""A comparison's tables, as data and for reading."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, starmap

import pandas as pd

from durak.questions.comparison import BASE, OTHER, Comparison, Opinion
from durak.questions.measures import DRAWS, FIRST_LEAD, LENGTH, SKILL, STALLS, Measure
from reports.answer import Sheet, with_interval
from reports.text.names import capital, table_of
from reports.text.numbers import ABOUT_LUCK, plus_minus, widest_margin
from simulator.stats.intervals import Estimate
from simulator.words import capitalised

NAMES = ("differences", "without_stalls", "panel", "longest_games")
WITHOUT_STALLS = "Length, takes and leads leave out the games that stalled."

Row = dict[str, object]


def key(comparisons: list[Comparison]) -> str:
    stalls = f" {WITHOUT_STALLS}" if any(each.unstalled for each in comparisons) else ""
    return (
        "The first leader's and the dealer's losses, draws and stalls are in 100 games. Skill is "
        "the weak player's extra losses, and "
        f"the longest tenth of games last at least so many bouts. {ABOUT_LUCK}{stalls}"
    )


def data(opinions: list[Opinion]) -> dict[str, pd.DataFrame]:
    first = opinions[0].comparisons
    tables = {"differences": _frame(_all_measures(first))}
    unstalled = [(c, m) for c in first for m in c.measures if m.leaves_out_stalls]
    if unstalled:
        tables["without_stalls"] = _frame(starmap(_measured, unstalled))
    tables["panel"] = _frame(
        row | {"strategy": opinion.strong.label}
        for opinion in opinions
        for row in _all_measures(opinion.comparisons)
    )
    return tables | {"longest_games": _frame(map(_longest_tenth, first))}


def _frame(rows: Iterable[Row]) -> pd.DataFrame:
    """`base_deck` comes last, so that the older columns keep their places."""
    frame = pd.DataFrame(rows)
    return frame[[*frame.columns.drop("base_deck"), "base_deck"]]


def _all_measures(comparisons: list[Comparison]) -> list[Row]:
    return [
        _measured(each, measure) for each in comparisons for measure in each.measures_of_all_games
    ]


def _measured(comparison: Comparison, measure: Measure) -> Row:
    deals = comparison.moments_for(measure).deals
    games = deals * comparison.games_a_deal
    return _row(comparison, measure.name, deals, games, *comparison.estimates(measure))


def _longest_tenth(comparison: Comparison) -> Row:
    base, other = (each.longest_tenth for each in comparison.lengths)
    games = comparison.lengths[1].games
    return _row(comparison, "longest_tenth", games, games, base, other, other.less(base))


def _row(comparison: Comparison, measure: str, deals: int, games: int, *figures: Estimate) -> Row:
    base, other, change = figures
    return {
        **comparison.setting.columns,
        "base": comparison.base.rules.name,
        "measure": measure,
        "deals": deals,
        "games": games,
        **with_interval("base_value", "base", base),
        **with_interval("value", "value", other),
        **with_interval("difference", "difference", change),
        "base_deck": comparison.base.deck,
    }


def summaries(comparisons: list[Comparison]) -> list[Sheet]:
    """The main figures, with a line for each side at each player count."""
    by_deck: dict[int, list[Comparison]] = {}
    for each in comparisons:
        by_deck.setdefault(each.base.deck, []).append(each)
    return [_summary(of_deck) for of_deck in by_deck.values()]


def _summary(comparisons: list[Comparison]) -> Sheet:
    def columns(comparison: Comparison) -> list[Measure]:
        dealer = replace(comparison.seats[-1], heading="Dealer")
        return [
            FIRST_LEAD,
            dealer,
            SKILL,
            DRAWS,
            *[STALLS] * has_stalls,
            comparison.as_shown(LENGTH),
        ]

    has_stalls = any(
        c.moments.total(f"{side} stalls") for c in comparisons for side in (BASE, OTHER)
    )
    rows, levels, measures = [], [], columns(comparisons[0])
    in_order = sorted(comparisons, key=lambda each: each.base.players)
    for players, found in groupby(in_order, lambda each: each.base.players):
        first, *_ = compared = list(found)
        for comparison, side in [(first, 0), *((each, 1) for each in compared)]:
            levels.append([comparison.shown(each)[side] for each in columns(comparison)])
            figures = (m.figure(level.value) for m, level in zip(measures, levels[-1], strict=True))
            labels = "" if side else str(players), capital(comparison.names[side])
            rows.append([*labels, *figures, comparison.lengths[side].cell])
    margins = (widest_margin((row[n] for row in levels), m.scale) for n, m in enumerate(measures))
    rows += [[], ["", "each within", *margins, ""]]
    title = "" if comparisons[0].is_of_decks else f"With {comparisons[0].base.deck} cards"
    header = ["Players", "", *(each.heading for each in measures), "Longest tenth"]
    return Sheet(title, header, rows, labels=2)


def details(opinions: list[Opinion]) -> list[Sheet]:
    return [
        _sheet(each, opinion.strong.label) for opinion in opinions for each in opinion.comparisons
    ]


def _sheet(comparison: Comparison, strong: str) -> Sheet:
    rows = []
    for measure in comparison.measures:
        base, other, change = comparison.shown(measure)
        places = max(2, measure.places(base.value))
        levels = [
            "not legal"
            if comparison.is_forbidden(measure, side)
            else plus_minus(level, places, measure.scale)
            for side, level in ((BASE, base), (OTHER, other))
        ]
        is_unused = measure.shape and not base.value and not other.value
        difference = "never led" if is_unused else plus_minus(change, places, measure.scale, "+")
        label = measure.axis if measure.is_users else capitalised(measure.label)
        rows.append([label, *levels, difference])
    rows.append(["Bouts in the longest tenth", *(each.cell for each in comparison.lengths), ""])
    header = ["", *map(capital, comparison.names), "Difference"]
    return Sheet(f"{table_of(comparison.setting)}, with {strong}", header, rows)
