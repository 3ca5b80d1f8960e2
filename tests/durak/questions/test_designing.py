"""Fields, decks, the longest games and luck, each held against another way to measure it."""

import shutil

import numpy as np
import pandas as pd
import pytest
from support import ROOT

import durak
from durak.questions.lengths import Lengths, counts_by_length
from simulator.batch.playing import Outcome

pytestmark = pytest.mark.usefixtures("without_pictures")

THREE = {"variant": "classic", "deck": 36, "seed": 1}


def test_a_field_seats_each_strategy_alone_in_every_seat():
    options = {"strategies": "counter,pairs", "field": "pairs", "players": 3, **THREE}
    table = durak.run(**options, games=3000).table.set_index("strategy")
    wins = 0
    for seat in range(3):
        lineup = ["counter" if place == seat else "pairs" for place in range(3)]
        wins += durak.run(lineup=lineup, games=1000, **THREE).table.wins[seat]
    assert (table.wins["counter"], table.games["counter"]) == (wins, 3000)
    assert table.loss_share["pairs"] == pytest.approx(1 / 3)
    by_seat = durak.run(**options, games=3000, by="seat").table
    assert by_seat.groupby("strategy").wins.sum().to_dict() == table.wins.to_dict()


def test_a_field_is_stored_extended_and_reported(command):
    line = "run -s counter -s lowest --field pairs --players 2-3 --seed 1 --format csv"
    command(line, "--games", 600, "--out", "o")
    assert (
        command("run --out o --games 1200 --format csv").out == command(line, "--games", 1200).out
    )
    assert "--field pairs, not lowest" in command("run --out o --field lowest").words
    assert "--field pairs" in durak.report("o").read_text(encoding="utf-8")
    assert "Remove --field" in command("run --lineup pairs,lowest --field pairs").err


def test_decks_are_compared_with_the_first_and_their_variances_add(command):
    line = "compare podkidnoy --vary deck=36,28 --strong pairs --players 2,5 --seed 1 --format csv"
    done = command(line, "--games", "6k", "--out", "o")
    assert "Skipped podkidnoy, 28 cards, 5 players" in done.words
    assert "A deck of 28 makes games shorter" in done.words
    table = done.table.set_index("measure")
    assert {*zip(table.base_deck, table.deck, table.players, strict=True)} == {(36, 28, 2)}
    seats = durak.run(
        "pairs", by="seat", variant="podkidnoy", deck=36, players=2, games=2000, seed=1
    )
    row = table.loc["seat_1_edge"]
    assert row.base_value == pytest.approx(0.5 - seats.table.loss_share[0])
    apart = np.hypot(row.base_high - row.base_value, row.value_high - row.value)
    assert row.difference_high - row.difference == pytest.approx(apart, rel=0.05)
    extended = command("compare --out o --games 9k --format csv")
    assert extended.out == command(line, "--games", "9k").out
    assert "deck=36,28" in durak.report("o").read_text(encoding="utf-8")


def test_intervals_between_decks_hold_their_true_difference():
    def change(games, seed):
        options = {"strong": "pairs", "players": 2, "games": games, "seed": seed}
        table = durak.compare("classic", vary="deck=36,32", **options).table
        return table.set_index("measure").loc[["first_lead_edge", "mean_bouts", "draw_rate"]]

    truth = change("3M", 0).difference
    tables = [change(3000, seed) for seed in range(1, 121)]
    held = [(each.difference_low <= truth) & (truth <= each.difference_high) for each in tables]
    assert 0.92 <= np.mean(held) <= 0.98


def test_one_deck_is_compared_with_the_usual_one_and_a_sweep_takes_decks_too(command):
    one = command("compare --vary deck=52 --strong pairs --players 2 --games 30 --format csv").table
    assert (one.base_deck[0], one.deck[0]) == (36, 52)
    assert "two decks or more" in command("compare --vary deck=36").err
    assert "multiple of four" in command("compare --vary deck=36,30").err
    swept = command("sweep --vary deck=28,36 --strong pairs --games 30 --format csv").table
    assert sorted(swept.deck) == [28, 36]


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


@pytest.mark.parametrize("name", ["format-2/compare", "format-2/sweep", "format-1/series"])
def test_older_runs_show_new_measures_as_not_recorded(command, name):
    shutil.copytree(ROOT / "tests/stored" / name, "o")
    assert "not recorded" in command("show o").words
    assert command("show o --format json").status == command("report o").status == 0


def test_the_better_player_is_as_sure_to_be_ahead_as_series_says():
    options = {"lineup": "pairs,lowest", **THREE}
    result = durak.series(games="100k", **options)
    luck = result.tables["luck"].iloc[0]
    assert (luck.better, luck.worse) == ("pairs", "lowest")
    assert result.verdict.startswith(
        f"pairs ends ahead of lowest in {luck.ahead * 100:.0f} evenings"
    )
    sure = int(luck.games_until_sure)
    at_that, at_half = (
        durak.series(length=length, games=length * 20_000, **options | {"seed": 2}).tables["luck"]
        for length in (sure, sure // 2)
    )
    assert at_that.ahead[0] == pytest.approx(0.95, abs=0.015)
    assert at_half.ahead[0] < 0.9


def test_equal_players_seldom_get_a_better_one():
    options = {"strategies": "random:salt=1,random:salt=2", "players": 2, "games": 2000}
    results = [durak.series(**options, seed=seed) for seed in range(100)]
    undecided = [each for each in results if "do not show who is better" in each.verdict]
    assert len(undecided) >= 90  # Five in a hundred may err.
    assert all(each.tables["luck"].games_until_sure.isna().all() for each in undecided)
