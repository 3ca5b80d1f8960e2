"""Training a file, and then examining it on fresh deals."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from durak.inputs.grid import Grid
from durak.inputs.parsing import NEW_FOLDER
from durak.inputs.reading_options import as_asked
from durak.inputs.shared import STRONGEST_FAST
from durak.questions.learn.exam import FILES, Exam
from durak.questions.learn.options import LearnOptions
from durak.questions.learn.training_run import at_the_start, save_as, train
from durak.questions.public import question
from durak.runs.execute import thread_count
from durak.runs.play_checks import change_in, with_a_check
from durak.runs.result import Result
from durak.storage.folder import folder_for_files
from durak.storage.locks import exclusive, lock_beside
from reports.render.progress import progress
from simulator.batch.workers import local_threads
from simulator.errors import InputError, named, quoted, switched_on
from simulator.files import stamp_of
from simulator.players.player import Player, PlayerKind
from simulator.words import counted
from strategies.network.player import LearnedPlayer
from strategies.network.weights_file import Opponent, TrainingConfig, WeightsFile, read_weights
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
    )
    with ExitStack() as stack:
        stack.enter_context(_held(path))
        stored, stamp = _stored(asked, config, opponents), stamp_of(str(path))
        config = _with_opponents(stored.config if stored else config, opponents)
        # A folder that was named is checked before the training. A new one can wait for its files.
        is_new = asked.out is NEW_FOLDER
        folder = None if is_new else folder_for_files(asked.out, "learn", FILES)
        shown = stack.enter_context(progress(asked.quiet, asked.no_compile))
        workers = stack.enter_context(local_threads(thread_count(asked)))
        first = at_the_start(config, asked.start)
        start = asked.start or LearnedPlayer.of(first, "its untrained start")
        exam = Exam(grid, config, start, find(STRONGEST_FAST), opponents, workers, shown)
        file, began = replace(stored or first, config=config), time.perf_counter()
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


def _with_opponents(config: TrainingConfig, players: Sequence[Player]) -> TrainingConfig:
    """A built-in strategy never changes, so it gets no hash."""
    checks, opponents = {each.spec: each.check for each in config.against}, []
    for player in players:
        check = with_a_check(player, config.settings, checks.get(player.spec)).check
        source_hash = "" if player.kind == PlayerKind.BUILT_IN else player.hash_at(config.settings)
        opponents.append(Opponent(player.spec, source_hash, check))
    return replace(config, against=tuple(opponents))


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
    specs = [each.spec for each in before.against]
    now = replace(config, seed=before.seed) if asked.seed is None else config
    differences = {
        "other tables": before.settings != now.settings,
        f"{named('games')} {before.games}": before.games != now.games,
        f"{named('seed')} {before.seed}": before.seed != now.seed,
        f"another {named('start')}": before.start_hash != now.start_hash,
        f"another {named('against')}": specs != [each.spec for each in opponents],
    }
    way_out = (
        f"To build on it, give it as {named('start')} for a new file; or replace it with "
        f"{switched_on('overwrite')}."
    )
    if difference := next((words for words, differs in differences.items() if differs), None):
        raise InputError(f"{asked.file} was trained with {difference}. {way_out}")
    if change := _change_in_opponents(before, opponents):
        raise InputError(f"The training in {asked.file} cannot go on: {change}. {way_out}")
    return stored


def _change_in_opponents(before: TrainingConfig, opponents: Sequence[Player]) -> str | None:
    changes = (
        change_in(player, old.source_hash, old.check, before.settings)
        for old, player in zip(before.against, opponents, strict=True)
    )
    return next(filter(None, changes), None)
