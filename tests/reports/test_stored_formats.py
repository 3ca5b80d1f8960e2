"""Runs that earlier releases stored open, resume and extend."""

import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT

import durak
from reports.questions.compare.scoring import CompareScorer
from reports.questions.show import open_run
from reports.runs.record import read_run, write_run
from simulator.batch.scoring import moments_of, sums_of_products

STORED = ROOT / "tests" / "stored"
every_sample = pytest.mark.parametrize(
    "sample",
    [path.parent.relative_to(STORED) for path in sorted(STORED.rglob("expected.csv"))],
    ids=str,
)


pytestmark = pytest.mark.usefixtures("without_pictures")


def restored(sample):
    """Copies the run to the folder o, with the files that it names. Returns its command."""
    Path("o").mkdir()
    shutil.copy(STORED / sample / "run.sqlite", "o")
    study = open_run(Path("o")).study
    for player in study.strategies:
        if player.source:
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


@every_sample
def test_it_opens(sample):
    restored(sample)
    assert_as_released(durak.show("o").table, sample)


@every_sample
def test_it_resumes_and_extends_to_the_bytes_of_a_fresh_run(command, sample):
    line = restored(sample)
    resumed = command("", *line, "--out=o")
    assert_as_released(resumed.table, sample)
    assert "Played 0 games" in resumed.words
    more = "--generations=5" if line[0] == "tune" else "--games=6000"
    extended = command("", *line, "--out=o", more)
    assert "stored. Played" in extended.words or line[0] == "tune"
    assert extended[:2] == (0, command("", *line, more).out)
    assert extended.out == command("show o --format=csv").out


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
