"""Where a game is played: the rules, the deck and the number of players."""

from typing import Any, NamedTuple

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
    def obstacle(self) -> str | None:
        return self.rules.obstacle(self.deck, self.players)

    @property
    def setup(self) -> Setup:
        return self.rules.setup(self.deck, self.players)
