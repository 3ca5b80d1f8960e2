"""The file of a learned player: numpy's .npz with no pickles. docs/network.md has its format."""

import json
import zipfile
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simulator.errors import InputError, quoted
from simulator.files import is_file
from simulator.game.rules import KEYS, Rules, refuse_newer_rules
from simulator.game.setting import Setting
from simulator.native.records import Array
from simulator.players.player import PlayCheck
from strategies.network.inputs import FORMAT_1_LAYOUT, LAYOUT, rows_of
from strategies.network.layers import SHAPE, WIDTH
from strategies.network.traits import PARTS
from strategies.network.weights import Part, TrainingState, Weights

FORMAT_VERSION = 3
KIND = "durak-sim weights"
# Packed or unpacked. The larger is for the exact weights of an unfinished training.
MAX_MEGABYTES, MAX_UNFINISHED_MEGABYTES = 64, 512


class Opponent(NamedTuple):
    """What a training keeps of a player that it meets."""

    spec: str
    source_hash: str
    check: PlayCheck | None


@dataclass(frozen=True)
class TrainingConfig:
    """How a network is trained."""

    settings: tuple[Setting, ...]  # Empty for the curriculum of `master`.
    games: int
    seed: int
    start: str  # "scratch", or a player's name.
    start_hash: str = ""
    against: tuple[Opponent, ...] = ()


@dataclass(frozen=True)
class WeightsFile:
    weights: Weights
    config: TrainingConfig
    games_done: int
    curve: list[list[float]] = field(default_factory=list)  # Games; a loss share, its low and high.
    state: TrainingState | None = None  # Only once training has begun, and until it ends.

    @property
    def is_finished(self) -> bool:
        return self.games_done >= self.config.games

    def to_bytes(self) -> bytes:
        config = self.config
        about = {
            "kind": KIND,
            "format": FORMAT_VERSION,
            "blocks": LAYOUT,
            "tables": [_encoded_setting(*setting) for setting in config.settings],
            "games": config.games,
            "games_done": self.games_done,
            "seed": config.seed,
            "start": config.start,
            "start_hash": config.start_hash,
            "against": config.against,
            "curve": self.curve,
        }
        contents = {needs: part.compressed for needs, part in self.weights.items()}
        arrays: dict[str, Any] = {
            "about": np.array(json.dumps(about)),
            "parts": np.array([(needs, len(each)) for needs, each in contents.items()], np.int64),
            "weights": np.frombuffer(b"".join(contents.values()), np.uint8),
        }
        if self.state:
            arrays |= {
                "trained": self.state.parts,
                "exact": self.state.exact,
                "squares": self.state.squares,
            }
            if self.state.next_network is not None:
                arrays["next_network"] = self.state.next_network
        file = BytesIO()
        np.savez(file, **arrays)
        return file.getvalue()


def read_weights(path: str) -> WeightsFile:
    if not is_file(path):
        raise InputError(f"There is no weights file {quoted(path)}. Make one with durak learn.")
    file = Path(path).expanduser()
    try:
        _refuse_if_over(MAX_MEGABYTES + MAX_UNFINISHED_MEGABYTES, file.stat().st_size, path)
        with zipfile.ZipFile(file) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            _refuse_if_over(MAX_UNFINISHED_MEGABYTES, sizes.pop("exact.npy", 0), path)
            _refuse_if_over(MAX_MEGABYTES, sum(sizes.values()), path)
            return _decoded(path, archive)
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"Cannot read {quoted(path)}: {error.strerror}.") from None
    except (*_DAMAGE, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{quoted(path)} is damaged, or was not written by durak learn.") from None


_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, ArithmeticError, RuntimeError)


