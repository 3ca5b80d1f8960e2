"""Comparing decks, which share no shuffles."""

import re

import numpy as np
import pytest

import durak

pytestmark = pytest.mark.usefixtures("without_pictures")


def test_decks_are_compared_with_the_first_and_their_variances_add(command):
    line = "compare podkidnoy --vary deck=36,28 --strong pairs --players 2,5 --seed 1 --format csv"
    done = command(line, "--games", "6k", "--out", "o")
    assert "Skipped podkidnoy, 28 cards, 5 players" in done.words
    assert re.search("Length .* shorter", command("show o").out)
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


@pytest.mark.slow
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
