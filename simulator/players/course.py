"""The course of a game: every position that it has been in, and the moves between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby, pairwise
from operator import or_
from typing import Any, NamedTuple, Self, cast

import numpy as np

from simulator.errors import StrategyError
from simulator.game.cards import NOTHING, Cards
from simulator.game.legality import shown_by
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DEFEND, GameState, Position
from simulator.game.trumps import as_dealt, is_second_trump_to_come, low_trump_swapped
from simulator.game.view import View
from simulator.native.records import copy_of
from simulator.players.faults import strategy_error
from simulator.players.player import Player
from simulator.players.roster import Roster, seat_player
from simulator.players.stepping import REFUSED, start_game, step, take_turn

_POSITION_BYTES = Position.dtype().itemsize  # A game begins with its position.


class Swap(NamedTuple):
    seat: int
    low: Cards
    turn_up: Cards

    @classmethod
    def found_in(cls, after: GameState, turn_up: Cards, low: Cards) -> "Swap | None":
        """If a lowest trump was swapped, its seat is the one that now holds the old turn-up."""
        return cls(int(np.argmax(after.hands & turn_up)), low, turn_up) if low else None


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
    def shown_trump(self) -> Cards:
        """If the move passes on by showing one."""
        return shown_by(int(self.before.phase), self.move, int(self.before.lead))

    @property
    def played(self) -> Cards:
        """The move's cards, which for a defence include those that it beats."""
        return NOTHING if self.shown_trump else self.move

    @property
    def swap(self) -> "Swap | None":
        """Any that comes with the draws."""
        before, after = self.before, self.after
        low = low_trump_swapped(before, int(before.stock_size), int(after.stock_size))
        return Swap.found_in(after, int(before.turn_up), low)

    @property
    def second_trump(self) -> Cards:
        """The face-down card, if it is now drawn."""
        is_drawn = is_second_trump_to_come(self.before) and not self.after.stock_size
        return int(self.after.turn_up) if is_drawn else NOTHING

    @property
    def ends_bout(self) -> bool:
        return bool(self.after.bouts != self.before.bouts)

    def drawn_by(self, seat: int) -> Cards:
        return int(self.after.hands[seat] & self.before.stock[self.before.stock_size])


class Bout(NamedTuple):
    steps: list[Step]

    @property
    def whole(self) -> Step:
        """The bout as one step, whose move is every card that was laid."""
        laid = reduce(or_, (step.played for step in self.steps))
        return Step(self.steps[0].before, laid, self.steps[-1].after)

    @property
    def attack(self) -> Cards:
        return sum(step.played for step in self.steps if step.before.phase != DEFEND)

    @property
    def discarded(self) -> Cards:
        return int(self.whole.after.discards ^ self.whole.before.discards)

    @property
    def opener(self) -> int:
        return self.steps[0].seat

    @property
    def defender(self) -> int:
        """After any passes."""
        return int(self.steps[-1].before.defender)

    @property
    def seats(self) -> list[int]:
        """In the order of going out: from the opener to his left, and the defender last."""
        players = int(self.whole.before.setup.players)
        from_opener = [(self.opener + places - 1) % players + 1 for places in range(players)]
        return sorted(from_opener, key=self.defender.__eq__)

    @property
    def gone_out(self) -> list[int]:
        start, _, end = self.whole
        return [seat for seat in self.seats if start.still_in >> seat & 1 and not end.hands[seat]]


