"""--learn: a learned player trained further on each variant, several times independently."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from reports.inputs.grid import Grid
from reports.inputs.options import CompareOptions
from reports.render.progress import progress
from reports.runs.course import at_the_start, train
from reports.runs.safe_files import write_whole
from simulator.batch.workers import local_threads, usable_cores
from simulator.errors import DurakError
from simulator.game.rules import KEYS
from simulator.native.cache import cache_root, digest
from simulator.players.player import Player
from strategies.code_key import code_key
from strategies.learning.weights_file import Schooling, WeightsFile, read_weights

TRAININGS = 6
FOLDER = "trainings"


def schoolings(grid: Grid, start: Player, games: int) -> list[Schooling]:
    """By training and then by variant.

    Their seeds do not follow the run's, so that another comparison finds them in the cache. A
    variant that is named twice gets separate trainings each time.
    """
    plans = []
    for training in range(TRAININGS):
        for place, rules in enumerate(grid.variants):
            own = Grid((rules,), grid.decks, grid.players).settings or grid.settings
            seed = TRAININGS * grid.variants[:place].count(rules) + training
            plans.append(Schooling(tuple(own), games, seed, start.stem, start.source_hash))
    return plans


def file_name(plan: Schooling) -> str:
    tables = [(*map(rules.written, KEYS), *size) for rules, *size in plan.settings]
    return f"{digest(tables, plan.games, plan.seed, plan.start_hash)}.npz"


def trained(plans: list[Schooling], start: Player, asked: CompareOptions) -> list[WeightsFile]:
    """Each comes from the run's folder, or from the cache, or is trained now."""
    cache, files = cache_root() / FOLDER / code_key(), []
    with (
        progress(asked.quiet) as shown,
        local_threads(asked.threads or usable_cores()) as workers,
    ):

        def tick(before: int, games: int) -> None:
            shown.update(before + games, len(plans) * plans[0].games, "Learning")

        for number, plan in enumerate(plans):
            folders = [asked.out / FOLDER, cache] if asked.out else [cache]
            found = (_read(folder / file_name(plan)) for folder in folders)
            file = next(filter(None, found), None) or at_the_start(plan, start)
            keep = partial(_keep, cache / file_name(plan))
            files.append(
                train(file, keep, [], workers.executor, partial(tick, number * plan.games))
            )
    return files


def _read(path: Path) -> WeightsFile | None:
    with suppress(DurakError):
        return read_weights(str(path))
    return None


def _keep(path: Path, file: WeightsFile) -> None:
    """A cache that cannot be written only costs the training again."""
    with suppress(DurakError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, file.to_bytes())
