"""Runs that earlier releases stored open, resume and extend."""

import gzip
import runpy
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT

import durak
from durak.questions.compare.scoring import CompareScorer
from durak.questions.show import open_run
from durak.runs.record import read_run, write_run
from simulator.batch.scoring import moments_of, sums_of_products
from strategies.plugins.scripts import has_native_bytecode
from strategies.registry import find

STORED = ROOT / "tests" / "stored"
SAMPLES = [path.parent.relative_to(STORED) for path in sorted(STORED.rglob("expected.csv"))]
NOTEBOOK = Path("format-2/notebook")


pytestmark = pytest.mark.usefixtures("without_pictures")


def restored(sample):
    """Copies the run to the folder o, with the files that it names. Returns its command."""
    shutil.copytree(STORED / sample, "o")
    for weights in Path("o").glob("*.npz"):
        shutil.copy(weights, ".")
    study = open_run(Path("o")).study
    for player in study.players:
        if player.file.endswith(".py"):
            Path(player.file).write_text(player.source, encoding="utf-8")
        for path, text in player.helpers.items():
            Path(path).write_text(text, encoding="utf-8")
    for rules in study.grid.variants:
        if rules.file:
            Path(rules.file).write_text(rules.file_text, encoding="utf-8")
    return [*shlex.split(study.command_line())[1:], "--format=csv"]


def assert_as_released(table, sample):
    expected = pd.read_csv(STORED / sample / "expected.csv")
    pd.testing.assert_frame_equal(table[expected.columns], expected, atol=1e-9, check_dtype=False)


@pytest.mark.parametrize("sample", SAMPLES, ids=str)
def test_it_opens(sample):
    restored(sample)
    assert_as_released(durak.show("o").table, sample)


@pytest.mark.parametrize("sample", [each for each in SAMPLES if each != NOTEBOOK], ids=str)
def test_it_resumes_and_extends_to_the_bytes_of_a_fresh_run(command, sample):
    line = restored(sample)
    resumed = command("", *line, "--out=o")
    assert_as_released(resumed.table, sample)
    assert "Played 0 games" in resumed.words
    more = "--generations=5" if line[0] == "tune" else "--games=6000"
    extended = command("", *line, "--out=o", more)
    assert "stored. Played" in extended.words or line[0] in ("tune", "tips")
    assert extended[:2] == (0, command("", *line, more).out)
    assert extended.out == command("show o --format=csv").out


@pytest.mark.parametrize("is_named", [True, False])
def test_a_notebooks_run_extends_with_or_without_its_strategy(monkeypatch, is_named):
    if not is_named and sys.version_info[:2] != (3, 11):
        pytest.skip("the sample holds bytecode of Python 3.11")
    restored(NOTEBOOK)
    bold = runpy.run_path("o/cell.py", run_name="__main__")["bold"]
    monkeypatch.setattr(sys.modules["__main__"], "bold", bold, raising=False)
    extended = durak.run([bold, "pairs"] if is_named else None, out="o", games=600)
    table = {"variant": "classic,perevodnoy", "players": 2, "deck": 36, "seed": 1}
    assert "Found 800 games stored" in " ".join(extended.notes)
    assert extended.table.equals(durak.run([bold, "pairs"], games=600, **table).table)


def test_an_unfinished_training_goes_on_to_the_weights_of_a_whole_one():
    restored("format-2/helpers")
    shutil.copy(STORED / "format-2/compare-learn/small.npz", ".")
    stopped = gzip.decompress((STORED / "weights-1/unfinished.npz.gz").read_bytes())
    Path("x.npz").write_bytes(stopped)
    result = durak.learn("x.npz", start="small.npz", against="mine.py", games=1024)
    assert "Learned from 512 games" in " ".join(result.notes)
    assert find("x.npz").source_hash == "37ab597eeaa8d6394c1a"


def test_an_unfinished_run_resumes(command):
    line = restored("format-1/unfinished")
    assert not durak.show("o").finished
    assert command("", *line, "--out=o")[:2] == (0, command("", *line).out)


