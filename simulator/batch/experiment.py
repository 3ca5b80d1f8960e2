"""What is played on each deal at one table, and what is kept of it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from simulator.batch.playing import (
    DRAWN,
    OPEN_KERNELS,
    STRAIGHT_KERNELS,
    Detail,
    Outcome,
    Plan,
    draw_seating,
)
from simulator.batch.tailoring import tailored_kernels
from simulator.batch.tally import Sums, Tally
from simulator.game.rng import deal_key
from simulator.game.rules import Rules, Setup
from simulator.game.state import Game
from simulator.limits import MAX_STRATEGIES
from simulator.native.records import Array
from simulator.players.decisions import Decisions, closure_table
from simulator.players.faults import strategy_error
from simulator.players.player import Player

# Enough to hide the cost of a call from Python, and few enough to stay in the processor's cache.
GAMES_IN_A_BLOCK = 2**14


@dataclass(frozen=True)
class Arm:
    """One game of every deal."""

    rules: Rules
    lineup: tuple[int, ...]  # By seat: a strategy's number, or `DRAWN` + a place in the seating.


@dataclass(frozen=True)
class Block:
    """The games of consecutive deals."""

    outcomes: Array  # By deal and arm.
    details: Array  # The same, if the experiment is detailed.


Scorer = Callable[[Block], Sums]


@dataclass(frozen=True)
class Experiment:
    """In a series the arms are the evening's games, and a whole evening counts as one deal."""

    deck: int
    strategies: tuple[Player, ...]
    arms: tuple[Arm, ...]
    scorer: Scorer
    seed: int
    detailed: bool = False
    is_series: bool = False
    keeps_games: bool = False  # Whether tasks send back every outcome.
    is_tailored: bool = False  # Whether its kernel is compiled for its strategies.

    @property
    def players(self) -> int:
        return len(self.arms[0].lineup)

    @property
    def pooled(self) -> bool:
        return any(arm.lineup[0] >= DRAWN for arm in self.arms)

    @cached_property
    def is_open(self) -> bool:
        return any(arm.rules.is_open for arm in self.arms)

    def decisions(self) -> list[Decisions]:
        return [player.decisions(self.is_open) for player in self.strategies]

    def lineups(self, deal: int) -> list[list[Player]]:
        """Who sits where in each game of a deal."""
        seating = _blank_seating()
        draw_seating(seating[DRAWN:], len(self.strategies), self.players, deal_key(self.seed, deal))
        return [[self.strategies[seating[place]] for place in arm.lineup] for arm in self.arms]

    def blocks(self, deals: range) -> Iterator[Block]:
        """Play the deals. Each block is overwritten by the next; no deals give an empty one."""
        decisions = self.decisions()
        plan, game = self._plan(decisions), Game.blank()
        size = max(1, min(len(deals), GAMES_IN_A_BLOCK // len(self.arms)))
        outcomes = Outcome.array(size, len(self.arms))
        details = Detail.array(size if self.detailed else 1, len(self.arms))
        kernels = OPEN_KERNELS if self.is_open else STRAIGHT_KERNELS
        if self.is_tailored:
            kernels = tailored_kernels(decisions, self.is_open, self.is_series)
        kernel = kernels.play_series if self.is_series else kernels.play_deals
        for first in deals[::size] or [deals.start]:
            block = Block(outcomes[: deals.stop - first], details[: deals.stop - first])
            try:
                kernel(game, plan, first, block.outcomes, block.details)
            except Exception as error:
                if not game.deal:  # Play never began, so no strategy is to blame.
                    raise
                rules = self.arms[game.arm].rules
                raise strategy_error(
                    error, game, rules, self.strategies, self.seed, self.is_open
                ) from None
            yield block

    @cached_property
    def _arms_as_arrays(self) -> tuple[Array, Array]:
        """Kept between tasks, since a tournament has a thousand arms."""
        variants = {arm.rules for arm in self.arms}
        setups = {rules: rules.setup(self.deck, self.players) for rules in variants}
        return (
            np.array([setups[arm.rules] for arm in self.arms], Setup.dtype()),
            np.array([arm.lineup for arm in self.arms], np.uint8),
        )

    def _plan(self, decisions: list[Decisions]) -> Plan:
        setups, lineups = self._arms_as_arrays
        return (
            setups,
            lineups,
            closure_table(decisions),
            _blank_seating(),
            self.pooled,
            self.detailed,
            self.seed,
        )


def _blank_seating() -> Array:
    return np.arange(DRAWN + MAX_STRATEGIES, dtype=np.uint8)


@dataclass(frozen=True)
class Played:
    """What a task sends back."""

    tally: Tally
    seconds: float
    outcomes: list[Array]


def play(experiment: Experiment, deals: range) -> Played:
    """The task that workers run."""
    experiment.decisions()  # Compiling is no part of the pace.
    began = time.perf_counter()
    sums: Sums = {}
    outcomes = []
    for block in experiment.blocks(deals):
        for name, added in experiment.scorer(block).items():
            sums[name] = sums.get(name, 0) + added
        if experiment.keeps_games:
            outcomes.append(block.outcomes.copy())
    return Played(Tally(len(deals), sums), time.perf_counter() - began, outcomes)


def rotations(rules: Rules, players: int) -> tuple[Arm, ...]:
    """The arms that move a pool's seating round the table."""
    return tuple(
        Arm(rules, tuple(DRAWN + (seat + turn) % players for seat in range(players)))
        for turn in range(players)
    )
