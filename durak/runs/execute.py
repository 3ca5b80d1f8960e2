"""Carrying out a study: prepare, play and answer."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Generic

from durak.inputs.commands import code_in
from durak.inputs.parsing import NEW_FOLDER
from durak.inputs.reading_options import as_asked
from durak.inputs.shared import Playing, Storing, Working
from durak.rows.journal import JOURNAL, Journal
from durak.rows.move_rows import jobs_writing_moves
from durak.rows.row_files import RowFile
from durak.rows.saved_games import SavedGames
from durak.rows.saved_moves import MovesInMemory, SavedMoves
from durak.runs.checkpoint import Checkpoint, resumed
from durak.runs.forecast import Forecast
from durak.runs.learned import warn_if_far_from_home
from durak.runs.repeatability import first_games_of, unrepeatable_players
from durak.runs.result import Result, result_of
from durak.runs.resuming import command_to_resume
from durak.runs.shared_games import share_games
from durak.storage.folder import Folder, new_folder
from durak.study import Kind, Study
from reports.render.progress import Progress, progress
from simulator.batch.cluster import cluster_workers
from simulator.batch.experiment import play
from simulator.batch.runner import Job, run_jobs, specialise
from simulator.batch.workers import Workers, interruptibly, local_threads, usable_cores
from simulator.errors import InputError, named
from simulator.native.compiling import is_jit_disabled
from simulator.players.player import UNREPEATABLE
from simulator.warnings import warn
from simulator.words import counted
from strategies.outside.player import OutsidePlayer

REPLAYING = "Replaying stored games"


def execute(
    study: Kind,
    asked: Storing,
    saved_games: SavedGames | None = None,
    moves: SavedMoves | MovesInMemory | None = None,
    then: Callable[[Kind], None] = lambda study: None,
) -> Result:
    """`then` is given the study as it ended."""
    began = time.perf_counter()
    study = replace(study, seed=asked.seed_in_use, players=as_asked(study.players, asked))
    workplace = workers_for(asked)
    warn_if_far_from_home(study.players_to_vouch_for(), study.grid.settings)
    with ExitStack() as stack:
        shown = stack.enter_context(progress(asked.quiet, asked.no_compile))
        folder = _folder(study, asked)
        files: list[RowFile] = [each for each in (saved_games, moves) if isinstance(each, RowFile)]
        jobs, journal, is_behind = study.jobs(), None, False
        if folder:
            stack.enter_context(folder.held())
            study, jobs, is_behind = resumed(
                folder.path, study, asked.seed is None, asked.overwrite
            )
        for file in files:
            if folder:
                file.refuse_if_among(folder.path, study.all_files)
            stack.enter_context(file.held())
        workers = stack.enter_context(workplace)
        _compile(jobs)
        threads = asked.threads or usable_cores()
        prepared = study.prepared(folder.path if folder else None, threads, shown)
        if prepared is not study:
            study, jobs = prepared, prepared.jobs([job.tally for job in jobs])
            _compile(jobs)
        if moves:
            interruptibly(partial(moves.foretell_size, jobs, asked.quiet))
        share_games(jobs)
        run = _Run(study, jobs, workers, shown)
        if is_behind:  # The folder is left alone until this has worked.
            run.catch_up()
        if study.announces_its_time and not asked.quiet:
            run.forecast = Forecast()
        if folder:
            run.checkpoint = interruptibly(partial(Checkpoint, folder.path, study, jobs))
            folder.clear()
            folder.attach(study.attachments())
            saved_as = saved_games.path if saved_games else folder.path
            journal = Journal(folder.path / JOURNAL, jobs, saved_as)
            run.checkpoint.before_commit = journal.sync
        elif saved_games:
            journal = Journal(saved_games.scratch, jobs, saved_games.path)
        try:
            speed = run.finish(journal.follow_jobs() if journal and saved_games else [], moves)
            if journal and saved_games:
                saved_games.write(journal, jobs, shown)
                journal.remove()
            run.check_that_games_repeat(time.perf_counter() - began)
        except KeyboardInterrupt as interruption:
            _explain_stop(interruption, run, asked, files)
            raise
    then(run.study)
    answer = run.study.conclude([job.tally for job in run.jobs])
    answer.notes.append(speed)
    answer.notes.extend(f"Saved the {file.rows} in {file.path}" for file in files)
    if study.is_plain_python:
        answer.notes.append("Your code ran as plain Python, thousands of times slower.")
    return result_of(answer, asked, folder)


def workers_for(asked: Playing) -> AbstractContextManager[Workers]:
    if is_jit_disabled():
        warn(f"NUMBA_DISABLE_JIT has no effect on durak. To debug, use {named('no_compile')}.")
    if asked.scheduler is not None:
        if asked.threads or asked.no_compile:
            raise InputError(
                f"{named('threads')} and {named('no_compile')} are for this machine. "
                f"Drop them or {named('scheduler')}."
            )
        _refuse_outside_bots(asked)
        return cluster_workers(asked.scheduler, asked.wait)
    asked.ignore("wait", f"without {named('scheduler')}, this machine plays")
    return local_threads(thread_count(asked))


def _refuse_outside_bots(asked: Playing) -> None:
    for player in code_in(asked.settled):
        if isinstance(player, OutsidePlayer):
            raise InputError(
                f"{player.label} is {player.about}, which cannot be sent to a cluster. Drop "
                f"{named('scheduler')} to play on this machine."
            )


def thread_count(asked: Working) -> int:
    if asked.no_compile and asked.threads != 1:
        asked.ignore("threads", f"with {named('no_compile')}, 1 thread plays")
    return 1 if asked.no_compile else asked.threads or usable_cores()


def _explain_stop(
    interruption: KeyboardInterrupt, run: "_Run[Kind]", asked: Storing, files: list[RowFile]
) -> None:
    if so_far := run.study.so_far():
        interruption.add_note(so_far)
    for file in files:
        if not file.is_written:
            interruption.add_note(f"Nothing was written to {file.path}.")
    if run.checkpoint:
        command = command_to_resume(run.study, asked, run.checkpoint.folder)
        interruption.add_note(f"This resumes the run:\n{command}")


def _folder(study: Study, asked: Storing) -> Folder | None:
    if asked.out in (None, NEW_FOLDER):
        asked.ignore("overwrite", f"without {named('out')}, there is no stored run to replace")
    if asked.out is None:
        return None
    return Folder(
        new_folder(study.command) if asked.out is NEW_FOLDER else asked.out, study.all_files
    )


def _compile(jobs: list[Job]) -> None:
    """Compile everything first, so that a broken plug-in is refused before any game."""
    interruptibly(partial(specialise, jobs))
    kinds = {(job.experiment.players, job.experiment.is_open): job.experiment for job in jobs}
    for experiment in kinds.values():
        interruptibly(partial(play, experiment, range(1, 1)))


@dataclass
class _Run(Generic[Kind]):
    """A study while it is played."""

    study: Kind
    jobs: list[Job]
    workers: Workers
    shown: Progress
    checkpoint: Checkpoint | None = None
    forecast: Forecast | None = None
    began: float = field(default_factory=time.perf_counter)
    games_played: int = 0
    seconds_a_game: float = math.inf  # On one thread.

    def catch_up(self) -> None:
        """Play the stored deals again, for the sums that their tallies lack."""
        replays = [Job(job.experiment, job.tally.deals) for job in self.jobs]
        self._play(replays, label=REPLAYING)
        for job, replay in zip(self.jobs, replays, strict=True):
            job.tally = replace(job.tally, sums=replay.tally.sums | job.tally.sums)

    def finish(self, replays: list[Job], moves: SavedMoves | MovesInMemory | None) -> str:
        """Play to the end, and say how fast that went."""
        stored = _games(self.jobs)
        try:
            self._play(replays, label=REPLAYING)
            for study in self.study.preliminaries(self._play):
                self.study, self.jobs = study, study.jobs()
            if moves:
                self._play_for(moves)
            self._play(self.jobs)
            while revised := self.study.revised([job.tally for job in self.jobs]):
                self.study, self.jobs = revised[0], revised[0].jobs(revised[1])
                self._play(self.jobs)
        finally:
            self._commit(is_forced=True)
        games, seconds = self.games_played, time.perf_counter() - self.began
        self.seconds_a_game = seconds * self.workers.slots() / games if games else math.inf
        found = f"Found {counted(stored, 'game')} stored. " if stored else ""
        return (
            f"{found}Played {counted(games, 'game')} in {seconds:.1f} s on "
            f"{counted(self.workers.slots(), 'thread')}: {games / seconds:,.0f} games a second."
        )

    def check_that_games_repeat(self, seconds: float) -> None:
        """If they do not, and only one player can be the cause, the run records that of it."""
        originals = list(map(first_games_of, self.jobs))
        suspects = unrepeatable_players(originals, seconds, self.seconds_a_game)
        if len(set(suspects)) == 1:
            players = (
                replace(each, check=UNREPEATABLE) if each in suspects else each
                for each in self.study.players
            )
            self.study = replace(self.study, players=tuple(players))
            self._commit(is_forced=True)

    def _play_for(self, moves: SavedMoves | MovesInMemory) -> None:
        with moves.writer(self.jobs) as write:
            for replay, job in jobs_writing_moves(self.jobs, write, moves.as_text):
                self._play([replay], label=REPLAYING)
                total = sum(each.expected_games for each in self.jobs)
                self._play([job], _games(self.jobs) - job.games, total)

    def _play(self, jobs: list[Job], done: int = 0, total: int = 0, label: str = "Playing") -> None:
        def tick() -> None:
            expected = total or sum(job.expected_games for job in jobs)
            self.shown.update(min(expected, done + _games(jobs)), expected, label)
            if self.forecast:
                self.forecast.update(fmean(job.games / job.expected_games for job in jobs))
            self._commit()

        if not all(job.done for job in jobs):
            before = _games(jobs)
            tick()
            run_jobs(jobs, self.workers, tick)
            self.games_played += _games(jobs) - before

    def _commit(self, is_forced: bool = False) -> None:
        if checkpoint := self.checkpoint:
            checkpoint.study, checkpoint.jobs = self.study, self.jobs
            if is_forced:
                checkpoint.commit()
            else:
                checkpoint.commit_if_due()


def _games(jobs: list[Job]) -> int:
    return sum(job.games for job in jobs)
