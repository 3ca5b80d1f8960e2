import json
import re
from collections import Counter
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from referee import shape
from support import ONE_TABLE, ROOT, SMALL, replayed

import durak
from durak.inputs.grid import Grid
from durak.inputs.parsing import read_share
from durak.inputs.reading_options import read_study
from durak.questions.run.options import RunOptions
from durak.questions.tournament.question import Tournament
from simulator.batch.experiment import play
from simulator.game.rules import PRESETS, Rules
from simulator.stats.ratings import cycles
from strategies.registry import find_all

PAIRS = {"strong": "pairs", "players": 3, "seed": 1}


def replays(lineup, deals, variant="classic"):
    return [replayed(PRESETS[variant], 36, find_all(lineup), 1, deal) for deal in deals]


def test_compare_measures_what_the_replayed_games_show():
    result = durak.compare(["classic", "prostoy"], games=800, **PAIRS)
    value = result.table.set_index("measure").value
    games = replays(["pairs"] * 3, range(1, 201), "prostoy")
    bouts = [bout for game in games for bout in game.bouts]
    assert value["mean_bouts"] == len(bouts) / 200
    assert value["take_rate"] == np.mean([b["beaten"] != b["lead"] for b in bouts])
    assert value["lead_2+1"] == np.mean([shape(bout["lead"]) == (2, 1) for bout in bouts])
    table = SMALL | {"variant": "prostoy", "players": 3}
    seats = durak.run(strategies="pairs", by="seat", **table | {"games": 200}).table
    assert value["seat_2_edge"] == pytest.approx(1 / 3 - seats.loss_share[1])
    assert value["first_lead_edge"] == value["seat_1_edge"]
    pool = durak.run(strategies="pairs,lowest", **table | {"games": 600}).table
    assert value["skill_gap"] == pytest.approx(pool.loss_share[1] - pool.loss_share[0])


def test_a_variant_against_itself_differs_by_exactly_zero():
    table = durak.compare(["five", "five"], games=4000, **PAIRS | {"strong": "random"}).table
    assert (table[["difference", "difference_low", "difference_high"]] == 0).all(axis=None)


def test_compare_explains_itself(command):
    line = "compare --strong pairs --players 2 --games 3k --seed 1"
    unused = command(line, "classic", "classic:leads=1/2/3/2+1/4/2+2/4+1/3+2/2+2+1/1+1").words
    assert "It allows a lead of two unmatched cards" in unused
    assert "pairs never led two unmatched cards" in unused
    assert "No clear change" not in unused
    assert (
        "only by letting the deal pick the first leader"
        in command(line, "--vary", "first_lead=lowest_trump", "--games", "60k").words
    )
    varied = command(line, "--vary", "hand_size=4,5,6", "--format", "csv").table
    assert (set(varied.base), set(varied.variant)) == (
        {"hand_size=4"},
        {"hand_size=5", "hand_size=6"},
    )


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("pairs lowest", "first"),
        ("lowest pairs --players 4", "second"),
        ("lowest", "second"),
        ("pairs pairs", "equal"),
        ("random random --players 3", "equal"),
        ("random:salt=1 random:salt=2 --games 500", "undecided"),
    ],
)
def test_duel_verdicts(command, arguments, verdict):
    record = json.loads(command(f"duel {arguments} --seed 1 --format json").out)
    assert record["verdict"] == verdict
    assert record["games"] < 50_000


@pytest.mark.parametrize(
    "line",
    [
        "duel hoarder pairs",
        "run -s pairs -s hoarder --players 3 --deck 36 --precision 0.5%",
        "compare --strong pairs --players 2 --precision 1%",
        "tournament -s pairs -s saver -s lowest --precision 1%",
        "series -s pairs -s lowest --players 3 --games 30k",
    ],
)
def test_no_result_depends_on_the_threads(command, line):
    runs = {command(f"{line} --seed 2 --format csv --threads {n}")[:2] for n in (1, 4)}
    assert [status for status, _ in runs] == [0]


def test_precision_is_met_and_a_cap_is_reported(command):
    line = f"run -s pairs -s lowest {ONE_TABLE} --seed 1 --format csv --precision"
    table = command(line, "0.5%").table
    assert 0.004 < (table.loss_high - table.loss_share).max() <= 0.005
    assert command(line, "0.005", "--games", "1M").table.equals(table)
    capped = command(line, "0.01%", "--games", "1k")
    assert capped.table.games[0] == 1000
    assert "came before the precision of ±0.01%" in capped.words


def test_a_strategy_that_never_wins_has_a_finite_rating(write):
    write("taker.py", "def defend(view): return 0")
    result = durak.tournament("taker.py,pairs,counter", games=20, seed=1)
    assert result.tables["head_to_head"].loss_share.max() == 1
    assert np.isfinite(result.table.filter(like="rating")).all(axis=None)


def test_cycles_are_found():
    assert cycles({(0, 1), (1, 2), (0, 2)}) == []
    assert cycles({(0, 1), (1, 2), (2, 0), (0, 3)}) == [(0, 1, 2)]
    assert cycles({(0, 1), (1, 2), (2, 3), (3, 0)}) == [(0, 1, 2, 3)]


