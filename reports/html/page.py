"""Filling the page's template from stored runs."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from reports.answer import Chart, Sheet, mean_marks, with_interval
from reports.render.formats import csv_bytes, csv_text
from reports.runs.opened import OpenedRun
from reports.text.escaping import printable
from reports.text.games import bouts_of, outcome
from reports.text.numbers import decimals_for, plus_minus
from reports.text.rules import THE_GAME, about
from simulator.game.notation import with_signs

MARK = '<meta name="generator" content="durak-sim">'


@dataclass(frozen=True)
class Exhibit:
    """A chart on the page, with a picture and a table for each of its panels."""

    anchor: str
    chart: Chart
    panels: list[dict[str, Any]]
    legend: list[tuple[str, str]]
    csv: str


def page(runs: Sequence[OpenedRun]) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.globals |= {"about": about, "with_signs": with_signs}
    templates.globals |= {"download": download, "cards_apart": cards_apart}
    players = {(e.label, e.source_hash): e for run in runs for e in run.study.strategies}
    colours = tuple(dict.fromkeys(label for label, _ in players))
    variants = {(rules.name, rules): rules for run in runs for rules in run.study.grid.variants}
    game = runs[0].stored.sample_game
    return templates.get_template("report.html").render(
        parts=[(run, _exhibits(run, number, colours)) for number, run in enumerate(runs, 1)],
        games=sum(job.games for run in runs for job in run.study.jobs(run.stored.tallies)),
        the_game=THE_GAME,
        variants=variants.values(),
        players=players.values(),
        game=game,
        bouts=list(bouts_of(game)),
        outcome=outcome(game),
        version=version("durak-sim"),
    )


def cards_apart(text: str) -> list[tuple[str, str]]:
    """A sentence as runs of words, each with the card that follows it."""
    return re.findall(r"(.*?)((?:10|[2-9JQKA])[♣♦♥♠]|$)", text)


def download(table: pd.DataFrame) -> str:
    return f"data:text/csv;base64,{b64encode(csv_bytes(csv_text(table))).decode()}"


def _exhibits(run: OpenedRun, number: int, colours: tuple[str, ...]) -> list[Exhibit]:
    from reports.html.pictures import legend, panel_picture

    exhibits = []
    for own in run.answer.charts:
        if len(own.strategies) == 1 or not own.points:  # A strategy against itself shows nothing.
            continue
        chart = replace(own, strategies=colours if own.strategies else ())
        anchor = f"{chart.name}-{number}"
        panels = [
            {"picture": panel_picture(chart, panel, f"{anchor}-{n}"), "sheet": _sheet(chart, panel)}
            for n, panel in enumerate(chart.shown_panels)
        ]
        exhibits.append(Exhibit(anchor, chart, panels, legend(chart), download(_data(chart))))
    return exhibits


def _data(chart: Chart) -> pd.DataFrame:
    return pd.DataFrame(
        {"panel": panel, "series": series, "x": x}
        | with_interval("value", "value", estimate)
        | {"mark": mark}
        for panel, series, x, estimate, mark in chart.points
    )


def _sheet(chart: Chart, panel: str) -> Sheet:
    """A panel's figures, with the shorter of its two lists across the top."""
    points = [point for point in chart.points if point.panel == panel]
    places = decimals_for((point.estimate for point in points), chart.scale)
    cells = {(p.series, str(p.x)): plus_minus(p.estimate, places, chart.scale) for p in points}
    series, xs = (list(dict.fromkeys(key[part] for key in cells)) for part in (0, 1))
    levels = mean_marks(chart, points)
    is_worth_showing = chart.mark_label and any(levels.values())
    marks = {str(x): f"{mark:.{places}f}" for x, mark in levels.items() if is_worth_showing}
    if chart.kind == "heat" or len(series) > len(xs):
        xs = series if chart.kind == "heat" else xs
        rows = [[name, *(cells.get((name, x), "") for x in xs)] for name in series]
        if marks:
            rows.append([chart.mark_label, *marks.values()])
        return Sheet(panel, [f"{chart.x_label} →", *xs], rows)
    header = [chart.x_label, *(name or chart.value_label for name in series)]
    rows = [[x, *(cells.get((name, x), "") for name in series)] for x in xs]
    if marks:
        header.append(chart.mark_label)
        rows = [[*row, marks[row[0]]] for row in rows]
    return Sheet(panel, header, rows)
