"""The installed command, in a process of its own."""

import errno
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import DURAK, ONE_TABLE

import cli
from reports.render.terminal import print_output

QUICK = [DURAK, "run", *ONE_TABLE.split(), "--games", "1k", "-s"]


def finished(arguments, **environment):
    return subprocess.run(arguments, capture_output=True, text=True, env=os.environ | environment)


def test_help_imports_nothing_heavy():
    imported = finished([DURAK, "run", "--help"], PYTHONPROFILEIMPORTTIME="1").stderr
    assert "click" in imported
    assert "numba" not in imported
    assert "pandas" not in imported


@pytest.mark.parametrize("name", cli.commands.commands)
def test_help_has_examples(command, name):
    assert f"  durak {name}" in command(name, "--help").out


def test_version_and_catalogues(command):
    assert command("--version").out.startswith("durak, version ")
    assert "keep_from=" in command("strategies").out
    assert "prostoy" in command("rules").out
    assert "a pair with a spare card" in command("rules five").words


def test_shell_completion():
    asking = {"_DURAK_COMPLETE": "bash_complete", "COMP_WORDS": "durak tou", "COMP_CWORD": "1"}
    assert finished([DURAK], **asking).stdout == "plain,tournament\n"


def test_a_users_own_modules_do_not_get_in_the_way(write):
    write("strategies.py", "from durak import lead_pairs as lead")
    Path("reports").mkdir()
    done = finished([*QUICK, "strategies.py"])
    assert (done.returncode, done.stderr.startswith("Played ")) == (0, True)
    from_python = finished([sys.executable, "-c", "import durak; durak.run"])
    assert "strategies.py hides durak's own 'strategies' package. Rename it." in from_python.stderr


def test_a_terminal_without_suit_signs_gets_letters():
    done = finished([DURAK, "replay", "--lineup=pairs,pairs", "--seed=1"], PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stdout.isascii()
    assert "\\u" not in done.stdout


def test_a_closed_pipe_ends_the_command_quietly():
    arguments = [DURAK, "replay", "--lineup=pairs,pairs", "--deal=1-1000000000"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_even_a_plug_in_that_never_returns(write):
    write("stuck.py", """
        def lead(view):
            print("playing")
            while view.hand:
                view.memory[0] += 1
            return 0
    """)  # fmt: skip
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*QUICK, "stuck.py"], env=environment, **pipes) as process:
        try:
            process.stdout.readline()
            time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
            assert process.stderr.read().strip() == "Stopped."
        finally:
            process.kill()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_reported_in_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([DURAK, "rules"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("run -s s", "plain,saver plain,search plain,shedder plain,sly.py"),
        ("run --lineup pairs,lo", "plain,pairs,lowest"),
        ("duel ho", "plain,hoarder"),
        ("compare classic s", "plain,simple plain,six.toml"),
        ("show res", "file,res"),
    ],
)
def test_completion_offers_names_and_files(write, words, offers):
    write("sly.py", "")
    write("six.toml", "")
    asking = {"COMP_WORDS": f"durak {words}", "COMP_CWORD": str(len(words.split()))}
    assert (
        finished([DURAK], _DURAK_COMPLETE="bash_complete", **asking).stdout.split()
        == offers.split()
    )


def test_a_backend_that_is_not_installed_does_not_stop_the_charts():
    done = finished([*QUICK, "pairs", "--out", "o"], MPLBACKEND="not_installed")
    assert (done.returncode, Path("o/win_rate.png").exists()) == (0, True)


def test_the_answer_is_printed_before_its_charts_are_drawn(command, monkeypatch):
    def stop(_chart):
        raise KeyboardInterrupt

    monkeypatch.setattr("reports.render.charts.png", stop)
    stopped = command(f"run -s pairs {ONE_TABLE} --games 10 --format csv --out o")
    assert (stopped.status, stopped.out[:8]) == (130, "variant,")


def test_a_closed_pipe_as_windows_reports_it_is_no_error(monkeypatch, tmp_path):
    class Closed(io.TextIOWrapper):
        def flush(self):
            if refusals:
                raise refusals.pop()

    refusals = [OSError(errno.EINVAL, "Invalid argument")]
    with Closed((tmp_path / "pipe").open("wb")) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert print_output("more") is False
