"""The tables of a study: every variant with every deck and player count."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from reports.options import Numbers, Variants, read_decks, read_players, read_variants
from simulator.errors import InputError
from simulator.game.rules import Rules

MAX_TABLES = 1000


class Table(NamedTuple):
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


@dataclass(frozen=True)
class Grid:
    variants: tuple[Rules, ...]
    decks: tuple[int, ...]
    players: tuple[int, ...]

    @classmethod
    def read(cls, variant: Variants, deck: Numbers, players: Numbers) -> "Grid":
        return cls(read_variants(variant), read_decks(deck), read_players(players)).checked()

    def checked(self) -> "Grid":
        size = len(self.variants) * len(self.decks) * len(self.players)
        if size > MAX_TABLES:
            raise InputError(f"This grid has {size:,} tables, over the limit of {MAX_TABLES:,}.")
        if not self.tables:
            first = self._all_tables()[0]
            raise InputError(
                f"Cannot deal {first.title}: {first.obstacle}. "
                "Use fewer players, a bigger deck or other rules."
            )
        return self

    @property
    def tables(self) -> list[Table]:
        """Those that can be dealt."""
        return [table for table in self._all_tables() if not table.obstacle]

    @property
    def skipped(self) -> list[str]:
        """A note for each table that cannot be dealt."""
        return [
            f"Skipped {table.title}: {table.obstacle}."
            for table in self._all_tables()
            if table.obstacle
        ]

    def by_size(self) -> list[list[Table]]:
        """For each deck and player count that the first variant allows, the tables that do."""
        return [
            [Table(rules, *size) for rules in self.variants if not rules.obstacle(*size)]
            for size in product(self.decks, self.players)
            if not self.variants[0].obstacle(*size)
        ]

    def only_table(self, command: str) -> Table:
        options = {"--variant": self.variants, "--deck": self.decks, "--players": self.players}
        for option, values in options.items():
            if len(values) > 1:
                raise InputError(f"{command} plays one table, so give {option} a single value.")
        return self.tables[0]

    def _all_tables(self) -> list[Table]:
        return [Table(*each) for each in product(self.variants, self.decks, self.players)]
