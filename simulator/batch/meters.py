"""Meters: the code of measures, which the engine calls by address at the end of each game."""

import math
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from io import StringIO
from linecache import getline
from numbers import Real
from types import FrameType
from typing import Any, ClassVar

import numpy as np

from simulator.errors import quoted
from simulator.game.finished import FINISHED_TYPE, FinishedGame, Kept, finished_game, kept_behind
from simulator.native.cache import joined_key
from simulator.native.closures import (
    Closure,
    as_number,
    call_closure,
    compiled_closure,
    python_closure,
)
from simulator.native.compiling import compiled_as, inlined
from simulator.native.records import Array
from simulator.players.decisions import Compilable
from simulator.players.player import SCRIPT
from simulator.streams import printing_to

UNIT = 1000  # Values are kept in thousandths, so that their sums are whole and merge exactly.
MOST, MOST_AS_A_FACTOR = 1000, 63
NO_METER = -1
FIRST_LOG, LOG_GROWTH = 2**16, 16  # In moves. Only a stall under a high limit has more.

MeasureFunction = Callable[..., Any]


class Subject(StrEnum):
    """What a measure is taken of. Stored runs hold these words."""

    GAME = "game"
    SEAT = "seat"
    MOVE = "move"


@dataclass(frozen=True, kw_only=True)
class Meter:
    """Plain data, like a player. This class is one that was stored, and so has no code."""

    name: str
    about: str
    subject: Subject
    source_hash: str = ""
    file: str = ""
    is_named: bool = False  # Whether it was picked from its file, rather than taken with all.
    source: str = field(default="", compare=False)
    helpers: Mapping[str, str] = field(default_factory=dict, compare=False)
    check: str = field(default="", compare=False)  # Only in a stored run.
    is_plain_python: bool = False
    is_factor: bool = False  # Whether results are split by its values.

    is_ours: ClassVar[bool] = False  # As for a player: a stored run lends none.

    @property
    def label(self) -> str:
        return self.name

    @property
    def spec(self) -> str:
        """What to type to get it."""
        if self.file == SCRIPT:
            return self.name
        return f"{self.file}:{self.name}" if self.is_named else self.file

    def function(self) -> MeasureFunction:
        raise NotImplementedError

    def compile(self) -> Closure:
        raise NotImplementedError

    def closure_over(self, form: Compilable) -> Closure:
        key = joined_key(form.key, self.subject, self.is_factor)
        return compiled_closure(self.entry(form.function), key, FINISHED_TYPE)

    def entry(self, measure: MeasureFunction) -> Callable[[FinishedGame, int], int]:
        """What takes the measure of one game, in compiled code or in plain Python."""
        is_factor = self.is_factor

        def of_the_game(game: FinishedGame, _closure: int) -> int:
            _add(game, 0, measure(game), is_factor)
            return 0

        def of_each_seat(game: FinishedGame, _closure: int) -> int:
            for seat in range(1, game.players + 1):
                _add(game, seat, measure(game, seat), is_factor)
            return 0

        def of_each_move(game: FinishedGame, _closure: int) -> int:
            for view, move in game.moves():
                _add(game, view.seat, measure(view, move), is_factor)
            return 0

        entries = of_the_game, of_each_seat, of_each_move
        return dict(zip(Subject, entries, strict=True))[self.subject]


class _BadValue(Exception):
    pass


@inlined
def _compiled_number(value: object) -> float:
    return as_number(value)


@compiled_as(_compiled_number)
def _number(value: object) -> float:
    is_number = isinstance(value, Real | np.bool_) and not abs(value) > MOST  # type: ignore[operator]
    return float(value) if is_number else math.nan  # type: ignore[arg-type]


@inlined
def _add(game: FinishedGame, seat: int, value: object, is_factor: bool) -> None:
    if value is not None:
        number, totals = _number(value), kept_behind(game).totals
        if not abs(number) <= MOST:
            raise _BadValue
        if is_factor and not (0 <= number <= MOST_AS_A_FACTOR and number == int(number)):
            raise _BadValue
        totals[seat, 0] += int(np.rint(number * UNIT))
        totals[seat, 1] += 1
        totals[seat, 2] += number != 0 and number != 1


