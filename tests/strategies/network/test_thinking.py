"""`grandmaster`, and `think` for any learned player."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest
from numba import njit
from support import SMALL

import durak
from simulator.game.cards import deck_of
from simulator.game.notation import card_codes
from simulator.game.state import GameState, Position
from simulator.game.view import game_behind, view_of
from strategies.network import ending_search
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.layers import network_in
from strategies.network.master import shipped_network
from strategies.registry import find

pytestmark = pytest.mark.usefixtures("without_pictures")

PODKIDNOY = SMALL | {"variant": "podkidnoy"}


def games_of(player, **options):
    table = durak.run(lineup=[player, "master"], **PODKIDNOY | {"games": 60} | options).table
    return table.drop(columns="strategy").to_dict()


def test_grandmaster_is_master_that_thinks_at_any_thread_count():
    assert games_of("grandmaster", threads=1) == games_of("master:think=1", threads=2)
    assert games_of("grandmaster:think=0") == games_of("master") != games_of("grandmaster")


@pytest.mark.parametrize(("players", "most"), [(2, 0.4), (4, 0.2)])
def test_thinking_clearly_beats_master(players, most):
    options = PODKIDNOY | {"players": players, "games": 600}
    assert durak.run("grandmaster", field="master", **options).table.loss_high[0] < most


def test_a_weights_file_thinks_with_its_own_network():
    durak.learn("weak.npz", start="scratch", games=300, seed=1)
    table = durak.run("weak.npz:think=0.3,grandmaster:think=0.3", **SMALL | {"games": 200}).table
    assert table.loss_low[0] > 0.55


@pytest.mark.parametrize("variant", ["classic", "podkidnoy", "perevodnoy"])
def test_the_search_keeps_the_win_in_small_endings_with_or_without_a_turn_up(variant):
    rng, wins = random.Random(1), 0
    for number in range(60):
        dealt = rng.sample(card_codes(deck_of(36)), 7)
        start = {"hands": [dealt[:3], dealt[3:6]], "stock": dealt[6:]}
        start = start if number % 2 else start | {"stock": "", "trump": "s"}
        game = durak.Game(f"{variant}:hand_size=3", **start, seed=1)
        table = durak.advise(game, all=True).table
        assert table.exact.all()
        winning = [durak.cards(" ".join(move)) for move in table.move[table.loss_share == 0]]
        assert not winning or game.suggest("master:think=20") in winning
        wins += 0 < len(winning) < len(table)
    assert wins > 5


@pytest.mark.parametrize("room", [1, 60, 1000])
def test_a_search_of_the_largest_hands_stays_within_its_tree(room):
    """The search is given the first part of an array, and the rest must stay as it was."""
    deck = card_codes(deck_of(52))
    hands = [" ".join(deck[::2]), " ".join(deck[1::2])]
    game = durak.Game("perevodnoy:attack_limit=52", deck=52, hands=hands, trump="s", seed=1)
    position, size = game_behind(game.view), 1 + MOST_CANDIDATES + room
    nodes = np.zeros(size + 10 * MOST_CANDIDATES, ending_search._NODE)
    network = shipped_network(position.setup)
    grow(position, network, nodes[:size], GameState.array(1), Position.array(1))
    assert nodes["move"][:size].any()
    assert not any(nodes[size:].tobytes())


@njit
def grow(position, network, nodes, games, starts):
    ending_search._grow(view_of(position), network_in(network), nodes, games, starts, 10**6)


def test_the_greatest_effort_gives_a_legal_move():
    game = durak.Game("podkidnoy", hands=["7h 6d Kc", "9c 8h Qd"], trump="s", seed=1)
    assert game.suggest("master:think=1000") in game.legal_moves()


@pytest.mark.slow
def test_no_search_reads_memory_that_it_has_freed():
    """A record does not keep its array alive. With this setting, glibc spoils what is freed."""
    script = """
import durak
lineup = "grandmaster:nodes=2000,search"
print(durak.run(lineup=lineup, variant="podkidnoy", deck=36, games=10, seed=1))
print(durak.replay(lineup="pairs,master", seed=1, deal=231, review=True))
"""
    said = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | more)
        for more in ({}, {"MALLOC_PERTURB_": "165"})
    ]
    assert said[0] == said[1]


def test_tune_leaves_think_as_it_is():
    options = {"against": "pairs", "games": 4, "generations": 2, "seed": 1}
    plain, thinking = (durak.tune(name, **options) for name in ("master", "master:think=0.01"))
    assert plain.tables["parameters"].parameter.tolist() == ["slips", "nodes"]
    assert "think" not in plain.table.tuned[0]
    assert find(thinking.table.tuned[0]).parameters["think"] == 0.01


def test_grandmaster_is_no_start_for_a_training(command):
    assert "takes master, scratch" in command("learn x.npz --start grandmaster").err
