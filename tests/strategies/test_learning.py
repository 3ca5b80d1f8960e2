"""The network, its training and its file."""

import io
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ONE_TABLE, ROOT, SMALL, position, tables

import durak
from reports.runs import course
from reports.runs.safe_files import FileInUse
from simulator.game.cards import ALL_CARDS, count, deck_of
from simulator.game.house_rules import load_rules
from simulator.game.leads import legal_leads
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.shapes import SHAPES, shape_name
from simulator.game.state import Game
from simulator.game.view import View
from simulator.native.vectors import store
from simulator.players.transcript import play_out, replay_deal
from strategies.learning import inputs
from strategies.learning.candidates import MOST_CANDIDATES
from strategies.learning.descent import gradient_of
from strategies.learning.master import SHIPPED, shipped_shelf, shipped_weights
from strategies.learning.measures import longest_lead, size_class
from strategies.learning.network import (
    HEAD_ROWS,
    SCALE,
    SHAPE,
    UNITS,
    WIDTH,
    activated,
    blank_networks,
    load_row,
    network_at,
)
from strategies.learning.self_play import Example, play_for_examples
from strategies.learning.sharing import add_up_for_play
from strategies.learning.spread import house_rules, setups_of, wide_spread
from strategies.learning.traits import traits_of
from strategies.learning.weights import at_table, weights_hash
from strategies.learning.weights_file import Schooling, read_weights
from strategies.registry import fast_built_in, find_all
from strategies.search.advice import _scored

QUICK = {"games": 1500, "seed": 1}


pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.fixture(scope="module")
def samples():
    """The network and some examples, at a few of the tables that `master` learns at."""
    rng, presets = random.Random(2), product(PRESETS.values(), (36, 52), (2, 5))
    return [examples_at(table, 3) for table in [*presets, *(house_rules(rng) for _ in range(60))]]


def examples_at(table, games, hoarding=0):
    game, network, room = Game.blank(), blank_networks(1)[0], Example.array(200 * games)
    game.setup = table[0].setup(*table[1:])
    weights = at_table(shipped_weights().weights, traits_of(game.setup))
    add_up_for_play(weights, weights[None], np.zeros(0, np.int64), network)
    given = game, np.zeros((0, 0), np.int64), network.ctypes.data
    return weights, room[: play_for_examples(*given, 0, hoarding, 1, 1, games, room)]


def plain_logit(weights, example):
    head = weights[inputs.INPUTS + int(example.head) * HEAD_ROWS :]
    first = np.maximum(weights[example.rows[: example["size"]]].sum(axis=0), 0)
    first *= 1 + weights[example.gates].sum(axis=0)
    second = np.maximum(head[:UNITS] @ first + head[UNITS, :UNITS], 0)
    return second @ head[UNITS + 1, :UNITS] + head[UNITS + 1, UNITS]


def test_whole_numbers_give_the_networks_values_and_every_input_is_in_range(samples):
    for weights, examples in samples:
        assert examples["rows"].max() < inputs.INPUTS
        assert examples["size"].max() <= inputs.MOST_ROWS
        values = [1 / (1 + np.exp(-plain_logit(weights, each))) for each in examples]
        assert examples["best"] == pytest.approx(values, abs=0.003)


def test_a_unit_that_outgrows_16_bits_stops_near_the_limit():
    @numba.njit
    def activate(rows):
        own = network_at(rows.ctypes.data)
        store(own, 0, activated(load_row(own, 0), load_row(own, WIDTH)))

    rows = np.random.default_rng(1).integers([[0], [-5000]], [[32_000], [5000]], (2, WIDTH), "i2")
    exact = rows.prod(axis=0) // SCALE
    fits = np.abs(exact) < 2**15
    activate(rows)
    assert np.array_equal(rows[0, fits], exact[fits])
    assert set(np.sign(exact[~fits])) == {-1, 1}
    assert (rows[0, ~fits] * np.sign(exact[~fits]) > 32_700).all()


