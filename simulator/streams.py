"""Diverting what one thread prints, while other threads go on printing as usual."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

# The streams belong to the whole process, so two swaps that overlapped would restore the wrong one.
_swapping = threading.RLock()


class _ForOneThread:
    def __init__(self, diverted: TextIO, usual: TextIO) -> None:
        self._diverted, self._usual, self._thread = diverted, usual, threading.get_ident()

    def __getattr__(self, name: str) -> Any:
        is_diverted = threading.get_ident() == self._thread
        return getattr(self._diverted if is_diverted else self._usual, name)


@contextmanager
def printing_to(stream: TextIO) -> Iterator[None]:
    """Send this thread's standard output and standard error to `stream`."""
    with _swapping:
        output: Any = _ForOneThread(stream, sys.stdout)
        errors: Any = _ForOneThread(stream, sys.stderr)
        with redirect_stdout(output), redirect_stderr(errors):
            yield
