from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cards

from simulator.errors import InputError
from simulator.game.cards import same_suit
from simulator.game.typed_cards import read_cards, read_suit_or_card


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7h7sQd", "7H 7S QD"),
        ("S6 HT", "6S 10H"),
        ("♠6", "6S"),
        ("7❤️", "7H"),
        ("[7♥, Q♠]", "7H QS"),
        ("['10H', 'QS']", "10H QS"),
        ("10 of hearts and the Queen of Spades", "10H QS"),
        ("7 ♥ 8 ♠", "7H 8S"),
        ("♥ 7 ♠ 8", "7H 8S"),
        ("♠AKQ ♥10 9", "AS KS QS 10H 9H"),
        ("7h-8h/9h", "7H 8H 9H"),
        ("🂡 🂾", "AS KH"),
        ("6 пик", "6S"),
        ("дама треф", "QC"),
        ("Пиковая дама, семёрка червей и туз бубен", "QS 7H AD"),
        ("валет крестей 10буби", "JC 10D"),
        (["7h", None, "queen of clubs"], "7H QC"),
        ("дамой бубен, семёркой червей и пиковым королём", "QD 7H KS"),
        ("пики: 6 7 В", "6S 7S JS"),
        ("пики 6 7, бубны 10 Т", "6S 7S 10D AD"),
        ("♠6 7d", "6S 7D"),
        ([cards("7H"), np.int64(cards("7S"))], "7H 7S"),
        ("Пики: 6 К Т; черви: 10 дама", "6S KS AS 10H QH"),
        ("S: A K D: 7 D", "AS KS 7D QD"),
        ("nothing", ""),
        (None, ""),
    ],
)
def test_every_common_way_is_read(typed, meant):
    assert read_cards(typed) == cards(meant)


def test_a_rank_and_then_a_suit_keeps_its_meaning():
    ranks = {"10": "10 t", "J": "j b в", "Q": "q d д", "K": "k к", "A": "a а т", "7": "7"}
    suits = {"C": "c♣♧ткс", "D": "d♦♢б", "H": "h♥♡ч", "S": "s♠♤п"}
    for (rank, rank_words), (suit, signs) in product(ranks.items(), suits.items()):
        for word, sign in product(rank_words.split(), signs):
            assert read_cards(f"{word}{sign} 2c") == cards(f"{rank}{suit} 2C")


@pytest.mark.parametrize(
    ("typed", "suit"),
    [("буби", "D"), ("❤️", "H"), ("Spade", "S"), ("пик", "S"), ("6 пик", "S"), ("Qd", "D")],
)
def test_suits(typed, suit):
    assert same_suit(read_suit_or_card(typed)) == same_suit(cards(f"A{suit}"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ч6 тк", "ambiguous: it may hold A♣ or K♣"),
        ("7h 6 пик 1s 8h", "'1s' is not a card"),
        ("7h 8", "'8' is not a card"),
        ("пики: 6 7 8 черви:", "is not a card"),
        ("7h h7", "7♥ is given twice"),
        ("7h" * 2000, "at most 2,000"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(typed)


@given(st.text() | st.text("107dtтк♠ ,"))
def test_any_text_gives_cards_or_a_refusal(text):
    with suppress(InputError):
        assert 0 <= read_cards(text) < 2**52