def test_gradients_agree_with_finite_differences(samples):
    rng = np.random.default_rng(1)

    def loss(example):
        logit = plain_logit(weights, example)
        return np.logaddexp(0, logit) - example.target * logit

    for exact, examples in samples[::5]:
        example = examples[rng.integers(len(examples))]
        weights = exact + rng.normal(0, 0.01, SHAPE)  # Off the kinks that whole numbers can sit on.
        gradient = np.zeros(SHAPE, np.float32)
        gradient_of(weights.astype(np.float32), gradient, example)
        head = inputs.INPUTS + int(example.head) * HEAD_ROWS
        rows = [*example.rows[: example["size"]], *example.gates, *range(head, head + HEAD_ROWS)]
        assert set(np.flatnonzero(gradient.any(axis=1))) <= set(rows)
        for place in (
            (row, column) for row in rows[::3] + rows[-2:] for column in range(UNITS + 2)
        ):
            before, losses = weights[place], []
            for weights[place] in (before + 1e-6, before - 1e-6, before):
                losses.append(loss(example))
            assert gradient[place] == pytest.approx(
                (losses[0] - losses[1]) / 2e-6, abs=1e-4, rel=1e-3
            )


def test_hoarding_shows_training_the_huge_hands_that_plain_play_does_not():
    def share_of_huge_hands(found):
        places = found["gates"].astype(int) - inputs.OWN_SIZE_GATE.first
        own = places[(places >= 0) & (places < inputs.SITUATIONS * inputs.SIZES)]
        return np.mean(own % inputs.SIZES >= size_class(20))

    plain, hoarded = (
        examples_at((PRESETS["podkidnoy"], 36, 2), 200, rate)[1] for rate in (0, 2000)
    )
    assert share_of_huge_hands(hoarded) > max(0.02, 3 * share_of_huge_hands(plain))
    assert not plain["is_exploring"].any()
    # While one seat hoards, only its own moves are kept.
    forced = np.flatnonzero(hoarded["is_exploring"][1:] & hoarded["is_exploring"][:-1])
    assert np.mean(hoarded["seat"][forced] == hoarded["seat"][forced + 1]) > 0.9


@given(tables(), st.randoms(use_true_random=False))
def test_the_longest_lead_is_the_longest_legal_one(table, rng):
    rules, deck, _ = table
    cards = card_codes(deck_of(deck))
    dealt = rng.sample(cards, min(deck, 12))
    split = rng.randint(1, len(dealt) - 1)
    game = position(replace(rules, opening_limit="none"), [dealt[:split], dealt[split:]], deck=deck)
    view = View(game)
    longest = max(map(count, legal_leads(view)))
    assert longest_lead(view, view.hand, view.cards_held(2)) == longest


def test_the_spread_has_every_table_of_every_preset(monkeypatch):
    monkeypatch.setattr("strategies.learning.spread._HOUSE_RULES", (30, 20))
    every = product(PRESETS.values(), (36, 52), range(2, 8))
    dealt = {table for table in every if not table[0].obstacle(*table[1:])}
    assert set(wide_spread(1)[:-50]) == dealt


def test_training_games_that_go_in_circles_soon_stall():
    patient = load_rules("perevodnoy:stall_limit=5000")
    assert setups_of([(patient, 36, 2), (patient, 36, 3)])["stall_limit"].tolist() == [10, 10]


def test_a_huge_hand_gets_a_bounded_choice():
    rules = load_rules(
        {"base": "perevodnoy", "leads": list(map(shape_name, SHAPES)), "attack_limit": 52}
    )
    deck = card_codes(ALL_CARDS)
    game = position(rules, [deck[:44], deck[44:]], deck=52)
    assert len(_scored(game, shipped_shelf(), False)[0]) == MOST_CANDIDATES
    assert play_out(game, rules, find_all(["master", "master"])).fault is None


