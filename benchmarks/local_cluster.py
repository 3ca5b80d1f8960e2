"""A real Dask scheduler with separate worker processes, bound to 127.0.0.1."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DASK = str(Path(sys.executable).with_name("dask"))
LOCAL_ONLY = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


class LocalCluster:
    def __init__(self, folder: Path) -> None:
        self.folder, self.address = folder, ""
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
        command, variables = [DASK, *arguments, *LOCAL_ONLY], os.environ | environment
        process = subprocess.Popen(
            command, cwd=self.folder, env=variables, stderr=subprocess.DEVNULL
        )
        self.processes.append(process)
        return process

    def add_worker(self, name: str, **environment: str) -> subprocess.Popen[bytes]:
        options = [
            f"--name={name}",
            "--nthreads=1",
            "--no-nanny",
            f"--local-directory={self.folder}",
        ]
        return self.start("worker", self.address, *options, **environment)


@contextmanager
def local_cluster(folder: Path) -> Iterator[LocalCluster]:
    """It starts with no workers."""
    cluster, card = LocalCluster(folder), folder / "scheduler.json"
    try:
        scheduler = cluster.start("scheduler", "--port=0", f"--scheduler-file={card}")
        while not (card.exists() and card.read_text().rstrip().endswith("}")):
            if scheduler.poll() is not None:
                raise RuntimeError("The scheduler did not start.")
            time.sleep(0.1)
        cluster.address = json.loads(card.read_text())["address"]
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
