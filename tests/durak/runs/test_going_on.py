"""A stored run is data, and goes on only with players who are named again and have not changed."""

import pickle
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from support import ONE_TABLE, ROOT, SMALL

import durak
from durak.runs import play_checks
from durak.storage.record import read_run, write_run
from strategies.tips.catalogue import HEURISTICS

pytestmark = pytest.mark.usefixtures("without_pictures")

MINE = """
    import pathlib, durak
    pathlib.Path("ran").touch()
    def lead(view, high=0): return durak.highest(view.hand) if high else durak.lowest(view.hand)
"""
BOT = """
    import json, pathlib, random, sys
    for line in sys.stdin:
        if legal := json.loads(line).get("legal"):
            print(json.dumps({"move": %s}), flush=True)
"""
PROGRAM = f"exec:{shlex.quote(sys.executable)} bot.py"


def contents(folder="o"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edited(folder="o", player=0, study=(), **fields):
    """As someone could, who knows the format."""
    stored = read_run(Path(folder))
    stored.encoded_study["strategies"][player] |= fields
    stored.encoded_study.update(study)
    write_run(Path(folder), stored)


def last_command(text):
    return shlex.split(text.splitlines()[-1].removeprefix("durak "))


@pytest.mark.parametrize(
    ("line", "again"),
    [
        (f"run {ONE_TABLE} -s pairs -s", "run --games 40"),
        ("run --deck 36 --variant five --lineup", "run --no-compile"),
        (f"run {ONE_TABLE} -s pairs --field", "run --by seat"),
        ("compare --players 2 --weak lowest --strong", "compare"),
        ("sweep --vary hand_size=4,5 --strong pairs --weak", "sweep --max-draws 90%"),
        ("duel pairs", "duel --move-time 20s"),
        ("tournament -s pairs -s", "tournament --format csv"),
        ("series --players 2 -s", "series"),
        ("tune hoarder --generations 1 --against", "tune hoarder --generations 2"),
        (f"report {ONE_TABLE} -s pairs -s", "report --title Ours"),
    ],
)
def test_a_stored_plug_in_runs_only_by_the_command_that_the_refusal_prints(
    command, write, line, again
):
    name = f"v 2={write('my bot.py', MINE)}:high=1" + ",pairs" * line.endswith("--lineup")
    assert command(line, name, "--games", 20, "--out", "my run").status == 0
    Path("ran").unlink()
    before = contents("my run")
    refused = command(again, "--out", "my run")
    assert (refused.status, "name it again" in refused.words) == (2, True), refused.err
    assert contents("my run") == before
    assert command("report", "my run").status == 0
    assert not Path("ran").exists()
    assert set(again.split()[1:]) <= set(last_command(refused.err))
    resumed = command("", *last_command(refused.err))
    assert (resumed.status, Path("ran").exists()) == (0, True), resumed.err


def test_a_notebooks_strategy_is_not_stored_and_its_refusal_is_a_call(monkeypatch):
    mine = durak.Strategy(lead=lambda view: durak.highest(view.hand))
    monkeypatch.setattr(sys.modules["__main__"], "mine", mine, raising=False)
    durak.run([mine, "pairs"], **SMALL, out="o")
    assert read_run(Path("o")).encoded_study["strategies"][0]["source"] == ""
    with pytest.raises(durak.InputError) as refused:
        durak.run(out="o", games=3000)
    call = str(refused.value).splitlines()[-1]
    assert call == "durak.run(strategies=[mine, 'pairs'], games=3000, out='o')"
    assert eval(call).table.games[0] == 3000


@pytest.mark.parametrize("line", ["run --out o/seats", "report --out o", "report o", "show o"])
def test_an_older_runs_pickle_is_never_loaded(command, monkeypatch, line):
    shutil.copytree(ROOT / "tests/stored/format-2/notebook-identity", "o/seats")
    monkeypatch.setattr("strategies.plugins.scripts.thawed", pytest.fail)
    monkeypatch.setattr(pickle, "Unpickler", None)
    done = command(line)
    assert (done.status, "cannot go on" in done.words) == (
        (2, True) if "--" in line else (0, False)
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "learned", "name": PROGRAM},
        {"kind": "learned", "name": "master", "file": "mine.py"},
        {"kind": "learned", "name": "master"},
        {"name": PROGRAM},
        {"name": "mine.py"},
        {"file": "mine.py"},
        {"kind": "plug-in"},
        {"kind": "plug-in", "name": "(file)", "file": PROGRAM},
        {"kind": "wizard"},
        {"label": None},
        {"values": {"a": "b"}},
        {"helpers": 3},
        {"kind": "program", "name": PROGRAM, "check": [10**12, ""]},
    ],
    ids=repr,
)
def test_a_player_with_impossible_fields_is_damage(command, write, fields):
    write("mine.py", MINE), write("bot.py", MINE)
    command(f"run -s pairs {ONE_TABLE} --games 10 --out o")
    edited(**fields)
    for line in ("run --out o", "show o", "report o"):
        done = command(line)
        assert (done.status, "is damaged" in done.err) == (2, True), done.err
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "change",
    [
        {"alias": "mine.py:high"},
        {"alias": f"{PROGRAM} "},
        {"values": {"mine.py:high": 1}},
        {"study": {"others": ["mine.py", PROGRAM]}},
    ],
    ids=repr,
)
def test_no_other_field_is_taken_for_a_file_or_a_command(command, write, change):
    write("mine.py", MINE), write("bot.py", MINE)
    command("tune hoarder --games 2 --generations 1 --out o")
    edited(player=1, **change)
    for line in ("show o", "report o", "tune hoarder --out o"):
        assert command(line).status in (0, 2)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("sample", "change", "line"),
    [
        ("format-3/tune", {"parameters": {}}, "report o"),
        ("format-3/teams", {"study": {"has_field": False, "lineup": [7] * 4}}, "run --out o"),
        (
            "format-2/tips",
            {"study": {"found": [[min(HEURISTICS), 0, "open('x')", 9]]}},
            "tips --out o",
        ),
    ],
)
def test_fields_that_do_not_fit_the_study_are_damage(command, sample, change, line):
    shutil.copytree(ROOT / "tests/stored" / sample, "o")
    edited(**change)
    for each in (line, "show o"):
        done = command(each)
        assert (done.status, "is damaged" in done.err) == (2, True), done.err