def test_in_a_series_the_fool_deals():
    names, length = ["pairs", "lowest", "hoarder"], 5
    result = durak.series(lineup=names, length=length, games=length, seed=1)
    observed = result.table.set_index("measure").value
    shares = result.tables["players"].loss_share.tolist()
    evenings = []
    for first_dealer in range(3):
        dealer, fools, losses = first_dealer, [], Counter()
        for deal in range(1, length + 1):
            order = [(dealer + seat) % 3 for seat in (1, 2, 3)]
            end = replays([names[player] for player in order], [deal])[0].result
            last = [
                p
                for p, place in zip(order, end["places"], strict=True)
                if place == max(end["places"])
            ]
            losses.update(dict.fromkeys(last, 1 / len(last) / length))
            fools.append(last[0] if end["fool"] else None)
            dealer = last[0] if end["fool"] else dealer
        streaks = [len(list(run)) for fool, run in groupby(fools) if fool is not None]
        evenings.append([*(losses[player] for player in range(3)), np.mean(streaks)])
    assert pytest.approx([*shares, observed["mean_streak"]]) in evenings


def test_under_lowest_trump_an_evening_is_as_chance_would_have_it():
    options = {"strategies": "pairs", "players": 2, "variant": "simple", "seed": 1}
    table = durak.series(games="500k", **options).table
    assert ((table.value - table.chance).abs() < table.value_high - table.value_low).all()


def test_results_by_opening_hand_count_the_dealt_cards():
    table = durak.run(strategies="pairs", by="trumps,pairs", **SMALL | {"games": 300}).table
    expected = Counter(
        (sum(card[-1] == game.stock[-1][-1] for card in hand), sum(n // 2 for n in shape(hand)))
        for game in replays(["pairs"] * 2, range(1, 301))
        for hand in game.hands
    )
    assert table.set_index(["trumps", "pairs"]).seats_played.to_dict() == expected


@pytest.mark.parametrize("name", ["games.csv", "games.parquet"])
def test_saved_games_match_the_table_and_replay(command, name):
    line = "run -s pairs -s lowest --players 2-3 --deck 36 --variant five --games 60k --format csv"
    table = command(line, "--seed", 3, "--save-games", name).table
    games = pd.read_csv(name) if name.endswith("csv") else pd.read_parquet(name)
    assert (len(games), games.fool.count(), games.winner.count()) == (
        120_000,
        *table[["fools", "wins"]].sum(),
    )
    assert games[["players", "deal"]].apply(tuple, axis=1).is_monotonic_increasing
    row = games.iloc[-1]
    shown = command(
        f"replay --lineup {row.lineup} --variant {row.rules} --seed 3 --format json --deal",
        row.deal,
    )
    assert len(json.loads(shown.out)["bouts"]) == row.bouts
    Path(name).write_text("mine")
    assert (command(line, "--save-games", name).status, Path(name).read_text()) == (2, "mine")


def test_study_files_run_and_flags_override_them(command, write):
    plug_ins = ROOT / "examples" / "plug_ins.toml"
    table = command("run --players 2 --games 1k --format csv --study", plug_ins).table
    assert (set(table.strategy), set(table.players)) == ({"pairs", "cautious", "bully"}, {2})
    assert durak.compare(study=ROOT / "examples" / "hand_size.toml", games=300).seed == 1
    Path("s.toml").write_text('Strategy = "PAIRS"\r\nFORMAT = "CSV"\r\ngames = 1e3', "utf-16")
    assert command(f"run --study s.toml {ONE_TABLE}").table.games[0] == 1000


@pytest.mark.parametrize(
    ("line", "study", "message"),
    [
        ("compare classic", "", "from 2 to 12 variants"),
        ("compare --vary hand=4,5", "", "Unknown key"),
        ("compare --vary defence=all,some", "", "Unknown defence"),
        ("compare --vary max_players=2,5 --players 4", "", "Nothing is left"),
        ("run --precision 0", "", "above zero"),
        ("duel --players 2-3", "", "one table"),
        ("tournament -s pairs", "", "two strategies"),
        ("series --length 1", "", "--length"),
        ("run --save-games x.txt", "", ".csv or .parquet"),
        ("run --study s.toml", "gmes = 5", "Did you mean 'games'"),
        ("run --study s.toml", "games = ", "not valid TOML"),
        ("run --study s.toml", "command = 'duel'", "for the command 'duel'"),
        ("run --study s.toml", "players = [[2]]", "players in 's.toml' must be"),
        ("run --study s.toml", "format = 'xml'", "Unknown format"),
    ],
)
def test_bad_input_is_refused(command, write, line, study, message):
    write("s.toml", study)
    refused = command(line)
    assert (refused.status, refused.out) == (2, "")
    assert message in refused.err


@given(st.text() | st.text("0123456789.%e-naif"))
def test_any_text_gives_a_value_or_a_refusal(text):
    Path("s.toml").write_text(text, encoding="utf-8", errors="replace")
    with suppress(durak.InputError):
        assert 0 < read_share(text, "--precision") < 0.5
    with suppress(durak.InputError):
        assert read_study("s.toml", RunOptions)


@pytest.mark.parametrize("games", [1, 7, 40])
def test_the_smallest_runs_still_give_an_answer(games):
    for seed in range(8):
        small = {"games": games, "seed": seed, "players": 2 + seed % 2}
        results = [
            durak.run(strategies="pairs,lowest,hoarder", by="strategy,seat,trumps,pairs", **small),
            durak.compare(strong="pairs", **small),
            durak.duel("pairs", "lowest", **small),
            durak.tournament("pairs,lowest,hoarder", **small),
            durak.series(strategies="pairs,lowest,hoarder", length=2, **small),
        ]
        for result in results:
            assert " ".join(result.verdict.split()) in " ".join(repr(result).split())
            assert np.isfinite(result.table.select_dtypes("number")).all(axis=None)


def test_the_intervals_of_a_duel_agree_with_its_verdict():
    row = durak.duel("pairs", "lowest", seed=1).table.iloc[0]
    assert row.first_loss_high < 0.5 < row.second_loss_low
    assert row.first_loss_high - row.second_loss_low == pytest.approx(row.difference_high)


def test_compare_says_what_is_not_legal_and_what_does_not_measure_skill(command):
    said = command(
        "compare classic simple --strong lowest --weak pairs --players 2 --games 20k --all"
    )
    for words in ("not legal", "ignore the row on skill", "letting the deal pick"):
        assert words in said.words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare --vary hand_size=4 --vary defence=partial", "takes one key"),
        ("compare classic five --vary hand_size=4", "only one"),
        ("compare --vary hand_size=5", "already has"),
        ("compare --vary leads=1,2+1", "leads=1/2+1"),
        ("compare --study kitchen.toml", "is a rule file"),
        ("rules headed.toml", "Remove the heading [rules]"),
        ("duel --margin 0.5", "Did you mean 0.5%?"),
    ],
)
def test_a_refusal_points_to_the_cause(command, write, line, cause):
    write("kitchen.toml", 'base = "five"')
    write("headed.toml", "[rules]\nhand_size = 4")
    refused = command(line)
    assert (refused.status, cause in refused.err) == (2, True), refused.err


