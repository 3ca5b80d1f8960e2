"""What prose calls rules and tables."""

import pytest

from durak.inputs.grid import Grid
from reports.text.names import capital, name_of, where
from simulator.game.house_rules import changed, load_rules
from simulator.game.keys import OneOf
from simulator.game.rules import KEYS, PRESETS
from simulator.game.shapes import shapes_in_words


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("classic", "Fool with Couples"),
        ("podkidnoy:hand_size=4", "Podkidnoy (a hand of 4)"),
        ("five:leads=1/3/2+1/4+1/2+2+1/2", "Five (leading also 7-7)"),
        ("classic:leads=1/2", "Fool with Couples (leading only 7 or 7-7)"),
        ({"name": "kitchen", "hand_size": 4}, "kitchen"),
        ({"name": "five", "hand_size": 4}, "five"),
        ({"name": "Five", "hand_size": 4}, "Five (house rules)"),
    ],
)
def test_a_variants_name(variant, name):
    assert capital(name_of(load_rules(variant))) == name


@pytest.mark.parametrize("key", KEYS)
def test_every_value_of_a_rule_has_words_of_its_own(key):
    values = KEYS[key].sentences if isinstance(KEYS[key], OneOf) else [KEYS[key].default]
    names = {name_of(changed(PRESETS["five"], key, KEYS[key].written(each))) for each in values}
    assert len(names) == len(values)
    assert not any(sign in name for name in names for sign in "=_")


def test_shapes_in_words():
    assert shapes_in_words([(1,), (1, 1), (2, 2, 1), (3, 2, 1), (3, 3)], "or") == (
        "one card, two unmatched cards, two pairs with a spare card, three of a kind with a pair "
        "and a spare card or two threes of a kind"
    )


@pytest.mark.parametrize(
    ("is_among_them", "words"),
    [
        (lambda s: True, "at all 16 tables of Fool with Couples and Five"),
        (lambda s: s.players > 2, "in Fool with Couples and Five with three to five players"),
        (
            lambda s: s.deck == 52 and s.players == 2,
            "in Fool with Couples and Five with two players and 52 cards",
        ),
        (lambda s: s.rules.name == "five", "in Five"),
        (
            lambda s: s.deck == 52 or s.players == 2,
            "at 10 of the 16 tables of Fool with Couples and Five",
        ),
    ],
)
def test_where_something_holds(is_among_them, words):
    settings = Grid((PRESETS["classic"], PRESETS["five"]), (36, 52), (2, 3, 4, 5)).settings
    assert where(list(filter(is_among_them, settings)), settings) == words
