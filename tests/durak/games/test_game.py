import copy
import pickle
import random
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, cards, tables

import durak
from reports.text.games import move_words, order_words
from simulator.game.notation import card_codes
from simulator.game.view import phase_of


@pytest.mark.parametrize(
    ("variant", "players"), [("classic", 2), ("prostoy", 4), ("perevodnoy", 3)]
)
def test_suggested_moves_give_the_game_that_replay_shows(variant, players):
    lineup = ["random", "master:slips=0.3", "expert", "random"][:players]
    for told in durak.replay(lineup=lineup, variant=variant, seed=4, deal="1-5"):
        game = durak.Game(variant, players, seed=4, deal=told["deal"])
        given_cards = durak.Game(variant, hands=told["hands"], stock=told["stock"])
        for move in (move for bout in told["bouts"] for move in bout["moves"]):
            assert (game.seat, game.decision) == (move["seat"], move["decision"])
            suggested = game.suggest(lineup[game.seat - 1])
            assert suggested == game.suggest(lineup[game.seat - 1]) == cards(move["cards"])
            assert suggested in game.legal_moves()
            game.play(suggested)
            given_cards.play(suggested)
        last = [place == max(told["result"]["places"]) for place in told["result"]["places"]]
        assert game.losses == given_cards.losses == [each / sum(last) for each in last]
        assert (game.legal_moves(), game.decision) == ([], None)


@settings(max_examples=40)
@given(tables(), st.integers(0, 10**6))
def test_only_the_listed_moves_are_played_and_a_refusal_changes_nothing(table, seed):
    rules, deck, players = table
    game, rng = durak.Game(rules, players, deck, seed), random.Random(seed)
    for _ in range(40):
        if game.is_over:
            break
        view, moves, before = game.view, game.legal_moves(), repr(game)
        guess = rng.getrandbits(52) & (view.hand | view.lead)
        for move in {guess, view.unseen & -view.unseen or -1, -1, 2**70} - set(moves):
            with pytest.raises(durak.InputError, match="not allowed"):
                game.play(move)
        assert repr(game) == before
        game.play(rng.choice(moves))


def test_views_and_copies_stay_as_they_were():
    game = durak.Game("podkidnoy", seed=1)
    view, hand, before = game.view, game.view.hand, repr(game)
    copies = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    game.play(game.legal_moves()[0])
    assert (view.hand, view.lead, view.decision) == (hand, 0, "lead")
    for other in copies:
        assert repr(other) == before
        other.play(other.legal_moves()[0])
        assert repr(other) == repr(game) != before


def test_a_position_from_given_cards_is_played_by_text_and_prints():
    game = durak.Game(hands=["7h 7s", "9h As"], trump="S")
    game.play("7h 7s")
    assert "Seat 2 must answer 7♥ 7♠" in game._repr_html_()
    assert game.suggest("pairs") == durak.cards("7h 7s 9h As")
    game.play("9h As")
    assert (game.losses, "draw" in repr(game)) == ([0.5, 0.5], True)
    with pytest.raises(durak.InputError, match="is over"):
        game.play("7h")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hands": ["7h", "7h"], "trump": "S"}, "given twice"),
        ({"hands": ["7h", "8h"]}, "give trump"),
        ({"hands": ["2h", "8h"], "trump": "S"}, "deck=52"),
        ({"hands": ["", "8h"], "trump": "S"}, "at least one card"),
        ({"hands": ["7h", "8h"], "stock": "9d", "trump": "S"}, "must be a trump"),
        ({"hands": "7h 8h"}, "one entry for each player"),
        ({"hands": 5}, "one entry for each player"),
        ({"hands": np.int64(5)}, "one entry for each player"),
        ({"hands": [1.5, 2]}, "not a card"),
        ({"stock": "9d"}, "need hands"),
        ({"players": 7}, "max_players"),
    ],
)
def test_a_position_that_cannot_be_is_refused(options, words):
    with pytest.raises(durak.InputError, match=words):
        durak.Game(**options)


def seen_in(sample):
    """Every hand that the players of a made-up game come to hold."""
    hands = []
    while not sample.is_over and len(hands) < 60:
        hands.append(sample.hand)
        durak.play_on(sample, durak.expert_move(sample))
    return hands


def test_a_made_up_game_depends_on_the_view_alone():
    one = durak.Game(hands=["7h 7s 9d", "8h Ks Ac"], stock="6c Jd Qd 10s", seed=1)
    other = durak.Game(hands=["7h 7s 9d", "6c Jd Ac"], stock="Ks Qd 8h 10s", seed=1)
    games = [[seen_in(durak.deal_hidden(g.view, n)) for n in range(20)] for g in (one, other)]
    assert games[0] == games[1]
    assert len({tuple(hands) for hands in games[0]}) > 10
    with pytest.raises(ValueError, match="not the real one"):
        durak.play_on(one.view, durak.cards("7h"))
    with pytest.raises(ValueError, match="illegal"):
        durak.play_on(durak.deal_hidden(one.view, 0), durak.cards("8h"))
    with pytest.raises(ValueError, match="real game"):
        durak.deal_hidden(durak.deal_hidden(one.view, 0), 0)


