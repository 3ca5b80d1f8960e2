"""--save-games: one row for each game, as CSV or Parquet. The old file stays until the end."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from durak.runs.journal import Journal
from durak.runs.safe_files import exclusive, lock_beside, replacing, writing
from reports.render.progress import Progress
from reports.text.escaping import for_spreadsheet
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.errors import InputError, named, quoted
from simulator.game.state import ENDS
from simulator.native.records import Array

OLDER_COLUMNS = ["variant", "rules", "players", "deck", "seed", "deal", "lineup"]
OLDER_COLUMNS += ["end", "winner", "fool", "first_leader", "bouts"]
COLUMNS = [*OLDER_COLUMNS, "winner_strategy", "fool_strategy"]

Writer = Callable[[pd.DataFrame], None]


class SavedGames:
    def __init__(self, path: Path) -> None:
        """Refuses a file that cannot be written, or that holds anything but saved games."""
        self.path, self._target = path, path.resolve()  # A link is written through.
        self.is_parquet = self.path.suffix.lower() == ".parquet"
        if not self.is_parquet and self.path.suffix.lower() != ".csv":
            raise InputError(
                f"{named('save_games')} needs a .csv or .parquet file, not {quoted(str(path))}."
            )
        if self.is_parquet and not find_spec("pyarrow"):
            raise InputError('Parquet needs pyarrow: run pip install ".[parquet]" in your clone.')
        if not os.access(self.path.parent, os.W_OK) or not self.path.parent.is_dir():
            raise InputError(f"Cannot write {self.path}: its folder is missing or read-only.")
        is_empty = path.is_file() and not path.stat().st_size
        if (
            path.exists()
            and not is_empty
            and self._columns_on_disk() not in (COLUMNS, OLDER_COLUMNS)
        ):
            raise InputError(f"{self.path} is not a file of saved games. Choose another name.")

    def _columns_on_disk(self) -> list[str]:
        try:
            if self.is_parquet:
                from pyarrow.parquet import read_schema

                return list(read_schema(self.path).names)
            return list(pd.read_csv(self.path, nrows=0).columns)
        except (OSError, ValueError):
            return []

    def refuse_if_among(self, folder: Path, names: Iterable[str]) -> None:
        taken = {name.lower() for name in names}
        if self._target.parent == folder.resolve() and self._target.name.lower() in taken:
            raise InputError(
                f"{self.path} is one of the tables that go to {named('out')}. "
                f"Give {named('save_games')} another name."
            )

    @contextmanager
    def held(self) -> Iterator[Path]:
        """Keep other runs from the file. Yields a folder for scratch files, gone afterwards."""
        refusal = (
            f"Another run is saving games to {self.path}. Wait for it, or choose another name."
        )
        scratch = self._scratch
        with exclusive(lock_beside(self.path), refusal):
            shutil.rmtree(scratch, ignore_errors=True)  # A killed run may have left it.
            try:
                with writing(self.path):
                    scratch.mkdir()
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)

    @property
    def _scratch(self) -> Path:
        return lock_beside(self.path).with_suffix(".games")

    def write(self, journal: Journal, jobs: list[Job], shown: Progress) -> None:
        """While the file is held."""
        done, total = 0, sum(job.games for job in jobs)
        draft = self._scratch / "draft"
        writer = _parquet(draft) if self.is_parquet else _csv(draft, jobs)
        with replacing(self._target, draft), writer as write:
            for number, job in enumerate(jobs):
                for first, games in journal.games(number):
                    write(self._rows(job.experiment, first, games))
                    done += len(games)
                    shown.update(done, total, "Saving games")

    def _rows(self, experiment: Experiment, first: int, games: Array) -> pd.DataFrame:
        as_text = str if self.is_parquet else for_spreadsheet
        variant, rules, *specs = _names(experiment)
        _, firsts, lineups = np.unique(games["lineup"].copy().view(np.int64), True, True)
        seatings = games["lineup"][firsts, 1 : experiment.seats + 1]
        names = [as_text(",".join(specs[number] for number in seats)) for seats in seatings]
        labels = np.array([as_text(player.label) for player in experiment.players], object)
        values = [
            as_text(variant),
            as_text(rules),
            experiment.seats,
            experiment.deck,
            experiment.seed,
            1 + (first + np.arange(len(games))) // len(experiment.arms),
            np.array(names, object)[lineups.ravel()],
            np.array(ENDS, object)[games["end"]],
            _seats(games["winner"]),
            _seats(games["fool"]),
            games["first_leader"],
            games["bouts"],
            _strategies(labels, games["lineup"], games["winner"]),
            _strategies(labels, games["lineup"], games["fool"]),
        ]
        return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))


@contextmanager
def _csv(path: Path, jobs: list[Job]) -> Iterator[Writer]:
    names = [_names(job.experiment) for job in jobs]
    encoding = "utf-8" if str(names).isascii() else "utf-8-sig"
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(",".join(COLUMNS) + "\n")
        yield lambda rows: rows.to_csv(file, header=False, index=False, lineterminator="\n")


@contextmanager
def _parquet(path: Path) -> Iterator[Writer]:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    words = ("variant", "rules", "lineup", "end", "winner_strategy", "fool_strategy")
    schema = pa.schema((name, pa.string() if name in words else pa.int64()) for name in COLUMNS)
    with path.open("wb") as file, ParquetWriter(file, schema) as writer:
        yield lambda rows: writer.write_table(pa.Table.from_pandas(rows, schema))


def _names(experiment: Experiment) -> list[str]:
    rules = experiment.arms[0].rules
    return [rules.name, rules.spec, *(player.spec for player in experiment.players)]


def _seats(seats: Array) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(seats.astype(np.int64), seats == 0)


def _strategies(labels: Array, lineups: Array, seats: Array) -> Array:
    """The label of the player in one seat of each game, or none for seat 0."""
    return np.where(seats, labels[lineups[np.arange(len(seats)), seats]], np.array(None))
