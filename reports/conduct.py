"""Carrying out a study: prepare, play, answer and save."""

import time
from dataclasses import replace
from typing import TypedDict

from reports.options import Name
from reports.output.folder import NEW_FOLDER, Folder, new_folder
from reports.output.progress import Progress, progress
from reports.result import Result
from reports.study import Study
from reports.words import counted
from simulator.batch.experiment import play
from simulator.batch.runner import Job, run_jobs
from simulator.batch.workers import MAX_THREADS, interruptibly, local_threads, usable_cores
from simulator.files import whole_number


class Running(TypedDict, total=False):
    """How a study is carried out. None of it changes the result."""

    threads: int | str | None
    out: Name | None
    quiet: bool


def conduct(
    study: Study, threads: int | str | None = None, out: Name | None = None, quiet: bool = False
) -> Result:
    threads = (
        usable_cores() if threads is None else whole_number(threads, "--threads", 1, MAX_THREADS)
    )
    if out is NEW_FOLDER:
        out = new_folder(study.command)
    folder = None if out is None else Folder(out, study.files)
    jobs = study.jobs()
    with progress(quiet) as shown:
        speed = _play(jobs, threads, shown)
    answer = study.answer([job.tally for job in jobs])
    notes = [*study.grid.skipped, *answer.notes, speed]
    if folder:
        notes.append(folder.save(answer))
    return Result(replace(answer, notes=notes, seed=study.seed))


def _play(jobs: list[Job], threads: int, shown: Progress) -> str:
    """Play the jobs to their end, and say how fast that went."""
    interruptibly(lambda: play(jobs[0].experiment, range(1, 1)))  # Compiles, and plays nothing.
    began = time.perf_counter()
    with local_threads(threads) as workers:
        run_jobs(
            jobs,
            workers,
            lambda: shown.update(sum(job.games for job in jobs), sum(j.wanted_games for j in jobs)),
        )
    seconds, games = time.perf_counter() - began, sum(job.games for job in jobs)
    return (
        f"Played {counted(games, 'game')} in {seconds:.1f} s on {counted(threads, 'thread')}: "
        f"{games / seconds:,.0f} games a second."
    )
