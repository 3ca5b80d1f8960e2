"""A bot's program: a process for each thread that plays, for as long as a question lasts."""

import os
import shlex
import shutil
import signal
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock, Thread, current_thread, main_thread

from simulator.errors import InputError, quoted
from simulator.game.cards import Cards
from simulator.game.view import View
from simulator.limits import MOVE_SECONDS
from simulator.players.faults import Misconduct
from strategies.outside.conversation import Conversation
from strategies.outside.process import Process


@dataclass
class Scope:
    """The programs that one question has named."""

    seconds: float  # For a move.
    programs: list["Program"] = field(default_factory=list)
    is_over: bool = False  # A thread may still be playing, and must start nothing more.


class Program:
    def __init__(self, command: str) -> None:
        self.words = _words_of(command)
        self._scope = _current_scope.get(Scope(MOVE_SECONDS))
        self._scope.programs.append(self)
        self._conversations: dict[Thread, Conversation] = {}
        self._lock = Lock()
        weakref.finalize(self, _stop, self._conversations, self._lock)  # At the latest, on exit.

    def release(self) -> None:
        _stop(self._conversations, self._lock)

    def decide(self, view: View) -> Cards:
        return self._conversation().decide(view, self._scope.seconds)

    def hear_the_end(self, view: View) -> None:
        if talk := self._conversations.get(current_thread()):
            talk.tell_the_end(view, self._scope.seconds)

    def error_lines(self) -> list[str]:
        """The process that gives them is ended, so any later move goes to a new one."""
        with self._lock:
            talk = self._conversations.pop(current_thread(), None)
            return talk.process.error_lines() if talk else []

    def _conversation(self) -> Conversation:
        talks, thread = self._conversations, current_thread()
        with self._lock:
            if self._scope.is_over:
                raise Misconduct("was stopped")
            if thread not in talks:
                free = [each for each in talks if talks[each].is_idle or not each.is_alive()]
                talks[thread] = talks.pop(free[0]) if free else Conversation(Process(self.words))
            talks[thread].is_idle = False
            return talks[thread]


_current_scope: ContextVar[Scope] = ContextVar("programs")


@contextmanager
def running_programs() -> Iterator[Scope]:
    """The programs that are named within it end with it."""
    scope = Scope(_current_scope.get(Scope(MOVE_SECONDS)).seconds)
    token = _current_scope.set(scope)
    try:
        yield scope
    finally:
        _current_scope.reset(token)
        scope.is_over = True
        with ExitStack() as stack:
            for program in scope.programs:
                stack.callback(program.release)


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


def _stop(conversations: dict[Thread, Conversation], lock: Lock) -> None:
    with lock, ExitStack() as stack:
        for talk in conversations.values():
            talk.process.dismiss()  # All at once, so that their moments to leave overlap.
            stack.callback(talk.process.stop)
        conversations.clear()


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
