"""Carrying out a study: prepare, play, answer and save."""

import time
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from reports.inputs.parsing import NEW_FOLDER
from reports.inputs.shared_options import Playing, Storing
from reports.render.progress import Progress, progress
from reports.runs.checkpoint import Checkpoint, resumed
from reports.runs.folder import Folder, exclusive, new_folder
from reports.runs.result import Result
from reports.runs.saved_games import SavedGames
from reports.runs.study import Study
from simulator.batch.cluster import cluster_workers
from simulator.batch.experiment import Experiment, play
from simulator.batch.runner import Job, run_jobs
from simulator.batch.workers import Workers, interruptibly, local_threads, usable_cores
from simulator.errors import InputError, named, switched_on
from simulator.words import counted
from strategies.registry import PluginPlayer


def execute(study: Study, asked: Storing, save_games: Path | None = None) -> Result:
    study = replace(study, seed=asked.seed_in_use)
    workplace = workers_for(asked)
    with ExitStack() as stack:
        shown = stack.enter_context(progress(asked.quiet, asked.no_compile))
        folder = _folder(study, asked.out)
        saved_games = None if save_games is None else SavedGames(save_games)
        checkpoint = None
        if folder:
            stack.enter_context(exclusive(folder.path))
            study, jobs = resumed(folder.path, study, asked.seed is None, asked.overwrite)
        else:
            jobs = study.jobs()
        if saved_games and any(job.games for job in jobs):
            raise InputError(
                f"{named('save_games')} cannot resume a stored run. "
                f"Leave it out, or add {switched_on('overwrite')}."
            )
        workers = stack.enter_context(workplace)
        prepared(jobs, asked)
        if folder:
            checkpoint = interruptibly(partial(Checkpoint, folder.path, study, jobs))
            folder.clear()
        if saved_games:
            stack.enter_context(saved_games.recording(jobs))
        speed = _play(jobs, workers, shown, checkpoint)
        answer = study.conclude([job.tally for job in jobs])
        answer.notes.append(speed)
        if asked.no_compile:
            answer.notes.append("Plug-ins ran as plain Python, about 2,000 times slower.")
        if folder:
            answer.notes.extend(folder.save(answer))
    return Result(answer)


def workers_for(asked: Playing) -> AbstractContextManager[Workers]:
    if asked.scheduler is None:
        return local_threads(1 if asked.no_compile else asked.threads or usable_cores())
    if asked.threads or asked.no_compile:
        raise InputError(
            f"{named('threads')} and {named('no_compile')} are for this machine. "
            f"Drop them or {named('scheduler')}."
        )
    return cluster_workers(asked.scheduler)


def prepared(jobs: list[Job], asked: Playing) -> list[Job]:
    """Compile what the jobs need, so that a broken plug-in is refused before any game."""
    if asked.no_compile:
        for job in jobs:
            job.experiment = with_plain_plug_ins(job.experiment)
    for experiment in {job.experiment.strategies: job.experiment for job in jobs}.values():
        interruptibly(partial(play, experiment, range(1, 1)))
    return jobs


def with_plain_plug_ins(experiment: Experiment) -> Experiment:
    strategies = tuple(
        replace(each, is_plain_python=isinstance(each, PluginPlayer))
        for each in experiment.strategies
    )
    return replace(experiment, strategies=strategies)


def _folder(study: Study, out: Path | None) -> Folder | None:
    if out is None:
        return None
    return Folder(new_folder(study.command) if out is NEW_FOLDER else out, study.files)


def _play(jobs: list[Job], workers: Workers, shown: Progress, checkpoint: Checkpoint | None) -> str:
    """Play the jobs to their end, and say how fast that went."""

    def tick() -> None:
        shown.update(sum(job.games for job in jobs), sum(job.expected_games for job in jobs))
        if checkpoint:
            checkpoint.commit_if_due()

    stored, began = sum(job.games for job in jobs), time.perf_counter()
    # Saved games come a table at a time, so that their order is fixed.
    batches = [[job] for job in jobs] if jobs[0].take_games else [jobs]
    try:
        tick()
        for batch in batches:
            run_jobs(batch, workers, tick)
    except KeyboardInterrupt as interruption:
        if checkpoint:
            interruption.add_note(
                f"The same command with {named('out')} {checkpoint.folder} resumes the run."
            )
        raise
    finally:
        if checkpoint:
            checkpoint.commit()
    games, seconds = sum(job.games for job in jobs) - stored, time.perf_counter() - began
    found = f"Found {counted(stored, 'game')} stored. " if stored else ""
    return (
        f"{found}Played {counted(games, 'game')} in {seconds:.1f} s on "
        f"{counted(workers.slots(), 'thread')}: {games / seconds:,.0f} games a second."
    )
