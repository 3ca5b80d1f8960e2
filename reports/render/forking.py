"""Sharing work in plain Python among the cores, by forks of this process where those are safe."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TypeVar

from simulator.batch.workers import usable_cores

Item = TypeVar("Item")
Value = TypeVar("Value")


def forked_map(function: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    """Whatever a fork fails to deliver is done here, so errors are raised as if there were none."""
    shares = min(usable_cores(), len(items)) if _can_fork() else 1
    own, *others = [items[share::shares] for share in range(max(1, shares))]
    forks = [_started(function, share) for share in others]
    done = [[function(item) for item in own], *(finish() for finish in forks)]
    return [done[place % shares][place // shares] for place in range(len(items))]


def _can_fork() -> bool:
    """Another thread might hold a lock, which in the fork would never be released."""
    is_alone = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    return is_alone and sys.platform == "linux"


def _started(function: Callable[[Item], Value], items: Sequence[Item]) -> Callable[[], list[Value]]:
    """Returns what waits for the values. Unlike a pool's worker, the fork ends by itself."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    fork = context.Process(target=partial(_deliver, function, items, receiver, sender), daemon=True)
    with sender, suppress(OSError):
        fork.start()

    def finish() -> list[Value]:
        with receiver, suppress(EOFError, OSError):
            values: list[Value] = receiver.recv()
            fork.join()
            return values
        return [function(item) for item in items]

    return finish


def _deliver(
    function: Callable[[Item], Value],
    items: Sequence[Item],
    receiver: Connection,
    sender: Connection,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends it without a traceback.
    receiver.close()
    with suppress(Exception):
        sender.send([function(item) for item in items])
