"""One running copy of a bot's program, which is sent lines and answers some of them."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader, BufferedWriter
from threading import Thread
from typing import cast

from simulator.errors import named, quoted
from simulator.players.faults import Misconduct

LONGEST_ANSWER = 65_536  # Bytes.
SECONDS_TO_LEAVE = 1
_ERROR_BYTES, _ERROR_LINES, _LINE_WIDTH = 8192, 12, 200


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that its children can be ended with it.
            self._popen = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise Misconduct("could not be started", f"Error: {error.strerror}") from None
        self._input = cast(BufferedWriter, self._popen.stdin)
        self._output = cast(BufferedReader, self._popen.stdout)
        self._errors, self._deadline, self._is_late = b"", float("inf"), False
        self._last_moment = float("inf")
        self._listener = Thread(target=self._keep_errors, daemon=True)
        self._listener.start()
        self._watcher = Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def tell(self, line: str, seconds: float) -> None:
        """If it has stopped, the next question finds that out."""
        self._deadline = time.monotonic() + seconds
        with suppress(OSError, ValueError):
            self._input.write(f"{line}\n".encode())
            self._input.flush()
        self._deadline = float("inf")

    def ask(self, line: str, seconds: float) -> str:
        deadline = time.monotonic() + seconds
        self.tell(line, seconds)
        self._deadline, answer = deadline, b""
        while b"\n" not in answer.lstrip() and len(answer) <= LONGEST_ANSWER:
            if not (more := self._read()):
                raise self._silence(seconds)
            answer += more
        self._deadline = float("inf")
        text = answer.decode("utf-8-sig", errors="replace").strip()
        if "\n" in text or len(answer) > LONGEST_ANSWER:
            raise Misconduct(
                "wrote more than one line of at most 64 KB",
                f"Output: {quoted(text)}",
                "Anything but the answer belongs on standard error.",
            )
        return text

    def _read(self) -> bytes:
        with suppress(ValueError):  # `stop` has closed the pipe.
            return self._output.read1(LONGEST_ANSWER)
        return b""

    def _silence(self, seconds: float) -> Misconduct:
        if self._is_late:
            advice = f"Flush each answer. In a run, {named('move_time')} allows more."
            return Misconduct(f"gave no answer within {seconds:g} s", advice)
        self.stop()
        return Misconduct(f"stopped with exit status {self._popen.returncode}")

    def error_lines(self) -> list[str]:
        """They come from another pipe than the answers, so only its end brings them all."""
        self.stop()
        lines = self._errors.decode(errors="replace").splitlines()
        return [line[:_LINE_WIDTH] for line in lines if line.strip()][-_ERROR_LINES:]

    def dismiss(self) -> None:
        """The end of its input tells it to leave, and it has a moment to do so."""
        self._last_moment = min(self._last_moment, time.monotonic() + SECONDS_TO_LEAVE)
        with suppress(OSError):
            self._input.close()

    def stop(self) -> None:
        try:
            self.dismiss()
            self._watcher.join()
        except KeyboardInterrupt:
            self._kill()
            raise
        self._popen.wait()
        self._listener.join(SECONDS_TO_LEAVE)
        self._output.close()

    def _watch(self) -> None:
        """Killing it also frees a thread that waits on one of its pipes."""
        while self._popen.poll() is None and time.monotonic() < self._last_moment:
            if time.monotonic() > self._deadline:
                self._is_late = True
                break
            time.sleep(0.02)
        self._kill()

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)

    def _keep_errors(self) -> None:
        with cast(BufferedReader, self._popen.stderr) as errors:
            while more := errors.read1():
                self._errors = (self._errors + more)[-_ERROR_BYTES:]
