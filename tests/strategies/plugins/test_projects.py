"""Plug-ins that are more than one plain file: helpers, scripts, short names and borrowed moves."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import ONE_TABLE, ROOT, SMALL

import durak
from durak.runs.record import read_run
from strategies.registry import find

EXAMPLES = ROOT / "examples"
PICK = "from durak import *\ndef pick(cards): return {}(cards)"
KEEP = 1


def wins(*lineup, **options):
    return durak.run(lineup=lineup, **SMALL | {"games": 300} | options).table.wins.tolist()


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


def picky_lead(view):
    return (durak.lowest(view.hand) if KEEP else durak.highest(view.hand)) | 0


def test_a_strategy_object_plays_with_todays_globals_and_is_stored(write, monkeypatch):
    mine = durak.Strategy("Mine.", lead=picky_lead)
    monkeypatch.setattr(sys.modules["__main__"], "picky", mine, raising=False)
    first = wins(mine, "pairs", out="run")
    assert first == wins(project(write, "a", "lowest"), "pairs") == wins(mine, "pairs", out="run")
    assert durak.show("run").table.strategy[0] == "picky"
    monkeypatch.setitem(globals(), "KEEP", 0)
    assert first != wins(mine, "pairs") == wins(mine, "pairs", no_compile=True)
    with pytest.raises(durak.InputError, match="edited or replaced"):
        wins(mine, "pairs", out="run")


def test_a_short_name_labels_tables_and_saved_games_unless_it_is_part_of_a_path(command, write):
    write("a=b.py", "from durak import lead_pairs as lead")
    line = f"run -s v2=hoarder:keep_from=12 -s a=b.py -s c=a=b.py {ONE_TABLE} --games 200 --out run"
    assert command(
        line, "--format", "csv", "--save-games", "games.csv"
    ).table.strategy.tolist() == ["v2", "a=b", "c"]
    assert command(line, "--games", 400, "--format", "csv").table.strategy[0] == "v2"
    games = pd.read_csv("games.csv").dropna()
    for game in games.itertuples():
        assert game.lineup.split(",")[int(game.fool) - 1].startswith(game.fool_strategy)
        assert game.lineup.split(",")[int(game.winner) - 1].startswith(game.winner_strategy)


def test_a_gauntlet_plays_the_first_strategys_pairings_of_a_tournament_and_no_others():
    pool = ["hoarder", "pairs", "lowest", "counter"]
    every = durak.tournament(pool, **SMALL).tables["head_to_head"]
    durak.tournament(pool, gauntlet=True, out="run", **SMALL)
    some = durak.show("run").tables["head_to_head"]
    own = every[(every.strategy == "hoarder") | (every.opponent == "hoarder")]
    assert sorted(some.values.tolist()) == sorted(own.values.tolist())


def test_ordinary_idioms_compile_and_mean_what_they_do_in_python(write):
    source = """
        from durak import *
        def lead(view):
            total = sum(rank(card) for card in each(view.hand))
            cards = [card for card in each(view.hand) if card]
            order = sorted(cards, key=lambda card: rank(card) * total % 3, reverse=True)
            return min(order[:3], key=rank) if total % 2 else max(order, key=lambda c: rank(c) % 4)
    """
    unchanged = {}
    exec(Path(write("mine.py", source)).read_text(), unchanged)
    in_python = durak.Strategy(lead=unchanged["lead"])
    assert wins("mine.py", "pairs") == wins(in_python, "pairs", no_compile=True)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("x = any(card & view.trumps for card in each(view.hand))", "Write a for loop"),
        ("x = {1: [view.hand]}; x.setdefault(2, []).append(3)", "a dict cannot hold lists"),
        ("x = WORTH[6]", "a dict at the top level"),
        ("x = max(each(view.hand), key=lambda c: c + y, default=0)", "Keep the best so far"),
    ],
)
def test_an_idiom_that_cannot_compile_gets_its_line_and_a_cure(write, line, cure):
    top = "from durak import *\nWORTH = {6: 1}\ndef lead(view):\n    y = view.seat"
    write("mine.py", f"{top}\n    {line}\n    return lowest(view.hand) if x else y")
    with pytest.raises(durak.InputError, match=f"line 5: .*{cure}"):
        wins("mine.py", "pairs")


@pytest.mark.parametrize("name", ["expert", "master"])
def test_borrowed_moves_are_the_built_in_players(write, name):
    write("mine.py", f"import durak\nlead = defend = throw_in = pass_on = durak.{name}_move")
    table = {"variant": "perevodnoy", "games": 100}
    expected = wins(name, "pairs", **table)
    assert wins("mine.py", "pairs", **table) == expected
    assert wins("mine.py", "pairs", no_compile=True, **table) == expected


@pytest.mark.slow
def test_the_starter_and_the_examples_beat_pairs(command):
    command("new mine.py")
    for file, games in (
        ("mine.py", 20_000),
        (EXAMPLES / "monte_carlo.py", 500),
        (EXAMPLES / "stubborn.py", 500),
    ):
        assert durak.run([file, "pairs"], **SMALL | {"games": games}).table.loss_high[0] < 0.48
    monte_carlo = f"{EXAMPLES / 'monte_carlo.py'}:deals=3"
    assert wins(monte_carlo, "pairs", games=6) == wins(
        monte_carlo, "pairs", games=6, no_compile=True
    )


def test_an_object_that_does_not_compile_is_shown_at_its_own_line():
    mine = durak.Strategy(lead=lambda view: view.hnad)
    with pytest.raises(durak.InputError, match=r"(?s)test_projects\.py, line .*view\.hnad"):
        wins(mine, "pairs")


def test_a_notebooks_strategy_is_given_no_command_that_cannot_be_typed():
    mine = durak.Strategy(lead=lambda view, high=3: durak.lowest(view.hand))
    tuned = durak.tune(mine, against="pairs", games=20, generations=1, seed=1).verdict
    assert tuned.splitlines()[-1].startswith("high=")
