"""Against a real scheduler and worker processes, whose folder has none of the user's files."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client
from support import DURAK, ONE_TABLE, ROOT, SMALL

import durak
from benchmarks.local_cluster import local_cluster

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("workers")) as running:
        running.add_worker("one")
        running.add_worker("two")
        yield running


@pytest.fixture
def client(cluster):
    with Client(cluster.address, set_as_default=False) as connected:
        connected.wait_for_workers(2)
        yield connected


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("simulator.batch.cluster.FIRST_WORKER_SECONDS", 1)


def tasks(client):
    return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    "line",
    [
        "run -s mine.py -s pairs --variant v.toml --players 2-3 --deck 36 --precision 0.5%",
        "compare classic v.toml --strong mine.py --players 3 --games 20k",
        "sweep classic v.toml --strong mine.py --games 4k",
        "compare classic v.toml --strong pairs --players 2 --games 9k --measure m.py",
        "duel mine.py pairs",
        "tournament -s mine.py -s pairs -s lowest --games 10k",
        "series -s mine.py --players 3 --games 10k",
        "tune mine.py --generations 2 --games 500",
        "tips --games 200",
        "review mine.py --games 200",
    ],
)
def test_every_question_gives_the_bytes_of_a_local_run(command, write, cluster, client, line):
    shutil.copy(ROOT / "examples" / "cautious.py", "mine.py")
    shutil.copy(ROOT / "examples" / "measures.py", "m.py")
    write("v.toml", "hand_size = 4")
    line += " --seed 1 --format csv"
    remote = command(line, "--scheduler", cluster.address)
    assert remote[:2] == (0, command(line).out), remote.err


def test_a_notebooks_measure_travels_to_the_workers(client):
    @durak.per_game
    def long(game):
        return game.bouts > 18

    options = SMALL | {"strategies": "pairs", "measure": long}
    assert durak.run(**options, scheduler=client).table.equals(durak.run(**options).table)


def test_weights_travel_to_the_workers(client):
    durak.learn("mine.npz", games=600, seed=1)
    shutil.copy("mine.npz", "copy.npz")
    options = {**SMALL, "strategies": "mine.npz,copy.npz,master:slips=0.1"}
    assert durak.run(**options, scheduler=client).table.equals(durak.run(**options).table)


def test_workers_send_back_the_moves(client):
    table = SMALL | {"lineup": "master,pairs", "games": 300}
    assert durak.moves(scheduler=client, **table).equals(durak.moves(**table))


def test_a_stored_run_moves_between_this_machine_and_a_cluster(client):
    options = {**SMALL, "strategies": "pairs,lowest"}
    for games, scheduler in ((1000, None), (5000, client), (9000, None)):
        result = durak.run(**options | {"games": games}, scheduler=scheduler, out="o")
    assert result.table.equals(durak.run(**options | {"games": 9000}).table)
    assert client.status == "running"


def test_an_illegal_move_gives_the_local_message(command, write, cluster, client):
    write(
        "bad.py",
        "from durak import *\ndef lead(view): return highest(view.hand) | lowest(view.hand)",
    )
    line = f"run -s bad.py -s pairs {ONE_TABLE} --seed 1"
    assert command(line, "--scheduler", cluster.address) == command(line)


def test_workers_may_die_and_join_midway(tmp_path):
    options = {**SMALL, "lineup": "pairs,pairs", "games": "5M"}
    with (
        local_cluster(tmp_path) as own,
        Client(own.address) as client,
        ThreadPoolExecutor() as pool,
    ):
        doomed = own.add_worker("doomed")
        client.wait_for_workers(1)
        remote = pool.submit(durak.run, **options, scheduler=client)
        wait_until(lambda: tasks(client) > 1)
        doomed.kill()
        assert not remote.done()
        own.add_worker("late")
        assert remote.result(120).table.equals(durak.run(**options).table)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_a_huge_study_keeps_few_tasks_out_and_ctrl_c_cancels_them(cluster, client):
    arguments = [DURAK, "run", "-s", "pairs", "--games=1e11", f"--scheduler={cluster.address}"]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: tasks(client) > 1)
            assert max(tasks(client) for _ in range(200)) <= 16
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    wait_until(lambda: tasks(client) == 0)


def test_no_workers_and_then_one_of_another_version(command, tmp_path, impatient):
    other = shutil.copytree(ROOT / "strategies", tmp_path / "other" / "strategies")
    styles = other / "builtin" / "styles.py"
    styles.write_text(styles.read_text().replace("StockSize = 4", "StockSize = 5"))
    with local_cluster(tmp_path) as own, Client(own.address) as client:
        line = f"run -s pairs {ONE_TABLE} --scheduler {own.address}"
        assert "has no workers" in command(line).err
        own.add_worker("stranger", PYTHONPATH=str(other.parent))
        client.wait_for_workers(1)
        refused = command(line, "--out", "o")
    assert (refused.status, refused.out, (tmp_path / "o" / "run.sqlite").exists()) == (2, "", False)
    assert re.search("worker stranger .* has engine", refused.err)


def test_a_late_worker_with_another_python_is_waited_for_and_refused_by_name(
    command, tmp_path, impatient
):
    pretence = "import platform\nplatform.python_version_tuple = lambda: ('3', '99', '0')"
    (tmp_path / "sitecustomize.py").write_text(pretence)
    with local_cluster(tmp_path) as own:
        late = threading.Timer(1.5, own.add_worker, ["future"], {"PYTHONPATH": str(tmp_path)})
        late.start()
        refused = command(f"run -s pairs {ONE_TABLE} --scheduler {own.address} --wait 2m")
        late.join()
    assert (refused.status, "Waiting up to 120 s" in refused.err) == (2, True)
    assert re.search("worker future .* has Python 3.99", refused.err)


@pytest.mark.parametrize("by_address", [False, True])
def test_an_adaptive_cluster_starts_from_no_workers(tmp_path, by_address):
    script = f"""
