"""Training a network into a file, which is also the checkpoint that it goes on from."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from durak.inputs.parsing import MAX_SEED
from simulator.game.rng import derive
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.writing import FileInUse, write_whole
from strategies.network.player import LearnedPlayer
from strategies.network.weights import TrainingState
from strategies.network.weights_file import TrainingConfig, WeightsFile
from strategies.training.curriculum import master_curriculum
from strategies.training.trainer import GAMES_A_ROUND, Trainer, untrained_weights

EPOCHS = 20
LONGEST_EPOCH = 800 * GAMES_A_ROUND
CHECKPOINT_SECONDS = 3
PAUSE_IN_WRITES = 10  # On a slow disk, so many times the last write pass before the next.

# A seed's deals are kept apart by what they are for.
TRAINING, CURVE, EXAM = range(3)


def seed_for(purpose: int, config: TrainingConfig) -> int:
    return derive(config.seed, purpose) & MAX_SEED


def epoch_games(config: TrainingConfig) -> int:
    games = GAMES_A_ROUND * -(-config.games // (EPOCHS * GAMES_A_ROUND))
    # Master's curriculum trains every part, which makes a checkpoint slow to write.
    return min(LONGEST_EPOCH, games) if config.settings else games


def at_the_start(config: TrainingConfig, start: Player | None) -> WeightsFile:
    if isinstance(start, LearnedPlayer):
        return WeightsFile(start.weights_at(config.settings), config, 0)
    return WeightsFile(untrained_weights(config.seed), config, 0)


def save_as(path: Path, file: WeightsFile) -> None:
    write_whole(path.resolve(), file.to_bytes())


def train(
    file: WeightsFile,
    keep: Callable[[WeightsFile], None],
    opponents: Sequence[Player],
    threads: Executor,
    tick: Callable[[int], None],
    measure: Callable[[WeightsFile], Estimate] | None = None,
) -> WeightsFile:
    """Go on to the end, keeping the file now and then. `measure` gives the learning curve."""
    config = file.config
    if file.is_finished:
        return file
    is_from_scratch, seed = config.start == "scratch", seed_for(TRAINING, config)
    settings = config.settings or master_curriculum(config.seed)
    trainer = Trainer(file.weights, settings, opponents, config.games, seed, is_from_scratch)
    state = file.state.copy() if file.state else trainer.first_state()
    file = kept = file if file.curve else _with_a_point(file, measure)
    due, epoch = time.monotonic(), epoch_games(config)
    try:
        while not file.is_finished:
            games = range(
                file.games_done, min(config.games, (file.games_done // epoch + 1) * epoch)
            )
            for done in trainer.rounds(state, games, threads):
                tick(done)
                is_due = (began := time.monotonic()) >= due and done > file.games_done
                if done == games.stop:
                    file = _with_a_point(_file_of(state, done, file), measure)
                elif is_due:
                    file = _file_of(state, done, file)
                if is_due:
                    with suppress(FileInUse):  # A program that holds the file is no reason to stop.
                        keep(file)
                        kept = file
                    due = began + max(
                        CHECKPOINT_SECONDS, PAUSE_IN_WRITES * (time.monotonic() - began)
                    )
    finally:
        if file is not kept:
            keep(file)
    return file


def _file_of(state: TrainingState, done: int, before: WeightsFile) -> WeightsFile:
    to_go_on = state.copy() if done < before.config.games else None
    return replace(before, weights=state.laid_over(before.weights), games_done=done, state=to_go_on)


def _with_a_point(
    file: WeightsFile, measure: Callable[[WeightsFile], Estimate] | None
) -> WeightsFile:
    if measure is None:
        return file
    loss = measure(file)
    # In floats, as it is read back.
    point = list(map(float, (file.games_done, loss.value, loss.low, loss.high)))
    return replace(file, curve=[*file.curve, point])
