"""`durak advise`: typed positions, and the chances of their moves."""

import json

import pytest
from support import CASES, cards

import durak
from durak.questions.advise.options import AdviseOptions
from durak.questions.advise.position import TypedPosition
from simulator.game.cards import deck_of
from simulator.game.notation import card_codes
from simulator.game.typed_cards import read_cards

DECK = card_codes(deck_of(36))
EXAMPLE = ["--hand", "7h 7s Qd Ac 10c", "--trump", "S", "--stock", "12"]


def test_advice_has_every_move_with_chances_that_add_up(command):
    done = command("advise --format json --all --seed 1", *EXAMPLE)
    moves = json.loads(done.out)
    assert len(moves) == 5 + 1 + 3
    assert ["7H", "7S", "10C"] in [each["move"] for each in moves]
    assert all(each["win"] + each["draw"] + each["fool"] == pytest.approx(1) for each in moves)
    assert not any(each["exact"] for each in moves)
    assert "You hold 7♥ 7♠ 10♣ Q♦ A♣" in done.words
    assert "14 unseen cards left the game" in done.words
    assert command("advise --format json --all --seed 1", *EXAMPLE) == done


def test_advice_on_a_defence():
    ending = durak.advise("7h", lead="6h", others=0, trump="s", stock=0).table
    assert ending[["move", "draw", "fool"]].values.tolist() == [[["6H", "7H"], 1, 0], [[], 0, 1]]
    crowded = durak.advise("7h 8h 9s Qd Kd", lead="6h", turn_up="6s", others="5,6,4", seed=1).table
    assert len(crowded) == 4