@dataclass
class Course:
    """Of earlier positions it keeps only what moves change, since a stall may have very many."""

    rules: Rules
    start: GameState
    now: GameState
    moves: list[Cards] = field(default_factory=list)
    _earlier: list[bytes] = field(default_factory=list)  # The `Position` before each move.
    # If strategies played it:
    seed: int = 0
    labels: Sequence[str] = ()  # By seat.
    fault: StrategyError | None = None  # What stopped it.

    @classmethod
    def of(cls, rules: Rules, start: GameState, moves: Iterable[Cards] = ()) -> Self:
        course = cls(rules, copy_of(start), copy_of(start))
        for move in moves:
            course.play(move)
        return course

    @property
    def is_over(self) -> bool:
        return View(self.now).is_over

    @property
    def setting(self) -> Setting:
        return Setting(self.rules, int(self.now.setup.deck_size), int(self.now.setup.players))

    @property
    def first_swap(self) -> Swap | None:
        """Of a lowest trump that was dealt."""
        first = int(self.start.first_turn_up)
        return Swap.found_in(self.start, first, int(self.start.turn_up) & ~first)

    @property
    def hands(self) -> list[Cards]:
        """As they were dealt, before any swap."""
        start = self.start
        return [
            as_dealt(start, start, int(start.hands[n + 1])) for n in range(self.setting.players)
        ]

    @property
    def stock(self) -> list[Cards]:
        """As it was dealt, in the order of drawing."""
        piles = self.start.stock[: int(self.start.stock_size) + 1][::-1].tolist()
        return [as_dealt(self.start, self.start, more ^ fewer) for more, fewer in pairwise(piles)]

    def position(self, moves: int) -> GameState:
        """The position after that number of moves."""
        if moves == len(self.moves):
            return self.now
        game = copy_of(self.start)
        _memory_of(game)[:_POSITION_BYTES] = self._earlier[moves]
        return game

    def steps(self) -> Iterator[Step]:
        positions = pairwise(map(self.position, range(len(self.moves) + 1)))
        return (Step(a, move, b) for (a, b), move in zip(positions, self.moves, strict=True))

    def bouts(self) -> Iterator[Bout]:
        """The finished ones."""
        bouts = (Bout(list(steps)) for _, steps in groupby(self.steps(), lambda s: s.before.bouts))
        return (bout for bout in bouts if bout.steps[-1].ends_bout)

    def play(self, move: Cards) -> None:
        if (following := after(self.now, move)) is None:
            raise ValueError("Only legal moves make up a course.")
        self._go_on(move, following)

    def _go_on(self, move: Cards, following: GameState) -> None:
        self._earlier.append(bytes(_memory_of(self.now)[:_POSITION_BYTES]))
        self.moves.append(move)
        self.now = following

    def until(self, moves: int) -> "Course":
        return Course.of(self.rules, self.start, self.moves[:moves])


def _memory_of(game: GameState) -> memoryview:
    """The game must come from `copy_of`, so that it is the whole of its array."""
    return memoryview(cast(Any, game).base.view(np.uint8))


def dealt(setting: Setting, seed: int, deal: int) -> GameState:
    if setting.obstacle:  # Compiled code checks no bounds.
        raise ValueError(setting.obstacle)
    game = GameState.blank()
    game.setup = setting.rules.setup(setting.deck, setting.players)
    start_game(game, seed, deal)
    return game


def replay_deal(rules: Rules, deck: int, lineup: Sequence[Player], seed: int, deal: int) -> Course:
    return play_out(dealt(Setting(rules, deck, len(lineup)), seed, deal), rules, lineup, seed)


def play_out(start: GameState, rules: Rules, lineup: Sequence[Player], seed: int = 0) -> Course:
    """A strategy's fault is not raised, but ends the course."""
    course = replace(Course.of(rules, start), seed=seed, labels=[each.label for each in lineup])
    roster = Roster(lineup, course.setting)
    for number, addresses in enumerate(roster.addresses):
        seat_player(course.now, number + 1, number, addresses)
    while not (course.is_over or course.fault):
        game = copy_of(course.now)
        try:
            course._go_on(take_turn(game), game)
        except Exception as error:
            course.fault = strategy_error(error, game, rules, lineup, seed)
    return course


def after(game: GameState, move: Cards) -> GameState | None:
    """The position that a move leads to, or none if it is illegal."""
    following = copy_of(game)
    return None if step(cast(Any, following).base.ctypes.data, move) == REFUSED else following
