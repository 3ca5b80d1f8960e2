"""The server's thinking: how much may go on at once, and whether it waits for the compiler."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock
from typing import Any

from durak.games.sitting import warm_up
from simulator.batch.workers import local_threads, usable_cores
from simulator.errors import DurakError
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.native.compiling import on_compiling
from strategies.registry import find

MOST_ANALYSES = 2
POLL_SECONDS = 0.05


class Abandoned(DurakError):
    """The page that asked has gone on to something else."""


class _UntilAbandoned(Executor):
    def __init__(self, threads: Executor, is_abandoned: Callable[[], bool]) -> None:
        self._threads, self._is_abandoned = threads, is_abandoned

    def check(self) -> None:
        if self._is_abandoned():
            raise Abandoned

    def submit(self, *call: Any, **more: Any) -> Future[Any]:
        self.check()
        return self._threads.submit(*call, **more)


class Work:
    def __init__(self, threads: Executor, opponents: Executor) -> None:
        # One thread, since an outside program gives each thread a process of its own.
        self.opponents = opponents
        self.is_compiling = False  # From the start of a compilation until all jobs are done.
        self._threads, self._analyses = threads, BoundedSemaphore(MOST_ANALYSES)
        self._jobs, self._counting = 0, Lock()

    @contextmanager
    def job(self) -> Iterator[None]:
        with self._counting:
            self._jobs += 1
        try:
            yield
        finally:
            with self._counting:
                self._jobs -= 1
                self.is_compiling &= self._jobs > 0

    @contextmanager
    def analysis(self, is_abandoned: Callable[[], bool]) -> Iterator[Executor]:
        """For a hint, a review or advice, which may take seconds, and so waits for its turn."""
        threads = _UntilAbandoned(self._threads, is_abandoned)
        while not self._analyses.acquire(timeout=POLL_SECONDS):
            threads.check()
        try:
            yield threads
        finally:
            self._analyses.release()

    def warm_up(self) -> None:
        with self.job():
            warm_up(Setting(PRESETS["classic"], 36, 2), [find("master")], self._threads)


@contextmanager
def working() -> Iterator[Work]:
    with local_threads(usable_cores()) as workers, local_threads(1) as opponents:
        work = Work(workers.executor, opponents.executor)
        with on_compiling(lambda: setattr(work, "is_compiling", True)):
            yield work
