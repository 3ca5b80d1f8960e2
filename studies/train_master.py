"""Rebuilds the shipped weights of `master` from nothing. If stopped, it goes on where it was."""

import math
import random
from dataclasses import replace

from packing import packed
from rebuilding import RESULTS, finished, share_asked

from durak.questions.learn.training_run import at_the_start
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from strategies.network.master import SHIPPED
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights
from strategies.training.curriculum import master_curriculum
from strategies.training.trainer import GAMES_A_ROUND

FIRST = TrainingConfig(settings=(), games=24_000_000, seed=1, start="scratch")
SECOND_GAMES, SECOND_SEED = 2_000_000, 2
MOST_BYTES, SETTINGS_SAMPLED = 4_980_000, 3000


def second_share(setting: Setting) -> int:
    """Three players most often take in circles, above all with a large deck."""
    rules, deck, players = setting
    if players != 3:
        return 1
    if deck < 44:
        return 2
    return 50 if rules.name in PRESETS else 14


def second_config(games: int) -> TrainingConfig:
    settings, rng = master_curriculum(SECOND_SEED), random.Random(SECOND_SEED)
    drawn = rng.choices(settings, [*map(second_share, settings)], k=-(-games // GAMES_A_ROUND))
    return TrainingConfig(tuple(drawn), games, SECOND_SEED, start="the first course")


def main(share: float) -> None:
    checkpoint = RESULTS / f"master-{share:g}.npz"
    first, second_games = (
        replace(FIRST, games=round(FIRST.games * share)),
        round(SECOND_GAMES * share),
    )
    file = read_weights(str(checkpoint)) if checkpoint.exists() else at_the_start(first, None)
    if file.config == first:
        weights = finished(file, checkpoint).weights
        file = WeightsFile(weights, second_config(second_games), games_done=0)
    weights, games = finished(file, checkpoint).weights, first.games + second_games
    settings = master_curriculum(FIRST.seed)
    sample = random.Random(FIRST.seed).sample(settings, math.ceil(SETTINGS_SAMPLED * share))
    small = WeightsFile(packed(weights, sample, MOST_BYTES, {}), replace(FIRST, games=games), games)
    target = SHIPPED if share == 1 else RESULTS / SHIPPED.name
    target.write_bytes(small.to_bytes())
    checkpoint.unlink()
    print(f"Wrote {target}")


if __name__ == "__main__":
    main(share_asked())
