"""How strong `expert` and `search` are."""

import pytest
from support import SMALL

import durak
from simulator.game.rules import PRESETS


@pytest.mark.slow
def test_expert_and_search_are_strong():
    expert = durak.run(strategies="expert,pairs", **SMALL | {"games": 100_000}).table
    search = durak.run(strategies="search,expert", **SMALL | {"games": 600}).table
    assert expert.win_low[0] > 0.70
    assert search.wins[0] > 0.6 * (search.wins[0] + search.fools[0])


@pytest.mark.parametrize("variant", PRESETS)
def test_expert_beats_pairs_for_two_and_without_throwing_in_for_any_number(variant):
    players = 2 if PRESETS[variant].throw_in != "none" else "2-5"
    table = durak.run("expert,pairs", variant=variant, players=players, games=40_000, seed=1).table
    expert = table[table.strategy == "expert"]
    assert (expert.loss_high < expert.fair_loss).all()
