"""`master`'s own play, as pictures and as the tables behind them."""

from collections.abc import Sequence
from dataclasses import astuple

import pandas as pd

from durak.questions.tips.masters_play import KINDS, LEADS, PRICES, RANKS, STAGES, shares
from reports.answer import Chart, Point
from reports.text.names import table_of
from reports.text.numbers import ABOUT_BARS
from simulator.batch.tally import Tally
from simulator.game.notation import RANK_NAMES
from simulator.game.setting import Setting

# For each chart, its table's names for the series, for x and for the figure.
COLUMNS = {
    "takes": ("stock", "cover", "take_rate"),
    "leads": ("stock", "lead", "share"),
    "cards": ("kind", "rank", "worth"),
}


def charts_of(tally: Tally, setting: Setting) -> list[Chart]:
    panel = table_of(setting)

    def by_stage(name: str, columns: Sequence[str]) -> list[Point]:
        cells = shares(tally, name).items()
        return [Point(panel, [*STAGES][row], columns[place], each) for (row, place), each in cells]

    takes = Chart(
        name="takes",
        kind="grid",
        title="When master takes what it could beat",
        subtitle="How many in 100 such attacks it takes. Low is up to ten.",
        x_label="What beating would cost",
        value_label="Takes in 100",
        series_label="Cards in the stock",
        x_order=PRICES,
        points=by_stage("takes", PRICES),
    )
    leads = Chart(
        name="leads",
        kind="grid",
        title="What master leads",
        subtitle="How many in 100 of its leads at each stage are of each kind.",
        x_label="The lead",
        value_label="Leads in 100",
        series_label="Cards in the stock",
        x_order=LEADS,
        points=by_stage("leads", LEADS),
    )
    cards = Chart(
        name="cards",
        kind="lines",
        title="What a card is worth in the opening hand",
        subtitle=f"How many fewer games in 100 master loses when it is dealt one. {ABOUT_BARS}",
        x_label="Rank",
        value_label="Games saved in 100",
        x_names=dict(zip(RANKS, RANK_NAMES, strict=True)),
        points=[
            Point(panel, KINDS[kind], RANKS[rank], loss.negated().shifted(setting.fair_loss), 0.0)
            for (kind, rank), loss in shares(tally, "losses by card").items()
        ],
        mark_label="an average card",
    )
    return [takes, leads, cards]


def table_behind(chart: Chart) -> pd.DataFrame:
    series, x, figure = COLUMNS[chart.name]
    stem = figure.removesuffix("_rate")
    rows = ([each.series, each.x, *astuple(each.estimate)] for each in chart.points)
    return pd.DataFrame(rows, columns=[series, x, figure, f"{stem}_low", f"{stem}_high"])
