"""Positions, generators and paths that several test files use."""

import sys
from itertools import accumulate
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from hypothesis import strategies as st

import durak
from simulator.game.cards import same_suit
from simulator.game.dealing import clear_history
from simulator.game.house_rules import load_rules
from simulator.game.keys import OneOf
from simulator.game.notation import card_from_code, cards_from_codes
from simulator.game.rules import KEYS, TRUMP_KEYS
from simulator.game.shapes import SHAPES, shape_name
from simulator.game.state import GameState
from simulator.game.steps import begin_bout
from simulator.game.view import View
from simulator.players.course import play_out, replay_deal
from simulator.players.course_json import as_json
from simulator.players.roster import Addresses
from strategies.network.layers import blank_networks
from strategies.network.master import added_files, shipped_parts
from strategies.network.traits import traits_of
from strategies.network.weights import at_setting
from strategies.training.parts import add_up_for_play
from strategies.training.self_play import Example, play_for_examples

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
DURAK = str(Path(sys.executable).with_name("durak"))
ONE_TABLE = "--players 2 --deck 36 --variant classic"
SMALL = {"players": 2, "deck": 36, "variant": "classic", "games": 2000, "seed": 1}


def cards(text):
    return cards_from_codes(text.split() if isinstance(text, str) else text)


def position(rules, hands, stock=(), trump="S", deck=36, opener=1):
    """The start of a first bout. The stock is listed top first."""
    game = GameState.blank()
    game.setup = rules.setup(deck, len(hands))
    game.hands[1 : len(hands) + 1] = [cards(hand) for hand in hands]
    game.stock[1 : len(stock) + 1] = list(accumulate(map(card_from_code, reversed(stock))))
    game.stock_size = len(stock)
    game.shown = game.turn_up = game.first_turn_up = game.stock[1]
    game.trumps = same_suit(card_from_code(f"A{trump}"))
    game.still_in = (2 << len(hands)) - 2
    clear_history(game)
    begin_bout(game, opener)
    return game


@st.composite
def tables(draw, in_teams=False):
    """Random house rules, with a deck and a player count that can be dealt."""
    shapes = draw(st.sets(st.sampled_from(SHAPES), max_size=6))
    choices = {name: list(key.sentences) for name, key in KEYS.items() if isinstance(key, OneOf)}
    rules = {name: draw(st.sampled_from(values)) for name, values in choices.items()}
    players = draw(st.sampled_from([4, 6]) if in_teams else st.integers(2, 7))
    rules |= {"teams": "yes"} if in_teams else {}
    rules["teams"] = rules["teams"] if players in (4, 6) else "no"
    if draw(st.booleans()):  # Or else hardly any table would have the usual trumps.
        rules |= {key: KEYS[key].default for key in TRUMP_KEYS}
    hand_size = draw(st.integers(1, min(8, 50 // players)))
    fewest = players * hand_size + (2 if rules["trumps"] == "two" else rules["full_deal"] == "no")
    deck = 4 * draw(st.integers(max(2, -(-fewest // 4)), 13))
    rules["attack_limit"] = draw(st.sampled_from([6, 52, 1, 2, 4, 9]))
    rules |= {"hand_size": hand_size, "max_players": 7, "stall_limit": draw(st.integers(10, 30))}
    return load_rules({**rules, "leads": ["1", *map(shape_name, shapes)]}), deck, players


def examples_at(table, games, hoarding=0):
    game, network, room = GameState.blank(), blank_networks(1)[0], Example.array(200 * games)
    game.setup = table[0].setup(*table[1:])
    weights = at_setting(shipped_parts(*added_files([game.setup])), traits_of(game.setup))
    add_up_for_play(weights, weights[None], np.zeros(0, np.int64), network)
    given = game, Addresses.array(0), network.ctypes.data
    return weights, room[: play_for_examples(*given, 0, hoarding, 1, 1, games, room)]


def as_written(course):
    """A game that had no fault, with the keys of `replay --format json` as attributes."""
    assert course.fault is None
    return SimpleNamespace(**as_json(course))


def replayed(*arguments):
    return as_written(replay_deal(*arguments))


def played_out(*arguments):
    return as_written(play_out(*arguments))


def views_in(course):
    assert course.fault is None
    return [View(step.before) for step in course.steps()]


def wins(*lineup, **options):
    return durak.run(lineup=lineup, **SMALL | {"games": 300} | options).table.wins.tolist()


def is_a_lock(path):
    return path.name.startswith(".durak-") and path.name.endswith("lock")