@inlined
def read_meters(kept: Kept, closures: Array, readings: Array, deal: int, arm: int) -> None:
    """Into `readings[meter, deal, arm, seat]`. A measure of a game is that of seat 0."""
    for meter in range(len(closures)):
        kept.meter = meter
        if call_closure(closures[meter], finished_game(kept)):
            raise _BadValue  # No exception can come from plain Python, so it returned 1.
        for seat in range(readings.shape[3]):
            reading = readings[meter, deal, arm, seat]
            reading.total = kept.totals[seat, 0]
            reading.counted, reading.others = kept.totals[seat, 1], kept.totals[seat, 2]
            kept.totals[seat, 0] = kept.totals[seat, 1] = kept.totals[seat, 2] = 0
    kept.meter = NO_METER


class Metering:
    """One task's meters, ready to be called, and the game that they are shown."""

    def __init__(self, meters: Sequence[Meter]) -> None:
        self.kept, self._meters = Kept.blank(), meters
        self._closures = [
            python_closure(self._read_in_python, Kept) if each.is_plain_python else each.compile()
            for each in meters
        ]
        self.addresses = np.array([each.address for each in self._closures], np.int64)
        self._raised: BaseException | None = None
        self.kept.meter, self.kept.log_room = NO_METER, FIRST_LOG // LOG_GROWTH
        self.lengthen_log()

    def lengthen_log(self) -> None:
        self._log = np.empty(self.kept.log_room * LOG_GROWTH, np.int64)
        self.kept.log, self.kept.log_room = self._log.ctypes.data, len(self._log)

    def _read_in_python(self, kept: Kept) -> int:
        meter, game = self._meters[kept.meter], FinishedGame(kept, self._log)
        try:
            meter.entry(meter.function())(game, 0)
        except BaseException as error:
            self._raised = error
            return 1
        kept.totals = kept_behind(game).totals
        return 0

    def fault_in_words(self, error: Exception) -> str:
        """Compiled code keeps no line numbers, so the measure is taken again in Python."""
        if isinstance(self._raised, KeyboardInterrupt):
            raise self._raised
        meter, game = self._meters[self.kept.meter], FinishedGame(self.kept, self._log)
        code = meter.function().__code__
        raised, line, value = self._raised or error, code.co_firstlineno, "a value"

        def note_return(frame: FrameType, event: str, returned: object) -> None:
            nonlocal line, value
            if event == "return" and frame.f_code is code:
                line, value = frame.f_lineno, quoted(returned)

        profiler = sys.getprofile()
        try:
            with printing_to(StringIO()):
                sys.setprofile(note_return)
                meter.entry(meter.function())(game, 0)
            line, value = code.co_firstlineno, "a value"  # Only the first time went wrong.
        except (Exception, SystemExit) as again:
            raised = again
        finally:
            sys.setprofile(profiler)
        if isinstance(raised, _BadValue):
            what = f"returned {value}"
            why = f"Rule: {_FOR_A_FACTOR if meter.is_factor else _FOR_ANY}"
        else:
            what, why = "raised an exception", f"Error: {type(raised).__name__}: {raised}"
            frames = traceback.extract_tb(raised.__traceback__)
            lines = [each.lineno for each in frames if each.filename == code.co_filename]
            line = lines[-1] if lines and lines[-1] else line
        bout = f"bout {kept_behind(game).replay.bouts + 1} of " * (meter.subject == Subject.MOVE)
        return (
            f"The measure {meter.name} {what} in {bout}deal {self.kept.game.deal}.\n  {why}\n"
            f"  At: {code.co_filename}, line {line}: {getline(code.co_filename, line).strip()}"
        )


_FOR_ANY = (
    f"a measure returns True, False, None, or a number from -{MOST:,} to {MOST:,}. For a set of "
    "cards, return count(cards) or cards != 0"
)
_FOR_A_FACTOR = (
    "to split results by a measure, it must return True, False, None, or a whole number "
    f"from 0 to {MOST_AS_A_FACTOR}"
)
