"""Rebuilds the shipped weights of `master` from nothing. If stopped, it goes on where it was."""

import random
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from packing import packed

from durak.runs.training_run import at_the_start, save_as, train
from simulator.batch.workers import local_threads, usable_cores
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from strategies.network.master import SHIPPED
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights
from strategies.training.curriculum import master_curriculum
from strategies.training.trainer import GAMES_A_ROUND

FIRST = TrainingConfig(settings=(), games=24_000_000, seed=1, start="scratch")
SECOND_GAMES, SECOND_SEED = 2_000_000, 2
MOST_BYTES, SETTINGS_SAMPLED = 4_980_000, 3000
CHECKPOINT = Path(__file__).parents[1] / "durak-results" / "master.npz"


def second_share(setting: Setting) -> int:
    """Three players most often take in circles, above all with a large deck."""
    rules, deck, players = setting
    if players != 3:
        return 1
    if deck < 44:
        return 2
    return 50 if rules.name in PRESETS else 14


def second_config() -> TrainingConfig:
    settings, rng = master_curriculum(SECOND_SEED), random.Random(SECOND_SEED)
    drawn = rng.choices(settings, [*map(second_share, settings)], k=SECOND_GAMES // GAMES_A_ROUND)
    return TrainingConfig(tuple(drawn), SECOND_GAMES, SECOND_SEED, start="the first course")


def finished(file: WeightsFile) -> WeightsFile:
    began = time.monotonic()

    def tick(games: int) -> None:
        minutes = (time.monotonic() - began) / 60
        print(f"\r{games:,} of {file.config.games:,} games, {minutes:.1f} min", end="")

    with local_threads(usable_cores()) as workers:
        trained = train(file, partial(save_as, CHECKPOINT), [], workers.executor, tick)
    print()
    return trained


def main() -> None:
    CHECKPOINT.parent.mkdir(exist_ok=True)
    file = read_weights(str(CHECKPOINT)) if CHECKPOINT.exists() else at_the_start(FIRST, None)
    if file.config == FIRST:
        file = WeightsFile(finished(file).weights, second_config(), games_done=0)
    weights, games = finished(file).weights, FIRST.games + SECOND_GAMES
    sample = random.Random(FIRST.seed).sample(master_curriculum(FIRST.seed), SETTINGS_SAMPLED)
    small = WeightsFile(packed(weights, sample, MOST_BYTES), replace(FIRST, games=games), games)
    SHIPPED.write_bytes(small.to_bytes())
    CHECKPOINT.unlink()
    print(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
