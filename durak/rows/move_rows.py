"""A run's logged moves as the rows that users get."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from durak.rows.row_files import GAME_COLUMNS, AsText, Writer, game_columns, repeating
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.game.cards import CLUBS
from simulator.game.notation import SUIT_LETTERS, codes_of_many
from simulator.game.state import DECISIONS, DEFEND, LOSS_UNIT, PASS_ON
from simulator.native.records import Array

ROWS_AT_A_TIME = 2**17
SAMPLE_GAMES = 100
DECIMALS = 6  # Of the network's figures, so that machines agree on them.

_CARD_SETS = ("hand", "lead", "beaten", "covers", "move")
MOVE_COLUMNS = GAME_COLUMNS | {
    **dict.fromkeys(["game", "turn", "bout", "seat", "side"], "int64"),
    **dict.fromkeys(["strategy", "decision", "trump", *_CARD_SETS], "string"),
    **dict.fromkeys(["stock_size", "cards_held", "cards_played", "trumps_played"], "int64"),
    "could_beat": "bool",
    **dict.fromkeys(["loss_chance", "cost", "loss"], "float64"),
}


def rows_of(experiment: Experiment, log: Array, games_before: int, as_text: AsText) -> pd.DataFrame:
    labels = [as_text(player.label) for player in experiment.players]
    is_showing = (log["phase"] == PASS_ON) & (log["move"] & log["lead"] != 0)
    played = np.where(is_showing, 0, log["move"] & log["hand"])
    suits = np.where(log["trumps"], np.bitwise_count(log["trumps"] // CLUBS - 1), len(SUIT_LETTERS))
    columns = game_columns(experiment, log["deal"], log["lineup"], as_text) | {
        "game": games_before + (log["deal"] - 1) * len(experiment.arms) + log["arm"] + 1,
        **{name: log[name] for name in ("turn", "bout", "seat")},
        "side": (log["seat"] - 1) % experiment.sides + 1,
        "strategy": repeating(labels, log["lineup"][np.arange(len(log)), log["seat"]]),
        "decision": repeating(DECISIONS, log["phase"]),
        "trump": repeating([*SUIT_LETTERS, ""], suits),
        **{name: _cards_as_text(log[name]) for name in _CARD_SETS},
        "stock_size": log["stock_size"],
        "cards_held": np.bitwise_count(log["hand"]),
        "cards_played": np.bitwise_count(played),
        "trumps_played": np.bitwise_count(played & log["trumps"]),
        "could_beat": pd.arrays.BooleanArray(log["cheapest_cover"] != 0, log["phase"] != DEFEND),
        "loss_chance": log["loss_chance"].round(DECIMALS),
        "cost": log["cost"].round(DECIMALS) + 0.0,  # Adding zero turns -0.0 into 0.0.
        "loss": log["loss"] / LOSS_UNIT,
    }
    return pd.DataFrame(columns, copy=False)


def _cards_as_text(sets: Array) -> "pd.api.extensions.ExtensionArray":
    places, distinct = pd.factorize(sets)
    return pd.Series(codes_of_many(distinct)).array.take(places)


class Sample(NamedTuple):
    """The moves of a run's first few deals, from which the size of the whole is foretold."""

    rows: pd.DataFrame
    expected_rows: float

    @classmethod
    def of(cls, jobs: list[Job]) -> "Sample":
        parts, expected_rows = [], 0.0
        for job in jobs:
            experiment = job.experiment
            deals = min(job.most_deals, -(-SAMPLE_GAMES // (len(jobs) * len(experiment.arms))))
            log = next(experiment.blocks(range(1, deals + 1))).watched
            parts.append(rows_of(experiment, log, 0, str))
            expected_rows += len(log) * job.most_deals / deals
        return cls(pd.concat(parts, ignore_index=True), expected_rows)

    def scaled(self, sample_bytes: int) -> float:
        return sample_bytes * self.expected_rows / len(self.rows)


def jobs_writing_moves(
    jobs: list[Job], write: Writer, as_text: AsText
) -> Iterator[tuple[Job, Job]]:
    """Each job, after one that replays its stored deals. Play them before taking the next two."""
    games_before = 0
    for job in jobs:
        batches = _Batches(job.experiment, games_before, write, as_text)
        job.take_moves = batches.add
        yield Job(job.experiment, job.tally.deals, take_moves=batches.add), job
        batches.flush(least=1)
        games_before += job.games


class _Batches:
    """Writes a fixed number of rows at a time, so that a file's bytes don't depend on timing."""

    def __init__(
        self, experiment: Experiment, games_before: int, write: Writer, as_text: AsText
    ) -> None:
        self._rows = partial(rows_of, experiment, games_before=games_before, as_text=as_text)
        self._write = write
        self._waiting: list[Array] = []

    def add(self, log: Array) -> None:
        self._waiting.append(log)
        self.flush(least=ROWS_AT_A_TIME)

    def flush(self, least: int) -> None:
        while sum(map(len, self._waiting)) >= least:
            # As bytes, since numpy copies records a field at a time.
            log = np.frombuffer(
                b"".join(each.data for each in self._waiting), self._waiting[0].dtype
            )
            self._write(self._rows(log[:ROWS_AT_A_TIME]))
            self._waiting = [log[ROWS_AT_A_TIME:]]
