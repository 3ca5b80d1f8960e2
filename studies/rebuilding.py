"""What the scripts that rebuild the shipped weights share."""

import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from durak.questions.learn.training_run import save_as, train
from simulator.batch.workers import local_threads, usable_cores
from strategies.network.weights_file import WeightsFile

RESULTS = Path(__file__).parents[1] / "durak-results"


def share_asked() -> float:
    parser = ArgumentParser()
    help = f"Play only this share of the games, such as 0.01, and write to {RESULTS.name}."
    parser.add_argument("--share", type=float, default=1, help=help)
    return float(parser.parse_args().share)


def finished(file: WeightsFile, checkpoint: Path) -> WeightsFile:
    began = time.monotonic()

    def tick(games: int) -> None:
        minutes = (time.monotonic() - began) / 60
        print(f"\r{games:,} of {file.config.games:,} games, {minutes:.1f} min", end="")

    checkpoint.parent.mkdir(exist_ok=True)
    with local_threads(usable_cores()) as workers:
        trained = train(file, partial(save_as, checkpoint), [], workers.executor, tick)
    print()
    return trained
