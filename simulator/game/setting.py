"""Where a game is played: the rules, the deck and the number of players."""

from typing import Any, NamedTuple, TypeVar

from simulator.game.cards import deck_of, rank
from simulator.game.rules import Rules, Setup

Seated = TypeVar("Seated")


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
    def flags(self) -> list[object]:
        """For a command that must mean this table in any folder, whatever its durak.toml says."""
        return ["--variant", self.rules.spec, "--deck", self.deck, "--players", self.players]

    @property
    def lowest_rank(self) -> int:
        return rank(deck_of(self.deck))

    @property
    def first_stock(self) -> int:
        """The cards that are left after the deal."""
        return self.deck - self.players * self.rules.hand_size

    @property
    def sides(self) -> int:
        """The first so many seats stand for them all, since partners share their results."""
        return self.rules.sides(self.players)

    def lineup(self, side: int, player: Seated, others: Seated) -> tuple[Seated, ...]:
        """One player on a side, counted from 0, and another in every other seat."""
        return tuple(
            player if seat % self.sides == side else others for seat in range(self.players)
        )

    @property
    def fair_loss(self) -> float:
        """The loss share of each of equal players."""
        return 1 / self.sides

    @property
    def obstacle(self) -> str | None:
        return self.rules.obstacle(self.deck, self.players)

    @property
    def setup(self) -> Setup:
        return self.rules.setup(self.deck, self.players)
