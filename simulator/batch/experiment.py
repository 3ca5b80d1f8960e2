"""What is played on each deal with one deck and player count, and what is kept of it."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar

import numpy as np

from simulator.batch.meters import NO_METER, Meter, Metering
from simulator.batch.playing import (
    DRAWN,
    DRAWN_FOR_TEAMS,
    OPEN_KERNELS,
    STRAIGHT_KERNELS,
    Constants,
    Detail,
    Kernels,
    Notes,
    Outcome,
    Plan,
    draw_seating,
)
from simulator.batch.specialising import specialised_kernels
from simulator.batch.tally import Sums, Tally, merged
from simulator.errors import StrategyError
from simulator.game.finished import LogIsFull, Reading
from simulator.game.rng import deal_key
from simulator.game.rules import FIRST_LEADS, Rules, Setup
from simulator.game.setting import Setting
from simulator.limits import MOST_WAITING_PROCESSES
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.faults import strategy_error, with_replay
from simulator.players.player import Player
from simulator.players.roster import Roster

# Enough to hide the cost of a call from Python, and few enough to stay in the processor's cache.
GAMES_IN_A_BLOCK = 2**16
# With meters, whose squares would overflow over more deals, or with a watcher's bulky notes.
GAMES_IN_A_SMALL_BLOCK = 2**14


@dataclass(frozen=True)
class Arm:
    """One game of every deal."""

    rules: Rules
    lineup: tuple[int, ...]  # By seat: a strategy's number, or `DRAWN` + a place in the seating.


@dataclass(frozen=True)
class Block:
    """The games of consecutive deals."""

    outcomes: Array  # By deal and arm.
    details: Array  # By deal and arm, if the experiment is detailed.
    readings: Array  # By meter, deal, metered arm and seat.
    watched: Array = field(default_factory=lambda: np.empty(0))  # What its watcher found.


Scorer = Callable[[Block], Sums]


class Watcher(ABC):
    """Looks on as games are played. It is plain data, so that it can be sent to a cluster."""

    kernels: ClassVar[Kernels]  # With its hooks compiled in.

    @abstractmethod
    def blank_notes(self, experiment: "Experiment", deals: range) -> Notes:
        """What its hooks start a block with."""

    @abstractmethod
    def found(self, experiment: "Experiment", notes: Notes) -> Array:
        """What the scorer gets, from the notes as the block left them."""


@dataclass(frozen=True)
class Experiment:
    """In a series the arms are the evening's games, and a whole evening counts as one deal."""

    deck: int
    players: tuple[Player, ...]
    arms: tuple[Arm, ...]
    scorer: Scorer
    seed: int
    detailed: bool = False
    meters: tuple[Meter, ...] = ()
    metered_every: int = 1  # They read the arms whose numbers are multiples of this.
    is_series: bool = False
    keeps_games: bool = False  # Whether tasks send back every outcome and reading.
    watcher: Watcher | None = None
    keeps_moves: bool = False  # Whether tasks send back what the watcher found.
    spare_arms: int = 0  # The number of last arms that are the watcher's and count as no game.
    constants: Constants = ()  # If it has any, its kernel is compiled for them and its strategies.

    @property
    def seats(self) -> int:
        return len(self.arms[0].lineup)

    @property
    def sides(self) -> int:
        return self.arms[0].rules.sides(self.seats)

    @property
    def games_a_deal(self) -> int:
        return len(self.arms) - self.spare_arms

    @property
    def setting(self) -> Setting:
        """Of its first arm."""
        return Setting(self.arms[0].rules, self.deck, self.seats)

    @property
    def pooled(self) -> bool:
        return any(arm.lineup[0] >= DRAWN for arm in self.arms)

    @cached_property
    def is_open(self) -> bool:
        """Whether it needs the general loop over bouts, which alone notes the moves."""
        is_followed = any(player.follows_moves for player in self.players)
        return is_followed or any(arm.rules.is_open for arm in self.arms)

    def decisions(self) -> list[Decisions]:
        """Each player's decisions, of every kind that some arm asks for."""
        widest = max(self._variants, key=lambda rules: rules.attack_can_grow)
        return [player.decisions(widest) for player in self.players]

    @property
    def uncompiled(self) -> list[Player]:
        pairs = zip(self.players, self.decisions(), strict=True)
        return [player for player, decisions in pairs if not decisions.entries]

    @cached_property
    def is_played_arm_by_arm(self) -> bool:
        """Whether a deal would take more processes of an outside program than can wait.

        No process meets a shuffle twice, so each of a program's seats in each arm needs its own.
        """
        if self.is_series or len(self.arms) == 1:
            return False
        if not any(player.follows_moves for player in self.players):
            return False
        seats = Counter(chain.from_iterable(self.lineups(1)))
        counts = (number for player, number in seats.items() if player.follows_moves or self.pooled)
        return max(counts, default=0) > MOST_WAITING_PROCESSES

    def lineups(self, deal: int) -> list[list[Player]]:
        """Who sits where in each game of a deal."""
        seating = _blank_seating()
        draw_seating(seating[DRAWN:], len(self.players), self.seats, deal_key(self.seed, deal))
        return [[self.players[seating[place]] for place in arm.lineup] for arm in self.arms]

    def blocks(self, deals: range) -> Iterator[Block]:
        """Play the deals. Each block is overwritten by the next; no deals give an empty one."""
        rosters, metering, watcher = self.rosters(), Metering(self.meters), self.watcher
        games = GAMES_IN_A_SMALL_BLOCK if self.meters or watcher else GAMES_IN_A_BLOCK
        size = max(1, min(len(deals), games // len(self.arms)))
        outcomes = Outcome.array(size, len(self.arms))
        details = Detail.array(size if self.detailed else 1, len(self.arms))
        metered = len(self.arms[:: self.metered_every])
        readings = Reading.array(len(self.meters), size, metered, self.seats + 1)
        plans = [self._plan(rosters, metering.addresses, readings)]
        if self.is_played_arm_by_arm:
            plans = [plans[0]._replace(first_arm=n, stop_arm=n + 1) for n in range(len(self.arms))]
        kernel = self._kernels().play_series if self.is_series else self._kernels().play_deals
        for first in deals[::size] or [deals.start]:
            rows = min(size, deals.stop - first)
            notes = self._play(kernel, plans, metering, first, outcomes[:rows], details[:rows])
            played = np.s_[:rows, : self.games_a_deal]
            block = Block(outcomes[played], details[played], readings[:, :rows])
            yield replace(block, watched=watcher.found(self, notes)) if watcher else block

    def _play(
        self,
        kernel: Callable[..., Notes],
        plans: list[Plan],
        metering: Metering,
        first: int,
        outcomes: Array,
        details: Array,
    ) -> Notes:
        deals = range(first, first + len(outcomes))
        notes = self.watcher.blank_notes(self, deals) if self.watcher else None
        try:
            for plan in plans:
                notes = kernel(metering.kept, plan, first, outcomes, details, notes)
        except LogIsFull:
            metering.lengthen_log()
            return self._play(kernel, plans, metering, first, outcomes, details)
        except Exception as error:
            if not metering.kept.game.deal or isinstance(error, MemoryError):  # Nobody is to blame.
                raise
            raise self._fault(error, metering) from None
        return notes

    def _fault(self, error: Exception, metering: Metering) -> StrategyError:
        game = metering.kept.game
        # In an evening, `later_lead` may have changed who leads.
        rules = self.arms[game.arm].rules.led_by(FIRST_LEADS[game.setup.first_lead])
        if metering.kept.meter == NO_METER:
            return strategy_error(error, game, rules, self.players, self.seed)
        return with_replay(metering.fault_in_words(error), game, rules, self.players, self.seed)

    def _kernels(self) -> Kernels:
        if self.watcher:
            return self.watcher.kernels
        if self.constants:
            return specialised_kernels(
                self.decisions(), self.constants, self.is_open, self.is_series
            )
        return OPEN_KERNELS if self.is_open else STRAIGHT_KERNELS

    @property
    def setups(self) -> Array:
        return self._arms_as_arrays[0]

    def rosters(self) -> list[Roster]:
        """One for each variant. Making them compiles the players, and builds their networks."""
        return [
            Roster(self.players, Setting(rules, self.deck, self.seats), seated)
            for rules, seated in self._variants.items()
        ]

    @cached_property
    def _variants(self) -> dict[Rules, set[int]]:
        """Each variant with the players who sit under it."""
        variants: dict[Rules, set[int]] = {}
        for arm in self.arms:
            seated = range(len(self.players)) if arm.lineup[0] >= DRAWN else arm.lineup
            variants.setdefault(arm.rules, set()).update(seated)
        return variants

    @cached_property
    def _arms_as_arrays(self) -> tuple[Array, Array, Array]:
        """Kept between tasks, since a tournament has a thousand arms."""
        numbers = {rules: number for number, rules in enumerate(self._variants)}
        return (
            np.array([rules.setup(self.deck, self.seats) for rules in numbers], Setup.dtype()),
            np.array([numbers[arm.rules] for arm in self.arms], np.uint16),
            np.array([arm.lineup for arm in self.arms], np.uint8),
        )

    def _plan(self, rosters: list[Roster], meters: Array, readings: Array) -> Plan:
        setups, variants, lineups = self._arms_as_arrays
        return Plan(
            setups=setups,
            rosters=np.array([each.addresses for each in rosters]),
            variants=variants,
            lineups=lineups,
            seating=_blank_seating(),
            first_arm=0,
            stop_arm=len(self.arms),
            is_pooled=self.pooled,
            is_detailed=self.detailed,
            meters=meters,
            metered_every=self.metered_every,
            readings=readings,
            seed=self.seed,
        )


def _blank_seating() -> Array:
    return np.arange(DRAWN_FOR_TEAMS + 2, dtype=np.uint8)


@dataclass(frozen=True)
class Played:
    """What a task sends back."""

    tally: Tally
    seconds: float
    games: list[tuple[Array, Array]]  # Each block's outcomes and readings.
    moves: list[Array]
    summaries: list[object]  # By deal, if some player may not repeat its games.


def summary_of(block: Block) -> list[object]:
    """For each deal, enough to tell its games from others."""
    outcomes = block.outcomes
    return list(zip(outcomes["bouts"].tolist(), outcomes["half_places"].tolist(), strict=True))


def play(experiment: Experiment, deals: range) -> Played:
    """The task that workers run."""
    experiment.decisions()  # Compiling is no part of the pace.
    Metering(experiment.meters)
    began = time.perf_counter()
    sums: Sums = {}
    games, moves, summaries = [], [], []
    is_uncompiled = bool(experiment.uncompiled)
    for block in experiment.blocks(deals):
        sums = merged(sums, experiment.scorer(block))
        if experiment.keeps_games:
            games.append((block.outcomes.copy(), block.readings.copy()))
        if experiment.keeps_moves:
            moves.append(block.watched)
        if is_uncompiled:
            summaries += summary_of(block)
    return Played(Tally(len(deals), sums), time.perf_counter() - began, games, moves, summaries)


def rotations(rules: Rules, players: int) -> tuple[Arm, ...]:
    """The arms that move a pool's seating round the table. With teams, a side is one strategy."""
    first, sides = DRAWN_FOR_TEAMS if rules.has_teams else DRAWN, rules.sides(players)
    return tuple(
        Arm(rules, tuple(first + (seat + turn) % sides for seat in range(players)))
        for turn in range(sides)
    )
