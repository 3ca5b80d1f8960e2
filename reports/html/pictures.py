"""Charts as inline SVG: a picture a panel, so that they stack on a phone."""

import re
from io import StringIO

from reports.answer import Chart
from reports.render.charts import FAINT_INK, GRID, INK, draw_panel, panel_height, themed
from reports.render.palette import style_of
from reports.render.plotting import Figure, mpl

PANEL_WIDTH = 4.2

# The page's style sheet colours these, for light, dark and print.
_THEMED = {INK: "var(--ink)", FAINT_INK: "var(--faint)", GRID: "var(--rule)"}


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
    figure.savefig(file, format="svg", transparent=True, metadata=no_metadata)
    svg = file.getvalue()
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
    return re.sub(r">\s+<", "><", re.sub(r"<[^>]+>", _tidy_tag, svg))


def _tidy_tag(found: re.Match[str]) -> str:
    tag = re.sub(r' xmlns(:xlink)?="[^"]*"|(?<=<g) id="[^"]*"', "", found[0])
    for colour, variable in _THEMED.items():
        tag = tag.replace(colour, variable)
    return " ".join(re.sub(r"(\.\d\d)\d+", r"\1", tag).split())