@pytest.mark.slow
def test_it_plays_the_same_games_without_vector_instructions():
    line = f"print(durak.run(lineup='master,pairs', **{SMALL}).table.mean_bouts[0])"
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    said = subprocess.check_output([sys.executable, "-c", f"import durak; {line}"], env=plain)
    assert float(said) == durak.run(lineup="master,pairs", **SMALL).table.mean_bouts[0]


@pytest.mark.parametrize("variant", PRESETS)
def test_master_beats_expert_and_slips_weaken_it(variant):
    table = durak.run(
        "master,expert", variant=variant, players="2,4", deck=36, games=6000, seed=1
    ).table
    own = table[table.strategy == "master"]
    assert (own.loss_high < own.fair_loss).all()
    slipping = durak.run("master:slips=0.25,master", **SMALL | {"variant": variant}).table
    assert slipping.loss_low[0] > 0.55


@pytest.mark.parametrize("variant", PRESETS)
def test_three_masters_with_a_big_deck_seldom_take_in_circles(variant):
    table = durak.run(lineup=["master"] * 3, variant=variant, deck=52, games=1000, seed=1).table
    assert table.stall_rate[0] < 0.05


@pytest.mark.slow
def test_with_nodes_it_plays_endings_exactly():
    rules, lineup, seen = PRESETS["classic"], find_all(["master:nodes=1000000"] * 2), set()
    for deal in range(1, 30):
        hands = replay_deal(rules, 16, lineup, 1, deal).hands
        best = durak.advise(hands[0], opponent=hands[1], trump="S", stock=0).table.iloc[0]
        start = position(rules, hands)
        start.shown = ALL_CARDS
        assert (play_out(start, rules, lineup).result["winner"] == 1) == bool(best.win)
        seen.add(best.win)
    assert seen == {0, 1}


def test_the_shipped_file_is_small_and_no_default_draws_on_it():
    assert SHIPPED.stat().st_size < 5_000_000
    assert not {"master", "search"} & set(fast_built_in())


def test_master_travels_without_its_weights_and_refuses_other_ones():
    (master,) = find_all(["master"])
    assert len(sent := pickle.dumps(master)) < 10_000
    assert weights_hash(pickle.loads(sent).weights) == master.source_hash
    with pytest.raises(durak.DurakError, match="other weights for master"):
        replace(master, source_hash="0").decisions(is_open=False)


def test_it_learns_from_scratch_and_finds_a_weakness():
    result = durak.learn("new.npz", start="scratch", against="hoarder", games="20k", seed=1)
    exam = result.table.set_index("opponent")
    assert list(exam.index) == ["its untrained start", "expert", "hoarder"]
    assert (exam.gain_low.drop("expert") > 0).all()
    curve = result.tables["curve"]
    assert curve.loss_high.iloc[-1] < curve.loss_low.iloc[0]
    assert "how exploitable it is" in result.verdict
    assert list(result.figures) == ["learning_curve"]
    assert [path.name for path in Path().iterdir()] == ["new.npz"]


def test_the_file_is_the_same_at_any_thread_count_and_after_a_stop(command, monkeypatch):
    line = "learn --variant classic,perevodnoy --players 2-3 --games 3000 --format csv"
    whole = command(line, "one.npz", "--threads", 1, "--seed", 1)
    write_whole = course.write_whole

    def stop_after_writing(path, content):
        write_whole(path, content)
        if read_weights(str(path)).games_done > 1000:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(course, "write_whole", stop_after_writing)
        patch.setattr(course, "CHECKPOINT_SECONDS", 0)
        patch.setattr(course, "PAUSE_IN_WRITES", 0)
        stopped = command(line, "three.npz", "--threads", 3, "--seed", 1)
    assert (stopped.status, "goes on from three.npz" in stopped.err) == (130, True)
    played = command(f"run -s three.npz {ONE_TABLE} --games 10")
    assert (played.status, "three.npz is unfinished" in played.err) == (0, True)
    resumed = command(line, "three.npz", "--threads", 3)
    assert "Learned from 1,976 games" in resumed.words
    assert Path("one.npz").read_bytes() == Path("three.npz").read_bytes()
    assert resumed.table.loss_share.equals(whole.table.loss_share)


