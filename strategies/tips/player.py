"""The player who follows some tips. They are its data, so that no new list has to be compiled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from simulator.game.cards import Cards
from simulator.game.setting import Setting
from simulator.game.state import DEFEND, LEAD
from simulator.game.view import View, game_behind, phase_of
from simulator.native.compiling import compilable, renamed
from simulator.native.records import Array
from simulator.native.vectors import Pointer, pointer_maker
from simulator.players.decisions import Decisions
from simulator.players.player import Player
from simulator.players.strategy import Strategy
from strategies.code_key import as_built_in, code_key
from strategies.tips import usual
from strategies.tips.catalogue import HEURISTICS, in_order
from strategies.tips.heuristic import Heuristic, Tip, Tips

MOST_TIPS = 7
PHASE, HEURISTIC, THRESHOLD, FEWEST, MOST = range(FIELDS := 5)  # Of a tip as numbers.

_tips_at = pointer_maker(np.int64)

ByNumber = Callable[[int, View, Cards, int], Cards]


def as_numbers(tips: Iterable[Tip]) -> Array:
    """A row for each tip. The rows that are left over hold at no decision."""
    numbers = np.full((MOST_TIPS, FIELDS), -1, np.int64)
    for place, (name, *rest) in enumerate(in_order(tips)):
        numbers[place] = HEURISTICS[name].phase, list(HEURISTICS).index(name), *rest
    return numbers.ravel()


def _by_number(heuristics: Sequence[Heuristic]) -> ByNumber:
    """Compiled code cannot index a list of functions, so this halves the list until one is left."""
    half, only = len(heuristics) // 2, heuristics[0].change
    if half:
        earlier, later = _by_number(heuristics[:half]), _by_number(heuristics[half:])

    def change_by_the_only(_number: int, view: View, move: Cards, threshold: int) -> Cards:
        return only(view, move, threshold)

    def change_by_either(number: int, view: View, move: Cards, threshold: int) -> Cards:
        if number < half:
            return earlier(number, view, move, threshold)
        return later(number - half, view, move, threshold)

    change = change_by_either if half else change_by_the_only
    return compilable(renamed(change, f"{only.__name__}_{len(heuristics)}"))


_change = _by_number(list(HEURISTICS.values()))


@compilable
def move_by(view: View, tips: Pointer) -> Cards:
    """The usual move, as some tips change it. They are given `as_numbers`."""
    phase = phase_of(view)
    if phase == LEAD:
        move = usual.lead(view)
    elif phase == DEFEND:
        move = usual.defend(view)
    else:
        move = usual.add(view)
    for at in range(0, MOST_TIPS * FIELDS, FIELDS):
        if tips[at + PHASE] == phase and tips[at + FEWEST] <= view.stock_size <= tips[at + MOST]:
            move = _change(tips[at + HEURISTIC], view, move, tips[at + THRESHOLD])
    return move if phase in (LEAD, DEFEND) else usual.as_many_as_fit(view, move)


@compilable
def follow_tips(view: View) -> Cards:
    game = game_behind(view)
    return move_by(view, _tips_at(game.player_data[game.turn]))


_FOLLOWER = Strategy("Follows rules of thumb.", follow_tips, follow_tips, follow_tips, follow_tips)


@dataclass(frozen=True, kw_only=True)
class TipsPlayer(Player):
    tips: Tips

    @classmethod
    def of(cls, tips: Iterable[Tip]) -> "TipsPlayer":
        about = _FOLLOWER.about
        return cls(label="tips", name="tips", about=about, source_hash=code_key(), tips=tuple(tips))

    def strategy(self) -> Strategy:
        return _FOLLOWER

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(_FOLLOWER, {}, as_built_in, kinds)

    def data_for(self, setting: Setting) -> Array:
        return as_numbers(self.tips)
