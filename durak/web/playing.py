"""The Play screen's side of a game."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any, cast

from durak.games.game import Game, course_of, setting_of
from durak.games.records.reading import MAX_MOVES
from durak.games.reviews import RECORD_SEED
from durak.games.sitting import Sitting
from durak.questions.advise.verdict import advice_in_words
from durak.web.menu import Json
from durak.web.scenes import Scene, Spectator
from reports.text.games import order_words
from reports.text.names import table_of
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards
from simulator.game.notation import card_codes
from simulator.game.setting import Setting
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.game.view import View, game_behind
from simulator.players.course import Course
from simulator.players.player import Player
from strategies.judge.choices import Choice, legal_choices
from strategies.judge.rulings import hint

MOST_MOVES = MAX_MOVES // 2  # A move may take two lines of a record.
_MOST_BUTTONS = 12
_PROMPTS = {
    LEAD: "Your lead.",
    DEFEND: "Beat it, or take.",
    THROW_IN: "You may throw in.",
    PASS_ON: "Pass it on, beat it or take.",
}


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

    def play(self, key: object, mark: object) -> Json:
        game = self.my_position(mark)
        if not (choice := next((each for each in legal_choices(game) if _key(each) == key), None)):
            raise InputError("That move is not allowed now.")
        since = self._scenes_so_far()
        for move in choice.moves_in(game):
            self.sitting.play(move)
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


def offer(game: GameState, picked: Cards) -> Json:
    """What the player can do with the cards that he has picked, so that the page knows no rule."""
    hand, by_cards = View(game).hand, dict[Cards, list[Choice]]()
    for choice in legal_choices(game):
        by_cards.setdefault(choice.cards & hand, []).append(choice)

    def buttons(cards: Cards) -> list[Json]:
        return [
            {"choice": _key(choice), "words": order_words(*choice, int(game.lead))}
            for choice in by_cards.get(cards, [])[:_MOST_BUTTONS]
        ]

    within_reach = (cards for cards in by_cards if cards & picked == picked)
    return {
        "prompt": _PROMPTS[int(game.phase)],
        "playable": card_codes(reduce(or_, within_reach, NOTHING)),
        "moves": buttons(picked) if picked else [],
        "withoutCards": buttons(NOTHING),
    }


def _key(choice: Choice) -> str:
    return f"{choice.phase}.{choice.cards}"


def hint_for(game: GameState, threads: Executor) -> Json:
    ranked, view = hint(game, RECORD_SEED, threads), View(game)
    return {
        "words": advice_in_words(view, ranked),
        "cards": card_codes(ranked[0].choice.cards & view.hand),
    }