@pytest.mark.usefixtures("with_short_checks")
def test_a_program_that_was_edited_or_plays_otherwise_is_refused(command, write):
    def extend(games):
        return command(f"run {ONE_TABLE} --games {games} --out o -s pairs -s", PROGRAM)

    source = BOT % "legal[int(pathlib.Path('choice').read_text())]"
    write("bot.py", source), write("choice", "0")
    assert extend(4).status == 0
    before = contents()
    write("bot.py", f"{source}    # Edited.")
    assert "the program bot has been edited" in extend(8).words
    write("bot.py", source), write("choice", "-1")
    assert "makes other moves on the same deals" in extend(8).words
    assert contents() == before
    write("choice", "0")
    extended = extend(8)
    assert (extended.status, "Warning" in extended.err) == (0, False)


@pytest.mark.usefixtures("with_short_checks")
def test_a_bot_whose_games_never_repeat_goes_on_when_it_is_named_again(command, write):
    write("bot.py", BOT % "random.choice(legal)")
    for games in (4, 8):
        done = command(f"run {ONE_TABLE} --games {games} --out o -s pairs -s", PROGRAM)
        assert (done.status, "does not repeat its games" in done.words) == (0, games == 4)
    assert read_run(Path("o")).encoded_study["strategies"][1]["check"] == [0, ""]


def test_a_run_that_finds_its_games_unrepeatable_records_that(write):
    lead = "def lead(view): return (lowest if next(calls) % 3 else highest)(view.hand)"
    write("mine.py", f"import itertools\nfrom durak import *\ncalls = itertools.count()\n{lead}")
    result = durak.run(["mine.py", "pairs"], **SMALL | {"games": 200}, no_compile=True, out="o")
    assert "cannot be replayed" in " ".join(result.notes)
    assert read_run(Path("o")).encoded_study["strategies"][0]["check"] == [0, ""]


def test_a_slow_bot_is_checked_on_fewer_games(command, write, monkeypatch):
    monkeypatch.setattr(play_checks, "SECONDS", 0)
    write("bot.py", BOT % "legal[0]")
    command(f"run {ONE_TABLE} --games 2 --out o -s pairs -s", PROGRAM)
    assert read_run(Path("o")).encoded_study["strategies"][1]["check"][0] == 2


@pytest.mark.usefixtures("with_short_checks")
def test_a_notebooks_code_dict_and_policy_are_checked_by_play():
    how = {"lead": durak.lowest, "last": False}

    def choose(_, mask):
        return mask.nonzero()[0][-how["last"]]

    by_dict = durak.Strategy(lead=lambda view: how["lead"](view.hand))
    by_code = [durak.Strategy(lead=lambda view: durak.lowest(view.hand))]
    players = {"dict": lambda: by_dict, "code": lambda: by_code[0]}
    players["policy"] = lambda: durak.policy(choose)

    def play(name, games):
        options = SMALL | {"games": games, "no_compile": name == "dict", "out": name}
        return durak.run([players[name](), "pairs"], **options)

    for name in players:
        play(name, 4)
        assert not any("Warning" in note or "cannot" in note for note in play(name, 8).notes)
    how |= {"lead": durak.highest, "last": True}
    by_code[0] = durak.Strategy(lead=lambda view: durak.highest(view.hand))
    for name in players:
        with pytest.raises(durak.InputError, match="makes other moves"):
            play(name, 12)


def test_a_check_is_the_same_in_any_study_compiled_or_not(write):
    write("mine.py", MINE)
    durak.run(["mine.py", "lowest"], **SMALL, out="a")
    durak.duel("mine.py", "hoarder", games=4, seed=2, no_compile=True, out="b")
    durak.tune("mine.py", games=4, generations=1, out="c")
    checks = [read_run(Path(name)).encoded_study["strategies"][0]["check"] for name in "abc"]
    assert checks[0] == checks[1] == checks[2]


@pytest.mark.usefixtures("with_short_checks")
def test_a_training_against_a_changed_program_does_not_go_on(command, write):
    write("bot.py", BOT % "legal[int(pathlib.Path('choice').read_text())]")
    for choice, status in (("0", 0), ("0", 0), ("-1", 2)):
        write("choice", choice)
        done = command("learn x.npz --games 4 --against", PROGRAM)
        assert done.status == status, done.err
    assert "makes other moves" in done.words


@pytest.mark.parametrize("question", ["run", "report"])
def test_the_advice_after_ctrl_c_is_a_command_that_resumes(command, write, monkeypatch, question):
    def stop(*_):
        raise KeyboardInterrupt

    line = f"{question} -s {write('mine.py', MINE)} -s pairs {ONE_TABLE} --games 50 --overwrite"
    with monkeypatch.context() as patch:
        patch.setattr("durak.runs.execute.run_jobs", stop)
        stopped = command(line, "--out", "my run")
    again = last_command(stopped.err)
    assert (stopped.status, again[0], again[-2:]) == (130, question, ["--out", "my run"])
    assert "--overwrite" not in again
    assert command("", *again).status == 0
    assert durak.show("my run" + "/strategies" * (question == "report")).table.games[0] == 50
