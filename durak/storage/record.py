"""The format of a stored run. docs/stored-runs.md describes it.

A study declares its own stored fields (study.py), and stored_players.py those of a player or a
measure. Every other stored name is spelled out here. The database is small, so each commit
replaces it whole. A crash or a full disk then leaves the previous state.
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

from durak.inputs.grid import Grid
from durak.storage.migration import migrated
from durak.storage.stored_players import (
    decoded_meter,
    decoded_player,
    encoded_meter,
    encoded_player,
)
from durak.study import Kind, Study
from simulator.batch.tally import Tally
from simulator.errors import DurakError, InputError, named, quoted
from simulator.game.rules import KEYS, Rules, refuse_newer_rules
from simulator.writing import replacing

RUN_FILE = "run.sqlite"
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"DURK")
ROOM_FOR_A_SUM = 24
MAX_RUN_BYTES = 2**30
SAMPLE_BOUTS = 60

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE run (engine_version INTEGER, study TEXT, sample_game TEXT, checksum TEXT);
CREATE TABLE tallies (experiment INTEGER PRIMARY KEY, deals INTEGER, sums TEXT);
"""

# Each stored name with the attribute that holds it. A stored name never changes, and an attribute
# that older runs lack needs a default. Rule keys are stored under their own public names.
_ALWAYS_STORED = ("command", "grid", "strategies", "measures")
_GRID = {"decks": "decks", "players": "players"}
_ABOUT_RULES = {"name": "name", "base": "base", "file": "file", "file_text": "file_text"}
_ABOUT_RULES |= {"seats": "seats"}
_RULES = _ABOUT_RULES | {key: key for key in KEYS}

_IMPOSSIBLE_FIELDS = (ValueError, TypeError, AttributeError, LookupError, RecursionError)
_NOT_DAMAGE = tuple(f"SQLITE_{why}" for why in ("CANTOPEN", "IOERR", "BUSY", "LOCKED", "PERM"))


@dataclass(frozen=True)
class StoredRun:
    engine_version: int
    encoded_study: dict[str, Any]
    sample_game: dict[str, Any]  # As `course_json` writes it.
    tallies: list[Tally]

    @property
    def command(self) -> str:
        return str(self.encoded_study["command"])

    def study(self, kind: type[Kind]) -> Kind:
        record = _with_tuples(self.encoded_study)
        if newer := record.keys() - {*_ALWAYS_STORED, *kind.stored_names()}:
            raise InputError(
                f"This run is from a newer release, with the option {quoted(min(newer))}. "
                "Upgrade durak-sim to open it."
            )
        variants = tuple(Rules(**_decoded(each, _RULES)) for each in record["grid"]["variants"])
        return kind(
            grid=Grid(variants, **_decoded(record["grid"], _GRID)),
            players=tuple(map(decoded_player, record["strategies"])),
            meters=tuple(map(decoded_meter, record.get("measures", ()))),
            **_decoded(record, kind.stored_names()),
        )


def encoded_study(study: Study) -> dict[str, Any]:
    variants = [_encoded(rules, _RULES) for rules in study.grid.variants]
    return {
        "command": study.command,
        "grid": {"variants": variants, **_encoded(study.grid, _GRID)},
        "strategies": list(map(encoded_player, study.players)),
        "measures": list(map(encoded_meter, study.meters)),
        **_encoded(study, study.stored_names()),
    }


def _encoded(value: object, names: dict[str, str]) -> dict[str, Any]:
    return {stored: getattr(value, attribute) for stored, attribute in names.items()}


def _decoded(record: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {attribute: record[stored] for stored, attribute in names.items() if stored in record}


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _checksum(run: tuple[Any, ...], tallies: list[tuple[Any, ...]]) -> str:
    return hashlib.sha256(json.dumps([run, tallies]).encode()).hexdigest()


def _padded(tally: Tally) -> str:
    """With room for every sum to grow, so that the file keeps its size."""
    text = json.dumps({name: sums.tolist() for name, sums in tally.sums.items()})
    return text.ljust(sum(len(name) + ROOM_FOR_A_SUM * s.size for name, s in tally.sums.items()))


def write_run(folder: Path, stored: StoredRun) -> None:
    run = (stored.engine_version, json.dumps(stored.encoded_study), json.dumps(stored.sample_game))
    tallies = [(number, tally.deals, _padded(tally)) for number, tally in enumerate(stored.tallies)]
    with replacing(folder / RUN_FILE) as draft, closing(sqlite3.connect(draft)) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO run VALUES (?, ?, ?, ?)", (*run, _checksum(run, tallies)))
        database.executemany("INSERT INTO tallies VALUES (?, ?, ?)", tallies)
        database.commit()


def read_run(folder: Path) -> StoredRun:
    path = folder / RUN_FILE
    if not path.exists():
        raise InputError(
            f"There is no stored run in {folder}. A study stores one with {named('out')}, but "
            "learn and the review of a record save only their tables and charts."
        )
    if path.stat().st_size > MAX_RUN_BYTES:
        raise InputError(f"{path} is over the limit of 1 GiB for a stored run.")
    with blaming_damage(folder):
        return _read(path)


@contextmanager
def blaming_damage(folder: Path) -> Iterator[None]:
    """For work on a run as it was read, in which fields that don't fit together raise errors."""
    path = folder / RUN_FILE
    try:
        yield
    except DurakError:
        raise
    except (sqlite3.Error, *_IMPOSSIBLE_FIELDS) as error:
        if path.is_file() and getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            raise DurakError(f"Cannot read {path}: {error}.") from None
        raise InputError(
            f"{path} is damaged, or is not a stored run. It was left as it is: "
            "restore it from a copy, or move it away and play the study again."
        ) from error


def _read(path: Path) -> StoredRun:
    version, (engine_version, study, game), rows = _rows(path)
    tallies = [
        Tally(deals, {name: np.array(s, object) for name, s in json.loads(sums).items()})
        for _, deals, sums in rows
    ]
    study, game, tallies = migrated(version, json.loads(study), json.loads(game), tallies)
    for variant in study["grid"]["variants"]:
        refuse_newer_rules({key: variant[key] for key in variant.keys() - _ABOUT_RULES}, str(path))
    if not [decoded_player(each) for each in study["strategies"]]:
        raise ValueError
    return StoredRun(engine_version, study, game, tallies)


def _rows(path: Path) -> tuple[int, tuple[Any, ...], list[tuple[Any, ...]]]:
    with closing(sqlite3.connect(path)) as database:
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
    return version, tuple(run), tallies