def _refuse_if_over(megabytes: int, size: int, path: str) -> None:
    if size > megabytes * 2**20:
        raise InputError(f"{quoted(path)} is over the limit of {megabytes} MB for a weights file.")


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], kind: str) -> Array:
    """A size of -1 is free. The header is not trusted, since it could ask for any memory."""
    file = BytesIO(archive.read(f"{name}.npy"))
    np.lib.format.read_magic(file)
    found_shape, is_by_columns, dtype = np.lib.format.read_array_header_1_0(file)
    if is_by_columns or not dtype.str[1:].startswith(kind):
        raise ValueError
    array = np.frombuffer(file.read(), dtype).reshape(shape)
    if array.shape != found_shape:
        raise ValueError
    return array.astype(dtype.newbyteorder("="))


def _decoded(path: str, archive: zipfile.ZipFile) -> WeightsFile:
    about = json.loads(_array(archive, "about", (), "U").item())
    if about["kind"] != KIND:
        raise ValueError
    layout = FORMAT_1_LAYOUT
    if 2 <= about["format"] <= FORMAT_VERSION:
        layout = [(name, tuple(sizes)) for name, sizes in about["blocks"]]
    if about["format"] > FORMAT_VERSION or layout != LAYOUT[: len(layout)]:
        raise InputError(f"{quoted(path)} is from a newer release. Upgrade durak-sim to use it.")
    for setting in about["tables"]:
        refuse_newer_rules(dict(setting["rules"]), quoted(path))
    config = TrainingConfig(
        tuple(map(_decoded_setting, about["tables"])),
        int(about["games"]),
        int(about["seed"]),
        str(about["start"]),
        str(about["start_hash"]),
        tuple(_decoded_opponent(*each) for each in about["against"]),
    )
    done, curve = int(about["games_done"]), np.array(about["curve"], float).reshape(-1, 4).tolist()
    state = _decoded_state(archive, rows_of(layout)) if 0 < done < config.games else None
    return WeightsFile(_decoded_weights(archive), config, done, curve, state)


def _decoded_opponent(spec: str, source_hash: str, check: Any = None) -> Opponent:
    """Format 2 had no check, and a plug-in's hash went on with that of its bytecode."""
    return Opponent(str(spec), str(source_hash).partition(":")[0], PlayCheck.read(check))


def _decoded_weights(archive: zipfile.ZipFile) -> Weights:
    parts = _array(archive, "parts", (-1, 2), "i8")
    contents = BytesIO(_array(archive, "weights", (-1,), "u1").tobytes())
    if not 0 < len(parts) <= len(PARTS) or not np.isin(parts[:, 0], PARTS).all():
        raise ValueError
    return {needs: Part.decompressed(contents.read(size)) for needs, size in parts.tolist()}


def _decoded_state(archive: zipfile.ZipFile, rows: int) -> TrainingState:
    """The rows of blocks that are newer than the file start as zeros."""
    parts = _array(archive, "trained", (-1,), "i8")
    if not np.isin(parts, PARTS).all() or not len(parts):
        raise ValueError
    newer = (0, SHAPE[0] - rows)
    exact = _array(archive, "exact", (len(parts), rows, WIDTH), "f4")
    squares = _array(archive, "squares", (rows,), "f4")
    state = TrainingState(parts, np.pad(exact, ((0, 0), newer, (0, 0))), np.pad(squares, newer))
    if "next_network.npy" in archive.namelist():
        network = _array(archive, "next_network", (rows, WIDTH), "i2")
        state.next_network = np.pad(network, (newer, (0, 0)))
    return state


def _encoded_setting(rules: Rules, deck: int, players: int) -> dict[str, Any]:
    written = {key: rules.written(key) for key in KEYS}
    return {"variant": rules.name, "rules": written, "deck": deck, "players": players}


def _decoded_setting(setting: dict[str, Any]) -> Setting:
    try:
        values = {key: KEYS[key].read(key, value) for key, value in dict(setting["rules"]).items()}
    except InputError:
        raise ValueError from None
    rules = Rules(str(setting["variant"]), **values)
    return Setting(rules, int(setting["deck"]), int(setting["players"]))
