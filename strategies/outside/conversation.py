"""What one process has been told, so that it hears of each game and each move once."""

import json
from threading import Thread, current_thread
from typing import NamedTuple

from simulator.errors import quoted
from simulator.game.cards import Cards
from simulator.game.recent_moves import Move, moves_from
from simulator.game.view import View, game_behind
from simulator.players.faults import Misconduct
from strategies.outside.process import Process
from strategies.outside.protocol import (
    end_message,
    is_an_answer,
    move_in,
    move_message,
    start_message,
)


class Place(NamedTuple):
    """One seat of one game."""

    shuffle: int
    arm: int
    seat: int

    @classmethod
    def of(cls, view: View) -> "Place":
        game = game_behind(view)
        return cls(int(game.deal_key), int(game.arm), view.seat)


class Conversation:
    def __init__(self, process: Process) -> None:
        self.process, self.times_passed_over = process, 0
        self.shuffles_met: set[int] = set()
        self.place: Place | None = None  # None between games.
        self.thread: Thread | None = None  # The one that plays its game.
        self._last_move: tuple[int, Move] | None = None  # With its number.
        self._last_line = ""

    @property
    def is_free(self) -> bool:
        """Whether no other thread is playing with it."""
        return not self.thread or self.thread is current_thread() or not self.thread.is_alive()

    def is_in_the_game_of(self, place: Place) -> bool:
        return self.place is not None and self.place._replace(seat=place.seat) == place

    def take(self, place: Place) -> None:
        if place != self.place:
            self.place, self._last_move = place, None
        self.thread, self.times_passed_over = current_thread(), 0
        self.shuffles_met.add(place.shuffle)

    def decide(self, view: View, seconds: float) -> Cards:
        game = game_behind(view)
        number, answer = self._last_move or (0, None)
        if answer is None or number > game.moves_made:  # The latter follows an undo.
            number, answer = 0, None
            self.process.tell(json.dumps(start_message(view)))
        if lines := self.process.unread_lines():
            raise self._unasked(lines)
        news = moves_from(game, number)
        if news[:1] == [answer]:  # A review, or a person, may have played another move instead.
            del news[0]
        self._last_line = self.process.ask(json.dumps(move_message(view, news)), seconds)
        cards = move_in(self._last_line)
        self._last_move = int(game.moves_made), Move.of(game, cards)
        return cards

    def tell_the_end(self, view: View) -> None:
        self.process.tell(json.dumps(end_message(view)))
        self.place = self.thread = None

    def extra_answers(self) -> Misconduct | None:
        """Once it has stopped. An answer too many shows that some line was taken for another.

        Other lines could pass for no move, so it may write those as it leaves.
        """
        lines = self.process.unread_lines()
        return self._unasked(lines) if any(map(is_an_answer, lines)) else None

    def _unasked(self, lines: list[str]) -> Misconduct:
        shown = ", ".join(map(quoted, [self._last_line, *lines][:3]))
        return Misconduct(
            "wrote when it was not asked",
            f"Its last lines: {shown}",
            "Answer each move with one line, and nothing else. The rest belongs on standard error.",
        )
