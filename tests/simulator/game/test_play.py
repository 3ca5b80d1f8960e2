"""Properties of play under random house rules, for every registered strategy."""

import random
from itertools import accumulate, combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee import can_pair_off, judge, shape
from support import as_written, cards, position, replayed, tables, views_in

from simulator.game.cards import ALL_CARDS, count, each, lowest, rank, rank_total
from simulator.game.house_rules import load_rules
from simulator.game.leads import legal_leads
from simulator.game.legality import is_legal_defence, is_legal_lead
from simulator.game.move_lists import list_moves
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.game.shapes import NO_SHAPE, SHAPES, shape_name, shape_of
from simulator.game.state import DEFEND
from simulator.game.view import View, game_behind
from simulator.players.course import replay_deal
from simulator.players.roster import Roster, seat_player
from simulator.players.stepping import take_turn
from strategies.registry import built_in, find, find_all

DECK = card_codes(ALL_CARDS)


def quick(name):
    return "search:rollouts=24:nodes=2000" if name == "search" else name


seeds = st.integers(0, 2**63 - 1)


@pytest.mark.parametrize("name", built_in())
@settings(max_examples=60)
@given(table=tables() | tables(in_teams=True), seed=seeds)
def test_games_end_and_satisfy_the_referee(name, table, seed):
    rules, deck, players = table
    lineup = find_all(
        [quick(name), "pairs", "random", "lowest", quick(name), "pairs", "lowest"][:players]
    )
    game = replayed(rules, deck, lineup, seed, 1)
    judge(vars(game), rules)


def test_the_referee_notices_a_changed_game():
    game = replayed(PRESETS["classic"], 36, find_all(["pairs", "pairs"]), 1, 1)
    game.bouts.pop()
    with pytest.raises(AssertionError):
        judge(vars(game), PRESETS["classic"])


def everything_seen(view):
    facts = [name for name, member in vars(View).items() if isinstance(member, property)]
    questions = [name for name in dir(View) if not name.startswith("_") and name not in facts]
    seats = range(1, view.players + 1)
    return [np.ravel(getattr(view, name)).tolist() for name in facts] + [
        getattr(view, name)(seat) for name in questions for seat in seats
    ]


def redealt(view, rng):
    """The same position, with the cards that this player cannot see dealt afresh."""
    game = game_behind(view).copy()
    place, low = game.setup.turn_up_place, lowest(view.deck & view.trumps)
    turn_up = view.turn_up if view.stock_size >= place else 0
    awaited = [low] if game.setup.may_swap and turn_up and low & view.unseen else []
    hidden = [card for card in each(view.unseen) if card not in awaited]
    rng.shuffle(hidden)
    for seat in range(1, view.players + 1):
        if seat != view.seat:
            unknown = view.cards_held(seat) - count(view.known(seat))
            game.hands[seat] = view.known(seat) + sum(hidden.pop() for _ in range(unknown))
    stock = rng.sample(hidden + awaited, len(hidden + awaited))
    if turn_up:
        stock.insert(place - 1, turn_up)
    assert len(stock) == view.stock_size
    game.stock[1 : len(stock) + 1] = list(accumulate(stock))
    return game


@pytest.mark.parametrize("name", built_in())
@settings(max_examples=12)
@given(table=tables() | tables(in_teams=True), seed=seeds)
def test_redealing_the_hidden_cards_changes_no_view_and_no_move(name, table, seed):
    rules, deck, players = table
    seen, roster = [], Roster([find(quick(name))], Setting(*table))
    for view in views_in(replay_deal(rules, deck, [find(quick(name))] * players, seed, 1)):
        real, other = game_behind(view).copy(), redealt(view, random.Random(seed))
        for game in (real, other):  # A course keeps no player seated at its earlier positions.
            for seat in range(1, players + 1):
                seat_player(game, seat, 0, roster.addresses[0])
        seen.append([(everything_seen(View(game)), take_turn(game)) for game in (real, other)])
    assert seen
    assert all(real == other for real, other in seen)


def test_taken_cards_and_the_drawn_turn_up_are_known():
    course = replay_deal(PRESETS["classic"], 36, find_all(["pairs", "random"]), 3, 1)
    game = as_written(course)
    views = [(view.known(1), view.known(2), view.discards) for view in views_in(course)]
    known, discards = {1: set(), 2: set()}, set()
    for bout, view in zip(game.bouts, views[::2], strict=True):
        assert view == (cards(known[1]), cards(known[2]), cards(discards))
        discards |= {*bout["beaten"], *bout["cover"]}
        known[bout["attacker"]] -= set(bout["lead"])
        known[bout["defender"]] = (known[bout["defender"]] | set(bout["lead"])) - discards
        for role in ("attacker", "defender"):
            known[bout[role]] |= {game.stock[-1]} & set(bout[f"{role}_draws"])


@given(
    st.sets(st.sampled_from(DECK[:12] + DECK[-12:]), max_size=9) | st.sets(st.sampled_from(DECK))
)
def test_shapes_and_rank_totals(hand):
    expected = SHAPES.index(shape(hand)) if 0 < len(hand) <= 6 else NO_SHAPE
    assert shape_of(cards(hand)) == expected
    assert rank_total(cards(hand)) == sum(map(rank, each(cards(hand))))


@given(
    shapes=st.sets(st.sampled_from(SHAPES)),
    hand=st.sets(st.sampled_from(DECK[:8] + DECK[-8:]), min_size=1, max_size=10),
    room=st.integers(1, 7),
)
def test_legal_leads_lists_each_exactly_once(shapes, hand, room):
    rules = load_rules({"leads": ["1", *map(shape_name, shapes)]})
    game = position(rules, [hand, DECK[20 : 20 + room]], deck=52)
    subsets = [each for size in range(len(hand) + 1) for each in combinations(hand, size)]
    legal = [each for each in subsets if shape(each) in rules.leads and len(each) <= room]
    assert sorted(legal_leads(View(game))) == sorted(map(cards, legal))
    assert [each for each in subsets if is_legal_lead(game, cards(each))] == legal


@settings(max_examples=60)
@given(order=st.permutations(DECK[:8] + DECK[-12:]), size=st.integers(1, 5), partial=st.booleans())
def test_the_defence_check_agrees_with_brute_force(order, size, partial):
    lead, hand, foreign = order[:size], order[size : size + 4], order[-1]
    game = position(PRESETS["prostoy" if partial else "classic"], [[], hand], trump="D", deck=52)
    game.lead, game.turn, game.phase = cards(lead), 2, DEFEND
    in_reach, legal = [*lead, *hand, foreign], 0
    for move in (some for n in range(len(in_reach) + 1) for some in combinations(in_reach, n)):
        beaten = [card for card in move if card in lead]
        covers = [card for card in move if card not in lead]
        legal += is_legal_defence(game, cards(move))
        allowed = foreign not in move and (partial or len(beaten) in (0, size))
        assert is_legal_defence(game, cards(move)) == (
            allowed and can_pair_off(covers, beaten, "D")
        )
    listed = list_moves(View(game), 1000)
    assert len(set(listed)) == len(listed) == legal
    assert all(is_legal_defence(game, move) for move in listed)
