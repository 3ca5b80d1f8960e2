"""A chart as the page shows it: a picture and a table for each panel, and its data."""

import re
from base64 import b64encode
from dataclasses import dataclass, replace
from io import StringIO

import matplotlib as mpl
import pandas as pd
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reports.answer import Chart, Point, Sheet, mean_marks, with_interval
from reports.render.charts import FAINT_INK, GRID, INK, draw_panel, panel_height, themed
from reports.render.formats import csv_bytes, csv_text
from reports.render.palette import style_of
from reports.text.numbers import decimals_for, plus_minus

PANEL_WIDTH = 4.2

# The page's style sheet colours these, for light, dark and print.
_THEMED = {INK: "var(--ink)", FAINT_INK: "var(--faint)", GRID: "var(--rule)"}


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
        for panel, series, x, estimate, mark, _, across, _ in chart.points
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


def panel_picture(chart: Chart, panel: str, unique_name: str) -> str:
    width = (
        max(PANEL_WIDTH, 1.8 + 0.3 * len(chart.each("series")))
        if chart.kind == "heat"
        else PANEL_WIDTH
    )
    with themed(chart), mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": unique_name}):
        figure = Figure((width, panel_height(chart) - 0.2), layout="constrained")
        draw_panel(figure.add_subplot(), chart, panel)
        return _svg(figure)


def legend(chart: Chart) -> list[tuple[str, str]]:
    """Each series with a picture of its marker."""
    entries = []
    for name in chart.series_in_legend:
        colour, marker = style_of(chart, name)
        figure = Figure((0.2, 0.2))
        figure.add_artist(mpl.lines.Line2D([0.5], [0.5], c=colour, marker=marker, ms=8))
        with mpl.rc_context({"svg.hashsalt": f"{chart.title}{name}"}):
            entries.append((name, _svg(figure)))
    return entries


def _svg(figure: Figure) -> str:
    file = StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    for background in (figure.patch, *(axes.patch for axes in figure.axes)):
        background.set_visible(False)
    # savefig would draw it twice.
    FigureCanvasSVG(figure).print_svg(file, metadata=no_metadata)  # type: ignore[no-untyped-call]
    svg = file.getvalue()
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
    return re.sub(r">\s+<", "><", re.sub(r"<[^>]+>", _tidy_tag, svg))


def _tidy_tag(found: re.Match[str]) -> str:
    tag = re.sub(r' xmlns(:xlink)?="[^"]*"|(?<=<g) id="[^"]*"', "", found[0])
    for colour, variable in _THEMED.items():
        tag = tag.replace(colour, variable)
    return " ".join(re.sub(r"(\.\d\d)\d+", r"\1", tag).split())
