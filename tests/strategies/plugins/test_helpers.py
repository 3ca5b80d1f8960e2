"""Plug-ins that import files beside them."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from support import SMALL, wins

import durak
from durak.storage.record import read_run
from strategies.registry import find

PICK = "from durak import *\ndef pick(cards): return {}(cards)"
KEEP = 1


def project(write, folder, word):
    Path(folder, "lib").mkdir(parents=True, exist_ok=True)
    write(f"{folder}/lib/choice.py", PICK.format(word))
    write(f"{folder}/lib/__init__.py", "from .choice import pick")
    write(f"{folder}/tools.py", "import lib\ndef first(view): return lib.pick(view.hand)")
    return write(f"{folder}/mine.py", "from tools import first\ndef lead(view): return first(view)")


def test_helpers_compile_are_each_bots_own_and_are_stored(write):
    low, high = project(write, "a", "lowest"), project(write, "b", "highest")
    assert wins(low, high, out="run") == wins(low, high, no_compile=True) != wins(low, low)
    stored = read_run(Path("run")).encoded_study["strategies"]
    assert stored[1]["helpers"]["lib/choice.py"] == PICK.format("highest")
    project(write, "a", "highest")
    with pytest.raises(durak.InputError, match="has been edited"):
        wins(low, high, out="run")


def test_a_player_takes_its_helpers_to_a_process_that_lacks_the_files(write):
    here = find(project(write, "a", "highest"))
    script = durak.Strategy(lead=lambda view: durak.lowest(view.hand) * KEEP)
    Path("players").write_bytes(pickle.dumps([here, find(script)]))
    expected = wins(here, script)
    Path("a").rename("gone")
    code = "import durak, pickle; players = pickle.load(open('players', 'rb'))\n"
    code += f"print(durak.run(lineup=players, **{SMALL | {'games': 300}}).table.wins.tolist())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert json.loads(done.stdout or "0") == expected, done.stderr


@pytest.mark.parametrize("text", ["def first(view):\n    return nope", "x = 1\n1 / 0", "x = 1\n)"])
def test_a_fault_in_a_helper_is_shown_at_its_line(write, text):
    file = project(write, "a", "lowest")
    write("a/tools.py", text)
    with pytest.raises(durak.InputError, match=r"tools\.py, line 2"):
        wins(file, "pairs")


def test_a_file_beside_a_plug_in_hides_no_other_module(write):
    for name in ("math", "numpy", "durak"):
        Path("a").mkdir(exist_ok=True)
        write(f"a/{name}.py", "1 / 0")
    write("a/mine.py", "import math, numpy, durak\nlead = durak.lead_pairs")
    assert wins("a/mine.py", "pairs") == wins("pairs", "pairs")
