"""Runs that earlier releases stored open, resume and extend."""

import gzip
import re
import runpy
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT, SMALL

import durak
from durak.questions.compare.scoring import CompareScorer
from durak.questions.show.question import open_run
from durak.storage.record import read_run, write_run
from simulator.batch.scoring import moments_of, sums_of_products
from strategies.network.weights_file import read_weights
from strategies.registry import find

STORED = ROOT / "tests" / "stored"
SAMPLES = [each.parent.relative_to(STORED).as_posix() for each in STORED.rglob("expected.csv")]
SAMPLES.sort()
# Their plug-ins have no hash of text and values. The last holds a program.
UNCHECKABLE = ["format-1/run"] + [
    f"format-2/{name}"
    for name in ("helpers", "one-function", "one-function-open", "run", "outside")
]
# An older tuning goes on from its best values, and so not to those of a fresh one.
RESTARTED = ["format-2/tune", "format-2/tune-master"]
GO_ON = [
    each for each in SAMPLES if each not in UNCHECKABLE and not re.search("notebook|policy", each)
]


pytestmark = pytest.mark.usefixtures("without_pictures")


def restored(sample):
    """Copies the run to the folder o, with the files that it names. Returns its command."""
    shutil.copytree(STORED / sample, "o")
    for file in (*Path("o").glob("*.npz"), *Path("o").glob("bot.*")):
        shutil.copy(file, ".")
    study = open_run(Path("o")).study
    for player in study.players:
        if player.file.endswith(".py"):
            Path(player.file).write_text(player.source, encoding="utf-8")
        for path, text in player.helpers.items():
            Path(path).write_text(text, encoding="utf-8")
    for meter in study.meters:
        Path(meter.file).write_text(meter.source, encoding="utf-8")
    for rules in study.grid.variants:
        if rules.file:
            Path(rules.file).write_text(rules.file_text, encoding="utf-8")
    return [*shlex.split(study.command_line())[1:], "--format=csv"]


def assert_as_released(table, sample):
    expected = pd.read_csv(STORED / sample / "expected.csv")
    if "example" in expected:  # Its words may change, but not its cards.
        table, expected = (
            each.assign(example=each.example.str.findall(r"\w*[♣♦♥♠]"))
            for each in (table, expected)
        )
    if "measure" in expected and "seat" in expected:  # A measure of a game has no seat.
        expected = expected.astype({"seat": "Int64"})
        table = table.astype({"seat": "Int64"})
    pd.testing.assert_frame_equal(table[expected.columns], expected, atol=1e-9, check_dtype=False)


@pytest.mark.parametrize("sample", SAMPLES)
def test_it_opens(sample):
    restored(sample)
    assert_as_released(durak.show("o").table, sample)


@pytest.mark.parametrize("sample", GO_ON)
@pytest.mark.slow
def test_it_resumes_and_extends_to_the_bytes_of_a_fresh_run(command, sample):
    line = restored(sample)
    resumed = command("", *line, "--out=o")
    assert_as_released(resumed.table, sample)
    assert "Played 0 games" in resumed.words
    more = "--generations=5" if line[0] == "tune" else "--games=6000"
    more = "--games=40" if sample.endswith("program") else more
    extended = command("", *line, "--out=o", more)
    assert "stored. Played" in extended.words or line[0] in ("tune", "tips")
    assert extended[:2] == (0, command("", *line, more).out) or sample in RESTARTED
    assert extended.out == command("show o --format=csv").out


@pytest.mark.parametrize("version", [2, 3])
def test_an_unfinished_training_goes_on_to_the_weights_of_a_whole_one(version):
    assert "Learned from 512 games" in " ".join(training_goes_on(version, "identity").notes)
    assert find("x.npz").source_hash == "fc774a863e061b3bb845"
    assert read_weights("x.npz").config.against[0].check.games == 200


def test_an_older_training_against_a_plug_in_plays_but_does_not_go_on():
    with pytest.raises(durak.InputError, match="kept too little to tell"):
        training_goes_on(1, "helpers")
    assert durak.run("x.npz", **SMALL | {"games": 10}).table.games[0] == 10
    assert durak.learn("y.npz", start="x.npz", games=10).finished


