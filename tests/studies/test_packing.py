"""Rounding the shipped weights to fit."""

import random
from functools import partial

import numpy as np
import pytest
from packing import packed
from sensitivity import add_gradients_of_gaps
from support import position

from simulator.game.cards import deck_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.players.roster import Addresses
from strategies.judge.choices import legal_choices, logits_of
from strategies.network import traits
from strategies.network.inputs import HAND_SIZE_GATE
from strategies.network.layers import SHAPE, blank_networks
from strategies.network.master import shipped_weights
from strategies.network.traits import traits_of
from strategies.network.weights import Part, at_setting, in_floats, network_for
from strategies.training.parts import add_up_for_play
from strategies.training.self_play import USUAL_HOARDING, Example, play_for_examples


def traits_at(variant, deck=36, players=2):
    return traits_of(load_rules(variant).setup(deck, players))


@pytest.mark.slow
def test_packing_fits_the_size_and_errs_less_than_rounding_every_row_alike(monkeypatch):
    table = Setting(PRESETS["classic"], 36, 2)
    exact = at_setting(shipped_weights().weights, traits_at("classic"))
    (small,) = packed({0: Part.of(exact)}, [table] * 20, 100_000, {}).values()
    assert 95_000 < len(small.compressed) <= 100_000
    alike = (Part.of(exact, step) for step in range(250, 0, -10))
    larger = next(part for part in alike if len(part.compressed) > 100_000)
    rng, deck = random.Random(1), card_codes(deck_of(36))
    deals = (rng.sample(deck, 10) for _ in range(100))
    games = [position(table[0], [cards[:5], cards[5:]]) for cards in deals]

    def scores(part):
        network = partial(network_for, {0: part})
        monkeypatch.setattr("strategies.judge.choices.shipped_network", network)
        by_game = (np.array([*logits_of(game, legal_choices(game)).values()]) for game in games)
        return np.concatenate([each - each.mean() for each in by_game])

    right = scores(Part.of(exact))
    assert np.std(scores(small) - right) < np.std(scores(larger) - right)


@pytest.mark.slow
def test_in_packing_a_general_part_makes_up_for_one_that_applies_at_the_same_tables():
    tables = [Setting(PRESETS["classic"], 36, 2)] * 20
    exact = at_setting(shipped_weights().weights, traits_at("classic"))
    noise = np.random.default_rng(1).normal(0, 0.01, SHAPE).astype("f4") * (exact != 0)
    halves = {0: Part.of(exact / 2 + noise), traits.TWO_PLAYERS: Part.of(exact / 2 - noise)}
    general, special = packed(halves, tables, 100_000, {}).values()
    assert len(special.compressed) < len(general.compressed) / 3
    together, alone = in_floats(general, special), in_floats(general)
    rows = general.rows[general.steps <= np.median(general.steps)]
    assert np.std((together - exact)[rows]) < np.std((alone - exact / 2)[rows]) / 3


@pytest.mark.slow
def test_the_rows_of_moves_that_are_never_made_are_at_stake_too():
    game, room, network = GameState.blank(), Example.array(5000), blank_networks(1)[0]
    game.setup, nobody = PRESETS["classic"].setup(36, 2), Addresses.array(0)
    exact = at_setting(shipped_weights().weights, traits_at("classic"))
    add_up_for_play(exact, exact[None], np.zeros(0, np.int64), network)
    gradient, address = np.zeros_like(exact), network.ctypes.data
    played = room[: play_for_examples(game, nobody, address, 0, USUAL_HOARDING, 1, 1, 20, room)]
    met = {row for each in played for row in each["rows"][: each["size"]]}
    add_gradients_of_gaps(game, address, exact, gradient, 1, 20, room[-1])
    at_stake = set(np.flatnonzero(gradient[: HAND_SIZE_GATE.first].any(axis=1)))
    assert len(at_stake - met) > 200 > len(met - at_stake)
