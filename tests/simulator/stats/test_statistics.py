"""Quick, seeded versions of benchmarks/intervals.py, and outside checks of the estimators."""

import choix
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from support import SMALL

import durak
from benchmarks.intervals import PAIRED, POOL, coverage, false_winners
from durak.inputs.grid import Grid
from durak.inputs.parsing import read_pool
from durak.questions.tournament.question import Tournament
from simulator.batch.scoring import losses_by_seat
from simulator.game.rules import Rules
from simulator.stats.ratings import ELO_POINTS

SEEDS = 150


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("question", "options", "effort", "stems"),
    [
        (durak.run, POOL, {"games": 3000}, {"loss_share": "loss", "win_rate": "win"}),
        slow(durak.run, POOL, {"precision": "2%"}, {"loss_share": "loss"}),
        slow(durak.compare, PAIRED, {"games": 4000}, {"difference": "difference"}),
        slow(durak.tournament, POOL, {"games": 1000}, {"rating": "rating"}),
    ],
)
def test_intervals_cover_a_long_runs_value(question, options, effort, stems):
    held = coverage(question, options, effort, stems, SEEDS, 500_000).to_numpy()
    assert held.min() * SEEDS >= binom.ppf(0.001 / held.size, SEEDS, 0.95)
    assert held.min() < 0.99


@pytest.mark.slow
def test_duels_between_equals_seldom_name_a_winner():
    verdicts = false_winners(40)
    assert verdicts["first"] + verdicts["second"] <= 2
    assert verdicts["undecided"] == 0


def test_rate_intervals_agree_with_a_bootstrap_over_deals():
    options = SMALL | {"games": 8000, "save_games": "games.csv"}
    row = durak.run(strategies="pairs,hoarder", **options).table.iloc[0]
    games = pd.read_csv("games.csv")
    won = games.winner == np.where(games.lineup == "pairs,hoarder", 1, 2)
    by_deal = won.groupby(games.deal).mean().to_numpy()
    resampled = np.random.default_rng(1).choice(by_deal, (2000, len(by_deal))).mean(axis=1)
    assert row.win_high - row.win_low == pytest.approx(2 * 1.96 * resampled.std(), rel=0.06)


def test_ratings_agree_with_choix_and_their_intervals_with_a_bootstrap():
    names, deals = ["pairs", "hoarder", "lowest"], 2000
    table = durak.tournament(names, games=2 * deals, seed=1).table.set_index("strategy").loc[names]
    study = Tournament(
        grid=Grid((Rules(),), (36,), (2,)), players=read_pool(names, "pool"), games=1, seed=1
    )
    games = next(study.experiments()[0].blocks(range(1, deals + 1))).outcomes
    seated, lost = games["lineup"][0, :, 1:3], losses_by_seat(games, 2) / 420

    def fit(chosen):
        wins = np.zeros((3, 3))
        np.add.at(wins, (seated[:, ::-1], seated), lost[chosen].sum(axis=0))
        return choix.ilsr_pairwise_dense(wins) * ELO_POINTS

    assert table.rating.to_numpy() == pytest.approx(fit(np.arange(deals)), abs=0.001)
    resamples = np.random.default_rng(1).integers(deals, size=(1000, deals))
    spread = np.std([fit(chosen) for chosen in resamples], axis=0)
    assert (table.rating_high - table.rating).to_numpy() == pytest.approx(1.96 * spread, rel=0.09)
