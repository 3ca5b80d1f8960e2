"""Sharing work in plain Python among the cores, by forks of this process where those are safe."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, Pipe
from typing import Generic, NoReturn, Self, TypeVar

from simulator.batch.workers import usable_cores

Item = TypeVar("Item")
Value = TypeVar("Value")


class Fork(Generic[Item, Value]):
    """A copy of this process that prepares at once, and is later given one item to work on.

    What it fails to deliver is done here, so errors are raised as if there were no fork.
    """

    def __init__(
        self, work: Callable[[Item], Value], prepare: Callable[[], object] = lambda: None
    ) -> None:
        self._work, self._process, self._has_delivered = work, 0, False
        self._pipe, far_end = Pipe()
        with far_end, suppress(OSError):
            if _is_worth_forking():
                self._process = os.fork() or self._serve(far_end, prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        """A fork that has not delivered ends by itself, once it finds the pipe closed."""
        self._pipe.close()
        if self._has_delivered:
            with suppress(OSError):
                os.waitpid(self._process, 0)

    @property
    def exists(self) -> bool:
        return bool(self._process)

    def start(self, item: Item) -> Callable[[], Value]:
        """Returns what waits for the value."""
        if self.exists:
            with suppress(OSError):
                self._pipe.send(item)

        def finish() -> Value:
            with self._pipe, suppress(EOFError, OSError):
                value: Value = self._pipe.recv()
                self._has_delivered = True
                return value
            return self._work(item)

        return finish

    def _serve(self, pipe: "Connection[object, Item]", prepare: Callable[[], object]) -> NoReturn:
        try:
            self._pipe.close()
            # Whoever reads our output must not be kept waiting for a fork to close it too.
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            prepare()
            pipe.send(self._work(pipe.recv()))
        finally:
            os._exit(0)


def forked_map(function: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    shares = max(1, min(usable_cores(), len(items)))

    def do_share(share: int) -> list[Value]:
        return [function(item) for item in items[share::shares]]

    with ExitStack() as forks:
        others = [forks.enter_context(Fork(do_share)).start(share) for share in range(1, shares)]
        done = [do_share(0), *(finish() for finish in others)]
    return [done[place % shares][place // shares] for place in range(len(items))]


def _is_worth_forking() -> bool:
    """Another thread might hold a lock, which in the fork would never be released."""
    return sys.platform == "linux" and threading.active_count() == 1 and usable_cores() > 1
