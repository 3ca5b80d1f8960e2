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
