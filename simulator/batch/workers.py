"""Where tasks run."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from typing import TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    slots: Callable[[], int]  # How many tasks can run at once, which may change.
    task_seconds: float


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_threads(threads: int) -> Iterator[Workers]:
    executor = ThreadPoolExecutor(threads, thread_name_prefix="durak")
    try:
        yield Workers(executor, lambda: threads, task_seconds=0.05)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def interruptibly(work: Callable[[], Value]) -> Value:
    """Run on another thread. The compiler calls back into Python, which would swallow Ctrl-C."""
    with local_threads(1) as workers:
        task = workers.executor.submit(copy_context().run, work)
        while not wait([task], timeout=0.2).done:
            pass
        return task.result()
