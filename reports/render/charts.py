"""Drawing charts with matplotlib."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from reports.answer import Chart, Point, mean_marks
from reports.render.fonts import fonts_for, lettered, told_apart
from reports.render.palette import style_of

INK, FAINT_INK, GRID = "#1f2328", "#59636e", "#e1e4e8"
GREY = "#aab1b9"
FIGURE_WIDTH = 9.0
ROUGHEST_IN_A_GRID = 0.15
_ALWAYS_BLACK = "#000001"  # On a shaded cell, where a dark page must not lighten it.

_THEME: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": FAINT_INK,
    "xtick.color": FAINT_INK,
    "ytick.color": FAINT_INK,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "legend.frameon": False,
    "text.usetex": False,
}
_DIVERGING = LinearSegmentedColormap.from_list("losses", ["#4f9fd6", "#f2f2f2", "#ee9646"])
_NOTE: dict[str, Any] = {"color": FAINT_INK, "size": 8, "va": "center", "ha": "right"}
_MARK: dict[str, Any] = {"color": FAINT_INK, "linestyle": (0, (4, 3)), "linewidth": 1.2}


@contextmanager
def themed(chart: Chart) -> Iterator[None]:
    words = [chart.title, chart.subtitle, chart.value_label, *(point[:3] for point in chart.points)]
    with mpl.style.context(["default", {**_THEME, "font.family": fonts_for(words)}]):
        yield


def draw(chart: Chart) -> Figure:
    """The whole chart, with its title and legend, as a figure fit to publish."""
    panels = chart.shown_panels
    columns = min(len(panels), 2) if chart.kind != "heat" else 1
    rows = math.ceil(len(panels) / columns)
    with themed(chart):
        subtitle = lettered(chart.caption, 112, 4)
        title = lettered(chart.title, 72, 2)
        title_height = 0.2 + 0.26 * (title.count("\n") + 1)
        heading = title_height + 0.12 + 0.18 * (subtitle.count("\n") + 1)
        handles = legend_handles(chart)
        legend_columns = _legend_columns(handles)
        footing = 0.25 * math.ceil(len(handles) / legend_columns)
        height = heading + footing + rows * panel_height(chart) * (1.25 if rows == 1 else 1)

        figure = Figure((FIGURE_WIDTH, height), dpi=150)
        titles = told_apart(panels, 76 // columns, 2)
        if chart.kind == "lines":
            _space_evenly(figure, chart, titles, heading, footing)
        else:
            rect = (0.01, 0, 0.98, 1 - heading / height)
            figure.set_layout_engine("constrained", rect=rect, hspace=0.06, wspace=0.05)
        # A dark style would repaint the figure's own background when the user saves it.
        figure.add_artist(Rectangle((0, 0), 1, 1, color="white", zorder=-1, in_layout=False))
        figure.text(0.015, 1 - 0.12 / height, title, va="top", size=14, weight="bold")
        figure.text(0.015, 1 - title_height / height, subtitle, va="top", size=9.5, c=FAINT_INK)
        for place, panel in enumerate(panels):
            axes = figure.add_subplot(rows, columns, place + 1)
            axes.set_title(titles[place], weight="bold", y=1)  # Without y, it measures the axes.
            draw_panel(axes, chart, panel)
        if handles:
            labels = [str(handle.get_label()) for handle in handles]
            side: Any = "lower center" if chart.kind == "lines" else "outside lower center"
            figure.legend(handles, labels, loc=side, ncols=legend_columns)
    return figure


def _space_evenly(
    figure: Figure, chart: Chart, titles: list[str], heading: float, footing: float
) -> None:
    """Axes of numbers need known margins, and to measure them would double the time to draw."""
    width, height = figure.get_size_inches()
    columns, rows = min(len(titles), 2), math.ceil(len(titles) / 2)
    left = 0.42 + 0.09 * _widest_tick(*_value_limits(chart))
    right = 0.1 + 0.045 * len(f"{max(chart.each('x')):,}")
    above, below = 0.25 + 0.17 * max(title.count("\n") for title in titles), 0.56
    across = (width - right) / columns - left
    up = (height - heading - footing - 0.1) / rows - above - below
    figure.subplots_adjust(
        left=left / width,
        right=1 - right / width,
        top=1 - (heading + above) / height,
        bottom=(footing + 0.1 + below) / height,
        wspace=left / across,
        hspace=(above + below) / up,
    )


def _widest_tick(low: float, high: float) -> int:
    """In characters."""
    decimals = max(0, math.ceil(-math.log10((high - low) / 20)))
    return max(len(f"{end:.{decimals}f}") for end in (low, high))


def png(chart: Chart) -> bytes:
    picture = BytesIO()
    with themed(chart):
        # savefig would draw it twice, and spend long on making the file a little smaller.
        FigureCanvasAgg(draw(chart)).print_png(picture, pil_kwargs={"compress_level": 3})  # type: ignore[no-untyped-call]
    return picture.getvalue()


def _legend_columns(handles: list[Line2D]) -> int:
    widest = max((len(str(handle.get_label())) for handle in handles), default=1)
    fitting = max(1, 104 // (widest + 8))
    return max(1, math.ceil(len(handles) / max(1, math.ceil(len(handles) / fitting))))


def panel_height(chart: Chart) -> float:
    """In inches."""
    if chart.kind in ("lines", "scatter"):
        return 3.0 if chart.kind == "lines" else 3.6
    if chart.kind == "grid":
        return 1.1 + 0.34 * len(chart.each("series"))
    if chart.kind == "heat":
        return 1.6 + 0.36 * len(chart.each("series"))
    rows = max(len({p.x for p in chart.points if p.panel == each}) for each in chart.each("panel"))
    return 0.95 + rows * max(0.3, 0.17 * len(chart.each("series")))


def legend_handles(chart: Chart) -> list[Line2D]:
    handles = []
    names = chart.series_in_legend
    for name, label in zip(names, told_apart(names, 70), strict=True):
        colour, marker = style_of(chart, name)
        line = "-" if chart.kind == "lines" else "none"
        handles.append(Line2D([], [], c=colour, marker=marker, ls=line, label=label))
    if chart.mark_label:
        handles.append(Line2D([], [], label=chart.mark_label, **_MARK))
    return handles


def draw_panel(axes: Axes, chart: Chart, panel: str) -> None:
    points = [point for point in chart.points if point.panel == panel]
    # Ticks are made when they are first shown, under whatever style is in force by then.
    axes.tick_params(color=FAINT_INK, labelcolor=INK, grid_color=GRID)
    kinds = {
        "lines": _draw_lines,
        "dots": _draw_dots,
        "heat": _draw_heat,
        "grid": _draw_grid,
        "scatter": _draw_scatter,
    }
    kinds[chart.kind](axes, chart, points)


def _draw_lines(axes: Axes, chart: Chart, points: list[Point]) -> None:
    xs = sorted(chart.each("x"))
    for name, shift in _shifts(chart, 0.025).items():
        of_series = [point for point in points if point.series == name]
        values, errors = _with_errors(chart, of_series)
        colour, marker = style_of(chart, name)
        shifted = [int(point.x) + shift for point in of_series]
        axes.errorbar(shifted, values, errors, c=colour, marker=marker, ms=4.5, lw=1.3, capsize=2)
    marks = mean_marks(chart, points)
    if len(set(marks.values())) == 1:
        axes.axhline(next(iter(marks.values())), **_MARK)
    elif marks:
        axes.plot(sorted(marks), [marks[x] for x in sorted(marks)], zorder=3, **_MARK)
    padding = max(0.4, (xs[-1] - xs[0]) / 50)
    axes.set(xlim=(xs[0] - padding, xs[-1] + padding), ylim=_value_limits(chart))
    axes.set(xlabel=chart.x_label, ylabel=chart.value_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    if chart.x_names:
        axes.set_xticks(xs, [chart.x_names[x] for x in xs])
    axes.grid(axis="y")
    for point in (point for point in points if point.note):
        place = int(point.x), point.estimate.value * chart.scale
        axes.plot(*place, "o", ms=11, mfc="none", mec=FAINT_INK)
        _write_beside(axes, place, point.note)


def _draw_dots(axes: Axes, chart: Chart, points: list[Point]) -> None:
    rows = list(dict.fromkeys(point.x for point in points))
    rows_are_shared = len(points) > len(rows)
    shifts = _shifts(chart, 0.7 / max(len(chart.each("series")), 2.5) if rows_are_shared else 0)
    for point in points:
        name = point.series or (str(point.x) if point.x in chart.strategies else "")
        colour, marker = style_of(chart, name)
        values, errors = _with_errors(chart, [point])
        row = rows.index(point.x) + shifts[point.series]
        axes.errorbar(values, [row], xerr=errors, c=colour, marker=marker, ms=5.5, capsize=3)
        if point.note:
            axes.annotate(point.note, (1, row), xycoords=axes.get_yaxis_transform(), **_NOTE)
    marks = mean_marks(chart, points)
    if len(set(marks.values())) == 1:
        axes.axvline(next(iter(marks.values())), **_MARK)
    else:
        for x, mark in marks.items():
            axes.plot([mark, mark], [rows.index(x) - 0.5, rows.index(x) + 0.5], **_MARK)
    axes.set_yticks(range(len(rows)), told_apart(list(map(str, rows)), 24, 2))
    low, high = _value_limits(chart)
    high += (high - low) * 0.25 if any(point.note for point in chart.points) else 0
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlim=(low, high), xlabel=chart.value_label)
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _draw_scatter(axes: Axes, chart: Chart, points: list[Point]) -> None:
    """Points of no series are grey, and lie underneath. Each panel has its own scales."""
    for point in sorted(points, key=lambda point: bool(point.series)):
        colour, marker = style_of(chart, point.series) if point.series else (GREY, ".")
        up, up_errors = _with_errors(chart, [point])
        along, errors = _with_errors(
            chart, [point._replace(estimate=point.across or point.estimate)]
        )
        axes.errorbar(along, up, up_errors, errors, c=colour, marker=marker, ms=7, lw=0.8)
        if point.is_highlighted:
            axes.plot(along, up, "o", ms=16, mfc="none", mec=colour, mew=1.5)
    axes.set(xlabel=chart.x_label, ylabel=chart.value_label)
    axes.margins(0.1)
    axes.grid()


def _write_beside(axes: Axes, spot: tuple[float, float], note: str) -> None:
    """The note runs towards the middle of the panel, so that it stays inside."""
    is_on_the_right = spot[0] > sum(axes.get_xlim()) / 2
    place: dict[str, Any] = {"ha": "right" if is_on_the_right else "left", "va": "bottom"}
    axes.annotate(lettered(note, 34, 2), spot, (0, 6), textcoords="offset points", **_NOTE | place)


def _draw_heat(axes: Axes, chart: Chart, points: list[Point]) -> None:
    """Rows and columns are the same strategies. Blue is below the mark, and orange above."""
    names = list(dict.fromkeys(point.series for point in points))
    reach = max(abs(point.estimate.value - (point.mark or 0)) for point in chart.points) or 1
    for point in points:
        row, column = names.index(point.series), names.index(str(point.x))
        shade = _DIVERGING(0.5 + (point.estimate.value - (point.mark or 0)) / reach / 2)
        axes.add_patch(Rectangle((column - 0.47, row - 0.46), 0.94, 0.92, color=shade, lw=0))
        room = (axes.figure.get_figwidth() - 1.4) / len(names)  # type: ignore[union-attr]
        figure = f"{point.estimate.value * chart.scale:.{1 if room > 0.38 else 0}f}"
        axes.text(
            column, row, figure, ha="center", va="center", c=_ALWAYS_BLACK, size=min(10, room * 27)
        )
    places = range(len(names))
    axes.set_xticks(
        places,
        told_apart(names, 24),
        rotation=40,
        ha="right",
        rotation_mode="anchor",
    )
    axes.set_yticks(places, told_apart(names, 24))
    axes.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5), xlabel=chart.x_label)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _draw_grid(axes: Axes, chart: Chart, points: list[Point]) -> None:
    """A figure that luck may have moved far is left out."""
    rows, columns = chart.each("series"), list(chart.x_order)
    for point in (point for point in points if point.estimate.margin < ROUGHEST_IN_A_GRID):
        row, column = rows.index(point.series), columns.index(str(point.x))
        shade = _DIVERGING(0.5 + point.estimate.value / 2)
        axes.add_patch(Rectangle((column - 0.47, row - 0.46), 0.94, 0.92, color=shade, lw=0))
        figure = f"{point.estimate.value * chart.scale:.0f}"
        axes.text(column, row, figure, ha="center", va="center", c=_ALWAYS_BLACK)
    axes.set_xticks(range(len(columns)), [lettered(name, 8, 3) for name in columns], size=8.5)
    axes.set_yticks(range(len(rows)), rows, size=8.5)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set(xlabel=chart.x_label, ylabel=chart.series_label)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _shifts(chart: Chart, step: float) -> dict[str, float]:
    """Series stand a little apart, so that equal values don't hide each other."""
    series = chart.each("series")
    return {name: (place - (len(series) - 1) / 2) * step for place, name in enumerate(series)}


def _with_errors(chart: Chart, points: list[Point]) -> tuple[list[float], list[list[float]]]:
    estimates = [point.estimate for point in points]
    below = [(each.value - each.low) * chart.scale for each in estimates]
    above = [(each.high - each.value) * chart.scale for each in estimates]
    return [each.value * chart.scale for each in estimates], [below, above]


def _value_limits(chart: Chart) -> tuple[float, float]:
    """Every panel has the same range, so that panels can be compared by eye."""
    ends = [end for p in chart.points for end in (p.estimate.low, p.estimate.high, p.mark)]
    low, high = (pick(end for end in ends if end is not None) * chart.scale for pick in (min, max))
    padding = (high - low) * 0.07 if high - low > 0.01 else 1
    return low - padding, high + padding
