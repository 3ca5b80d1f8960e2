"""--save-games: a row for each game."""

import numpy as np
import pandas as pd

from durak.rows.journal import SKIPPED, Journal
from durak.rows.row_files import GAME_COLUMNS, RowFile, game_columns, repeating
from reports.render.progress import Progress
from simulator.batch.experiment import Experiment
from simulator.batch.meters import UNIT
from simulator.batch.runner import Job
from simulator.game.state import ENDS
from simulator.native.records import Array


class SavedGames(RowFile):
    rows = "games"
    columns = GAME_COLUMNS | {
        "end": "string",
        **dict.fromkeys(["winner", "fool", "first_leader", "bouts"], "int64"),
        **dict.fromkeys(["winner_strategy", "fool_strategy", "losers"], "string"),
    }

    def write(self, journal: Journal, jobs: list[Job], shown: Progress) -> None:
        done, total = 0, sum(job.games for job in jobs)
        self.columns = self.columns | dict.fromkeys(journal.measures, "float64")
        with self.writer(jobs) as write:
            for number, job in enumerate(jobs):
                for first, games in journal.games(number):
                    values = np.where(games["values"] == SKIPPED, np.nan, games["values"] / UNIT)
                    rows = self._rows(job.experiment, first, games)
                    rows[journal.measures] = values
                    write(rows)
                    done += len(games)
                    shown.update(done, total, "Saving games")

    def _rows(self, experiment: Experiment, first: int, games: Array) -> pd.DataFrame:
        deals = 1 + (first + np.arange(len(games))) // len(experiment.arms)
        labels = [self.as_text(player.label) for player in experiment.players]
        lineups, seats = games["lineup"], range(1, experiment.seats + 1)
        sides = [
            " ".join(map(str, seats[side :: experiment.sides])) for side in range(experiment.sides)
        ]
        fools = games["fool"] * (experiment.sides == experiment.seats)  # A side has no one fool.
        columns = game_columns(experiment, deals, lineups, self.as_text) | {
            "end": repeating(ENDS, games["end"]),
            "winner": _seats(games["winner"]),
            "fool": _seats(fools),
            "first_leader": games["first_leader"],
            "bouts": games["bouts"],
            "winner_strategy": repeating(labels, _players_in(games["winner"], lineups)),
            "fool_strategy": repeating(labels, _players_in(fools, lineups)),
            "losers": repeating(sides, games["fool"].astype(int) - 1),
        }
        return pd.DataFrame(columns)


def _seats(seats: Array) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(seats.astype(np.int64), seats == 0)


def _players_in(seats: Array, lineups: Array) -> Array:
    """The number of the player in one seat of each game, or -1 for seat 0."""
    return np.where(seats, lineups[np.arange(len(seats)), seats].astype(int), -1)
