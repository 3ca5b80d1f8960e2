"""A stored run, opened without playing, compiling, or loading any plug-in."""

from dataclasses import dataclass, replace
from pathlib import Path

from reports.answer import Answer
from reports.options import Name, Names, read_path
from reports.questions.compare import Compare
from reports.questions.duel import Duel
from reports.questions.run import Run
from reports.questions.series import Series
from reports.questions.tournament import Tournament
from reports.result import Result
from reports.study import Study
from reports.words import joined
from simulator.batch.store import RUN_FILE, StoredRun, read_run
from simulator.errors import InputError

_STUDIES: dict[str, type[Study]] = {
    study.command: study for study in (Run, Compare, Duel, Tournament, Series)
}


def show(folder: Name, *, by: Names | None = None) -> Result:
    """The result that `out=folder` stored. That of `run` can be had `by` strategy, seat or both."""
    return Result(open_run(folder, by).answer)


@dataclass(frozen=True)
class OpenedRun:
    folder: Path
    stored: StoredRun
    study: Study
    answer: Answer


def folders_of_runs(name: Name) -> list[Path]:
    """The folder itself or, as with a report's standard study, those in it that hold runs."""
    folder = read_path(name, "DIR")
    folder = folder.parent if folder.name == RUN_FILE else folder
    inner = sorted(path.parent for path in folder.glob(f"*/{RUN_FILE}"))
    return [folder] if (folder / RUN_FILE).exists() or not inner else inner


def open_run(name: Name, by: Names | None = None) -> OpenedRun:
    folder, *others = folders_of_runs(name)
    if others:
        raise InputError(f"{name} holds several runs. Name one: {joined([folder, *others], 'or')}.")
    stored = read_run(folder)
    if stored.study["command"] not in _STUDIES:
        raise InputError(f"{folder} is from a newer release. Upgrade durak-sim to open it.")
    study = _STUDIES[stored.study["command"]].from_record(stored.study)
    jobs = study.jobs(stored.tallies)
    if by is not None:
        if not isinstance(study, Run):
            raise InputError(f"--by is for results of run, and {folder} holds a {study.command}.")
        study = study.regrouped(by)
    if not any(job.games for job in jobs):
        raise InputError(f"The run in {folder} is unfinished, with no games yet. Run it again.")
    is_finished = all(job.done for job in jobs)
    answer = study.conclude(stored.tallies, is_finished)
    if not is_finished:
        played, wanted = sum(job.games for job in jobs), sum(job.expected_games for job in jobs)
        mark = f"This run is unfinished: {played:,} of {wanted:,} games. Its command resumes it."
        answer = replace(answer, verdict=f"{mark} So far: {answer.verdict}")
    return OpenedRun(folder, stored, study, answer)
