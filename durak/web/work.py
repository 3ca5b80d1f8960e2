"""The server's thinking: how much may go on at once, and whether it waits for the compiler."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

from durak.games.sitting import warm_up
from simulator.batch.workers import local_threads, usable_cores
from simulator.errors import DurakError
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.native.compiling import on_compiling
from strategies.registry import find

MOST_ANALYSES = 2


class Busy(DurakError):
    """There is no room for another analysis."""


class Work:
    def __init__(self, threads: Executor) -> None:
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
    def analysis(self) -> Iterator[Executor]:
        """For a hint, a review or advice, which may take seconds."""
        if not self._analyses.acquire(blocking=False):
            raise Busy(f"The server thinks about {MOST_ANALYSES} things at most. Try again soon.")
        try:
            yield self._threads
        finally:
            self._analyses.release()

    def warm_up(self) -> None:
        with self.job():
            warm_up(Setting(PRESETS["classic"], 36, 2), [find("master")], self._threads)


@contextmanager
def working() -> Iterator[Work]:
    with local_threads(usable_cores()) as workers:
        work = Work(workers.executor)
        with on_compiling(lambda: setattr(work, "is_compiling", True)):
            yield work
