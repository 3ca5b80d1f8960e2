"""The Play screen's side of a game."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from durak.games.course import Course
from durak.games.game import Game, course_of, setting_of
from durak.games.records.reading import MAX_MOVES
from durak.games.reviews import RECORD_SEED
from durak.games.sitting import Sitting
from durak.questions.advise.verdict import advice_in_words
from durak.web.menu import Json
from durak.web.offers import offer
from durak.web.scenes import Scene, Spectator
from reports.text.names import table_of
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards
from simulator.game.notation import card_codes
from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.game.view import View, game_behind
from simulator.players.player import Player
from strategies.search.choices import legal_choices
from strategies.search.judge import hint
from strategies.solver.proofs import AFTER_DECLINING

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
        """Tells a page that is out of date, without telling it of others' declines."""
        return f"{len(self.scenes)}.{self._my_moves}"

    def whole(self) -> Json:
        setting = setting_of(self.sitting.game)
        return self.news(since=len(self.scenes) - 1) | {
            "title": table_of(setting),
            "rules": setting.rules.sentences(),
            "log": [sentence for scene in self.scenes[:-1] for sentence in scene.told],
        }

    def news(self, since: int) -> Json:
        return {
            "scenes": list(map(self._spectator.picture, self.scenes[since:])),
            "mark": self.mark,
            "offer": offer(self.course.now, NOTHING) if self.sitting.is_my_turn else None,
            "isOver": self.sitting.game.is_over,
            "canUndo": self._my_moves > 0 and not self.sitting.game.is_over,
        }

    def _refuse_if_stale(self, mark: object, is_due: bool) -> None:
        if mark != self.mark or not is_due:
            raise InputError("This game has gone on elsewhere. Reload the page.")

    def my_position(self, mark: object) -> GameState:
        self._refuse_if_stale(mark, self.sitting.is_my_turn)
        return game_behind(self.sitting.game.view)

    def undo(self, mark: object) -> Json:
        self._refuse_if_stale(mark, not self.sitting.game.is_over)
        self.sitting.undo()
        return Moment(self.sitting).whole()

    def play(self, choice: Cards, mark: object) -> Json:
        if choice not in legal_choices(self.my_position(mark)):
            raise InputError("That move is not allowed now.")
        since = self._scenes_so_far()
        if choice & AFTER_DECLINING:
            self.sitting.play(NOTHING)
        self.sitting.play(choice & ~AFTER_DECLINING)
        return Moment(self.sitting).news(since)

    def let_opponents_play(self) -> Json:
        """Until there is something to see."""
        since = self._scenes_so_far()
        while not (self.sitting.game.is_over or self.sitting.is_my_turn):
            step = self.sitting.play_opponent()
            if step.ends_bout or not step.is_decline:
                break
        return Moment(self.sitting).news(since)

    def _scenes_so_far(self) -> int:
        if len(self.course.moves) >= MOST_MOVES:
            raise InputError(f"This game has reached the limit of {MOST_MOVES:,} moves.")
        return len(self.scenes)


def hint_for(game: GameState, threads: Executor) -> Json:
    ranked, view = hint(game, RECORD_SEED, threads), View(game)
    return {
        "words": advice_in_words(view, ranked),
        "cards": card_codes(ranked[0].cards & view.hand),
    }
