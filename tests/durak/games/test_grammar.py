"""A move is said in the same words in a record and in play."""

import pytest

import durak
from durak.games.grammar import read_move


def after(*moves):
    game = durak.Game("podkidnoy", hands=["7c 7h 9d", "8c 8h Kd"], trump="s", seed=1)
    for move in moves:
        game.play(move)
    return game.view


@pytest.mark.parametrize(
    ("before", "said", "move"),
    [
        ([], "leads 7h", "7h"),
        ([], "я хожу с 7ч", "7h"),
        (["7h"], "бью 8h", "7h 8h"),
        (["7h"], "covers 8h", "7h 8h"),
        (["7h"], "I beat 7h with 8h", "7h 8h"),
        (["7h"], "беру", ""),
        (["7c", "7c 8c"], "throws 7h", "7h"),
        (["7c", "7c 8c"], "подкидываю 7h", "7h"),
        (["7c", "7c 8c"], "бито", ""),
    ],
)
def test_a_records_words_work_in_play(before, said, move):
    assert read_move(after(*before), said) == durak.cards(move)


@pytest.mark.parametrize("said", ["throws 7h", "leads 8h", "done", "takes Kd"])
def test_the_verb_of_another_decision_is_refused(said):
    with pytest.raises(durak.InputError, match="You are to defend"):
        read_move(after("7h"), said)


@pytest.mark.parametrize(
    ("variant", "before", "said"),
    [
        ("perevodnoy", ["7h"], "pass it on"),
        ("perevodnoy", ["7h"], "перевожу"),
        ("podkidnoy", ["7h", "7h 8h"], "throw in"),
        ("podkidnoy", ["7h"], "beat"),
    ],
)
def test_a_verb_without_its_cards_is_not_taken_for_declining(variant, before, said):
    game = durak.Game(variant, hands=["7c 7h 9d", "7d 8h Kd"], trump="s", seed=1)
    for move in before:
        game.play(move)
    with pytest.raises(durak.InputError, match="so name your c"):
        read_move(game.view, said)
