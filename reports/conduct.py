"""Carrying out a study: prepare, play, answer and save."""

import time
from contextlib import ExitStack
from typing import TypedDict

from reports.options import Name
from reports.output.folder import NEW_FOLDER, Folder, new_folder
from reports.output.game_file import GameFile
from reports.output.progress import Progress, progress
from reports.result import Result
from reports.study import Study
from reports.words import counted
from simulator.batch.experiment import play
from simulator.batch.runner import Job, run_jobs
from simulator.batch.workers import MAX_THREADS, interruptibly, local_threads, usable_cores
from simulator.files import whole_number


class Running(TypedDict, total=False):
    """The options that every question takes."""

    study: Name | None
    threads: int | str | None
    out: Name | None
    quiet: bool


def conduct(study: Study, running: Running, save_games: Name | None = None) -> Result:
    threads = running.get("threads")
    threads = (
        usable_cores() if threads is None else whole_number(threads, "--threads", 1, MAX_THREADS)
    )
    jobs = study.jobs()
    game_file = None if save_games is None else GameFile(save_games)
    with progress(running.get("quiet", False)) as shown, ExitStack() as stack:
        out = running.get("out")
        out = new_folder(study.command) if out is NEW_FOLDER else out
        folder = None if out is None else Folder(out, study.files)
        interruptibly(lambda: play(jobs[0].experiment, range(1, 1)))  # Compiles, plays nothing.
        if game_file:
            stack.enter_context(game_file.recording(jobs))
        workers = stack.enter_context(local_threads(threads))
        began = time.perf_counter()
        # Saved games come a table at a time, so that their order is fixed.
        for batch in [[job] for job in jobs] if game_file else [jobs]:
            run_jobs(batch, workers, lambda: _show(jobs, shown))
        seconds = time.perf_counter() - began
    answer = study.conclude([job.tally for job in jobs])
    games = sum(job.games for job in jobs)
    answer.notes.append(
        f"Played {counted(games, 'game')} in {seconds:.1f} s on {counted(threads, 'thread')}: "
        f"{games / seconds:,.0f} games a second."
    )
    if folder:
        answer.notes.append(folder.save(answer))
    return Result(answer)


def _show(jobs: list[Job], shown: Progress) -> None:
    shown.update(sum(job.games for job in jobs), sum(job.expected_games for job in jobs))
