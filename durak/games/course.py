"""The course of a game: every position that it has been in, and the moves between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

from simulator.game.cards import NOTHING, Cards
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DEFEND, GameState
from simulator.game.view import View
from simulator.native.records import copy_of
from simulator.players.stepping import REFUSED, step


class Step(NamedTuple):
    before: GameState
    move: Cards
    after: GameState

    @property
    def seat(self) -> int:
        return int(self.before.turn)

    @property
    def is_decline(self) -> bool:
        """Only a player who could add a card is asked to, so others must not see him decline."""
        return self.move == NOTHING and bool(self.before.phase != DEFEND)

    @property
    def ends_bout(self) -> bool:
        return bool(self.after.bouts != self.before.bouts)

    def drawn_by(self, seat: int) -> Cards:
        return int(self.after.hands[seat] & self.before.stock[self.before.stock_size])


@dataclass
class Course:
    rules: Rules
    positions: list[GameState]  # One more than the moves.
    moves: list[Cards]

    @classmethod
    def of(cls, rules: Rules, start: GameState, moves: Iterable[Cards] = ()) -> Self:
        course = cls(rules, [copy_of(start)], [])
        for move in moves:
            course.play(move)
        return course

    @property
    def now(self) -> GameState:
        return self.positions[-1]

    @property
    def is_over(self) -> bool:
        return View(self.now).is_over

    @property
    def setting(self) -> Setting:
        return Setting(self.rules, int(self.now.setup.deck_size), int(self.now.setup.players))

    def steps(self) -> Iterator[Step]:
        return map(Step, self.positions, self.moves, self.positions[1:])

    def play(self, move: Cards) -> None:
        following = after(self.now, move)
        assert following is not None, "Only legal moves make up a course."
        self.positions.append(following)
        self.moves.append(move)

    def until(self, moves: int) -> "Course":
        return Course(self.rules, self.positions[: moves + 1], self.moves[:moves])


def after(game: GameState, move: Cards) -> GameState | None:
    """The position that a move leads to, or none if it is illegal."""
    following = copy_of(game)
    return None if step(cast(Any, following).base.ctypes.data, move) == REFUSED else following
