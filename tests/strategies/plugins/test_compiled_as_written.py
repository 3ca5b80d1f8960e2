"""Compiled play is that of plain Python, whatever was compiled before."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DURAK, ONE_TABLE, ROOT, SMALL

import durak
from simulator.native.compiling import on_compiling
from strategies.registry import find

# Ways in which a number N from a data file reaches a decision, as a set-up and an expression.
ROUTES = [
    ("", "N"),
    ("A, B = (1, None) if N % 2 else (None, 1)", "1 if A is None else 2"),
    ("T = ((0, N), (1, 1))", "T[0][1]"),
    ("T = np.arange(9) * N", "T[1]"),
    ("T = np.array([256], np.int16).view([np.int16, np.int8][N % 2])", "int(T[0]) % 7"),
    ("Z = [0.0, -0.0][N % 2]", "int(np.copysign(1, Z)) + 1"),
    ("def make(n):\n    return lambda: n\nget = make(N)", "get()"),
    ("def get(n=N):\n    return n", "get()"),
    ("get = [lambda: 1, lambda: 2][N % 2]", "get()"),
    ("get = [lowest, highest][N % 2]", "rank(get(view.hand))"),
    ("box = types.ModuleType('box')\nbox.n = N", "box.n"),
    ("E = enum.IntEnum('E', {'n': N})", "E.n + 0"),
    ("P = collections.namedtuple('P', ['a b', 'b a'][N % 2])(1, 2)", "P.a"),
    ("@numba.njit\ndef get():\n    return N", "get()"),
    ("@numba.njit('int64()')\ndef get():\n    return N", "get()"),
    ("@numba.extending.register_jitable\ndef get():\n    return N", "get()"),
    ("box = types.ModuleType('box')\nbox.n = N", "getattr(box, 'n', 0)"),
    ("@numba.njit('int64()')\ndef get():\n    return sum(1 for _ in range(N))", "get()"),
    ("@numba.njit\ndef get():\n    return max([0, N], key=lambda n: n)\nT = get()", "get() * T"),
    ("def key(n): return -n\ndef best(xs, key=None): return max(xs, key=key)", "best([0, N])"),
    (
        "D = {1: N}\ndef look(): return D.get(1)\n"
        "def get():\n    with numba.objmode(n='int64'):\n        n = look()\n    return n",
        "get()",
    ),
]
# Tried only once, since numba keeps an overload for the life of the process.
OVERLOADED = ("def get(): return [N][0]\nnumba.extending.overload(get)(lambda: lambda: N)", "get()")
PLUG_IN = """
import collections, enum, json, pathlib, types
import numba, numpy as np
from durak import *
N = json.loads(pathlib.Path("n.json").read_text())
{}
def choose(view):
    moves = legal_moves(view)
    return moves[({}) % len(moves)]
