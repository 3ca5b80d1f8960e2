"""What advice says of one move."""

from dataclasses import dataclass

from simulator.game.cards import Cards
from simulator.game.state import DEFEND
from simulator.game.view import View, phase_of
from simulator.stats.intervals import Estimate
from strategies.solver.proofs import AFTER_DECLINING


@dataclass(frozen=True)
class Chances:
    move: Cards
    win: Estimate
    draw: Estimate  # Sharing last place, in a draw or a stall.
    fool: Estimate
    loss: Estimate
    rollouts: int  # None were needed if the result is exact.
    is_tied: bool = False  # Whether it is the best, or cannot be told from it.

    @property
    def cards(self) -> Cards:
        return self.move & ~AFTER_DECLINING

    def phase(self, view: View) -> int:
        return DEFEND if self.move & AFTER_DECLINING else phase_of(view)
