"""Work that is shared with forks. It runs in a new process, since pytest's have other threads."""

import subprocess
import sys

import pytest

SCRIPT = """
import os, threading
from reports.render import forking
forking.usable_cores, parent = lambda: 3, os.getpid()
{}
done = forking.forked_map(work, range(7))
print([value for value, _ in done], len({{process for _, process in done}}))
"""
WORK = "def work(n): return n * n, os.getpid()"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.parametrize(
    ("set_up", "processes"),
    [
        (WORK, 3),
        (f"{WORK}\nthreading.Thread(target=threading.Event().wait, daemon=True).start()", 1),
        ("def work(n): return (n * n, parent) if os.getpid() == parent else os._exit(1)", 1),
        ("def work(n): return n * n // (os.getpid() == parent), parent", 1),
    ],
    ids=["shared", "beside a thread", "a fork dies", "a fork raises"],
)
def test_every_value_comes_back_in_order(set_up, processes):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(set_up)], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (f"[0, 1, 4, 9, 16, 25, 36] {processes}\n", "")


PAINTING = """
import sys
from reports.answer import Chart, Estimate, Point
from reports.render import forking, painter
forking.usable_cores = lambda: 2
point = Point("", "pairs", 2, Estimate(0.5, 0.4, 0.6))
charts = [Chart("", "lines", "Title", "", "", "", [point], strategies=("pairs",))]
with painter.painter_standing_by():
    pictures = painter.pictures_of(charts)
assert "matplotlib" not in sys.modules
assert pictures == painter.pictures_of(charts)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
def test_a_painter_that_stands_by_draws_the_same_pictures():
    subprocess.run([sys.executable, "-c", PAINTING], check=True)


def test_drawing_needs_no_numba():
    line = "import sys, reports.render.charts; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", line], check=True)
