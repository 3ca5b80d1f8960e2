"""What is played on each deal at one table, and what is kept of it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from simulator.batch.playing import Outcome, draw_seating, play_deals
from simulator.batch.tally import Sums, Tally
from simulator.game.chance import deal_key
from simulator.game.faults import strategy_error
from simulator.game.player import Recipe, closure_table
from simulator.game.rules import Rules
from simulator.game.state import Game, Setup
from simulator.native.records import Array

# Enough to hide the cost of a call from Python, and few enough to stay in the processor's cache.
GAMES_IN_A_BLOCK = 2**14


@dataclass(frozen=True)
class Arm:
    """One game of every deal."""

    rules: Rules
    lineup: tuple[int, ...]  # By seat: a strategy's number or, in a pool, a place in the seating.


@dataclass(frozen=True)
class Block:
    """The games of consecutive deals."""

    first_deal: int
    outcomes: Array  # By deal and arm.


class Scorer(Protocol):
    def score(self, block: Block) -> Sums:
        """Integer sums over the block's deals."""


@dataclass(frozen=True)
class Experiment:
    deck: int
    strategies: tuple[Recipe, ...]
    arms: tuple[Arm, ...]
    scorer: Scorer
    seed: int
    pooled: bool = False  # Whether each deal draws its seating from the strategies.

    @property
    def players(self) -> int:
        return len(self.arms[0].lineup)

    def lineups(self, deal: int) -> list[list[Recipe]]:
        """Who sits where in each game of a deal."""
        seating = self._blank_seating()
        if self.pooled:
            draw_seating(seating, len(self.strategies), self.players, deal_key(self.seed, deal))
        return [[self.strategies[seating[place]] for place in arm.lineup] for arm in self.arms]

    def blocks(self, deals: range) -> Iterator[Block]:
        """Play the deals. Each block is overwritten by the next; no deals give an empty one."""
        players = [recipe.player() for recipe in self.strategies]
        setups = np.array(
            [arm.rules.setup(self.deck, self.players) for arm in self.arms], Setup.dtype()
        )
        lineups = np.array([arm.lineup for arm in self.arms], np.uint8)
        table = (setups, lineups, closure_table(players), self._blank_seating(), self.pooled)
        game = Game.blank()
        size = max(1, min(len(deals), GAMES_IN_A_BLOCK // len(self.arms)))
        outcomes = Outcome.array(size, len(self.arms))
        for first in deals[::size] or [deals.start]:
            block = Block(first, outcomes[: deals.stop - first])
            try:
                play_deals(game, *table, self.seed, first, block.outcomes)
            except Exception as error:
                if not game.deal:  # Play never began, so no strategy is to blame.
                    raise
                rules = self.arms[game.arm].rules
                raise strategy_error(error, game, rules, self.strategies, self.seed) from None
            yield block

    def _blank_seating(self) -> Array:
        return np.arange(max(len(self.strategies), self.players), dtype=np.uint8)


@dataclass(frozen=True)
class Played:
    """What a task sends back."""

    tally: Tally
    seconds: float


def play(experiment: Experiment, deals: range) -> Played:
    """The task that workers run."""
    began = time.perf_counter()
    sums: Sums = {}
    for block in experiment.blocks(deals):
        for name, added in experiment.scorer.score(block).items():
            sums[name] = sums.get(name, 0) + added
    return Played(Tally(len(deals), sums), time.perf_counter() - began)


def rotations(rules: Rules, players: int) -> tuple[Arm, ...]:
    """The arms that move a seating round the table."""
    return tuple(
        Arm(rules, tuple((seat + turn) % players for seat in range(players)))
        for turn in range(players)
    )
