"""`durak run`, and what it prints and saves."""

import json
import pickle
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from referee import judge
from support import ONE_TABLE, SMALL

import durak
from durak.inputs import parsing
from simulator.game.rules import PRESETS

COLUMNS = (
    "variant,players,deck,strategy,deals,games,seats_played,wins,fools,win_rate,win_low,win_high,"
    "fair_win,fool_rate,fool_low,fool_high,fair_fool,loss_share,loss_low,loss_high,draw_rate,"
    "stall_rate,mean_place,mean_bouts"
)
QUICK = f"run -s pairs -s lowest {ONE_TABLE} --games 2k --seed 1"


@pytest.mark.slow
def test_the_default_study_has_16_tables_and_saves_its_charts_anew_each_time(command):
    first, second = command("run --games 1k"), command("run --games 1k")
    assert "durak-results/run-1" in first.words
    assert "durak-results/run-2" in second.words
    assert max(map(len, first.out.splitlines())) <= 80
    table = pd.read_csv("durak-results/run-1/results.csv")
    assert len(table.groupby(["variant", "deck", "players"])) == 16
    charts = {path.stem for path in Path("durak-results/run-1").glob("*.png")}
    assert charts == {"win_rate", "fool_rate", "loss_share", "seat_effect"}


def test_the_formats_hold_the_same_table(command):
    as_csv = command(QUICK, "--format", "csv")
    assert as_csv.out.startswith(COLUMNS)
    assert "pairs, which leads its" in as_csv.err
    as_json = pd.DataFrame(json.loads(command(QUICK, "--format", "json").out))
    from_python = durak.run(strategies=["pairs", "lowest"], **SMALL).table
    pd.testing.assert_frame_equal(as_json, as_csv.table)
    pd.testing.assert_frame_equal(from_python, as_csv.table, atol=1e-9)
    assert "| 2 | pairs |" in command(QUICK, "--format", "markdown").out
    assert not list(Path().iterdir())


def test_the_same_seed_gives_the_same_bytes_at_any_thread_count(command):
    line = "run -s pairs -s random -s hoarder --players 2,5 --games 20k --seed 9 --format csv"
    assert len({command(line, "--threads", threads).out for threads in (1, 2, 5)}) == 1


def test_a_picked_seed_is_printed_even_when_quiet(command):
    line = f"run -s pairs {ONE_TABLE} --games 1k --format csv --quiet"
    picked = command(line)
    assert command(line, "--seed", picked.err.removeprefix("Seed: ")) == (0, picked.out, "")


def test_games_round_up_to_whole_deals_and_a_pool_of_one_is_not_rotated():
    three = SMALL | {"players": 3, "games": 100}
    assert durak.run(strategies="pairs,lowest", **three).table.games.tolist() == [102, 102]
    alone = durak.run(strategies="pairs", **three).table
    assert alone[["deals", "games", "seats_played"]].values.tolist() == [[100, 100, 300]]


def test_a_lineup_reports_by_seat_and_says_who_leads(command):
    line = "run --lineup pairs,lowest,pairs --deck 36 --variant classic --games 1k"
    table = command(line, "--format", "csv").table
    assert table[["seat", "strategy"]].values.tolist() == [
        [1, "pairs"],
        [2, "lowest"],
        [3, "pairs"],
    ]
    assert "Seat 1, on the dealer's left, leads first" in command(line, "--all").words


def test_equal_players_get_no_winner():
    verdict = durak.run(strategies="random:salt=1,random:salt=2", **SMALL).verdict
    assert "do not show who wins most" in verdict


def test_a_rule_file_is_explained_and_impossible_tables_are_skipped(command, write):
    write("big.toml", "hand_size = 8")
    done = command("run -s pairs --variant big.toml --players 4-5 --deck 36 --games 100 --all")
    assert "big differs from Fool with Couples as follows. Players are dealt 8" in done.words
    assert "Skipped big, 36 cards, 5 players" in done.err


@pytest.mark.parametrize("name", ["=1+1", "[red]x[/red]", "$\\frac$", "_кухня", "台所", "я" * 200])
def test_a_name_stays_text(command, write, name):
    write("v.toml", f"name = '{name}'")
    done = command("run -s pairs --variant v.toml --players 2 --deck 36 --games 100 --out o")
    assert name in "".join(done.out.split())
    saved = pd.read_csv("o/results.csv", encoding="utf-8-sig").variant[0]
    assert saved == (f"'{name}" if name.startswith("=") else name)


