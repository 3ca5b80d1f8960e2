import gc
import io
import os
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

import cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # As in the command. Compiling makes many objects and little garbage.


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_a_steady_seed(monkeypatch):
    """Commands that pick their own seed are seeded too."""
    monkeypatch.setattr("secrets.randbelow", lambda bound: 123_456_789 % bound)


@pytest.fixture
def without_pictures(monkeypatch):
    """Drawing takes longer than most tests' games."""
    monkeypatch.setattr("reports.render.charts.png", lambda chart: b"")


@pytest.fixture
def hasty(monkeypatch):
    """The judge gets less effort, and so more noise: no agreement can come from precision."""
    monkeypatch.setattr("strategies.judge.sampled.ROLLOUT_CARDS", 20_000)
    monkeypatch.setattr("strategies.judge.rulings.HINT_NODES", 5000)
    monkeypatch.setattr("strategies.judge.exact.QUICK_NODES", 500)


@pytest.fixture
def with_short_checks(monkeypatch):
    """An outside program would spend two seconds on each check of its play."""
    monkeypatch.setattr("durak.runs.play_checks.MOST_CHECKED_GAMES", 8)


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return pd.read_csv(io.StringIO(self.out))

    @property
    def words(self):
        """Everything printed, whatever its line breaks."""
        return " ".join((self.out + self.err).split())


@pytest.fixture
def command(capfd):
    """Runs `durak` in this process. The first argument is split at spaces."""

    def run(line, *more):
        status = cli.execute([*line.split(), *map(str, more)])
        return Finished(status, *capfd.readouterr())

    return run


@pytest.fixture
def write():
    def write_file(name, text):
        Path(name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write_file


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium") and not os.getenv("CI"):
        pytest.skip("needs chromium")
    quietly = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quietly)
