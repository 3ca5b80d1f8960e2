import os
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, pairwise
from pathlib import Path

import pytest
from support import DURAK, ONE_TABLE

import durak
from durak.questions.show.question import open_run
from durak.storage.record import read_run
from simulator.native.compiling import on_compiling

RUN = f"run -s pairs -s lowest {ONE_TABLE} --format csv"


pytestmark = pytest.mark.usefixtures("without_pictures")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        RUN,
        "run --lineup pairs,lowest --by trumps --precision 3% --format csv",
        "compare --strong pairs --players 3 --format csv",
        "duel hoarder:keep_from=13 pairs --players 3 --format json",
        "tournament -s pairs -s lowest --format csv",
        "series -s pairs --players 2 --format csv",
    ],
)
def test_an_extended_run_equals_a_fresh_one_and_its_command_repeats_it(command, line):
    command(line, "--games", "1k", "--seed", 5, "--out", "grown")
    grown = command(line, "--games", "9k", "--out", "grown")
    fresh = command(line, "--games", "9k", "--seed", 5, "--out", "fresh")
    assert "stored. Played" in grown.err
    assert grown.out == fresh.out == command("show grown --format", line.split()[-1]).out
    assert contents("grown") == contents("fresh")
    again = shlex.split(open_run(Path("grown")).study.command_line())[1:]
    assert command("", *again, "--format", line.split()[-1]).out == fresh.out


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_resumes(command, blow):
    line = "run -s expert -s lowest --players 2-3 --deck 36 --variant five --seed 1 --format csv"
    arguments = [DURAK, *line.split(), "--games=4M", "--threads=1", "--out=o"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not (Path("o/run.sqlite").exists() and read_run(Path("o")).tallies[0].deals):
                assert process.poll() is None
                time.sleep(0.05)
            assert "Another run is using" in command(line, "--out", "o").err
        finally:
            process.send_signal(getattr(signal, blow))
        assert ("This resumes the run" in process.stderr.read()) == (blow == "SIGINT")
    assert "unfinished" in command("show o").out
    assert "unfinished" in command("show o --format csv --quiet").err
    assert not durak.show("o").finished
    games = 3 * max(tally.deals for tally in read_run(Path("o")).tallies) + 1000
    assert command(line, "--games", games, "--out", "o").out == command(line, "--games", games).out


def test_a_full_disk_leaves_the_run_to_be_resumed(command, monkeypatch):
    def no_space(_):
        raise OSError(28, "No space left on device")

    command(RUN, "--games", "1k", "--seed", 1, "--out", "o")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        failed = command(RUN, "--games", "5k", "--out", "o")
    assert (failed.status, "No space left" in failed.err) == (1, True)
    assert (
        command(RUN, "--games", "5k", "--out", "o").out
        == command(RUN, "--games", "5k", "--seed", 1).out
    )


def test_a_different_study_is_refused_by_name_and_touches_nothing(command, write):
    write("mine.py", "from durak import lead_pairs as lead")
    write("v.toml", "hand_size = 4")
    line = "run -s mine.py -s lowest --variant v.toml --players 2 --games 1k --seed 1 --out o"
    command(line)
    write("o/notes.txt", "mine")
    before = contents("o")

    def refusal(line):
        refused = command(line)
        assert (refused.status, contents("o")) == (2, before)
        return refused.err

    assert "--seed 1, not 2" in refusal(f"{line} --seed 2")
    assert "--players 2, not 2,3" in refusal(f"{line} --players 3")
    assert "1,000 games" in refusal(f"{line} --games 10")
    assert "run of durak run" in refusal("duel --out o")
    write("mine.py", "from durak import cheapest_cover as defend")
    assert "mine.py has been edited" in refusal(line)
    write("v.toml", "hand_size = 6")
    assert "hand_size in v was 4, not 6" in refusal(line)
    assert command("duel pairs lowest --out o --overwrite").status == 0
    assert {"notes.txt", "duel.csv"} <= contents("o").keys()
    assert "results.csv" not in contents("o")


def test_show_regroups_and_neither_compiles_nor_loads_a_plug_in(command, write):
    write("mine.py", "print('loaded')\nfrom durak import lead_pairs as lead")
    line = f"run -s mine.py -s lowest {ONE_TABLE} --games 1k --seed 1 --format csv"
    command(line, "--out", "o")
    both = command(line, "--by", "strategy,seat").out
    Path("mine.py").unlink()
    with on_compiling(pytest.fail):
        assert command("show o --by seat,strategy --format csv -q").out == both
    assert "kept no results by trumps" in command("show o --by trumps").err


def test_a_run_that_met_its_precision_is_finished_in_any_grouping(command):
    command(RUN, "--precision", "2%", "--seed", 1, "--out", "o")
    shown = command("show o --by strategy,seat").words
    assert "unfinished" not in shown
    assert "cap" not in shown
    assert (
        "--by strategy, not seat"
        in command(RUN, "--precision", "2%", "--by", "seat", "--out", "o").err
    )


@pytest.mark.skipif(sys.platform != "linux", reason="limits its address space")
def test_a_healthy_run_opens_with_little_memory(command):
    command(RUN, "--games", "1k", "--out", "o")
    script = """
import resource
from pathlib import Path
from durak.storage.record import read_run, write_run
pages = int(Path("/proc/self/statm").read_text().split()[0])
resource.setrlimit(resource.RLIMIT_AS, [pages * resource.getpagesize() + 2**27] * 2)
write_run(Path("o"), read_run(Path("o")))
print(read_run(Path("o")).tallies[0].deals)
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"500\n"


def test_a_failure_to_read_is_not_called_damage(command, monkeypatch):
    def out_of_memory(_):
        raise MemoryError

    command(RUN, "--games", "1k", "--out", "o")
    monkeypatch.setattr(sqlite3, "connect", out_of_memory)
    assert command("show o") == (1, "", "Error: There is not enough memory.\n")


def test_a_commit_syncs_the_folder(command, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    command(RUN, "--games", "1k", "--out", "o")
    run_file, folder = Path("o/run.sqlite").stat().st_ino, Path("o").stat().st_ino
    assert (run_file, folder) in pairwise(synced)


@pytest.mark.parametrize(("refusals", "status"), [(3, 0), (30, 0), (1000, 1)])
def test_a_reader_that_holds_the_file_as_on_windows_is_waited_for(
    command, monkeypatch, refusals, status
):
    replace, attempts = Path.replace, count()

    def replace_unless_held(draft, path):
        if path.name == "run.sqlite" and next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    monkeypatch.setattr("simulator.writing.REPLACE_PAUSE", 0)
    done = command(RUN, "--games", "1k", "--out", "o")
    assert (done.status, "Close any program" in done.err) == (status, bool(status))


def set_version(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"[1000,", b"[1001,")), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text("my notes"), "damaged"),
        (set_version, "newer release"),
    ],
)
def test_a_damaged_or_newer_file_is_left_alone(command, harm, message):
    command(RUN, "--games", "1k", "--out", "o")
    harm(Path("o/run.sqlite"))
    before = contents("o")
    for line in ("show o", "report o", f"{RUN} --out o", f"{RUN} --out o --overwrite"):
        refused = command(line)
        assert (refused.status, message in refused.err, contents("o")) == (2, True, before)


def test_the_file_does_not_grow_with_the_games(command):
    for games in ("1k", "1M"):
        command(RUN, "--games", games, "--seed", 1, "--out", games)
    assert Path("1k/run.sqlite").stat().st_size == Path("1M/run.sqlite").stat().st_size


def test_a_report_that_has_replaced_only_some_runs_is_not_said_to_resume(command, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    line = f"report -s pairs -s lowest {ONE_TABLE} --games 10 --out o"
    command(line)
    monkeypatch.setattr("durak.runs.execute.run_jobs", stop)
    assert "The same command begins again" in command(line, "--overwrite").words