def training_goes_on(version, sample):
    restored(f"format-2/{sample}")
    shutil.copy(STORED / "format-2/compare-learn/small.npz", ".")
    stopped = gzip.decompress((STORED / f"weights-{version}/unfinished.npz.gz").read_bytes())
    Path("x.npz").write_bytes(stopped)
    return durak.learn("x.npz", start="small.npz", against="mine.py", games=1024)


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


@pytest.mark.parametrize("sample", UNCHECKABLE)
def test_an_older_run_of_a_player_that_cannot_be_checked_does_not_go_on(command, sample):
    if sample.endswith("outside") and not shutil.which("node"):
        pytest.skip("needs node")
    line = restored(sample)
    before = Path("o/run.sqlite").read_bytes()
    refused = command("", *line, "--out=o", "--games=6000")
    assert (refused.status, "kept too little to tell" in refused.words) == (2, True), refused.err
    assert Path("o/run.sqlite").read_bytes() == before


def bold():
    return runpy.run_path(str(STORED / "format-2/notebook/cell.py"), run_name="__main__")["bold"]


def first():
    return durak.policy(lambda observation, mask: mask.argmax())


@pytest.mark.parametrize(
    ("sample", "make"),
    [
        ("format-2/notebook", bold),
        ("format-2/notebook-identity", bold),
        ("format-2/policy", first),
        ("format-3/notebook", bold),
        ("format-3/policy", first),
    ],
)
def test_a_notebooks_run_goes_on_only_if_it_has_a_check(monkeypatch, sample, make):
    restored(sample)
    pool = [make(), "pairs"]
    monkeypatch.setattr(sys.modules["__main__"], make.__name__, pool[0], raising=False)
    if sample.startswith("format-2"):
        with pytest.raises(durak.InputError, match="kept too little to tell"):
            durak.run(pool, out="o", games=500)
    else:
        extended = durak.run(pool, out="o", games=500)
        assert "games stored" in " ".join(extended.notes)
        assert extended.table.equals(durak.run(pool, **SMALL | {"games": 500}).table)


def test_an_older_run_of_a_plug_in_gets_its_check_unless_the_file_has_changed(command):
    line = [*restored("format-2/identity"), "--out=o"]
    tools = Path("tools.py").read_text()
    Path("tools.py").write_text(tools.replace("12", "13"))
    assert "mine.py has been edited" in command("", *line).words
    Path("tools.py").write_text(tools)
    assert command("", *line).status == 0
    fresh = read_run(STORED / "format-3/plug-in").encoded_study["strategies"][0]
    assert read_run(Path("o")).encoded_study["strategies"][0] == fresh
    assert fresh["check"][0] == 200


@pytest.mark.parametrize("sample", [each for each in SAMPLES if each < "format-3"])
def test_the_migration_gives_a_run_that_is_written_and_read_back_unchanged(sample):
    restored(sample)
    write_run(Path("o"), read_run(Path("o")))
    assert b"pickle" not in Path("o/run.sqlite").read_bytes()
    assert_as_released(durak.show("o").table, sample)


@pytest.mark.parametrize("name", ["compare", "duel", "series", "tournament"])
def test_options_that_are_left_out_take_their_stored_values(command, name):
    shutil.copytree(ROOT / "tests" / "stored" / "format-1" / name, "o")
    resumed, expected = command(f"{name} --out o --format csv"), pd.read_csv("o/expected.csv")
    assert "Played 0 games" in resumed.words
    pd.testing.assert_frame_equal(resumed.table[expected.columns], expected, check_dtype=False)


@pytest.mark.parametrize("name", ["format-2/compare", "format-2/sweep", "format-1/series"])
def test_older_runs_show_new_measures_as_not_recorded(command, name):
    shutil.copytree(ROOT / "tests/stored" / name, "o")
    assert "not recorded" in command("show o --all").words
    assert command("show o --format json").status == command("report o").status == 0
