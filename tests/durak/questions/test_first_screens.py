"""What the commands say first, and to whom."""

import re

import pytest

import durak

pytestmark = pytest.mark.usefixtures("without_pictures")

LONG_NAMED = "podkidnoy:hand_size=4:first_lead=left_of_dealer:after_take=nothing"
CAUTION = "leading first is bad for two simple players"


def test_the_first_run_names_the_game_and_explains_its_players(command):
    done = command("run --games 20k --seed 1")
    lines = done.out.splitlines()
    assert lines[0] == "Fool with Couples and Five: which way of playing wins most?"
    assert "expert, which counts cards and weighs each move, wins most at all 16" in lines[2]
    for words in (
        "shrinks as players are added",
        "The deck matters",
        "The variant moves no win rate",
    ):
        assert words in done.words
    assert "bouts in Fool with Couples with two players and 36 cards, and 26 with 52" in done.words
    assert "Games won in 100, each within ±" in done.out
    for name in ("lowest", "pairs", "hoarder", "counter", "expert"):
        assert re.search(f"^{name}  +[a-z]+ ", done.out, re.M)
    assert ("\ndurak tips --variant" in done.err, len(lines) < 52) == (True, True)


def test_a_lone_strategy_is_shown_by_seat_and_keeps_its_table():
    result = durak.run("master", games=20_000, variant="classic", deck=36, players="4-5", seed=1)
    assert re.search(r"^5  +5  +master  +\d", repr(result), re.M)
    assert result.verdict.startswith("Among strong computer players, the first leader is safest")
    assert "seat" not in result.table
    assert re.search("with five players.* the first leader loses 1", result.verdict)
    assert CAUTION not in " ".join(repr(result).split())


@pytest.mark.parametrize(
    "line",
    [
        "run -s pairs --players 2",
        "run --by seat --players 2",
        "run --lineup pairs,lowest",
        "compare --strong pairs --players 2",
        "sweep --strong pairs",
        "series -s pairs --players 2",
    ],
)
def test_the_seats_of_simple_players_come_with_a_caution(command, line):
    assert CAUTION in command(line, "--games", 200).words


@pytest.mark.parametrize(
    "line",
    [
        "run --games 4k",
        f"run --games 4k --by seat --variant {LONG_NAMED},five",
        "run --games 4k --by trumps -s pairs",
        "run --games 4k --field pairs -s counter",
        "compare --strong pairs --games 20k",
        f"compare classic {LONG_NAMED} --strong pairs --games 20k --deck 36,52",
        f"sweep {LONG_NAMED} classic --strong pairs --games 4k --players 2-4",
        f"duel pairs lowest --variant {LONG_NAMED} --players 3",
        "tournament --games 2k --players 2-4",
        "tournament --games 2k --players 2-4 --gauntlet",
        "series --games 20k -s lowest,pairs,hoarder,counter,expert",
        "series --games 20k -s pairs",
        "tune hoarder --against pairs,lowest,counter --games 60 --generations 1",
    ],
)
def test_a_verdicts_first_sentence_is_short_and_no_sentence_is_said_twice(command, line):
    printed = command(line, "--seed", 1).out
    verdict, before_the_table = " ".join(printed.split("\n\n")[1].split()), printed.split("─")[0]
    explanation = before_the_table.split("\n\n")[-2]
    assert explanation.count("\n") < 4 or explanation.split()[0] in verdict.split()[:1]
    sentences = re.split(r"(?<=\.) ", verdict)
    assert 3 < len(sentences[0].split()) <= 42  # It names its game, its table and its players.
    assert len(set(sentences)) == len(sentences)


def test_a_tournament_says_once_what_holds_at_every_table():
    verdict = durak.tournament("pairs,lowest", players="2-4", games=4000, seed=1).verdict
    assert verdict.startswith("pairs beats every other strategy at all 3 tables of Fool with")
    assert verdict.count("beats") == 1


def test_the_cluster_has_a_group_of_its_own_in_help(command):
    usual, cluster = command("run --help").out.split("On a Dask cluster:")
    assert re.findall(r"^  --\w+", cluster, re.M) == ["  --scheduler", "  --wait"]
    assert "--threads" in usual
