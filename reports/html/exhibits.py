"""A chart as the page shows it: a picture and a table for each panel, and its data."""

from base64 import b64encode
from dataclasses import dataclass, replace

import pandas as pd

from reports.answer import Chart, Point, Sheet, mean_marks, with_interval
from reports.html.pictures import legend, panel_picture
from reports.render.formats import csv_bytes, csv_text
from reports.text.numbers import decimals_for, plus_minus


@dataclass(frozen=True)
class Exhibit:
    """A chart on the page, with a picture and a table for each of its panels."""

    anchor: str
    chart: Chart
    pictures: list[str]
    sheets: list[Sheet]
    legend: list[tuple[str, str]]
    csv: str


def download(table: pd.DataFrame) -> str:
    return f"data:text/csv;base64,{b64encode(csv_bytes(csv_text(table))).decode()}"


def exhibit_of(chart: Chart, place: int | str, colours: tuple[str, ...]) -> Exhibit:
    """`colours` lists all the page's strategies, so that each looks the same in every chart."""
    chart = replace(chart, strategies=colours if chart.strategies else ())
    anchor, panels = f"{chart.name}-{place}", chart.shown_panels
    pictures = [panel_picture(chart, panel, f"{anchor}-{n}") for n, panel in enumerate(panels)]
    sheets = [_sheet(chart, panel) for panel in panels]
    return Exhibit(anchor, chart, pictures, sheets, legend(chart), download(_data(chart)))


def _data(chart: Chart) -> pd.DataFrame:
    return pd.DataFrame(
        {"panel": panel, "series": series, "x": x}
        | with_interval("value", "value", estimate)
        | {"mark": mark}
        | (with_interval("across", "across", across) if across else {})
        for panel, series, x, estimate, mark, _, across in chart.points
    )


def _cell(point: Point, places: int, scale: float) -> str:
    figure = plus_minus(point.estimate, places, scale)
    return f"{figure} ({point.note})" if point.note else figure


def _sheet(chart: Chart, panel: str) -> Sheet:
    """A panel's figures, with the shorter of its two lists across the top."""
    points = [point for point in chart.points if point.panel == panel]
    places = decimals_for((point.estimate for point in points), chart.scale)
    if chart.kind == "scatter":
        pairs = [
            [str(p.x), plus_minus(p.across or p.estimate), plus_minus(p.estimate)] for p in points
        ]
        return Sheet(panel, ["", chart.x_label, chart.value_label], pairs)
    points = [p._replace(x=chart.x_names[int(p.x)]) for p in points] if chart.x_names else points
    cells = {(p.series, str(p.x)): _cell(p, places, chart.scale) for p in points}
    series, xs = (list(dict.fromkeys(key[part] for key in cells)) for part in (0, 1))
    levels = mean_marks(chart, points)
    is_worth_showing = chart.mark_label and any(levels.values())
    marks = {str(x): f"{mark:.{places}f}" for x, mark in levels.items() if is_worth_showing}
    if chart.kind in ("heat", "grid") or len(series) > len(xs):
        xs = series if chart.kind == "heat" else [*chart.x_order] or xs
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
