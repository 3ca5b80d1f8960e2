"""The course of a training: rounds of games, each learned from while the next is played.

A round's games are split in a fixed way and learned from in a fixed order, so the weights do not
depend on the threads. Training can be stopped and taken up again between stages of rounds.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field

import numpy as np

from simulator.errors import StrategyError
from simulator.game.rules import Setup
from simulator.game.state import Game
from simulator.native.records import Array
from simulator.players.decisions import closure_table
from simulator.players.faults import fault_in_words
from simulator.players.player import Player
from strategies.learning.descent import descend
from strategies.learning.network import SCALE, SHAPE, for_play, refresh, rounded, untrained
from strategies.learning.self_play import PER_MILLE, Example, play_for_examples
from strategies.learning.spread import Table

TASKS_A_ROUND, GAMES_A_TASK = 16, 32
GAMES_A_ROUND = TASKS_A_ROUND * GAMES_A_TASK
EXAMPLES_A_TASK = 200 * GAMES_A_TASK  # Any more are not learned from.
LONGEST_STALL = 100

# For a training of `USUAL_GAMES`. A longer one does better with smaller steps.
RATE_FROM_SCRATCH, RATE_FROM_A_START, USUAL_GAMES = 0.002, 0.0003, 150_000
FIRST_EXPLORING, LAST_EXPLORING = 0.04, 0.01
HOARDING_SHARE = 0.4  # The share of games that begin with it, times the number of players.
# A short training from scratch errs enough by itself, and learns sooner with this share of those.
SHORT_EXPLORING = 0.5


@dataclass
class State:
    """All that a training needs in order to go on."""

    weights: Array
    squares: Array = field(default_factory=lambda: np.zeros(SHAPE[0], np.float32))
    games: int = 0

    @classmethod
    def at_start(cls, start: Array | None, seed: int) -> "State":
        """From the weights of a file, or from nothing."""
        return cls(untrained(seed) if start is None else start.astype(np.float32) / SCALE)


class Trainer:
    def __init__(
        self,
        settings: Sequence[Table],
        opponents: Sequence[Player],
        games: int,
        seed: int,
        is_from_scratch: bool,
    ) -> None:
        self._settings, self._opponents, self.games, self._seed = settings, opponents, games, seed
        self._rate = RATE_FROM_SCRATCH if is_from_scratch else RATE_FROM_A_START
        self._rate *= min(1.0, USUAL_GAMES / games) ** 0.2
        self._exploring = SHORT_EXPLORING if is_from_scratch and games <= USUAL_GAMES else 1.0
        self._setups = np.array([r.setup(*size) for r, *size in settings], Setup.dtype())
        self._setups["stall_limit"] = np.minimum(self._setups["stall_limit"], LONGEST_STALL)
        self._is_open = any(rules.is_open for rules, _, _ in settings)
        self._decisions = [player.decisions(self._is_open) for player in opponents]
        self._closures = closure_table(self._decisions) if opponents else np.zeros((0, 0), np.int64)
        self._examples = Example.array(2, TASKS_A_ROUND, EXAMPLES_A_TASK)
        self._gradient = np.zeros(SHAPE, np.float32)

    def train(
        self, state: State, until: int, threads: Executor, tick: Callable[[int], None]
    ) -> None:
        """Go on until so many games are played. `tick` is told the number after each round."""
        networks, found = [for_play(rounded(state.weights)) for _ in range(2)], list[int]()
        starts = range(state.games, until, GAMES_A_ROUND)
        for number, done in enumerate(starts):
            playing, learning = self._examples[number % 2], self._examples[1 - number % 2]
            network, next_network = networks[number % 2], networks[1 - number % 2]
            lesson = threads.submit(self._learn, state, learning, found, done, next_network)
            firsts = range(done, min(done + GAMES_A_ROUND, until), GAMES_A_TASK)
            tasks = [
                threads.submit(self._play, network, first, min(GAMES_A_TASK, until - first), room)
                for first, room in zip(firsts, playing, strict=False)
            ]
            found = [task.result() for task in tasks]
            lesson.result()
            tick(min(done + GAMES_A_ROUND, until))
        threads.submit(self._learn, state, playing, found, done + 1, None).result()
        state.games = until

    def _play(self, network: Array, done: int, games: int, examples: Array) -> int:
        exploring = FIRST_EXPLORING + (LAST_EXPLORING - FIRST_EXPLORING) * done / self.games
        game, rate = Game.blank(), round(PER_MILLE * exploring * self._exploring)
        try:
            return play_for_examples(
                game,
                self._setups,
                self._closures,
                network.ctypes.data,
                rate,
                round(PER_MILLE * HOARDING_SHARE * self._exploring),
                self._seed,
                done + 1,
                games,
                examples,
            )
        except Exception as error:
            if not game.deal or game.lineup[game.turn] == len(self._opponents):
                raise
            rules, culprit = self._settings[game.arm][0], self._opponents[game.lineup[game.turn]]
            raise StrategyError(
                fault_in_words(error, game, rules, culprit, self._is_open)
            ) from None

    def _learn(
        self, state: State, examples: Array, found: list[int], done: int, network: Array | None
    ) -> None:
        """Take a round's steps, and bring `network` up to date if another round will play it."""
        if sum(found):
            order = np.concatenate(
                [n * EXAMPLES_A_TASK + np.arange(size) for n, size in enumerate(found)]
            )
            rate = self._rate * (1 - done / (self.games + 1))
            descend(state.weights, state.squares, self._gradient, examples.ravel(), order, rate)
            if network is not None:
                refresh(network, state.weights, state.squares > 0)
