"""A bot's program, with its processes, for as long as a question lasts.

A bot may remember what it has seen. So no process meets a shuffle twice, which also keeps it from
holding two seats of a game.
"""

import os
import shlex
import shutil
import signal
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock, current_thread, local, main_thread

from simulator.errors import InputError, StrategyError, quoted
from simulator.files import is_file
from simulator.game.cards import Cards
from simulator.game.steps import IllegalMove
from simulator.game.view import View
from simulator.limits import MOST_WAITING_PROCESSES, MOVE_SECONDS
from simulator.players.faults import Misconduct
from strategies.outside.conversation import Conversation, Place
from strategies.outside.process import SECONDS_TO_LEAVE, Late, Process


@dataclass
class Scope:
    """The programs that one question has named."""

    seconds: float  # For a move.
    programs: list["Program"] = field(default_factory=list)
    is_over: bool = False  # A thread may still be playing, and must start nothing more.


class Program:
    def __init__(self, command: str) -> None:
        self.words = _words_of(command)
        self.script = _script_in(self.words)
        self.label = Path(self.script or self.words[0]).stem
        self._scope = _current_scope.get(Scope(MOVE_SECONDS))
        self._scope.programs.append(self)
        self._talks: list[Conversation] = []  # The one that has waited longest comes first.
        self._lock, self._last_asked = Lock(), local()
        weakref.finalize(self, _stop, self._talks, self._lock)  # At the latest, on exit.

    def release(self) -> None:
        _stop(self._talks, self._lock)

    def finish(self) -> None:
        """End its processes. Only then is it sure that none wrote an answer too many."""
        for talk in _stop(self._talks, self._lock):
            if fault := talk.extra_answers():
                what, *details = fault.args
                raise StrategyError("\n  ".join([f"{self.label} {what}.", *details]))

    def decide(self, view: View) -> Cards:
        self._last_asked.talk = None
        self._last_asked.talk = talk = self._conversation_for(Place.of(view))
        return talk.decide(view, self._scope.seconds)

    def hear_the_end(self, view: View) -> None:
        with self._lock:
            for talk in self._talks:
                if talk.thread is current_thread() and talk.is_in_the_game_of(Place.of(view)):
                    talk.tell_the_end(view)

    def diagnosed(self, fault: BaseException) -> tuple[BaseException, list[str]]:
        """The process at fault is ended, so any later move goes to a new one."""
        if not (talk := getattr(self._last_asked, "talk", None)):
            return fault, []
        with self._lock, suppress(ValueError):
            self._talks.remove(talk)
        # An illegal move may be a stray line, with the real answer still to come.
        is_illegal = isinstance(fault, IllegalMove)
        talk.process.stop(self._scope.seconds if is_illegal else SECONDS_TO_LEAVE)
        cause = None if isinstance(fault, Late) else talk.extra_answers()
        return cause or fault, talk.process.error_lines()

    def _conversation_for(self, place: Place) -> Conversation:
        with self._lock:
            if self._scope.is_over:
                raise Misconduct("was stopped")
            free = [talk for talk in self._talks if talk.is_free]
            talk = next((each for each in free if each.place == place), None)
            talk = talk or self._new_to(place, free)
            talk.take(place)
            spent = [each for each in free if each.times_passed_over > MOST_WAITING_PROCESSES]
            for each in spent:
                self._talks.remove(each)
        for each in spent:
            each.process.stop()
            if fault := each.extra_answers():
                raise fault
        return talk

    def _new_to(self, place: Place, free: list[Conversation]) -> Conversation:
        """A process that has not met the shuffle. One that is passed over too often is ended."""
        for talk in free:
            if place.shuffle not in talk.shuffles_met:
                self._talks.remove(talk)
                break
            if not talk.is_in_the_game_of(place):
                talk.times_passed_over += 1
        else:
            talk = Conversation(Process(self.words))
        self._talks.append(talk)
        return talk


_current_scope: ContextVar[Scope] = ContextVar("programs")


@contextmanager
def running_programs() -> Iterator[Scope]:
    """The programs that are named within it end with it."""
    scope = Scope(_current_scope.get(Scope(MOVE_SECONDS)).seconds)
    token = _current_scope.set(scope)
    try:
        yield scope
        finish_programs()
    finally:
        _current_scope.reset(token)
        scope.is_over = True
        with ExitStack() as stack:
            for program in scope.programs:
                stack.callback(program.release)


def finish_programs() -> None:
    """Before an answer is shown, since a program's last fault may show only as it ends."""
    for program in _current_scope.get().programs:
        program.finish()


@contextmanager
def stopping_on_signals(scope: Scope) -> Iterator[None]:
    """A closed terminal or a `kill` would miss the programs, so either acts as Ctrl-C does."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP") if scope.programs else ():
            number = getattr(signal, name, None)
            if (
                number
                and signal.getsignal(number) == signal.SIG_DFL
                and current_thread() is main_thread()
            ):
                stack.callback(signal.signal, number, signal.SIG_DFL)
                signal.signal(number, signal.default_int_handler)
        yield


def _stop(talks: list[Conversation], lock: Lock) -> list[Conversation]:
    """Returns those that it took from the list."""
    with lock, ExitStack() as stack:
        stopped, talks[:] = talks.copy(), []
        for talk in stopped:
            talk.process.dismiss()  # All at once, so that their moments to leave overlap.
            stack.callback(talk.process.stop)
    return stopped


def _script_in(words: list[str]) -> str | None:
    """The bot's own file. An interpreter on the `PATH`, as in `python -m bot`, is not one."""
    program, *arguments = words
    if Path(program).parent == Path():  # As in `./bot log.txt`.
        return program
    is_on_the_path = shutil.which(Path(program).name) == program
    return next(filter(is_file, arguments), None if is_on_the_path else program)


def _words_of(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"Cannot read the command {quoted(command)}: {error}.") from None
    if not words:
        raise InputError('Give a command after exec:, as in "exec:node bot.js".')
    if not (found := shutil.which(os.path.expanduser(words[0]))):  # noqa: PTH111 - It keeps a ./
        raise InputError(
            f"There is no program {quoted(words[0])} that can be run. Name a script's "
            'interpreter, as in "exec:node bot.js", or the path of an executable file, as in '
            "exec:./bot."
        )
    return [found, *words[1:]]
