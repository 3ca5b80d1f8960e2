"""The file of a stored run. docs/stored-runs.md describes its format.

The database is small, so it is built in memory and the file is replaced whole. A crash or a full
disk then leaves the previous state, and reading never has to write.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simulator.batch.tally import Tally
from simulator.errors import InputError
from simulator.files import write_whole

RUN_FILE, LOCK_FILE = "run.sqlite", ".durak-lock"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"DURK")
ROOM_FOR_A_SUM = 24
MAX_RUN_BYTES = 2**30

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE run (engine_version INTEGER, study TEXT, sample_game TEXT, checksum TEXT);
CREATE TABLE tallies (experiment INTEGER PRIMARY KEY, deals INTEGER, sums TEXT);
"""


@dataclass(frozen=True)
class StoredRun:
    engine_version: int
    study: dict[str, Any]
    sample_game: dict[str, Any]
    tallies: list[Tally]


def _checksum(run: tuple[Any, ...], tallies: list[tuple[Any, ...]]) -> str:
    return hashlib.sha256(json.dumps([run, tallies]).encode()).hexdigest()


def _padded(tally: Tally) -> str:
    """With room for every sum to grow, so that the file keeps its size."""
    text = json.dumps({name: sums.tolist() for name, sums in tally.sums.items()})
    return text.ljust(sum(len(name) + ROOM_FOR_A_SUM * s.size for name, s in tally.sums.items()))


def write_run(folder: Path, stored: StoredRun) -> None:
    run = (stored.engine_version, json.dumps(stored.study), json.dumps(stored.sample_game))
    tallies = [(number, tally.deals, _padded(tally)) for number, tally in enumerate(stored.tallies)]
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO run VALUES (?, ?, ?, ?)", (*run, _checksum(run, tallies)))
        database.executemany("INSERT INTO tallies VALUES (?, ?, ?)", tallies)
        database.commit()
        write_whole(folder / RUN_FILE, database.serialize())


def read_run(folder: Path) -> StoredRun:
    path = folder / RUN_FILE
    if not path.exists():
        raise InputError(f"There is no stored run in {folder}. Make one with --out.")
    try:
        (engine_version, study, sample_game), tallies = _rows(path)
    except InputError:
        raise
    except (sqlite3.Error, ValueError, TypeError, MemoryError, IsADirectoryError):
        raise InputError(
            f"{path} is damaged, or is not a stored run. It was left as it is: "
            "restore it from a copy, or move it away and play the study again."
        ) from None
    return StoredRun(
        engine_version,
        json.loads(study),
        json.loads(sample_game),
        [
            Tally(deals, {name: np.array(s, object) for name, s in json.loads(sums).items()})
            for _, deals, sums in tallies
        ],
    )


def _rows(path: Path) -> tuple[tuple[Any, ...], list[tuple[Any, ...]]]:
    with closing(sqlite3.connect(":memory:")) as database, path.open("rb") as file:
        database.deserialize(file.read(MAX_RUN_BYTES))
        if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise ValueError
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} is from a newer release (format {version}). Upgrade durak-sim to open it."
            )
        *run, checksum = database.execute("SELECT * FROM run").fetchone()
        tallies = database.execute("SELECT * FROM tallies ORDER BY experiment").fetchall()
    if checksum != _checksum(tuple(run), tallies):
        raise ValueError
    return tuple(run), tallies


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold the folder against other runs. The system frees the lock however the process ends."""
    with closing(sqlite3.connect(folder / LOCK_FILE, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise InputError(f"Cannot lock {folder / LOCK_FILE}: {error}.") from None
            raise InputError(
                f"Another run is using {folder}. Wait for it, or choose another --out."
            ) from None
        yield
