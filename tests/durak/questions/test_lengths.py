"""The longest tenth of the games."""

import numpy as np
import pandas as pd
import pytest

import durak
from durak.questions.lengths import Lengths, counts_by_length
from simulator.batch.playing import Outcome

pytestmark = pytest.mark.usefixtures("without_pictures")
THREE = {"variant": "classic", "deck": 36, "seed": 1}


def test_the_longest_tenth_is_that_of_the_saved_games():
    durak.run("pairs", players=2, games=2000, save_games="games.csv", **THREE)
    longest = np.quantile(pd.read_csv("games.csv").bouts, 0.9, method="inverted_cdf")
    compared = durak.compare(strong="pairs", players=2, games=6000, seed=1)
    swept = durak.sweep("classic", strong="pairs", games=4000, seed=1)
    assert compared.tables["longest_games"].base_value[0] == swept.table.longest_tenth[0] == longest


@pytest.mark.parametrize("mean", [20, 400])
def test_the_longest_tenths_interval_holds_for_short_and_long_games(mean):
    rng, games, held = np.random.default_rng(1), Outcome.array(300), []
    truth = np.ceil(np.log(0.1) / np.log(1 - 1 / mean))
    for _ in range(400):
        games["bouts"] = rng.geometric(1 / mean, len(games))
        held.append(not Lengths(counts_by_length(games)).longest_tenth.excludes(truth))
    assert np.mean(held) >= 0.95
