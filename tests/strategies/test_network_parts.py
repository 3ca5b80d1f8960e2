"""A table's network as the sum of the parts for its traits."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from support import position

from simulator.game.cards import deck_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.state import Game
from strategies.learning import traits
from strategies.learning.inputs import HAND_SIZE_GATE
from strategies.learning.master import shipped_weights
from strategies.learning.network import SCALE, SHAPE, blank_networks
from strategies.learning.packing import packed
from strategies.learning.self_play import USUAL_HOARDING, Example, play_for_examples
from strategies.learning.sharing import add_up, add_up_for_play, share_out
from strategies.learning.shelf import Shelf
from strategies.learning.spread import house_rules, setups_of, wide_spread
from strategies.learning.stakes import add_gradients_of_gaps
from strategies.learning.training import Trainer
from strategies.learning.traits import PARTS, applies, parts_to_train, traits_of, traits_of_each
from strategies.learning.weights import Part, at_table, in_floats, weights_hash
from strategies.search.advice import _scored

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
    shelf, both = Shelf(shipped_weights().weights), (variant, f"{variant}:{change}")
    own, changed = (_scored(position(load_rules(each), HANDS), shelf, False)[1] for each in both)
    assert np.array_equal(own, changed)


def test_every_part_is_met_in_the_spread_and_is_shipped():
    rng = random.Random(2)
    tables = [*product(PRESETS.values(), [36], [2]), *(house_rules(rng) for _ in range(1000))]
    assert parts_to_train(traits_of_each(setups_of(tables))) == list(PARTS)
    assert set(shipped_weights().weights) == set(PARTS)


def test_only_the_parts_that_tell_the_tables_apart_are_trained():
    def parts(*tables):
        return parts_to_train(np.array([traits_at(*table) for table in tables]))

    assert parts(("podkidnoy", 36, 3)) == [traits.EVERY_TABLE]
    assert parts(("classic", 36, 3), ("classic", 52, 3)) == [
        traits.EVERY_TABLE,
        traits.LARGE_DECK | traits.FIXED_ATTACK,
    ]


def test_training_starts_from_the_same_networks_and_leaves_other_parts_alone():
    start, tables = shipped_weights().weights, [(PRESETS["classic"], deck, 2) for deck in (36, 52)]
    trainer = Trainer(start, tables, [], 1024, 1, is_from_scratch=False)
    state = trainer.first_state()
    for deck in (36, 52):
        own = traits_at("classic", deck)
        change = at_table(state.laid_over(start), own) - at_table(start, own)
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


@pytest.mark.slow
def test_packing_fits_the_size_and_errs_less_than_rounding_every_row_alike():
    table = (PRESETS["classic"], 36, 2)
    exact = at_table(shipped_weights().weights, traits_at("classic"))
    (small,) = packed({0: Part.of(exact)}, [table] * 20, 100_000).values()
    assert 95_000 < len(small.compressed) <= 100_000
    alike = (Part.of(exact, step) for step in range(250, 0, -10))
    larger = next(part for part in alike if len(part.compressed) > 100_000)
    rng, deck = random.Random(1), card_codes(deck_of(36))
    deals = (rng.sample(deck, 10) for _ in range(100))
    games = [position(table[0], [cards[:5], cards[5:]]) for cards in deals]

    def scores(part):
        shelf = Shelf({0: part})
        by_game = (_scored(game, shelf, True)[1] for game in games)
        return np.concatenate([each - each.mean() for each in by_game])

    right = scores(Part.of(exact))
    assert np.std(scores(small) - right) < np.std(scores(larger) - right)


@pytest.mark.slow
def test_in_packing_a_general_part_makes_up_for_one_that_applies_at_the_same_tables():
    tables = [(PRESETS["classic"], 36, 2)] * 20
    exact = at_table(shipped_weights().weights, traits_at("classic"))
    noise = np.random.default_rng(1).normal(0, 0.01, SHAPE).astype("f4") * (exact != 0)
    halves = {0: Part.of(exact / 2 + noise), traits.TWO_PLAYERS: Part.of(exact / 2 - noise)}
    general, special = packed(halves, tables, 100_000).values()
    assert len(special.compressed) < len(general.compressed) / 3
    together, alone = in_floats(general, special), in_floats(general)
    rows = general.rows[general.steps <= np.median(general.steps)]
    assert np.std((together - exact)[rows]) < np.std((alone - exact / 2)[rows]) / 3


@pytest.mark.slow
def test_the_rows_of_moves_that_are_never_made_are_at_stake_too():
    game, room, network = Game.blank(), Example.array(5000), blank_networks(1)[0]
    game.setup, nobody = PRESETS["classic"].setup(36, 2), np.zeros((0, 0), np.int64)
    exact = at_table(shipped_weights().weights, traits_at("classic"))
    add_up_for_play(exact, exact[None], np.zeros(0, np.int64), network)
    gradient, address = np.zeros_like(exact), network.ctypes.data
    played = room[: play_for_examples(game, nobody, address, 0, USUAL_HOARDING, 1, 1, 20, room)]
    met = {row for each in played for row in each["rows"][: each["size"]]}
    add_gradients_of_gaps(game, address, exact, gradient, 1, 20, room[-1])
    at_stake = set(np.flatnonzero(gradient[: HAND_SIZE_GATE.first].any(axis=1)))
    assert len(at_stake - met) > 200 > len(met - at_stake)


def test_the_spread_favours_the_house_rules_that_are_farthest_from_the_presets(monkeypatch):
    def shares(tables):
        kinds = [
            (rules.hand_size == 3, rules.passing != "none" and rules.throw_in == "none")
            for rules, _, _ in tables
        ]
        return np.mean(kinds, axis=0)

    monkeypatch.setattr("strategies.learning.spread._HOUSE_RULES", (2000, 0))
    rng = random.Random(1)
    drawn = [house_rules(rng) for _ in range(2000)]
    assert (shares(wide_spread(1)[-2000:]) > 1.2 * shares(drawn)).all()


def test_a_shelf_holds_the_network_that_training_plays():
    weights, own, network = shipped_weights().weights, traits_at("classic"), blank_networks(1)
    shelf = Shelf(weights, slots=1)
    _scored(position(PRESETS["classic"], HANDS), shelf, False)
    parts = np.array([in_floats(part) for needs, part in weights.items() if applies(needs, own)])
    add_up_for_play(np.zeros_like(parts[0]), parts, np.arange(len(parts)), network[0])
    assert np.array_equal(shelf._networks, network)


def test_threads_that_fight_over_one_slot_get_their_own_tables_scores():
    weights = shipped_weights().weights
    games = [position(PRESETS[name], HANDS) for name in ("classic", "five", "podkidnoy")]
    crowded = Shelf(weights, slots=1)

    def is_always_right(game):
        right = _scored(game, Shelf(weights), True)[1]
        return all(np.array_equal(_scored(game, crowded, True)[1], right) for _ in range(1500))

    with ThreadPoolExecutor(len(games)) as threads:
        assert all(threads.map(is_always_right, games))
