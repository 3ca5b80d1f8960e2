"""`run --field`: each strategy alone among copies of another."""

import pytest

import durak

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
