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

from simulator.batch.meters import Subject
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.game.state import LOSS_UNIT
from simulator.native.cache import digest
from simulator.native.records import Array
from simulator.writing import sync, writing

JOURNAL = ".durak-games"
GAMES_AT_A_TIME = 2**17
SKIPPED = -(2**31)  # In place of a measure's thousandths.

# Part of the stored format. A winner or fool of 0 is nobody; the lineup has a byte for each seat.
# With teams, the fool is the first seat of the losing side. The measures of a game follow these.
_GAME = [
    ("lineup", "u1", 8),
    ("bouts", "<i4"),
    ("end", "u1"),
    ("winner", "u1"),
    ("fool", "u1"),
    ("first_leader", "u1"),
]


class Journal:
    def __init__(self, folder: Path, jobs: list[Job], saved_as: Path) -> None:
        """Drops any games beyond those that the jobs have tallied."""
        self.folder, self._jobs, self._saved_as = folder, jobs, saved_as
        self._unsynced: set[Path] = set()
        meters = jobs[0].experiment.meters
        self._meters = [n for n, each in enumerate(meters) if each.subject == Subject.GAME]
        self.measures = [meters[number].name for number in self._meters]
        self._game = np.dtype([*_GAME, ("values", "<i4", (len(self._meters),))])
        for file in set(folder.glob("*.bin")) - {self._file(n) for n in range(len(jobs))}:
            file.unlink()  # It was kept with other measures.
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
            offset = first * self._game.itemsize
            yield first, np.fromfile(self._file(number), self._game, GAMES_AT_A_TIME, offset=offset)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._unsynced.clear()

    def _append(self, number: int, outcomes: Array, readings: Array) -> None:
        played = outcomes.ravel()
        games = np.zeros(len(played), self._game)
        games["lineup"], games["bouts"] = played["lineup"], played["bouts"]
        games["end"] = played["end"]
        # Slot 0 is nobody's, and so is what `argmax` gives where no seat fits.
        games["winner"] = (played["half_places"] == 2).argmax(axis=1)
        games["fool"] = (played["losses"] == LOSS_UNIT).argmax(axis=1)
        games["first_leader"] = played["first_attacker"]
        for column, of_games in enumerate(readings[self._meters, ..., 0]):
            values = np.where(of_games["counted"], of_games["total"], SKIPPED)
            games["values"][:, column] = values.ravel()
        with writing(self._saved_as), self._file(number).open("ab") as file:
            file.write(games.tobytes())
        self._unsynced.add(self._file(number))

    def _file(self, number: int) -> Path:
        measures = f"-{digest(self.measures)}" if self.measures else ""
        return self.folder / f"{number}{measures}.bin"

    def _deals(self, number: int) -> int:
        file = self._file(number)
        return file.stat().st_size // self._size(self._jobs[number]) if file.exists() else 0

    def _size(self, job: Job) -> int:
        """The bytes of one deal."""
        return len(job.experiment.arms) * self._game.itemsize
