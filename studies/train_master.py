"""Rebuilds the shipped weights of `master` from nothing. If stopped, it goes on where it was."""

import random
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from reports.runs.course import at_the_start, save_as, train
from simulator.batch.workers import local_threads, usable_cores
from simulator.game.rules import PRESETS
from strategies.learning.master import SHIPPED
from strategies.learning.packing import packed
from strategies.learning.spread import Table, wide_spread
from strategies.learning.training import GAMES_A_ROUND
from strategies.learning.weights_file import Schooling, WeightsFile, read_weights

FIRST = Schooling(settings=(), games=24_000_000, seed=1, start="scratch")
SECOND_GAMES, SECOND_SEED = 2_000_000, 2
MOST_BYTES, TABLES_SAMPLED = 4_980_000, 3000
CHECKPOINT = Path(__file__).parents[1] / "durak-results" / "master.npz"


def second_share(table: Table) -> int:
    """Three players most often take in circles, above all with a large deck."""
    rules, deck, players = table
    if players != 3:
        return 1
    if deck < 44:
        return 2
    return 50 if rules.name in PRESETS else 14


def second_course() -> Schooling:
    tables, rng = wide_spread(SECOND_SEED), random.Random(SECOND_SEED)
    drawn = rng.choices(tables, [*map(second_share, tables)], k=SECOND_GAMES // GAMES_A_ROUND)
    return Schooling(tuple(drawn), SECOND_GAMES, SECOND_SEED, start="the first course")


def finished(file: WeightsFile) -> WeightsFile:
    began = time.monotonic()

    def tick(games: int) -> None:
        minutes = (time.monotonic() - began) / 60
        print(f"\r{games:,} of {file.schooling.games:,} games, {minutes:.1f} min", end="")

    with local_threads(usable_cores()) as workers:
        trained = train(file, partial(save_as, CHECKPOINT), [], workers.executor, tick)
    print()
    return trained


def main() -> None:
    CHECKPOINT.parent.mkdir(exist_ok=True)
    file = read_weights(str(CHECKPOINT)) if CHECKPOINT.exists() else at_the_start(FIRST, None)
    if file.schooling == FIRST:
        file = WeightsFile(finished(file).weights, second_course(), games_done=0)
    weights, games = finished(file).weights, FIRST.games + SECOND_GAMES
    sample = random.Random(FIRST.seed).sample(wide_spread(FIRST.seed), TABLES_SAMPLED)
    small = WeightsFile(packed(weights, sample, MOST_BYTES), replace(FIRST, games=games), games)
    SHIPPED.write_bytes(small.to_bytes())
    CHECKPOINT.unlink()
    print(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
