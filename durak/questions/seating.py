"""Who plays at a table: a pool that is drawn and rotated, a fixed lineup, or a field."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from durak.inputs.grid import Grid
from durak.questions.replay.options import ReplayOptions
from durak.questions.run.options import RunOptions
from durak.questions.series.options import SeriesOptions
from simulator.batch.experiment import Arm, Experiment, Scorer, rotations
from simulator.errors import InputError, named
from simulator.game.setting import Setting
from simulator.limits import MAX_PLAYERS, MAX_STRATEGIES
from simulator.players.player import Player
from simulator.words import joined
from strategies.registry import with_distinct_labels

Seated = RunOptions | SeriesOptions | ReplayOptions


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]
    lineup: tuple[int, ...] = ()  # Empty for a pool.
    has_field: bool = False  # Then each other player sits alone among copies of the last one.

    @classmethod
    def of(cls, asked: Seated) -> "Seating":
        seats, lineup = asked.lineup, named("lineup")
        if field := asked.settled.get("field"):
            return cls._with_field(asked, field)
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

    @classmethod
    def _with_field(cls, asked: Seated, field: Player) -> "Seating":
        if asked.lineup:
            raise InputError(f"{named('lineup')} already fills the seats. Remove {named('field')}.")
        if len(asked.strategies) >= MAX_STRATEGIES:
            raise InputError(
                f"A study can hold at most {MAX_STRATEGIES} strategies, field and all."
            )
        return cls(tuple(with_distinct_labels([*asked.strategies, field])), has_field=True)

    @property
    def pool(self) -> tuple[Player, ...]:
        """The players who get results."""
        return self.players[:-1] if self.has_field else self.players

    @property
    def mixes_partners(self) -> bool:
        """Whether, with teams, some side would hold different strategies."""
        return self.lineup[2:] != self.lineup[:-2]

    @property
    def is_drawn(self) -> bool:
        return not self.lineup and not self.has_field and len(self.players) > 1

    def grid(self, asked: Seated) -> Grid:
        """The settings that were asked for. A lineup fixes their number of players."""
        if not self.lineup:
            return Grid.of(asked).checked()
        players = (len(self.lineup),)
        if "players" in asked.given and asked.players != players:
            raise InputError(
                f"{named('lineup')} already seats {len(self.lineup)} players. "
                f"Remove {named('players')}."
            )
        return Grid.of(asked, is_seated=True, players=players).checked()

    def experiment(self, setting: Setting, scorer: Scorer, seed: int) -> Experiment:
        return Experiment(setting.deck, self.players, self._arms(setting), scorer, seed)

    def _arms(self, setting: Setting) -> tuple[Arm, ...]:
        rules, _, players = setting
        if self.has_field:
            field = len(self.pool)
            turns = product(range(field), range(setting.sides))
            return tuple(
                Arm(rules, setting.lineup(side, strategy, field)) for strategy, side in turns
            )
        if self.is_drawn:
            return rotations(rules, players)
        return (Arm(rules, self.lineup or (0,) * players),)

    def options(self) -> dict[str, Player | tuple[Player, ...]]:
        if self.has_field:
            return {"strategies": self.pool, "field": self.players[-1]}
        if self.lineup:
            return {"lineup": tuple(self.players[number] for number in self.lineup)}
        return {"strategies": self.players}

    def describe(self, settings: Iterable[Setting] = ()) -> str:
        labels = [player.label for player in self.players]
        by_sides = " With teams, a side is one strategy." * any(s.rules.has_teams for s in settings)
        if self.lineup:
            return f"In seat order: {', '.join(labels[number] for number in self.lineup)}."
        if self.has_field:
            who = labels[0] if len(self.pool) == 1 else "Each strategy"
            as_a_side = " With teams, it plays a whole side instead." * bool(by_sides)
            return f"{who} takes each seat in turn, alone among copies of {labels[-1]}.{as_a_side}"
        if len(labels) == 1:
            return f"{labels[0]} plays every seat."
        return f"{joined(labels)} take turns in the seats.{by_sides}"
