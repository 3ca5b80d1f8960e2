"""Rebuilds the shipped weights of `master` from nothing. If stopped, it goes on where it was."""

import random
import time
from functools import partial
from pathlib import Path

from reports.runs.course import at_the_start, save_as, train
from simulator.batch.workers import local_threads, usable_cores
from strategies.learning.master import SHIPPED
from strategies.learning.packing import packed
from strategies.learning.spread import wide_spread
from strategies.learning.weights_file import Schooling, WeightsFile, read_weights

PLAN = Schooling(settings=(), games=24_000_000, seed=1, start="scratch")
MOST_BYTES, TABLES_SAMPLED = 4_980_000, 3000
CHECKPOINT = Path(__file__).parents[1] / "durak-results" / "master.npz"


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
    file = read_weights(str(CHECKPOINT)) if CHECKPOINT.exists() else at_the_start(PLAN, None)
    sample = random.Random(PLAN.seed).sample(wide_spread(PLAN.seed), TABLES_SAMPLED)
    small = WeightsFile(packed(finished(file).weights, sample, MOST_BYTES), PLAN, PLAN.games)
    SHIPPED.write_bytes(small.to_bytes())
    CHECKPOINT.unlink()
    print(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