@pytest.mark.parametrize("typed", ["10h as qd", "10♥,Т♠,дб", "TH; A♠️ QD", "10h Ts DD", "10Ч тп QD"])
def test_cards_read_as_people_type_them(typed):
    assert read_cards(typed) == cards("10H AS QD")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hand": "7h 7h"}, "twice"),
        ({"hand": "7x"}, "not a card"),
        ({"discards": "7h"}, "7♥ is in two places"),
        ({"discards": "2h"}, "has no 2♥"),
        ({"stock": 27}, "more than the deck has"),
        ({"lead": "6h 8h"}, "not a legal lead"),
        ({"turn_up": "6h"}, "must be a trump"),
        ({"turn_up": "7s"}, "under the stock"),
        ({"trump": "6s", "turn_up": "8s"}, "not the turn-up"),
        ({"lead": "6h", "players": 3, "attacker": 1}, "attacker can only be 2"),
        ({"others": 2}, "all hold 5 or more"),
        ({"others": 1, "stock": 0, "opponent": "6h 6d"}, "cannot hold"),
        ({"trump": None}, "Give the trump suit with trump"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(options, reason):
    with pytest.raises(durak.InputError, match=reason):
        durak.advise(**{"hand": "7h 7s Qd Ac 10c", "trump": "S", "stock": 12} | options)


@pytest.mark.parametrize(
    ("options", "echo"),
    [
        ({"opponent": "9h 9d", "discards": "6s 6d"}, "Your opponent holds 9♦ 9♥."),
        (
            {"discards": [card for card in DECK[3:] if card not in ("7H", "8D")]},
            "Your opponent holds 3.",
        ),
        ({"trump": "дама пик"}, "Trumps ♠, stock 0."),
        ({"hand": "7h 8d 9s 9c Kd", "trump": "6s", "stock": 12}, "Trumps ♠, turn-up 6♠"),
        ({"hand": "7h 8d 9s 9c Kd", "trump": "9s", "stock": 12}, "Trumps ♠, stock 12"),
        ({"opponent": ["9h", "9d"]}, "Your opponent holds 9♦ 9♥."),
        ({"opponent": [["9h", "9d"]]}, "Your opponent holds 9♦ 9♥."),
        ({"opponent": ["9h 9d", "6s"]}, "3 players"),
        ({"opponent": ["", "6s"]}, "second player to your left holds 5, among them 6♠."),
        ({"hand": "7h 8d 9s 9c Kd", "stock": 11}, "off by one"),
    ],
)
def test_what_is_left_out_of_a_position_is_filled_in_as_a_player_means_it(options, echo):
    result = durak.advise(**{"hand": "7h 8d", "trump": "S", "stock": 0} | options)
    assert echo in " ".join(repr(result).split())


def test_advice_on_a_large_hand_agrees_between_seeds_and_names_its_ties():
    hand = "6c 6d 6h 7c 7d 7s 8c 8h 9d 9h 9s 10c 10d Jh Js Qc Qd Kh Ks Ac"
    first, second = (durak.advise(hand, trump="S", stock=4, seed=seed) for seed in (1, 2))
    ties = [{tuple(move) for move in each.table.move[each.table.tied]} for each in (first, second)]
    assert tuple(first.table.move[0]) in ties[1]
    assert tuple(second.table.move[0]) in ties[0]
    assert first.table.loss_low[0] < second.table.loss_high[0]
    assert second.table.loss_low[0] < first.table.loss_high[0]
    assert all(
        f"Lead {durak.card_names(durak.cards(' '.join(move)))}" in first.verdict for move in ties[0]
    )


def test_taking_is_shown_among_many_covers():
    hand = "8h 9h 10h Jh Qh Kh 8d 9d 10d Jd"
    for options in ({"stock": 2, "seed": 1}, {"stock": 0, "opponent": "6c 7c"}):
        table = durak.advise(hand, lead="7h 7d", trump="S", **options).table
        assert [] in table.move.tolist()
    every = durak.advise(hand, lead="7h 7d", trump="S", all=True, **options).table
    assert every.move.tolist().index([]) >= 8


def test_a_certain_draw_is_called_a_draw():
    unseen = [card for card in DECK if card not in ("6C", "AS", "KS")]
    result = durak.advise("6c", others=1, discards=unseen, trump="s", stock=0, seed=1)
    assert not result.table.exact[0]
    assert result.verdict == "Lead 6♣: the game is then a draw, on every deal that was tried."


def test_a_partial_hand_that_is_taken_for_the_whole_is_said_first(command):
    line = ["--hand", "7h 8d", "--opponent", "9h", "--trump", "S", "--stock", 0]
    assert "This assumes that your" in command("advise", *line).out.split("\n\n")[1]
    assert "give the hand's size with --others" in command("advise", *line).words
    assert "assumes" not in command("advise", *line, "--others", 3).words


@pytest.mark.parametrize(
    ("options", "echo"),
    [
        ({"hand": "Bh Dh Kh Th 6s 7c"}, "hold 6♠ 7♣ J♥ Q♥ K♥ A♥"),
        ({"hand": "10h Th", "lead": "Bh"}, "hold 10♥ A♥ and must answer J♥"),
        ({"hand": "Th 7c", "opponent": ["Дч 6c"]}, "hold 7♣ A♥"),
        ({"hand": "Th 7d", "trump": "D", "discards": "8 d Jd"}, "hold 7♦ 10♥"),
    ],
)
def test_a_latin_t_is_an_ace_wherever_b_or_d_is_a_rank(options, echo):
    result = durak.advise(**{"trump": "S", "stock": 0, "others": 2, "seed": 1} | options)
    assert echo in " ".join(repr(result).split())


LAST_CARD = {"variant": "podkidnoy:throw_in=attacker", "hand": "7h 8c", "lead": "6h", "trump": "S"}
LAST_CARD |= {"stock": 0, "others": "2,0", "opponent": "7d As"}


def test_an_attacker_who_has_led_his_last_card_gives_the_advice_of_the_record():
    recorded = durak.advise(game=CASES / "attacker-has-no-cards.txt", seed=1).table
    typed = durak.advise(**LAST_CARD, attacker=2, seed=1).table
    assert (typed.move[0], typed.loss_share[0]) == (["6H", "7H"], 0)
    assert typed.move.tolist() == recorded.move.tolist()
    assert durak.advise(**LAST_CARD, attacker=1).table.loss_share.min() == 1


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ({}, "1 or 2"),
        ({"others": "2,0,0"}, "1, 2 or 3"),
        ({"others": "2,0,3", "variant": "podkidnoy:teams=yes"}, "1 or 3"),
        ({"others": "2,3,0", "variant": "podkidnoy:teams=yes"}, "1 or 3"),
        (
            {
                "others": "0,2",
                "opponent": (),
                "throw_in": True,
                "defender": 2,
                "variant": "podkidnoy",
            },
            "0 or 1",
        ),
    ],
)
def test_where_the_attacker_could_be_one_of_several_it_asks(options, places):
    with pytest.raises(durak.InputError, match=f"Who is the attacker.* attacker to {places},"):
        durak.advise(**LAST_CARD | options)


@pytest.mark.parametrize(
    ("options", "attacker"),
    [
        ({"others": "0,2", "opponent": ()}, 3),
        ({"others": "0,2", "opponent": (), "throw_in": True, "defender": 2}, 1),
        ({"variant": "podkidnoy:hand_size=1", "others": "2,0", "stock": 5}, 3),
    ],
)
def test_where_only_one_can_be_the_attacker_it_does_not_ask(options, attacker):
    assert TypedPosition(AdviseOptions.read(LAST_CARD | options, {})).game().attacker == attacker
