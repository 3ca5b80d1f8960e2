"""Where a game is played: the rules, the deck and the number of players."""

from typing import Any, NamedTuple

from simulator.game.cards import deck_of, rank
from simulator.game.rules import Rules, Setup


class Setting(NamedTuple):
    """What users call a table."""

    rules: Rules
    deck: int
    players: int

    @property
    def game(self) -> str:
        return f"{self.rules.name}, {self.deck} cards"

    @property
    def title(self) -> str:
        return f"{self.game}, {self.players} players"

    @property
    def columns(self) -> dict[str, Any]:
        return {"variant": self.rules.name, "players": self.players, "deck": self.deck}

    @property
    def lowest_rank(self) -> int:
        return rank(deck_of(self.deck))

    @property
    def first_stock(self) -> int:
        """The cards that are left after the deal."""
        return self.deck - self.players * self.rules.hand_size

    @property
    def fair_loss(self) -> float:
        """The loss share of each of equal players."""
        return 1 / self.players

    @property
    def obstacle(self) -> str | None:
        return self.rules.obstacle(self.deck, self.players)

    @property
    def setup(self) -> Setup:
        return self.rules.setup(self.deck, self.players)
