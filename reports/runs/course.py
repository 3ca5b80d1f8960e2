"""Training a network into a file, which is also the checkpoint that it goes on from."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from reports.inputs.parsing import MAX_SEED
from reports.runs.safe_files import write_whole
from simulator.game.rng import derive
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from strategies.learning.network import rounded
from strategies.learning.player import LearnedPlayer
from strategies.learning.spread import wide_spread
from strategies.learning.training import GAMES_A_ROUND, State, Trainer
from strategies.learning.weights_file import Schooling, WeightsFile

STAGES = 20
LONGEST_STAGE = 400 * GAMES_A_ROUND
CHECKPOINT_SECONDS = 5  # Between writes, at least. Ctrl-C keeps the last stage anyway.

# A seed's deals are kept apart by what they are for.
TRAINING, CURVE, EXAM = range(3)


def seed_for(purpose: int, schooling: Schooling) -> int:
    return derive(schooling.seed, purpose) & MAX_SEED


def stage_games(schooling: Schooling) -> int:
    return min(LONGEST_STAGE, GAMES_A_ROUND * -(-schooling.games // (STAGES * GAMES_A_ROUND)))


def at_the_start(schooling: Schooling, start: Player | None) -> WeightsFile:
    matrix = start.matrix if isinstance(start, LearnedPlayer) else None
    state = State.at_start(matrix, schooling.seed)
    return WeightsFile(rounded(state.weights), schooling, 0, [], state.weights, state.squares)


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
    plan = file.schooling
    if file.exact is None or file.squares is None:
        return file
    state = State(file.exact.copy(), file.squares.copy(), file.games_done)
    settings, seed = plan.settings or wide_spread(plan.seed), seed_for(TRAINING, plan)
    trainer = Trainer(settings, opponents, plan.games, seed, plan.start == "scratch")
    file = kept = file if file.curve else _with_a_point(file, measure)
    due = time.monotonic()
    try:
        while state.games < plan.games:
            trainer.train(state, min(plan.games, state.games + stage_games(plan)), threads, tick)
            file = _with_a_point(_file_of(state, file), measure)
            if time.monotonic() >= due:
                kept, due = file, time.monotonic() + CHECKPOINT_SECONDS
                keep(file)
    finally:
        if file is not kept:
            keep(file)
    return file


def _file_of(state: State, before: WeightsFile) -> WeightsFile:
    file = WeightsFile(rounded(state.weights), before.schooling, state.games, before.curve)
    if state.games == before.schooling.games:
        return file
    return replace(file, exact=state.weights.copy(), squares=state.squares.copy())


def _with_a_point(
    file: WeightsFile, measure: Callable[[WeightsFile], Estimate] | None
) -> WeightsFile:
    if measure is None:
        return file
    loss = measure(file)
    # In floats, as it is read back.
    point = list(map(float, (file.games_done, loss.value, loss.low, loss.high)))
    return replace(file, curve=[*file.curve, point])
