"""`durak sweep`, and its forecast."""

import re
import shlex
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


def test_a_sweep_is_stored_sorted_anew_and_reported(command):
    assert "tie as the fairest" in command(SWEEP, "--games", "4k", "--out", "o").words
    by_skill = command("sweep --out o --games 8k --sort skill --format csv")
    assert by_skill.table.skill_gap.is_monotonic_decreasing
    assert (
        by_skill.out
        == command(SWEEP, "--games", "8k", "--sort", "skill_gap", "--format", "csv").out
    )
    page = durak.report("o").read_text(encoding="utf-8")
    headings = set(re.findall("<button>(.*?)<", page))
    assert {"Seat gap", "Skill", "Length", "Longest tenth", "Draws", "Stalls"} <= headings


OPEN = {"variant": "podkidnoy", "strong": "pairs", "players": "2,3", "games": "20k", "seed": 1}


def test_the_recommendation_keeps_to_the_limits_at_every_player_count():
    free = durak.sweep(vary="hand_size=3,4,6", sort="draws", **OPEN)
    worst = free.table.groupby("variant").mean_bouts.max().sort_values()
    assert free.tables["ranking"].set_index("variant").mean_bouts.to_dict() == worst.to_dict()
    limit = int(worst.iloc[0]) + 1
    assert limit < worst.iloc[1]
    limited = durak.sweep(vary="hand_size=3,4,6", max_bouts=limit, **OPEN)
    ranking = limited.tables["ranking"]
    assert ranking.variant[ranking.recommended].tolist() == [worst.index[0]]
    assert ranking.within_limits.tolist() == [True, False, False]
    assert limited.table.equals(durak.sweep(vary="hand_size=3,4,6", **OPEN).table)
    none = durak.sweep(vary="hand_size=3,4,6", max_draws=0, **OPEN)
    assert none.verdict.startswith("No rule set for two and three players keeps to the limits. At")
    assert not none.tables["ranking"].recommended.any()


def test_the_recommendation_warns_of_draws_and_its_command_is_accepted(command, monkeypatch):
    result = durak.sweep(vary="first_lead=left_of_dealer,lowest_trump", **OPEN | {"games": "200k"})
    assert result.verdict.startswith("For two and three players, play podkidnoy (starting with the")
    assert "Beware" not in result.verdict
    drawn = durak.sweep("simple", strong="lowest", games=2000, seed=1).verdict
    assert re.search(r"Beware of its draws in 100 games: .*--max-draws", drawn)
    asked = []
    monkeypatch.setattr("cli.ask", lambda kind, given: asked.append(kind.read(given, {})))
    program, *words = shlex.split(re.search("^durak .*", repr(result), re.M)[0])
    assert (program, command(*words).status) == ("durak", 0)
    assert (asked[0].learn, asked[0].players) == (True, (2, 3))
    assert [rules.first_lead for rules in asked[0].variant] == ["lowest_trump", "left_of_dealer"]


def test_a_full_tie_says_how_many_games_would_show_one_game_in_100():
    tied = durak.sweep(vary="stall_limit=50,100", strong="pairs", games=2000, seed=1)
    needed = re.search(r"tie as the fairest.* ([\d,]+) games for each", tied.verdict, re.I)[1]
    assert not tied.tables["ranking"].recommended.any()
    enough = durak.sweep(vary="stall_limit=50,100", strong="pairs", games=needed, seed=1).table
    assert 0.003 < (enough.seat_gap_high - enough.seat_gap).max() < 0.01


@pytest.mark.parametrize("limit", ["--max-draws=5", "--max-stalls=0.5", "--max-stalls=-1%"])
def test_a_limit_that_could_mean_two_things_is_refused(command, limit):
    refused = command("sweep", limit)
    assert (refused.status, "such as 5%" in refused.err) == (2, True)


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


def test_a_rule_set_that_cannot_seat_everyone_is_named_as_left_out():
    verdict = durak.sweep("classic", deck="24,36", players="4-5", strong="pairs", games=200).verdict
    assert "play Fool with Couples with 36 cards" in verdict
    assert "Fool with Couples with 24 cards cannot seat so many" in verdict


def test_the_recommendation_does_not_change_with_the_size():
    for games in ("10k", "80k", "600k"):
        result = durak.sweep(vary="hand_size=4,5,6", strong="pairs", players=3, games=games, seed=1)
        assert re.search(r"a hand of 5\) and .*a hand of 4\) tie as the fairest", result.verdict)
        assert not result.tables["ranking"].recommended.any()


@pytest.mark.parametrize(
    ("line", "base"),
    [
        ("kitchen.toml --vary hand_size=3,6 --players 3", "kitchen.toml"),
        ("podkidnoy --vary hand_size=3,4 --deck 24 --players 5", "podkidnoy:hand_size="),
        ("--vary deck=24,52 --players 3", "classic"),
    ],
)
def test_it_is_held_against_its_start_by_a_command_that_runs(command, write, line, base):
    write("kitchen.toml", 'base = "five"\nrefill = "defender_first"')
    done = command(f"sweep {line} --strong pairs --games 20k --seed 1 --out o")
    assert re.search("^Fairness +the worst seat", done.out, re.M)
    assert command("sweep --out o").out == command("show o").out == done.out
    _, *words, _learn = shlex.split(re.search("^durak compare .*", done.out, re.M)[0])
    assert words[1].startswith(base)
    assert command("", *words, "--strong", "pairs", "--games", 30).status == 0


def test_rule_sets_that_are_one_game_are_called_that():
    result = durak.sweep("podkidnoy", vary="throw_in=all,neighbours", strong="pairs", games=400)
    assert result.verdict.endswith("never come into play with two players.")