mine = Strategy({}=choose)
"""


def games(strategy, variant="classic", **options):
    table = durak.run(
        lineup=[strategy, "pairs"], **SMALL | {"games": 30, "variant": variant}, **options
    ).table
    return [*table.wins, table.mean_bouts[0]]


def check_a_pair(route, decision, numbers, is_a_file):
    Path("mine.py").write_text(PLUG_IN.format(*route, decision))
    played = []
    for number in numbers:
        Path("n.json").write_text(json.dumps(number))
        mine = "mine.py" if is_a_file else runpy.run_path("mine.py")["mine"]
        played.append(games(mine))
        assert played[-1] == games(mine, no_compile=True)
    assert played[0] != played[1]


@settings(max_examples=6)
@given(
    st.sampled_from(ROUTES),
    st.sampled_from(["lead", "defend"]),
    st.permutations([1, 2]),
    st.booleans(),
)
@pytest.mark.slow
def test_two_plug_ins_that_differ_in_one_thing_each_play_as_in_python(
    route, decision, numbers, is_a_file
):
    check_a_pair(route, decision, numbers, is_a_file)


@pytest.mark.slow
@pytest.mark.parametrize("route", [*ROUTES, OVERLOADED], ids=range(len(ROUTES) + 1))
def test_every_route_from_a_data_file_to_a_move(route):
    check_a_pair(route, "lead", (1, 2), is_a_file=True)


def test_strategies_that_use_the_same_lambdas_in_other_places_are_two():
    cheap, never = (lambda view: durak.lowest(durak.playable(view) or view.hand)), lambda view: 0
    one, other = (durak.Strategy(lead=cheap, throw_in=never, pass_on=f) for f in (cheap, never))
    compiled = [games(each, "perevodnoy") for each in (one, other)]
    assert compiled == [games(each, "perevodnoy", no_compile=True) for each in (one, other)]
    assert compiled[0] != compiled[1]


def test_the_manuals_script_plays_under_any_name_and_leaves_no_code_on_disk():
    manual = (ROOT / "docs" / "strategies.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```python\n(import durak\n\nbold = .*?)```", manual, re.S)
    script += "from simulator.native.cache import cache_folder\n"
    script += "print(any(b'uncached_' in f.read_bytes() for f in cache_folder().glob('*.code')))"
    for name in ("first.py", "second.py"):
        Path(name).write_text(script)
        said = subprocess.check_output([sys.executable, name], text=True)
        assert ("is stronger" in said, said.split()[-1]) == (True, "False")


@pytest.mark.slow
def test_an_overload_of_a_librarys_function_is_not_served_to_another_process():
    overload = "import math\nnumba.extending.overload(math.comb)(lambda n, k: lambda n, k: N)"
    Path("mine.py").write_text(PLUG_IN.format(overload, "math.comb(1, 1)", "lead"))
    line = f"run -s mine.py -s pairs {ONE_TABLE} --games 30 --seed 1 --format csv".split()
    played = set()
    for number in "12":
        Path("n.json").write_text(number)
        played.add(subprocess.check_output([DURAK, *line]))
    assert len(played) == 2


def test_only_a_value_that_is_not_understood_is_compiled_again(write):
    def compiles(source):
        write("mine.py", f"from durak import *\n{source}")
        games("mine.py")
        compiled = []
        with on_compiling(lambda: compiled.append(True)):
            games("mine.py")
        return bool(compiled)

    lead = "def lead(view):\n    if view.seat > 9: raise Odd()\n    return lowest(view.hand)"
    assert compiles(f"class Odd(Exception): pass\n{lead}")
    assert not compiles(f"Odd = KeyError\n{lead}")


def test_plain_python_reads_a_dict_afresh_and_a_stored_run_notices(write):
    write("mine.py", """
        import json, pathlib, durak
        HOW = json.loads(pathlib.Path("how.json").read_text())
        def lead(view): return getattr(durak, HOW["lead"])(view.hand)
    """)  # fmt: skip
    write("how.json", '{"lead": "lowest"}')
    first = games("mine.py", no_compile=True, out="o")
    write("how.json", '{"lead": "highest"}')
    assert games("mine.py", no_compile=True) != first
    with pytest.raises(durak.InputError, match="reads other values"):
        games("mine.py", no_compile=True, out="o")


def test_a_notebooks_dict_tells_strategies_apart():
    def picking(how):
        return durak.Strategy(lead=lambda view: how["lead"](view.hand))

    pool = [picking({"lead": durak.lowest}), picking({"lead": durak.highest})]
    options = SMALL | {"games": 30, "no_compile": True, "out": "o"}
    assert durak.run(pool, **options).table.wins.nunique() == 2
    with pytest.raises(durak.InputError, match="makes other moves"):
        durak.run(pool[::-1], **options)


def test_methods_and_attributes_of_functions_tell_strategies_apart():
    def by_method(pick):
        class Hand(NamedTuple):
            cards: int

            def choice(self):
                return pick(self.cards)

        return durak.Strategy(lead=lambda view: Hand(view.hand).choice())

    def by_attribute(pick):
        def lead(view):
            return lead.pick(view.hand)

        lead.pick = pick
        return durak.Strategy(lead=lead)

    for make in (by_method, by_attribute):
        pool = [make(durak.lowest), make(durak.highest)]
        assert durak.run(pool, **SMALL | {"games": 30}, no_compile=True).table.wins.nunique() == 2


def test_the_order_of_a_dict_is_no_part_of_a_plug_ins_identity(write):
    write("mine.py", """
        import json, pathlib
        WORTH = json.loads(pathlib.Path("w.json").read_text())
        def lead(view): return WORTH["a"]
    """)  # fmt: skip
    hashes = set()
    for text in ('{"a": 1, "b": 2}', '{"b": 2, "a": 1}'):
        write("w.json", text)
        hashes.add(find("mine.py").source_hash)
    assert len(hashes) == 1


IS_HIGH = False


def test_suggest_follows_a_changed_global_and_an_edited_file(write, monkeypatch):
    game = durak.Game(seed=1)
    low, high = durak.lowest(game.view.hand), durak.highest(game.view.hand)
    mine = durak.Strategy(lead=lambda v: durak.highest(v.hand) if IS_HIGH else durak.lowest(v.hand))
    assert game.suggest(mine) == low
    monkeypatch.setitem(globals(), "IS_HIGH", True)
    assert game.suggest(mine) == high
    for word, card in (("lowest", low), ("highest", high)):
        write("mine.py", f"from durak import *\ndef lead(view): return {word}(view.hand)")
        assert game.suggest("mine.py") == card


def test_idioms_are_rewritten_only_for_numba_and_keep_their_meaning(write):
    write("mine.py", """
        from durak import *
        def best(xs, key=None): return max(xs, key=key)
        TOP = best([3, 9, 4]), best("ab", key=str.upper)
        def lead(view):
            cards = [card for card in each(view.hand)]
            first = min(cards, key=lambda rank: rank % 7)
            odd = sum(count & 1 for count in cards) + sum([rank(c) + count(c) for c in cards])
            other = best(cards) & best(cards, rank) or first
            return first if (odd + rank(first) + TOP[0]) % 2 else other
    """)  # fmt: skip
    in_python = durak.Strategy(lead=runpy.run_path("mine.py")["lead"])
    assert (
        games("mine.py") == games(in_python, no_compile=True) == games("mine.py", no_compile=True)
    )


@pytest.mark.parametrize(
    "ending",
    [
        "lead = play\ndefend = throw_in = pass_on = lead",
        "def lead(view): return play(view)\ndefend = throw_in = pass_on = play",
    ],
)
def test_one_function_can_make_every_decision(write, caplog, ending):
    top = "from durak import *\ndef play(view): return legal_moves(view)[0]\n"
    write("mine.py", top + ending)
    write("named.py", top + "mine = Strategy('', play, play, play, play)")
    assert games("mine.py", "perevodnoy", no_compile=True) == games(
        "named.py", "perevodnoy", no_compile=True
    )
    assert not caplog.messages


def test_an_upgrade_of_python_changes_nothing_that_a_run_stores(write, monkeypatch):
    write("tools.py", "from durak import *\ndef pick(cards): return lowest(cards)")
    write("mine.py", "import tools\ndef lead(view): return tools.pick(view.hand)")
    pool = ["mine.py", durak.Strategy(lead=lambda view: durak.highest(view.hand))]
    durak.run(pool, **SMALL, out="o")
    monkeypatch.setattr("platform.python_version", lambda: "3.99.0")
    monkeypatch.setattr("strategies.plugins.dependencies.described_code", lambda code: "other")
    assert "Found 2,000 games" in " ".join(durak.run(pool, out="o", games=3000).notes)
