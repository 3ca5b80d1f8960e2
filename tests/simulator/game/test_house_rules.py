from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, tables

from simulator.errors import InputError
from simulator.game.house_rules import load_rules
from simulator.game.rules import KEYS, Rules

CLEAN = 'name = "кухня"\nbase = "five"\nleads = ["1", "2+1"]\ndefence = "partial"\nhand_size = 6\n'
MEANT = Rules(leads=((1,), (2, 1)), defence="partial", hand_size=6)


def loaded(content):
    Path("rules.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_rules("rules.toml")


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper().replace("КУХНЯ", "кухня"),
        CLEAN.replace("defence", "defense"),
        CLEAN.replace("2+1", "1+2"),
        CLEAN.replace("2+1", "2 + 1"),
        CLEAN.replace('"1"', "1").replace("6", '"6"').replace("hand_size", "hand-size"),
        CLEAN.replace('"five"', "“five”").replace(" = ", "\u00a0= "),
        CLEAN.encode("cp1251"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    rules = loaded(content)
    assert (rules, rules.name, rules.base) == (MEANT, "кухня", "five")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hand_sise = 4", "Did you mean 'hand_size'"),
        ('base = "fiv"', "Did you mean 'five'"),
        ('defence = "partal"', "Did you mean 'partial'"),
        ("hand_size = 9", "from 1 to 8"),
        ("hand_size = true", "from 1 to 8"),
        ("hand_size = 4\nHAND_SIZE = 5", "twice"),
        ('leads = ["2"]', 'must include "1"'),
        ('leads = ["1", "5"]', "not a shape"),
        ('leads = ["1", "4+3"]', "not a shape"),
        ("base = five", "line 1"),
        ('hand_size = 4\nname = "a\0b"', "line 2"),
        ('name = "a\\u001b[31m"', "control character"),
        pytest.param("#" * 1_000_001, "limit of 1 MB", id="too big"),
        pytest.param("leads = " + "[" * 5000, "not valid TOML", id="too deep"),
    ],
)
def test_mistakes_are_named(content, message):
    with pytest.raises(InputError, match=f"rules.toml.*{message}"):
        loaded(content)


def test_the_name_defaults_to_the_stem_and_the_base_to_classic():
    assert (loaded("").name, loaded("")) == ("rules", Rules())
    assert load_rules(ROOT / "examples" / "kitchen.toml").last_bout == "defender_loses"


@given(tables())
def test_any_rules_can_be_written_inline(table):
    assert load_rules(table[0].spec) == table[0]


values = st.recursive(st.text() | st.integers() | st.floats() | st.none(), st.lists, max_leaves=4)


@given(st.binary(), st.text(), st.dictionaries(st.sampled_from(["name", "base", *KEYS]), values))
def test_any_input_gives_rules_or_a_refusal(content, text, settings):
    for read in (lambda: loaded(content), lambda: load_rules(text), lambda: load_rules(settings)):
        with suppress(InputError):
            assert (1,) in read().leads


def test_a_table_over_max_players_says_how_to_raise_it():
    assert "use five:max_players=6" in load_rules("five").obstacle(52, 6)
    assert "set max_players = 7 in rules.toml" in loaded(CLEAN).obstacle(52, 7)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("простой", "prostoy"),
        ("Подкидной дурак", "podkidnoy"),
        ("дурак с пар", "classic"),
        ("durak perevodnoy", "perevodnoy"),
        ("podkidnoy:passing=да", "perevodnoy"),
        ("perevodnoy:passing=Нет", "podkidnoy"),
    ],
)
def test_russian_names_and_answers_work(typed, meant):
    assert load_rules(typed) == load_rules(meant)


@pytest.mark.parametrize("typed", ["дурак", "Durak:hand_size=6", {"base": "дурак"}])
def test_plain_durak_says_which_games_there_are(typed):
    with pytest.raises(InputError, match="The usual one is podkidnoy"):
        load_rules(typed)
