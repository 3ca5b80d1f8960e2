"""One game between a person and some strategies."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, cast

from durak.games.game import Game, course_of, set_record_heading, setting_of
from durak.games.narration import names_by_seat
from simulator.errors import InputError
from simulator.game.cards import Cards
from simulator.game.setting import Setting
from simulator.game.view import game_behind
from simulator.players.course import Step
from simulator.players.player import Player
from strategies.judge.choices import has_declined_to_pass
from strategies.judge.rulings import hint


@dataclass
class Sitting:
    game: Game
    me: int
    opponents: Sequence[Player]  # From my left. They repeat until the seats are full.

    def __post_init__(self) -> None:
        self.opponents = list(islice(cycle(self.opponents), setting_of(self.game).players - 1))
        set_record_heading(self.game, self.me, [each.spec for each in self.opponents])

    @property
    def names(self) -> list[str]:
        """By seat."""
        plain = [each.alias or each.with_values({}).label for each in self.opponents]
        return names_by_seat(plain, self.me, len(plain) + 1)

    @property
    def is_my_turn(self) -> bool:
        return self.game.seat == self.me

    def play_opponent(self) -> Step:
        seat, players = cast(int, self.game.seat), len(self.opponents) + 1
        return self.play(
            self.game.suggest(cast(Any, self.opponents[(seat - self.me) % players - 1]))
        )

    def play(self, move: Cards) -> Step:
        before = game_behind(self.game.view)
        self.game.play(move)
        return Step(before, move, game_behind(self.game.view))

    def undo(self) -> None:
        """Back to my last decision. Declining to pass on and the defence after it are one."""
        steps = list(course_of(self.game).steps())
        if not (mine := [number for number, step in enumerate(steps) if step.seat == self.me]):
            raise InputError("You have made no move to take back.")
        kept = mine[-1] - has_declined_to_pass(steps[mine[-1]].before)
        for _ in steps[kept:]:
            self.game.undo()


def warm_up(setting: Setting, opponents: Sequence[Player], threads: Executor) -> None:
    """Compile before the first move, rather than during the game."""
    game = Game(cast(Any, setting.rules), setting.players, setting.deck)
    for player in (each for each in opponents if not each.follows_moves):
        game.suggest(cast(Any, player))
    game.play(game.legal_moves()[0])
    for stock in ("", "9d 10d Js"):  # Tiny games, for the two kinds of analysis.
        tiny = Game("simple:hand_size=1", hands=["6c", "8c"], stock=stock, trump="s")
        hint(game_behind(tiny.view), 0, threads)
