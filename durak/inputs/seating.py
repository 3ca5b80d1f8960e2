"""Who plays at a table: a pool that is drawn and rotated, or a fixed lineup."""

from dataclasses import dataclass

from durak.inputs.grid import Grid
from durak.inputs.options import ReplayOptions, RunOptions, SeriesOptions
from simulator.batch.experiment import Arm, Experiment, Scorer, rotations
from simulator.errors import InputError, named
from simulator.game.setting import Setting
from simulator.limits import MAX_PLAYERS
from simulator.players.player import Player
from simulator.words import joined

Seated = RunOptions | SeriesOptions | ReplayOptions


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]
    lineup: tuple[int, ...] = ()  # Empty for a pool.

    @classmethod
    def of(cls, asked: Seated) -> "Seating":
        seats, lineup = asked.lineup, named("lineup")
        if seats is None:
            return cls(asked.strategies)
        if "strategies" in asked.given:
            raise InputError(
                f"Give either a pool with {named('strategies')} or fixed seats with {lineup}, "
                "not both."
            )
        if not 2 <= len(seats) <= MAX_PLAYERS:
            raise InputError(f"{lineup} needs from 2 to {MAX_PLAYERS} seats, as in pairs,lowest.")
        distinct = tuple(dict.fromkeys(seats))
        return cls(distinct, tuple(map(distinct.index, seats)))

    @property
    def is_drawn(self) -> bool:
        return not self.lineup and len(self.players) > 1

    def grid(self, asked: Seated) -> Grid:
        """The settings that were asked for. A lineup fixes their number of players."""
        players = (len(self.lineup),) if self.lineup else asked.players
        if "players" in asked.given and asked.players != players:
            raise InputError(
                f"{named('lineup')} already seats {len(self.lineup)} players. "
                f"Remove {named('players')}."
            )
        return Grid(asked.variant, asked.deck, players).checked()

    def experiment(self, setting: Setting, scorer: Scorer, seed: int) -> Experiment:
        fixed = (Arm(setting.rules, self.lineup or (0,) * setting.players),)
        arms = rotations(setting.rules, setting.players) if self.is_drawn else fixed
        return Experiment(setting.deck, self.players, arms, scorer, seed)

    def options(self) -> dict[str, tuple[Player, ...]]:
        if self.lineup:
            return {"lineup": tuple(self.players[number] for number in self.lineup)}
        return {"strategies": self.players}

    def describe(self) -> str:
        labels = [player.label for player in self.players]
        if self.lineup:
            return f"In seat order: {', '.join(labels[number] for number in self.lineup)}."
        if len(labels) == 1:
            return f"{labels[0]} plays every seat."
        return f"{joined(labels)} take turns in the seats."
