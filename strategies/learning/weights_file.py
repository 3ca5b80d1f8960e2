"""The file of a learned player: numpy's .npz with no pickles. docs/master.md has its format."""

import hashlib
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from simulator.errors import InputError, quoted
from simulator.files import is_file
from simulator.game.rules import KEYS, Rules
from simulator.native.records import Array
from strategies.learning.network import SHAPE
from strategies.learning.spread import Table, is_within_the_spread

FORMAT_VERSION = 1
KIND = "durak-sim weights"
MAX_BYTES = 32 * 2**20  # Packed or unpacked.


@dataclass(frozen=True)
class Schooling:
    """How a network is trained."""

    settings: tuple[Table, ...]  # Empty for the wide spread of `master`.
    games: int
    seed: int
    start: str  # "scratch", or a player's name.
    start_hash: str = ""
    against: tuple[tuple[str, str], ...] = ()  # Each opponent's name and hash.

    def covers(self, rules: Rules, deck: int, players: int) -> bool:
        if not self.settings:
            return is_within_the_spread(rules, deck)
        return any(
            _traits(own, own_players) == _traits(rules, players)
            and abs(own.hand_size - rules.hand_size) <= 1
            and abs(own_players - players) <= 1
            and own_deck - 12 <= deck <= own_deck + 4
            for own, own_deck, own_players in self.settings
        )


def _traits(rules: Rules, players: int) -> tuple[object, ...]:
    """What changes the game too much for skill to carry over."""
    is_open = (rules.throw_in != "none", rules.passing != "none")
    return (*is_open, rules.defence, max(map(len, rules.leads)) > 1, players > 2)


@dataclass(frozen=True)
class WeightsFile:
    weights: Array
    schooling: Schooling
    games_done: int
    curve: list[list[float]] = field(default_factory=list)  # Games; a loss share, its low and high.
    # Only while training is unfinished: the exact weights, and their mean square gradients.
    exact: Array | None = None
    squares: Array | None = None

    def to_bytes(self, is_packed: bool = False) -> bytes:
        """Packing saves a third of the size, but takes too long for a checkpoint."""
        plan = self.schooling
        about = {
            "kind": KIND,
            "format": FORMAT_VERSION,
            "tables": [_encoded_table(*table) for table in plan.settings],
            "games": plan.games,
            "games_done": self.games_done,
            "seed": plan.seed,
            "start": plan.start,
            "start_hash": plan.start_hash,
            "against": plan.against,
            "curve": self.curve,
        }
        arrays: dict[str, Any] = {"about": np.array(json.dumps(about)), "weights": self.weights}
        if self.exact is not None:
            arrays |= {"exact": self.exact, "squares": self.squares}
        file = BytesIO()
        (np.savez_compressed if is_packed else np.savez)(file, **arrays)
        return file.getvalue()


def weights_hash(weights: Array) -> str:
    return hashlib.sha256(weights.astype("<i2").tobytes()).hexdigest()[:20]


def read_weights(path: str) -> WeightsFile:
    if not is_file(path):
        raise InputError(f"There is no weights file {quoted(path)}. Make one with durak learn.")
    file = Path(path).expanduser()
    try:
        _refuse_if_oversized(path, file.stat().st_size)
        with zipfile.ZipFile(file) as archive:
            _refuse_if_oversized(path, sum(member.file_size for member in archive.infolist()))
            return _decoded(path, archive)
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"Cannot read {quoted(path)}: {error.strerror}.") from None
    except (*_DAMAGE, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{quoted(path)} is damaged, or was not written by durak learn.") from None


_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, ArithmeticError, RuntimeError)


def _refuse_if_oversized(path: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{quoted(path)} is over the limit of 32 MB for a weights file.")


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], kind: str) -> Array:
    """The header is checked first, since it could ask for any amount of memory."""
    file = BytesIO(archive.read(f"{name}.npy"))
    np.lib.format.read_magic(file)
    found_shape, is_by_columns, dtype = np.lib.format.read_array_header_1_0(file)
    if found_shape != shape or is_by_columns or not dtype.str[1:].startswith(kind):
        raise ValueError
    return np.frombuffer(file.read(), dtype).reshape(shape).astype(dtype.newbyteorder("="))


def _decoded(path: str, archive: zipfile.ZipFile) -> WeightsFile:
    about = json.loads(_array(archive, "about", (), "U").item())
    if about["kind"] != KIND:
        raise ValueError
    if about["format"] > FORMAT_VERSION:
        raise InputError(f"{quoted(path)} is from a newer release. Upgrade durak-sim to use it.")
    schooling = Schooling(
        tuple(map(_decoded_table, about["tables"])),
        int(about["games"]),
        int(about["seed"]),
        str(about["start"]),
        str(about["start_hash"]),
        tuple((str(name), str(source_hash)) for name, source_hash in about["against"]),
    )
    done, exact, squares = int(about["games_done"]), None, None
    if done < schooling.games:
        exact = _array(archive, "exact", SHAPE, "f4")
        squares = _array(archive, "squares", SHAPE[:1], "f4")
    curve = np.array(about["curve"], float).reshape(-1, 4).tolist()
    return WeightsFile(
        _array(archive, "weights", SHAPE, "i2"), schooling, done, curve, exact, squares
    )


def _encoded_table(rules: Rules, deck: int, players: int) -> dict[str, Any]:
    written = {key: rules.written(key) for key in KEYS}
    return {"variant": rules.name, "rules": written, "deck": deck, "players": players}


def _decoded_table(table: dict[str, Any]) -> Table:
    try:
        values = {key: KEYS[key].read(key, value) for key, value in dict(table["rules"]).items()}
    except InputError:
        raise ValueError from None
    return Rules(str(table["variant"]), **values), int(table["deck"]), int(table["players"])
