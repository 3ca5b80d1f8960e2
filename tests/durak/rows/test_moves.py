"""Every move as data: durak.moves and run --save-moves."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest
from support import ONE_TABLE, SMALL, is_a_lock

import durak
from durak.rows import move_rows
from durak.runs import execute

RUN = f"run -s pairs -s master {ONE_TABLE} --seed 1 --format csv"
both_kinds = pytest.mark.parametrize("name", ["moves.csv", "moves.parquet"])

pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.mark.parametrize("variant", ["classic", "prostoy", "perevodnoy"])
def test_the_moves_are_those_that_replay_shows(variant):
    table = {"strategies": "random,master,pairs", "players": 3, "variant": variant, "seed": 1}
    moves, games = durak.moves(games=30, **table), durak.replay(deal="1-10", **table)
    assert moves.game.nunique() == len(games) == 30
    for (_, rows), game in zip(moves.groupby("game"), games, strict=True):
        shown = [
            [number, move["seat"], move["decision"], " ".join(move["cards"])]
            for number, bout in enumerate(game["bouts"], 1)
            for move in bout["moves"]
        ]
        assert rows[["bout", "seat", "decision", "move"]].to_numpy().tolist() == shown
        assert rows.turn.tolist() == list(range(1, len(shown) + 1))
        assert rows.strategy.tolist() == [game["lineup"][seat - 1] for seat in rows.seat]
        assert set(rows.trump) == {game["turn_up"][-1]}
        assert (rows.loss[rows.seat == game["result"]["fool"]] == 1).all()


def test_the_losses_are_those_of_run_and_a_game_is_a_row_of_the_saved_games():
    table = SMALL | {"strategies": "pairs,master", "variant": "classic,five", "games": 200}
    seats = durak.moves(**table).drop_duplicates(["game", "seat"])
    result = durak.run(save_games="games.csv", **table).table.set_index(["variant", "strategy"])
    lost = seats.groupby(["variant", "strategy"]).loss.mean()
    assert lost.to_dict() == pytest.approx(result.loss_share.to_dict())
    fools = seats[seats.loss == 1]
    assert pd.read_csv("games.csv").fool[fools.game - 1].tolist() == fools.seat.tolist()


def test_the_counts_follow_from_the_cards():
    moves = durak.moves(lineup="random,pairs", variant="podkidnoy", games=50, seed=1)
    for row in moves.itertuples():
        played = set(row.move.split()) & set(row.hand.split())
        trumps = sum(card[-1] == row.trump for card in played)
        counts = (len(row.hand.split()), len(played), trumps)
        assert (row.cards_held, row.cards_played, row.trumps_played) == counts
    assert moves.could_beat.notna().equals(moves.decision == "defend")
    by_pairs = moves[(moves.strategy == "pairs") & (moves.decision == "defend")]
    assert by_pairs.could_beat.tolist() == (by_pairs.move != "").tolist()


def test_a_plug_in_that_plays_masters_moves_pays_nothing():
    copy = durak.Strategy("", *[durak.master_move] * 4)
    assert (durak.moves(lineup=[copy, copy], games=20, seed=1).cost == 0).all()


def test_a_precision_stops_the_moves_early():
    assert 0 < durak.moves(lineup="pairs,pairs", precision="5%", seed=1).game.max() < 10_000


def test_master_expects_what_happens():
    own = durak.moves(lineup="master,master", games=2000, seed=1)
    fifths = own.groupby(pd.qcut(own.loss_chance, 5), observed=True)[["loss_chance", "loss"]].mean()
    assert fifths.loss.tolist() == pytest.approx(fifths.loss_chance.tolist(), abs=0.04)
    assert durak.moves(lineup="random,random", games=50, seed=1).cost.mean() > 0.02


@both_kinds
def test_a_file_is_the_same_on_any_threads_and_after_an_extension(command, monkeypatch, name):
    monkeypatch.setattr(move_rows, "ROWS_AT_A_TIME", 5000)
    first = command(RUN, "--games", 600, "--threads", 1, "--save-moves", name)
    assert f"{name} will take about" in first.words
    assert first.out == command(RUN, "--games", 600).out
    command(RUN, "--games", 200, "--out", "o")
    command(RUN, "--games", 600, "--out", "o", "--threads", 3, "--save-moves", f"grown-{name}")
    assert Path(name).read_bytes() == Path(f"grown-{name}").read_bytes()


def test_the_files_hold_what_python_gets(command):
    moves = durak.moves(strategies="pairs,master", games=20, seed=1)
    for name in ("m.parquet", "m.csv"):
        command(RUN, "--games", 20, "--save-moves", name)
    pd.testing.assert_frame_equal(pd.read_parquet("m.parquet"), moves)
    from_text = pd.read_csv("m.csv")
    assert from_text.move.fillna("").tolist() == moves.move.tolist()
    assert from_text.loss_chance.tolist() == pytest.approx(moves.loss_chance.tolist())


@both_kinds
def test_a_fault_or_ctrl_c_keeps_the_earlier_file(command, write, monkeypatch, name):
    def stop(jobs, workers, tick):
        raise KeyboardInterrupt

    command(RUN, "--games", 20, "--save-moves", name)
    earlier = Path(name).read_bytes()
    write("bad.py", "def lead(view): return 0")
    failed = command(RUN, "-s", "bad.py", "--save-moves", name)
    assert (failed.status, "durak replay" in failed.err) == (1, True)
    monkeypatch.setattr(execute, "run_jobs", stop)
    stopped = command(RUN, "--save-moves", name)
    assert (stopped.status, f"Nothing was written to {name}" in stopped.err) == (130, True)
    assert Path(name).read_bytes() == earlier
    assert {path.name for path in Path().glob("[!.]*")} == {name, "bad.py"}
    assert [path.suffix for path in Path().glob(".*") if not is_a_lock(path)] == [".json"]


def test_another_kind_of_file_is_not_replaced(command, write):
    command(RUN, "--games", 20, "--save-games", "games.csv")
    for name in ("games.csv", write("mine.csv", "a,b\n1,2\n")):
        before = Path(name).read_bytes()
        assert command(RUN, "--save-moves", name).status == 2
        assert Path(name).read_bytes() == before
    assert command(RUN, "--save-moves", "x.csv", "--save-games", "x.csv").status == 2


def test_what_cannot_fit_is_refused_before_any_game(command, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**9))
    with pytest.raises(durak.InputError, match=r"1\.0 GB of memory is free.*--save-moves"):
        durak.moves(games="10M")
    refused = command(RUN, "--games", "1e12", "--save-moves", "moves.csv")
    assert (refused.status, "its disk has" in refused.words) == (2, True)


@pytest.mark.parametrize("option", ["--save-moves", "--save-games"])
@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_a_file_is_replaced_until_the_user_edits_it(command, option, name):
    for games in (10, 20):
        assert command(RUN, "--games", games, option, name).status == 0
    if name.endswith("csv"):
        pd.read_csv(name).head(3).to_csv(name, index=False)
    else:
        pd.read_parquet(name).head(3).to_parquet(name)
    filtered = Path(name).read_bytes()
    refused = command(RUN, "--games", 20, option, name)
    assert (refused.status, "has been edited" in refused.words) == (2, True)
    assert Path(name).read_bytes() == filtered


def test_a_file_that_is_edited_during_the_run_is_spared_too(command, monkeypatch):
    run_jobs = execute.run_jobs

    def edit_and_play(*arguments):
        Path("m.csv").write_text("mine")
        run_jobs(*arguments)

    monkeypatch.setattr(execute, "run_jobs", edit_and_play)
    assert command(RUN, "--games", 10, "--save-moves", "m.csv").status == 2
    assert Path("m.csv").read_text() == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="limits its address space")
def test_a_limit_on_the_process_counts_as_the_free_memory():
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_AS)
    durak.moves(games=10)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 10**9, before[1]))
    try:
        with pytest.raises(durak.InputError, match=r"B of memory is free.*--save-moves"):
            durak.moves(games="200k")
    finally:
        process.rlimit(psutil.RLIMIT_AS, before)


def test_running_out_of_memory_all_the_same_is_explained(monkeypatch):
    def out_of_memory(*_):
        raise MemoryError

    monkeypatch.setattr("durak.rows.saved_moves.MovesInMemory.table", out_of_memory)
    with pytest.raises(durak.DurakError, match=r"not enough memory.*--save-moves"):
        durak.moves(games=10)
