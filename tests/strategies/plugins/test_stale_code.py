"""A plug-in's games follow from its code and the seed, or the user is told."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import DURAK, ONE_TABLE, SMALL

import durak

RUN = f"run -s mine.py -s lowest {ONE_TABLE} --games 200 --seed 1 --format csv"
HELPER = "import numba\nfrom durak import *\n@numba.njit({})\ndef pick(cards): return {}(cards)"
USER = "from helper import pick\ndef lead(view): return pick(view.hand)"


def in_new_process(line, **environment):
    variables = os.environ | {"PYTHONPATH": f"{os.getenv('PYTHONPATH', '')}{os.pathsep}."}
    return subprocess.run(
        [DURAK, *line.split()], capture_output=True, text=True, env=variables | environment
    )


def plays_like(word, write):
    write("same.py", f"from durak import *\ndef lead(view): return {word}(view.hand)")
    return durak.run("same.py,lowest", **SMALL | {"games": 200}).table.wins[0]


@pytest.mark.parametrize("options", ["", "cache=True"])
@pytest.mark.slow
def test_an_edited_helper_takes_effect_and_stops_a_stored_run(write, monkeypatch, options):
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.delitem(sys.modules, "helper", raising=False)
    write("mine.py", USER)
    for word in ("lowest", "highest"):
        write("helper.py", HELPER.format(options, word))
        result = durak.run("mine.py,lowest", **SMALL | {"games": 200}, out=word)
        assert result.table.wins[0] == plays_like(word, write)
    assert "mine.py has been edited" in in_new_process(f"{RUN} --out lowest").stderr
    assert in_new_process(f"{RUN} --out highest").returncode == 0


def test_which_function_a_name_stands_for_is_part_of_the_key(write):
    source = "import pathlib, durak\npick = getattr(durak, pathlib.Path('w').read_text())\n"
    write("mine.py", source + "def lead(view): return pick(view.hand)")
    for word in ("lowest", "highest"):
        write("w", word)
        wins = durak.run("mine.py,lowest", **SMALL | {"games": 200}).table.wins[0]
        assert wins == plays_like(word, write)


@pytest.mark.slow
def test_numbas_settings_leave_nothing_in_the_cache_and_disable_jit_is_survived(write):
    write(
        "mine.py",
        "from durak import *\ndef lead(view): return lowest(view.hand) + 0 * view.memory[9]",
    )
    odd = in_new_process(RUN, NUMBA_BOUNDSCHECK="0", NUMBA_DISABLE_JIT="1", DURAK_CACHE_DIR="cache")
    assert (odd.returncode, "NUMBA_DISABLE_JIT has no effect" in odd.stderr) == (0, True), (
        odd.stderr
    )
    assert "IndexError" in in_new_process(RUN, DURAK_CACHE_DIR="cache").stderr


FACTORIAL = "def factorial(n):\n    return 1 if n < 2 else n * factorial(n - 1)\n"
LEAD = "def lead(view):\n    return lowest(view.hand | view.lead) * factorial(view.seat // 9)"


def test_a_recursive_helper_is_refused_with_its_line_and_plays_as_plain_python(command, write):
    write("mine.py", f"from durak import *\n{FACTORIAL}{LEAD}")
    refused = command(RUN)
    assert (refused.status, "line 3: factorial is recursive" in refused.err) == (2, True)
    assert command(RUN, "--no-compile").status == 0


def test_a_recursive_helper_that_numba_compiles_plays_every_time(write):
    write("mine.py", f"import numba\nfrom durak import *\n@numba.njit\n{FACTORIAL}{LEAD}")
    first, second = in_new_process(RUN), in_new_process(RUN)
    assert (first.returncode, second.returncode, second.stdout) == (0, 0, first.stdout)


@pytest.mark.parametrize(
    ("top", "condition", "is_repeatable"),
    [
        ("calls = []", "calls.append(1) or len(calls) % 3", False),
        ("calls = []", "calls.append(1) or len(calls) > 1500", False),
        ("import numpy as np", "np.random.default_rng().random() < 0.5", False),
        (
            "import numpy as np",
            "np.random.default_rng(random_below(view, 99)).random() < 0.5",
            True,
        ),
        ("calls = []", "calls.append(1)", True),
    ],
)
def test_games_that_cannot_be_replayed_are_detected(command, write, top, condition, is_repeatable):
    lead = f"def lead(view): return (highest if {condition} else lowest)(view.hand)"
    write("mine.py", f"from durak import *\n{top}\n{lead}")
    done = command(RUN, "--no-compile")
    assert (done.status, "cannot be replayed" in done.err) == (0, not is_repeatable)


def test_constants_that_are_drawn_at_each_load_are_detected(command, write):
    lead = "def lead(view): return lowest(view.hand) if LUCK > 0.5 else highest(view.hand)"
    write("mine.py", f"import random\nfrom durak import *\nLUCK = random.random()\n{lead}")
    assert "other values each time" in command(RUN).err


def test_a_view_that_is_kept_stays_true(write, monkeypatch):
    monkeypatch.setattr(sys, "kept_views", [], raising=False)
    write("mine.py", """
        import sys
        from durak import *
        def lead(view):
            sys.kept_views.append((view, (view.hand, view.seat, view.discards)))
            return lowest(view.hand)
    """)  # fmt: skip
    durak.run("mine.py", **SMALL | {"games": 3}, no_compile=True)
    assert len(sys.kept_views) > 20
    assert all((view.hand, view.seat, view.discards) == then for view, then in sys.kept_views)
