"""A heuristic is a small change to a move. A tip is a heuristic with a threshold and a stage."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from simulator.game.cards import Cards
from simulator.game.rules import Rules
from simulator.game.view import View
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable

Change = Callable[[View, Cards, int], Cards]  # From the move so far and a threshold, a new move.

RANKS = range(3, 15)


@dataclass(frozen=True)
class Heuristic:
    """Its function's docstring is its sentence, with `{rank}` or `{number}` for the threshold.

    The threshold's argument has that same name. `--bot` copies the function's body, so that must
    keep to the names in `durak` and in usual.py, and end with its only `return move`. Stored runs
    hold the function's name, and mean this change.
    """

    change: Change
    phase: int
    thresholds: tuple[int, ...]
    applies_under: Callable[[Rules], bool]

    @property
    def words(self) -> str:
        return " ".join(str(self.change.__doc__).split())

    @property
    def threshold_is_a_rank(self) -> bool:
        return "{rank}" in self.words


def heuristic(
    phase: int,
    thresholds: Iterable[int] = (0,),
    applies_under: Callable[[Rules], bool] = lambda _: True,
) -> Callable[[Change], Heuristic]:
    return lambda change: Heuristic(compilable(change), phase, tuple(thresholds), applies_under)


class Tip(NamedTuple):
    """It holds while the stock has from `fewest` to `most` cards."""

    name: str
    threshold: int = 0
    fewest: int = 0
    most: int = FULL_DECK_SIZE


Tips = tuple[Tip, ...]


def without(tips: Tips, tip: Tip) -> Tips:
    return tuple(each for each in tips if each != tip)
