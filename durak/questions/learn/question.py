"""Training a file, and then examining it on fresh deals."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from durak.inputs.grid import Grid
from durak.inputs.options import STRONGEST_FAST, LearnOptions
from durak.inputs.parsing import NEW_FOLDER
from durak.questions.learn.exam import FILES, Exam
from durak.questions.public import question
from durak.runs.execute import thread_count
from durak.runs.folder import folder_for_files
from durak.runs.plain_python import as_asked
from durak.runs.result import Result
from durak.runs.safe_files import exclusive, lock_beside
from durak.runs.training_run import at_the_start, save_as, train
from reports.render.progress import progress
from simulator.batch.workers import local_threads
from simulator.errors import InputError, named, quoted, switched_on
from simulator.files import stamp_of
from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.words import counted
from strategies.network.player import LearnedPlayer
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights
from strategies.plugins.changes import change_since
from strategies.plugins.player import PluginPlayer
from strategies.registry import find


@question(LearnOptions)
def learn(asked: LearnOptions) -> Result:
    """Train a player for some tables, by self-play or `against` others, and save it as `file`.

    The file is then a strategy. If training is stopped, the same call goes on from it.
    """
    grid, path = Grid.of(asked).checked(), asked.file
    opponents = as_asked(asked.against or (), asked)
    _check_place(asked)
    config = TrainingConfig(
        settings=tuple(grid.settings),
        games=asked.games,
        seed=asked.seed_in_use,
        start=asked.start.spec if asked.start else "scratch",
        start_hash=asked.start.hash_at(grid.settings) if asked.start else "",
        against=tuple(_identity(each, grid.settings) for each in opponents),
    )
    with ExitStack() as stack:
        stack.enter_context(_held(path))
        stored, stamp = _stored(asked, config, opponents), stamp_of(str(path))
        config = stored.config if stored else config
        # A folder that was named is checked before the training. A new one can wait for its files.
        is_new = asked.out is NEW_FOLDER
        folder = None if is_new else folder_for_files(asked.out, "learn", FILES)
        shown = stack.enter_context(progress(asked.quiet, asked.no_compile))
        workers = stack.enter_context(local_threads(thread_count(asked)))
        first = at_the_start(config, asked.start)
        start = asked.start or LearnedPlayer.of(first, "its untrained start")
        exam = Exam(grid, config, start, find(STRONGEST_FAST), opponents, workers, shown)
        file, began = stored or first, time.perf_counter()
        tick = partial(shown.update, total=config.games, label="Learning")
        try:
            trained = train(
                file, partial(save_as, path), opponents, workers.executor, tick, exam.point
            )
            seconds = time.perf_counter() - began
            answer = exam.answer(trained, LearnedPlayer.of(trained, path.stem, str(path)))
        except KeyboardInterrupt as interruption:
            interruption.add_note(
                _what_is_left(asked, bool(stored) or stamp_of(str(path)) != stamp)
            )
            raise
    games = counted(trained.games_done - file.games_done, "game")
    answer.notes.extend([*grid.skipped, f"Learned from {games} in {seconds:.1f} s, into {path}."])
    return Result(answer, folder or folder_for_files(asked.out, "learn", FILES))


def _what_is_left(asked: LearnOptions, is_saved: bool) -> str:
    if is_saved:
        without = f", but without {named('overwrite')}," if asked.overwrite else ""
        return f"The same command{without} goes on from {asked.file}."
    return "Nothing was saved yet" + (
        f", so {asked.file} is as it was." if asked.file.exists() else "."
    )


def _identity(opponent: Player, settings: Sequence[Setting]) -> tuple[str, str]:
    """A built-in strategy never changes, unless it is learned."""
    can_change = opponent.file or opponent.is_learned
    return opponent.spec, opponent.hash_at(settings) if can_change else ""


def _check_place(asked: LearnOptions) -> None:
    path = asked.file
    if path.suffix.lower() != ".npz":
        raise InputError(
            f"A weights file ends in .npz, as in mine.npz, unlike {quoted(str(path))}."
        )
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder is missing.")
    for player in filter(None, (asked.start, *(asked.against or ()))):
        if player.file and Path(player.file).expanduser().resolve() == path.resolve():
            raise InputError(f"{path} takes part in this training, so train into another file.")


def _held(path: Path) -> AbstractContextManager[None]:
    refusal = f"Another training is writing {path}. Wait for it, or choose another name."
    return exclusive(lock_beside(path), refusal)


def _stored(
    asked: LearnOptions, config: TrainingConfig, opponents: Sequence[Player]
) -> WeightsFile | None:
    """What the file holds of this same training. Any other file is refused, or to be replaced."""
    if not asked.file.exists():
        return None
    stored = read_weights(str(asked.file))
    if asked.overwrite:
        return None
    before = stored.config
    now = replace(config, seed=before.seed) if asked.seed is None else config
    differences = {
        "other tables": before.settings != now.settings,
        f"{named('games')} {before.games}": before.games != now.games,
        f"{named('seed')} {before.seed}": before.seed != now.seed,
        f"another {named('start')}": before.start_hash != now.start_hash,
        f"another {named('against')}": not _has_same_opponents(before, opponents),
    }
    if difference := next((words for words, differs in differences.items() if differs), None):
        raise InputError(
            f"{asked.file} was trained with {difference}. To build on it, give it as "
            f"{named('start')} for a new file; or replace it with {switched_on('overwrite')}."
        )
    return stored


def _has_same_opponents(before: TrainingConfig, opponents: Sequence[Player]) -> bool:
    if [spec for spec, _ in before.against] != [each.spec for each in opponents]:
        return False
    variants = [rules for rules, _, _ in before.settings]
    return all(
        not change_since(stored_hash, None, each, variants)
        if isinstance(each, PluginPlayer)
        else stored_hash == _identity(each, before.settings)[1]
        for (_, stored_hash), each in zip(before.against, opponents, strict=True)
    )
