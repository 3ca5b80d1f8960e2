"""Our own measures of a seat, by which any run's results can be split."""

from simulator.batch.meters import MeasureFunction, Meter, Subject
from simulator.game.cards import count, count_pairs
from simulator.game.finished import FinishedGame
from simulator.native.closures import Closure
from simulator.native.compiling import inlined
from strategies.code_key import as_built_in


@inlined
def trumps(game: FinishedGame, seat: int) -> int:
    return count(game.dealt(seat) & game.trumps)


@inlined
def pairs(game: FinishedGame, seat: int) -> int:
    return count_pairs(game.dealt(seat))


class _OpeningMeter(Meter):
    def function(self) -> MeasureFunction:
        return {"trumps": trumps, "pairs": pairs}[self.name]

    def compile(self) -> Closure:
        return self.closure_over(as_built_in(self.function()))


OPENINGS: dict[str, Meter] = {
    name: _OpeningMeter(name=name, about="", subject=Subject.SEAT, is_factor=True)
    for name in ("trumps", "pairs")
}
