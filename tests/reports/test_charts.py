"""How charts look."""

import io
from itertools import combinations

import matplotlib.style
import numpy as np
import pytest
from support import SMALL

import durak
from reports.answer import Chart, Point
from reports.render.charts import draw
from reports.render.fonts import told_apart
from simulator.stats.intervals import Estimate


@pytest.mark.parametrize(("panels", "x", "value"), [(1, 10**9, 0.5), (2, 5, -1e-4), (5, 7, 1234.5)])
def test_nothing_in_a_line_chart_is_cut_off_or_overlaps(panels, x, value):
    points = [
        Point(
            f"{'a long name ' * panel}{panel}", f"strategy {n}", x * n, Estimate(*[value * n] * 3)
        )
        for panel in range(panels)
        for n in range(9)
    ]
    figure = draw(Chart("c", "lines", "Title", "Subtitle", "Along", "Up (%)", points))
    boxes = [each.get_tightbbox() for each in (*figure.axes, *figure.legends, *figure.texts)]
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    assert not any(left.overlaps(right) for left, right in combinations(boxes, 2))


def test_a_strategy_has_one_colour_whatever_the_pool():
    def colours(pool):
        legend = durak.run(pool, **SMALL | {"players": "2,3"}).figures["win_rate"].legends[0]
        return {line.get_label(): line.get_color() for line in legend.legend_handles}

    few, many = colours("expert,pairs"), colours("hoarder:keep_from=9,lowest,pairs,expert")
    assert few.items() <= many.items()
    assert len(set(many.values())) == len(many)


def test_a_dark_style_does_not_reach_a_chart():
    def pixels():
        figure, file = durak.run("pairs,lowest", **SMALL).figures["win_rate"], io.BytesIO()
        figure.savefig(file, format="rgba")
        return np.frombuffer(file.getvalue(), np.uint8).astype(int)

    usual = pixels()
    with matplotlib.style.context("dark_background"):
        assert np.abs(pixels() - usual).mean() < 0.5


def test_long_labels_never_shorten_to_the_same_text():
    names = [f"{'a' * 40}{middle}{'z' * 40}" for middle in ("b", "c", "cc")] + ["short"]
    labels = told_apart(names, 24)
    assert (len(set(labels)), labels[-1], max(map(len, labels)) <= 24) == (4, "short", True)
