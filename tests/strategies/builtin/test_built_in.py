import json
import random
import re
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import chisquare
from support import ROOT, SMALL, played_out, position

import durak
from simulator.game.cards import ALL_CARDS, count
from simulator.game.leads import legal_leads
from simulator.game.moves import cost
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.view import View, random_below
from simulator.native.compiling import on_compiling
from simulator.native.records import copy_of
from strategies.builtin.styles import lead_most_cards
from strategies.builtin.yardsticks import lead_at_random
from strategies.registry import built_in, find, find_all


@pytest.mark.parametrize("name", ["hoarder", "counter"])
def test_some_styles_clearly_beat_pairs(name):
    table = durak.run(strategies=[name, "pairs"], **SMALL | {"games": 50_000}).table
    assert table.loss_high[0] < 0.48


def test_random_is_uniform_over_legal_leads():
    rules, lineup, leads = PRESETS["classic"], find_all(["random", "lowest"]), Counter()
    for key in range(2000):
        game = position(rules, ["6C 6D 7C 7D 8H", "9C 9D 10C 10D JH"])
        game.deal_key = key
        leads[tuple(played_out(game, rules, lineup).bouts[0]["lead"])] += 1
    assert len(leads) == 5 + 2 + 6 + 1 + 1
    assert chisquare(list(leads.values())).pvalue > 0.001


@pytest.mark.parametrize("size", [5, 12, 30])
def test_those_that_skip_through_the_leads_choose_as_from_the_whole_list(size):
    rng, deck = random.Random(size), card_codes(ALL_CARDS)
    for key in range(20):
        dealt = rng.sample(deck, size + 6)
        game = position(PRESETS["classic"], [dealt[:size], dealt[size:]], deck=52)
        game.deal_key = key
        leads = legal_leads(view := View(game)).tolist()
        assert lead_most_cards(view) == max(
            leads, key=lambda lead: (count(lead), -cost(view, lead))
        )
        assert lead_at_random(View(copy_of(game))) == leads[random_below(view, len(leads))]


def test_parameters_and_rules_change_the_games_and_compile_nothing():
    usual = durak.run(strategies="pairs,hoarder", **SMALL).table
    compiled = []
    with on_compiling(lambda: compiled.append(True)):
        never = durak.run(strategies="pairs,HOARDER:Keep_From=15", **SMALL).table
        durak.run(strategies="pairs,hoarder", **SMALL | {"variant": {"defence": "partial"}})
    assert never.strategy[1] == "hoarder:keep_from=15"
    assert never.loss_share[1] == 0.5 != usual.loss_share[1]
    assert not compiled


def test_every_strategy_says_what_it_does():
    assert all(strategy.about.endswith(".") for strategy in built_in().values())


@given(st.sampled_from(["", "hoarder:", "hoarder:keep_from=", "pairs:", "x.py:"]), st.text())
@example("", "pairs")
@example("hoarder:keep_from=", "12")
def test_any_name_gives_a_strategy_or_a_refusal_that_is_deserved(start, rest):
    try:
        player = find(start + rest)
    except durak.InputError:
        assert start + rest not in built_in()
        assert not re.fullmatch("hoarder:keep_from=1[0-4]", start + rest)
    else:
        assert find(player.spec) == player


PINNED = json.loads((ROOT / "tests" / "reference" / "seeded_games.json").read_text())
PINNED_TABLES = [
    ("classic", 2, 36),
    ("five", 3, 52),
    ("prostoy", 4, 36),
    ("simple", 5, 52),
    (
        "classic:refill=defender_first:last_bout=defender_loses:first_lead=right_of_dealer"
        ":hand_size=7",
        3,
        36,
    ),
    ("podkidnoy", 2, 36),
    ("podkidnoy", 6, 36),
    ("perevodnoy", 2, 52),
    ("perevodnoy", 3, 36),
    ("classic:teams=yes", 4, 36),
    ("podkidnoy:teams=yes", 6, 36),
    ("perevodnoy:teams=yes", 4, 52),
]


def seeded_games(name, variant, players, deck):
    """Each seat's wins, each seat's losses as the fool, and the bouts."""
    games = 20 if built_in()[name].is_slow else 2000
    lineup = [name, "pairs", *[name] * (players - 2)]
    table = durak.run(lineup=lineup, variant=variant, deck=deck, games=games, seed=1).table
    return [*table.wins, *table.fools, round(table.mean_bouts[0] * games)]


@pytest.mark.parametrize("name", built_in())
def test_seeded_games_never_change(name):
    """A stored run would go on with another player under the old name. Use a new name instead."""
    assert [seeded_games(name, *table) for table in PINNED_TABLES] == PINNED[name]
