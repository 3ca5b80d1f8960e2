"""Who plays at a table: a pool that is drawn and rotated, or a fixed lineup."""

from dataclasses import dataclass

from reports.grid import Table
from reports.options import Names, Numbers, read_players, read_pool, read_strategies
from simulator.batch.experiment import Arm, Experiment, Scorer, rotations
from simulator.errors import InputError
from simulator.game.state import MAX_PLAYERS
from strategies.registry import Entrant

DEFAULT_POOL = ("lowest", "pairs", "hoarder", "counter", "expert")


@dataclass(frozen=True)
class Seating:
    strategies: tuple[Entrant, ...]
    lineup: tuple[int, ...] = ()  # Empty for a pool.

    @classmethod
    def read(cls, strategies: Names | None, lineup: Names | None) -> "Seating":
        if lineup is None:
            return cls(read_pool(DEFAULT_POOL if strategies is None else strategies))
        if strategies is not None:
            raise InputError("Give either a pool with -s or fixed seats with --lineup, not both.")
        seats = read_strategies(lineup, "--lineup")
        if not 2 <= len(seats) <= MAX_PLAYERS:
            raise InputError(f"--lineup needs from 2 to {MAX_PLAYERS} seats, as in pairs,lowest.")
        distinct = tuple(dict.fromkeys(seats))
        return cls(distinct, tuple(map(distinct.index, seats)))

    @property
    def is_drawn(self) -> bool:
        return not self.lineup and len(self.strategies) > 1

    def player_counts(self, players: Numbers | None, default: Numbers) -> Numbers:
        if not self.lineup:
            return default if players is None else players
        if players is not None and read_players(players) != (len(self.lineup),):
            raise InputError(
                f"--lineup already seats {len(self.lineup)} players. Remove --players."
            )
        return len(self.lineup)

    def experiment(self, table: Table, scorer: Scorer, seed: int) -> Experiment:
        fixed = (Arm(table.rules, self.lineup or (0,) * table.players),)
        arms = rotations(table.rules, table.players) if self.is_drawn else fixed
        return Experiment(table.deck, self.strategies, arms, scorer, seed)

    def options(self) -> dict[str, tuple[Entrant, ...]]:
        if self.lineup:
            return {"lineup": tuple(self.strategies[number] for number in self.lineup)}
        return {"strategy": self.strategies}

    def describe(self) -> str:
        labels = [entrant.label for entrant in self.strategies]
        if self.lineup:
            return f"Lineup: {', '.join(labels[number] for number in self.lineup)}."
        return f"Pool: {', '.join(labels)}."