def test_only_our_own_files_are_replaced(command):
    assert command(QUICK, "--out", "o").status == command(QUICK, "--out", "o").status == 0
    Path("o/results.csv").write_text("my notes")
    refused = command(QUICK, "--out", "o")
    assert (refused.status, Path("o/results.csv").read_text()) == (2, "my notes")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-s pears", "Did you mean 'pairs'"),
        ("-s hoarder:keep_form=3", "Did you mean 'keep_from'"),
        ("-s hoarder:keep_from=1.5", "whole number from 2 to 15"),
        ("-s pairs:x=1", "no parameters"),
        ("-s missing.py", "no strategy file"),
        ("-s pairs -s pairs", "twice"),
        ("-s pairs --lineup pairs,pairs", "not both"),
        ("--lineup pairs", "from 2 to 7 seats"),
        ("--lineup pairs,pairs --players 3", "already seats 2"),
        ("--variant clasic", "Did you mean 'classic'"),
        ("--variant missing.toml", "no rule file"),
        ("--players 5-2", "Write 2-5"),
        ("--players 2-", "malformed"),
        ("--players 6", "seat at most 5"),
        ("--players 2-99999999999", "from 2 to 7"),
        ("--deck 37", "multiple of four"),
        ("--deck 8", "no card to turn up"),
        ("--games 0", "from 1 to"),
        ("--games 1e13", "1,000,000,000,000"),
        ("--seed -1", "--seed"),
        ("--threads 0", "--threads"),
        ("--by sit", "--by"),
        ("--out file/o", "Cannot write"),
        ("--out file", "it is a file"),
        ("--deck 28,32,36,40 --variant " + ",".join(["five"] * 70), "limit of 1,000"),
    ],
)
def test_bad_input_is_refused_in_one_line(command, write, arguments, message):
    write("file", "")
    refused = command(f"run {arguments}")
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert message in refused.err
    assert [path.name for path in Path().iterdir()] == ["file"]


@pytest.mark.parametrize(
    "text", ["1M", "1m", "1000k", "1e6", "1_000_000", "1,000,000", "0.001B", 1e6]
)
def test_counts_read_as_people_write_them(text):
    assert parsing.read_count(text, "--games") == 1_000_000


@given(st.text() | st.text("0123456789-,._ekM+ "))
def test_any_text_gives_a_value_or_a_refusal(text):
    with suppress(durak.InputError):
        assert 1 <= parsing.read_count(text, "--games") <= parsing.MAX_GAMES
    with suppress(durak.InputError):
        assert set(parsing.read_players(text, "players")) <= set(range(2, 8))
    with suppress(durak.InputError):
        assert set(parsing.read_decks(text, "deck")) <= set(range(8, 53, 4))


def replayed(command, line):
    return [json.loads(game) for game in command(f"replay --format json {line}").out.splitlines()]


def test_replay_shows_the_games_of_a_run(command):
    table = "-s pairs -s random --players 3 --deck 52 --variant prostoy --seed 4"
    games = replayed(command, f"{table} --deal 1-50")
    for game in games:
        judge(game, PRESETS["prostoy"])
    lost = [
        g for g in games if g["result"]["fool"] and g["lineup"][g["result"]["fool"] - 1] == "pairs"
    ]
    assert len(games) == 150
    assert command(f"run {table} --games 150 --format csv").table.fools[0] == len(lost)
    assert replayed(command, f"{table} --fool pairs") == lost[:3]


def test_with_one_strategy_the_precision_is_that_of_the_seats():
    durak.run("pairs", **SMALL | {"games": None, "players": 3}, precision="0.5%", out="o")
    seats = durak.show("o", by="seat").table
    assert 0.004 < (seats.loss_high - seats.loss_share).max() <= 0.005


def test_a_lineup_is_charted_by_seat():
    result = durak.run(lineup="pairs,lowest,pairs", **SMALL | {"players": 3})
    ticks = result.figures["win_rate"].axes[0].get_yticklabels()
    assert [tick.get_text() for tick in ticks] == ["Seat 1", "Seat 2", "Seat 3"]


def test_games_can_be_saved_in_a_new_out_folder(command):
    assert command(QUICK, "--out", "o", "--save-games", "o/games.csv").status == 0
    assert len(pd.read_csv("o/games.csv")) == 2000


def test_a_result_can_be_pickled_and_slips_in_python_are_refused_plainly():
    result = durak.run(["pairs", "lowest"], **SMALL)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert "`seed`" in durak.run.__doc__
    for slip in (
        lambda: durak.compare("classic", "five"),
        lambda: durak.run(format="csv"),
        lambda: durak.report(result),
        lambda: durak.advise(7, trump="S"),
    ):
        with pytest.raises(durak.InputError):
            slip()


def test_replay_shows_what_one_seat_saw(command):
    line = "replay --lineup pairs,lowest --seed 1 --view 2"
    game = json.loads(command(line, "--format", "json").out)
    assert [view["bout"] for view in game["views"]] == list(range(1, len(game["bouts"]) + 1))
    assert game["views"][0]["hand"] == game["hands"][1]
    assert "| Seat 2 holds" in command(line).out


def test_a_short_name_labels_tables_and_saved_games_unless_it_is_part_of_a_path(command, write):
    write("a=b.py", "from durak import lead_pairs as lead")
    line = f"run -s v2=hoarder:keep_from=12 -s a=b.py -s c=a=b.py {ONE_TABLE} --games 200 --out run"
    assert command(
        line, "--format", "csv", "--save-games", "games.csv"
    ).table.strategy.tolist() == ["v2", "a=b", "c"]
    assert command(line, "--games", 400, "--format", "csv").table.strategy[0] == "v2"
    games = pd.read_csv("games.csv").dropna()
    for game in games.itertuples():
        assert game.lineup.split(",")[int(game.fool) - 1].startswith(game.fool_strategy)
        assert game.lineup.split(",")[int(game.winner) - 1].startswith(game.winner_strategy)
