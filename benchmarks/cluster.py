"""The figures of docs/cluster.md."""

import time
from dataclasses import replace

from distributed import Client
from local_cluster import local_cluster
from timing import SCRATCH, speed

from durak.inputs.grid import Grid
from durak.inputs.parsing import read_pool
from durak.inputs.shared import DEFAULT_POOL
from durak.questions.run.question import Run
from simulator.batch.cluster import TASK_SECONDS, cluster_workers
from simulator.batch.runner import run_jobs
from simulator.game.rules import PRESETS

TASKS = 500


def cost_of_a_task(client: Client) -> None:
    """Tasks of one deal at the default study's largest table, through the real runner."""
    grid, pool = Grid((PRESETS["classic"],), (36,), (5,)), read_pool(DEFAULT_POOL, "pool")
    for tasks in (10, TASKS):  # The first round compiles.
        jobs = Run(grid=grid, players=pool, games=5 * tasks, lineup=(), by=("strategy",)).jobs()
        with cluster_workers(client) as workers:
            before = time.process_time(), client.run_on_scheduler(time.process_time)
            run_jobs(jobs, replace(workers, task_seconds=0), lambda: None)
            after = time.process_time(), client.run_on_scheduler(time.process_time)
    own, scheduler = ((end - start) / TASKS for start, end in zip(before, after, strict=True))
    print(f"CPU for a task: client {own * 1000:.1f} ms, scheduler {scheduler * 1000:.1f} ms")
    print(f"cores that one study can keep busy: about {TASK_SECONDS / max(own, scheduler):,.0f}")


def main() -> None:
    with local_cluster(SCRATCH) as cluster, Client(cluster.address) as client:
        cluster.add_worker("one")
        cluster.add_worker("two")
        client.wait_for_workers(2)
        cost_of_a_task(client)
        games = int(60 * speed(5_000_000, lineup="pairs,pairs", threads=2))
        local = speed(games, lineup="pairs,pairs", threads=2)
        remote = speed(games, lineup="pairs,pairs", threads=None, scheduler=cluster.address)
        print(f"two workers over two threads: {remote / local:.3f} ({games / local:.0f} s)")


if __name__ == "__main__":
    main()
