"""The curriculum, self-play and the steps of training."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from support import examples_at

from simulator.game.house_rules import load_rules
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from strategies.network import inputs
from strategies.network.layers import SHAPE
from strategies.network.master import SHIPPED_TEAMS, SHIPPED_TRUMPS, shipped_parts, shipped_weights
from strategies.network.measures import size_class
from strategies.network.traits import (
    PARTS,
    SOLO_PARTS,
    TRUMP_PARTS,
    parts_to_train,
    traits_of,
    traits_of_each,
)
from strategies.network.weights import at_setting
from strategies.training.curriculum import (
    house_rules,
    master_curriculum,
    setups_of,
    trump_curriculum,
)
from strategies.training.parts import add_up, share_out
from strategies.training.trainer import Trainer


def traits_at(variant, deck=36, players=2):
    return traits_of(load_rules(variant).setup(deck, players))


def test_every_part_is_met_in_the_curriculum_and_is_shipped():
    rng = random.Random(2)
    tables = [Setting(rules, 36, 2) for rules in PRESETS.values()]
    tables += (house_rules(rng) for _ in range(1000))
    assert parts_to_train(traits_of_each(setups_of(tables))) == list(SOLO_PARTS)
    assert set(shipped_weights().weights) == set(SOLO_PARTS)
    assert parts_to_train(traits_of_each(setups_of(trump_curriculum(4)))) == list(TRUMP_PARTS)
    assert set(shipped_parts(SHIPPED_TEAMS, SHIPPED_TRUMPS)) == set(PARTS)


def test_training_starts_from_the_same_networks_and_leaves_other_parts_alone():
    start, tables = (
        shipped_weights().weights,
        [Setting(PRESETS["classic"], deck, 2) for deck in (36, 52)],
    )
    trainer = Trainer(start, tables, [], 1024, 1, is_from_scratch=False)
    state = trainer.first_state()
    for deck in (36, 52):
        own = traits_at("classic", deck)
        change = at_setting(state.laid_over(start), own) - at_setting(start, own)
        assert np.abs(change).max() < 0.02
    with ThreadPoolExecutor(1) as threads:
        list(trainer.rounds(state, range(1024), threads))
    trained = state.laid_over(start)
    changed = [
        needs for needs in start if not np.array_equal(trained[needs].values, start[needs].values)
    ]
    assert sorted(changed) == sorted(state.parts)


def test_a_change_is_shared_equally_among_the_chosen_parts():
    fixed, wanted, total, *own = np.random.default_rng(1).normal(0, 0.1, (6, *SHAPE)).astype("f4")
    parts, chosen = np.array(own), np.array([0, 2])
    share_out(fixed, parts, chosen, wanted)
    add_up(fixed, parts, chosen, total)
    assert np.allclose(total, wanted, atol=1e-6)
    assert np.allclose(parts[0] - own[0], parts[2] - own[2], atol=1e-6)
    assert np.array_equal(parts[1], own[1])


def test_the_curriculum_favours_the_house_rules_that_are_farthest_from_the_presets(monkeypatch):
    def shares(tables):
        kinds = [
            (rules.hand_size == 3, rules.passing != "none" and rules.throw_in == "none")
            for rules, _, _ in tables
        ]
        return np.mean(kinds, axis=0)

    monkeypatch.setattr("strategies.training.curriculum._HOUSE_RULES", (2000, 0))
    rng = random.Random(1)
    drawn = [house_rules(rng) for _ in range(2000)]
    assert (shares(master_curriculum(1)[-2000:]) > 1.2 * shares(drawn)).all()


pytestmark = pytest.mark.usefixtures("without_pictures")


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


def test_the_curriculum_has_every_table_of_every_preset(monkeypatch):
    monkeypatch.setattr("strategies.training.curriculum._HOUSE_RULES", (30, 20))
    every = product(PRESETS.values(), (36, 52), range(2, 8))
    dealt = {table for table in every if not table[0].obstacle(*table[1:])}
    assert set(master_curriculum(1)[:-50]) == dealt


def test_training_games_that_go_in_circles_soon_stall():
    patient = load_rules("perevodnoy:stall_limit=5000")
    assert setups_of([Setting(patient, 36, 2), Setting(patient, 36, 3)])[
        "stall_limit"
    ].tolist() == [10, 10]
