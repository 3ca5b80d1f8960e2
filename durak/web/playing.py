"""The Play screen's side of a game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from durak.games.game import Game, course_of, setting_of
from durak.games.records.reading import MAX_MOVES
from durak.games.sitting import Sitting
from durak.web.menu import Json
from durak.web.offers import key_of, offer
from durak.web.scenes import Scene, Spectator
from reports.text.names import table_of
from reports.text.rules import for_a_newcomer
from simulator.errors import InputError
from simulator.game.cards import NOTHING
from simulator.game.setting import Setting
from simulator.native.cache import digest
from simulator.players.course import Course
from simulator.players.player import Player
from strategies.judge.choices import legal_choices

MOST_MOVES = MAX_MOVES // 2  # A move may take two lines of a record.


def new_sitting(setting: Setting, opponents: Sequence[Player]) -> Sitting:
    """The seats differ in luck, so the player's is drawn."""
    game = Game(cast(Any, setting.rules), setting.players, setting.deck)
    return Sitting(game, game.seed % setting.players + 1, opponents)


@dataclass
class Moment:
    """A game as it stands. A move makes a new moment."""

    sitting: Sitting

    @cached_property
    def course(self) -> Course:
        return course_of(self.sitting.game)

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(self._spectator.scenes(self.course))

    @property
    def _spectator(self) -> Spectator:
        return Spectator(self.sitting.me, self.sitting.names)

    @property
    def _my_moves(self) -> int:
        return sum(step.seat == self.sitting.me for step in self.course.steps())

    @property
    def mark(self) -> str:
        """Names all that the player has seen and done, and nothing that is hidden from him."""
        return f"{len(self.scenes)}.{self._story(len(self.scenes))}.{self._my_moves}"

    def _story(self, scenes: int) -> str:
        dealt = self._spectator.picture(self.scenes[0])
        return digest(dealt, [scene.told for scene in self.scenes[:scenes]])

    def news(self, seen: str) -> Json:
        """What brings a page up to date from the mark that it shows."""
        game, known = self.sitting.game, re.match(r"(\d{1,6})\.(\w+)\.", seen)
        is_my_turn, is_over = self.sitting.is_my_turn, game.is_over
        news = {
            "mark": self.mark,
            "offer": offer(self.course.now, self.course.rules, NOTHING) if is_my_turn else None,
            "isOver": is_over,
            "canUndo": self._my_moves > 0 and not is_over,
        }
        since = int(known[1]) if known else 0
        if not (known and since <= len(self.scenes) and known[2] == self._story(since)):
            since = len(self.scenes) - 1
            news["afresh"] = {
                "title": table_of(setting_of(game)),
                "rules": for_a_newcomer(self.course.rules, self.course.setting.players),
                "log": [sentence for scene in self.scenes[:since] for sentence in scene.told],
            }
        return news | {"scenes": list(map(self._spectator.picture, self.scenes[since:]))}

    def play(self, key: object) -> None:
        game = self.course.now
        choices = legal_choices(game) if self.sitting.is_my_turn else []
        if not (choice := next((each for each in choices if key_of(each) == key), None)):
            raise InputError("That move is not allowed now.")
        self._refuse_if_too_long()
        for move in choice.moves_in(game):
            self.sitting.play(move)

    def let_opponents_play(self) -> None:
        """Until there is something to see."""
        self._refuse_if_too_long()
        while not (self.sitting.game.is_over or self.sitting.is_my_turn):
            step = self.sitting.play_opponent()
            if step.ends_bout or not step.is_decline:
                break

    def undo(self) -> None:
        if self.sitting.game.is_over:
            raise InputError("The game is over. You can play on from its review.")
        self.sitting.undo()

    def _refuse_if_too_long(self) -> None:
        if len(self.course.moves) >= MOST_MOVES:
            raise InputError(f"This game has reached the limit of {MOST_MOVES:,} moves.")
