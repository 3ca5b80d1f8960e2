"""What `compare` and `run` conclude, and from whom."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import ONE_TABLE, ROOT

import durak
from durak.inputs.grid import Grid
from durak.questions.compare import trainings
from simulator.batch.scoring import moments_of, sums_of_products
from simulator.batch.tally import Tally
from simulator.game.keys import Choice
from simulator.game.rules import KEYS, Rules
from simulator.stats.gaps import widest_gap
from simulator.stats.moments import Ratio
from simulator.stats.replicates import Replicates
from strategies.registry import find

TWO = {"players": 2, "seed": 1}


pytestmark = pytest.mark.usefixtures("without_pictures")


def test_the_default_panel_sees_through_experts_quirk():
    result = durak.compare(games="30k", **TWO)
    assert result.verdict.startswith("Five changes almost nothing: no seat gains or loses more")
    assert re.search("first lead.* depends on who plays.* when expert plays", result.verdict)
    panel = result.tables["panel"]
    assert list(dict.fromkeys(panel.strategy)) == ["master", "expert", "pairs"]
    by_member = {
        name: rows.drop(columns="strategy").reset_index(drop=True)
        for name, rows in panel.groupby("strategy")
    }
    assert by_member["master"].equals(result.table)
    assert by_member["expert"].equals(durak.compare(strong="expert", games="30k", **TWO).table)
    assert "the weak player is a copy that makes 25% of" in " ".join(repr(result).split())


def test_a_panel_that_agrees_says_so_and_a_lone_player_is_not_trusted(command):
    line = "compare classic classic:refill=defender_first --players 3 --games 8k --seed 1"
    assert (
        "saver agrees with pairs" in command(line, "--strong", "pairs", "--strong", "saver").words
    )
    assert "Only pairs played" in command(line, "--strong", "pairs").words


def test_the_answer_comes_first_and_fits_a_screen(command):
    line = "compare --strong pairs,counter --games 60k --seed 1"
    lines = command(line).out.splitlines()
    assert lines[0] == "What changes from Fool with Couples to Five?"
    assert lines[2].startswith("Five ")
    assert len(lines) < 50
    assert "Leads of 2+1" not in "".join(lines)
    assert "Leads of 2+1" in command(line, "--all").out


def test_a_small_change_is_called_small_and_a_few_games_decide_nothing():
    small = durak.compare(strong="pairs", games="600k", **TWO).verdict
    assert re.search("What changes in .* is too small to feel", small)
    assert "too few to tell" in durak.compare(strong="expert", games=30, **TWO).verdict


@pytest.mark.parametrize("games", [1, 20, 100])
def test_a_handful_of_deals_decides_nothing(games):
    few = {"players": 3, "games": games, "seed": 1}
    compared = durak.compare("classic,podkidnoy", strong="pairs,lowest", **few)
    assert re.fullmatch(r"\d+ deals? (is|are) too few to tell what changes.", compared.verdict)
    assert ((compared.table.difference_low <= 0) & (compared.table.difference_high >= 0)).all()
    assert (
        "too few to tell" in durak.sweep(strong="pairs", **few | {"games": games // 2 + 1}).verdict
    )
    assert "not clearly" in durak.series(strategies="pairs,random", **few).verdict


def test_charts_show_each_variants_level_with_one_sign_for_a_seat():
    def first_seat(figure, axis):
        return figure.axes[0].containers[0].lines[0].get_data()[axis][0]

    compared = durak.compare(strong="pairs", games=30_000, **TWO).figures["seat_edge"]
    run = durak.run("pairs", by="seat", deck=36, variant="classic", games=10_000, **TWO)
    assert first_seat(compared, 0) == pytest.approx(first_seat(run.figures["seat_effect"], 1))
    assert [text.get_text() for text in compared.legends[0].texts][:2] == [
        "Fool with Couples",
        "Five",
    ]


@pytest.mark.slow
def test_learning_first_trains_each_side_apart_and_keeps_the_trainings(command, monkeypatch):
    line = (
        "compare classic classic --strong master --players 2 --learn --learn-games 600 --format csv"
    )
    first = command(line, "--games", 600, "--seed", 1, "--out", "o")
    assert len({path.read_bytes() for path in Path("o/trainings").iterdir()}) == 12
    change = first.table.set_index("measure").loc["mean_bouts"]
    assert change.difference_low < change.difference < change.difference_high != 0
    assert "spread between those trainings" in first.words
    monkeypatch.setattr("durak.runs.training_run.Trainer", None)
    fresh = command(line, "--games", 1200, "--seed", 1)
    monkeypatch.setattr(trainings, "cache_root", lambda: Path("empty cache"))
    assert command("compare --out o --games 1200 --format csv").out == fresh.out != ""
    assert command("show o --format csv").out == fresh.out


def test_a_folder_with_another_study_is_refused_before_any_training(command, monkeypatch):
    command("compare --strong pairs --players 2 --games 30 --out o")
    monkeypatch.setattr(trainings, "trained", None)
    assert "holds a different study" in command("compare --learn --strong master --out o").err


def test_a_trainings_name_outlasts_new_rule_keys_but_its_cache_not_a_new_engine(monkeypatch):
    (plan, *_) = trainings.configs(Grid((Rules(),), (36,), (2,)), find("master"), 1)
    name = trainings.file_name(plan)
    monkeypatch.setitem(KEYS, "jokers", Choice(no="", yes=""))
    monkeypatch.setattr(Rules, "jokers", "no", raising=False)
    assert trainings.file_name(plan) == name
    monkeypatch.setattr(Rules, "jokers", "yes")
    assert trainings.file_name(plan) != name
    before = trainings.cache_of_trainings()
    monkeypatch.setattr(trainings, "engine_digest", lambda: "another")
    assert trainings.cache_of_trainings() != before


def test_learning_is_suggested_outside_what_master_learned_and_needs_a_learned_player(command):
    assert (
        "check this with --learn"
        in command("compare --vary hand_size=2 --players 2 --games 30").words
    )
    assert "--learn" in command("compare --vary hand_size=7 --players 2 --games 30").words
    assert "--learn" not in command("compare --vary last_bout=defender_loses --games 30").words
    assert "--learn" in command("compare classic podkidnoy --deck 52 --players 2 --games 9").words
    assert "little practice" in command("sweep --vary hand_size=5,7 --games 30").words
    assert "must be master" in command("compare --strong pairs --learn").err


def sample(rng, means, deals=400):
    seen = {str(n): rng.random(deals) < mean for n, mean in enumerate(means)}
    return moments_of(Tally(deals, sums_of_products("all", seen)), "all")


def test_intervals_over_trainings_cover_the_spread_between_them():
    rng = np.random.default_rng(1)
    repeats = ([sample(rng, [rng.normal(0.5, 0.06)]) for _ in range(6)] for _ in range(600))
    held = [not Replicates(each).share(Ratio("0")).excludes(0.5) for each in repeats]
    assert 0.93 <= np.mean(held) <= 0.98


@pytest.mark.parametrize("means", [[0.25] * 4, [0.2, 0.25, 0.25, 0.3]])
def test_the_gap_between_seats_allows_for_noise(means):
    rng, seats, truth = np.random.default_rng(1), [Ratio(str(n)) for n in range(4)], np.ptp(means)
    samples = [sample(rng, means) for _ in range(500)]
    gaps = [widest_gap(each, seats) for each in samples]
    plain = np.mean([np.ptp([each.value(seat) for seat in seats]) for each in samples])
    assert np.mean([not gap.excludes(truth) for gap in gaps]) >= 0.93
    assert abs(np.mean([gap.value for gap in gaps]) - truth) < max(0.015, (plain - truth) / 2)


@pytest.mark.parametrize("name", ["compare", "duel", "series", "tournament"])
def test_options_that_are_left_out_take_their_stored_values(command, name):
    shutil.copytree(ROOT / "tests" / "stored" / "format-1" / name, "o")
    resumed, expected = command(f"{name} --out o --format csv"), pd.read_csv("o/expected.csv")
    assert "Played 0 games" in resumed.words
    pd.testing.assert_frame_equal(resumed.table[expected.columns], expected, check_dtype=False)


def test_runs_that_differ_only_in_their_players_get_one_conclusion(command):
    for name in ("pairs", "expert"):
        command(f"run -s {name} --by seat {ONE_TABLE} --games 20k --seed 1 --out {name}")
        command(f"compare --strong {name} --players 2 --games 30k --seed 1 --out compared-{name}")
    seats = durak.report(["pairs", "expert"]).read_text(encoding="utf-8")
    assert seats.count("<h2>Which seat is safest?") == 1
    assert re.search(
        r"of 100 games the \w+( leader)? loses \d+ with pairs, and \d+ with expert", seats
    )
    compared = durak.report(["compared-pairs", "compared-expert"]).read_text(encoding="utf-8")
    assert compared.count('class="answer"') == 1
    assert "when expert plays" in compared
    assert "A bout is one attack" in compared


def test_a_player_is_not_said_to_agree_with_itself_or_on_too_few_games(command):
    for weak in ("lowest", "random"):
        command(f"compare --strong pairs --weak {weak} --players 2 --games 3k --out {weak}")
    page = durak.report(["lowest", "random"]).read_text(encoding="utf-8")
    assert (page.count("<h2>What changes"), "agrees with" in page) == (2, False)
    assert "agree with" not in command("compare --strong pairs,saver --players 2 --games 120").words