def test_ctrl_c_keeps_the_last_stage_though_no_checkpoint_was_due(monkeypatch):
    monkeypatch.setattr(course, "CHECKPOINT_SECONDS", 1000)
    plan, kept = Schooling(((PRESETS["classic"], 36, 2),), 3000, 1, "scratch"), []

    def tick(games):
        if games > 2000:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as threads, pytest.raises(KeyboardInterrupt):
        course.train(course.at_the_start(plan, None), kept.append, [], threads, tick)
    assert [file.games_done for file in kept] == [256, 1792]
    assert weights_hash(kept[-1].state.laid_over({})) == weights_hash(kept[-1].weights)


def test_a_training_is_kept_within_a_stage_and_goes_on_to_the_same_weights(monkeypatch):
    monkeypatch.setattr(course, "STAGES", 2)
    monkeypatch.setattr(course, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(course, "PAUSE_IN_WRITES", 0)
    plan, kept = Schooling(((PRESETS["classic"], 36, 2),), 2000, 1, "scratch"), []

    def trained(file, keep):
        with ThreadPoolExecutor(2) as threads:
            return course.train(file, keep, [], threads, lambda _: None).to_bytes()

    whole = trained(course.at_the_start(plan, None), kept.append)
    assert [file.games_done for file in kept] == [*range(256, 2000, 256), 2000]
    for stopped in kept[1], kept[5]:
        Path("x.npz").write_bytes(stopped.to_bytes())
        assert trained(read_weights("x.npz"), lambda _: None) == whole


def test_a_scanner_that_holds_the_file_does_not_end_the_training(monkeypatch):
    write_whole, refusals = course.write_whole, [FileInUse()]

    def write_unless_held(path, content):
        if refusals:
            raise refusals.pop()
        write_whole(path, content)

    monkeypatch.setattr(course, "write_whole", write_unless_held)
    durak.learn("a.npz", **QUICK)
    assert (refusals, read_weights("a.npz").is_finished) == ([], True)


def test_an_early_ctrl_c_says_that_the_old_file_is_still_there(command, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    before = Path(shutil.copy(ROOT / "tests/stored/weights-1/sample.npz", "a.npz")).read_bytes()
    monkeypatch.setattr(course, "Trainer", stop)
    assert "Nothing was saved yet, so a.npz is as it was." in command("learn a.npz --overwrite").err
    assert Path("a.npz").read_bytes() == before


def test_another_training_or_another_file_is_not_replaced_unasked(command, write):
    durak.learn("a.npz", **QUICK)
    write("notes.npz", "mine")
    for line, cause in {
        "learn a.npz --games 99": "--games 1500",
        "learn a.npz --games 1500 --players 3": "other tables",
        "learn a.npz --start a.npz --overwrite": "another file",
        "learn notes.npz --overwrite": "not written by durak learn",
        "learn b.npz --start pairs": "master, scratch or an .npz file",
        "learn b.txt": "ends in .npz",
    }.items():
        refused = command(line)
        assert (refused.status, cause in refused.err) == (2, True), refused.err
    assert sorted(path.name for path in Path().iterdir()) == ["a.npz", "notes.npz"]
    assert durak.learn("b.npz", start="a.npz", **QUICK).table.opponent[0] == "a"


def test_an_opponents_fault_is_named(write):
    write("bad.py", "def lead(view): return 0")
    with pytest.raises(durak.StrategyError, match="bad made an illegal lead"):
        durak.learn("a.npz", against="bad.py", **QUICK)


def test_new_weights_stop_only_the_runs_that_used_the_old_ones(command):
    durak.learn("a.npz", **QUICK)
    lines = {
        name: f"run -s {name} -s pairs {ONE_TABLE} --out {name[0]}"
        for name in ("a.npz:slips=0.1", "master")
    }
    assert [command(line, "--games", 100).status for line in lines.values()] == [0, 0]
    durak.learn("a.npz", **QUICK | {"seed": 2}, overwrite=True)
    refused, extended = (command(line, "--games", 200) for line in lines.values())
    assert ("other weights for a:slips=0.1" in refused.err, extended.status) == (True, 0)
    Path("a.npz").unlink()
    assert "trained from master for 1,500 games" in durak.report("a").read_text(encoding="utf-8")


def test_far_rules_get_a_note():
    def notes(player, **table):
        return " ".join(durak.run(player, **SMALL | {"games": 10} | table).notes)

    durak.learn("a.npz", **QUICK)
    assert "learned nothing like" not in notes("a.npz", variant="five") + notes(
        "master", variant="transfer"
    )
    assert "a.npz learned nothing like podkidnoy" in notes("a.npz", variant="podkidnoy")
    assert "master learned nothing like" in notes("master", deck=12)


def repacked(**changes):
    with np.load(SHIPPED) as arrays:
        about = json.loads(arrays["about"].item()) | changes.pop("about", {})
        np.savez(file := io.BytesIO(), **{**arrays, "about": json.dumps(about), **changes})
    return file.getvalue()


def one_row(row=5, extra=b"", parts=(0,)):
    content = zlib.compress(row.to_bytes(2, "little") + bytes([1] * 65) + extra)
    sizes = np.array([[needs, len(content)] for needs in parts])
    return repacked(parts=sizes, weights=np.frombuffer(content * len(parts), np.uint8))


def test_a_file_needs_only_the_rows_that_are_not_zero(command):
    Path("x.npz").write_bytes(one_row())
    assert command(f"run -s x.npz {ONE_TABLE} --games 10").status == 0


def zip_bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights.npy", bytes(70_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: SHIPPED.read_bytes()[:-500], "damaged"),
        (
            lambda: SHIPPED.read_bytes()[:9000] + b"12345678" + SHIPPED.read_bytes()[9008:],
            "damaged",
        ),
        (lambda: b"", "damaged"),
        (lambda: repacked(weights=np.zeros((3, 3), np.int16)), "damaged"),
        (lambda: repacked(weights=np.full(SHAPE[0], None)), "damaged"),
        (lambda: repacked(parts=np.array([[0, 50]])), "damaged"),
        (lambda: repacked(about={"games": 2, "games_done": 1}), "damaged"),
        (lambda: one_row(row=SHAPE[0]), "damaged"),
        (lambda: one_row(extra=b"1"), "damaged"),
        (lambda: one_row(extra=bytes(67 * 10**5)), "damaged"),
        (lambda: one_row(parts=[0] * 1000), "damaged"),
        (lambda: one_row(parts=[0, 1 << 50]), "damaged"),
        (lambda: repacked(about={"tables": [1]}), "damaged"),
        (lambda: repacked(about={"format": 2}), "newer release"),
        (lambda: repacked(about={"tables": [{"rules": {"jokers": "no"}}]}), "newer release"),
        (zip_bomb, "limit of 64 MB"),
    ],
)
def test_a_bad_file_is_refused_clearly(command, content, cause):
    Path("x.npz").write_bytes(content())
    refused = command(f"run -s x.npz {ONE_TABLE} --games 10")
    assert (refused.status, cause in refused.err, refused.err.count("\n")) == (2, True, 1)


def test_a_stored_file_of_every_format_plays_as_it_did():
    (file,) = (ROOT / "tests" / "stored").glob("weights-*/sample.npz")
    table = durak.run(lineup=[file, "pairs"], **SMALL | {"variant": "perevodnoy"}).table
    assert table.wins.tolist() == json.loads(file.with_name("wins.json").read_text())
