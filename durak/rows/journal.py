"""Games that are waiting to be saved, in one file of fixed-size records for each experiment.

In a run's folder they outlast a stop, so that --save-games resumes with the run.
"""

import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.game.state import LOSS_UNIT
from simulator.native.records import Array
from simulator.writing import sync, writing

JOURNAL = ".durak-games"
GAMES_AT_A_TIME = 2**17

# Part of the stored format. A winner or fool of 0 is nobody; the lineup has a byte for each seat.
# With teams, the fool is the first seat of the losing side.
_GAME = np.dtype(
    [
        ("lineup", "u1", 8),
        ("bouts", "<i4"),
        ("end", "u1"),
        ("winner", "u1"),
        ("fool", "u1"),
        ("first_leader", "u1"),
    ]
)


class Journal:
    def __init__(self, folder: Path, jobs: list[Job], saved_as: Path) -> None:
        """Drops any games beyond those that the jobs have tallied."""
        self.folder, self._jobs, self._saved_as = folder, jobs, saved_as
        self._unsynced: set[Path] = set()
        for number, job in enumerate(jobs):
            if (file := self._file(number)).exists():
                os.truncate(file, min(self._deals(number), job.tally.deals) * self._size(job))

    def follow_jobs(self) -> list[Job]:
        """Note every game from now on. Returns jobs that must first replay those not noted."""
        with writing(self._saved_as):
            self.folder.mkdir(exist_ok=True)
        missing = []
        for number, job in enumerate(self._jobs):
            job.experiment = replace(job.experiment, keeps_games=True)
            job.take_games = partial(self._append, number)
            noted = Tally(self._deals(number))
            missing.append(
                Job(job.experiment, job.tally.deals, take_games=job.take_games, tally=noted)
            )
        return [job for job in missing if not job.done]

    def sync(self) -> None:
        with writing(self._saved_as):
            while self._unsynced:
                sync(self._unsynced.pop())

    def games(self, number: int) -> Iterator[tuple[int, Array]]:
        """An experiment's games in blocks, each with the number of games before it."""
        for first in range(0, self._jobs[number].games, GAMES_AT_A_TIME):
            offset = first * _GAME.itemsize
            yield first, np.fromfile(self._file(number), _GAME, GAMES_AT_A_TIME, offset=offset)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._unsynced.clear()

    def _append(self, number: int, outcomes: Array) -> None:
        played = outcomes.ravel()
        games = np.zeros(len(played), _GAME)
        games["lineup"], games["bouts"] = played["lineup"], played["bouts"]
        games["end"] = played["end"]
        # Slot 0 is nobody's, and so is what `argmax` gives where no seat fits.
        games["winner"] = (played["half_places"] == 2).argmax(axis=1)
        games["fool"] = (played["losses"] == LOSS_UNIT).argmax(axis=1)
        games["first_leader"] = played["first_attacker"]
        with writing(self._saved_as), self._file(number).open("ab") as file:
            file.write(games.tobytes())
        self._unsynced.add(self._file(number))

    def _file(self, number: int) -> Path:
        return self.folder / f"{number}.bin"

    def _deals(self, number: int) -> int:
        file = self._file(number)
        return file.stat().st_size // self._size(self._jobs[number]) if file.exists() else 0

    @staticmethod
    def _size(job: Job) -> int:
        """The bytes of one deal."""
        return len(job.experiment.arms) * _GAME.itemsize
