"""A setting's network as the sum of the parts for its traits."""

import pickle

import numpy as np
import pytest
from support import position

import durak
from simulator.game.house_rules import load_rules
from simulator.game.rules import PRESETS
from strategies.judge.choices import logits_of, masters_choices
from strategies.network import traits
from strategies.network import weights as weights_module
from strategies.network.layers import SCALE, SHAPE, blank_networks
from strategies.network.master import shipped_weights
from strategies.network.traits import applies, parts_to_train, traits_of
from strategies.network.weights import Part, in_floats, network_for, weights_hash
from strategies.training.parts import add_up_for_play

HANDS = [["6C", "6D", "9H", "KC", "AS"], ["7C", "8D", "9C", "QH", "7S"]]


def traits_at(variant, deck=36, players=2):
    return traits_of(load_rules(variant).setup(deck, players))


@pytest.mark.parametrize(
    ("variant", "has", "lacks"),
    [
        ("classic", "FIXED_ATTACK HAND_OF_FIVE PAIR PAIR_AND_SPARE LIKE_A_PRESET", "SIX_CARDS"),
        ("simple", "SELDOM_SEVERAL HAND_OF_SIX", "PAIR LIKE_A_PRESET"),
        ("classic:leads=1/3", "SELDOM_SEVERAL", "BY_GROUPS"),
        ("podkidnoy", "BY_GROUPS", "SELDOM_SEVERAL BY_SPARES"),
        ("five", "BY_SPARES", "BY_GROUPS PAIR"),
        ("classic:leads=1/2+1/1+1+1", "BY_LOOSE_CARDS THREE_LOOSE_CARDS", "BY_SPARES"),
        ("prostoy:hand_size=1", "PARTIAL_DEFENCE HAND_OF_THREE", "HAND_OF_FOUR"),
        ("classic:hand_size=8", "HAND_OF_SEVEN HAND_OF_EIGHT", "SMALL_DECK"),
        ("classic:attack_limit=2", "PAIR", "LIMIT_OF_TWO PAIR_AND_SPARE"),
        ("perevodnoy", "THROWING_IN PASSING GROWING_ATTACK LIKE_A_PRESET", "HIGH_LIMIT"),
        ("podkidnoy:attack_limit=52", "HIGH_LIMIT NO_PASSING", "LIKE_A_PRESET"),
        ("podkidnoy:refill=defender_first", "DEFENDER_DRAWS_FIRST", "NOTHING_AFTER_A_TAKE"),
        ("podkidnoy:after_take=nothing", "NOTHING_AFTER_A_TAKE", "DEFENDER_DRAWS_FIRST"),
    ],
)
def test_the_traits_of_rules(variant, has, lacks):
    named = [*has.split(), *lacks.split()]
    assert [name for name in named if traits_at(variant) & getattr(traits, name)] == has.split()


@pytest.mark.parametrize(
    ("variant", "change"),
    [
        ("classic", "after_take=nothing"),
        ("classic", "attack_limit=9"),
        ("podkidnoy:hand_size=5", "throw_in=attacker"),
    ],
)
def test_a_rule_that_changes_nothing_for_two_changes_no_score(variant, change):
    both = (variant, f"{variant}:{change}")
    games = (position(load_rules(each), HANDS) for each in both)
    own, changed = (logits_of(game, masters_choices(game)) for game in games)
    assert np.array_equal(own, changed)


def test_only_the_parts_that_tell_the_tables_apart_are_trained():
    def parts(*tables):
        return parts_to_train(np.array([traits_at(*table) for table in tables]))

    assert parts(("podkidnoy", 36, 3)) == [traits.EVERY_SETTING]
    assert parts(("classic", 36, 3), ("classic", 52, 3)) == [
        traits.EVERY_SETTING,
        traits.LARGE_DECK | traits.FIXED_ATTACK,
    ]


def test_a_part_is_rounded_to_half_a_step_and_keeps_no_empty_row():
    exact = np.random.default_rng(1).normal(0, np.resize([0.01, 0.5, 0], SHAPE[0]), SHAPE[::-1]).T
    part = Part.of(exact.astype("f4"))
    assert np.array_equal(part.rows, np.flatnonzero(exact.any(axis=1)))
    errors = np.abs(in_floats(part) - exact).max(axis=1)[part.rows]
    assert (errors * SCALE <= part.steps / 2 + 1e-3).all()
    assert part.steps[::2].max() == 1


def test_weights_travel_compressed_and_arrive_the_same():
    weights = shipped_weights().weights
    assert len(sent := pickle.dumps(weights)) < 5_000_000
    assert weights_hash(pickle.loads(sent)) == weights_hash(weights)


def test_play_and_training_add_up_the_same_network():
    weights, own, network = shipped_weights().weights, traits_at("classic"), blank_networks(1)[0]
    parts = np.array([in_floats(part) for needs, part in weights.items() if applies(needs, own)])
    add_up_for_play(np.zeros_like(parts[0]), parts, np.arange(len(parts)), network)
    assert np.array_equal(network_for(weights, PRESETS["classic"].setup(36, 2)), network)


def test_play_keeps_its_networks_when_the_cache_drops_them(monkeypatch):
    options = {"variant": "classic,five,podkidnoy", "players": 2, "games": 400, "seed": 1}
    usual = durak.compare(strong="master", **options).table
    monkeypatch.setattr(weights_module, "_sum_for_play", weights_module._sum_for_play.__wrapped__)
    assert durak.compare(strong="master", **options).table.equals(usual)
