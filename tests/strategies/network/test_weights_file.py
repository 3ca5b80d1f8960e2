"""The weights file, in each of its formats."""

import gzip
import io
import json
import pickle
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from support import ONE_TABLE, ROOT, SMALL

import durak
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from strategies.network import inputs
from strategies.network.inputs import LAYOUT
from strategies.network.layers import SHAPE, WIDTH
from strategies.network.master import SHIPPED, shipped_weights
from strategies.network.weights import network_for, weights_hash
from strategies.network.weights_file import read_weights
from strategies.registry import find

pytestmark = pytest.mark.usefixtures("without_pictures")


def repacked(**changes):
    with np.load(SHIPPED) as arrays:
        about = json.loads(arrays["about"].item()) | changes.pop("about", {})
        np.savez(file := io.BytesIO(), **{**arrays, "about": json.dumps(about), **changes})
    return file.getvalue()


def one_row(row=5, extra=b"", parts=(0,)):
    content = zlib.compress(row.to_bytes(2, "little") + bytes([1] * 65) + extra)
    sizes = np.array([[needs, len(content)] for needs in parts])
    return repacked(parts=sizes, weights=np.frombuffer(content * len(parts), np.uint8))


def test_a_file_needs_only_the_rows_that_are_not_zero(command):
    Path("x.npz").write_bytes(one_row())
    assert command(f"run -s x.npz {ONE_TABLE} --games 10").status == 0


def zip_bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights.npy", bytes(70_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: SHIPPED.read_bytes()[:-500], "damaged"),
        (
            lambda: SHIPPED.read_bytes()[:9000] + b"12345678" + SHIPPED.read_bytes()[9008:],
            "damaged",
        ),
        (lambda: b"", "damaged"),
        (lambda: repacked(weights=np.zeros((3, 3), np.int16)), "damaged"),
        (lambda: repacked(weights=np.full(SHAPE[0], None)), "damaged"),
        (lambda: repacked(parts=np.array([[0, 50]])), "damaged"),
        (lambda: repacked(about={"games": 2, "games_done": 1}), "damaged"),
        (lambda: one_row(row=SHAPE[0]), "damaged"),
        (lambda: one_row(extra=b"1"), "damaged"),
        (lambda: one_row(extra=bytes(67 * 10**5)), "damaged"),
        (lambda: one_row(parts=[0] * 1000), "damaged"),
        (lambda: one_row(parts=[0, 1 << 50]), "damaged"),
        (lambda: repacked(about={"tables": [1]}), "damaged"),
        (lambda: repacked(about={"format": 4}), "newer release"),
        (lambda: repacked(about={"format": 2}), "damaged"),
        (lambda: repacked(about={"format": 2, "blocks": [*LAYOUT, ["teams", [2]]]}), "newer"),
        (lambda: repacked(about={"format": 2, "blocks": [["table_size", [9, 15]]]}), "newer"),
        (lambda: repacked(about={"tables": [{"rules": {"jokers": "no"}}]}), "newer release"),
        (zip_bomb, "limit of 64 MB"),
    ],
)
def test_a_bad_file_is_refused_clearly(command, content, cause):
    Path("x.npz").write_bytes(content())
    refused = command(f"run -s x.npz {ONE_TABLE} --games 10")
    assert (refused.status, cause in refused.err, refused.err.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("folder", ["weights-1", "weights-2"])
def test_a_stored_file_of_every_format_plays_as_it_did(folder):
    file = ROOT / "tests" / "stored" / folder / "sample.npz"
    table = durak.run(lineup=[file, "pairs"], **SMALL | {"variant": "perevodnoy"}).table
    assert table.wins.tolist() == json.loads(file.with_name("wins.json").read_text())


def test_files_of_format_1_keep_their_blocks_and_their_hash():
    with np.load(ROOT / "tests" / "stored" / "weights-2" / "sample.npz") as arrays:
        blocks = json.loads(arrays["about"].item())["blocks"]
    assert [(name, tuple(sizes)) for name, sizes in blocks] == inputs.FORMAT_1_LAYOUT
    assert weights_hash(shipped_weights().weights) == "c0e46b791050308cb464"


def test_a_block_that_is_newer_than_an_unfinished_file_starts_as_zeros(monkeypatch):
    packed = (ROOT / "tests" / "stored" / "weights-1" / "unfinished.npz.gz").read_bytes()
    Path("x.npz").write_bytes(gzip.decompress(packed))
    before = read_weights("x.npz")
    monkeypatch.setattr("strategies.network.weights_file.LAYOUT", [*LAYOUT, ("teams", (2, 3))])
    monkeypatch.setattr("strategies.network.weights_file.SHAPE", (SHAPE[0] + 6, WIDTH))
    after = read_weights("x.npz")
    assert weights_hash(after.weights) == weights_hash(before.weights)
    assert np.array_equal(after.state.exact[:, :-6], before.state.exact)
    assert not after.state.exact[:, -6:].any()


def test_a_pickled_copy_of_some_weights_finds_their_network_in_the_cache():
    player, setting = find("master"), Setting(Rules(), 36, 2)
    copied = pickle.loads(pickle.dumps(player.weights_at([setting])))
    assert network_for(copied, setting.setup) is player.data_for(setting)
