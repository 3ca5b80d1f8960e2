"""A training: rounds of games, each learned from while the next is played.

A round is played at one setting. Its games are split in a fixed way and learned from in a fixed
order, so the weights do not depend on the threads. Training can be stopped and taken up again
after any round.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial

import numpy as np

from simulator.errors import StrategyError
from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.native.records import Array
from simulator.players.faults import fault_in_words
from simulator.players.player import Player
from simulator.players.roster import Roster
from strategies.network.layers import SHAPE, blank_networks, untrained
from strategies.network.traits import EVERY_SETTING, parts_to_train, traits_of_each, which_apply
from strategies.network.weights import Part, TrainingState, Weights, at_setting, in_floats
from strategies.training.curriculum import setups_of
from strategies.training.optimiser import descend
from strategies.training.parts import add_up, add_up_for_play, share_out
from strategies.training.self_play import PER_MILLE, USUAL_HOARDING, Example, play_for_examples

TASKS_A_ROUND, GAMES_A_TASK = 8, 32
GAMES_A_ROUND = TASKS_A_ROUND * GAMES_A_TASK
EXAMPLES_A_TASK = 200 * GAMES_A_TASK  # Any more are not learned from.

# For a training of `USUAL_GAMES`. A longer one does better with smaller steps.
RATE_FROM_SCRATCH, RATE_FROM_A_START, USUAL_GAMES = 0.002, 0.0003, 150_000
RATE_FOR_NEW_PARTS = 0.001  # As when a player who knows no teams learns them.
FIRST_EXPLORING, LAST_EXPLORING = 0.04, 0.01
# A short training from scratch errs enough by itself, and learns sooner if it explores less.
SHORT_EXPLORING = 0.5


def untrained_weights(seed: int) -> Weights:
    return {EVERY_SETTING: Part.of(untrained(seed))}


class Trainer:
    def __init__(
        self,
        start: Weights,
        settings: Sequence[Setting],
        opponents: Sequence[Player],
        games: int,
        seed: int,
        is_from_scratch: bool,
    ) -> None:
        self._settings, self._opponents, self.games, self._seed = settings, opponents, games, seed
        self._exploring = SHORT_EXPLORING if is_from_scratch and games <= USUAL_GAMES else 1.0
        self._setups = setups_of(settings)
        self._order = np.random.RandomState(seed % 2**32).permutation(len(settings))
        self._traits = traits_of_each(self._setups)
        self._start, self._parts = start, parts_to_train(self._traits)
        from_a_start = RATE_FROM_A_START if self._parts[0] in start else RATE_FOR_NEW_PARTS
        self._rate = RATE_FROM_SCRATCH if is_from_scratch else from_a_start
        self._rate *= min(1.0, USUAL_GAMES / games) ** 0.2
        # Each part gets only its share of a step, so several of them bear longer steps.
        self._rate *= sum(which_apply(part, self._traits).mean() for part in self._parts) ** 0.25
        self._fixed = {needs: part for needs, part in start.items() if needs not in self._parts}
        self._fixed_at = lru_cache(maxsize=16)(partial(at_setting, self._fixed))
        self._examples = Example.array(2, TASKS_A_ROUND, EXAMPLES_A_TASK)
        self._networks = blank_networks(2)
        self._weights, self._gradient = blank_networks(2, np.float32)

    def first_state(self) -> TrainingState:
        exact = np.zeros((len(self._parts), *SHAPE), np.float32)
        for place, needs in enumerate(self._parts):
            if needs in self._start:
                exact[place] = in_floats(self._start[needs])
        return TrainingState(np.array(self._parts), exact, np.zeros(SHAPE[0], np.float32))

    def rounds(self, state: TrainingState, games: range, threads: Executor) -> Iterator[int]:
        """Play an epoch: the games with these numbers, or what is left of them.

        After each round it yields the number of games that `state` has learned from.
        """
        found: list[int] = []
        if state.next_network is None:
            add_up_for_play(*self._summands(state, games.start), self._networks[0])
        else:
            self._networks[0] = state.next_network
        for number, done in enumerate(games[::GAMES_A_ROUND]):
            playing, learning = self._examples[number % 2], self._examples[1 - number % 2]
            network, next_network = self._networks[number % 2], self._networks[1 - number % 2]
            lesson = threads.submit(
                self._between_rounds, state, learning, found, done, next_network
            )
            stop = min(done + GAMES_A_ROUND, games.stop)
            tasks = [
                threads.submit(self._play, network, first, min(GAMES_A_TASK, stop - first), room)
                for first, room in zip(range(done, stop, GAMES_A_TASK), playing, strict=False)
            ]
            found = [task.result() for task in tasks]
            lesson.result()
            state.next_network = network  # A training that is taken up plays this round again.
            yield done
        threads.submit(self._learn, state, playing, found, done).result()
        state.next_network = None
        yield games.stop

    def _setting_number(self, game: int) -> int:
        return int(self._order[game // GAMES_A_ROUND % len(self._order)])

    def _summands(self, state: TrainingState, game: int) -> tuple[Array, Array, Array]:
        """What adds up to a game's network: the fixed sum, the trained parts, and which apply."""
        traits = int(self._traits[self._setting_number(game)])
        fixed = self._fixed_at(traits if self._fixed else 0)
        return fixed, state.exact, np.flatnonzero(which_apply(state.parts, traits))

    def _play(self, network: Array, done: int, games: int, examples: Array) -> int:
        exploring = FIRST_EXPLORING + (LAST_EXPLORING - FIRST_EXPLORING) * done / self.games
        game, place = GameState.blank(), self._setting_number(done)
        game.setup = self._setups[place]
        roster = Roster(self._opponents, self._settings[place])
        try:
            return play_for_examples(
                game,
                roster.addresses,
                network.ctypes.data,
                round(PER_MILLE * exploring * self._exploring),
                round(USUAL_HOARDING * self._exploring),
                self._seed,
                done + 1,
                games,
                examples,
            )
        except Exception as error:
            if not game.deal or game.lineup[game.turn] == len(self._opponents):
                raise
            rules, culprit = self._settings[place].rules, self._opponents[game.lineup[game.turn]]
            raise StrategyError(fault_in_words(error, game, rules, culprit)) from None

    def _between_rounds(
        self, state: TrainingState, examples: Array, found: list[int], done: int, network: Array
    ) -> None:
        """Learn from the round before this one, and make the network of the round after it."""
        self._learn(state, examples, found, done - GAMES_A_ROUND)
        add_up_for_play(*self._summands(state, done + GAMES_A_ROUND), network)

    def _learn(
        self, state: TrainingState, examples: Array, found: list[int], first_game: int
    ) -> None:
        if not sum(found):
            return
        order = np.concatenate(
            [n * EXAMPLES_A_TASK + np.arange(size) for n, size in enumerate(found)]
        )
        summands = self._summands(state, first_game)
        rate = self._rate * (1 - first_game / self.games)
        add_up(*summands, self._weights)
        descend(self._weights, state.squares, self._gradient, examples.ravel(), order, rate)
        share_out(*summands, self._weights)