def test_the_view_has_the_rules():
    names = "throwing_in throwing_in_after_take passing_on attack_limit stall_limit"
    names += " defender_draws_first defender_loses_last_bout"
    house = "perevodnoy:throw_in=neighbours:opening_limit=first_bout:stall_limit=30"
    house += ":refill=defender_first:last_bout=defender_loses"
    views = [durak.Game(variant).view for variant in ("classic", house)]
    assert [[getattr(view, name) for name in names.split()] for view in views] == [
        ["none", False, False, 6, 100, False, False],
        ["neighbours", True, True, 5, 30, True, True],
    ]


def test_a_view_says_what_it_shows():
    game = durak.Game(hands=["7h 9d", "8h Ks"], stock="6c 10s")
    game.play("7h")
    assert repr(game.view) == "<View of seat 2, to defend: hand 8♥ K♠, lead 7♥, stock 2>"


@pytest.mark.parametrize("variant", ["classic", "perevodnoy:defence=partial"])
def test_every_way_in_which_a_move_is_printed_plays_it(variant):
    game, rng = durak.Game(variant, 3, seed=1), random.Random(1)
    while not game.is_over:
        view, move = game.view, rng.choice(game.legal_moves())
        copies = {
            printed: game.copy()
            for printed in (
                durak.card_names(move),
                tuple(card_codes(move)),
                order_words(phase_of(view), move, view.lead),
                move_words(phase_of(view), move, view.lead) + ".",
            )
        }
        game.play(move)
        for printed, other in copies.items():
            other.play(printed)
            assert repr(other) == repr(game), printed


def test_a_word_plays_only_the_decision_that_it_names():
    game = durak.Game("perevodnoy", hands=["7h 8c 9c", "7d 9h Kd"], stock="6c 10s")
    game.play("7h")
    for wrong in ("Beat with Kd", "Lead 7d"):
        with pytest.raises(durak.InputError):
            game.play(wrong)
    assert game.decision == "pass_on"
    beaten, taken = game.copy(), game.copy()
    beaten.play("Beat with 9♥")
    taken.play("take")
    assert (beaten.view.covers, taken.hands[1] & cards("7H")) == (cards("9H"), cards("7H"))
    game.play("pass")
    with pytest.raises(durak.InputError, match="name your covers, or take"):
        game.play("pass")


def test_numpy_hands_a_list_of_one_strategy_and_too_many_moves():
    game = durak.Game(hands=np.array([cards("7H 7S"), cards("9H AS")]), trump="6s")
    game.play(np.int64(game.suggest(["pairs"])))
    assert game.view.lead == cards("7H 7S")
    with pytest.raises(durak.InputError, match="one strategy"):
        game.suggest(["pairs", "lowest"])
    rules = "podkidnoy:attack_limit=52:leads=1/1+1+1+1+1+1"
    crowded = durak.Game(rules, deck=52, hands=[(1 << 46) - 1, 63 << 46], trump="S")
    with pytest.raises(durak.InputError, match="too many legal moves"):
        crowded.legal_moves()


def test_a_game_carries_no_strategy_and_reads_a_weights_file_once(monkeypatch):
    shutil.copy(ROOT / "tests/stored/weights-1/sample.npz", "x.npz")
    game = durak.Game(seed=1)
    size, move = len(pickle.dumps(game)), game.suggest("x.npz")
    game.suggest(durak.Strategy(lead=lambda view: durak.lowest(view.hand)))
    assert len(pickle.dumps(game)) == size
    with monkeypatch.context() as patch:
        patch.setattr("strategies.network.player.read_weights", None)
        assert durak.Game(seed=1).suggest("x.npz") == move
    shutil.copy(ROOT / "README.md", "x.npz")
    with pytest.raises(durak.InputError, match="damaged"):
        game.suggest("x.npz")


def test_a_pickled_game_holds_no_address():
    game = durak.Game(seed=1)
    game.play(game.suggest("master:slips=0.5"))
    record = pickle.loads(pickle.dumps(game))._room
    assert record["random_numbers_used"].any()
    assert not record["closures"].any() and not record["player_data"].any()


def test_a_game_that_another_release_pickled_is_refused():
    state = durak.Game(seed=1).__getstate__()
    state["_room"] = state["_room"][["hands", "stock_size"]]
    with pytest.raises(durak.InputError, match=r"record\(\)"):
        object.__new__(durak.Game).__setstate__(state)


def test_a_trump_card_must_be_the_turn_up():
    given = {"hands": ["7h", "8h"], "stock": "9d 10s"}
    assert durak.Game(**given, trump="10s").view.turn_up == durak.cards("10s")
    with pytest.raises(durak.InputError, match=r"trump names 6♠, but the turn-up is .* 10♠"):
        durak.Game(**given, trump="6s")


def test_a_b_or_a_d_in_any_hand_makes_a_t_an_ace_in_all():
    game = durak.Game(hands=["10h Th", iter(["Dc"])], stock="Ts")
    assert game.hands == [durak.cards("10h Ah"), durak.cards("Qc")]
    assert game.view.turn_up == durak.cards("As")
