"""A file of rows that an option names, as CSV or Parquet. The old file stays until the end."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from durak.storage.locks import exclusive, lock_beside
from durak.storage.own_files import Manifest
from reports.text.escaping import for_spreadsheet
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.errors import InputError, named, quoted
from simulator.files import checksum_of
from simulator.native.records import Array
from simulator.writing import replacing, writing

Writer = Callable[[pd.DataFrame], None]
AsText = Callable[[str], str]

# What identifies a game. Each column has its type as Arrow names it.
GAME_COLUMNS = {"variant": "string", "rules": "string", "players": "int64", "deck": "int64"}
GAME_COLUMNS |= {"seed": "int64", "deal": "int64", "lineup": "string"}


class RowFile:
    rows: ClassVar[str]  # What a row is, in the plural. Its option is `save_` and that.
    columns: dict[str, str]

    def __init__(self, path: Path) -> None:
        """Refuses a file that is not as an earlier run left it."""
        self.path, self.target = path, path.resolve()  # A link is written through.
        self.option = named(f"save_{self.rows}")
        self.is_parquet = path.suffix.lower() == ".parquet"
        self.scratch = lock_beside(path).with_suffix(".games")
        self._manifest = Manifest(
            lock_beside(path).with_suffix(f".{self.rows}.json"), f"give {self.option} another name"
        )
        self.is_written = False
        if not self.is_parquet and path.suffix.lower() != ".csv":
            raise InputError(
                f"{self.option} needs a .csv or .parquet file, not {quoted(str(path))}."
            )
        if self.is_parquet and not find_spec("pyarrow"):
            raise InputError('Parquet needs pyarrow: run pip install ".[parquet]" in your clone.')
        self._refuse_if_taken()

    def as_text(self, name: str) -> str:
        return name if self.is_parquet else str(for_spreadsheet(name))

    def _refuse_if_taken(self) -> None:
        if not self.target.is_file() or self.target.stat().st_size:  # An empty one loses nothing.
            self._manifest.refuse_if_taken(self.target.name)

    def refuse_if_among(self, folder: Path, names: Iterable[str]) -> None:
        taken = {name.lower() for name in names}
        if self.target.parent == folder.resolve() and self.target.name.lower() in taken:
            raise InputError(
                f"{self.path} is one of the tables that go to {named('out')}. "
                f"Give {self.option} another name."
            )

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs from the file, and have a `scratch` folder for as long."""
        # Checked only now, since the folder may be the run's own new one.
        if not os.access(self.path.parent, os.W_OK) or not self.path.parent.is_dir():
            raise InputError(f"Cannot write {self.path}: its folder is missing or read-only.")
        refusal = (
            f"Another run is saving {self.rows} to {self.path}. "
            "Wait for it, or choose another name."
        )
        with exclusive(lock_beside(self.path), refusal):
            shutil.rmtree(self.scratch, ignore_errors=True)  # A killed run may have left it.
            try:
                with writing(self.path):
                    self.scratch.mkdir()
                yield
            finally:
                shutil.rmtree(self.scratch, ignore_errors=True)

    @contextmanager
    def writer(self, jobs: list[Job]) -> Iterator[Writer]:
        """While the file is held. It is replaced only if all goes well."""
        draft = self.scratch / "draft"
        with ExitStack() as listed, replacing(self.target, draft):
            with self.writer_to(draft, jobs) as write:
                yield write
            self._refuse_if_taken()  # Again, since a run takes a while.
            listed.enter_context(self._manifest.listing({self.target.name: checksum_of(draft)}))
        self.is_written = True

    def writer_to(self, path: Path, jobs: list[Job]) -> AbstractContextManager[Writer]:
        return _parquet(path, self.columns) if self.is_parquet else _csv(path, self.columns, jobs)


@contextmanager
def _csv(path: Path, columns: Iterable[str], jobs: list[Job]) -> Iterator[Writer]:
    names = [*columns, *(_names(job.experiment) for job in jobs)]
    encoding = "utf-8" if str(names).isascii() else "utf-8-sig"
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(",".join(columns) + "\n")
        yield lambda rows: rows.to_csv(file, header=False, index=False, lineterminator="\n")


@contextmanager
def _parquet(path: Path, columns: dict[str, str]) -> Iterator[Writer]:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    schema = pa.schema((name, pa.type_for_alias(kind)) for name, kind in columns.items())
    if flags := [name for name, kind in columns.items() if kind == "bool"]:
        # Unless it is told, pandas reads truth values with gaps as objects.
        like_these = pd.DataFrame(columns=flags, dtype="boolean")
        schema = schema.with_metadata(pa.Schema.from_pandas(like_these, False).metadata)
    with path.open("wb") as file, ParquetWriter(file, schema) as writer:
        yield lambda rows: writer.write_table(pa.Table.from_pandas(rows).cast(schema))


def _names(experiment: Experiment) -> list[str]:
    rules = experiment.arms[0].rules
    return [rules.name, rules.spec, *(player.spec for player in experiment.players)]


def game_columns(
    experiment: Experiment, deals: Array, lineups: Array, as_text: AsText
) -> dict[str, Any]:
    """The `GAME_COLUMNS` of some rows. A lineup has a byte for each seat, after one for nobody."""
    variant, rules, *specs = _names(experiment)
    places, distinct = pd.factorize(lineups.copy().view(np.int64).ravel())
    seatings = distinct.view(np.uint8).reshape(len(distinct), -1)[:, 1 : experiment.seats + 1]
    names = [as_text(",".join(specs[number] for number in seats)) for seats in seatings]
    return {
        "variant": repeating([as_text(variant)], np.zeros_like(places)),
        "rules": repeating([as_text(rules)], np.zeros_like(places)),
        "players": experiment.seats,
        "deck": experiment.deck,
        "seed": experiment.seed,
        "deal": deals,
        "lineup": repeating(names, places),
    }


def repeating(texts: Iterable[str], places: Array) -> "pd.Categorical[str]":
    """A column of few texts, given by their places. A place of -1 is no text."""
    return pd.Categorical(list(texts)).take(places, allow_fill=True)
