"""--save-games is as safe as a stored run."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pandas as pd
import pytest
from support import DURAK, ONE_TABLE, is_a_lock

from durak.runs import execute
from durak.storage.record import read_run

RUN = f"run -s pairs -s lowest {ONE_TABLE} --seed 1 --format csv"
both_kinds = pytest.mark.parametrize("name", ["games.csv", "games.parquet"])


pytestmark = pytest.mark.usefixtures("without_pictures")


def files():
    return {
        path: path.read_bytes()
        for path in Path().rglob("*")
        if path.is_file() and not is_a_lock(path)
    }


@both_kinds
def test_a_failed_run_keeps_the_earlier_file(command, write, name):
    command(RUN, "--games", 100, "--save-games", name)
    write("bad.py", "def lead(view): return 0")
    before = files()
    assert command(RUN, "-s", "bad.py", "--save-games", name).status == 1
    assert files() == before


@both_kinds
def test_ctrl_c_keeps_the_earlier_file_and_the_same_command_resumes(command, monkeypatch, name):
    line, run_jobs = f"{RUN} --games 100k --save-games {name} --out o", execute.run_jobs

    def stop_midway(jobs, workers, tick):
        def tick_or_stop():
            if jobs[0].games > 1000:
                raise KeyboardInterrupt

        run_jobs(jobs, workers, tick_or_stop)

    command(RUN, "--games", 100, "--save-games", name)
    earlier = Path(name).read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(execute, "run_jobs", stop_midway)
        stopped = command(line)
    assert (stopped.status, Path(name).read_bytes()) == (130, earlier)
    assert f"Nothing was written to {name}" in stopped.err
    stored = 2 * read_run(Path("o")).tallies[0].deals
    assert f"Played {100_000 - stored:,} games" in command(line).words
    command(RUN, "--games", "100k", "--save-games", f"whole-{name}")
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()
    assert not list(Path().rglob(".durak-games*"))


def test_games_of_a_run_that_was_stored_without_them_are_played_again(command):
    command(RUN, "--games", 1000, "--out", "o")
    command(RUN, "--games", 3000, "--out", "o", "--save-games", "grown.csv")
    command(RUN, "--games", 3000, "--save-games", "whole.csv")
    assert Path("grown.csv").read_bytes() == Path("whole.csv").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_a_second_writer_is_refused_and_a_killed_run_resumes(command):
    slow = f"run -s master -s pairs {ONE_TABLE} --seed 1 --save-games g.csv"
    arguments = [DURAK, *slow.split(), "--games=9M", "--threads=1", "--out=o"]
    with subprocess.Popen(arguments) as process:
        try:
            while not (Path("o/run.sqlite").exists() and read_run(Path("o")).tallies[0].deals):
                assert process.poll() is None
                time.sleep(0.05)
            second = command(RUN, "--save-games", "./g.csv")
        finally:
            process.send_signal(signal.SIGKILL)
    assert (second.status, "Another run is saving games to g.csv" in second.err) == (2, True)
    assert not Path("g.csv").exists()
    games = 2 * read_run(Path("o")).tallies[0].deals + 1000
    assert command(slow, "--games", games, "--out", "o").status == 0
    command(slow, "--games", games, "--save-games", "whole.csv")
    assert Path("g.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert sorted(path.suffix for path in Path().iterdir() if not is_a_lock(path)) == [
        "",
        ".csv",
        ".csv",
        ".json",
        ".json",
    ]


def test_a_name_that_the_run_needs_is_refused_before_any_game(command):
    refused = command(RUN, "--out", "o", "--save-games", "o/results.csv")
    assert (refused.status, "another name" in refused.err, files()) == (2, True, {})


def test_an_empty_file_is_replaced(command, write):
    assert command(RUN, "--games", 10, "--save-games", write("g.csv", "")).status == 0
    assert len(pd.read_csv("g.csv")) == 10


def on_a_small_disk(script):
    """Runs a shell script in the folder `disk`, which holds 256 kB and is seen by it alone."""
    Path("disk").mkdir()
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=256k none disk"
    if not shutil.which("unshare") or subprocess.run([*private, mount], check=False).returncode:
        pytest.skip("needs a mount namespace")
    line = f"{mount} && cd disk && durak() {{ '{DURAK}' \"$@\"; }} && {script}"
    return subprocess.run([*private, line], capture_output=True, text=True)


@pytest.mark.slow
@both_kinds
def test_a_really_full_disk_keeps_the_earlier_file_and_the_run_resumes(command, name):
    save = f"durak {RUN} -q --save-games {name} --games"
    done = on_a_small_disk(f"""
        {save} 10 >/dev/null && cp {name} ../earlier
        {save} 100k --out ../o; echo status $?; ls -A -I ".*json" -I ".*lock"; cmp {name} ../earlier
        head -c 1M /dev/zero >filler 2>/dev/null
        {save} 20; echo status $?; durak new mine.py; echo status $?
        ls -A -I ".*json" -I ".*lock"; cmp {name} ../earlier
    """)
    assert done.stdout.split() == f"status 1 {name} status 1 status 1 filler {name}".split()
    named = [line.removesuffix(": No space left on device.") for line in done.stderr.splitlines()]
    assert [Path(line.split()[-1]).name for line in named] == [name, name, "mine.py"]
    resumed = command(RUN, "--games", "100k", "--out", "o", "--save-games", name)
    assert "Played 0 games" in resumed.words
    assert len(pd.read_csv(name) if name.endswith("csv") else pd.read_parquet(name)) == 100_000
