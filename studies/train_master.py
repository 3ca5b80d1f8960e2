"""Rebuilds the shipped weights of `master` from nothing. If stopped, it goes on where it was."""

import time
from functools import partial
from pathlib import Path

from reports.runs.course import at_the_start, save_as, train
from simulator.batch.workers import local_threads, usable_cores
from strategies.learning.master import SHIPPED
from strategies.learning.weights_file import Schooling, read_weights

SCHOOLING = Schooling(settings=(), games=20_000_000, seed=1, start="scratch")
CHECKPOINT = Path(__file__).parents[1] / "durak-results" / "master.npz"


def main() -> None:
    CHECKPOINT.parent.mkdir(exist_ok=True)
    file = read_weights(str(CHECKPOINT)) if CHECKPOINT.exists() else at_the_start(SCHOOLING, None)
    began = time.monotonic()

    def tick(games: int) -> None:
        print(f"\r{games:,} games, {(time.monotonic() - began) / 60:.1f} min", end="")

    with local_threads(usable_cores()) as workers:
        trained = train(file, partial(save_as, CHECKPOINT), [], workers.executor, tick)
    SHIPPED.write_bytes(trained.to_bytes(is_packed=True))
    CHECKPOINT.unlink()
    print(f"\nWrote {SHIPPED}")


if __name__ == "__main__":
    main()
