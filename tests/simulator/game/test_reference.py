"""The engine against results from a separate implementation, and against exact probabilities."""

import json
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from referee import judge, shape
from scipy.stats import chisquare
from support import ROOT, cards, played_out, position

import durak
from durak.games.given_cards import lay_out
from durak.questions.run.options import RunOptions
from durak.questions.seating import Seating
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.game.trumps import begin_with_turn_up
from simulator.players.course import dealt
from simulator.players.stepping import start_game
from strategies.registry import find_all

REFERENCE = ROOT / "tests" / "reference"
ENDINGS = [json.loads(line) for line in (REFERENCE / "endings.jsonl").read_text().splitlines()]
OPEN_GAMES = [
    json.loads(line)
    for kind in ("open", "team", "house")
    for line in (REFERENCE / f"{kind}_games.jsonl").read_text().splitlines()
]
RATES = pd.concat(
    [pd.read_csv(REFERENCE / f"{kind}rates.csv") for kind in ("", "open_", "team_", "house_")]
)
RATES = RATES.groupby(["variant", "deck", "lineup"])


@pytest.mark.parametrize("case", ENDINGS, ids=lambda case: case["name"])
def test_ending(case):
    rules = load_rules({"base": case["variant"], **case["house_rules"]})
    start = position(rules, case["hands"], case["stock"], case["trump"])
    game = played_out(start, rules, find_all(case["lineup"]))
    assert len(game.bouts) == case["bout_count"]
    assert case["result"].items() <= game.result.items()
    for expected, played in zip(case["first_bouts"], game.bouts, strict=False):
        for key, value in expected.items():
            assert sorted(np.ravel(played[key])) == sorted(np.ravel(value))


@pytest.mark.parametrize("case", OPEN_GAMES, ids=lambda case: case["name"])
def test_open_game_move_by_move(case):
    def moves(bouts):
        return [[move | {"cards": set(move["cards"])} for move in bout["moves"]] for bout in bouts]

    rules = load_rules(case["variant"])
    start = dealt(Setting(rules, case["deck"], len(case["hands"])), seed=1, deal=1)
    lay_out(start, case["hands"], case["stock"], case["turn_up"] or "")
    if case["turn_up"] and not case["stock"]:
        begin_with_turn_up(start, cards(case["turn_up"]))
    game = played_out(start, rules, find_all(case["lineup"]))
    assert (game.stock, game.turn_up) == (case["stock"], case["turn_up"])
    assert moves(game.bouts) == moves(case["bouts"])
    assert case["result"].items() <= game.result.items()
    judge(vars(game), rules)


def test_the_beginners_of_durak_analysis():
    """Its million games, to the 0.3 points that its other order of suits calls for."""
    variant = "podkidnoy:leads=1:attack_limit=52:after_take=nothing:first_lead=left_of_dealer"
    ours = durak.run(lineup="lowest,lowest", variant=variant, deck=36, games="2M", seed=1).table
    assert [*ours.win_rate, ours.draw_rate[0]] == pytest.approx([0.4915, 0.4669, 0.0415], abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("table", RATES.groups, ids=str)
def test_rates_agree_within_four_standard_errors(table):
    variant, deck, lineup = table
    theirs = RATES.get_group(table).reset_index()
    ours = durak.run(lineup=lineup, deck=deck, variant=variant, games="1M", seed=1).table
    players, ours = len(ours), ours[: len(theirs)]  # With teams, only seat 1 is listed.
    both_samples = math.sqrt(1 / theirs.games[0] + 1 / ours.games[0])
    for rate in ("win_rate", "fool_rate", "draw_rate", "stall_rate"):
        spread = np.sqrt(ours[rate] * (1 - ours[rate]))
        assert ((ours[rate] - theirs[rate]).abs() <= 4 * spread * both_samples).all(), rate
    # Rare stalls carry much of the variance of a game's length, so it takes the whole sample.
    seating = Seating.of(RunOptions.read({"lineup": lineup}, {}))
    experiment = seating.experiment(Setting(load_rules(variant), deck, players), None, seed=1)
    blocks = experiment.blocks(range(1, 1_000_001))
    spread = np.concatenate([block.outcomes["bouts"].copy() for block in blocks]).std()
    assert abs(ours.mean_bouts[0] - theirs.mean_bouts[0]) <= 4 * spread * both_samples


def shuffles(deck, deals):
    game = GameState.blank()
    game.setup = PRESETS["classic"].setup(deck, 2)
    for deal in range(1, deals + 1):
        start_game(game, 5, deal)
        yield game


@pytest.mark.parametrize(
    ("deck", "exact"), [(36, (0.34225, 0.09626, 0.00458)), (52, (0.50708, 0.04754, 0.00144))]
)
def test_hands_come_with_their_exact_probabilities(deck, exact):
    deals = 60_000
    seen = Counter(shape(card_codes(game.hands[1])) for game in shuffles(deck, deals))
    for kind, chance in zip([(1, 1, 1, 1, 1), (2, 2, 1), (3, 2)], exact, strict=True):
        assert abs(seen[kind] / deals - chance) < 4 * math.sqrt(chance * (1 - chance) / deals)


def test_every_card_is_equally_likely_in_every_place():
    orders = np.array([np.diff(game.stock[:37]) for game in shuffles(36, 30_000)])
    counts = [np.unique(place, return_counts=True)[1] for place in orders.T]
    assert min(chisquare(counts, axis=1).pvalue) > 0.001 / 36
