"""Moves that `master` would not have made."""

from dataclasses import dataclass

from reports.text.games import order_words
from simulator.game.cards import Cards
from simulator.game.notation import SUIT_SIGNS, card_names, suit_index
from simulator.game.state import GameState
from simulator.game.view import View, game_behind, phase_of
from simulator.native.records import copy_of
from strategies.network.master import shipped_network
from strategies.search.prices import price

WORTH_TELLING = 0.03


@dataclass(frozen=True)
class Mistake:
    game: GameState  # As it stood before the move.
    move: Cards
    better: Cards
    cost: float

    @classmethod
    def of(cls, view: View, move: Cards) -> "Mistake":
        """The cost is zero if the move is no mistake."""
        game = game_behind(view)
        return cls(game, move, *price(game, shipped_network(game.setup), move))

    @property
    def bout(self) -> int:
        return int(self.game.bouts) + 1

    @property
    def situation(self) -> str:
        view = View(self.game)
        facing = f", with {card_names(view.lead)} unbeaten" if view.lead else ""
        return (
            f"trumps {SUIT_SIGNS[suit_index(view.trumps)]}, holding {card_names(view.hand)}{facing}"
        )

    def words(self, move: Cards) -> str:
        view = View(self.game)
        return order_words(phase_of(view), move, view.lead)


def kept(view: View) -> View:
    """A view that stays as it is when the game goes on."""
    return View(copy_of(game_behind(view)))
