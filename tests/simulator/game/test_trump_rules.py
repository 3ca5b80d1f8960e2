"""Fixed trumps, none and two, a safe suit, the swap, showing and redeals."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee import is_rejected
from support import ROOT, cards, tables

import durak
from durak.games.game import course_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.recent_moves import moves_from
from simulator.game.setting import Setting
from simulator.game.view import game_behind
from simulator.players.course import Course, after, dealt
from strategies.network.master import SHIPPED
from strategies.network.traits import NO_TRUMPS, TEAMS, parts_to_train, traits_of
from strategies.outside.protocol import move_message

JAPANESE = "podkidnoy:trumps=diamonds:safe_suit=spades"
SHOWING = "perevodnoy:showing=once_a_bout"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("проездной", SHOWING),
        ("perevodnoy:проездной", SHOWING),
        ("переводной:проездной=once_a_game", "perevodnoy:showing=once_a_game"),
        ("perevodnoy:showing=да", SHOWING),
        ("Бескозырка", "podkidnoy:trumps=none"),
        ("classic:бескозырка=да", "classic:trumps=none"),
        ("японский:бескозырка=нет", JAPANESE),
        ("classic:trumps=бескозырка:hand_size=6", "classic:trumps=none:hand_size=6"),
        ("японский дурак", JAPANESE),
        ({"base": "podkidnoy", "japanese": True}, JAPANESE),
        (ROOT / "examples" / "japanese.toml", JAPANESE),
        ("podkidnoy:swap=yes:redeal=one_color", "podkidnoy:trump_swap=yes:redeal=one_colour"),
    ],
)
def test_the_names_that_players_use(written, meant):
    rules = load_rules(written)
    assert rules == load_rules(meant) == load_rules(rules.spec)


@pytest.mark.parametrize("variant", ["podkidnoy:jokers=2", "podkidnoy:decks=2", "jokers"])
def test_jokers_and_a_second_deck_are_not_supported(variant):
    with pytest.raises(durak.InputError, match="not supported"):
        load_rules(variant)


def test_two_trumps_need_two_cards_in_the_stock():
    with pytest.raises(durak.InputError, match="two cards"):
        durak.Game("podkidnoy:trumps=two", players=6)


@pytest.mark.parametrize(
    ("base", "idle"),
    [
        ("podkidnoy", "showing=once_a_bout"),
        ("perevodnoy:trumps=none", "showing=once_a_game:safe_suit=spades:redeal=no_trump"),
        ("classic:trumps=diamonds", "trump_swap=yes"),
    ],
)
def test_a_key_with_nothing_to_act_on_changes_no_game(base, idle):
    def played(variant):
        table = {"variant": variant, "deck": 36, "games": 300, "seed": 1}
        return durak.run(lineup="master,pairs", **table).table.drop(columns="variant")

    assert played(base).equals(played(f"{base}:{idle}"))


@pytest.mark.parametrize("redeal", ["five_of_a_suit", "one_colour", "no_trump"])
def test_a_deal_is_repeated_just_when_a_hand_calls_for_it(redeal):
    def start(variant, deal):
        course = Course.of(rules := load_rules(variant), dealt(Setting(rules, 36, 4), 1, deal))
        trump = card_codes(course.start.turn_up)[0][-1]
        return course.hands, any(is_rejected(card_codes(h), redeal, trump) for h in course.hands)

    repeated = 0
    for deal in range(1, 600):
        first, was_rejected = start("podkidnoy", deal)
        hands, is_rejected_still = start(f"podkidnoy:redeal={redeal}", deal)
        assert (hands != first, is_rejected_still) == (was_rejected, False)
        repeated += was_rejected
    assert repeated


def test_the_hundredth_deal_stands():
    assert len(durak.Game("classic:hand_size=1:redeal=one_colour", seed=1).legal_moves()) == 1


def test_a_redeal_or_a_swap_leaves_the_shuffle_for_the_next_variant():
    table = {
        "strong": "pairs",
        "weak": "lowest",
        "players": 2,
        "deck": 36,
        "games": 2000,
        "seed": 1,
    }
    house = "classic:redeal=no_trump:trump_swap=yes"
    alone = durak.compare(variant=["classic", "five"], **table).table
    after_it = durak.compare(variant=["classic", house, "five"], **table).table
    same = after_it[after_it.variant == "five"].reset_index(drop=True)
    assert same.value.tolist() == alone.value.tolist()


def test_a_dealt_low_trump_gives_the_lead_and_is_then_swapped():
    hands = ["7S 8C 9C 10C JC QC", "6S 8H 9H 10H JH QH"]
    rest = [card for card in card_codes(durak.Game().view.deck) if card not in " ".join(hands)]
    stock = [card for card in rest if card != "AS"] + ["AS"]
    view = durak.Game("podkidnoy:trump_swap=yes", hands=hands, stock=stock).view
    assert (view.seat, view.turn_up, view.known(2)) == (2, cards("6S"), cards("AS"))


def test_a_trump_is_shown_even_with_no_room_and_only_once():
    game = durak.Game(SHOWING, hands=["7H 7D", "7S 9C"], trump="S")
    game.play("7H")
    view = game.view
    assert (view.room, durak.playable(view), durak.show_trump(view)) == (0, 0, cards("7H 7S"))
    game.play("show")
    assert (game.view.known(2), game.view.lead, game.seat) == (cards("7S"), cards("7H"), 1)
    game.play("7D")
    assert (game.seat, game.view.decision) == (2, "defend")


@pytest.mark.parametrize("move", ["7h 7s", ["7H", "7S"], "pass it on by showing 7S", "показать"])
def test_a_showing_is_not_taken_for_a_defence(move):
    game = durak.Game(SHOWING, hands=["7H 8D", "7S 9C"], trump="S")
    game.play("7H")
    game.play(move)
    assert game.hands[1] == cards("7S 9C")


def test_a_program_hears_of_a_showing_as_no_cards():
    game = durak.Game(SHOWING, hands=["7H 8D", "7S 9C"], trump="S")
    game.play("7H")
    game.play("shows 7S")
    message = move_message(game.view, moves_from(game_behind(game.view), 1))
    assert message["moves"] == [{"seat": 2, "decision": "pass_on", "cards": [], "shows": ["7S"]}]


@settings(max_examples=60)
@given(tables(), st.integers(0, 999))
def test_made_up_deals_keep_every_card_and_end_by_the_rules(table, seed):
    (rules, deck, players), chance = table, random.Random(seed)
    game = durak.Game(rules, players, deck, seed)
    for _ in range(chance.randrange(30)):
        if not game.is_over:
            game.play(chance.choice(game.legal_moves()))
    if game.is_over:
        return
    sample = durak.deal_hidden(game.view, seed)
    facts = ("hand", "trumps", "turn_up", "unseen", "stock_size")
    assert [getattr(sample, fact) for fact in facts] == [getattr(game.view, f) for f in facts]
    for _ in range(60):
        board = game_behind(sample)
        places = [*board.hands, board.stock[board.stock_size], board.discards]
        on_table = sample.lead | sample.beaten | sample.covers
        is_straight = sample.decision == "lead" and not rules.is_open
        assert sum(map(int, places)) + on_table * (not is_straight) == sample.deck
        if not sample.is_over:
            durak.play_on(sample, chance.choice(durak.legal_moves(sample)))


def test_made_up_deals_leave_an_unswapped_low_trump_anywhere_in_the_stock():
    stock = "7C 8C 6S AS KH"
    view = durak.Game("simple:trumps=two:trump_swap=yes", hands=["9H", "9D"], stock=stock).view
    places, face_down = Counter(), Counter()
    for number in range(400):
        sample = game_behind(durak.deal_hidden(view, number))
        order = Course.of(load_rules("simple:trumps=two:trump_swap=yes"), sample).stock
        places[order.index(cards("6S"))] += 1
        face_down[order[-1]] += 1
    assert set(places) == {0, 1, 2, 4}
    assert min(places.values()) > 70
    assert set(face_down) == set(durak.each(view.unseen))


def test_made_up_deals_of_the_first_bout_would_have_stood():
    for seed in range(20):
        game = durak.Game("classic:redeal=no_trump", seed=seed)
        game.play(durak.cheapest(game.view, game.view.hand))
        for number in range(20):
            sample = game_behind(durak.deal_hidden(game.view, number))
            assert (sample.hands[1] | sample.lead) & sample.trumps


def test_an_ending_with_the_second_trump_face_down_is_not_called_exact():
    position = {"hand": "6C 7C", "trump": "S", "stock": 1, "opponent": "8C 9D", "others": 2}
    assert not durak.advise(**position, variant="classic:hand_size=2:trumps=two").table.exact.any()


@pytest.mark.parametrize(
    "variant",
    [JAPANESE, "podkidnoy:trumps=none", SHOWING, "perevodnoy:showing=once_a_game"],
)
def test_endings_are_solved_as_brute_force_solves_them(variant):
    rules, rng = load_rules(f"{variant}:stall_limit=10"), random.Random(1)
    losses, seen = {}, set()

    def first_seats_loss(game):
        view = durak.View(game)
        if view.is_over:
            return view.loss_share(1)
        sets = (*game.hands[1:3], game.lead, game.beaten, game.covers, game.spent_shows)
        key = (*sets, game.turn, game.attacker, game.phase, game.is_taking, game.idle_bouts)
        if key not in losses:
            best, losses[key] = (min, 1) if view.seat == 1 else (max, 0)
            for move in durak.legal_moves(view).tolist():
                if losses[key] != best(0, 1):
                    losses[key] = best(losses[key], first_seats_loss(after(game, move)))
        return losses[key]

    for _ in range(12):
        named = rng.sample(card_codes(cards("6C 6D 6H 6S 7C 7D 7H 7S 8D 8S")), 6)
        trump = {"trump": "D"} if rules.trumps != "none" else {}
        start = course_of(durak.Game(rules, hands=[named[:3], named[3:]], **trump)).start
        table = durak.advise(named[:3], opponent=named[3:], stock=0, variant=rules, **trump).table
        assert table.exact.all()
        for row in table.itertuples():
            assert row.loss_share == first_seats_loss(after(start, cards(row.move)))
            seen.add(row.loss_share)
    assert {0, 1} <= seen


def test_japanese_durak_has_no_draws_with_36_cards():
    table = {"lineup": "pairs,pairs", "variant": JAPANESE, "games": 20_000, "seed": 1}
    assert durak.run(**table, deck=36).table.draw_rate[0] == 0
    assert durak.run(**table, deck=32).table.draw_rate[0] > 0


def test_a_low_trump_that_nobody_swapped_is_the_face_down_card():
    variant = "simple:hand_size=1:trumps=two:trump_swap=yes"
    game = durak.Game(variant, hands=["9H", "9D"], stock="AS 6S")
    game.play("9H")
    game.play("take")
    assert game.view.stock_size == 1
    samples = (game_behind(durak.deal_hidden(game.view, number)) for number in range(9))
    assert {int(sample.stock[1]) for sample in samples} == {cards("6S")}


def test_weights_that_never_learned_a_rule_play_it_with_a_note(caplog):
    table = durak.run(lineup=[SHIPPED, "pairs"], variant=SHOWING, deck=36, games=200, seed=1).table
    assert "never learned the rules about trumps" in caplog.text
    assert table.loss_share[0] < 0.5


@pytest.mark.parametrize(
    ("variant", "part"),
    [
        ("podkidnoy:trumps=none", NO_TRUMPS),
        ("podkidnoy:trumps=none:teams=yes", NO_TRUMPS | TEAMS),
        ("podkidnoy:trumps=diamonds:teams=yes", TEAMS),
    ],
)
def test_learning_a_rule_trains_the_narrowest_part(variant, part):
    assert parts_to_train(np.array([traits_of(load_rules(variant).setup(36, 4))])) == [part]
