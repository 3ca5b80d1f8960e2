"""The checks of `compare` in docs/statistics.md. Run it with the names of parts, or with none."""

import random
import sys
from dataclasses import replace
from statistics import median

from timing import DURAK, measured, report_seconds

import durak
from durak.inputs.grid import Grid
from durak.questions.compare.study import Compare
from durak.questions.compare.trainings import TRAININGS, configs
from durak.questions.learn.training_run import at_the_start, train
from durak.questions.measures import FIRST_LEAD
from durak.questions.scorecard import Scoring
from durak.questions.skill import usual_weak
from simulator.batch.runner import run_jobs
from simulator.batch.workers import local_threads, usable_cores
from simulator.game.rules import PRESETS
from strategies.network.weights import weights_hash
from strategies.registry import find

POOL, LEARN_GAMES, COMPARISONS, GAMES = 48, 30_000, 120, 18_000


def against_itself() -> None:
    """Each comparison has fresh deals, and twelve different trainings from a pool of them."""
    rules, master, rng = PRESETS["classic"], find("master"), random.Random(1)
    grid = Grid((rules, replace(rules, name="classic again")), (36,), (2,))
    plan = configs(grid, master, LEARN_GAMES)[0]
    clear, misses, margins = 0, 0, []
    with local_threads(usable_cores()) as workers:
        starts = (at_the_start(replace(plan, seed=seed), master) for seed in range(POOL))
        pool = [
            train(each, lambda _: None, [], workers.executor, lambda _: None) for each in starts
        ]
        for seed in range(COMPARISONS):
            files = tuple(rng.sample(pool, 2 * TRAININGS))
            study = Compare(
                grid=grid,
                players=(master, usual_weak(master)),
                games=GAMES,
                seed=seed,
                learn_games=LEARN_GAMES,
                trained_hashes=tuple(weights_hash(file.weights) for file in files),
                trained=files,
            )
            run_jobs(jobs := study.jobs(), workers, lambda: None)
            (opinion,) = study.opinions([job.tally for job in jobs])
            (comparison,) = opinion.comparisons
            change = comparison.change(FIRST_LEAD)
            clear += any(each.judged.excludes(0) for each in Scoring([opinion]).scores)
            misses += change.excludes(0)
            margins.append(change.margin)
    print(f"a clear change in {clear} of {COMPARISONS} comparisons")
    print(f"the first lead's interval misses zero in {misses}, and is ±{median(margins):.1%}")


def default_compare() -> None:
    table = durak.compare(seed=1, quiet=True).table
    seats = table[table.measure.str.startswith("seat_")]
    print(f"a seat's change is known to ±{(seats.difference_high - seats.difference).max():.2%}")
    report_seconds("the default compare", lambda: measured([DURAK, "compare"])[0], rounds=2)


if __name__ == "__main__":
    for part in (against_itself, default_compare):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
