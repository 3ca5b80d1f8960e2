"""What `compare` concludes, and from whom."""

import re

import pytest

import durak
from durak.runs.result import answer_of

TWO = {"players": 2, "seed": 1}
pytestmark = pytest.mark.usefixtures("without_pictures")


def test_the_default_panel_sees_through_experts_quirk():
    result = durak.compare(games="30k", **TWO)
    assert result.verdict.startswith("Five is ")
    assert "* First lead depends on who plays: when expert plays" in " ".join(repr(result).split())
    panel = result.tables["panel"]
    assert list(dict.fromkeys(panel.strategy)) == ["master", "expert", "pairs"]
    by_member = {
        name: rows.drop(columns="strategy").reset_index(drop=True)
        for name, rows in panel.groupby("strategy")
    }
    assert by_member["master"].equals(result.table)
    assert by_member["expert"].equals(durak.compare(strong="expert", games="30k", **TWO).table)
    assert "the weak player is a copy that makes 25% of" in " ".join(answer_of(result).background)


def test_a_panel_that_agrees_says_so_and_a_lone_player_is_not_trusted(command):
    line = "compare classic classic:refill=defender_first --players 3 --games 200k --seed 1"
    assert "and saver agrees." in command(line, "--strong", "pairs", "--strong", "saver").words
    assert "other players may find otherwise" in command(line, "--strong", "pairs").words


def test_the_answer_comes_first_and_fits_a_screen(command):
    line = "compare --strong pairs,counter --games 60k --seed 1"
    lines = command(line).out.splitlines()
    assert lines[0] == "Fool with Couples or Five, for two to five players with 36 cards?"
    assert "fair" in " ".join(lines[2:4])
    assert len(lines) < 60
    assert "Leads of 2+1" not in "".join(lines)
    assert "Leads of 2+1" in command(line, "--all").out


def test_many_games_decide_and_a_few_games_decide_nothing():
    small = durak.compare(strong="pairs", games="600k", **TWO).verdict
    assert "fair" in small and "too few" not in small
    assert "too few to tell" in durak.compare(strong="expert", games=30, **TWO).verdict


@pytest.mark.parametrize("games", [1, 20, 100])
def test_a_handful_of_deals_decides_nothing(games):
    few = {"players": 3, "games": games, "seed": 1}
    compared = durak.compare("classic,podkidnoy", strong="pairs,lowest", **few)
    assert re.fullmatch(r"(One deal is|\d+ deals are) too few to tell anything.", compared.verdict)
    assert ((compared.table.difference_low <= 0) & (compared.table.difference_high >= 0)).all()
    assert (
        "too few to tell" in durak.sweep(strong="pairs", **few | {"games": games // 2 + 1}).verdict
    )
    assert "as often as by chance" in durak.series(strategies="pairs,random", **few).verdict


def test_charts_show_each_variants_level_with_one_sign_for_a_seat():
    def first_seat(figure, axis):
        return figure.axes[0].containers[0].lines[0].get_data()[axis][0]

    compared = durak.compare(strong="pairs", games=30_000, **TWO).figures["seat_edge"]
    run = durak.run("pairs", by="seat", deck=36, variant="classic", games=10_000, **TWO)
    assert first_seat(compared, 0) == pytest.approx(first_seat(run.figures["seat_effect"], 1))
    assert [text.get_text() for text in compared.legends[0].texts][:2] == [
        "Fool with Couples",
        "Five",
    ]
