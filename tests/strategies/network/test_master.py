"""The network's arithmetic, and how `master` plays."""

import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from itertools import product

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SMALL, examples_at, played_out, position, replayed, tables

import durak
from simulator.game.cards import ALL_CARDS, count, deck_of
from simulator.game.house_rules import load_rules
from simulator.game.leads import legal_leads
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.game.shapes import SHAPES, shape_name
from simulator.game.view import View
from simulator.native.vectors import store
from strategies.judge.choices import masters_choices
from strategies.network import inputs
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.inputs import HEAD_ROWS
from strategies.network.layers import (
    FIRST_HEAD_ROW,
    SCALE,
    SHAPE,
    UNITS,
    WIDTH,
    activated,
    load_row,
    network_at,
)
from strategies.network.master import SHIPPED
from strategies.network.measures import longest_lead
from strategies.network.weights import weights_hash
from strategies.registry import fast_built_in, find_all
from strategies.training.curriculum import house_rules
from strategies.training.optimiser import gradient_of

pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.fixture(scope="module")
def samples():
    """The network and some examples, at a few of the tables that `master` learns at."""
    rng, presets = random.Random(2), product(PRESETS.values(), (36, 52), (2, 5))
    return [examples_at(table, 3) for table in [*presets, *(house_rules(rng) for _ in range(60))]]


def plain_logit(weights, example):
    head = weights[FIRST_HEAD_ROW + int(example.head) * HEAD_ROWS :]
    first = np.maximum(weights[example.rows[: example["size"]]].sum(axis=0), 0)
    first *= 1 + weights[example.gates].sum(axis=0)
    second = np.maximum(head[:UNITS] @ first + head[UNITS, :UNITS], 0)
    return second @ head[UNITS + 1, :UNITS] + head[UNITS + 1, UNITS]


def test_whole_numbers_give_the_networks_values_and_every_input_is_in_range(samples):
    for weights, examples in samples:
        heads = range(FIRST_HEAD_ROW, FIRST_HEAD_ROW + inputs.HEADS * inputs.HEAD_ROWS)
        assert examples["rows"].max() < inputs.rows_of(inputs.LAYOUT)
        assert not np.isin(examples["rows"], heads).any()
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
        head = FIRST_HEAD_ROW + int(example.head) * HEAD_ROWS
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


def test_a_huge_hand_gets_a_bounded_choice():
    rules = load_rules(
        {"base": "perevodnoy", "leads": list(map(shape_name, SHAPES)), "attack_limit": 52}
    )
    deck = card_codes(ALL_CARDS)
    game = position(rules, [deck[:44], deck[44:]], deck=52)
    assert len(masters_choices(game)) == MOST_CANDIDATES
    assert played_out(game, rules, find_all(["master", "master"])).result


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
@pytest.mark.parametrize("name", ["master:nodes=1000000", "master:nodes=1000000:think=0.01"])
def test_with_nodes_it_plays_endings_exactly(name):
    rules, lineup, seen = PRESETS["classic"], find_all([name] * 2), set()
    for deal in range(1, 30):
        hands = replayed(rules, 16, lineup, 1, deal).hands
        best = durak.advise(hands[0], opponent=hands[1], trump="S", stock=0).table.iloc[0]
        start = position(rules, hands)
        start.shown = ALL_CARDS
        assert (played_out(start, rules, lineup).result["winner"] == 1) == bool(best.win)
        seen.add(best.win)
    assert seen == {0, 1}


def test_the_shipped_file_is_small_and_no_default_draws_on_it():
    assert SHIPPED.stat().st_size < 5_000_000
    assert not {"master", "grandmaster", "search"} & set(fast_built_in())


def test_master_travels_without_its_weights_and_refuses_other_ones():
    (master,) = find_all(["master"])
    assert len(sent := pickle.dumps(master)) < 10_000
    assert weights_hash(pickle.loads(sent).weights_at([])) == master.source_hash
    with pytest.raises(durak.DurakError, match="other weights for master"):
        replace(master, source_hash="0").data_for(Setting(PRESETS["classic"], 36, 2))
