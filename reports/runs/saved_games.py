"""`--save-games`: one row a game, streamed as CSV or Parquet."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from reports.text.escaping import for_spreadsheet
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.errors import InputError, named, quoted
from simulator.game.state import ENDS
from simulator.native.records import Array

COLUMNS = ["variant", "rules", "players", "deck", "seed", "deal", "lineup"]
COLUMNS += ["end", "winner", "fool", "first_leader", "bouts"]

Writer = Callable[[pd.DataFrame], None]


class SavedGames:
    def __init__(self, path: Path) -> None:
        """Refuses a file that cannot be written, or that holds anything but saved games."""
        self.path = path
        self.is_parquet = self.path.suffix.lower() == ".parquet"
        if not self.is_parquet and self.path.suffix.lower() != ".csv":
            raise InputError(
                f"{named('save_games')} needs a .csv or .parquet file, not {quoted(str(path))}."
            )
        if self.is_parquet and not find_spec("pyarrow"):
            raise InputError('Parquet needs pyarrow: run pip install ".[parquet]" in your clone.')
        if not os.access(self.path.parent, os.W_OK) or not self.path.parent.is_dir():
            raise InputError(f"Cannot write {self.path}: its folder is missing or read-only.")
        if self.path.exists() and self._columns_on_disk() != COLUMNS:
            raise InputError(f"{self.path} is not a file of saved games. Choose another name.")

    def _columns_on_disk(self) -> list[str]:
        try:
            if self.is_parquet:
                from pyarrow.parquet import read_schema

                return list(read_schema(self.path).names)
            return list(pd.read_csv(self.path, nrows=0).columns)
        except (OSError, ValueError):
            return []

    @contextmanager
    def recording(self, jobs: list[Job]) -> Iterator[None]:
        with self._parquet() if self.is_parquet else self._csv(jobs) as write:
            for job in jobs:
                job.experiment = replace(job.experiment, keeps_games=True)
                job.take_games = partial(self._take, write, job.experiment)
            yield

    @contextmanager
    def _csv(self, jobs: list[Job]) -> Iterator[Writer]:
        names = [_names(job.experiment) for job in jobs]
        encoding = "utf-8" if str(names).isascii() else "utf-8-sig"
        with self.path.open("w", encoding=encoding, newline="") as file:
            file.write(",".join(COLUMNS) + "\n")
            yield lambda rows: rows.to_csv(file, header=False, index=False, lineterminator="\n")

    @contextmanager
    def _parquet(self) -> Iterator[Writer]:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        words = ("variant", "rules", "lineup", "end")
        schema = pa.schema((name, pa.string() if name in words else pa.int64()) for name in COLUMNS)
        with ParquetWriter(self.path, schema) as file:
            yield lambda rows: file.write_table(pa.Table.from_pandas(rows, schema))

    def _take(
        self, write: Writer, experiment: Experiment, first_deal: int, outcomes: Array
    ) -> None:
        as_text = str if self.is_parquet else for_spreadsheet
        variant, rules, *specs = _names(experiment)
        games, players = outcomes.ravel(), experiment.players
        _, firsts, lineups = np.unique(games["lineup"].copy().view(np.int64), True, True)
        seatings = games["lineup"][firsts, 1 : players + 1]
        names = [as_text(",".join(specs[number] for number in seats)) for seats in seatings]
        values = [
            as_text(variant),
            as_text(rules),
            players,
            experiment.deck,
            experiment.seed,
            first_deal + np.arange(len(games)) // len(experiment.arms),
            np.array(names, object)[lineups.ravel()],
            np.array(ENDS, object)[np.minimum(games["losers"], len(ENDS)) - 1],
            _seat_placed(games, 1),
            _seat_placed(games, players),
            games["first_attacker"],
            games["bouts"],
        ]
        write(pd.DataFrame(dict(zip(COLUMNS, values, strict=True))))


def _names(experiment: Experiment) -> list[str]:
    rules = experiment.arms[0].rules
    return [rules.name, rules.spec, *(player.spec for player in experiment.strategies)]


def _seat_placed(games: Array, place: int) -> pd.arrays.IntegerArray:
    """The seat that has a place to itself, if any has."""
    has_place = games["half_places"] == 2 * place
    return pd.arrays.IntegerArray(has_place.argmax(axis=1), has_place.sum(axis=1) != 1)
