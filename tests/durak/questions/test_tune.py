""""""

import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, SMALL
from threadpoolctl import threadpool_limits

import durak
from durak.questions.show.question import open_run
from durak.runs import execute
from durak.storage.record import read_run
from strategies.registry import find
from strategies.tuning import MOST_STEPS, Search

TUNE = "tune hoarder --games 200 --seed 1 --format json"


def searched(start, loss, rounds):
    search = Search(find(start), 1)
    for done in range(rounds):
        trials = search.next_trials()
        search.tell(trials, [loss(search.candidate(each).parameters, done) for each in trials])
        if search.is_settled:
            break
    return search, done


def test_flat_losses_end_the_search_within_the_bounds():
    search, rounds = searched("hoarder", lambda _, done: 0.5 + done % 7 / 100, 100_000)
    assert search.is_settled
    assert rounds < 100
    assert find(search.best.spec) == search.best


def test_a_parameter_with_no_bounds_does_not_run_away(write):
    write("mine.py", "from durak import *\ndef lead(view, deep=8): return lowest(view.hand)")
    search, _ = searched("mine.py", lambda values, _: -values["deep"], 3000)
    assert search.best.parameters["deep"] == 8 + 8 * MOST_STEPS


def test_ctrl_c_prints_the_best_so_far_and_the_same_command_resumes(command, monkeypatch):
    run_jobs, calls = execute.run_jobs, []

    def stop_in_round_four(*arguments):
        calls.append(run_jobs(*arguments))
        if len(calls) == 4:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(execute, "run_jobs", stop_in_round_four)
        stopped = command(TUNE, "--generations", 6, "--out", "o")
    (best,) = (line for line in stopped.err.splitlines() if line.startswith("-s "))
    three_rounds = durak.tune("hoarder", games=200, generations=3, seed=1).table.tuned[0]
    assert (stopped.status, shlex.split(best)) == (130, ["-s", three_rounds])
    assert best in command("show o").err
    resumed = command(TUNE, "--generations", 6, "--out", "o")
    assert f"Played {3 * 12 * 200 + 2 * (20 + 2 + 2) * 200:,} games" in resumed.words
    assert (
        resumed.out == command(TUNE, "--generations", 6).out == command("show o --format json").out
    )
    assert len(durak.show("o").figures["progress"].axes[0].lines[0].get_xdata()) == 6
    assert command("report o").status == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [("--generations 1", "already has 2 rounds"), ("--games 300", "--games 200")],
)
def test_a_stored_search_refuses_what_it_cannot_go_on_with(command, change, cause):
    command(TUNE, "--generations", 2, "--out", "o")
    refused = command(f"{TUNE} --out o {change}")
    assert (refused.status, cause in refused.err) == (2, True)


def test_a_parameter_that_changes_nothing_gains_nothing(write):
    write("mine.py", "import durak\ndef lead(view, idle=2.0): return durak.lead_pairs(view)")
    assert durak.tune("mine.py", generations=1, games=100, seed=1).table.gain[0] == 0


def test_many_parameters_take_one_path_at_any_number_of_linear_algebra_threads():
    def best(threads):
        with threadpool_limits(threads):
            return searched("expert", lambda values, _: sum(values.values()), 4)[0].best

    assert best(1) == best(2)


@pytest.fixture
def on_another_processor(monkeypatch):
    """Its eigenvectors are as right as ours, but point the other way."""
    eigh = np.linalg.eigh
    return lambda: monkeypatch.setattr(np.linalg, "eigh", lambda C: (eigh(C)[0], -eigh(C)[1]))


def test_a_stored_search_goes_on_from_its_own_rounds_on_another_processor(on_another_processor):
    durak.tune("hoarder", games=200, generations=3, seed=1, out="o")
    before = read_run(Path("o")).encoded_study
    on_another_processor()
    durak.tune("hoarder", generations=4, out="o")
    after = read_run(Path("o")).encoded_study
    assert (after["trials"][:3], len(after["trials"])) == (before["trials"], 4)
    study = open_run(Path("o")).study
    assert replace(study, players=(find("hoarder"),))._search_so_far().best.values == study.best


def test_an_older_search_without_its_trials_goes_on_from_its_best():
    shutil.copytree(ROOT / "tests/stored/format-2/tune-master", "o")
    best = read_run(Path("o")).encoded_study["best"]
    for generations in (None, 3, 4):
        assert durak.tune("master", generations=generations, out="o").finished
    after = read_run(Path("o")).encoded_study
    assert (after["restart"], len(after["losses"]), len(after["trials"])) == (best, 4, 2)


def test_tuning_a_plug_in_gains_on_fresh_deals(command):
    command("new mine.py")
    options = {"generations": 12, "games": 2000, "seed": 1}
    row = durak.tune("mine.py:deep_stock=0:high=8", **options, threads=1).table.iloc[0]
    assert row.gain_low > 0
    assert (
        durak.tune("mine.py:deep_stock=0:high=8", **options, threads=3).table.tuned[0] == row.tuned
    )
    played = durak.run(strategies=[row.tuned, "pairs"], **SMALL | {"games": 40_000}).table
    assert played.loss_share[0] == pytest.approx(row.loss_share)
    assert "no parameters" in command("tune pairs").err


def test_a_tuning_ends_against_opponents_that_it_never_met():
    result = durak.tune("hoarder", against="expert", games=1000, generations=3, seed=1)
    others = result.tables["other_opponents"].set_index("opponent")
    assert others.index.tolist() == ["master", "counter"]
    assert "does not clearly carry over to master or counter" in result.verdict
    table = {"players": 2, "deck": 36, "variant": "classic", "games": 2000, "seed": 1}
    again = durak.run(result.table.tuned[0], field="counter", **table).table
    assert others.loss_share["counter"] == pytest.approx(again.loss_share[0])
