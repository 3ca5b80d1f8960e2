"""--learn: a learned player trained further on each variant, several times independently."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from durak.inputs.grid import Grid
from durak.questions.learn.training_run import at_the_start, train
from reports.render.progress import Progress
from simulator.batch.workers import local_threads
from simulator.errors import DurakError
from simulator.game.rules import KEYS, Rules
from simulator.native.cache import cache_root, digest, engine_digest, mark_as_used, prune
from simulator.players.player import Player
from simulator.writing import write_whole
from strategies.code_key import code_key
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights

TRAININGS = 6
FOLDER = "trainings"

# Stored trainings are found by their names, so a later rule key counts only where it is set.
_KEYS_IN_EVERY_NAME = (
    "hand_size leads defence first_lead refill last_bout max_players stall_limit throw_in "
    "after_take attack_limit opening_limit passing full_deal"
)


def configs(grid: Grid, start: Player, games: int) -> list[TrainingConfig]:
    """By training and then by variant.

    Their seeds do not follow the run's, so that another comparison finds them in the cache. A
    variant that is named twice gets separate trainings each time.
    """
    wanted = []
    for training in range(TRAININGS):
        for place, rules in enumerate(grid.variants):
            settings = Grid((rules,), grid.decks, grid.players).settings or grid.settings
            seed = TRAININGS * grid.variants[:place].count(rules) + training
            wanted.append(
                TrainingConfig(tuple(settings), games, seed, start.stem, start.hash_at(settings))
            )
    return wanted


def file_name(config: TrainingConfig) -> str:
    tables = [(*_written(rules), *size) for rules, *size in config.settings]
    return f"{digest(tables, config.games, config.seed, config.start_hash)}.npz"


def _written(rules: Rules) -> list[str]:
    usual = _KEYS_IN_EVERY_NAME.split()
    later = [key for key in KEYS if key not in usual and getattr(rules, key) != KEYS[key].default]
    return [*map(rules.written, usual), *(f"{key}={rules.written(key)}" for key in later)]


def cache_of_trainings() -> Path:
    return cache_root() / FOLDER / digest(engine_digest(), code_key())


def trained(
    wanted: list[TrainingConfig],
    start: Player,
    run_folder: Path | None,
    threads: int,
    shown: Progress,
) -> list[WeightsFile]:
    """Each comes from the run's folder, or from the cache, or is trained now."""
    cache, files = cache_of_trainings(), []
    folders = [run_folder / FOLDER, cache] if run_folder else [cache]

    def tick(before: int, games: int) -> None:
        shown.update(before + games, len(wanted) * wanted[0].games, "Learning")

    with local_threads(threads) as workers:
        for number, config in enumerate(wanted):
            mark_as_used(cache / file_name(config))
            found = (_read(folder / file_name(config)) for folder in folders)
            file = next(filter(None, found), None) or at_the_start(config, start)
            keep = partial(_keep, cache / file_name(config))
            files.append(
                train(file, keep, [], workers.executor, partial(tick, number * config.games))
            )
    prune(cache_root())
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
