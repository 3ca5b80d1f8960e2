"""A bot's program: a process for each thread that plays, for as long as a question lasts."""

import json
import os
import shlex
import shutil
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock, Thread, current_thread

from simulator.errors import InputError, quoted
from simulator.game.cards import Cards
from simulator.game.view import View, game_behind
from simulator.limits import MOVE_SECONDS
from simulator.players.faults import Misconduct
from strategies.outside.process import Process
from strategies.outside.protocol import end_message, move_in, move_message, start_message


@dataclass
class Programs:
    """Those that one question has named."""

    seconds: float  # For a move.
    named: list["Program"] = field(default_factory=list)


@dataclass
class _Conversation:
    process: Process
    game: object = None  # What tells the game in progress from others.
    moves_made: int = 0


class Program:
    def __init__(self, command: str) -> None:
        self.words = _words_of(command)
        self._question = _question.get(Programs(MOVE_SECONDS))
        self._question.named.append(self)
        self._conversations: dict[Thread, _Conversation] = {}
        self._lock = Lock()
        # Outside a question, as in a `Game`, the processes end when the program is let go.
        self.stop = weakref.finalize(self, _stop, self._conversations, self._lock)

    def decide(self, view: View) -> Cards:
        talk, game, seconds = self._conversation(), game_behind(view), self._question.seconds
        if talk.game != (game.deal_key, game.arm) or game.moves_made < talk.moves_made:
            talk.process.tell(json.dumps(start_message(view)), seconds)
        talk.game, talk.moves_made = (game.deal_key, game.arm), game.moves_made
        return move_in(talk.process.ask(json.dumps(move_message(view)), seconds))

    def hear_the_end(self, view: View) -> None:
        if (talk := self._conversations.get(current_thread())) and talk.game:
            talk.game = None
            talk.process.tell(json.dumps(end_message(view)), self._question.seconds)

    def error_lines(self) -> list[str]:
        """The process that gives them is ended, so any later move goes to a new one."""
        with self._lock:
            talk = self._conversations.pop(current_thread(), None)
            return talk.process.error_lines() if talk else []

    def _conversation(self) -> _Conversation:
        talks, thread = self._conversations, current_thread()
        with self._lock:
            if not self.stop.alive:
                raise Misconduct("was stopped")
            if thread not in talks:
                gone = next((each for each in talks if not each.is_alive()), None)
                talks[thread] = talks.pop(gone) if gone else _Conversation(Process(self.words))
            return talks[thread]


_question: ContextVar[Programs] = ContextVar("programs")


@contextmanager
def running_programs() -> Iterator[Programs]:
    """The programs that are named within it end with it."""
    programs = Programs(_question.get(Programs(MOVE_SECONDS)).seconds)
    token = _question.set(programs)
    try:
        yield programs
    finally:
        _question.reset(token)
        with ExitStack() as stack:
            for program in programs.named:
                stack.callback(program.stop)


def _stop(conversations: dict[Thread, _Conversation], lock: Lock) -> None:
    with lock, ExitStack() as stack:
        for talk in conversations.values():
            talk.process.dismiss()  # All at once, so that their moments to leave overlap.
            stack.callback(talk.process.stop)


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
            'interpreter, as in "exec:node bot.js", or its path, as in exec:./bot.'
        )
    return [found, *words[1:]]