import durak
from distributed import Client, LocalCluster
from simulator.batch import cluster as ours
ours.FIRST_WORKER_SECONDS = 1.5  # Less than its worker needs.
local = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", threads_per_worker=1)
with LocalCluster(n_workers=0, **local) as cluster, Client(cluster) as client:
    cluster.adapt(minimum=0, maximum=1, interval="500ms")
    scheduler = cluster.scheduler_address if {by_address} else client
    print(durak.run("pairs,lowest", **{SMALL}, scheduler=scheduler).table.wins[0])
"""
    said = subprocess.check_output([sys.executable, "-c", script], timeout=200)
    assert int(said) == durak.run("pairs,lowest", **SMALL).table.wins[0]


def test_tls_without_certificates_is_refused_in_one_line(command, cluster):
    refused = command("run -s pairs --scheduler", cluster.address.replace("tcp:", "tls:"))
    assert (refused.status, refused.err.count("\n"), "certificates" in refused.err) == (2, 1, True)


def test_an_unreachable_scheduler_and_missing_dask(command, monkeypatch):
    with socket.socket() as reserved:  # Ours, and not listening.
        reserved.bind(("127.0.0.1", 0))
        line = f"run -s pairs --scheduler tcp://127.0.0.1:{reserved.getsockname()[1]}"
        done = subprocess.run([DURAK, *line.split()], capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "No scheduler answers" in done.stderr
        monkeypatch.setattr("simulator.batch.cluster.find_spec", lambda _: None)
        assert 'pip install ".[cluster]"' in command(line).err
    assert not list(Path().iterdir())


def test_the_commands_and_the_snippet_in_the_docs(command, cluster, client):
    page = (
        (ROOT / "docs" / "cluster.md").read_text().replace("tcp://127.0.0.1:8786", cluster.address)
    )
    shutil.copytree(ROOT / "examples", "examples")
    (line,) = re.findall(r"^durak (.*)", page, re.M)
    assert command(line, "--games", 100).status == 0
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1].replace('"10M"', "100"), {})


def test_a_scheduler_that_dies_midway_is_reported_in_one_line(tmp_path):
    with local_cluster(tmp_path) as own:
        own.add_worker("only")
        arguments = [DURAK, "run", "-s", "pairs", "--games=1e11", f"--scheduler={own.address}"]
        with Client(own.address) as client:
            client.wait_for_workers(1)
            process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
            wait_until(lambda: tasks(client) > 1)
        with process:
            own.processes[0].kill()
            (said,) = process.communicate(timeout=60)[1].splitlines()
    assert (process.returncode, "scheduler was lost" in said) == (1, True)