def test_rare_stalls_do_not_swamp_length_takes_and_leads():
    result = durak.compare(
        "classic,classic:stall_limit=100000",
        players=3,
        games="20k",
        seed=1,
        strong="expert",
        all=True,
    )
    every_game = result.table.set_index("measure")
    ended = result.tables["without_stalls"].set_index("measure")
    assert every_game.value["take_rate"] > 0.9
    assert (ended.difference == 0).all()
    assert ended.difference_high["take_rate"] < 0.001
    assert f"{ended.value['take_rate'] * 100:.2f} ±" in repr(result)
    assert every_game.drop("mean_bouts").filter(like="difference").abs().max(axis=None) <= 1


@pytest.mark.slow
def test_the_measures_without_stalls_are_those_of_the_games_that_ended():
    table = durak.compare("five,classic", games=2400, **PAIRS).tables["without_stalls"]
    games = [
        game for game in replays(["pairs"] * 3, range(1, 601)) if game.result["end"] != "stall"
    ]
    assert len(games) < 600
    assert table.set_index("measure").value["mean_bouts"] == np.mean([len(g.bouts) for g in games])


def test_no_interval_is_shown_wider_than_its_measures_range(command):
    said = command("duel pairs lowest --games 2 --seed 1").words
    assert "(-100 to +100)" in said
    assert max(map(float, re.findall(r"±(\d+(?:\.\d+)?)", said))) <= 50


def test_long_names_leave_the_labels_readable(command):
    variants = "classic:hand_size=4 classic:hand_size=4:first_lead=lowest_trump"
    lines = command(
        f"compare {variants} --players 4 --games 20k --strong pairs --all"
    ).out.splitlines()
    assert any(line.startswith("The first leader loses") for line in lines)
    assert max(map(len, lines)) <= 80


def test_a_tournaments_sums_grow_with_its_pairings_and_not_with_their_square():
    pool = [f"random:salt={salt}" for salt in range(32)]
    (job,) = Tournament(
        grid=Grid((Rules(),), (36,), (2,)), players=tuple(find_all(pool)), games=2
    ).jobs()
    sums = play(job.experiment, range(1, 2)).tally.sums
    assert sum(each.size for each in sums.values()) == 2 * 496 + 33**2


def test_a_gauntlet_plays_the_first_strategys_pairings_of_a_tournament_and_no_others():
    pool = ["hoarder", "pairs", "lowest", "counter"]
    every = durak.tournament(pool, **SMALL).tables["head_to_head"]
    durak.tournament(pool, gauntlet=True, out="run", **SMALL)
    some = durak.show("run").tables["head_to_head"]
    own = every[(every.strategy == "hoarder") | (every.opponent == "hoarder")]
    assert sorted(some.values.tolist()) == sorted(own.values.tolist())
