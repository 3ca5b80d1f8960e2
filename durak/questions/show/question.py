"""A stored run, opened without playing, compiling, or loading any plug-in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from durak.questions.compare.study import Compare
from durak.questions.duel.question import Duel
from durak.questions.public import question
from durak.questions.review.study import Review
from durak.questions.run.question import Run
from durak.questions.series.question import Series
from durak.questions.show.options import ShowOptions
from durak.questions.sweep.question import Sweep
from durak.questions.tips.question import TipsStudy
from durak.questions.tournament.question import Tournament
from durak.questions.tune.question import Tune
from durak.runs.result import Result, result_of
from durak.storage.record import RUN_FILE, StoredRun, blaming_damage, read_run
from durak.study import Study
from reports.answer import Answer
from simulator.errors import InputError, named
from simulator.players.player import Player
from simulator.words import joined

_STUDIES: dict[str, type[Study]] = {
    study.asked.command: study
    for study in (Run, Compare, Duel, Tournament, Series, Tune, Sweep, TipsStudy, Review)
}


@dataclass(frozen=True)
class OpenedRun:
    folder: Path
    stored: StoredRun
    study: Study
    answer: Answer


@question(ShowOptions)
def show(asked: ShowOptions) -> Result:
    """The result that `out=folder` stored. That of `run` can be had `by` strategy, seat or both."""
    return result_of(open_run(asked.folder, asked.by).answer, asked)


def open_run(
    name: Path,
    by: tuple[str, ...] | None = None,
    relabelled: Callable[[Player], Player] = lambda player: player,
) -> OpenedRun:
    folder, *others = folders_of_runs(name)
    if others:
        raise InputError(f"{name} holds several runs. Name one: {joined([folder, *others], 'or')}.")
    with blaming_damage(folder):
        return _opened(folder, by, relabelled)


def _opened(
    folder: Path, by: tuple[str, ...] | None, relabelled: Callable[[Player], Player]
) -> OpenedRun:
    stored = read_run(folder)
    if stored.command not in _STUDIES:
        raise InputError(f"{folder} is from a newer release. Upgrade durak-sim to open it.")
    study = stored.study(_STUDIES[stored.command])
    study = replace(study, players=tuple(map(relabelled, study.players)))
    jobs = study.jobs(stored.tallies)
    if by is not None:
        if not isinstance(study, Run):
            raise InputError(
                f"{named('by')} is for results of run, and {folder} holds those of {study.command}."
            )
        study = study.regrouped(by)
    if not any(job.games for job in jobs):
        refusal = f"The run in {folder} is unfinished, with no results yet. Run it again."
        raise InputError(f"{refusal} {study.so_far()}".strip())
    is_finished = study.is_finished(jobs)
    answer = study.conclude(stored.tallies, is_finished)
    if not is_finished:
        played, wanted = sum(job.games for job in jobs), sum(job.expected_games for job in jobs)
        mark = f"This run is unfinished: {played:,} of {wanted:,} games. Its command resumes it."
        answer = replace(answer, verdict=f"{mark} So far: {answer.verdict}")
    return OpenedRun(folder, stored, study, answer)


def folders_of_runs(path: Path) -> list[Path]:
    """The folder itself or, as with a report's standard study, those in it that hold runs."""
    folder = path.parent if path.name == RUN_FILE else path
    inner = sorted(file.parent for file in folder.glob(f"*/{RUN_FILE}"))
    return [folder] if (folder / RUN_FILE).exists() or not inner else inner
