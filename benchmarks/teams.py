"""The figures of docs/teams.md. Run it with the names of parts, or with none."""

import sys
import time
from dataclasses import replace
from functools import partial
from typing import Any

from intervals import coverage
from master import QUIET, against_every_strategy, pool
from timing import SCRATCH, report_ratio

import durak
from durak.inputs.grid import Grid
from simulator.game.rules import PRESETS, TEAM_SIZES
from strategies.network.master import SHIPPED

USUAL = ("classic:teams=yes", "podkidnoy:teams=yes")


def every_table() -> None:
    variants = tuple(replace(each, teams="yes", max_players=6) for each in PRESETS.values())
    against_every_strategy(Grid(variants, (36,), TEAM_SIZES).settings, games=3000)


def exam() -> None:
    for variant in USUAL:
        for opponent in (f"no_partner={SHIPPED}", "expert"):
            pool("master", opponent, variant, 4, 30_000)
        pool("grandmaster", "master", variant, 4, 2000)


def further_training() -> None:
    for number, variant in enumerate(USUAL):
        exam = durak.learn(SCRATCH / f"{number}.npz", variant=variant, games="300k", **QUIET).table
        print(f"{variant} gains {exam.gain[0]:.1%} ±{exam.gain_high[0] - exam.gain[0]:.1%}")


def intervals() -> None:
    table: dict[str, Any] = {"players": 4, "deck": 36, "quiet": True}
    seated = table | {"strategies": "pairs,hoarder,lowest", "variant": USUAL[1]}
    paired = table | {"strong": "pairs", "variant": ["podkidnoy", USUAL[1]]}
    rates = {"win_rate": "win", "fool_rate": "fool", "loss_share": "loss"}
    for question, options, stems in (
        (durak.run, seated, rates),
        (durak.tournament, seated, {"rating": "rating"}),
        (durak.compare, paired, {"difference": "difference"}),
    ):
        print(coverage(question, options, {"games": 3000}, stems, 1000, 3_000_000).round(3))


def pace() -> None:
    def bouts_a_second(variant: str) -> float:
        began = time.perf_counter()
        table = durak.run("pairs", variant=variant, players=4, deck=36, threads=1, **QUIET).table
        return float(table.games[0] * table.mean_bouts[0]) / (time.perf_counter() - began)

    in_teams, alone = (partial(bouts_a_second, each) for each in (USUAL[1], "podkidnoy"))
    report_ratio("bouts a second of 4 × pairs in podkidnoy, teams over none", in_teams, alone)


if __name__ == "__main__":
    for part in (pace, exam, every_table, further_training, intervals):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
