import shlex

import pytest

import durak
from reports.runs import execute
from strategies.registry import find
from strategies.tuning import MOST_STEPS, Search

TUNE = "tune hoarder --games 200 --seed 1 --format json"


def searched(start, loss, rounds):
    search = Search(find(start), 1)
    for done in range(rounds):
        candidates = search.candidates()
        search.tell([loss(each.parameters, done) for each in candidates])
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
    assert f"Played {3 * 12 * 200 + 2 * 20 * 200:,} games" in resumed.words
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
