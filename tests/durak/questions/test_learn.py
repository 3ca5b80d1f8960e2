"""`durak learn`: training a file, stopping and going on."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import ONE_TABLE, ROOT, SMALL, is_a_lock

import durak
from durak.questions.learn import training_run
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.writing import FileInUse
from strategies.network.weights import weights_hash
from strategies.network.weights_file import TrainingConfig, read_weights

QUICK = {"games": 1500, "seed": 1}


pytestmark = pytest.mark.usefixtures("without_pictures")


def test_it_learns_from_scratch_and_finds_a_weakness():
    result = durak.learn("new.npz", start="scratch", against="hoarder", games="20k", seed=1)
    exam = result.table.set_index("opponent")
    assert list(exam.index) == ["its untrained start", "expert", "hoarder"]
    assert (exam.gain_low.drop("expert") > 0).all()
    curve = result.tables["curve"]
    assert curve.loss_high.iloc[-1] < curve.loss_low.iloc[0]
    assert "how exploitable it is" in result.verdict
    assert list(result.figures) == ["learning_curve"]
    assert [path.name for path in Path().iterdir() if not is_a_lock(path)] == ["new.npz"]


def test_the_file_is_the_same_at_any_thread_count_and_after_a_stop(command, monkeypatch):
    line = "learn --variant classic,perevodnoy --players 2-3 --games 3000 --format csv"
    whole = command(line, "one.npz", "--threads", 1, "--seed", 1)
    write_whole = training_run.write_whole

    def stop_after_writing(path, content):
        write_whole(path, content)
        if read_weights(str(path)).games_done > 1000:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(training_run, "write_whole", stop_after_writing)
        patch.setattr(training_run, "CHECKPOINT_SECONDS", 0)
        patch.setattr(training_run, "PAUSE_IN_WRITES", 0)
        stopped = command(line, "three.npz", "--threads", 3, "--seed", 1)
    assert (stopped.status, "goes on from three.npz" in stopped.err) == (130, True)
    played = command(f"run -s three.npz {ONE_TABLE} --games 10")
    assert (played.status, "three.npz is unfinished" in played.err) == (0, True)
    resumed = command(line, "three.npz", "--threads", 3)
    assert "Learned from 1,976 games" in resumed.words
    assert Path("one.npz").read_bytes() == Path("three.npz").read_bytes()
    assert resumed.table.loss_share.equals(whole.table.loss_share)


def test_ctrl_c_keeps_the_last_epoch_though_no_checkpoint_was_due(monkeypatch):
    monkeypatch.setattr(training_run, "CHECKPOINT_SECONDS", 1000)
    config, kept = TrainingConfig((Setting(PRESETS["classic"], 36, 2),), 3000, 1, "scratch"), []

    def tick(games):
        if games > 2000:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as threads, pytest.raises(KeyboardInterrupt):
        training_run.train(training_run.at_the_start(config, None), kept.append, [], threads, tick)
    assert [file.games_done for file in kept] == [256, 1792]
    assert weights_hash(kept[-1].state.laid_over({})) == weights_hash(kept[-1].weights)


def test_a_training_is_kept_within_an_epoch_and_goes_on_to_the_same_weights(monkeypatch):
    monkeypatch.setattr(training_run, "EPOCHS", 2)
    monkeypatch.setattr(training_run, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(training_run, "PAUSE_IN_WRITES", 0)
    config, kept = TrainingConfig((Setting(PRESETS["classic"], 36, 2),), 2000, 1, "scratch"), []

    def trained(file, keep):
        with ThreadPoolExecutor(2) as threads:
            return training_run.train(file, keep, [], threads, lambda _: None).to_bytes()

    whole = trained(training_run.at_the_start(config, None), kept.append)
    assert [file.games_done for file in kept] == [*range(256, 2000, 256), 2000]
    for stopped in kept[1], kept[5]:
        Path("x.npz").write_bytes(stopped.to_bytes())
        assert trained(read_weights("x.npz"), lambda _: None) == whole


def test_a_scanner_that_holds_the_file_does_not_end_the_training(monkeypatch):
    write_whole, refusals = training_run.write_whole, [FileInUse()]

    def write_unless_held(path, content):
        if refusals:
            raise refusals.pop()
        write_whole(path, content)

    monkeypatch.setattr(training_run, "write_whole", write_unless_held)
    durak.learn("a.npz", **QUICK)
    assert (refusals, read_weights("a.npz").is_finished) == ([], True)


def test_an_early_ctrl_c_says_that_the_old_file_is_still_there(command, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    before = Path(shutil.copy(ROOT / "tests/stored/weights-1/sample.npz", "a.npz")).read_bytes()
    monkeypatch.setattr(training_run, "Trainer", stop)
    assert "Nothing was saved yet, so a.npz is as it was." in command("learn a.npz --overwrite").err
    assert Path("a.npz").read_bytes() == before


def test_another_training_or_another_file_is_not_replaced_unasked(command, write):
    durak.learn("a.npz", **QUICK)
    write("notes.npz", "mine")
    for line, cause in {
        "learn a.npz --games 99": "--games 1500",
        "learn a.npz --games 1500 --players 3": "other tables",
        "learn a.npz --start a.npz --overwrite": "another file",
        "learn notes.npz --overwrite": "not written by durak learn",
        "learn b.npz --start pairs": "master, scratch or an .npz file",
        "learn b.txt": "ends in .npz",
    }.items():
        refused = command(line)
        assert (refused.status, cause in refused.err) == (2, True), refused.err
    assert sorted(path.name for path in Path().iterdir() if not is_a_lock(path)) == [
        "a.npz",
        "notes.npz",
    ]
    assert durak.learn("b.npz", start="a.npz", **QUICK).table.opponent[0] == "a"


def test_an_opponents_fault_is_named(write):
    write("bad.py", "def lead(view): return 0")
    with pytest.raises(durak.StrategyError, match="bad made an illegal lead"):
        durak.learn("a.npz", against="bad.py", **QUICK)


def test_new_weights_stop_only_the_runs_that_used_the_old_ones(command):
    durak.learn("a.npz", **QUICK)
    lines = {
        name: f"run -s {name} -s pairs {ONE_TABLE} --out {name[0]}"
        for name in ("a.npz:slips=0.1", "master")
    }
    assert [command(line, "--games", 100).status for line in lines.values()] == [0, 0]
    durak.learn("a.npz", **QUICK | {"seed": 2}, overwrite=True)
    refused, extended = (command(line, "--games", 200) for line in lines.values())
    assert ("other weights for a:slips=0.1" in refused.err, extended.status) == (True, 0)
    Path("a.npz").unlink()
    assert "trained from master for 1,500 games" in durak.report("a").read_text(encoding="utf-8")


def test_far_rules_get_a_note():
    def notes(player, **table):
        return " ".join(durak.run(player, **SMALL | {"games": 10} | table).notes)

    durak.learn("a.npz", **QUICK)
    assert "learned nothing like" not in notes("a.npz", variant="five") + notes(
        "master", variant="transfer"
    )
    assert "a.npz learned nothing like podkidnoy" in notes("a.npz", variant="podkidnoy")
    assert "master learned nothing like" in notes("master", deck=12)