def test_a_run_of_another_engine_version_opens_but_does_not_go_on(command):
    line = restored("format-1/duel")
    write_run(Path("o"), replace(read_run(Path("o")), engine_version=0))
    before = Path("o/run.sqlite").read_bytes()
    refused = command("", *line, "--out=o")
    assert (refused.status, "another engine version" in refused.err) == (2, True)
    assert Path("o/run.sqlite").read_bytes() == before
    assert_as_released(durak.show("o").table, "format-1/duel")


def test_a_new_group_of_observations_starts_where_an_old_run_stopped(command, monkeypatch):
    line = [*restored("format-1/compare"), "--games=6000"]
    fresh, score = command("", *line).out, CompareScorer.__call__
    stored_deals = read_run(Path("o")).tallies[0].deals

    def score_more(scorer, block):
        more = sums_of_products("new", {"bouts": block.outcomes["bouts"][:, 0]})
        return score(scorer, block) | more

    monkeypatch.setattr(CompareScorer, "__call__", score_more)
    assert command("", *line, "--out=o").out == fresh
    tally = read_run(Path("o")).tallies[0]
    assert moments_of(tally, "new").deals == tally.deals - stored_deals > 0
    monkeypatch.setattr(CompareScorer, "__call__", score)
    assert "no longer made: new" in command("", *line, "--out=o", "--games=9000").err


@pytest.mark.parametrize("rule", [{"jokers": "no"}, {"defence": "twice"}])
def test_a_rule_that_we_do_not_know_is_refused_as_newer(command, rule):
    line = restored("format-2/duel")
    stored = read_run(Path("o"))
    stored.encoded_study["grid"]["variants"][0] |= rule
    write_run(Path("o"), stored)
    for refused in (command("show o"), command("", *line, "--out=o")):
        assert (refused.status, "from a newer release" in refused.err) == (2, True)


def test_an_old_run_of_a_one_function_bot_is_not_mixed_with_its_right_games(command):
    refused = command("", *restored("format-2/one-function-open"), "--out=o", "--games=600")
    assert refused.status == 2
    assert "took throw_in in mine.py for a helper" in refused.words


def with_stored_player(change):
    stored = read_run(Path("o"))
    for player in stored.encoded_study["strategies"]:
        if player["file"]:
            player |= change(player)
    write_run(Path("o"), stored)


def test_an_old_fingerprint_is_accepted_in_silence_or_doubted_after_an_upgrade(command):
    line = [*restored("format-2/helpers"), "--out=o"]
    shutil.copy("o/run.sqlite", "as stored")
    assert ("Warning" in command("", *line).err) == (sys.version_info[:2] != (3, 11))
    shutil.copy("as stored", "o/run.sqlite")
    with_stored_player(lambda player: {"source_hash": "0" + player["source_hash"]})
    shutil.copy("o/run.sqlite", "upgraded")
    doubted = command("", *line, "--games=500")
    assert (doubted.status, "an upgrade of Python" in doubted.words) == (0, True)
    shutil.copy("upgraded", "o/run.sqlite")
    Path("tools.py").write_text(Path("tools.py").read_text().replace("6", "7"))
    assert "mine.py has been edited" in command("", *line).words


def test_an_old_fingerprint_is_not_doubted_where_data_may_have_changed(command):
    line = [*restored("format-2/helpers"), "--out=o"]
    source = Path("mine.py").read_text() + "\nopen(__file__).close()\n"
    Path("mine.py").write_text(source)
    with_stored_player(lambda _: {"source": source})
    refused = command("", *line)
    assert (refused.status, "reads other values, or was stored" in refused.words) == (2, True)


def test_an_old_fingerprint_that_no_python_could_change_is_held_to(command):
    line = [*restored("format-2/one-function"), "--out=o"]
    with_stored_player(lambda player: {"source_hash": "0" + player["source_hash"]})
    assert "reads other values" in command("", *line).words


def test_the_bytecode_of_another_python_is_never_loaded():
    restored(NOTEBOOK)
    source = read_run(Path("o")).encoded_study["strategies"][0]["source"]
    assert has_native_bytecode(source) == (sys.version_info[:2] == (3, 11))
    with_stored_player(lambda _: {"source": (STORED / "strategy-of-python-3.12.txt").read_text()})
    if sys.version_info[:2] != (3, 12):
        with pytest.raises(durak.InputError, match="made by another version of Python"):
            durak.run(out="o")
