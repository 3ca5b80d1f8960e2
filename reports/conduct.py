"""Carrying out a study: prepare, play, answer and save."""

import time
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, TypedDict

from reports.options import Name, read_seed
from reports.output.folder import NEW_FOLDER, Folder, new_folder
from reports.output.game_file import GameFile
from reports.output.progress import Progress, progress
from reports.result import Result
from reports.storage import Keeper, resumed
from reports.study import Study
from reports.words import counted
from simulator.batch.cluster import cluster_workers
from simulator.batch.experiment import Experiment, play
from simulator.batch.runner import Job, run_jobs
from simulator.batch.store import exclusive
from simulator.batch.workers import MAX_THREADS, Workers, interruptibly, local_threads, usable_cores
from simulator.errors import InputError
from simulator.files import whole_number
from strategies.registry import Entrant, InPython


class Playing(TypedDict, total=False):
    """The options of everything that plays batches of games. docs/commands.md explains them."""

    study: Name | None
    seed: int | str | None
    threads: int | str | None
    scheduler: Any  # An address or a distributed.Client.
    no_compile: bool
    quiet: bool


class Running(Playing, total=False):
    """Those of a question whose run can be stored."""

    out: Name | None
    overwrite: bool


def conduct(study: Study, running: Running, save_games: Name | None = None) -> Result:
    study = replace(study, seed=read_seed(running.get("seed")))
    workplace = workers_for(running)
    with ExitStack() as stack:
        shown = stack.enter_context(progress(running))
        folder = _folder(study, running.get("out"))
        game_file = None if save_games is None else GameFile(save_games)
        keeper = None
        if folder:
            stack.enter_context(exclusive(folder.path))
            any_seed, overwrite = running.get("seed") is None, running.get("overwrite", False)
            study, jobs = resumed(folder.path, study, any_seed, overwrite)
        else:
            jobs = study.jobs()
        if game_file and any(job.games for job in jobs):
            raise InputError(
                "--save-games cannot resume a stored run. Leave it out, or add --overwrite."
            )
        workers = stack.enter_context(workplace)
        prepared(jobs, running)
        if folder:
            keeper = interruptibly(partial(Keeper, folder.path, study, jobs))
            folder.clear()
        if game_file:
            stack.enter_context(game_file.recording(jobs))
        speed = _play(jobs, workers, shown, keeper)
        answer = study.conclude([job.tally for job in jobs])
        answer.notes.append(speed)
        if running.get("no_compile"):
            answer.notes.append("Plug-ins ran as plain Python, about 2,000 times slower.")
        if folder:
            answer.notes.extend(folder.save(answer))
    return Result(answer)


def workers_for(playing: Playing) -> AbstractContextManager[Workers]:
    threads = playing.get("threads")
    if playing.get("scheduler") is not None:
        if threads is not None or playing.get("no_compile"):
            raise InputError(
                "--threads and --no-compile are for this machine. Drop them or --scheduler."
            )
        return cluster_workers(playing["scheduler"])
    threads = (
        usable_cores() if threads is None else whole_number(threads, "--threads", 1, MAX_THREADS)
    )
    return local_threads(1 if playing.get("no_compile") else threads)


def prepared(jobs: list[Job], playing: Playing) -> list[Job]:
    """Compile what the jobs need, so that a broken plug-in is refused before any game."""
    if playing.get("no_compile"):
        for job in jobs:
            job.experiment = with_plain_plug_ins(job.experiment)
    for experiment in {job.experiment.strategies: job.experiment for job in jobs}.values():
        interruptibly(partial(play, experiment, range(1, 1)))
    return jobs


def with_plain_plug_ins(experiment: Experiment) -> Experiment:
    strategies = tuple(
        InPython(each) if isinstance(each, Entrant) and each.file else each
        for each in experiment.strategies
    )
    return replace(experiment, strategies=strategies)


def _folder(study: Study, out: Name | None) -> Folder | None:
    if out is None:
        return None
    return Folder(new_folder(study.command) if out is NEW_FOLDER else out, study.files)


def _play(jobs: list[Job], workers: Workers, shown: Progress, keeper: Keeper | None) -> str:
    """Play the jobs to their end, and say how fast that went."""

    def tick() -> None:
        shown.update(sum(job.games for job in jobs), sum(job.expected_games for job in jobs))
        if keeper:
            keeper.commit_if_due()

    stored, began = sum(job.games for job in jobs), time.perf_counter()
    # Saved games come a table at a time, so that their order is fixed.
    batches = [[job] for job in jobs] if jobs[0].take_games else [jobs]
    try:
        tick()
        for batch in batches:
            run_jobs(batch, workers, tick)
    except KeyboardInterrupt as interruption:
        if keeper:
            interruption.add_note(f"The same command with --out {keeper.folder} resumes the run.")
        raise
    finally:
        if keeper:
            keeper.commit()
    games, seconds = sum(job.games for job in jobs) - stored, time.perf_counter() - began
    return f"Found {counted(stored, 'game')} stored. " * bool(stored) + (
        f"Played {counted(games, 'game')} in {seconds:.1f} s on "
        f"{counted(workers.slots(), 'thread')}: {games / seconds:,.0f} games a second."
    )
