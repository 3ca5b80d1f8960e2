"""One running copy of a bot's program, which is sent lines and answers some of them.

A thread serves each pipe, since a pipe cannot be given a deadline on every system.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, cast

import psutil

from simulator.errors import named, quoted
from simulator.players.faults import Misconduct

LONGEST_ANSWER = 65_536  # Bytes.
SECONDS_TO_LEAVE = 1
_TICK_SECONDS = 0.05
_MOST_UNREAD = 20  # Lines. One is already a fault, and a flood must not fill the memory.
_ERROR_BYTES, _ERROR_LINES, _LINE_WIDTH = 8192, 12, 200


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that Ctrl-C reaches us alone.
            self._popen = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise Misconduct("could not be started", f"Error: {error.strerror}") from None
        self._to_write, self._written = SimpleQueue[str | None](), SimpleQueue[bytes]()
        self._errors, self._dismissed_at, self._is_stopped = b"", float("inf"), False
        self._tree: set[psutil.Process] = set()
        _started(self._write_input)
        self._readers = _started(self._read_output), _started(self._read_errors)

    def tell(self, line: str) -> None:
        """If it has stopped, the next question finds that out."""
        self._to_write.put(line)

    def ask(self, line: str, seconds: float) -> str:
        self.tell(line)
        answer = self._next_line(seconds)
        if not answer:
            self.stop()
            raise Misconduct(f"stopped with exit status {self._popen.returncode}")
        if len(answer) > LONGEST_ANSWER:
            raise Misconduct(
                "wrote a line of more than 64 KB",
                f"Output: {quoted(_text(answer))}",
                "Anything but the answer belongs on standard error.",
            )
        return _text(answer)

    def _next_line(self, seconds: float) -> bytes:
        """Time is counted in ticks, so that none is charged while we are suspended."""
        left = seconds
        while left > 0:
            began = time.monotonic()
            with suppress(Empty):
                return self._written.get(timeout=min(left, _TICK_SECONDS))
            if self._popen.poll() is not None:  # A child that it left would keep its output open.
                self._kill()
            left -= min(time.monotonic() - began, 2 * _TICK_SECONDS)
        self.stop(0)
        advice = f"Flush each answer. In a run, {named('move_time')} allows more."
        raise Late(f"gave no answer within {seconds:g} s", advice)

    def unread_lines(self) -> list[str]:
        """What it has written beyond the answers that were taken. Only its end brings them all."""
        lines = []
        with suppress(Empty):
            while line := self._written.get_nowait():
                lines.append(_text(line))
            self._written.put(b"")  # The end of its output stays for the next question to find.
        return lines

    def error_lines(self) -> list[str]:
        lines = self._errors.decode(errors="replace").splitlines()
        return [line[:_LINE_WIDTH] for line in lines if line.strip()][-_ERROR_LINES:]

    def dismiss(self) -> None:
        """The end of its input tells it to leave. Its children are noted before they lose it."""
        self._dismissed_at = min(self._dismissed_at, time.monotonic())
        if self._popen.returncode is None:
            with suppress(psutil.Error):
                self._tree.update(psutil.Process(self._popen.pid).children(recursive=True))
        self._to_write.put(None)

    def stop(self, seconds: float = SECONDS_TO_LEAVE) -> None:
        """It has so long to leave by itself."""
        if self._is_stopped:
            return
        try:
            self.dismiss()
            self._readers[0].join(max(0, self._dismissed_at + seconds - time.monotonic()))
            with suppress(subprocess.TimeoutExpired):
                self._popen.wait(max(0, self._dismissed_at + seconds - time.monotonic()))
        finally:
            self._kill()
        self._popen.wait()
        for reader in self._readers:
            reader.join(SECONDS_TO_LEAVE)
        self._is_stopped = True

    def _kill(self) -> None:
        self.dismiss()
        if sys.platform != "win32":  # Its group also holds the children that lost their parent.
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for process in (self._popen, *self._tree):
            with suppress(OSError, psutil.Error):
                process.kill()

    def _write_input(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._popen.stdin) as pipe:
            while (line := self._to_write.get()) is not None:
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def _read_output(self) -> None:
        with cast(IO[bytes], self._popen.stdout) as pipe:
            while line := pipe.readline(LONGEST_ANSWER + 1):
                if line.strip() and self._written.qsize() < _MOST_UNREAD:
                    self._written.put(line)
        self._written.put(b"")

    def _read_errors(self) -> None:
        with cast(BufferedReader, self._popen.stderr) as pipe:
            while more := pipe.read1():
                self._errors = (self._errors + more)[-_ERROR_BYTES:]


class Late(Misconduct):
    """Whatever it writes afterwards is the answer that was asked for."""


def _started(work: Callable[[], None]) -> Thread:
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()
