"""What one process has been told, so that it hears of each game and each move once."""

import json

from simulator.game.cards import Cards
from simulator.game.recent_moves import Move, moves_from
from simulator.game.view import View, game_behind
from simulator.players.faults import Misconduct
from strategies.outside.process import Process
from strategies.outside.protocol import end_message, move_in, move_message, start_message

_AFTER_AN_END = "It had just heard the end of another game, which may be the cause."


class Conversation:
    def __init__(self, process: Process) -> None:
        self.process, self.is_idle = process, False
        self._game: object = None  # What tells the game in progress from others.
        self._has_heard_an_end = False
        self._answers: dict[int, tuple[int, Move]] = {}  # Each seat's last, with its number.

    def decide(self, view: View, seconds: float) -> Cards:
        game, is_after_an_end = game_behind(view), self._has_heard_an_end
        was_undone = any(number > game.moves_made for number, _ in self._answers.values())
        if self._game != (game.deal_key, game.arm) or was_undone:
            self._game, self._answers = (game.deal_key, game.arm), {}
            self.process.tell(json.dumps(start_message(view)), seconds)
        self._has_heard_an_end = False
        number, answer = self._answers.get(view.seat, (0, None))
        news = moves_from(game, number)
        if news[:1] == [answer]:  # A review, or a person, may have played another move instead.
            del news[0]
        try:
            cards = move_in(self.process.ask(json.dumps(move_message(view, news)), seconds))
        except Misconduct as fault:
            raise Misconduct(*fault.args, *[_AFTER_AN_END] * is_after_an_end) from None
        self._answers[view.seat] = int(game.moves_made), Move(view.seat, int(game.phase), cards)
        return cards

    def tell_the_end(self, view: View, seconds: float) -> None:
        if self._game:
            self._game, self._has_heard_an_end = None, True
            self.process.tell(json.dumps(end_message(view)), seconds)
            self.is_idle = True
