"""`durak sweep`, and its forecast."""

import re
import sys

import numpy as np
import pytest

import durak
from durak.runs.forecast import Forecast

pytestmark = pytest.mark.usefixtures("without_pictures")


SWEEP = "sweep --strong pairs --seed 1 --vary hand_size=4,6"
SWEEP += " --vary first_lead=left_of_dealer,lowest_trump"


def test_a_sweep_has_one_sorted_row_for_each_rule_set(command):
    table = command(SWEEP, "--deck", "36,52", "--players", 4, "--format", "csv").table
    assert len(table) == len(table.groupby(["variant", "deck"])) == 8
    assert table.seat_gap.is_monotonic_increasing
    assert table.variant[:4].str.endswith("lowest_trump").all()
    row = table.iloc[-1]
    seats = durak.run(
        "pairs", by="seat", variant=row.variant, deck=row.deck, players=4, games=row.deals, seed=1
    ).table
    assert (row.first_lead_edge, row.draw_rate) == pytest.approx(
        (0.25 - seats.loss_share[0], seats.draw_rate[0])
    )
    assert 0.95 < row.seat_gap / np.ptp(seats.loss_share) < 1
    assert table.unbeaten[table.skill_gap.idxmax()]
    assert not table.unbeaten.all()


def test_a_sweep_names_a_tie_and_is_stored_sorted_anew_and_reported(command):
    assert "tie as the fairest" in command(SWEEP, "--games", "4k", "--out", "o").words
    by_skill = command("sweep --out o --games 8k --sort skill --format csv")
    assert by_skill.table.skill_gap.is_monotonic_decreasing
    assert (
        by_skill.out
        == command(SWEEP, "--games", "8k", "--sort", "skill_gap", "--format", "csv").out
    )
    assert "<h1>Which rules are fairest" in durak.report("o").read_text(encoding="utf-8")


def test_a_forecast_follows_the_runs_own_pace(caplog):
    def said(share_at):
        caplog.clear()
        seconds = iter(range(10**6))
        forecast = Forecast(lambda: next(seconds))
        for second in range(1, 600):
            forecast.update(min(1, share_at(second)))
        return [message.partition("about ")[2] for message in caplog.messages]

    assert said(lambda second: second / 600) == ["10 minutes."]
    assert said(lambda second: second / 12) == []
    slow_start = said(lambda second: max(second / 6000, (second - 10) / 100))
    assert (slow_start[0], len(slow_start) > 1) == ("100 minutes.", True)


def test_a_long_sweep_says_how_long_and_a_huge_one_is_refused(command, monkeypatch):
    def stop(message):
        raise KeyboardInterrupt(print(message, file=sys.stderr))

    monkeypatch.setattr("durak.runs.forecast.TIMED_SECONDS", 0.1)
    monkeypatch.setattr("durak.runs.forecast.announce", stop)
    assert re.search(r"will take about \d+ (minute|hour)", command(SWEEP, "--games", "1B").err)
    huge = command(
        SWEEP, "--vary", f"attack_limit={','.join(map(str, range(1, 50)))}", "--players", "2-4"
    )
    assert (huge.status, "588 rule sets" in huge.err) == (2, True)
