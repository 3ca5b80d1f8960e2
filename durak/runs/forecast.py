"""Telling how long a run will take, from its own progress."""

import math
import time
from collections.abc import Callable

from reports.text.numbers import duration
from simulator.warnings import announce

WARM_UP_SECONDS, TIMED_SECONDS = 1, 3
LONG_SECONDS = 15  # A shorter wait is not worth a line.


class Forecast:
    """Announces the wait, and again only if that turns out twice or half as long."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._began = clock, clock()
        self._timed_from = self._began, 0.0  # A time, and the share that was done by then.
        self._expected_end = -math.inf

    def update(self, share_done: float) -> None:
        now = self._clock()
        if now - self._began < WARM_UP_SECONDS:  # The first tasks are short and the caches cold.
            self._timed_from = now, share_done
        since, share_then = self._timed_from
        if now - since < TIMED_SECONDS or share_done <= share_then:
            return
        left, said = (
            (1 - share_done) * (now - since) / (share_done - share_then),
            self._expected_end - now,
        )
        if abs(left - max(said, 0)) > LONG_SECONDS and not said / 2 < left < 2 * said:
            self._expected_end = now + left
            announce(f"At this pace the rest will take about {duration(left)}.")
